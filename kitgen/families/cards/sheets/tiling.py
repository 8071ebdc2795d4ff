"""Split a table of piles over sheets, so that no pile straddles a join."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from kitgen.printing.paper import Size

SLACK = 16  # the most that a place is widened to fill its sheet


@dataclass(frozen=True)
class Band:
    """A row of places, or the part of a row of long lanes that one sheet can hold."""

    row: int
    start: float  # measured down the row
    end: float
    top: float  # measured down the sheet's area


@dataclass(frozen=True)
class Tile:
    across: int
    down: int
    columns: range
    bands: tuple[Band, ...]


@dataclass(frozen=True)
class Tiling:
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
