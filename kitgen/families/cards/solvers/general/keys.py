"""Turn a line of plays into the referee's moves, and take the pointless ones out."""

from collections.abc import Iterator
from functools import partial
from itertools import accumulate

from ...model import Lifted, Move, MoveKind, Position, Rules
from ...rules.effects import after
from ...rules.referee import make_removal, objection, stock_move
from .encoding import CodedRules, Play, list_removal_sources
from .plays import list_spare_places


def decode_plays(game: CodedRules, position: Position, line: list[Play]) -> list[Move]:
    rules, moves = game.rules, []
    sources = {source.pile.index: source for source in game.sources}
    for source, target, count, turns in line:
        for _ in range(turns):
            move = stock_move(rules, position)
            assert move
            moves.append(move)
            position = after(rules, position, move)
        steps = [(source, target, count)] if count else []
        if count > 1 and rules.piles[source].rule.take == "top":
            spares = list_spare_places(position, sources[source], target)[: count - 1]
            steps = [(source, place, 1) for place in (*spares, target)]
            steps += [(place, target, 1) for place in reversed(spares)]
        for step in steps:
            moves.append(_decode_move(position, *step))
            position = after(rules, position, moves[-1])
    return moves


def _decode_move(position: Position, source: int, target: int, count: int) -> Move:
    if target >= 0:
        return Move(position[source][-count:], source, target)
    return make_removal(
        *(Lifted(position[n][-1:], n) for n in list_removal_sources(source, target))
    )


def shorten_key(rules: Rules, start: Position, key: list[Move]) -> list[Move]:
    """Where cards move and later move on, or back, send them there at once or leave them be."""
    moves, positions = list(key), list(accumulate(key, partial(after, rules), initial=start))
    first = 0
    while first < len(moves):
        for last, shorter in _list_shortcuts(moves, first):
            passed = _play_if_legal(rules, positions[first], shorter)
            if passed and passed[-1] == positions[last + 1]:
                moves[first : last + 1], positions[first : last + 2] = shorter, passed
                first = max(0, first - 1)  # the move before may now be pointless too
                break
        else:
            first += 1
    return moves


def _list_shortcuts(moves: list[Move], first: int) -> Iterator[tuple[int, list[Move]]]:
    """Find where this move's cards next move. Give that place, and fewer moves to try up to it."""
    move = moves[first]
    if move.kind is not MoveKind.TRANSFER:
        return
    for last in range(first + 1, len(moves)):
        onward = moves[last]
        if onward.source == move.target and onward.cards == move.cards:
            between, direct = moves[first + 1 : last], onward._replace(source=move.source)
            if onward.target == move.source:
                yield last, between
            elif onward.kind is MoveKind.TRANSFER:
                yield last, [direct, *between]
                yield last, [*between, direct]
            return


def _play_if_legal(rules: Rules, start: Position, moves: list[Move]) -> list[Position] | None:
    positions = [start]
    for move in moves:
        if objection(rules, positions[-1], move):
            return None
        positions.append(after(rules, positions[-1], move))
    return positions
