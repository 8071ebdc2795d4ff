"""Turn a line of plays into the referee's moves, and take the pointless ones out."""

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from ...model import Key, Lifted, Move, MoveKind, Position, Rules
from ...rules.effects import after
from ...rules.referee import make_removal, objection, stock_move
from ...rules.symmetry import pile_likeness
from .codes import Play, list_removal_sources
from .encoding import CodedRules
from .plays import list_spare_places


class Playthrough(NamedTuple):
    moves: list[Move]
    positions: list[Position]  # before each move, and after the last


def decode_plays(game: CodedRules, start: Position, line: list[Play]) -> Playthrough:
    rules, moves, positions = game.rules, list[Move](), [start]

    def make(move: Move | None) -> None:
        assert move
        moves.append(move)
        positions.append(after(rules, positions[-1], move))

    for source, target, count, turns in line:
        for _ in range(turns):
            make(stock_move(rules, positions[-1]))
        steps = [(source, target, count)] if count else []
        if count > 1 and rules.piles[source].rule.take == "top":
            spares = list_spare_places(positions[-1], game.sources[source], target)[: count - 1]
            steps = [(source, place, 1) for place in (*spares, target)]
            steps += [(place, target, 1) for place in reversed(spares)]
        for step in steps:
            make(_decode_move(positions[-1], *step))
    return Playthrough(moves, positions)


def _decode_move(position: Position, source: int, target: int, count: int) -> Move:
    if target >= 0:
        return Move(position[source][-count:], source, target)
    return make_removal(
        *(Lifted(position[n][-1:], n) for n in list_removal_sources(source, target))
    )


def shorten_key(rules: Rules, played: Playthrough, kept: int = 0) -> Key:
    """Where cards move and later move on, or back, send them there at once or leave them be.

    The first `kept` moves stay as they are.
    """
    moves, positions, first = list(played.moves), list(played.positions), kept
    while first < len(moves):
        for last, shorter in _list_shortcuts(rules, moves, first):
            passed = _play_if_legal(rules, positions[first], shorter)
            if passed and passed[-1] == positions[last + 1]:
                moves[first : last + 1], positions[first : last + 2] = shorter, passed
                first = max(kept, first - 1)  # the move before may now be pointless too
                break
        else:
            first += 1
    return tuple(moves)


def _list_shortcuts(
    rules: Rules, moves: list[Move], first: int
) -> Iterator[tuple[int, list[Move]]]:
    """Find where this move's cards next move. Give that place, and fewer moves to try up to it."""
    move = moves[first]
    if move.kind is not MoveKind.TRANSFER or move.target not in rules.givers:
        return
    cards, source, target, _, _ = move
    for last in range(first + 1, len(moves)):
        if (onward := moves[last]).source == target and onward.cards == cards:
            break
    else:
        return
    between = moves[first + 1 : last]
    # On a waste, other cards can land on these and leave again.
    can_wait = rules.piles[source] is rules.waste or not _is_used(source, between)
    if onward.target == source:
        if can_wait:
            yield last, between
    elif onward.kind is MoveKind.TRANSFER:
        if not _is_used(onward.target, between):
            yield last, [Move(cards, source, onward.target), *between]
        if can_wait:
            yield last, [*between, Move(cards, source, onward.target)]
        if not between and _are_twins(rules, source, onward.target):
            # No move leads from a cell to its twin, but the two can change parts from here on.
            yield len(moves) - 1, _exchange_piles(moves[last + 1 :], source, onward.target)


def _are_twins(rules: Rules, one: int, other: int) -> bool:
    return pile_likeness(rules, rules.piles[one]) == pile_likeness(rules, rules.piles[other])


def _exchange_piles(moves: list[Move], one: int, other: int) -> list[Move]:
    def exchange(pile: int) -> int:
        return {one: other, other: one}.get(pile, pile)

    return [m._replace(source=exchange(m.source), target=exchange(m.target)) for m in moves]


def _is_used(pile: int, moves: list[Move]) -> bool:
    """See if any of these moves uses a pile, where other cards would then be in the way."""
    return pile in map(attrgetter("target"), moves) or pile in map(attrgetter("source"), moves)


def _play_if_legal(rules: Rules, start: Position, moves: list[Move]) -> list[Position] | None:
    positions = [start]
    for move in moves:
        if objection(rules, positions[-1], move):
            return None
        positions.append(after(rules, positions[-1], move))
    return positions
