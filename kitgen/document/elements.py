"""The blocks that hold no others. Lengths are in millimetres, and sizes of type in points."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

from kitgen.art.picture import Picture
from kitgen.art.style import Tone

Align = Literal["start", "centre", "end"]


Drawing = Picture | Callable[[float], Picture]  # as it is, or drawn for the width it is given


HEADING_SIZE = 1.2  # against the text that it heads


class Heading(NamedTuple):
    text: str
    size: float  # of the text that it heads
    level: Literal[2, 3] = 2  # a page's title is level 1
    spaced: bool = True  # from what comes before it


class Paragraph(NamedTuple):
    text: str
    size: float
    tone: Tone = "ink"
    bold: bool = False
    lead: str = ""  # opens it, in bold
    marker: str = ""  # hangs before it, as a step's number does
    is_ringed: bool = False  # its marker stands in a disc
    spaced: bool = True  # from what follows
    leads_on: bool = False  # it stays on the page of what follows


class ItemList(NamedTuple):
    items: Sequence[str]
    size: float
    numbered: bool = False


class Lettering(NamedTuple):
    """Text that art/ has set already, such as a row of names. Its lines are only decoration."""

    drawing: Drawing
    heading_level: int = 0  # 0 for no heading
    spoken: str | None = None  # how it reads, where its letters alone would not do
    align: Align = "start"
    language: str = ""  # its code, where that is not the page's


class Figure(NamedTuple):
    drawing: Drawing
    alt: str
    align: Align = "start"


class Decoration(NamedTuple):
    """What a screen reader should pass over."""

    drawing: Drawing
    align: Align = "start"


class Space(NamedTuple):
    height: float


class Divider:
    """A line between two parts of a page. It stays with what follows, and tops no page."""


class Bookmark(NamedTuple):
    """Marks the page on which what follows it starts."""

    words: str


Drawn = Lettering | Figure | Decoration
Element = Heading | Paragraph | ItemList | Drawn | Space | Divider | Bookmark

_DRAWN = WeakKeyDictionary[Callable[[float], Picture], dict[float, Picture]]()


def draw_at_width(drawing: Drawing, width: float) -> Picture:
    """Draw at a width, but only once: every table's record has the same cells."""
    if isinstance(drawing, Picture):
        return drawing
    pictures, width = _DRAWN.setdefault(drawing, {}), round(width, 3)
    if width not in pictures:
        pictures[width] = drawing(width)
    return pictures[width]
