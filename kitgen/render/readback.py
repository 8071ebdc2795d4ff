"""Open each finished PDF as a stranger would, and copy pages out of stored ones."""

import io
from collections.abc import Iterator
from typing import Any

from pypdf import PdfReader, PdfWriter
from pypdf.errors import PyPdfError
from pypdf.generic import NameObject, TextStringObject

from kitgen.render.document import Pdf
from kitgen.render.press import Misprint
from kitgen.wording.phrases import LANGUAGE


def read_back(pdf: Pdf) -> Pdf:
    try:
        fault = next(_faults(PdfReader(io.BytesIO(pdf.data), strict=True), pdf.pages), None)
    except (PyPdfError, KeyError, ValueError) as error:
        fault = f"it cannot be opened ({error})"
    if fault:
        raise Misprint(f"{pdf.file} failed its read-back: {fault}. Nothing was changed.")
    return pdf


def _faults(reader: PdfReader, pages: int) -> Iterator[str]:
    if len(reader.pages) != pages:
        yield f"it has {len(reader.pages)} pages where {pages} were drawn"
    if not (reader.metadata and reader.metadata.title and reader.root_object.get("/Lang")):
        yield "it has no title or no language"
    preferences: Any = reader.viewer_preferences or {}
    if preferences.get("/PrintScaling") != "/None":
        yield "it does not ask to be printed at actual size"
    for number, page in enumerate(reader.pages, start=1):
        contents: Any = page["/Contents"]
        resources: Any = page["/Resources"]
        if not contents.get_data():
            yield f"page {number} is empty"
        for font in resources["/Font"].values():
            if "/FontFile2" not in font.get_object()["/FontDescriptor"]:
                yield f"page {number} uses a font that is not embedded"


def copy_pages(source: bytes, pages: range, file: str) -> Pdf:
    """Copy pages unchanged, and nothing of the others: no bookmark names another player."""
    reader, writer = PdfReader(io.BytesIO(source)), PdfWriter()
    for index in pages:
        writer.add_page(reader.pages[index])
    writer.metadata = reader.metadata
    writer.create_viewer_preferences()[NameObject("/PrintScaling")] = NameObject("/None")
    writer.root_object[NameObject("/Lang")] = TextStringObject(LANGUAGE)
    copy = io.BytesIO()
    writer.write(copy)
    return Pdf(file, copy.getvalue(), len(pages))


def title_of(data: bytes) -> str | None:
    try:
        metadata = PdfReader(io.BytesIO(data), strict=True).metadata
    except (PyPdfError, KeyError, ValueError):
        return None
    return metadata.title if metadata else None
