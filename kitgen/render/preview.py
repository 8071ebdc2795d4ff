"""Pictures of finished pages, to look at before paper is spent."""

import io
from collections.abc import Iterator, Sequence
from contextlib import closing
from math import ceil
from pathlib import PurePosixPath

import pypdfium2
from PIL import Image, ImageDraw, ImageFont

from kitgen import progress
from kitgen.art.fonts import font_bytes
from kitgen.art.picture import Inset, Picture
from kitgen.art.style import Style
from kitgen.printing.paper import Size
from kitgen.render.canvas import Canvas
from kitgen.render.writer import Pdf, PdfFile

DPI = 96
MOST_PAGES = 40  # of each PDF; a large class's pages are all alike
THUMB, GAP, ACROSS = 300, 24, 6


def page_images(data: bytes, dpi: int = DPI, most: int = MOST_PAGES) -> Iterator[Image.Image]:
    with closing(pypdfium2.PdfDocument(data)) as document:
        for number in range(min(most, len(document))):
            yield document[number].render(scale=dpi / 72).to_pil().convert("RGB")


def render_picture(picture: Picture, style: Style, dpi: int) -> Image.Image:
    """Draw a picture alone, on white: a browser that darkens the page must not hide its ink."""
    canvas = Canvas(style, Size(picture.width + 2, picture.height + 2))
    canvas.start_page(canvas.paper)
    canvas.draw_decoration(Inset(picture, 1, 1))
    canvas.end_page()
    canvas.end_section()
    pdf = PdfFile("", style.language.code)
    pdf.add_document(canvas.finish())
    (image,) = page_images(pdf.finish(None), dpi)
    return image


def encode_png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def make_thumbnail(data: bytes, most: tuple[int, int]) -> bytes:
    with Image.open(io.BytesIO(data)) as image:
        image.thumbnail(most, Image.Resampling.LANCZOS)
        return encode_png(image.quantize(64))


def make_previews(pdfs: Sequence[Pdf]) -> dict[str, bytes]:
    """Put each page's picture beside its PDF. The contact sheet shows keys, so it is the host's."""
    files = {}
    thumbs: dict[str, list[tuple[str, Image.Image]]] = {}
    for pdf in pdfs:
        file = PurePosixPath(pdf.file)
        for number, image in enumerate(page_images(pdf.data), start=1):
            progress.poll()
            name = f"{file.stem}-{number:02}"
            files[f"{file.parent}/preview/{name}.png"] = encode_png(image)
            image.thumbnail((THUMB, THUMB))
            thumbs.setdefault(f"{file.parent}/", []).append((name, image))
    files["host/preview/contact-sheet.png"] = encode_png(_draw_contact_sheet(thumbs))
    return files


def _draw_contact_sheet(folders: dict[str, list[tuple[str, Image.Image]]]) -> Image.Image:
    title = ImageFont.truetype(io.BytesIO(font_bytes(True)), 30)
    caption = ImageFont.truetype(io.BytesIO(font_bytes(False)), 16)
    pitch, row = THUMB + GAP, THUMB + 2 * GAP
    heights = [3 * GAP + ceil(len(pages) / ACROSS) * row for pages in folders.values()]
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
