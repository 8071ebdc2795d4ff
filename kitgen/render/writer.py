"""Write a PDF: of one document, or of a print job that holds many."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from kitgen.art.style import Style
from kitgen.document.page_frame import make_blank_back
from kitgen.document.sections import Document
from kitgen.printing.paper import Size
from kitgen.progress import Progress
from kitgen.render.operators import LaidOutDocument
from kitgen.render.page_layout import lay_out
from kitgen.render.pdf_file import PdfFile


class Pdf(NamedTuple):
    file: str  # such as "players/rules.pdf"
    data: bytes
    pages: int
    layout: LaidOutDocument | None = None  # if it was written from one document

    @property
    def spans(self) -> Sequence[range]:
        """Give each section's pages, counted from 0, without a blank back."""
        spans, first = [], 0
        for section in self.layout.sections if self.layout else ():
            end = first + len(section.pages)
            spans.append(range(first, end - 1 if section.has_blank_back else end))
            first = end
        return spans


def write_pdf(file: str, document: Document, duplex: str | None, progress: Progress) -> Pdf:
    """`duplex` is "one-sided" or an edge to flip on. None asks the printer for neither."""
    layout = lay_out(file, document, progress)
    pdf = PdfFile(document.title, document.style.language.code, progress)
    pdf.add_document(layout)
    return Pdf(file, pdf.finish(duplex), len(pdf.pages), layout)


def write_job(
    file: str,
    title: str,
    style: Style,
    chapters: Iterable[tuple[str, Sequence[Document | LaidOutDocument]]],
    flip: str | None,
    progress: Progress,
) -> Pdf:
    """Write many documents as one PDF. Printed on both sides, each starts on paper of its own."""

    @cache
    def lay_out_blank_back(style: Style, paper: Size) -> LaidOutDocument:
        page = make_blank_back(style, paper, landscape=False)
        return lay_out(file, Document("", style, paper, [page]), progress)

    pdf = PdfFile(title, style.language.code, progress)
    for chapter, documents in chapters:
        if documents:
            pdf.start_chapter(chapter)
        for document in documents:
            if isinstance(document, Document):
                document = lay_out(file, document, progress, len(pdf.pages))
            pdf.add_document(document)
            if flip and len(pdf.pages) % 2 == 1:
                pdf.add_document(lay_out_blank_back(document.style, document.paper))
    return Pdf(file, pdf.finish(flip or "one-sided"), len(pdf.pages))
