"""Open each finished PDF as a stranger would."""

import io
from collections.abc import Iterator
from typing import Any

from pypdf import PdfReader
from pypdf.errors import PyPdfError

from kitgen.messages import Message, message
from kitgen.progress import Progress
from kitgen.render.print_checks import Misprint
from kitgen.render.writer import Pdf


class _Polling(io.BytesIO):
    """Gives the front end its turn while pypdf reads the long index of a large class's PDF."""

    def __init__(self, data: bytes, progress: Progress) -> None:
        super().__init__(data)
        self._progress = progress

    def readinto(self, buffer: Any) -> int:
        self._progress.poll()
        return super().readinto(buffer)


def open_pdf(data: bytes, progress: Progress) -> PdfReader:
    try:
        return PdfReader(io.BufferedReader(_Polling(data, progress)), strict=True)
    finally:
        progress.poll()  # pypdf takes a cancellation for a fault in the file


def read_back(pdf: Pdf, progress: Progress) -> Pdf:
    try:
        with open_pdf(pdf.data, progress) as reader:
            fault = next(_faults(reader, pdf.pages), None)
    except (PyPdfError, KeyError, ValueError) as error:
        fault = message("read_back.unopenable", cause=str(error))
    progress.poll()
    if fault:
        raise Misprint(message("read_back.failed", pdf=pdf.file, cause=fault))
    return pdf


def _faults(reader: PdfReader, pages: int) -> Iterator[Message]:
    root = reader.root_object
    if len(reader.pages) != pages:
        yield message("read_back.pages", found=len(reader.pages), drawn=pages)
    if not (reader.metadata and reader.metadata.title and root.get("/Lang")):
        yield message("read_back.untitled")
    if "/StructTreeRoot" not in root:
        yield message("read_back.untagged")
    preferences: Any = reader.viewer_preferences or {}
    if preferences.get("/PrintScaling") != "/None":
        yield message("read_back.scaled")
    for number, page in enumerate(reader.pages, start=1):
        contents: Any = page["/Contents"]
        resources: Any = page["/Resources"]
        if not contents.get_data():
            yield message("read_back.empty_page", page=number)
        for font in resources["/Font"].values():
            # A font of two-byte codes keeps its glyphs in another. Older PDFs have none such.
            (glyphs,) = font.get_object().get("/DescendantFonts", [font])
            if "/FontFile2" not in glyphs["/FontDescriptor"]:
                yield message("read_back.font", page=number)


def title_of(data: bytes) -> str | None:
    try:
        metadata = PdfReader(io.BytesIO(data), strict=True).metadata
    except (PyPdfError, KeyError, ValueError):
        return None
    return metadata.title if metadata else None
