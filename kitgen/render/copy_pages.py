"""Copy one section's pages out of a stored PDF, unchanged and with their tags."""

import io
from collections.abc import Iterator
from typing import Any

from pypdf import PdfWriter
from pypdf.generic import (
    ArrayObject,
    BooleanObject,
    DictionaryObject,
    NameObject,
    NumberObject,
    StreamObject,
    TextStringObject,
)

from kitgen.progress import Progress
from kitgen.render.read_back import open_pdf
from kitgen.render.tags import xmp
from kitgen.render.writer import DUPLEX, Pdf


def copy_pages(
    file: str, source: bytes, pages: range, alt: str, flip: str | None, progress: Progress
) -> Pdf | None:
    """Copy nothing of the other pages: no bookmark or tag names another player.

    Release 0.1.0 wrote no tags. Each of its pages becomes one figure, with the words `alt`.
    """
    reader, writer = open_pdf(source, progress), PdfWriter()
    if not pages or pages.stop > len(reader.pages):
        return None
    writer.pdf_header, writer.metadata = "%PDF-1.7", reader.metadata
    copies = [writer.add_page(reader.pages[index]) for index in pages]
    top = _stored(writer, _dictionary(Type=NameObject("/StructTreeRoot")))
    whole = _stored(writer, _dictionary(S=NameObject("/Document"), P=top))
    catalog: Any = reader.root_object
    if "/StructTreeRoot" in catalog:
        owners = catalog["/StructTreeRoot"]["/ParentTree"]["/Nums"][1::2]
        kids = [_section(writer, owners[pages[0]][0].get_object(), whole)]
        marks = [owners[index].clone(writer) for index in pages]
    else:
        kids = list(_as_figures(writer, copies, whole, alt))
        marks = [ArrayObject([figure]) for figure in kids]
    numbers = ArrayObject()
    for number, (page, owned) in enumerate(zip(copies, marks, strict=True)):
        page.update(_dictionary(StructParents=NumberObject(number), Tabs=NameObject("/S")))
        numbers += [NumberObject(number), owned]
    whole.get_object().update(_dictionary(K=ArrayObject(kids)))
    top.get_object().update(_dictionary(K=whole, ParentTree=_dictionary(Nums=numbers)))
    about = _stream(xmp((reader.metadata and reader.metadata.title) or ""))
    about.update(_dictionary(Type=NameObject("/Metadata"), Subtype=NameObject("/XML")))
    preferences = catalog["/ViewerPreferences"].clone(writer)
    preferences.update(_dictionary(Duplex=NameObject(f"/{DUPLEX[flip or 'one-sided']}")))
    writer.root_object.update(
        _dictionary(
            StructTreeRoot=top,
            MarkInfo=_dictionary(Marked=BooleanObject(True)),
            Metadata=_stored(writer, about),
            Lang=catalog["/Lang"],
            ViewerPreferences=preferences,
        )
    )
    copy = io.BytesIO()
    writer.write(copy)
    return Pdf(file, copy.getvalue(), len(pages))


def _section(writer: PdfWriter, tag: Any, whole: Any) -> Any:
    """Copy the section that holds a tag. Cut loose from its parent, it brings no other along."""
    while tag["/S"] != "/Sect":
        tag = tag["/P"]
    del tag["/P"]
    copy = tag.clone(writer)
    copy.update(_dictionary(P=whole))
    return copy.indirect_reference


def _as_figures(writer: PdfWriter, pages: list[Any], whole: Any, alt: str) -> Iterator[Any]:
    for page in pages:
        marked = b"/Figure<</MCID 0>>BDC\n" + page.get_contents().get_data() + b"\nEMC"
        page.replace_contents(_stream(marked).flate_encode())
        figure = _dictionary(
            S=NameObject("/Figure"),
            P=whole,
            Pg=page.indirect_reference,
            K=NumberObject(0),
            Alt=TextStringObject(alt),
        )
        yield _stored(writer, figure)


def _dictionary(**entries: Any) -> DictionaryObject:
    return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})


def _stream(data: bytes) -> StreamObject:
    stream = StreamObject()
    stream.set_data(data)
    return stream


def _stored(writer: PdfWriter, thing: Any) -> Any:
    """Give a reference to a new object of the file, for which pypdf has no public name."""
    return writer._add_object(thing)
