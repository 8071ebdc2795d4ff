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
    shaft = path(
        "M {} {} C {} {} {} {} {} {}".format(*(f"{n:f}" for n in (*start, *first, *second, x, y)))
    )
    head = path(
        "M {:f} {:f} L {:f} {:f} {:f} {:f} Z".format(
            *tip, x + dy * 0.55, y - dx * 0.55, x - dy * 0.55, y + dx * 0.55
        )
    )
    return [
        Shape(shaft, None, WHITE, 0.3 * em),
        Shape(head, WHITE, WHITE, 0.12 * em),
        Shape(shaft, None, colour, 0.17 * em),
        Shape(head, colour),
    ]
