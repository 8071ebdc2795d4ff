"""Solve and grade a small puzzle with nothing but its referee and its pool."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from random import Random
from typing import cast
from weakref import WeakKeyDictionary

from kitgen.errors import bad_input
from kitgen.messages import Message, message
from kitgen.puzzle.deal import Outcome, Verdict
from kitgen.puzzle.game import Key, OwnRules, Position, Rules
from kitgen.puzzle.logic import Solver
from kitgen.small_puzzles.parts import Dealing, SmallRules
from kitgen.small_puzzles.pool import Pool
from kitgen.solve.solvers import search_breadth_first
from kitgen.solve.wanderer import wander

# A pool could spell out a key, so it is not cached on the Rules, which players' sheets can reach.
_POOLS = WeakKeyDictionary[Rules, Pool]()


def pool_of(dealing: Dealing, rules: Rules) -> Pool:
    if rules not in _POOLS:
        pool, lengths = dealing.make_pool(rules), cast(SmallRules, rules).lengths
        if not pool.starts:
            raise bad_input("small.no_starts", least=lengths[0], most=lengths[-1])
        _POOLS[rules] = pool
    return _POOLS[rules]


def list_neighbours(rules: Rules, position: Position) -> list[Position]:
    referee = rules.family.referee
    return [referee.after(rules, position, move) for move in referee.legal_moves(rules, position)]


def shortest(key: Key, visited: int) -> Outcome:
    return Outcome(Verdict.SOLVED, key, shortest=True, no_peek=True, visited=visited)


def impossible(visited: int, why: Message | None = None) -> Outcome:
    """Give the reason, or else how few positions can be reached."""
    why = why or message("impossible.reached", count=visited)
    return Outcome(Verdict.UNSOLVABLE, visited=visited, why=why)


def play_wandering(rules: Rules, start: Position, chances: Iterable[Random]) -> Iterator[float]:
    is_won = partial(rules.family.referee.won, rules)
    return wander(start, partial(list_neighbours, rules), is_won, chances)


def add_known_lengths(solver: Solver, dealing: Dealing) -> Solver:
    """Let a search for deals of one level pass over the rest without solving them."""
    return solver._replace(
        known_length=lambda rules, start: pool_of(dealing, rules).distances.get(start)
    )


def make_plain_solver(
    dealing: Dealing,
    find_invariant: Callable[[OwnRules, Position], Message | None] = lambda rules, start: None,
) -> Solver:
    """Search breadth first. A numbered deal gets the same key sooner, from its pool's distances."""

    def solve(rules: Rules, start: Position, bound: int) -> Outcome:
        outcome = search_breadth_first(rules, start, bound)
        if outcome.verdict is Verdict.UNSOLVABLE:
            return replace(
                outcome, why=impossible(outcome.visited, find_invariant(rules, start)).why
            )
        return outcome

    def follow_distances(rules: Rules, start: Position, bound: int) -> Outcome:
        distances, referee = pool_of(dealing, rules).distances, rules.family.referee
        if start not in distances:
            return solve(rules, start, bound)
        position, key = start, []
        for left in reversed(range(distances[start])):
            moves = referee.legal_moves(rules, position)
            reached = ((move, referee.after(rules, position, move)) for move in moves)
            move, position = next(pair for pair in reached if distances.get(pair[1]) == left)
            key.append(move)
        return shortest(tuple(key), len(key))

    solver = Solver(
        solve, follow_distances, play_wandering, play_wandering, sorts_first_moves=False
    )
    return add_known_lengths(solver, dealing)
