"""Draw tubes of counters, each colour with a sign of its own. Lengths are in ems."""

from collections.abc import Sequence
from functools import lru_cache

from kitgen.art.lettering import centred_bold
from kitgen.art.paths import circle, path
from kitgen.art.picture import POINT, Inset, Mark, Picture, Shape
from kitgen.art.signs import SIGN_OUTLINES
from kitgen.art.style import WHITE, Style, Tone
from kitgen.printing.paper import Box
from kitgen.small_puzzles.drawing import PLACE, draw_move_curve, in_colour
from kitgen.small_puzzles.parts import Piece
from .model import COLOURS, SIGNS, Move, Rules, Tubes, measure_height
from .wording import name_colour

ACCENTS = dict(zip(COLOURS, ("blue", "orange", "green", "purple", "red"), strict=True))
SOLID = "AD"  # in black and white, these have their signs filled in
SMALL_PLACE = 1.5  # in a diagram
HEADROOM = 1.3  # for the arrow


@lru_cache(maxsize=64)
def _draw_counter(style: Style, colour: str, side: float) -> Picture:
    own, weight = in_colour(style, ACCENTS[colour]), min(0.5, side / 22)
    sign = path(
        SIGN_OUTLINES[SIGNS[colour]],
        0.24 * side,
        (0.2 if colour == "B" else 0.23) * side,
        0.0052 * side,
    )
    fill = WHITE if style.mono and colour not in SOLID else own.accent
    rim = Shape(circle(side / 2, side / 2, 0.46 * side), own.tint(0.22), own.accent, weight)
    return Picture(side, side, [rim, Shape(sign, fill, own.accent, weight)], shared=True)


@lru_cache(maxsize=32)
def _draw_tubes(
    style: Style, count: int, height: int, size: float, is_mat: bool
) -> tuple[Picture, list[Box]]:
    """Draw empty tubes over their numbers, and say where the inside of each is."""
    em = size * POINT
    place, top = (PLACE if is_mat else SMALL_PLACE) * em, (0.2 if is_mat else HEADROOM) * em
    pitch, marks, insides = place + 0.7 * em, list[Mark](), []
    for number in range(count):
        x = (number + 0.5) * pitch
        inside = Box(
            x - place / 2, top + 0.15 * em, x + place / 2, top + 0.15 * em + height * place
        )
        half, depth = place / 2 + 0.08 * em, inside.bottom - top + 0.08 * em
        turn = depth - half
        glass = (
            f"M {-half - 0.15 * em:f} 0 L {-half:f} {0.12 * em:f} {-half:f} {turn:f}"
            f" C {-half:f} {turn + 0.55 * half:f} {-0.55 * half:f} {depth:f} 0 {depth:f}"
            f" C {0.55 * half:f} {depth:f} {half:f} {turn + 0.55 * half:f} {half:f} {turn:f}"
            f" L {half:f} {0.12 * em:f} {half + 0.15 * em:f} 0"
        )
        marks.append(Shape(path(glass, x, top), None, style.accent, min(0.8, 0.08 * em)))
        for level in range(height):
            marks.append(
                Shape(
                    circle(
                        x, inside.top + (level + 0.5) * place, (0.45 if is_mat else 0.36) * place
                    ),
                    None,
                    style.rule,
                    0.15,
                    dashed=True,
                )
            )
        marks.append(
            centred_bold(
                style, str(number + 1), x, inside.bottom + 0.8 * em, 0.85 * size, style.label
            )
        )
        insides.append(inside)
    return Picture(count * pitch, insides[0].bottom + 1.4 * em, marks, shared=True), insides


def draw_position(
    style: Style, rules: Rules, tubes: Tubes, size: float, move: Move | None, tone: Tone
) -> Picture:
    em = size * POINT
    empty, insides = _draw_tubes(style, len(tubes), measure_height(tubes), size, False)
    marks: list[Mark] = [Inset(empty, 0, 0)]
    for tube, inside in zip(tubes, insides, strict=True):
        for level, colour in enumerate(tube, start=1):
            marks.append(
                Inset(
                    _draw_counter(style, colour, inside.width),
                    inside.left,
                    inside.bottom - level * inside.width,
                )
            )
    if move:
        source, target = insides[move.source], insides[move.target]
        start = source.centre[0], source.bottom - len(tubes[move.source]) * source.width
        tip = (
            target.centre[0],
            min(target.top + 0.5 * em, target.bottom - len(tubes[move.target]) * target.width),
        )
        marks += draw_move_curve(
            style, (start, (start[0], 0.1 * em), (tip[0], 0.1 * em), tip), tone, em
        )
    return Picture(empty.width, empty.height, marks, keeps_order=True)


def draw_mat(style: Style, rules: Rules, starts: Sequence[Tubes], size: float) -> Picture:
    return _draw_tubes(style, max(map(len, starts)), max(map(measure_height, starts)), size, True)[
        0
    ]


def list_pieces(style: Style, rules: Rules, starts: Sequence[Tubes], size: float) -> list[Piece]:
    side = 0.95 * PLACE * size * POINT
    colours = sorted({c for tubes in starts for tube in tubes for c in tube})
    one_of_each = [
        Piece(_draw_counter(style, c, side), name_colour(style.language, c)) for c in colours
    ]
    return [piece for piece in one_of_each for _ in range(max(map(measure_height, starts)))]


def largest_start(rules: Rules) -> Tubes:
    return *(colour * rules.height for colour in COLOURS[: rules.colours[-1]]), "", ""
