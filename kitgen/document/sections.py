"""A document as a value: sections of blocks that flow over pages, or stand where they are put."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from kitgen.art.picture import Picture
from kitgen.art.style import Style
from kitgen.document.blocks import Block
from kitgen.document.elements import Drawn
from kitgen.printing.paper import Box, Size

# Where two-sided printing needs a blank back, so that the next page has its own paper.
BlankBacks = Literal["after sections", "between pages"] | None


class Placed(NamedTuple):
    """A block at a fixed place. Nothing else may overlap its box, or its `claims` if given."""

    block: Drawn
    x: float = 0
    y: float = 0
    claims: Sequence[Box] | None = None


class Masthead(NamedTuple):
    kind: str  # such as "Record sheet"
    title: str
    foot: str = ""
    badge: str = ""  # boxed, at the far end
    aside: str = ""  # above the badge
    host: bool = False
    goes_on: str = ""  # in place of the foot, on each page but the last
    reminder: Picture | None = None  # under the masthead of each page after the first


class FewestPages(NamedTuple):
    """Ways to write a section, each smaller than the last. The first of the shortest is used."""

    attempts: Sequence[Callable[[], Sequence[Block]]]
    opening: Sequence[Block] = ()  # comes before each
    # Sections with the same attempts may share this: which was used, by the room that there was.
    chosen: dict[float, int] | None = None


class Flow(NamedTuple):
    """Blocks set down the page under a masthead, running on to more pages if they must."""

    masthead: Masthead
    blocks: Sequence[Block] | FewestPages
    bookmark: str | None = None
    placed: Sequence[Placed] = ()  # on its last page


class FixedPage(NamedTuple):
    """One page whose blocks are at true size, such as cards or a mat."""

    placed: Sequence[Placed]
    bookmark: str | None = None
    landscape: bool = False
    trim: Box | None = None  # round all that is cut out, where the art bleeds past it
    bleed: float = 0


Section = Flow | FixedPage


class Document(NamedTuple):
    title: str
    style: Style
    paper: Size
    sections: Iterable[Section]  # a large class's are made one by one, as they are drawn
    blank_backs: BlankBacks = None
    in_a_book: bool = False  # its pages are numbered from the file's first, not from its section's


class Chapter(NamedTuple):
    """Documents that follow each other in a print job, under one bookmark."""

    title: str
    documents: Sequence[Document]


class Bundle(NamedTuple):
    """Many documents as one file."""

    title: str
    style: Style
    chapters: Iterable[Chapter]
