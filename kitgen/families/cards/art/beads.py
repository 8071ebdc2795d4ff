"""Beads, which are told apart by pattern and by number as well as by colour."""

from math import cos, pi, sin

from kitgen.art.lettering import centred_bold, centred_text
from kitgen.art.marks import draw_stripes
from kitgen.art.paths import Path, circle, line, lines, rect
from kitgen.art.picture import Clip, Inset, Mark, Picture, Shape
from kitgen.art.style import WHITE, Style
from kitgen.printing.paper import Box, Size
from ..model import Card, Deck, Pile, Rules
from .card_faces import Piece, Place
from .pegs import Peg
from .small_cards import Scale

_DIAMETER = 1.8  # in miniature, in ems
_COLOURS = (
    (0.99, 0.80, 0.36),
    (0.58, 0.76, 0.93),
    (0.95, 0.62, 0.58),
    (0.62, 0.84, 0.66),
    (0.80, 0.70, 0.92),
    (0.85, 0.85, 0.85),
)


def cut_size(card: Size) -> Size:
    return Size(0.8 * min(card), 0.8 * min(card))


def _draw_pattern(style: Style, rank: int, outline: Path, radius: float) -> list[Mark]:
    ink, pen = style.ink, max(0.12, radius / (40 if style.mono else 28))
    level = [(0.0, n * radius / 3, 2 * radius, n * radius / 3) for n in range(7)]
    match rank:
        case 2:
            return [draw_stripes(outline, ink, radius / 2.6, pen)]
        case 3:
            angles = [n * pi / 4 for n in range(8)]
            dots = [(cos(angle) * 0.76 * radius, sin(angle) * 0.76 * radius) for angle in angles]
            return [Shape(circle(radius + x, radius + y, radius / 8), ink) for x, y in dots]
        case 4:
            upright = [(y1, x1, y2, x2) for x1, y1, x2, y2 in level]
            return [Clip(outline, [Shape(lines(level + upright), None, ink, pen)])]
        case 5:
            rings = [circle(radius, radius, radius * share) for share in (0.68, 0.84)]
            return [Shape(ring, None, ink, pen) for ring in rings]
        case 6:
            return [Clip(outline, [Shape(lines(level), None, ink, 2 * pen)])]
    return []


def _draw_bead(style: Style, rank: int, radius: float, points: float, weight: float) -> Picture:
    outline = circle(radius, radius, radius - weight / 2)
    marks: list[Mark] = [
        Shape(outline, style.wash(_COLOURS[rank - 1])),
        *_draw_pattern(style, rank, outline, radius),
        Shape(outline, None, style.ink, weight),
        Shape(circle(radius, radius, radius * 0.54), WHITE),
        centred_bold(style, str(rank), radius, radius, points),
    ]
    return Picture(2 * radius, 2 * radius, marks)


def draw_front(style: Style, deck: Deck, piece: Piece, size: Size) -> Picture:
    radius = size.width / 2
    marks: list[Mark] = [Inset(_draw_bead(style, piece.card.rank, radius, 1.3 * radius, 0.3), 0, 0)]
    if piece.set_number:
        marks.append(centred_text(style, piece.set_mark, radius, 1.37 * radius, 7, style.quiet))
    return Picture(*size, marks)


def measure_pile(rules: Rules, pile: Pile, piece: Size, count: int) -> float:
    """Give every peg the room of the tallest, so that they stand on one line."""
    return piece.height * max(other.capacity or rules.deck.ranks for other in rules.piles)


def draw_place(style: Style, rules: Rules, place: Place) -> list[Mark]:
    """Draw a peg lying flat, with a ring for each bead that it holds."""
    lane, piece = place.lane, place.piece
    x, floor = lane.centre[0], lane.bottom - 1
    rings = min(place.pile.capacity or rules.deck.ranks, int(lane.height // piece.height))
    rod = rect(Box(x - 1.5, floor - rings * piece.height, x + 1.5, floor), 1)
    marks: list[Mark] = [
        Shape(rod, style.gold, style.accent),
        Shape(line(lane.left, floor, lane.right, floor), None, style.accent, 0.8),
    ]
    for n in range(rings):
        ring = circle(x, floor - (n + 0.5) * piece.height, piece.width / 2 - 0.3)
        marks.append(Shape(ring, None, style.rule, 0.3, dashed=True))
    return marks


def _draw_on_peg(scale: Scale, bead: Card, box: Box, weight: float) -> list[Mark]:
    picture = _draw_bead(scale.style, bead.rank, _DIAMETER * scale.em / 2, scale.size, weight)
    return [Inset(picture, box.left, box.top)]


PEG = Peg(
    thickness=_DIAMETER,
    piece_width=lambda rank, em: _DIAMETER * em,
    base_width=lambda deck: 3.55,
    draw_piece=_draw_on_peg,
)
