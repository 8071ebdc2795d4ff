"""Lay out a mat whose places overlap. They cannot keep clear of the joins, so they run across."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

from kitgen.art.lettering import set_text
from kitgen.art.picture import Clip, Inset, Mark, Picture, Shape, rect
from kitgen.art.style import Style
from kitgen.document.blocks import Figure
from kitgen.document.sections import Placed
from kitgen.families.cards.model import Game, Pile
from kitgen.families.cards.sheets.fans import fan_step
from kitgen.families.cards.sheets.mat_places import HEAD, PAD, place_picture
from kitgen.families.cards.sheets.tiling import Tile, Tiling
from kitgen.families.cards.wording.alt_text import place_alt
from kitgen.printing.paper import INK_MARGIN, Box, Size

BETWEEN = 2.0  # cards in a row of overlapping places


@dataclass(frozen=True)
class Spread:
    """Where each place stands, on sheets that are laid edge to edge with their margins on."""

    tiling: Tiling
    sheet_width: float
    boxes: dict[Pile, tuple[int, Box]]  # the row of sheets, and the place on that row


def spread_out(
    game: Game, piece: Size, place: Size, lengths: dict[int, float], portrait: Size, landscape: Size
) -> Spread | None:
    tried = (
        _spread(game, piece, place, lengths, *way) for way in ((landscape, True), (portrait, False))
    )
    return min(filter(None, tried), key=lambda spread: len(spread.tiling.tiles), default=None)


def _spread(
    game: Game, piece: Size, place: Size, lengths: dict[int, float], area: Size, landscape: bool
) -> Spread | None:
    sheet, down, top = area.width + 2 * INK_MARGIN, 0, 0.0
    boxes: dict[Pile, tuple[int, Box]] = {}
    for row in game.mat:
        own = dict(_row(game, row, piece, place, lengths, sheet))
        height = max(box.bottom for box in own.values())
        if height > area.height or place.width > area.width:
            return None
        if top + height > area.height:
            down, top = down + 1, 0
        boxes |= {pile: (down, box.moved(0, top)) for pile, box in own.items()}
        top += height
    used = {
        (row, across)
        for row, box in boxes.values()
        for across in range(int(box.left // sheet), ceil(box.right / sheet))
    }
    tiles = tuple(Tile(across, row, range(0), ()) for row, across in sorted(used))
    return Spread(Tiling(landscape, place.width, 0, tiles), sheet, boxes)


def _row(
    game: Game,
    row: tuple[int | None, ...],
    piece: Size,
    place: Size,
    lengths: dict[int, float],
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
        if x % sheet + place.width > sheet - INK_MARGIN:
            x = ceil(x / sheet) * sheet
        x = max(x, x // sheet * sheet + INK_MARGIN)
        if pile:
            yield pile, Box(x, 0, x + place.width, HEAD + lengths[pile.index])
        x += place.width


def spread_places(
    style: Style, game: Game, spread: Spread, piece: Size, sheet: Tile, page: Box, top: float
) -> Placed:
    """Draw all that falls on one sheet."""
    rules, marks, told, height = game.rules, list[Mark](), [], 0.0
    for pile, (row, whole) in spread.boxes.items():
        box = whole.moved(-sheet.across * spread.sheet_width - page.left, 0)
        if row != sheet.down or box.right < 0 or box.left > page.width:
            continue
        told.append(place_alt(style.language, rules, pile))
        height = max(height, box.bottom + 0.3)
        if not pile.spot:
            size = Size(box.width, box.height)
            marks.append(
                Inset(
                    place_picture(style, rules, pile, piece, size, (0, box.height), box.width - 2),
                    box.left,
                    box.top,
                )
            )
            continue
        window = rect(Box(0, box.top - 0.3, page.width, box.bottom + 0.3))
        marks.append(Clip(window, [Shape(rect(box, 3), style.panel, style.accent, 0.35)]))
        left, right = max(0, box.left), min(page.width, box.right)
        if right - left > max(12, box.width / 3):
            y = box.top + 0.6 * fan_step(piece)
            marks.append(
                set_text(
                    style,
                    str(pile.number),
                    (left + right) / 2,
                    y,
                    14,
                    style.label,
                    bold=True,
                    align=0.5,
                )
            )
    return Placed(Figure(Picture(page.width, height, marks), " ".join(told)), page.left, top)
