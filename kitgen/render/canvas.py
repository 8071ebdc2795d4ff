"""Record a section's pages. All that is drawn is checked, and is either tagged or an artifact.

Places are in millimetres from the page's top left corner.
"""

from functools import lru_cache, partial

from kitgen import progress
from kitgen.art.paths import Edges
from kitgen.art.picture import POINT, Inset, mirror_picture
from kitgen.art.style import Style
from kitgen.printing.paper import Box, Size
from kitgen.render.operators import (
    PICTURE_CACHE_SIZE,
    Encoder,
    LaidOutDocument,
    LaidOutSection,
    Layer,
    Page,
    pack_content,
)
from kitgen.render.pdf_objects import format_string
from kitgen.render.print_checks import check_picture
from kitgen.render.tags import Tag, TagTree, write_template


class Canvas:
    def __init__(self, style: Style, paper: Size, pages_before: int = 0, is_half: bool = False):
        """A page that `is_half` of a sheet is drawn on the half that a folded book needs."""
        self._is_half = is_half
        self.style, self.paper = style, paper
        self.page_number = pages_before  # in the file, of the page that is being drawn
        self.encoder, self.tags = Encoder(style), TagTree()
        self._sections: list[LaidOutSection] = []
        self._pages: list[Page] = []  # those of this section that are finished
        self._check_picture = lru_cache(PICTURE_CACHE_SIZE)(partial(check_picture, style=style))

    def start_page(
        self, size: Size, trim: Box | None = None, bleed: float = 0, mirror: bool = False
    ) -> None:
        """On a `mirror`, whatever is put at the left goes to the right."""
        progress.poll()
        self.page_number += 1
        self.size, self._is_mirrored = size, mirror
        self._bookmarks: list[str] = []
        self._operators: list[str] = []
        self._owners: list[int] = []
        unit = f"{1 / POINT:.6f}"
        self._use_millimetres = f"{unit} 0 0 -{unit} 0 {size.height / POINT:.3f} cm 1 j"
        is_on_the_right = self.page_number % 2 != self.style.language.right_to_left
        self._shift = size.width if self._is_half and is_on_the_right else 0
        width = 2 * size.width if self._is_half else size.width
        self._boxes = f"/MediaBox[0 0 {width / POINT:.7g} {size.height / POINT:.7g}]"
        if trim:
            self._boxes += f"/TrimBox{self._format_box(trim, 4)}"
            self._boxes += f"/BleedBox{self._format_box(trim.grown(bleed), 4)}"

    def add_bookmark(self, title: str | None) -> None:
        if title:
            self._bookmarks.append(title)

    def end_page(self) -> None:
        operators = "\n".join(self._operators)
        if self._shift:
            operators = f"q 1 0 0 1 {self._shift / POINT:.7g} 0 cm\n{operators}\nQ"
        content = pack_content(operators + "\n", self._boxes)
        self._pages.append(Page(content, self._owners, self._bookmarks))

    def end_section(self, has_blank_back: bool = False) -> None:
        template = write_template(self.tags.tags)
        self._sections.append(LaidOutSection(self._pages, template, has_blank_back))
        self._pages, self.tags = [], TagTree()

    def finish(self) -> LaidOutDocument:
        forms, characters = self.encoder.forms, self.encoder.characters
        return LaidOutDocument(self.style, self.paper, self._sections, forms, characters)

    def draw_figure(self, inset: Inset, tag: Tag | None, alt: str) -> None:
        inset = self._mirror_inset(inset, keeps_order=True)
        if tag:
            box = self._format_box(inset.placed(inset.picture.ink), 0)
            tag.entries += f"/Alt{format_string(alt)}/A<</O/Layout/BBox{box}>>"
        self._paint(inset, "whole", tag)

    def draw_decoration(self, inset: Inset) -> None:
        self._paint(self._mirror_inset(inset), "whole", None)

    def draw_lettering(self, inset: Inset, tag: Tag | None, spoken: str | None = None) -> None:
        # What has words of its own to be read aloud need not have its lines kept out of its text.
        is_whole = bool(spoken)
        # Shaped text is drawn as outlines, and stored in the order seen, not the order read.
        if spoken is None and inset.picture.is_shaped:
            spoken = inset.picture.text
        if tag and spoken:
            tag.entries += f"/ActualText{format_string(spoken)}"
        inset = self._mirror_inset(inset)
        if is_whole:
            self._paint(inset, "whole", tag)
        else:
            self._paint(inset, "shapes", None)
            self._paint(inset, "words", tag)

    def draw_prose(self, operators: str, x: float, bottom: float, tag: Tag | None) -> None:
        y = self.size.height - bottom
        self._add_marked(f"1 0 0 1 {x / POINT:.7g} {y / POINT:.7g} cm {operators}", tag)

    def _mirror_inset(self, inset: Inset, keeps_order: bool = False) -> Inset:
        """Move an inset to the other side, if the page is a mirror."""
        if not self._is_mirrored:
            return inset
        picture = inset.picture if keeps_order else mirror_picture(inset.picture)
        return inset._replace(picture=picture, x=self.size.width - inset.x - picture.width)

    def _paint(self, inset: Inset, layer: Layer, tag: Tag | None) -> None:
        self._check_picture(inset.picture)
        if operators := self.encoder.encode_inset(inset, layer):
            self._add_marked(f"{self._use_millimetres} {operators}", tag)

    def _add_marked(self, operators: str, tag: Tag | None) -> None:
        opening = "/Artifact BMC"
        if tag:
            mark = len(self._owners)
            if self._is_half:  # it shares the sheet's numbers with another page
                mark = 2 * mark + self.page_number % 2
            self._owners.append(self.tags.add_content(tag, len(self._pages), mark))
            opening = f"/{tag.role}<</MCID {mark}>>BDC"
        self._operators.append(f"{opening} q {operators} Q EMC")

    def _format_box(self, box: Edges, decimals: int) -> str:
        """Write a box as PDF does: in points, from the bottom left corner."""
        (left, top, right, bottom), height = box, self.size.height
        sides = left + self._shift, height - bottom, right + self._shift, height - top
        return "[" + " ".join([f"{side / POINT:.{decimals}f}" for side in sides]) + "]"
