"""Small pictures of a share, in solid ink and bare paper, so that they survive a copier."""

from functools import lru_cache
from math import cos, sin, tau

from kitgen.art.paths import circle, path, rect
from kitgen.art.picture import Picture, Shape
from kitgen.art.style import WHITE, Style
from kitgen.printing.paper import Box

STEPS = 48  # straight lines round a whole dial
EDGE = 0.2


@lru_cache(maxsize=256)
def draw_dial(style: Style, share: float, side: float) -> Picture:
    """Fill so much of a disc, clockwise from the top."""
    middle, radius, steps = side / 2, (side - EDGE) / 2, max(1, round(share * STEPS))
    angles = (tau * share * step / steps for step in range(steps + 1))
    rim = " ".join(f"{middle + radius * sin(a):f} {middle - radius * cos(a):f}" for a in angles)
    filled = [Shape(path(f"M {middle:f} {middle:f} L {rim} Z"), style.accent)] if share else []
    edge = Shape(circle(middle, middle, radius), None, style.accent, EDGE)
    return Picture(side, side, [*filled, edge], shared=True, keeps_order=True)


@lru_cache(maxsize=256)
def draw_blocks(style: Style, filled: int, count: int, width: float, height: float) -> Picture:
    """Fill so many of a row of blocks."""
    pitch = min(height, width / count)
    boxes = (Box(n * pitch, 0, (n + 1) * pitch, height).grown(-pitch / 6) for n in range(count))
    marks = [
        Shape(rect(box), style.accent if n < filled else WHITE, style.accent, EDGE)
        for n, box in enumerate(boxes)
    ]
    return Picture(count * pitch, height, marks, shared=True)


def draw_bar(style: Style, share: float, height: float, width: float) -> Picture:
    whole = Box(0, 0, width, height).grown(-EDGE)
    filled = whole._replace(right=whole.left + share * whole.width)
    marks = [Shape(rect(filled), style.accent), Shape(rect(whole), None, style.accent, EDGE)]
    return Picture(width, height, marks)
