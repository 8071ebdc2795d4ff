"""Check a start, and play a key from it move by move."""

from collections.abc import Sequence
from typing import NamedTuple

from kitgen.activity.model import Card, Move, Position, Rules
from kitgen.activity.notation import move_text, pile_order
from kitgen.errors import BadInput
from kitgen.play.rules import Objection, after, lands, objection, refill, won

_REASONS = {
    Objection.NOT_ON_TOP: "that is not what lies on top of the pile",
    Objection.NO_ROUTE: "nothing may move between those piles",
    Objection.ONE_AT_A_TIME: "only one may move at a time",
    Objection.NOT_A_RUN: "those cards are not a run",
    Objection.FULL: "the pile is full",
    Objection.CANNOT_START: "it cannot start that pile",
    Objection.WRONG_RANK: "the rank is wrong",
    Objection.WRONG_SUIT: "the suit is wrong",
    Objection.COMPULSORY: "a compulsory move must be played first",
}


class BadKey(BadInput):
    """A key breaks a rule, or stops short of the goal."""


class Step(NamedTuple):
    number: int
    move: Move
    before: Position
    after: Position
    refill: Card | None


def replay(rules: Rules, start: Position, moves: Sequence[Move]) -> tuple[Step, ...]:
    """Play the moves in order, refusing the first that breaks a rule, and a key that fails."""
    position = start
    steps = []
    for number, move in enumerate(moves, start=1):
        if reason := objection(rules, position, move):
            text = move_text(rules, move)
            raise BadKey(f"move {number}, {text}, is illegal: {_REASONS[reason]}.")
        reached = after(rules, position, move)
        steps.append(Step(number, move, position, reached, refill(rules, position, move)))
        position = reached
    if not won(rules, position):
        raise BadKey(f"the game is not won after its {len(moves)} moves.")
    return tuple(steps)


def check_start(rules: Rules, start: Position) -> None:
    """Refuse a typed position that the game could never be in."""
    order = f"List the piles in this order, each bottom to top: {pile_order(rules)}."
    for pile, cards in zip(rules.piles, start, strict=True):
        if pile.rule.capacity and len(cards) > pile.rule.capacity:
            raise BadInput(f"{pile.name} holds {pile.rule.capacity} at most. {order}")
        if not cards and pile.refill is not None and start[pile.refill]:
            stock = rules.piles[pile.refill].name
            raise BadInput(f"{pile.name} is empty, but the {stock} would refill it. {order}")
        if not cards and pile.pinned and pile.index not in rules.givers:
            raise BadInput(f"{pile.name} is empty, but starts with {pile.pinned[0].name}. {order}")
        built_by_the_rules = pile.rule.deal in (0, "legal") and not pile.dealers
        if built_by_the_rules and not pile.pinned and not pile.rule.hidden:
            for below, card in zip((None, *cards), cards, strict=False):
                if lands(rules, pile, below, card):
                    place = f"lie on {below.name} in" if below else "start"
                    raise BadInput(f"{card.name} cannot {place} {pile.name}. {order}")
