"""Read PDFs that are on disk: give a title, or copy a section's pages with their tags."""

import io
import zlib
from typing import Any

from pypdf import PdfReader
from pypdf.errors import PyPdfError
from pypdf.generic import IndirectObject, StreamObject

from kitgen import progress
from kitgen.render.pdf_objects import PdfObjects, format_string
from kitgen.render.writer import Pdf, PdfFile

_STREAM_ENCODING_KEYS = ("/Length", "/Filter", "/DecodeParms")


class _PollingFile(io.BytesIO):
    """Gives the front end its turn while pypdf reads the long index of a large class's PDF."""

    def readinto(self, buffer: Any) -> int:
        progress.poll()
        return super().readinto(buffer)


def _open_pdf(data: bytes) -> PdfReader:
    try:
        return PdfReader(io.BufferedReader(_PollingFile(data)), strict=True)
    finally:
        progress.poll()  # pypdf takes a cancellation for a fault in the file


def read_title(data: bytes) -> str | None:
    try:
        metadata = PdfReader(io.BytesIO(data), strict=True).metadata
    except (PyPdfError, KeyError, ValueError):
        return None
    return metadata.title if metadata else None


def copy_pages(file: str, source: bytes, pages: range, alt: str, flip: str | None) -> Pdf | None:
    """Copy nothing of the other pages: no bookmark or tag names another player.

    Release 0.1.0 wrote no tags. Each of its pages becomes one figure, with the words `alt`.
    """
    reader: Any = _open_pdf(source)
    if not pages or pages.stop > len(reader.pages):
        return None
    pdf = PdfFile(reader.metadata.title, reader.root_object["/Lang"])
    copier, numbers = _Copier(pdf.objects), pdf.objects.reserve(len(pages))
    # A copied tag is to point at the new pages and the new document, and not bring the old along.
    for index, number in zip(pages, numbers, strict=True):
        copier.copies[reader.pages[index].indirect_reference.idnum] = number
    if tree := reader.root_object.get("/StructTreeRoot"):
        copier.copies[tree.get_object().raw_get("/K").idnum] = pdf.document_tag
    for index, number in zip(pages, numbers, strict=True):
        page = reader.pages[index]
        content = page.get_contents().get_data()
        if tree:
            old_owners = tree["/ParentTree"]["/Nums"][2 * index + 1].get_object()
            owners = [copier.copy_object(owner) for owner in old_owners]
            if index == pages[0]:
                pdf.top_tags.append(copier.copy_object(_find_section(old_owners[0])))
        else:
            content = b"/Figure<</MCID 0>>BDC\n" + content + b"\nEMC"
            figure = f"/S/Figure/P {pdf.document_tag} 0 R/Pg {number} 0 R/K 0"
            owners = [pdf.objects.add(f"<<{figure}/Alt{format_string(alt)}>>")]
            pdf.top_tags += owners
        size = copier.format_value(page["/MediaBox"])
        resources = pdf.objects.add(copier.format_value(page["/Resources"]))
        stream = pdf.objects.add_stream(zlib.compress(content))
        entries = f"/MediaBox{size}/Resources {resources} 0 R/Contents {stream} 0 R"
        pdf.add_page(number, entries, owners)
    return Pdf(file, pdf.finish(flip or "one-sided"), len(pages))


def _find_section(tag: Any) -> Any:
    while tag["/S"] != "/Sect":
        tag = tag.get_object().raw_get("/P")
    return tag


class _Copier:
    """Copies objects that pypdf has read, with all that they refer to."""

    def __init__(self, objects: PdfObjects) -> None:
        self._objects = objects
        self.copies: dict[int, int] = {}  # an object's new number, by its old one

    def copy_object(self, reference: Any) -> int:
        old, value = reference.idnum, reference.get_object()
        if old in self.copies:
            return self.copies[old]
        if isinstance(value, StreamObject):
            entries = {key: v for key, v in value.items() if key not in _STREAM_ENCODING_KEYS}
            data = zlib.compress(value.get_data())
            self.copies[old] = self._objects.add_stream(data, self._format_entries(entries))
        else:
            (self.copies[old],) = self._objects.reserve(1)
            self._objects.write(self.copies[old], self.format_value(value))
        return self.copies[old]

    def format_value(self, value: Any) -> str:
        if isinstance(value, IndirectObject):
            return f"{self.copy_object(value)} 0 R"
        if isinstance(value, dict):
            return f"<<{self._format_entries(value)}>>"
        if isinstance(value, list):
            return f"[{' '.join(map(self.format_value, value))}]"
        written = io.BytesIO()
        value.write_to_stream(written)
        return written.getvalue().decode("latin-1")

    def _format_entries(self, entries: dict[Any, Any]) -> str:
        return "".join(f"{self.format_value(k)} {self.format_value(v)}" for k, v in entries.items())
