"""A game's emblem, alone or in its medallion, and the ornaments of its mood."""

from functools import lru_cache
from math import cos, sin, tau

from kitgen.activity.look import load_emblems
from kitgen.art.paths import Path, circle, lines, path, rect
from kitgen.art.picture import Colour, Picture, Shape, centre_at
from kitgen.art.signs import SIGN_OUTLINES
from kitgen.art.style import WHITE, Style
from kitgen.printing.paper import Box

STAR = SIGN_OUTLINES["star"]
SCALLOPS = 14
DIAMOND = "M 0 -1 L 1.6 0 0 1 -1.6 0 Z"
PARTY_COLOURS = (0.98, 0.76, 0.27), (0.98, 0.62, 0.60), (0.52, 0.80, 0.92), (0.62, 0.85, 0.55)


@lru_cache(maxsize=64)
def draw_emblem(style: Style, size: float, body: Colour | None = None) -> Picture:
    """Draw the game's emblem. A `body` colour fills what would be tinted."""
    unit, marks = size / 100, []
    fills = {
        "solid": style.accent,
        "tint": body or style.tint(0.28),
        "gold": style.gold,
        "white": WHITE,
    }
    for part in load_emblems()[style.look.emblem]:
        paint, verb, numbers = part.split(" ", 2)
        if verb == "M":
            outline = path(f"M {numbers}", scale=unit)
        elif verb == "O":
            outline = circle(*(unit * float(number) for number in numbers.split()))
        else:
            *sides, radius = (unit * float(number) for number in numbers.split())
            outline = rect(Box(*sides), radius)
        marks.append(Shape(outline, fills.get(paint), style.accent, min(1, 0.1 + 2 * unit)))
    return Picture(size, size, marks, shared=True, keeps_order=True)


@lru_cache(maxsize=64)
def draw_medallion(style: Style, size: float) -> Picture:
    """Set the emblem in a scalloped badge for a child, and in a double ring for an adult."""
    middle, weight = size / 2, 0.15 + size / 150
    fill = style.panel if style.is_playful else WHITE
    marks = [Shape(draw_badge_outline(style, middle), fill, style.accent, weight)]
    if not style.is_playful:
        marks.append(Shape(circle(middle, middle, middle * 0.9), None, style.accent, weight / 2.5))
    emblem = centre_at(draw_emblem(style, round(0.62 * size, 1)), middle, middle)
    return Picture(size, size, [*marks, emblem], shared=True, keeps_order=True)


def draw_badge_outline(style: Style, radius: float) -> Path:
    if not style.is_playful:
        return circle(radius, radius, radius - 0.3)

    def point(step: float, share: float) -> str:
        angle, reach = step * tau / SCALLOPS, share * radius
        return f"{radius + reach * sin(angle):f} {radius - reach * cos(angle):f}"

    curves = (
        f"C {point(n + 0.2, 1)} {point(n + 0.8, 1)} {point(n + 1, 0.87)}" for n in range(SCALLOPS)
    )
    return path(f"M {point(0, 0.87)} {' '.join(curves)} Z")


@lru_cache(maxsize=32)
def draw_flourish(style: Style, width: float) -> Picture:
    """Draw a line to go under a title: a wave, or a rule with a diamond in its middle."""
    if style.is_playful:
        waves = round(width / 7)
        step = width / waves
        ends = (n * step for n in range(waves))
        curves = [f"C {x + step * 0.4:f} -0.8 {x + step * 0.6:f} 2.8 {x + step:f} 1" for x in ends]
        colour = style.rule if style.mono else style.gold
        wave = path(f"M 0 1 {' '.join(curves)}")._replace(box=Box(0, 0.4, width, 1.6))
        return Picture(width, 2, [Shape(wave, None, colour, 0.7)], True)
    middle = width / 2
    rule = lines([(0, 1, middle - 3, 1), (middle + 3, 1, width, 1)])
    diamond = Shape(path(DIAMOND, middle, 1, 0.9), style.gold, style.accent, 0.15)
    return Picture(width, 2, [Shape(rule, None, style.accent, 0.2), diamond], shared=True)


@lru_cache(maxsize=32)
def draw_stars(style: Style, filled: int, size: float) -> Picture:
    """Mark a level with so many of three stars."""
    marks = []
    for place in range(3):
        fill = style.pen(style.gold) if place < filled else WHITE
        edge = style.label if place < filled else style.rule
        marks.append(Shape(path(STAR, 1.1 * place * size, 0, size / 100), fill, edge, 0.2))
    return Picture(3.2 * size, size, marks, shared=True)
