"""A PDF's page as raw pixels, for a front end that has no Pillow."""

import pypdfium2


def page_pixels(data: bytes, number: int, dpi: int) -> tuple[int, int, bytes]:
    """Give the width, the number of pages in the whole PDF, and the pixels."""
    with pypdfium2.PdfDocument(data) as document:
        # Four bytes a pixel, red first, is what a browser's canvas takes.
        bitmap = document[number].render(dpi / 72, rev_byteorder=True, prefer_bgrx=True)
        return bitmap.width, len(document), bytes(bitmap.buffer)
