"""Draw a stack from the side, on its plate. Lengths are in ems."""

from collections.abc import Sequence
from functools import lru_cache

from kitgen.art.lettering import centred_bold
from kitgen.art.paths import lines, path, rect
from kitgen.art.picture import POINT, Picture, Shape, centre_at
from kitgen.art.style import Style, Tone
from kitgen.printing.paper import Box
from kitgen.small_puzzles.drawing import draw_move_curve, in_colour
from kitgen.small_puzzles.parts import Piece
from .model import Flip, Rules, Stack

THICKNESS = 1.25
SIDE_ROOM = 1.5  # for the turner and the arrow


def _measure_width(number: int) -> float:
    return 1.4 + 0.95 * number


@lru_cache(maxsize=128)
def _draw_pancake(style: Style, number: int, size: float) -> Picture:
    em, brown = size * POINT, in_colour(style, "brown")
    box = Box(0, 0, _measure_width(number) * em, THICKNESS * em)
    fill = style.wash((0.99, 0.86, 0.56) if number % 2 else (0.95, 0.74, 0.42))
    body = Shape(rect(box.grown(-0.05 * em), 0.55 * em), fill, brown.accent, min(0.6, 0.07 * em))
    return Picture(
        box.width,
        box.height,
        [body, centred_bold(style, str(number), *box.centre, 0.85 * size)],
        shared=True,
    )


def _draw_plate(style: Style, height: int, em: float) -> tuple[Picture, float]:
    """Draw the plate at the foot of a picture that has room for the stack. Give the plate's top."""
    half, floor = _measure_width(height) / 2 + 0.5, (height * THICKNESS + 0.35) * em
    middle = (half + SIDE_ROOM - 0.5) * em
    dish = path(f"M {-half} 0 L {half} 0 {half - 0.9} 0.5 {0.9 - half} 0.5 Z", middle, floor, em)
    return Picture(
        2 * middle,
        floor + 0.55 * em,
        [Shape(dish, style.tint(0.2), style.accent, min(0.6, 0.07 * em))],
    ), floor


def draw_position(
    style: Style, rules: Rules, stack: Stack, size: float, flip: Flip | None, tone: Tone
) -> Picture:
    em = size * POINT
    plate, floor = _draw_plate(style, len(stack), em)
    marks, middle = list(plate.marks), plate.width / 2
    for level, number in enumerate(stack):
        marks.append(
            centre_at(
                _draw_pancake(style, number, size), middle, floor - (level + 0.5) * THICKNESS * em
            )
        )
    if flip:
        under, top = (floor - n * THICKNESS * em for n in (len(stack) - flip, len(stack)))
        half = _measure_width(max(stack[-flip:])) / 2 * em
        turner = path(f"M 0.2 -0.9 L 1 0 {(middle + half) / em:f} 0", 0, under, em)
        marks.append(
            Shape(turner, None, style.ink if tone == "accent" else style.colour(tone), 0.2 * em)
        )
        x, far = middle + half + 0.1 * em, middle + half + 1.3 * em
        curve = (
            (x, top + 0.15 * em),
            (far, top - 0.1 * em),
            (far, under - 0.1 * em),
            (x, under - 0.35 * em),
        )
        marks += draw_move_curve(style, curve, tone, em)
    return Picture(plate.width, plate.height, marks, keeps_order=True)


def draw_mat(style: Style, rules: Rules, starts: Sequence[Stack], size: float) -> Picture:
    em, height = size * POINT, max(map(len, starts))
    plate, floor = _draw_plate(style, height, em)
    left, right = SIDE_ROOM * em, plate.width - SIDE_ROOM * em
    levels = [
        (left, y, right, y) for y in (floor - n * THICKNESS * em for n in range(1, height + 1))
    ]
    return Picture(
        plate.width,
        plate.height,
        [*plate.marks, Shape(lines(levels), None, style.rule, 0.2, dashed=True)],
    )


def list_pieces(style: Style, rules: Rules, starts: Sequence[Stack], size: float) -> list[Piece]:
    numbers = range(1, max(map(len, starts)) + 1)
    return [Piece(_draw_pancake(style, number, size), str(number)) for number in numbers]


def largest_start(rules: Rules) -> Stack:
    return tuple(range(1, rules.heights[-1] + 1))
