"""Split a table of piles over sheets. Only places that overlap may run across a join."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from kitgen.art.lettering import centred_bold
from kitgen.art.paths import rect
from kitgen.art.picture import Clip, Inset, Mark, Picture, Shape
from kitgen.art.style import WHITE, Style
from kitgen.document.elements import Figure
from kitgen.printing.paper import INK_MARGIN, Box, Size
from ..art.card_faces import PAD, fan_step
from ..art.piece_art import draw_mat_place
from ..model import Game, Pile, Rules
from ..wording.alt_text import place_alt

SLACK = 16  # the most that a place is widened to fill its sheet


class Band(NamedTuple):
    """A row of places, or the part of a row of long lanes that one sheet can hold."""

    row: int
    start: float  # measured down the row
    end: float
    top: float  # measured down the sheet's area


class Tile(NamedTuple):
    across: int
    down: int
    columns: range
    bands: tuple[Band, ...]


class Tiling(NamedTuple):
    landscape: bool
    pitch: float  # the width of one place
    columns: int  # places across a full sheet
    tiles: tuple[Tile, ...]


def tile_places(
    rows: Sequence[Sequence[float]], place: Size, portrait: Size, landscape: Size
) -> Tiling | None:
    """Use the fewest sheets for rows of places with these lengths, where 0 is a gap.

    `place` is the least room for one card; a lane may run on past it.
    """
    tilings = [
        _tile_one_way(rows, place.width, area, is_landscape)
        for area, is_landscape in ((landscape, True), (portrait, False))
        if place.width <= area.width and place.height <= area.height
    ]

    def cost(tiling: Tiling) -> tuple[bool, int]:
        is_split = any(band.start for tile in tiling.tiles for band in tile.bands)
        return is_split, len(tiling.tiles)

    return min(tilings, key=cost, default=None)


def _tile_one_way(
    rows: Sequence[Sequence[float]], width: float, area: Size, landscape: bool
) -> Tiling:
    total = max(map(len, rows))
    sheets_across = ceil(total / (area.width // width))
    columns = ceil(total / sheets_across)
    tiles = []
    for down, bands in enumerate(stack_rows([max(row) for row in rows], area.height)):
        for across in range(sheets_across):
            span = range(across * columns, min(total, (across + 1) * columns))
            lengths = [(band, rows[band.row][span.start : span.stop]) for band in bands]
            if any(max(row, default=0) > band.start for band, row in lengths):
                tiles.append(Tile(across, down, span, bands))
    return Tiling(landscape, min(width + SLACK, area.width / columns), columns, tuple(tiles))


def stack_rows(heights: Sequence[float], room: float) -> list[tuple[Band, ...]]:
    """Fill sheets from the top. A row is split only if it is longer than a whole sheet."""
    sheets: list[tuple[Band, ...]] = []
    used = room
    for row, height in enumerate(heights):
        start = 0.0
        while start < height:
            if used + height - start > room:
                sheets.append(())
                used = 0
            end = min(height, start + room)
            sheets[-1] += (Band(row, start, end, used),)
            used += end - start
            start = end
    return sheets


BETWEEN = 2.0  # cards in a row of overlapping places


class OverlappingMat(NamedTuple):
    """Where each place stands, on sheets that are laid edge to edge with their margins on.

    It serves any table whose places are no grid: those that overlap, or fan sideways.
    """

    tiling: Tiling
    piece: Size
    sheet_width: float
    boxes: dict[Pile, tuple[int, Box]]  # the row of sheets, and the place on that row
    place_width: float  # any more is a sideways fan's lane


def lay_out_overlapping(
    game: Game,
    piece: Size,
    width: float,
    heights: dict[int, float],
    lanes: dict[int, float],
    portrait: Size,
    landscape: Size,
) -> OverlappingMat | None:
    """Turn the paper whichever way takes fewer sheets. `width` is that of an ordinary place.

    `lanes` has the further width of each pile that fans sideways.
    """
    mats = []
    for area, is_landscape in (landscape, True), (portrait, False):
        sheet = area.width + 2 * INK_MARGIN
        # A lane ends with its sheet, and the fan runs on over the table.
        widths = {n: min(width + lanes.get(n, 0), max(width, area.width - 1.1)) for n in heights}
        sizes = {index: Size(widths[index], heights[index]) for index in heights}
        rows = [dict(_lay_out_row(game, row, piece, width, sizes, sheet)) for row in game.mat]
        depths = [max(box.bottom for box in row.values()) for row in rows]
        if max(depths) > area.height or width > area.width:
            continue
        boxes, used = {}, set()
        for down, bands in enumerate(stack_rows(depths, area.height)):
            for band in bands:
                for pile, box in rows[band.row].items():
                    boxes[pile] = down, box.moved(0, band.top)
                    crossed = range(int(box.left // sheet), ceil(box.right / sheet))
                    used |= {(down, across) for across in crossed}
        tiles = tuple(Tile(across, down, range(0), ()) for down, across in sorted(used))
        tiling = Tiling(is_landscape, width, 0, tiles)
        mats.append(OverlappingMat(tiling, piece, sheet, boxes, width))
    return min(mats, key=lambda mat: len(mat.tiling.tiles), default=None)


def _lay_out_row(
    game: Game,
    row: Sequence[int | None],
    piece: Size,
    width: float,
    sizes: dict[int, Size],
    sheet: float,
) -> Iterator[tuple[Pile, Box]]:
    x = origin = INK_MARGIN + 1.0
    half, step = (piece.width + BETWEEN) / 2, 1.2 * fan_step(piece)
    for index in row:
        pile = None if index is None else game.rules.piles[index]
        if pile and pile.spot:
            origin = x if pile.number == 1 else origin
            left, top = origin + pile.spot[1] * half, 1 + pile.spot[0] * step
            yield pile, Box(left, top, left + piece.width, top + piece.height)
            x = max(x, left + piece.width + 2 * PAD)
            continue
        # Any other place keeps clear of the joins.
        across, along = divmod(x, sheet)
        size = sizes[pile.index] if pile else Size(width, 0)
        if along + size.width > sheet - INK_MARGIN:
            across += 1
        x = max(x, across * sheet + INK_MARGIN)
        if pile:
            yield pile, Box(x, 0, x + size.width, size.height)
        x += size.width


def draw_overlapping_places(
    style: Style, rules: Rules, mat: OverlappingMat, sheet: Tile, page: Box
) -> Figure:
    """Draw all that falls on one sheet."""
    marks, alts, height = list[Mark](), [], 0.0
    for pile, (down, whole) in mat.boxes.items():
        box = whole.moved(-sheet.across * mat.sheet_width - page.left, 0)
        if down != sheet.down or box.right < 0 or box.left > page.width:
            continue
        alts.append(place_alt(style.language, rules, pile))
        height = max(height, box.bottom + 0.3)
        if not pile.spot:
            room = Size(box.width, box.height)
            name_room, beside = mat.place_width - 2, box.width - mat.place_width
            place = draw_mat_place(style, rules, pile, mat.piece, room, name_room, beside=beside)
            marks.append(Inset(place, box.left, box.top))
            continue
        window = rect(Box(0, box.top - 0.3, page.width, box.bottom + 0.3))
        marks.append(Clip(window, [Shape(rect(box, 3), WHITE, style.accent, 0.35)]))
        left, right = max(0, box.left), min(page.width, box.right)
        if right - left > max(12, box.width / 3):  # enough of it is on this sheet to be numbered
            x, y = (left + right) / 2, box.top + 0.6 * fan_step(mat.piece)
            marks.append(centred_bold(style, str(pile.number), x, y, 14, style.label))
    return Figure(Picture(page.width, height, marks), " ".join(alts))
