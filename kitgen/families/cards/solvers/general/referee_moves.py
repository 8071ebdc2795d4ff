"""Spell a search's plays out as the referee's moves."""

from kitgen.families.cards.model import Lifted, Move, MoveKind, Position
from kitgen.families.cards.rules.effects import after
from kitgen.families.cards.rules.referee import stock_move
from kitgen.families.cards.solvers.general.encoding import CodedRules
from kitgen.families.cards.solvers.general.plays import Play, holders


def as_moves(game: CodedRules, position: Position, line: list[Play]) -> list[Move]:
    """Spell plays out as the referee's moves."""
    rules, moves = game.rules, []
    sources = {source.pile.index: source for source in game.sources}
    for source, target, count, turns in line:
        for _ in range(turns):
            move = stock_move(rules, position)
            assert move
            moves.append(move)
            position = after(rules, position, move)
        hops = [(source, target, count)] if count else []
        if count > 1 and rules.piles[source].rule.take == "top":
            places = holders(position, game, sources[source], target)[: count - 1]
            hops = [(source, n, 1) for n in (*places, target)]
            hops += [(n, target, 1) for n in reversed(places)]
        for giver, taker, cards in hops:
            moves.append(_move(position, giver, taker, cards))
            position = after(rules, position, moves[-1])
    return moves


def _move(position: Position, source: int, target: int, count: int) -> Move:
    if target >= 0:
        return Move(position[source][-count:], source, target)
    first, *also = (Lifted(position[n][-1:], n) for n in sorted({source, ~target}))
    return Move(*first, first.source, MoveKind.REMOVAL, tuple(also))
