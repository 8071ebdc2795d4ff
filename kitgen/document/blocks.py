"""The blocks that sheets are made of. They say what a thing is, and a writer lays them out.

Lengths are in millimetres, and sizes of type in points.
"""

from collections.abc import Container, Iterable, Sequence
from typing import Literal, NamedTuple

from kitgen.art.style import Tone
from kitgen.document.elements import Element

Cell = Sequence["Block"]

PANEL_PADDING = 2.4
TABLE_EDGE = 0.3  # under a table for writing in, for its last line


class Together(NamedTuple):
    """Blocks that stay on one page."""

    blocks: Cell


class Columns(NamedTuple):
    """Cells side by side, read one after the other."""

    cells: Sequence[Cell]
    shares: Sequence[float] = ()  # of the width; equal if not given
    gap: float = 6
    panels: Sequence[Tone | None] = ()  # the edge of each cell that stands in a panel
    middle: bool = False  # the first cell stands in the middle of the height, not at its top


class Tiles(NamedTuple):
    """A list whose items are set side by side, so many across."""

    items: Sequence[Cell]
    across: int
    gap: float = 0
    row_gap: float = 0
    panel: Tone | None = None
    aligned: bool = False  # in a row, the second blocks of the items start level, and so on
    wide: Container[int] = ()  # the items that take a whole row
    downward: bool = False  # it reads down each column, and so stays on one page


class WritingRows(NamedTuple):
    """The heights that a row may have, for a player to write in. Rows grow to fill the page."""

    least: float
    most: float


class TableBlock(NamedTuple):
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


Block = Element | Together | Columns | Tiles | TableBlock


def column_widths(width: float, shares: Sequence[float], gap: float) -> list[float]:
    unit = (width - gap * (len(shares) - 1)) / sum(shares)
    return [share * unit for share in shares]


def count_opening_rows(rows: int) -> int:
    """Count the rows for writing in that must share a page. A very short table is never split."""
    return rows if rows <= 4 else 2
