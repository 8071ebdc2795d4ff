"""The entries of a key's two dense lists: a card of the stock, and a move in short."""

from kitgen.activity.model import Card, Deck, Rules
from kitgen.art.lettering import text
from kitgen.art.look import Look
from kitgen.art.miniatures import card_name
from kitgen.art.picture import Inset, Mark, Picture, Shape, line, rect
from kitgen.play.replay import Step
from kitgen.printing.paper import Box
from kitgen.wording.names import short_pile

CARD_ROW = 7.0
MOVE_ROW = 4.4
MOVE_SIZE = 8.5


def card_entry(look: Look, deck: Deck, number: int, card: Card, width: float) -> Picture:
    name, y = card_name(look, deck, card, 12), CARD_ROW / 2
    marks: list[Mark] = [
        Shape(line(0, CARD_ROW, width, CARD_ROW), None, look.rule, 0.15),
        text(look, str(number), 5, y, 7.5, look.quiet, align=1),
        Inset(name, 6.2, y - name.height / 2),
    ]
    return Picture(width, CARD_ROW, marks)


def move_entry(look: Look, rules: Rules, step: Step) -> Picture:
    deck, (cards, source, target), y = rules.deck, step.move, MOVE_ROW / 2
    first = card_name(look, deck, cards[0], MOVE_SIZE)
    ends = (short_pile(look.language, rules, pile) for pile in (source, target))
    # A run is named by its first card, which fixes the rest.
    route = text(look, "… " * (len(cards) > 1) + " → ".join(ends), 14, y, MOVE_SIZE)
    marks: list[Mark] = [
        text(look, str(step.number), 5, y, 7, look.quiet, align=1),
        Inset(first, 6.2, y - first.height / 2),
        route,
    ]
    x = route.x + route.width
    if step.refill:
        x = max(x + 1, 33)
        refill = card_name(look, deck, step.refill, MOVE_SIZE)
        marks += [
            text(look, "+", x, y, MOVE_SIZE, look.quiet),
            Inset(refill, x + 1.9, y - refill.height / 2),
        ]
        x += 1.9 + refill.width
    return Picture(x + 1, MOVE_ROW, marks)


def striped(look: Look, entry: Picture, width: float) -> Picture:
    """Tint an entry, so that the eye keeps to its row."""
    stripe = Shape(rect(Box(0, 0, width - 1, entry.height)), look.panel)
    return entry if look.mono else Picture(width, entry.height, [stripe, *entry.marks])
