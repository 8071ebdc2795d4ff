"""The jack, queen and king: half a figure each, which the card repeats upside down."""

from kitgen.art.marks import draw_stripes
from kitgen.art.paths import circle, path
from kitgen.art.picture import Colour, Mark, Picture, Shape, centre_at
from kitgen.art.style import WHITE, Style
from ..model import Card, Deck
from .suit_signs import draw_sign, is_dark, suit_colours

WIDTH, HEIGHT = 60, 50  # the half figure's own units; x runs from -30 to 30

_ROBE = "M -27 50 C -27 39 -19 35 -8 32 L 8 32 C 19 35 27 39 27 50 Z"
_BIB = "M -8 32 L 8 32 5.5 50 -5.5 50 Z"
_LAPEL = "M 8 32 L 12.5 33.3 9.5 50 5.5 50 Z"
_NECK = "M -3 27 L 3 27 3.4 32 C 2 35 -2 35 -3.4 32 Z"
_FACE = "M -7 14 L 7 14 7 21 C 7 26.5 3.5 30 0 30 C -3.5 30 -7 26.5 -7 21 Z"
_FEATURES = "M 0.2 20.3 L 1.1 23.4 -0.3 23.7 M -4.8 18.2 C -4 17.4 -2.6 17.4 -1.7 18"
_FEATURES += " M 4.8 18.2 C 4 17.4 2.6 17.4 1.7 18"
_SMILE = "M -2.1 25.8 C -1 27.1 1 27.1 2.1 25.8"

# For each rank, in drawing order: what lies behind the robe, then what lies before the face.
_BEHIND = {
    11: [
        ("hair", "M -8 13 L 8 13 C 11 18 11 23 10 27 L -10 27 C -11 23 -11 18 -8 13 Z"),
        ("gold", "M 21.2 16 L 22.8 16 22.8 44 21.2 44 Z"),
        ("steel", "M 22 3 C 26 9 25.5 13 22 17 C 18.5 13 18 9 22 3 Z"),
    ],
    12: [
        ("hair", "M -7 12 L 7 12 C 13 17 10 25 15 34 L -15 34 C -10 25 -13 17 -7 12 Z"),
        ("leaf", "M 22 31 C 23 27 25.5 25.5 28 25 C 27.5 28.5 25 30.5 22 31 Z"),
        ("line", "M 22 20 L 22 42"),
        ("robe", "M 17.8 11.5 L 20.2 14 22 10.5 23.8 14 26.2 11.5 C 27.5 18 25 21.5 22 21.5"
                 " C 19 21.5 16.5 18 17.8 11.5 Z"),
    ],
    13: [
        ("steel", "M -8 13 L 8 13 C 11 18 12 25 11 30 L -11 30 C -12 25 -11 18 -8 13 Z"),
        ("steel", "M 22 2.5 L 24.2 6.5 24.2 30 19.8 30 19.8 6.5 Z M 22 7 L 22 30"),
        ("gold", "M 16.5 30 L 27.5 30 27.5 32.4 23.2 32.4 23.2 42 20.8 42 20.8 32.4 16.5 32.4 Z"),
    ],
}  # fmt: skip
_BEFORE = {
    11: [
        ("line", _SMILE),
        ("gold", "M -3 10 C -7 3 -13 2 -19 3.5 C -15 5 -13 11 -6 12.5 Z"),
        ("robe", "M -9 14 C -13 8 -5 5.5 2 5.5 C 10 5.5 14 10 9 14 Z"),
        ("gold", "M -9 12.8 L 9 12.8 8.6 15.6 -8.6 15.6 Z"),
        ("plain", "M 0 34 L -4 30.5 -9 32.5 -4.5 38 Z M 0 34 L 4 30.5 9 32.5 4.5 38 Z"),
    ],
    12: [
        ("line", _SMILE),
        ("hair", "M 0 13 C -1 16 -5 16.5 -7.4 20 L -7.6 13 Z"),
        ("hair", "M 0 13 C 1 16 5 16.5 7.4 20 L 7.6 13 Z"),
        ("gold", "M -7.6 13.5 L -10 6.5 C -6 10.5 -3 10 0 4 C 3 10 6 10.5 10 6.5 L 7.6 13.5 Z"),
        ("line", "M -5.5 33 C -4 39 4 39 5.5 33"),
    ],
    13: [
        ("steel", "M -7 22 C -5 26 -3 24.5 0 24.5 C 3 24.5 5 26 7 22 C 8.5 30 4 35 0 38"
                  " C -4 35 -8.5 30 -7 22 Z"),
        ("line", "M -4.5 27.5 C -2.5 28 -1 27 0 25.6 C 1 27 2.5 28 4.5 27.5 M -1.3 29 L 1.3 29"),
        ("gold", "M -8.5 15 L -11 4.5 -5 9.5 0 3.5 5 9.5 11 4.5 8.5 15 Z M -9.1 12.4 L 9.1 12.4"),
    ],
}  # fmt: skip
_JEWELS = {11: [(0, 42), (0, 46.5)], 12: [(-10, 5.6), (0, 3.2), (10, 5.6), (0, 39)]}
_JEWELS[13] = [(-11, 3.8), (0, 2.8), (11, 3.8), (0, 43.5)]


def draw_half_figure(style: Style, deck: Deck, card: Card, width: float) -> Picture:
    suit, rank = deck.suit(card.suit), card.rank
    unit, x = width / WIDTH, width / 2
    weight = min(0.3, max(0.13, 0.36 * unit))
    robe = (0.13, 0.29, 0.53) if suit.colour == "black" else suit_colours(style, deck, suit.id)[0]
    paints: dict[str, Colour] = {
        "robe": robe,
        "gold": style.gold,
        "hair": (0.25, 0.18, 0.15) if suit.shape in ("club", "heart") else (0.66, 0.38, 0.17),
        "skin": (0.80, 0.58, 0.42) if suit.shape in ("club", "heart") else (0.99, 0.87, 0.75),
        "steel": (0.89, 0.91, 0.94),
        "leaf": (0.35, 0.62, 0.42),
        "plain": WHITE,
    }

    def part(paint: str, drawing: str, mirror: int = 1) -> Shape:
        fill = style.wash(paints[paint]) if paint in paints else None
        return Shape(path(drawing, x, 0, unit, mirror), fill, style.ink, weight)

    marks: list[Mark] = [part(*behind) for behind in _BEHIND[rank]]
    marks.append(part("robe", _ROBE))
    if style.mono and is_dark(deck, suit.id):
        marks.append(draw_stripes(path(_ROBE, x, 0, unit), style.ink, 1.4, 0.12))
    marks += [part("plain", _BIB), part("gold", _LAPEL), part("gold", _LAPEL, -1)]
    marks += [part("skin", _NECK), part("skin", _FACE), part("line", _FEATURES)]
    for eye in -3.2, 3.2:
        marks.append(Shape(circle(x + eye * unit, 20.2 * unit, 0.8 * unit), style.ink))
    marks += [part(*before) for before in _BEFORE[rank]]
    for across, down in _JEWELS[rank]:
        jewel = circle(x + across * unit, down * unit, 1.25 * unit)
        marks.append(Shape(jewel, style.wash(robe), style.ink, weight))
    marks.append(centre_at(draw_sign(style, deck, suit.id, 13 * unit), x - 21 * unit, 19 * unit))
    return Picture(width, HEIGHT * unit, marks, shared=True)
