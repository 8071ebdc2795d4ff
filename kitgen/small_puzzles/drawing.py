"""Marks that the small families' pictures share."""

from math import hypot
from operator import mul

from kitgen.activity.look import Look
from kitgen.art.emblems import draw_emblem
from kitgen.art.marks import CROSS, Point, draw_arrow, draw_mark
from kitgen.art.paths import enclose_boxes
from kitgen.art.picture import Colour, Inset, Mark, Picture, centre_at
from kitgen.art.style import WHITE, Style, Tone
from kitgen.printing.paper import Box

PLACE = 2.0  # ems: how wide every family draws a place


def in_colour(style: Style, accent: str | None) -> Style:
    return style._replace(look=style.look._replace(accent=accent)) if accent else style


def draw_icon(style: Style, emblem: str, side: float, body: Colour | None = None) -> Picture:
    return draw_emblem(style._replace(look=Look(style.look.accent, emblem)), round(side, 2), body)


def add_margin(picture: Picture, width: float, height: float) -> Picture:
    return Picture(width, height, [centre_at(picture, width / 2, height / 2)], shared=True)


def draw_move_curve(
    style: Style, points: tuple[Point, Point, Point, Point], tone: Tone, em: float
) -> list[Mark]:
    """Draw an arrow along a curve, and cross it out if its move is not allowed."""
    colour = style.ink if tone == "accent" else style.colour(tone)
    marks = draw_arrow(points, colour, em)
    if tone == "no":
        weights = 0.27, 0.44, 0.24, 0.05  # a third of the way along
        x, y = (sum(map(mul, weights, each)) for each in zip(*points, strict=True))
        cross = draw_mark(CROSS, Box(x, y, x, y).grown(0.45 * em), colour)
        marks += [cross._replace(stroke=WHITE, weight=0.16 * em), cross]
    return marks


def draw_move_arrow(
    style: Style, start: Point, tip: Point, bow: float, tone: Tone, em: float
) -> list[Mark]:
    """Draw an arrow that bows upward by so much."""
    dx, dy = tip[0] - start[0], tip[1] - start[1]
    side = 4 / 3 * bow / hypot(dx, dy) * (-1 if dx < 0 else 1)
    first, second = (
        (start[0] + n * dx + side * dy, start[1] + n * dy - side * dx) for n in (0.25, 0.75)
    )
    return draw_move_curve(style, (start, first, second, tip), tone, em)


def hold_ink(picture: Picture) -> Picture:
    """Make room for an arrow that swings outside its picture."""
    if picture.box.grown(0.5).holds(picture.ink):
        return picture
    box = enclose_boxes([picture.box, picture.ink])
    return Picture(box.width, box.height, [Inset(picture, -box.left, -box.top)], keeps_order=True)
