"""Draw two banks, a river and a boat. Lengths are in ems."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from operator import add

from kitgen.art.lettering import centred_bold
from kitgen.art.marks import draw_finish_flag
from kitgen.art.paths import lines, path, rect
from kitgen.art.picture import POINT, Inset, Mark, Picture, Shape, centre_at
from kitgen.art.style import WHITE, Style, Tone
from kitgen.printing.paper import Box, Size
from kitgen.small_puzzles.drawing import PLACE, add_margin, draw_icon, draw_move_arrow, in_colour
from kitgen.small_puzzles.parts import Piece
from .model import Party, River, Rules, list_travellers
from .rules import DEALT_TRAVELLERS
from .wording import name_kind

SPOT = 2.7  # across, for a traveller and its letter; it is PLACE tall
SEAT = 0.85  # in a diagram's boat
CUT_OUT = 2.9  # the height of a piece


@lru_cache(maxsize=128)
def _draw_traveller(style: Style, rules: Rules, kind: int, size: float) -> Picture:
    em, table = size * POINT, rules.kinds[kind]
    icon = centre_at(draw_icon(in_colour(style, table.colour), table.picture, 1.85 * em), em, em)
    letter = centred_bold(style, table.mark, 2.25 * em, 1.5 * em, 0.7 * size)
    return Picture(SPOT * em, PLACE * em, [icon, letter], shared=True)


def _draw_land(style: Style, whole: Box, water: Box, em: float) -> list[Mark]:
    blue, green = in_colour(style, "blue"), in_colour(style, "green")
    marks: list[Mark] = [
        Shape(rect(whole, 0.4 * em), green.tint(0.07), style.rule, 0.2),
        Shape(rect(water), blue.tint(0.12)),
    ]
    marks.append(
        Shape(
            lines([(x, water.top, x, water.bottom) for x in (water.left, water.right)]),
            None,
            blue.accent,
            0.3,
        )
    )
    rows = 2 if water.height < 8 * em else 9
    for row in range(rows):
        share = 0.7 if row % 2 else 0.3
        y = water.top + 0.45 * em + row * (water.height - 0.9 * em) / (rows - 1)
        wave = path(
            "M -0.6 0 C -0.4 -0.3 -0.2 -0.3 0 0 C 0.2 0.3 0.4 0.3 0.6 0",
            water.left + share * water.width,
            y,
            0.8 * em,
        )
        marks.append(Shape(wave, None, blue.accent, 0.2))
    return marks


def _draw_boat(style: Style, seats: int, seat: Size, em: float) -> Picture:
    """Draw a boat from the side, with a box for each seat."""
    brown, width = in_colour(style, "brown"), seats * seat.width + em
    top, depth = seat.height + 0.08 * em, 0.6 * em
    length = width / em
    hull = path(f"M 0 0 L {length:f} 0 {length - 0.5:f} 0.6 0.5 0.6 Z", 0, top, em)
    boxes = (Box(0, 0, *seat).moved(0.5 * em + n * seat.width, 0.08 * em) for n in range(seats))
    marks = [Shape(rect(box), WHITE, brown.accent, 0.25) for box in boxes]
    return Picture(
        width,
        top + depth,
        [*marks, Shape(hull, brown.tint(0.45), brown.accent, min(0.6, 0.08 * em))],
    )


def draw_position(
    style: Style, rules: Rules, river: River, size: float, party: Party | None, tone: Tone
) -> Picture:
    em, count = size * POINT, sum(river.near) + sum(river.far)
    across = 1 if count <= 3 else 2
    bank = (across * SPOT + 0.3) * em
    boat = _draw_boat(style, river.seats, Size(SEAT * em, SEAT * em), em)
    whole = Box(
        0, 0, 2 * bank + boat.width + 0.9 * em, (max(2, ceil(count / across)) * PLACE + 0.3) * em
    )
    water = whole._replace(left=bank, right=whole.right - bank)
    marks = _draw_land(style, whole, water, em)
    x = water.right - boat.width - 0.1 * em if river.is_boat_far else water.left + 0.1 * em
    marks.append(Inset(boat, x, whole.centre[1] - 0.3 * em))
    for is_far, left in (False, 0.15 * em), (True, water.right + 0.15 * em):
        leaving = list(party) if party and is_far == river.is_boat_far else [0] * len(rules.kinds)
        for place, kind in enumerate(list_travellers(river.far if is_far else river.near)):
            spot = Inset(
                _draw_traveller(style, rules, kind, size),
                left + place % across * SPOT * em,
                (0.15 + place // across * PLACE) * em,
            )
            if leaving[kind]:
                leaving[kind] -= 1
                marks.append(
                    Shape(
                        rect(spot.box.grown(-0.02 * em), 0.3 * em),
                        WHITE,
                        style.ink,
                        min(0.7, 0.13 * em),
                    )
                )
            marks.append(spot)
    if party:
        ends = [
            (edge, whole.centre[1] - 0.95 * em)
            for edge in (water.left + 0.25 * em, water.right - 0.25 * em)
        ]
        start, tip = ends[::-1] if river.is_boat_far else ends
        marks += draw_move_arrow(style, start, tip, 0, tone, em)
    marks.append(Inset(draw_finish_flag(style, 1.2 * em), whole.right + 0.15 * em, 0))
    return Picture(whole.right + 1.2 * em, whole.bottom, marks, keeps_order=True)


def draw_mat(style: Style, rules: Rules, starts: Sequence[River], size: float) -> Picture:
    em = size * POINT
    bank, across = 3.2 * PLACE * em, (max(river.seats for river in starts) * PLACE + 2.5) * em
    whole = Box(0, 0, 2 * bank + across, 4.4 * CUT_OUT * em)
    marks = _draw_land(style, whole, whole._replace(left=bank, right=bank + across), em)
    flag = Inset(draw_finish_flag(style, 1.2 * em), whole.right - 1.4 * em, 0.4 * em)
    return Picture(whole.width, whole.height, [*marks, flag])


def list_pieces(style: Style, rules: Rules, starts: Sequence[River], size: float) -> list[Piece]:
    """A traveller is as wide as its seats, so that too many will not fit in the boat."""
    em, say = size * POINT, style.language.say
    seat, pieces = Size(PLACE * em, CUT_OUT * em), []
    casts = (map(add, river.near, river.far) for river in starts)
    for kind in list_travellers(tuple(map(max, zip(*casts, strict=True)))):
        table = rules.kinds[kind]
        width = table.seats * seat.width
        icon = draw_icon(in_colour(style, table.colour), table.picture, 1.75 * em)
        marks: list[Mark] = [
            centre_at(icon, width / 2, 1.05 * em),
            centred_bold(style, table.mark, width / 2, 2.42 * em, 0.6 * size),
        ]
        pieces.append(
            Piece(Picture(width, seat.height, marks), name_kind(style.language, rules, kind))
        )
    for seats in sorted({river.seats for river in starts}):
        boat = _draw_boat(style, seats, seat, em)
        pieces.append(
            Piece(
                add_margin(boat, boat.width + 0.1 * em, boat.height + 0.2 * em),
                say("river.boat", seats=seats),
            )
        )
    return pieces


def largest_start(rules: Rules) -> River:
    nobody = (0,) * len(rules.kinds)
    return River((DEALT_TRAVELLERS[-1], *nobody[1:]), nobody, rules.boats[-1])
