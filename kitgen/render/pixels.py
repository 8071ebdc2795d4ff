"""A PDF's page as raw pixels, for a front end that has no Pillow."""

from typing import NamedTuple

import pypdfium2


class Pixels(NamedTuple):
    width: int
    pages: int  # in the whole PDF
    rgba: bytes


def page_pixels(data: bytes, number: int, dpi: int) -> Pixels:
    with pypdfium2.PdfDocument(data) as document:
        # Four bytes a pixel, red first, is what a browser's canvas takes.
        bitmap = document[number].render(dpi / 72, rev_byteorder=True, prefer_bgrx=True)
        return Pixels(bitmap.width, len(document), bytes(bitmap.buffer))
