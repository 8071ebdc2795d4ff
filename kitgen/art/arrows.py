"""The arrow of a move."""

from math import hypot

from kitgen.art.picture import Colour, Mark, Shape, path
from kitgen.art.style import WHITE

Point = tuple[float, float]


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
