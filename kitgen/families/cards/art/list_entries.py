"""The entries of a key's dense lists: a card of the stock, a pile's cards, and a move in short."""

from collections.abc import Iterator
from functools import lru_cache, partial

from kitgen.art.lettering import set_text
from kitgen.art.marks import TICK, draw_mark
from kitgen.art.paths import line, rect
from kitgen.art.picture import Colour, Inset, Label, Mark, Picture, Shape
from kitgen.art.style import Style
from kitgen.printing.paper import Box
from ..model import Card, Cards, Deck, Move, MoveKind, Pile, Rules, leading_card
from ..rules.effects import ByItself
from ..rules.pile_roles import is_foundation
from ..wording.piles import pile_label, short_pile
from .small_cards import draw_card_name

CARD_ROW = 7.0
MOVE_ROW = 4.3
MOVE_SIZE = 10
INDENT = 7.0  # for an entry's number


@lru_cache(maxsize=1024)  # every key of a class counts from 1
def _set_number(style: Style, number: int, row: float) -> Label:
    return set_text(style, str(number), 5.8, row / 2, MOVE_SIZE, style.quiet, align=1)


@lru_cache(maxsize=4096)  # a class's stocks have many cards in the same places
def draw_card_entry(style: Style, deck: Deck, number: int, card: Card, width: float) -> Picture:
    name = draw_card_name(style, deck, card, 12)
    rule = Shape(line(0, CARD_ROW, width, CARD_ROW), None, style.rule, 0.15)
    label = _set_number(style, number, CARD_ROW)
    marks: list[Mark] = [rule, label, Inset(name, INDENT, (CARD_ROW - name.height) / 2)]
    return Picture(width, CARD_ROW, marks)


def draw_pile_entry(style: Style, rules: Rules, pile: Pile, cards: Cards) -> Picture:
    """List a pile's cards after its name."""
    label = set_text(
        style, pile_label(style.language, pile), 0, CARD_ROW / 2, MOVE_SIZE, style.quiet
    )
    marks: list[Mark] = [label]
    x = max(label.width + 1.5, 13)
    for card in cards:
        name = draw_card_name(style, rules.deck, card, 11)
        marks.append(Inset(name, x, (CARD_ROW - name.height) / 2))
        x += name.width + 2
    return Picture(x, CARD_ROW, marks)


def draw_move_entry(
    style: Style, number: int, move: Picture, striped: bool, width: float
) -> Picture:
    """Number a move. A stripe behind it keeps the eye to its row."""
    marks: list[Mark] = [_set_number(style, number, MOVE_ROW), *move.marks]
    if striped and not style.mono:
        return Picture(width, MOVE_ROW, [_draw_stripe(style, width), *marks])
    return Picture(move.width, MOVE_ROW, marks)


@lru_cache(maxsize=64)
def _draw_stripe(style: Style, width: float) -> Shape:
    return Shape(rect(Box(0, 0, width - 1, MOVE_ROW)), style.panel)


@lru_cache(maxsize=1024)  # many cards go the same way
def _draw_words(style: Style, words: str, colour: Colour | None = None) -> Picture:
    label = set_text(style, words, 0, MOVE_ROW / 2, MOVE_SIZE, colour)
    return Picture(label.width, MOVE_ROW, [label])


def draw_short_move(style: Style, rules: Rules, move: Move, by_itself: ByItself) -> Picture:
    """Draw a move, leaving room for its number."""
    x, marks = INDENT, []
    for tab_stop, part in _draw_move_parts(style, rules, move, by_itself):
        x = max(x, tab_stop)
        marks.append(Inset(part, x, (MOVE_ROW - part.height) / 2))
        x += part.width + 0.6
    return Picture(x + 0.4, MOVE_ROW, marks)


def _draw_move_parts(
    style: Style, rules: Rules, move: Move, by_itself: ByItself
) -> Iterator[tuple[float, Picture]]:
    """Give a move's words and cards, each with the tab stop that it starts at or after."""
    say, name = style.language.say, partial(draw_card_name, style, rules.deck, size=MOVE_SIZE)
    write = partial(_draw_words, style)
    if move.kind is MoveKind.TRANSFER:
        source, target = (_name_briefly(style, rules, n) for n in (move.source, move.target))
        route = say("short.route", source=source, target=target)
        yield 0, name(leading_card(rules, move))  # it fixes the rest
        has_cards_on_it = len(move.cards) > 1 and rules.piles[move.source].rule.take != "pile"
        yield 15, write(f"… {route}" if has_cards_on_it else route)
    elif move.kind is MoveKind.REMOVAL:
        for lifted in move.lifted:
            yield 0, name(lifted.cards[0])
            if rules.deck.copies > 1:
                yield 0, write(f"({short_pile(style.language, rules, lifted.source)})")
            yield 0, Picture(0.5, 0, [])  # so that each card stands apart
        yield 0, write(say("short.away"))
    elif move.kind is MoveKind.TURN:
        yield 0, write(say("short.until") + " ", style.quiet)
        yield 0, name(move.cards[-1])
    else:
        yield 0, write(say(f"short.{move.kind}"), style.quiet)
    for _ in by_itself.finished:
        yield 0, Picture(3, 3, [draw_mark(TICK, Box(0, 0, 3, 3), style.yes)])
    for card in *by_itself.refills, *by_itself.turned_up:
        yield 37 if rules.compulsory else 0, write(" +", style.quiet)
        yield 0, name(card)


def _name_briefly(style: Style, rules: Rules, index: int) -> str:
    """Leave a pile's number out where the card's suit tells it."""
    pile, deck = rules.piles[index], rules.deck
    one_for_each_suit = pile.rule.count == len(deck.suits) and pile.rule.build.suit == "same"
    if one_for_each_suit and deck.copies == 1 and is_foundation(rules, pile) and not pile.rule.noun:
        return style.language.noun(pile.kind)
    return short_pile(style.language, rules, index)
