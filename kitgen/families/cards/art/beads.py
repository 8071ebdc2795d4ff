"""Beads, which are told apart by pattern and by number as well as by colour."""

from functools import lru_cache
from math import cos, pi, sin

from kitgen.art.lettering import set_text
from kitgen.art.picture import Clip, Mark, Picture, Shape, circle, lines
from kitgen.art.style import WHITE, Style
from kitgen.families.cards.art.signs import stripes

_COLOURS = (
    (0.99, 0.80, 0.36),
    (0.58, 0.76, 0.93),
    (0.95, 0.62, 0.58),
    (0.62, 0.84, 0.66),
    (0.80, 0.70, 0.92),
    (0.85, 0.85, 0.85),
)


@lru_cache(maxsize=128)
def bead(style: Style, rank: int, radius: float, points: float, weight: float = 0.25) -> Picture:
    outline, pen = circle(radius, radius, radius - weight / 2), max(0.16, radius / 28)
    marks: list[Mark] = [Shape(outline, style.wash(_COLOURS[rank - 1]))]
    ticks = [n * radius / 3 for n in range(7)]
    level = [(0.0, y, 2 * radius, y) for y in ticks]
    around = [(cos(n * pi / 4) * 0.76 * radius, sin(n * pi / 4) * 0.76 * radius) for n in range(8)]
    patterns: list[list[Mark]] = [
        [],
        [stripes(outline, style.ink, radius / 2.6, pen)],
        [Shape(circle(radius + x, radius + y, radius / 8), style.ink) for x, y in around],
        [
            Clip(
                outline,
                [
                    Shape(
                        lines([*level, *((b, a, d, c) for a, b, c, d in level)]),
                        None,
                        style.ink,
                        pen,
                    )
                ],
            )
        ],
        [
            Shape(circle(radius, radius, radius * share), None, style.ink, pen)
            for share in (0.68, 0.84)
        ],
        [Clip(outline, [Shape(lines(level), None, style.ink, 2 * pen)])],
    ]
    marks += [
        *patterns[rank - 1],
        Shape(outline, None, style.ink, weight),
        Shape(circle(radius, radius, radius * 0.54), WHITE),
        set_text(style, str(rank), radius, radius, points, bold=True, align=0.5),
    ]
    return Picture(2 * radius, 2 * radius, marks)
