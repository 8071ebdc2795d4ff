"""Write one tagged PDF, of a document or of a print job, with its fonts, forms and bookmarks."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from html import escape
from typing import NamedTuple

from kitgen import progress
from kitgen.art.style import Style
from kitgen.document.page_frame import make_blank_back
from kitgen.document.sections import Bundle, Document
from kitgen.printing.paper import Size
from kitgen.render.imposition import impose
from kitgen.render.operators import Content, LaidOutDocument, Page
from kitgen.render.page_layout import lay_out
from kitgen.render.pdf_objects import PdfObjects, format_references, format_string
from kitgen.render.reportlab_adapter import FONT_NAMES, embed_font

_DUPLEX = {"one-sided": "Simplex", "long": "DuplexFlipLongEdge", "short": "DuplexFlipShortEdge"}
# By this metadata a PDF claims to meet PDF/UA-1.
_XMP = """<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/"
 xmlns:pdfuaid="http://www.aiim.org/pdfua/ns/id/">
<dc:title><rdf:Alt><rdf:li xml:lang="x-default">{title}</rdf:li></rdf:Alt></dc:title>
<pdfuaid:part>1</pdfuaid:part>
</rdf:Description>
</rdf:RDF>
</x:xmpmeta>
<?xpacket end="r"?>"""


class _Bookmark(NamedTuple):
    title: str
    page: int  # counted from 0
    kids: list["_Bookmark"]


class PdfFile:
    def __init__(self, title: str, language: str) -> None:
        self._title, self._language = title, language
        self.objects = PdfObjects()
        self._page_tree, self._fonts, self._tag_tree, self.document_tag = self.objects.reserve(4)
        self.pages: list[int] = []
        self.top_tags: list[int] = []  # the kids of the document's tag
        self._owners: list[int] = []  # for each page, the array of its pieces' tags
        self._characters: dict[bool, set[str]] = {False: set(), True: set()}
        self._outline: list[_Bookmark] = []
        self._bookmarks = self._outline  # or those of the present chapter
        # What has been written already, since many pages share it.
        self._streams: dict[bytes, int] = {}
        self._forms: dict[str, int] = {}
        self._resources: dict[tuple[str, ...], int] = {}

    def start_chapter(self, title: str) -> None:
        """Bookmark the next page, and put later bookmarks beneath that one."""
        self._bookmarks = []
        self._outline.append(_Bookmark(title, len(self.pages), self._bookmarks))

    def add_document(self, document: LaidOutDocument) -> None:
        for bold, characters in document.characters.items():
            self._characters[bold] |= characters
        code = document.style.language.code
        language = "" if code == self._language else f"/Lang({code})"
        for section in document.sections:
            pages = self.objects.reserve(len(section.pages))
            tags = self.objects.reserve(section.tags.count("\n"))
            text = section.tags.format(*tags, pages=pages, top=self.document_tag, language=language)
            self.objects.write(tags.start, *text.splitlines())
            self.top_tags += tags[:1]
            for number, page in zip(pages, section.pages, strict=True):
                self._add_laid_out_page(number, page, tags, document.forms)

    def add_page(self, number: int, entries: str, owners: Sequence[int]) -> None:
        """Write a page from its own entries, and the tags that own its marked pieces."""
        progress.poll()
        self.objects.write(
            number,
            f"<</Type/Page/Parent {self._page_tree} 0 R{entries}"
            f"/StructParents {len(self.pages)}/Tabs/S>>",
        )
        self.pages.append(number)
        self._owners.append(self.objects.add(format_references(owners)))

    def _add_laid_out_page(
        self, number: int, page: Page, tags: range, forms: Mapping[str, Content]
    ) -> None:
        stream, boxes, used = page.content
        if stream not in self._streams:
            self._streams[stream] = self.objects.add_stream(stream)
        self._bookmarks += [_Bookmark(title, len(self.pages), []) for title in page.bookmarks]
        resources = self._add_resources(used, forms)
        entries = f"{boxes}/Resources {resources} 0 R/Contents {self._streams[stream]} 0 R"
        self.add_page(number, entries, [tags[place] for place in page.owners])

    def _add_resources(self, used: tuple[str, ...], forms: Mapping[str, Content]) -> int:
        """List the fonts, and these forms alone, so that a copied page brings no other along."""
        if used not in self._resources:
            entries = f"/Font {self._fonts} 0 R"
            if used:
                listed = "".join(f"/{name} {self._add_form(name, forms)} 0 R" for name in used)
                # As an object of its own, it is not parsed when the fonts are read back.
                entries += f"/XObject {self.objects.add(f'<<{listed}>>')} 0 R"
            self._resources[used] = self.objects.add(f"<<{entries}>>")
        return self._resources[used]

    def _add_form(self, name: str, forms: Mapping[str, Content]) -> int:
        if name not in self._forms:
            stream, boxes, used = forms[name]
            resources = self._add_resources(used, forms)
            entries = f"/Type/XObject/Subtype/Form{boxes}/Resources {resources} 0 R"
            self._forms[name] = self.objects.add_stream(stream, entries)
        return self._forms[name]

    def finish(self, duplex: str | None) -> bytes:
        """`duplex` is "one-sided" or an edge to flip on. None asks the printer for neither."""
        objects = self.objects
        fonts = [
            f"{FONT_NAMES[bold]} {embed_font(objects, characters, bold)} 0 R"
            for bold, characters in self._characters.items()
            if characters
        ]
        objects.write(self._fonts, f"<<{''.join(fonts)}>>")
        kids = format_references(self.pages)
        objects.write(self._page_tree, f"<</Type/Pages/Count {len(self.pages)}/Kids{kids}>>")
        self._write_tag_tree()
        xmp = _XMP.format(title=escape(self._title)).encode()
        metadata = objects.add_stream(xmp, "/Type/Metadata/Subtype/XML", is_compressed=False)
        (outline,) = objects.reserve(1)
        links = self._add_bookmarks(self._outline, outline)
        objects.write(outline, f"<</Type/Outlines{links}/Count {len(self._outline)}>>")
        sides = f"/Duplex/{_DUPLEX[duplex]}" if duplex else ""
        catalog = objects.add(
            f"<</Type/Catalog/Pages {self._page_tree} 0 R/Lang({self._language})"
            f"/StructTreeRoot {self._tag_tree} 0 R/MarkInfo<</Marked true>>"
            f"/Metadata {metadata} 0 R/Outlines {outline} 0 R"
            f"/ViewerPreferences<</PrintScaling/None/DisplayDocTitle true{sides}>>>>"
        )
        info = objects.add(f"<</Title{format_string(self._title)}/Creator(kitgen)>>")
        return objects.finish(catalog, info)

    def _write_tag_tree(self) -> None:
        owners = " ".join(f"{page} {array} 0 R" for page, array in enumerate(self._owners))
        parents = self.objects.add(f"<</Nums[{owners}]>>")
        root, top, kids = self._tag_tree, self.document_tag, format_references(self.top_tags)
        self.objects.write(top, f"<</S/Document/P {root} 0 R/K{kids}>>")
        self.objects.write(root, f"<</Type/StructTreeRoot/K {top} 0 R/ParentTree {parents} 0 R>>")

    def _add_bookmarks(self, bookmarks: Sequence[_Bookmark], parent: int) -> str:
        """Write one level of the outline, closed. Give the entries that link its parent to it."""
        numbers = self.objects.reserve(len(bookmarks))
        for number, (title, page, kids) in zip(numbers, bookmarks, strict=True):
            entries = f"/Title{format_string(title)}/Dest[{self.pages[page]} 0 R/Fit]"
            if number - 1 in numbers:
                entries += f"/Prev {number - 1} 0 R"
            if number + 1 in numbers:
                entries += f"/Next {number + 1} 0 R"
            if kids:
                entries += f"{self._add_bookmarks(kids, number)}/Count {-len(kids)}"
            self.objects.write(number, f"<</Parent {parent} 0 R{entries}>>")
        return f"/First {numbers[0]} 0 R/Last {numbers[-1]} 0 R" if numbers else ""


class Pdf(NamedTuple):
    file: str  # such as "players/rules.pdf"
    data: bytes
    pages: int
    documents: Sequence[LaidOutDocument] = ()  # as a print job can take them

    @property
    def spans(self) -> Sequence[range]:
        """Give each section's pages, counted from 0, without a blank back."""
        spans, first = [], 0
        for section in (section for document in self.documents for section in document.sections):
            end = first + len(section.pages)
            spans.append(range(first, end - 1 if section.has_blank_back else end))
            first = end
        return spans


def write_pdf(file: str, document: Document, duplex: str | None) -> Pdf:
    """`duplex` is "one-sided" or an edge to flip on. None asks the printer for neither."""
    layout = lay_out(file, document)
    pdf = PdfFile(document.title, document.style.language.code)
    pdf.add_document(layout)
    return Pdf(file, pdf.finish(duplex), len(pdf.pages), [layout])


def write_job(
    file: str,
    title: str,
    style: Style,
    chapters: Iterable[tuple[str, Sequence[LaidOutDocument]]],
    flip: str | None,
) -> Pdf:
    """Write many documents as one PDF. Printed on both sides, each starts on paper of its own."""

    @cache
    def lay_out_blank_back(style: Style, paper: Size) -> LaidOutDocument:
        page = make_blank_back(style, paper, landscape=False)
        return lay_out(file, Document("", style, paper, [page]))

    pdf = PdfFile(title, style.language.code)
    for chapter, documents in chapters:
        if documents:
            pdf.start_chapter(chapter)
        for document in documents:
            pdf.add_document(document)
            if flip and len(pdf.pages) % 2 == 1:
                pdf.add_document(lay_out_blank_back(document.style, document.paper))
    return Pdf(file, pdf.finish(flip or "one-sided"), len(pdf.pages))


def write_book(file: str, book: Bundle, flip: str | None, is_stapled: bool) -> Pdf:
    """Write a booklet. Printed on both sides, only what is to be cut has paper of its own."""
    pdf, laid_out, pages = PdfFile(book.title, book.style.language.code), [], 0

    def add(document: Document) -> None:
        nonlocal pages
        laid_out.append(lay_out(file, document, pages, is_stapled))
        pages += sum(len(section.pages) for section in laid_out[-1].sections)
        if not is_stapled:
            pdf.add_document(laid_out[-1])

    def fill_up_to(multiple: int, like: Document) -> None:
        while pages % multiple:
            add(
                like._replace(
                    sections=[make_blank_back(like.style, like.paper, False)], blank_backs=None
                )
            )

    for title, documents in book.chapters:
        for document in documents:
            fill_up_to(2 if document.blank_backs else 1, document)
            if document is documents[0] and not is_stapled:
                pdf.start_chapter(title)
            add(document)
    if is_stapled:
        fill_up_to(4, document)
        pdf.start_chapter(book.title)
        pdf.add_document(impose(laid_out))
    return Pdf(file, pdf.finish(flip or "one-sided"), len(pdf.pages), laid_out)
