"""The suits' signs and colours. The signs are paths, because the typeface has none."""

from functools import lru_cache
from math import cos, pi, sin

from kitgen.art.paths import Path, lines, path
from kitgen.art.picture import Clip, Colour, Mark, Picture, Shape
from kitgen.art.style import BLACK, WHITE, Style
from ..model import Deck

STRIPED_FROM = 5.0  # a smaller sign is too small for stripes, and takes no more toner than a letter

_STAR = " L ".join(
    f"{50 + radius * sin(n * pi / 5):.1f} {55 - radius * cos(n * pi / 5):.1f}"
    for n, radius in enumerate([52, 23] * 5)
)
# Each in a square of 100.
_OUTLINES = {
    "circle": "M 50 5 C 75 5 95 25 95 50 C 95 75 75 95 50 95 C 25 95 5 75 5 50 C 5 25 25 5 50 5 Z",
    "triangle": "M 50 4 L 99 92 1 92 Z",
    "square": "M 10 10 L 90 10 90 90 10 90 Z",
    "star": f"M {_STAR} Z",
    "diamond": "M 50 0 C 61 18 74 35 89 50 C 74 65 61 82 50 100 C 39 82 26 65 11 50"
    " C 26 35 39 18 50 0 Z",
    "heart": "M 50 98 C 40 76 4 56 4 29 C 4 14 14 4 27 4 C 38 4 47 12 50 24 C 53 12 62 4 73 4"
    " C 86 4 96 14 96 29 C 96 56 60 76 50 98 Z",
    "spade": "M 50 0 C 61 21 94 38 94 61 C 94 74 85 82 74 82 C 65 82 58 77 54 70"
    " C 55 84 59 93 67 100 L 33 100 C 41 93 45 84 46 70 C 42 77 35 82 26 82 C 15 82 6 74 6 61"
    " C 6 38 39 21 50 0 Z",
    "club": "M 50 0 C 63 0 72 10 72 22 C 72 29 68 36 62 42 C 67 39 71 37 77 37 C 89 37 98 47 98 59"
    " C 98 72 89 82 76 82 C 66 82 58 76 54 67 C 54 82 58 93 67 100 L 33 100 C 42 93 46 82 46 67"
    " C 42 76 34 82 24 82 C 11 82 2 72 2 59 C 2 47 11 37 23 37 C 29 37 33 39 38 42"
    " C 32 36 28 29 28 22 C 28 10 37 0 50 0 Z",
}
# For each suit colour: its signs, its lettering and its tint. The signs differ in lightness as
# well as hue, which is what a colour-blind player and a black-and-white copier go by.
SUIT_COLOURS: dict[str, tuple[Colour, Colour, Colour]] = {
    "black": ((0.08, 0.09, 0.13), (0.08, 0.09, 0.13), (0.90, 0.91, 0.94)),
    "blue": ((0.05, 0.26, 0.56), (0.05, 0.24, 0.52), (0.80, 0.88, 0.97)),
    "green": ((0.20, 0.62, 0.47), (0.0, 0.40, 0.28), (0.88, 0.96, 0.92)),
    "orange": ((0.97, 0.62, 0.10), (0.62, 0.29, 0.0), (1.0, 0.96, 0.87)),
    "purple": ((0.52, 0.25, 0.62), (0.42, 0.17, 0.52), (0.94, 0.89, 0.97)),
    "red": ((0.87, 0.22, 0.16), (0.78, 0.13, 0.10), (1.0, 0.93, 0.91)),
}


def suit_colours(style: Style, deck: Deck, suit: str) -> tuple[Colour, Colour, Colour]:
    """Give a suit's colours for signs, for lettering and for tints."""
    return (BLACK, BLACK, WHITE) if style.mono else SUIT_COLOURS[deck.suit(suit).colour]


def draw_stripes(outline: Path, colour: Colour, pitch: float, weight: float) -> Clip:
    left, top, right, bottom = outline.box
    rise = bottom - top
    starts = [left - rise + n * pitch for n in range(int((right - left + rise) / pitch) + 1)]
    diagonals = lines((x, bottom, x + rise, top) for x in starts)
    return Clip(outline, [Shape(diagonals, None, colour, weight)])


def is_dark(deck: Deck, suit: str) -> bool:
    """In mono the first colour is patterned and the others are left open."""
    return deck.suit(suit).colour == ("black" if deck.ordinary else deck.suits[0].colour)


@lru_cache(maxsize=1024)
def draw_sign(style: Style, deck: Deck, suit: str, size: float, patterned: bool = False) -> Picture:
    """Draw a suit's sign. A `patterned` one has a large one's stripes in mono, at any size."""
    outline = path(_OUTLINES[deck.suit(suit).shape], scale=size / 100)
    fill, edge, _ = suit_colours(style, deck, suit)
    weight = min(0.4, 0.12 + size / 40)
    marks: list[Mark] = [Shape(outline, fill, None if deck.ordinary else edge, weight / 1.5)]
    if style.mono and not is_dark(deck, suit):
        marks = [Shape(outline, WHITE, BLACK, weight)]
    elif style.mono and (patterned or size >= STRIPED_FROM):
        stripes = draw_stripes(outline, BLACK, min(1.1, max(0.55, size / 4.5)), 0.16)
        marks = [Shape(outline, WHITE), stripes, Shape(outline, None, BLACK, weight)]
    return Picture(size, size, marks, shared=True)
