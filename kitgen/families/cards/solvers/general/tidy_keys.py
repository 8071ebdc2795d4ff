"""Take the pointless moves out of a key that a greedy search found."""

from collections.abc import Iterator, Sequence

from kitgen.families.cards.model import Move, MoveKind, Position, Rules
from kitgen.families.cards.rules.effects import after
from kitgen.families.cards.rules.referee import objection


def tidied(rules: Rules, start: Position, key: Sequence[Move]) -> list[Move]:
    """Where cards move and later move on, or back, send them there at once or leave them be."""
    moves, positions = list(key), [start]
    for move in moves:
        positions.append(after(rules, positions[-1], move))
    first = 0
    while first < len(moves):
        for last, shorter in _shortcuts(moves, first):
            if (way := _way(rules, positions[first], shorter)) and way[-1] == positions[last + 1]:
                moves[first : last + 1], positions[first : last + 2] = shorter, way
                first = max(-1, first - 2)  # what came just before may now be pointless too
                break
        first += 1
    return moves


def _shortcuts(moves: Sequence[Move], first: int) -> Iterator[tuple[int, list[Move]]]:
    move = moves[first]
    if move.kind is not MoveKind.TRANSFER:
        return
    for last in range(first + 1, len(moves)):
        onward = moves[last]
        if onward.source == move.target and onward.cards == move.cards:
            between = list(moves[first + 1 : last])
            direct = onward._replace(source=move.source)
            if onward.target == move.source:
                yield last, between
            elif onward.kind is MoveKind.TRANSFER:
                yield from ((last, [direct, *between]), (last, [*between, direct]))
            return


def _way(rules: Rules, start: Position, moves: Sequence[Move]) -> list[Position] | None:
    positions = [start]
    for move in moves:
        if objection(rules, positions[-1], move):
            return None
        positions.append(after(rules, positions[-1], move))
    return positions
