"""The blocks that sheets are made of. They say what a thing is, and a writer lays them out.

Lengths are in millimetres, and sizes of type in points.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

from kitgen.art.picture import Picture
from kitgen.art.style import Tone

Align = Literal["start", "centre", "end"]
Drawing = Picture | Callable[[float], Picture]  # as it is, or drawn for the width it is given
Cell = Sequence["Block"]

HEADING_SIZE = 1.2  # against the text that it heads
TABLE_EDGE = 0.3  # under a table for writing in, for its last line


@dataclass(frozen=True)
class Heading:
    text: str
    size: float  # of the text that it heads
    level: Literal[2, 3] = 2  # a page's title is level 1
    spaced: bool = True  # from what comes before it


@dataclass(frozen=True)
class Paragraph:
    text: str
    size: float
    tone: Tone = "ink"
    bold: bool = False
    lead: str = ""  # opens it, in bold
    marker: str = ""  # hangs before it, as a step's number does
    spaced: bool = True  # from what follows
    leads_on: bool = False  # it stays on the page of what follows


@dataclass(frozen=True)
class ItemList:
    items: Sequence[str]
    size: float
    numbered: bool = False


@dataclass(frozen=True)
class Lettering:
    """Text that art/ has set already, such as a row of names. Its lines are only decoration."""

    drawing: Drawing
    heading_level: int = 0  # 0 for no heading
    spoken: str | None = None  # how it reads, where its letters alone would not do
    align: Align = "start"
    language: str = ""  # its code, where that is not the page's


@dataclass(frozen=True)
class Figure:
    drawing: Drawing
    alt: str
    align: Align = "start"


@dataclass(frozen=True)
class Decoration:
    """What a screen reader should pass over."""

    drawing: Drawing
    align: Align = "start"


@dataclass(frozen=True)
class Space:
    height: float


@dataclass(frozen=True)
class Divider:
    """A line between two parts of a page. It stays with what follows, and tops no page."""


@dataclass(frozen=True)
class Steps:
    """A list whose items are rows of blocks, one beneath another, each whole on its page."""

    items: Sequence[Cell]


@dataclass(frozen=True)
class Bookmark:
    """Marks the page on which what follows it starts."""

    words: str


@dataclass(frozen=True)
class Together:
    """Blocks that stay on one page."""

    blocks: Cell


@dataclass(frozen=True)
class Columns:
    """Cells side by side, read one after the other."""

    cells: Sequence[Cell]
    shares: Sequence[float] = ()  # of the width; equal if not given
    gap: float = 6
    panels: Sequence[Tone | None] = ()  # the edge of each cell that stands in a panel
    middle: bool = False  # the first cell stands in the middle of the height, not at its top


@dataclass(frozen=True)
class Tiles:
    """A list whose items are set side by side, so many across."""

    items: Sequence[Cell]
    across: int
    gap: float = 0
    row_gap: float = 0
    panel: Tone | None = None
    aligned: bool = False  # in a row, the second blocks of the items start level, and so on
    downward: bool = False  # it reads down each column, and so stays on one page


class WritingRows(NamedTuple):
    """The heights that a row may have, for a player to write in. Rows grow to fill the page."""

    least: float
    most: float


@dataclass(frozen=True)
class TableBlock:
    """Rows that may run over pages. A short row spans the rest, and heads the row below it."""

    shares: Sequence[float]
    rows: Iterable[Sequence[Cell]]
    head: Sequence[Cell] = ()  # repeated on each page
    row_heads: bool = False  # the first cell of a row says whose it is
    # Lines under the rows; a full grid; a box round each filled cell; or dashes to cut along.
    ruling: Literal["under", "grid", "boxes", "cuts"] = "under"
    padding: float = 0  # above and below each row
    gap: float = 0  # after each cell
    middle: bool = False  # cells stand in the middle of their row's height, not at its top
    writing: WritingRows | None = None
    foot: Cell = ()  # stays with the last row
    width: float | None = None  # if not all that there is


Block = (
    Heading
    | Paragraph
    | ItemList
    | Lettering
    | Figure
    | Decoration
    | Space
    | Divider
    | Steps
    | Bookmark
    | Together
    | Columns
    | Tiles
    | TableBlock
)


_DRAWN = WeakKeyDictionary[Callable[[float], Picture], dict[float, Picture]]()


def draw_at_width(drawing: Drawing, width: float) -> Picture:
    """Draw at a width, but only once: every table's record has the same cells."""
    if isinstance(drawing, Picture):
        return drawing
    pictures, width = _DRAWN.setdefault(drawing, {}), round(width, 3)
    if width not in pictures:
        pictures[width] = drawing(width)
    return pictures[width]


def column_widths(width: float, shares: Sequence[float], gap: float) -> list[float]:
    unit = (width - gap * (len(shares) - 1)) / sum(shares)
    return [share * unit for share in shares]
