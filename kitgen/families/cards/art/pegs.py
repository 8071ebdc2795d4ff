"""Pegs in miniature, seen from the side, with their disks or beads."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from kitgen.art.marks import Point
from kitgen.art.paths import line, rect
from kitgen.art.picture import POINT, Mark, Picture, Shape
from kitgen.art.style import Style
from kitgen.printing.paper import Box
from ..model import Card, Cards, Deck, Pile
from .small_cards import Scale


class Peg(NamedTuple):
    """How one kind of piece sits on a peg. Lengths are in ems."""

    thickness: float  # of a piece
    piece_width: Callable[[int, float], float]  # in millimetres, by rank and the size of an em
    base_width: Callable[[Deck], float]
    draw_piece: Callable[[Scale, Card, Box, float], list[Mark]]  # with an outline of that weight

    def measure_width(self, style: Style, deck: Deck, size: float) -> float:
        return self.base_width(deck) * (size * POINT)

    def find_piece(self, scale: Scale, pieces: Cards, depth: int, pile: Picture) -> Box:
        """Find one piece in a peg's picture, or where the first would lie."""
        x, thickness = pile.width / 2, self.thickness * scale.em
        half = self.piece_width(pieces[depth].rank, scale.em) / 2 if pieces else 0.2 * scale.em
        top = (scale.deck.ranks + 0.5) * thickness - (depth + 1) * thickness
        return Box(x - half, top, x + half, top + thickness)

    def draw_pile(self, scale: Scale, pile: Pile, pieces: Cards, down: int, moved: int) -> Picture:
        """Draw a peg as tall as what it can hold, with its top `moved` pieces outlined."""
        style, em, x, capacity = scale.style, scale.em, scale.width / 2, pile.capacity
        floor = (scale.deck.ranks + 0.5) * (self.thickness * em)
        tip = max(0, floor - (capacity + 0.2) * (self.thickness * em)) if capacity else 0
        whole = Picture(scale.width, floor + 0.3)
        rod = rect(Box(x - 0.14 * em, tip, x + 0.14 * em, floor), 0.1 * em)
        base = Shape(line(0, floor, scale.width, floor), None, style.ink, 0.3)
        marks: list[Mark] = [Shape(rod, style.gold, style.quiet, 0.15), base]
        for depth, piece in enumerate(pieces):
            weight = 0.65 if depth >= len(pieces) - moved else 0.2
            box = self.find_piece(scale, pieces, depth, whole)
            marks += self.draw_piece(scale, piece, box, weight)
        return replace(whole, marks=marks)


def route_arrow(lifted: Box, landing: Box, foot: float, em: float) -> tuple[Point, float, Point]:
    """Give an arrow's start, the level that it bends towards, and its tip: over the pegs."""
    way = 1 if landing.left > lifted.left else -1
    start = lifted.centre[0] + way * 0.5 * em, lifted.top
    tip = landing.centre[0] - way * 0.45 * em, landing.top
    return start, min(lifted.top, landing.top) - 2 * em, tip
