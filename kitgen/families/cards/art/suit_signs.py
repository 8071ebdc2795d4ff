"""The suits' signs and colours. The signs are paths, because the typeface has none."""

from functools import lru_cache

from kitgen.art.marks import draw_stripes
from kitgen.art.paths import path
from kitgen.art.picture import Colour, Mark, Picture, Shape
from kitgen.art.signs import SIGN_OUTLINES
from kitgen.art.style import BLACK, WHITE, Style
from ..model import Deck

STRIPED_FROM = 5.0  # a smaller sign is too small for stripes, and takes no more toner than a letter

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


def is_dark(deck: Deck, suit: str) -> bool:
    """In mono the first colour is patterned and the others are left open."""
    return deck.suit(suit).colour == ("black" if deck.ordinary else deck.suits[0].colour)


@lru_cache(maxsize=1024)
def draw_sign(style: Style, deck: Deck, suit: str, size: float, patterned: bool = False) -> Picture:
    """Draw a suit's sign. A `patterned` one has a large one's stripes in mono, at any size."""
    outline = path(SIGN_OUTLINES[deck.suit(suit).shape], scale=size / 100)
    fill, edge, _ = suit_colours(style, deck, suit)
    weight = min(0.4, 0.12 + size / 40)
    marks: list[Mark] = [Shape(outline, fill, None if deck.ordinary else edge, weight / 1.5)]
    # Stripes blur a spade into a club in a diagram, or for someone who sees poorly.
    is_solid = deck.ordinary and size < (12 if style.large else 7)
    if style.mono and not is_dark(deck, suit):
        marks = [Shape(outline, WHITE, BLACK, weight)]
    elif style.mono and (patterned or size >= STRIPED_FROM) and not is_solid:
        stripes = draw_stripes(outline, BLACK, min(1.3, max(0.6, size / 4.5)), 0.15)
        marks = [Shape(outline, WHITE), stripes, Shape(outline, None, BLACK, weight)]
    return Picture(size, size, marks, shared=True)
