"""Pictures of finished pages, to look at before paper is spent."""

import io
from collections.abc import Sequence
from pathlib import PurePosixPath

import pypdfium2
from PIL import Image, ImageDraw, ImageFont

from kitgen.render.document import Pdf
from kitgen.render.fonts import font_bytes
from kitgen.render.look import Look
from kitgen.render.picture import POINT, Picture, Put
from kitgen.render.press import Press

DPI = 96
MOST_PAGES = 40  # of each PDF; a large class's pages are all alike
THUMB, GAP, ACROSS = 300, 24, 6


def page_images(
    data: bytes, dpi: int = DPI, most: int = MOST_PAGES, clear: bool = False
) -> list[Image.Image]:
    document = pypdfium2.PdfDocument(data)
    try:
        pages = range(min(most, len(document)))
        ground = (255, 255, 255, 0 if clear else 255)
        bitmaps = (document[n].render(scale=dpi / 72, fill_color=ground) for n in pages)
        return [bitmap.to_pil().convert("RGBA" if clear else "RGB") for bitmap in bitmaps]
    finally:
        document.close()


def picture_images(pictures: Sequence[Picture], look: Look, dpi: int) -> list[Image.Image]:
    """Draw pictures alone, on a clear ground."""
    press = Press("", look)
    for picture in pictures:
        width, height = (picture.width + 2) / POINT, (picture.height + 2) / POINT
        press.setPageSize((width, height))
        press.paint(Put(picture, 1, 1), height)
        press.showPage()
    return page_images(press.pdf(), dpi, len(pictures), clear=True)


def png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def previews(pdfs: Sequence[Pdf]) -> dict[str, bytes]:
    """Put each page's picture beside its PDF. The contact sheet shows keys, so it is the host's."""
    files = {}
    thumbs: dict[str, list[tuple[str, Image.Image]]] = {}
    for pdf in pdfs:
        file = PurePosixPath(pdf.file)
        for number, image in enumerate(page_images(pdf.data), start=1):
            name = f"{file.stem}-{number:02}"
            files[f"{file.parent}/preview/{name}.png"] = png(image)
            image.thumbnail((THUMB, THUMB))
            thumbs.setdefault(f"{file.parent}/", []).append((name, image))
    files["host/preview/contact-sheet.png"] = png(_contact_sheet(thumbs))
    return files


def _contact_sheet(folders: dict[str, list[tuple[str, Image.Image]]]) -> Image.Image:
    title, caption = (
        ImageFont.truetype(io.BytesIO(font_bytes(b)), s) for b, s in ((True, 30), (False, 16))
    )
    pitch, row = THUMB + GAP, THUMB + 2 * GAP
    heights = [3 * GAP + -(-len(pages) // ACROSS) * row for pages in folders.values()]
    sheet = Image.new("RGB", (GAP + ACROSS * pitch, sum(heights)), (226, 226, 226))
    pen, top = ImageDraw.Draw(sheet), 0
    for (folder, pages), height in zip(folders.items(), heights, strict=True):
        pen.text((GAP, top + GAP), folder, "black", title)
        for place, (name, image) in enumerate(pages):
            x, y = GAP + place % ACROSS * pitch, top + 3 * GAP + place // ACROSS * row
            sheet.paste(image, (x, y))
            pen.text((x, y + image.height + 4), name, "black", caption)
        top += height
    return sheet
