"""Draw jugs with a place for each measure of water. Lengths are in ems."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from math import ceil

from kitgen.art.lettering import centred_bold, centred_text
from kitgen.art.marks import draw_finish_flag
from kitgen.art.paths import Path, circle, path
from kitgen.art.picture import POINT, Inset, Mark, Picture, Shape, centre_at
from kitgen.art.style import WHITE, Style, Tone
from kitgen.printing.paper import Box
from kitgen.small_puzzles.drawing import (
    PLACE,
    add_margin,
    draw_move_arrow,
    draw_move_curve,
    in_colour,
)
from kitgen.small_puzzles.parts import Piece
from .model import DRAIN, LARGEST_DEALT, NAMES, TAP, Jugs, Pour, Rules

DROP = "M 50 2 C 62 24 84 44 84 65 C 84 85 69 98 50 98 C 31 98 16 85 16 65 C 16 44 38 24 50 2 Z"
SMALL_PLACE = 1.15  # in a diagram
HEADROOM = 1.9  # for the arrows
RIM, SIDES = 0.45, 0.75  # above the water; and for the spout and the handle


@lru_cache(maxsize=16)
def _draw_drop(style: Style, side: float) -> Picture:
    water = in_colour(style, "blue")
    return Picture(
        side,
        side,
        [Shape(path(DROP, scale=side / 100), water.pen(water.tint(0.75)), water.accent, 0.2)],
        shared=True,
    )


def _outline_jug(width: float, height: float, em: float) -> tuple[Path, Path]:
    """Give the outlines of a jug's body, with its spout, and of its handle."""
    right, floor, turn, grip = f"{width:f}", f"{height:f}", height - 0.45, min(height - 0.35, 2.6)
    body = (
        f"M -0.55 0 L {right} 0 {right} {turn:f}"
        f" C {right} {floor} {right} {floor} {width - 0.45:f} {floor} L 0.45 {floor}"
        f" C 0 {floor} 0 {floor} 0 {turn:f} L 0 0.6 Z"
    )
    handle = f"M 0 0.35 C 0.7 0.2 0.7 {grip:f} 0 {grip:f}"
    return path(body, SIDES * em, 0, em), path(handle, (SIDES + width) * em, 0, em)


@lru_cache(maxsize=256)
def _draw_jug(
    style: Style, held: int, holds: int, across: int, size: float, is_mat: bool
) -> Picture:
    em = size * POINT
    place, pad = (PLACE if is_mat else SMALL_PLACE) * em, 0.25 * em
    width, bottom = across * place + 2 * pad, RIM * em + ceil(holds / across) * place + pad
    (body, handle), weight = _outline_jug(width / em, bottom / em, em), min(0.8, 0.09 * em)
    marks: list[Mark] = [
        Shape(handle, None, style.accent, 1.6 * weight),
        Shape(body, style.panel, style.accent, weight),
    ]
    for number in range(holds):
        row, column = divmod(number, across)
        x, y = SIDES * em + pad + (column + 0.5) * place, bottom - pad - (row + 0.5) * place
        if number < held:
            marks.append(centre_at(_draw_drop(style, round(0.92 * place, 2)), x, y))
        else:
            marks.append(
                Shape(circle(x, y, (0.47 if is_mat else 0.34) * place), WHITE, style.rule, 0.2)
            )
        if is_mat:
            marks.append(centred_text(style, str(number + 1), x, y, 0.55 * size, style.quiet))
    return Picture(width + 2 * SIDES * em, bottom, marks, shared=True)


def _draw_jugs(style: Style, jugs: Jugs, size: float, is_mat: bool) -> tuple[Picture, list[Box]]:
    """Stand the jugs in a row over their names, and say where each is."""
    em, most = size * POINT, max(jugs.sizes)
    across = ceil(most / 6) if most > 5 or is_mat else 1
    drawn = [
        _draw_jug(style, held, holds, min(across, holds), size, is_mat)
        for held, holds in zip(jugs.held, jugs.sizes, strict=True)
    ]
    floor = max(jug.height for jug in drawn) + (0.3 if is_mat else HEADROOM) * em
    marks, boxes, x = list[Mark](), [], 0.0
    for name, jug, held, holds in zip(NAMES, drawn, jugs.held, jugs.sizes, strict=False):
        amount = centred_text(
            style, f"{held}/{holds}", 0, floor + 1.85 * em, 0.85 * size, leftwards=False
        )
        width = max(jug.width, 0 if is_mat else amount.width + 0.5 * em)
        placed = Inset(jug, x + (width - jug.width) / 2, floor - jug.height)
        marks += [
            placed,
            centred_bold(style, name, x + width / 2, floor + 0.75 * em, size, style.label),
        ]
        if not is_mat:
            marks.append(amount._replace(x=amount.x + x + width / 2))
        boxes.append(placed.box)
        x += width + (0.6 * em if is_mat else 0)
    return Picture(x, floor + (1.4 if is_mat else 2.45) * em, marks), boxes


def draw_position(
    style: Style, rules: Rules, jugs: Jugs, size: float, move: Pour | None, tone: Tone
) -> Picture:
    em, (row, boxes) = size * POINT, _draw_jugs(style, jugs, size, is_mat=False)
    marks = [*row.marks, *(_draw_move(style, boxes, move, tone, em) if move else [])]
    width = row.width
    if jugs.wanted:
        floor, number = boxes[0].bottom, centred_bold(style, str(jugs.wanted), 0, 0, 1.2 * size)
        x = width + max(number.width / 2 + 0.3 * em, 0.9 * em)
        marks.append(centre_at(draw_finish_flag(style, 1.4 * em), x, floor - 2 * em))
        marks.append(number._replace(x=number.x + x, y=number.y + floor - 0.55 * em))
        width = 2 * x - width
    return Picture(width, row.height, marks, keeps_order=True)


def _draw_move(style: Style, boxes: Sequence[Box], move: Pour, tone: Tone, em: float) -> list[Mark]:
    if move.source == TAP:
        x, top = boxes[move.target].centre[0], boxes[move.target].top
        pipe = path(
            "M -1.1 -1.45 L 0 -1.45 0 -1 M -0.55 -1.45 L -0.55 -1.8 M -0.8 -1.8 L -0.3 -1.8",
            x,
            top,
            em,
        )
        stream = draw_move_arrow(style, (x, top - 0.8 * em), (x, top + 0.45 * em), 0, tone, em)
        return [Shape(pipe, None, style.quiet, 0.2 * em), *stream]
    source = boxes[move.source]
    if move.target == DRAIN:
        start = (source.centre[0] + 0.4 * em, source.top - 0.15 * em)
        tip = (source.left + 0.35 * em, source.top - 0.1 * em)
        splash = [
            centre_at(
                _draw_drop(style, round(0.55 * em, 2)), source.left + 0.3 * em, source.top + n * em
            )
            for n in (1.1, 1.9)
        ]
        return [*draw_move_arrow(style, start, tip, 1.1 * em, tone, em), *splash]
    target = boxes[move.target]
    start = (source.centre[0], source.top - 0.15 * em)
    tip = (target.centre[0], target.top - 0.1 * em)
    high = min(box.top for box in boxes[min(move) : max(move) + 1]) - 1.7 * em
    return draw_move_curve(style, (start, (start[0], high), (tip[0], high), tip), tone, em)


def _cover(starts: Sequence[Jugs]) -> Jugs:
    sizes = tuple(map(max, zip_longest(*(jugs.sizes for jugs in starts), fillvalue=0)))
    return Jugs((0,) * len(sizes), sizes, 0)


def draw_mat(style: Style, rules: Rules, starts: Sequence[Jugs], size: float) -> Picture:
    return _draw_jugs(style, _cover(starts), size, is_mat=True)[0]


def list_pieces(style: Style, rules: Rules, starts: Sequence[Jugs], size: float) -> list[Piece]:
    side = 0.9 * PLACE * size * POINT
    water, drop = in_colour(style, "blue"), path(DROP, scale=0.008 * side)
    picture = add_margin(
        Picture(0.8 * side, 0.8 * side, [Shape(drop, water.tint(0.4), water.accent, 0.6)]),
        side,
        side,
    )
    count = max(sum(jugs.sizes if rules.has_tap else jugs.held) for jugs in starts)
    return [Piece(picture, style.language.say("piece.counter"))] * count


def largest_start(rules: Rules) -> Jugs:
    return Jugs((0,) * rules.count, (LARGEST_DEALT,) * rules.count, LARGEST_DEALT - 1)
