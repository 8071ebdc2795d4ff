"""Ticks, crosses, boxes and arrows, drawn as paths because the typeface has none."""

from functools import lru_cache
from math import hypot

from kitgen.art.paths import Path, line, lines, path, rect
from kitgen.art.picture import Clip, Colour, Mark, Picture, Shape
from kitgen.art.style import WHITE, Style
from kitgen.printing.paper import Box

TICK = "M 6 54 L 20 40 39 60 82 12 96 26 39 90 Z"
CROSS = "M 10 24 L 24 10 50 36 76 10 90 24 64 50 90 76 76 90 50 64 24 90 10 76 36 50 Z"
MUST = "M 50 -6 L 106 50 50 106 -6 50 Z"
EXCLAMATION = "M 42 16 L 58 16 55 60 45 60 Z M 50 66 L 59 75 50 84 41 75 Z"
FAT_ARROW = "M 0 32 L 55 32 55 10 100 50 55 90 55 68 0 68 Z"
POINTER = "M 50 0 L 100 70 0 70 Z"
Point = tuple[float, float]


@lru_cache(maxsize=16)
def tick_box(style: Style, side: float) -> Picture:
    return Picture(side, side, [Shape(rect(Box(0, 0, side, side), side / 7), None, style.quiet)])


def draw_mark(drawing: str, box: Box, colour: Colour) -> Shape:
    return Shape(path(drawing, box.left, box.top, box.width / 100), colour)


def draw_arrow(points: tuple[Point, Point, Point, Point], colour: Colour, em: float) -> list[Mark]:
    """Draw an arrow along a curve, on a white edge that keeps it clear of what it crosses."""
    start, first, second, tip = points
    dx, dy = tip[0] - second[0], tip[1] - second[1]
    scale = 0.62 * em / hypot(dx, dy)
    dx, dy = dx * scale, dy * scale
    x, y = tip[0] - dx, tip[1] - dy
    curve = " ".join(f"{number:f}" for number in (*first, *second, x, y))
    shaft = path(f"M {start[0]:f} {start[1]:f} C {curve}")
    barbs = f"{x + dy * 0.55:f} {y - dx * 0.55:f} {x - dy * 0.55:f} {y + dx * 0.55:f}"
    head = path(f"M {tip[0]:f} {tip[1]:f} L {barbs} Z")
    return [
        Shape(shaft, None, WHITE, 0.3 * em),
        Shape(head, WHITE, WHITE, 0.12 * em),
        Shape(shaft, None, colour, 0.17 * em),
        Shape(head, colour),
    ]


def draw_pointer(colour: Colour) -> Picture:
    return Picture(5, 3.5, [draw_mark(POINTER, Box(0, 0, 5, 5), colour)])


def draw_finish_flag(style: Style, size: float) -> Picture:
    """Draw a chequered flag, which marks a goal."""
    side = size / 5
    squares = [
        Box(x * side, y * side, (x + 1) * side, (y + 1) * side)
        for x in range(4)
        for y in range(3)
        if (x + y) % 2 == 0
    ]
    marks = [Shape(rect(square), style.accent) for square in squares]
    marks.append(Shape(rect(Box(0, 0, 4 * side, 3 * side)), None, style.accent))
    return Picture(4 * side, size, [*marks, Shape(line(0, 0, 0, size), None, style.accent, 0.5)])


def draw_stripes(outline: Path, colour: Colour, pitch: float, weight: float) -> Clip:
    left, top, right, bottom = outline.box
    rise = bottom - top
    starts = [left - rise + n * pitch for n in range(int((right - left + rise) / pitch) + 1)]
    diagonals = lines((x, bottom, x + rise, top) for x in starts)
    return Clip(outline, [Shape(diagonals, None, colour, weight)])
