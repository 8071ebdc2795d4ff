"""What may move where, what follows, and when the game is won."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import pairwise

from kitgen.activity.caching import cached_on_owner
from kitgen.activity.model import Card, Cards, Move, Pile, Position, Rules


class Objection(StrEnum):
    """Why a move is refused."""

    NOT_ON_TOP = "not_on_top"
    NO_ROUTE = "no_route"
    ONE_AT_A_TIME = "one_at_a_time"
    NOT_A_RUN = "not_a_run"
    FULL = "full"
    CANNOT_START = "cannot_start"
    WRONG_RANK = "wrong_rank"
    WRONG_SUIT = "wrong_suit"
    COMPULSORY = "compulsory"


def build_objection(rules: Rules, pile: Pile, below: Card, card: Card) -> Objection | None:
    """Apply the pile's build rule to a card and the one beneath it."""
    build = pile.rule.build
    rise = card.rank - below.rank
    round_the_corner = rules.deck.ranks - 1
    up = rise == 1 or (build.wrap and rise == -round_the_corner)
    down = rise == -1 or (build.wrap and rise == round_the_corner)
    ranks = {"up": up, "down": down, "adjacent": up or down, "lower": rise < 0, "any": True}
    suits = {"same": card.suit == below.suit, "alternate": card.colour != below.colour, "any": True}
    if not ranks[build.rank]:
        return Objection.WRONG_RANK
    if not suits[build.suit]:
        return Objection.WRONG_SUIT
    return None


def landing_objection(rules: Rules, pile: Pile, top: Card | None, card: Card) -> Objection | None:
    """Say whether a card may land on a pile with this top card, or on an empty one."""
    if pile.suit and card.suit != pile.suit:
        return Objection.WRONG_SUIT
    if top:
        return build_objection(rules, pile, top, card)
    if pile.rule.empty == "none" or pile.first_rank not in (None, card.rank):
        return Objection.CANNOT_START
    return None


def is_run(rules: Rules, pile: Pile, cards: Cards) -> bool:
    return not any(build_objection(rules, pile, below, card) for below, card in pairwise(cards))


def objection(rules: Rules, position: Position, move: Move) -> Objection | None:
    """Give the reason that a move is illegal, or None if it is legal."""
    if reason := _misfit(rules, position, move):
        return reason
    return Objection.COMPULSORY if owed_instead(rules, position, move) else None


def _misfit(rules: Rules, position: Position, move: Move) -> Objection | None:
    source, target = rules.piles[move.source], rules.piles[move.target]
    held = position[move.target]
    if not move.cards or position[move.source][-len(move.cards) :] != move.cards:
        return Objection.NOT_ON_TOP
    dealt = move.source in target.dealers
    if not dealt and move.source not in target.sources:
        return Objection.NO_ROUTE
    if len(move.cards) > 1 and (dealt or source.rule.take != "run"):
        return Objection.ONE_AT_A_TIME
    if not is_run(rules, source, move.cards):
        return Objection.NOT_A_RUN
    if target.rule.capacity and len(held) + len(move.cards) > target.rule.capacity:
        return Objection.FULL
    if dealt:
        return None
    # A run must obey the pile that it joins, card by card.
    for top, card in zip((held[-1] if held else None, *move.cards), move.cards, strict=False):
        if reason := landing_objection(rules, target, top, card):
            return reason
    return None


def owed_instead(rules: Rules, position: Position, move: Move) -> Move | None:
    """Find a compulsory move that must come before this one.

    Face-up cards come first. A hidden card is bound only once the player turns it.
    """
    turning = rules.piles[move.source].rule.hidden
    complies = rules.piles[move.target].rule.compulsory
    if complies and not turning:
        return None
    face_up = [pile.index for pile in rules.piles if not pile.rule.hidden]
    bound = [*face_up, move.source] if turning and not complies else face_up
    wanted = [(t, _takes(rules, t.index, position[t.index][-1:])) for t in rules.compulsory]
    for source in bound:
        for target, cards in wanted:
            if position[source] and position[source][-1] in cards:
                owed = Move(position[source][-1:], source, target.index)
                if source in target.sources and not _misfit(rules, position, owed):
                    return owed
    return None


@cached_on_owner
def _takes(rules: Rules, index: int, top: Cards) -> frozenset[Card]:
    """Remember what may land on a pile's top card, since every move asks it."""
    pile = rules.piles[index]
    return frozenset(
        c for c in rules.deck.faces if not landing_objection(rules, pile, next(iter(top), None), c)
    )


def attempts(rules: Rules, position: Position) -> Iterator[Move]:
    """List every way to lift cards from one pile to another, legal or not."""
    for source, cards in enumerate(position):
        deepest = 1 if rules.piles[source].rule.hidden else len(cards)
        for count in range(1, min(deepest, len(cards)) + 1):
            for target in range(len(position)):
                if target != source:
                    yield Move(cards[-count:], source, target)


def legal_moves(rules: Rules, position: Position) -> list[Move]:
    return [move for move in attempts(rules, position) if not objection(rules, position, move)]


def refill(rules: Rules, position: Position, move: Move) -> Card | None:
    """Name the card that will replace those taken, if the move empties a refilled pile."""
    stock = rules.piles[move.source].refill
    if stock is None or not position[stock] or len(position[move.source]) > len(move.cards):
        return None
    return position[stock][-1]


def after(rules: Rules, position: Position, move: Move) -> Position:
    piles = list(position)
    piles[move.source] = piles[move.source][: -len(move.cards)]
    piles[move.target] += move.cards
    if card := refill(rules, position, move):
        assert rules.stock
        piles[move.source] = (card,)
        piles[rules.stock.index] = piles[rules.stock.index][:-1]
    return tuple(piles)


def won(rules: Rules, position: Position) -> bool:
    goal = rules.goal
    if goal.kind == "empty":
        return not any(position[index] for index in goal.piles)
    if any(cards for index, cards in enumerate(position) if index not in goal.piles):
        return False
    return goal.kind == "all_on" or all(
        len(cards) == rules.deck.ranks and is_run(rules, rules.piles[index], cards)
        for index, cards in enumerate(position)
        if cards
    )
