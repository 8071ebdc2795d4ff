"""Numbered lists of cards and of moves, too dense for sentences."""

from collections.abc import Sequence

from kitgen.activity.model import Cards, Deck, Rules
from kitgen.geometry.paper import Box
from kitgen.play.replay import Step
from kitgen.render.art.miniatures import card_name
from kitgen.render.lettering import text, width_of
from kitgen.render.look import Look
from kitgen.render.picture import Mark, Picture, Put, Shape, line, rect
from kitgen.wording.names import short_pile

ROW = 4.4
SIZE = 8.5


def stacking_list(look: Look, deck: Deck, cards: Cards, width: float) -> Picture:
    """List cards in rows of ten, so that a slip is caught within a row."""
    pitch, tall = width / 10, 7.0
    marks: list[Mark] = []
    for place, card in enumerate(cards):
        row, column = divmod(place, 10)
        x, y = column * pitch, (row + 0.5) * tall
        if not column:
            marks.append(Shape(line(0, y + tall / 2, width, y + tall / 2), None, look.rule, 0.15))
        name = card_name(look, deck, card, 12)
        marks.append(text(look, str(place + 1), x + 5, y, 7.5, look.quiet, align=1))
        marks.append(Put(name, x + 6.2, y - name.height / 2))
    return Picture(width, -(-len(cards) // 10) * tall + 0.2, marks)


def move_list(look: Look, rules: Rules, steps: Sequence[Step], width: float) -> Picture:
    """List moves down as many columns as fit, up to four."""
    rows = [_move(look, rules, step) for step in steps]
    across = max(1, min(4, int(width // max(row.width for row in rows))))
    down, pitch = -(-len(rows) // across), width / across
    marks: list[Mark] = []
    for place, picture in enumerate(rows):
        x, y = place // down * pitch, place % down * ROW
        if place % down % 2 == 0 and not look.mono:
            marks.append(Shape(rect(Box(x, y, x + pitch - 1, y + ROW)), look.panel))
        marks.append(Put(picture, x, y))
    return Picture(width, down * ROW, marks)


def _move(look: Look, rules: Rules, step: Step) -> Picture:
    deck, (cards, source, target), y = rules.deck, step.move, ROW / 2
    marks: list[Mark] = [text(look, str(step.number), 5, y, 7, look.quiet, align=1)]
    first = card_name(look, deck, cards[0], SIZE)
    marks.append(Put(first, 6.2, y - first.height / 2))
    # A run is named by its first card, which fixes the rest.
    route = f"{'… ' * (len(cards) > 1)}{short_pile(rules, source)} → {short_pile(rules, target)}"
    marks.append(text(look, route, 14, y, SIZE))
    x = 14 + width_of(look, route, SIZE)
    if step.refill:
        x = max(x + 1, 33)
        refill = card_name(look, deck, step.refill, SIZE)
        marks += [
            text(look, "+", x, y, SIZE, look.quiet),
            Put(refill, x + 1.9, y - refill.height / 2),
        ]
        x += 1.9 + refill.width
    return Picture(x + 1, ROW, marks)
