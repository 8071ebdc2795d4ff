"""The entries of a key's two dense lists: a card of the stock, and a move in short."""

from collections.abc import Iterator
from functools import lru_cache, partial

from kitgen.art.lettering import set_text
from kitgen.art.marks import TICK, draw_mark
from kitgen.art.picture import Colour, Inset, Mark, Picture, Shape, line, rect
from kitgen.art.style import Style
from kitgen.families.cards.art.miniatures import card_name
from kitgen.families.cards.model import Card, Cards, Deck, Move, MoveKind, Pile, Rules
from kitgen.families.cards.rules.effects import ByItself
from kitgen.families.cards.rules.pile_roles import is_foundation
from kitgen.families.cards.wording.names import pile_label, short_pile
from kitgen.printing.paper import Box

CARD_ROW = 7.0
MOVE_ROW = 4.4
MOVE_SIZE = 8.5


def card_entry(style: Style, deck: Deck, number: int, card: Card, width: float) -> Picture:
    name = card_name(style, deck, card, 12)
    place = Inset(_numbered_place(style, number, width), 0, 0)
    return Picture(width, CARD_ROW, [place, Inset(name, 6.2, (CARD_ROW - name.height) / 2)])


@lru_cache(maxsize=512)
def _numbered_place(style: Style, number: int, width: float) -> Picture:
    rule = Shape(line(0, CARD_ROW, width, CARD_ROW), None, style.rule, 0.15)
    label = set_text(style, str(number), 5, CARD_ROW / 2, 7.5, style.quiet, align=1)
    return Picture(width, CARD_ROW, [rule, label])


def move_entry(style: Style, number: int, move: Picture, striped: bool, width: float) -> Picture:
    """Number a move. A stripe behind it keeps the eye to its row."""
    marks = [Inset(_number(style, number), 0, 0), Inset(move, 0, 0)]
    if striped and not style.mono:
        return Picture(width, MOVE_ROW, [_stripe(style, width), *marks])
    return Picture(move.width, MOVE_ROW, marks)


@lru_cache(maxsize=512)
def _number(style: Style, number: int) -> Picture:
    return Picture(
        5, MOVE_ROW, [set_text(style, str(number), 5, MOVE_ROW / 2, 7, style.quiet, align=1)]
    )


def move_in_short(style: Style, rules: Rules, move: Move, by_itself: ByItself) -> Picture:
    """Draw a move, leaving room for its number."""
    x, marks = 6.2, list[Mark]()
    for stop, part in _parts(style, rules, move, by_itself):
        x = max(x, stop)
        marks.append(Inset(part, x, (MOVE_ROW - part.height) / 2))
        x += part.width + 0.6
    return Picture(x + 0.4, MOVE_ROW, marks)


@lru_cache(maxsize=1024)
def _words(style: Style, written: str, colour: Colour | None = None) -> Picture:
    label = set_text(style, written, 0, MOVE_ROW / 2, MOVE_SIZE, colour)
    return Picture(label.width, MOVE_ROW, [label])


def _parts(
    style: Style, rules: Rules, move: Move, by_itself: ByItself
) -> Iterator[tuple[float, Picture]]:
    """Give a move's words and cards, each with the tab stop that it starts at or after."""
    say, words = style.language.say, partial(_words, style)
    name = partial(card_name, style, rules.deck, size=MOVE_SIZE)

    if move.kind is MoveKind.TRANSFER:
        source, target = (_brief(style, rules, index) for index in (move.source, move.target))
        # A run is named by its first card, which fixes the rest.
        yield from (
            (0, name(move.cards[0])),
            (
                14,
                words(
                    "… " * (len(move.cards) > 1) + say("short.route", source=source, target=target)
                ),
            ),
        )
    elif move.kind is MoveKind.REMOVAL:
        for lifted in move.lifted:
            yield 0, name(lifted.cards[0])
            if rules.deck.copies > 1:
                yield 0, words(f"({short_pile(style.language, rules, lifted.source)})")
        yield 0, words(say("short.away"))
    elif move.kind is MoveKind.TURN:
        yield from ((0, words(say("short.until") + " ", style.quiet)), (0, name(move.cards[-1])))
    else:
        yield 0, words(say(f"short.{move.kind}"), style.quiet)
    finished, refills, turned_up = by_itself
    for _ in finished:
        yield 0, Picture(3, 3, [draw_mark(TICK, Box(0, 0, 3, 3), style.yes)])
    for card in *refills, *turned_up:
        yield from ((33 if rules.compulsory else 0, words(" +", style.quiet)), (0, name(card)))


def _brief(style: Style, rules: Rules, index: int) -> str:
    """Leave a pile's number out where the card's suit tells it."""
    pile = rules.piles[index]
    one_each = rules.deck.copies == 1 and pile.rule.count == len(rules.deck.suits)
    is_told = (
        one_each
        and is_foundation(rules, pile)
        and pile.rule.build.suit == "same"
        and not pile.rule.noun
    )
    return style.language.noun(pile.kind) if is_told else short_pile(style.language, rules, index)


def pile_entry(style: Style, rules: Rules, pile: Pile, cards: Cards) -> Picture:
    """List a pile's cards after its name."""
    label = set_text(style, pile_label(style.language, pile), 0, CARD_ROW / 2, 8, style.quiet)
    marks: list[Mark] = [label]
    x = max(label.width + 1.5, 13)
    for card in cards:
        name = card_name(style, rules.deck, card, 11)
        marks.append(Inset(name, x, (CARD_ROW - name.height) / 2))
        x += name.width + 2
    return Picture(x, CARD_ROW, marks)


@lru_cache(maxsize=16)
def _stripe(style: Style, width: float) -> Inset:
    return Inset(
        Picture(width, MOVE_ROW, [Shape(rect(Box(0, 0, width - 1, MOVE_ROW)), style.panel)]), 0, 0
    )
