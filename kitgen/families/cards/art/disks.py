"""Disks, which are told apart by size and by number."""

from kitgen.art.lettering import centred_bold, centred_text
from kitgen.art.paths import circle, rect
from kitgen.art.picture import POINT, Colour, Mark, Picture, Shape
from kitgen.art.style import WHITE, Style
from kitgen.printing.paper import Box, Size
from ..model import Card, Deck, Rules
from .card_faces import Piece, Place
from .pegs import Peg
from .small_cards import Scale

_TINTS = (0.99, 0.80, 0.36), (0.93, 0.96, 0.99), (0.58, 0.76, 0.93)


def cut_size(card: Size) -> Size:
    across = min(max(card), 1.25 * min(card))
    return Size(across, across)


def measure_radius(deck: Deck, rank: int, size: Size) -> float:
    smallest = max(0.42 * size.width, 18)
    return (smallest + (size.width - smallest) * (rank - 1) / (deck.ranks - 1)) / 2


def choose_tint(style: Style, rank: int) -> Colour:
    return style.wash(_TINTS[(rank - 1) % len(_TINTS)])


def draw_front(style: Style, deck: Deck, piece: Piece, size: Size) -> Picture:
    card, x = piece.card, size.width / 2
    radius = inner = measure_radius(deck, card.rank, size)
    rim = measure_radius(deck, 2, size) - measure_radius(deck, 1, size)
    marks: list[Mark] = [
        Shape(circle(x, x, radius - 0.15), choose_tint(style, card.rank), style.ink, 0.3)
    ]
    if card.rank > 1:
        inner = radius - rim
        marks.append(Shape(circle(x, x, inner), WHITE, style.rule, 0.2))
    lift = 0.26 * inner if piece.set_number else 0
    marks.append(centred_bold(style, card.name, x, x - lift, min(60, inner * 2.6), style.accent))
    if piece.set_number:
        marks.append(centred_text(style, piece.set_mark, x, x + 0.52 * inner, 7, style.quiet))
    rim_points = style.size(min(24, rim * 2))
    if card.rank > 1 and rim > max(3.5, rim_points * POINT):
        # The rim shows from under the next disk, so it carries the number too.
        for y in x - radius + rim / 2, x + radius - rim / 2:
            marks.append(centred_bold(style, card.name, x, y, rim_points))
    return Picture(*size, marks)


def draw_place(style: Style, rules: Rules, place: Place) -> list[Mark]:
    """Draw a peg from above, with a ring for each size of disk."""
    (x, y), piece = place.slot.centre, place.piece
    marks: list[Mark] = [Shape(circle(x, y, piece.width / 2 + 0.8), None, style.accent, 0.5)]
    for rank in range(1, rules.deck.ranks):
        ring = circle(x, y, measure_radius(rules.deck, rank, piece))
        marks.append(Shape(ring, None, style.rule, 0.2, dashed=True))
    if rules.goal.kind == "all_on" and place.pile.index in rules.goal.piles:
        marks.append(centred_bold(style, style.language.say("rules.goal"), x, y, 11, style.accent))
    else:
        marks.append(Shape(circle(x, y, 1.6), style.gold, style.accent))
    return marks


def _measure_base(rank: int) -> float:
    """Give the width, in ems, of a base that holds a disk of this rank."""
    return 1.0 + 0.85 * min(rank, 4) + 0.4 * max(0, rank - 4)


def _draw_on_peg(scale: Scale, disk: Card, box: Box, weight: float) -> list[Mark]:
    style = scale.style
    bar = Shape(rect(box, 0.45 * scale.em), choose_tint(style, disk.rank), style.ink, weight)
    return [bar, centred_bold(style, disk.name, *box.centre, scale.size)]


PEG = Peg(
    thickness=1.15,
    piece_width=lambda rank, em: _measure_base(rank) * em - 0.3 * em,
    base_width=lambda deck: _measure_base(deck.ranks),
    draw_piece=_draw_on_peg,
)
