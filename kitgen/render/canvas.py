"""A ReportLab canvas on which everything is proved, and is either tagged or an artifact.

Its own methods take millimetres from the page's top left corner.
"""

import io
from functools import lru_cache
from typing import Any

from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.textobject import PDFTextObject
from reportlab.platypus import Flowable

from kitgen.art.mirror import mirrored
from kitgen.art.picture import POINT, Edges, Inset
from kitgen.art.style import Style
from kitgen.printing.paper import Box, Size
from kitgen.progress import Progress
from kitgen.render.operators import (
    PICTURE_CACHE_SIZE,
    Layer,
    PictureEncoder,
    colour_operator,
    forms_used,
)
from kitgen.render.print_checks import check_picture
from kitgen.render.resources import Resources
from kitgen.render.tags import Tag, TagTree, text_string
from kitgen.render.typefaces import typeface


class _Prose(PDFTextObject):
    """What a platypus paragraph writes its lines with."""

    _code: list[str]

    def setFillColor(self, aColor: Any, alpha: float | None = None) -> None:
        self._code.append(colour_operator(aColor.rgb()))

    def _textOut(self, text: str, TStar: int = 0) -> None:
        # A wrapped line has lost its last space, and read aloud would run into the next.
        super()._textOut(text + " " * bool(TStar), TStar)  # type: ignore[misc]


class TaggedCanvas(Canvas):
    _doc: Any

    def __init__(self, title: str, style: Style, progress: Progress) -> None:
        rl_config.useA85 = 0  # a tenth smaller, and faster
        super().__init__(
            io.BytesIO(),
            invariant=1,
            pageCompression=1,
            pdfVersion=(1, 7),
            lang=style.language.code,
            # Left unset, this would bring in a Helvetica that is not embedded.
            initialFontName=typeface(False).fontName,  # type: ignore[arg-type]
        )
        self.setTitle(title)
        self.setAuthor("")
        self.setSubject("")
        self.setCreator("kitgen")
        self.setViewerPreference("PrintScaling", "None")
        self.setViewerPreference("DisplayDocTitle", "true")
        self.style, self.progress, self.tags = style, progress, TagTree(self._doc, progress)
        self.pages, self.size, self.is_mirrored = 0, Size(0, 0), False
        self.language = style.language.code  # the file's; a section may have another
        self._title, self._bookmarks, self._depth, self._chapter = title, 0, 0, ""
        self._encoder, self._resources = PictureEncoder(self), Resources(self._doc)
        self._page_forms: list[str] = []
        self._check = lru_cache(maxsize=PICTURE_CACHE_SIZE)(check_picture)

    def new_page(
        self, size: Size, trim: Box | None = None, bleed: float = 0, mirror: bool = False
    ) -> None:
        """Start a page. On a `mirror`, whatever is put at the left goes to the right."""
        self.progress.poll()
        if self.pages:
            self._end_page()
        self.pages, self.size, self.is_mirrored = self.pages + 1, size, mirror
        self._in_millimetres = (
            f"{1 / POINT:.6f} 0 0 {-1 / POINT:.6f} 0 {size.height / POINT:.3f} cm"
        )
        self.tags.add_page()
        self.setPageSize((size.width / POINT, size.height / POINT))
        self.setTrimBox(trim and self._in_points(trim))
        self.setBleedBox(trim and self._in_points(trim.grown(bleed)))
        if self._chapter:
            self._depth = 0
            self.bookmark(self._chapter)
            self._depth, self._chapter = 1, ""

    def chapter(self, words: str) -> None:
        """Bookmark the next page, and put later bookmarks beneath that one."""
        self._chapter = words

    def bookmark(self, words: str) -> None:
        self._bookmarks += 1
        self.bookmarkPage(str(self._bookmarks))
        self.addOutlineEntry(words, str(self._bookmarks), self._depth, closed=True)

    def figure(self, inset: Inset, tag: Tag | None, alt: str) -> None:
        inset = self._placed(inset, keeps_order=True)
        if tag:
            ink = self._in_points(inset.placed(inset.picture.ink))
            box = "{:.0f} {:.0f} {:.0f} {:.0f}".format(*ink)
            tag.entries += f"/Alt{text_string(alt)}/A<</O/Layout/BBox[{box}]>>"
        self._paint(inset, "whole", tag)

    def decoration(self, inset: Inset) -> None:
        self._paint(self._placed(inset), "whole", None)

    def lettering(self, inset: Inset, tag: Tag | None, spoken: str | None = None) -> None:
        # What has words of its own to be read aloud need not have its lines kept out of its text.
        is_whole = bool(spoken)
        # Shaped text is drawn as outlines, and stored in the order seen, not the order read.
        if spoken is None and inset.picture.is_shaped:
            spoken = inset.picture.text
        if tag and spoken:
            tag.entries += f"/ActualText{text_string(spoken)}"
        inset = self._placed(inset)
        if is_whole:
            self._paint(inset, "whole", tag)
        else:
            self._paint(inset, "shapes", None)
            self._paint(inset, "words", tag)

    def _placed(self, inset: Inset, keeps_order: bool = False) -> Inset:
        if not self.is_mirrored:
            return inset
        x = self.size.width - inset.x - inset.picture.width
        return inset._replace(
            picture=inset.picture if keeps_order else mirrored(inset.picture), x=x
        )

    def prose(self, flowable: Flowable, x: float, bottom: float, tag: Tag | None) -> None:
        self.addLiteral(self._opening(tag))
        flowable.drawOn(self, x / POINT, (self.size.height - bottom) / POINT)
        self.addLiteral("EMC")

    def form(self, name: str, box: Box, operators: str) -> None:
        """Store a drawing once, for any page to use."""
        self.beginForm(name)
        self.addLiteral(operators)
        # Given as text, since ReportLab is slow to write numbers.
        self.endForm(
            BBox="[{} {} {} {}]".format(*map(round, box)),
            Matrix="[1 0 0 1 0 0]",
            Resources=self._resources.with_forms(forms_used(operators)),
        )

    def finish(self) -> bytes:
        self._end_page()
        self._encoder.close()
        self.tags.finish(self._title)
        data: bytes = Canvas.getpdfdata(self)
        self.progress.poll()
        return data

    def _end_page(self) -> None:
        self.showPage()
        self._doc.Pages.pages[-1].Resources = self._resources.with_forms(self._page_forms)
        self._page_forms = []

    def _paint(self, inset: Inset, layer: Layer, tag: Tag | None) -> None:
        self._check(inset.picture, self.style)
        if code := self._encoder.inset(inset, layer):
            self.addLiteral(f"{self._opening(tag)} q {self._in_millimetres} 1 j {code} Q EMC")
            self._page_forms += forms_used(code)

    def _opening(self, tag: Tag | None) -> str:
        return f"/{tag.role}<</MCID {self.tags.mark(tag)}>>BDC" if tag else "/Artifact BMC"

    def _in_points(self, box: Edges) -> Edges:
        (left, top, right, bottom), height = box, self.size.height
        return left / POINT, (height - bottom) / POINT, right / POINT, (height - top) / POINT

    def beginText(self, x: float = 0, y: float = 0, direction: Any = None) -> PDFTextObject:
        return _Prose(self, x, y)

    def setFillColor(self, aColor: Any, alpha: float | None = None) -> None:
        self.addLiteral(colour_operator(aColor.rgb()))
