"""The pieces on a booklet's cover."""

from collections.abc import Sequence

from kitgen.art.picture import Inset, Mark, Picture, Shape, rect
from kitgen.art.style import WHITE, Style
from kitgen.families.cards.art.miniatures import peg
from kitgen.families.cards.art.pieces import front
from kitgen.families.cards.model import Game
from kitgen.printing.paper import Box, Size

CARD = Size(49, 66)


def cover_picture(style: Style, games: Sequence[Game]) -> Picture:
    """Lay out three of the first game's cards in an arch, or build its tower."""
    deck = next(
        (g.rules.deck for g in games if g.rules.deck.pieces == "cards"), games[0].rules.deck
    )
    if deck.on_pegs:
        return peg(style, deck, deck.faces[::-1], min(60, 200 / (deck.ranks + 0.5)), 0)
    marks: list[Mark] = []
    for place, rise in enumerate((12, 0, 12)):
        card = deck.card(max(1, deck.ranks - place), deck.suits[place % len(deck.suits)])
        edge = Shape(rect(Box(0, 0, *CARD), 3.5), WHITE, style.quiet, 0.3)
        face = Picture(*CARD, [edge, Inset(front(style, deck, card, CARD, 0, 0), 0, 0)])
        marks.append(Inset(face, place * (CARD.width + 5), rise))
    return Picture(3 * CARD.width + 10, CARD.height + 12, marks)
