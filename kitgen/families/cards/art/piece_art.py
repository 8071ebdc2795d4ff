"""All that is drawn differently for cards, disks and beads. The rest of the art asks here."""

from collections.abc import Callable
from functools import lru_cache
from math import inf
from typing import NamedTuple

from kitgen.art.lettering import centred_bold, shrink_size
from kitgen.art.marks import Point
from kitgen.art.picture import POINT, Mark, Picture
from kitgen.art.style import Style
from kitgen.printing.paper import Box, Size
from ..model import Cards, Deck, Pile, Rules
from ..wording.piles import pile_label
from . import beads, card_faces, disks, pegs, small_cards
from .card_faces import PAD, Piece, Place
from .small_cards import Scale


class PieceArt(NamedTuple):
    # At true size, to cut out and to play on.
    cut_size: Callable[[Size], Size]  # given the size of a card
    radius: Callable[[Deck, int, Size], float] | None  # by rank, if the pieces are round
    draw_front: Callable[[Style, Deck, Piece, Size], Picture]
    pile_length: Callable[[Rules, Pile, Size, int], float]  # with so many pieces on it
    draw_place: Callable[[Style, Rules, Place], list[Mark]]

    # In miniature.
    pile_width: Callable[[Style, Deck, float], float]
    draw_pile: Callable[[Scale, Pile, Cards, int, int], Picture]  # so many down, so many moved
    find_piece: Callable[[Scale, Cards, int, Picture], Box]
    route_arrow: Callable[[Box, Box, float, float], tuple[Point, float, Point]]
    is_seen_from_side: bool  # so every piece of a stack shows


_CARDS = PieceArt(
    cut_size=lambda card: card,
    radius=None,
    draw_front=card_faces.draw_front,
    pile_length=card_faces.measure_pile,
    draw_place=card_faces.draw_place,
    pile_width=small_cards.measure_card,
    draw_pile=small_cards.draw_pile,
    find_piece=small_cards.find_card,
    route_arrow=small_cards.route_arrow,
    is_seen_from_side=False,
)
_DISKS = PieceArt(
    cut_size=disks.cut_size,
    radius=disks.measure_radius,
    draw_front=disks.draw_front,
    pile_length=lambda rules, pile, piece, count: piece.height,
    draw_place=disks.draw_place,
    pile_width=disks.PEG.measure_width,
    draw_pile=disks.PEG.draw_pile,
    find_piece=disks.PEG.find_piece,
    route_arrow=pegs.route_arrow,
    is_seen_from_side=True,
)
_BEADS = PieceArt(
    cut_size=beads.cut_size,
    radius=lambda deck, rank, size: size.width / 2,
    draw_front=beads.draw_front,
    pile_length=beads.measure_pile,
    draw_place=beads.draw_place,
    pile_width=beads.PEG.measure_width,
    draw_pile=beads.PEG.draw_pile,
    find_piece=beads.PEG.find_piece,
    route_arrow=pegs.route_arrow,
    is_seen_from_side=True,
)


def art_for(deck: Deck) -> PieceArt:
    return {"cards": _CARDS, "disks": _DISKS, "beads": _BEADS}[deck.pieces]


@lru_cache(maxsize=64)
def make_scale(style: Style, deck: Deck, size: float) -> Scale:
    size = style.size(size)
    return Scale(style, deck, size, art_for(deck).pile_width(style, deck, size))


def name_depth(style: Style) -> float:
    """Give the room for a pile's name, above its place."""
    return max(10, 1.3 * style.least_type * POINT + 2)


def draw_mat_place(
    style: Style,
    rules: Rules,
    pile: Pile,
    piece: Size,
    room: Size,
    name_room: float,
    start: float = 0,
    end: float = inf,
    beside: float = 0,
) -> Picture:
    """Draw a place, or as much of a long lane as lies between `start` and `end`.

    Of its room, so much is `beside` the first card, for a sideways fan.
    """
    x, half, head = (room.width - beside) / 2, piece.width / 2, name_depth(style)
    spare = min(0.8, x - half - 0.7)
    top, bottom = 0.3 if start else head, max(0.6, min(room.height, end) - start - 0.3)
    lane = Box(x - half - spare, top, x + half + spare + beside, bottom)
    slot = Box(x - half, head + PAD, x + half, head + PAD + piece.height)
    place = Place(pile, piece, lane, slot, starts_here=not start, ends_here=room.height <= end)
    marks = art_for(rules.deck).draw_place(style, rules, place)
    if place.starts_here:
        name = pile_label(style.language, pile)
        size = shrink_size(style, name, name_room, 15, 10, True)
        marks.append(centred_bold(style, name, x, 0.58 * head, size, style.label))
    return Picture(room.width, max(head, bottom + 0.3), marks)
