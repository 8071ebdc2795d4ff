"""Place cards on a sheet, with their cut marks and their backs."""

from collections.abc import Sequence
from itertools import product
from math import ceil
from typing import NamedTuple, TypeVar

from kitgen.printing.paper import Box, Size, printable_area

CROP_MARK = 2.5  # its length, and the width of the lane that it stands in
OVERRUN = 3.0  # how far a shared cut line runs past the cards, where there is space


Line = tuple[float, float, float, float]  # from x and y, to x and y


class Grid(NamedTuple):
    """The page is always upright, so a flip setting means the same for every kit."""

    cells: tuple[Box, ...]  # in reading order; with a fold, a cell holds a front and a back
    columns: int
    turned: bool  # cards lie on their sides, their tops to the right
    bleed: float
    area: Box  # all that cards and marks may use
    strip: Box  # for the ruler and the caption: along the foot, or up the right side


def card_grid(paper: Size, piece: Size, bleed: float, strip: float) -> Grid | None:
    """Find the arrangement that fits the most pieces, or None if not one fits."""
    page = printable_area(paper)
    # Each is the area for the cards, and the strip that is left.
    foot = page._replace(bottom=page.bottom - strip), page._replace(top=page.bottom - strip)
    side = page._replace(right=page.right - strip), page._replace(left=page.right - strip)
    ways = product((False, True), (foot, side))
    grids = [_fill_area(*areas, piece, turned, bleed) for turned, areas in ways]
    best = max(grids, key=lambda grid: len(grid.cells))
    return best if best.cells else None


def _fill_area(area: Box, strip: Box, piece: Size, turned: bool, bleed: float) -> Grid:
    width, height = piece.turned() if turned else piece
    lane = CROP_MARK if bleed else 0
    gap, edge = 2 * bleed + lane, bleed + lane

    def places(start: float, space: float, size: float) -> list[float]:
        count = max(0, int((space - 2 * edge + gap + 1e-9) // (size + gap)))
        first = start + (space - count * (size + gap) + gap) / 2
        return [first + n * (size + gap) for n in range(count)]

    lefts, tops = places(area.left, area.width, width), places(area.top, area.height, height)
    cells = tuple(Box(x, y, x + width, y + height) for y in tops for x in lefts)
    return Grid(cells, len(lefts), turned, bleed, area, strip)


def cut_marks(grid: Grid, used: int) -> list[Line]:
    """Mark the cuts for the first `used` cells, so that every strip keeps marks of its own."""
    cells = grid.cells[:used]
    if grid.bleed:
        return sorted({mark for cell in cells for mark in _crop_marks(cell, grid.bleed)})
    xs = sorted({round(x, 6) for cell in cells for x in (cell.left, cell.right)})
    ys = sorted({round(y, 6) for cell in cells for y in (cell.top, cell.bottom)})
    left, right = max(grid.area.left, xs[0] - OVERRUN), min(grid.area.right, xs[-1] + OVERRUN)
    top, bottom = max(grid.area.top, ys[0] - OVERRUN), min(grid.area.bottom, ys[-1] + OVERRUN)
    return [(x, top, x, bottom) for x in xs] + [(left, y, right, y) for y in ys]


def _crop_marks(cell: Box, bleed: float) -> list[Line]:
    near, far = cell.grown(bleed), cell.grown(bleed + CROP_MARK)
    marks = []
    for x in cell.left, cell.right:
        marks += [(x, far.top, x, near.top), (x, near.bottom, x, far.bottom)]
    for y in cell.top, cell.bottom:
        marks += [(far.left, y, near.left, y), (near.right, y, far.right, y)]
    return [(round(a, 6), round(b, 6), round(c, 6), round(d, 6)) for a, b, c, d in marks]


def split_cell(cell: Box, turned: bool) -> tuple[Box, Box]:
    """Split a folding cell into its front and its back."""
    x, y = cell.centre
    if turned:
        return cell._replace(bottom=y), cell._replace(top=y)
    return cell._replace(right=x), cell._replace(left=x)


def place_back(box: Box, paper: Size, flip: str, offset: tuple[float, float]) -> Box:
    """Find where a box's back goes on the next page. The offset is right and down on that page."""
    left, top, right, bottom = box
    # A long-edge flip mirrors the sheet left to right, and a short-edge flip top to bottom.
    if flip == "long":
        left, right = paper.width - right, paper.width - left
    else:
        top, bottom = paper.height - bottom, paper.height - top
    return Box(left + offset[0], top + offset[1], right + offset[0], bottom + offset[1])


def bare_edge(grid: Grid, paper: Size, flip: str, offset: tuple[float, float]) -> float:
    """Measure how far an offset moves the outer backs into the margin, where nothing prints."""
    page = printable_area(paper)
    backs = [place_back(cell, paper, flip, offset) for cell in grid.cells]
    return max(
        max(0, page.left - b.left, page.top - b.top, b.right - page.right, b.bottom - page.bottom)
        for b in backs
    )


def cut_and_stack(count: int, per_sheet: int) -> list[list[int]]:
    """Place a pack so that cutting the stacked sheets, and joining the heaps, restores its order.

    Gives, for each sheet and cell, a depth in the face-up pack; 0 is its top.
    """
    sheets: list[list[int]] = [[] for _ in range(ceil(count / per_sheet))]
    places = sorted((index % per_sheet, index // per_sheet) for index in range(count))
    for depth, (_, sheet) in enumerate(places):
        sheets[sheet].append(depth)
    return sheets


T = TypeVar("T")


def split_into_rows(items: Sequence[T], across: int) -> list[Sequence[T]]:
    return [items[first : first + across] for first in range(0, len(items), across)]


def fill_rows(cells: Sequence[Sequence[T]], across: int) -> list[Sequence[Sequence[T]]]:
    """Split a table's cells into rows, and fill the last with empty ones."""
    missing = -len(cells) % across
    return split_into_rows([*cells, *[()] * missing], across)
