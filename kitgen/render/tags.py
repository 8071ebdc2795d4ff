"""The structure tree of a tagged PDF, which ReportLab does not write by itself."""

from dataclasses import dataclass, field
from html import escape
from typing import Any

from reportlab.pdfbase import pdfdoc

from kitgen.progress import Progress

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


@dataclass(eq=False, slots=True)
class Tag:
    """An element of the tree. It joins its parent once drawn, so a trial layout leaves none."""

    role: str
    parent: "Tag | None"
    entries: str = ""  # more of its dictionary, as PDF writes it
    # A page's name and a mark on it, or a tag's number: a Tag and its parent would form a cycle.
    kids: list[int | tuple[str, int]] = field(default_factory=list)
    number: int = 0  # of its object, once it has joined


def child(parent: Tag | None, role: str, entries: str = "") -> Tag | None:
    """Make a tag beneath another. None stands for an artifact, and all within one is too."""
    return parent and Tag(role, parent, entries)


def text_string(text: str) -> str:
    if not (text.isascii() and text.isprintable()):
        return f"<FEFF{text.encode('utf-16-be').hex()}>"
    return "({})".format(text.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)"))


def xmp(title: str) -> bytes:
    """Write the metadata by which a PDF claims PDF/UA-1."""
    return _XMP.format(title=escape(title)).encode()


def _number(document: Any, name: str) -> int:
    number: int = document.idToObjectNumberAndVersion[name][0]
    return number


class TagTree:
    def __init__(self, document: Any, progress: Progress) -> None:
        self._document, self._progress = document, progress
        self._page = ""
        self._owners: list[list[Tag]] = []  # by page, and by mark
        self._top = pdfdoc.PDFDictionary({"Type": "/StructTreeRoot"})
        self.root = Tag("Document", Tag("", None, number=self._numbered(self._top)))

    def _numbered(self, thing: Any) -> int:
        return _number(self._document, self._document.Reference(thing).name)

    def add_page(self) -> None:
        self._page = self._document.thisPageName()
        self._owners.append([])

    def join(self, tag: Tag) -> None:
        if not tag.number and tag.parent:
            self.join(tag.parent)
            tag.number = self._numbered(_Element(tag, self._progress))
            tag.parent.kids.append(tag.number)

    def mark(self, tag: Tag) -> int:
        """Give the next piece of the page's content to a tag, and say which piece that is."""
        self.join(tag)
        mark = len(self._owners[-1])
        tag.kids.append((self._page, mark))
        self._owners[-1].append(tag)
        return mark

    def finish(self, title: str) -> None:
        self.join(self.root)
        owners = (" ".join(f"{tag.number} 0 R" for tag in page) for page in self._owners)
        numbers = "\n".join(f"{page} [{tags}]" for page, tags in enumerate(owners))
        parents = pdfdoc.PDFDictionary({"Nums": f"[{numbers}]"})
        self._top["K"] = f"{self.root.number} 0 R"
        self._top["ParentTree"] = self._document.Reference(parents)
        for number, page in enumerate(self._document.Pages.pages):
            # A page writes only the keys that it has been told of.
            page.__NoDefault__ = [*page.__NoDefault__, "StructParents", "Tabs"]
            page.StructParents, page.Tabs = number, "/S"
        about = pdfdoc.PDFDictionary({"Type": "/Metadata", "Subtype": "/XML"})
        catalog = self._document.Catalog
        catalog.Metadata = pdfdoc.PDFStream(about, xmp(title), filters=[])
        catalog.MarkInfo = pdfdoc.PDFDictionary({"Marked": "true"})
        catalog.StructTreeRoot = self._top


class _Element(pdfdoc.PDFObject):
    """Lets ReportLab write a tag. A class of thousands has so many that dictionaries are slow."""

    def __init__(self, tag: Tag, progress: Progress) -> None:
        self._tag, self._progress = tag, progress

    def format(self, document: Any) -> bytes:
        tag, kids, home, page = self._tag, [], None, ""
        assert tag.parent
        for kid in tag.kids:
            if isinstance(kid, int):
                kids.append(f"{kid} 0 R")
            elif home in (None, kid[0]):
                home = kid[0]
                kids.append(str(kid[1]))
            else:
                kids.append(f"<</Type/MCR/Pg {_number(document, kid[0])} 0 R/MCID {kid[1]}>>")
        if home:
            page = f"/Pg {_number(document, home)} 0 R"
            self._progress.poll()
        held = f"/K[{' '.join(kids)}]" if kids else ""
        return f"<</S/{tag.role}/P {tag.parent.number} 0 R{page}{tag.entries}{held}>>".encode()
