"""Check a start, and play a key from it move by move."""

from collections.abc import Sequence
from typing import NamedTuple

from kitgen.activity.model import Card, Cards, Move, Pile, Position, Rules
from kitgen.activity.notation import move_text, pile_order
from kitgen.errors import BadInput
from kitgen.messages import Message, message
from kitgen.play.referee import after, landing_objection, objection, refill, won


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
            text, why = move_text(rules, move), message(f"objection.{reason}")
            raise BadKey(message("move.illegal", number=number, move=text, why=why))
        reached = after(rules, position, move)
        steps.append(Step(number, move, position, reached, refill(rules, position, move)))
        position = reached
    if not won(rules, position):
        raise BadKey(message("move.not_won", moves=len(moves)))
    return tuple(steps)


def check_start(rules: Rules, start: Position) -> None:
    """Refuse a typed position that the game could never be in."""
    for pile, cards in zip(rules.piles, start, strict=True):
        if cause := _impossible(rules, start, pile, cards):
            raise BadInput(message("start.impossible", cause=cause, order=pile_order(rules)))


def _impossible(rules: Rules, start: Position, pile: Pile, cards: Cards) -> Message | None:
    if pile.rule.capacity and len(cards) > pile.rule.capacity:
        return message("start.overfull", pile=pile.name, most=pile.rule.capacity)
    if not cards and pile.refill is not None and start[pile.refill]:
        return message("start.not_refilled", pile=pile.name, stock=rules.piles[pile.refill].name)
    if not cards and pile.pinned and pile.index not in rules.givers:
        return message("start.not_pinned", pile=pile.name, card=pile.pinned[0].name)
    built_by_the_rules = pile.rule.deal in (0, "legal") and not pile.dealers
    if built_by_the_rules and not pile.pinned and not pile.rule.hidden:
        for below, card in zip((None, *cards), cards, strict=False):
            if landing_objection(rules, pile, below, card):
                code = "start.cannot_lie" if below else "start.cannot_start"
                return message(code, card=card.name, below=below and below.name, pile=pile.name)
    return None
