"""Find what a sum on a record, such as "3 + 7", may stand for.

It names no suits, and a record of sums has no place for the stock's turns or for lone cards.
"""

from collections.abc import Iterator

from kitgen.families.cards.model import Move, MoveKind, Position, Rules
from kitgen.families.cards.rules.effects import after
from kitgen.families.cards.rules.referee import objection, removals, stock_move, won

Line = list[tuple[Move, Position]]  # moves, each with the table after it


def lines_for_sum(
    rules: Rules, position: Position, ranks: tuple[int, ...], *, turning: bool, clearing: bool
) -> Iterator[Line]:
    """Give each way to make a sum, those with the fewest turns first.

    Where the record has none written, `turning` turns the stock and `clearing` takes lone cards.
    """
    line: Line = []
    seen, offered = set[Position](), set[Move]()
    one_by_one = not rules.stock or rules.stock.rule.turn == 1
    while position not in seen:
        seen.add(position)
        if clearing:
            line += _lone_cards(rules, position)
            position = line[-1][1] if line else position
        for move in removals(rules, position):
            taken = sorted(lifted.cards[0].rank for lifted in move.lifted)
            # The stock can be turned afterwards, so a later chance at the same cards is no better.
            is_new = move not in offered or not one_by_one
            if is_new and taken == sorted(ranks) and not objection(rules, position, move):
                offered.add(move)
                reached = after(rules, position, move)
                yield [*line, (move, reached), *(_lone_cards(rules, reached) if clearing else [])]
        turn = stock_move(rules, position) if turning else None
        if not turn or turn.kind is MoveKind.ROW or objection(rules, position, turn):
            return
        position = after(rules, position, turn)
        line.append((turn, position))


def _lone_cards(rules: Rules, position: Position) -> Line:
    """Take away each card that makes the total by itself, as soon as it is free."""
    line: Line = []
    while not won(rules, position):
        alone = (move for move in removals(rules, position) if not move.also)
        if not (move := next((m for m in alone if not objection(rules, position, m)), None)):
            break
        position = after(rules, position, move)
        line.append((move, position))
    return line
