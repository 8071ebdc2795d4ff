"""Ticks, crosses and boxes, drawn as paths because the typeface has none."""

from functools import lru_cache

from kitgen.art.picture import Colour, Picture, Shape, path, rect
from kitgen.art.style import Style
from kitgen.printing.paper import Box

TICK = "M 6 54 L 20 40 39 60 82 12 96 26 39 90 Z"
CROSS = "M 10 24 L 24 10 50 36 76 10 90 24 64 50 90 76 76 90 50 64 24 90 10 76 36 50 Z"
POINTER = "M 50 0 L 100 70 0 70 Z"


@lru_cache(maxsize=16)
def tick_box(style: Style, side: float) -> Picture:
    return Picture(side, side, [Shape(rect(Box(0, 0, side, side), side / 7), None, style.quiet)])


def draw_mark(drawing: str, box: Box, colour: Colour) -> Shape:
    return Shape(path(drawing, box.left, box.top, box.width / 100), colour)
