"""Find what a sum on a record, such as "3 + 7", may stand for.

It names no suits, and a record of sums has no place for the stock's turns, lone cards or sets.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ..model import Move, MoveKind, Position, Rules
from ..rules.effects import after
from ..rules.referee import list_removals, objection, stock_move, won

Steps = list[tuple[Move, Position]]  # moves, each with the position after it


class Implied(NamedTuple):
    """The moves of which a record has none written, and which are therefore made for it."""

    turns: bool
    lone_cards: bool
    sets: bool


def list_ways_to_make_sum(
    rules: Rules, position: Position, ranks: tuple[int, ...], implied: Implied
) -> Iterator[Steps]:
    """Give each way to make a sum, those with the fewest turns first."""
    steps: Steps = []
    seen, offered = set[Position](), set[Move]()
    turns_singly = not rules.stock or rules.stock.rule.turn == 1
    while position not in seen:
        seen.add(position)
        steps += _make_implied_removals(rules, position, implied)
        position = steps[-1][1] if steps else position
        for move in list_removals(rules, position):
            # The stock can be turned afterwards, so a later chance at the same cards is no better.
            if turns_singly and move in offered:
                continue
            taken = sorted(lifted.cards[0].rank for lifted in move.lifted)
            if taken == sorted(ranks) and not objection(rules, position, move):
                offered.add(move)
                reached = after(rules, position, move)
                freed = _make_implied_removals(rules, reached, implied)
                yield [*steps, (move, reached), *freed]
        turn = stock_move(rules, position) if implied.turns else None
        if not turn or turn.kind is MoveKind.ROW or objection(rules, position, turn):
            return
        position = after(rules, position, turn)
        steps.append((turn, position))


def _make_implied_removals(rules: Rules, position: Position, implied: Implied) -> Steps:
    """Take away each set, and each card that makes the total by itself, as soon as it is free."""
    assert rules.removal
    if not won(rules, position):
        for move in list_removals(rules, position):
            is_set = rules.removal.is_in_a_set(move.cards[0].rank)
            is_implied = implied.sets if is_set else implied.lone_cards and not move.also
            if is_implied and not objection(rules, position, move):
                reached = after(rules, position, move)
                return [(move, reached), *_make_implied_removals(rules, reached, implied)]
    return []
