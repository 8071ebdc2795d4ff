"""Choose a solver by the features of the rules, and replay whatever it finds."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from random import Random

from kitgen.activity.model import Position, Rules
from kitgen.play.deal import Outcome, Verdict
from kitgen.play.replay import replay
from kitgen.solve import chains, playouts, search

DEFAULT_BOUND = 2_000_000
QUICK_BOUND = 100_000  # for sifting deals, where a hard one can be passed over

Solve = Callable[[Rules, Position, int], Outcome]


@dataclass(frozen=True)
class Solver:
    suits: Callable[[Rules], bool]
    solve: Solve
    sift: Solve  # gives the same key as `solve`, or gives up; uses no hindsight if it can help it
    simple_play: Callable[[Rules, Position, Random], float]
    effort: int  # what one of its positions counts for against the bound


_SOLVERS = (
    Solver(
        playouts.suits, playouts.solve, playouts.first_try, playouts.simple_play, playouts.EFFORT
    ),
    Solver(chains.suits, chains.solve, chains.first_try, chains.simple_play, 1),
    Solver(lambda _: True, search.solve, search.solve, search.simple_play, search.EFFORT),
)


@cache
def solver_for(rules: Rules) -> Solver:
    return next(solver for solver in _SOLVERS if solver.suits(rules))


def solve(rules: Rules, start: Position, bound: int = DEFAULT_BOUND) -> Outcome:
    return _replayed(rules, start, solver_for(rules).solve(rules, start, bound))


def sift(rules: Rules, start: Position) -> Outcome:
    return _replayed(rules, start, solver_for(rules).sift(rules, start, QUICK_BOUND))


def _replayed(rules: Rules, start: Position, outcome: Outcome) -> Outcome:
    if outcome.verdict is Verdict.SOLVED:
        replay(rules, start, outcome.key)
    return outcome
