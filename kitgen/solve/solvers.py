"""Choose a solver by the features of the rules, and replay whatever it finds."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from random import Random

from kitgen.families.cards.model import Position, Rules
from kitgen.families.cards.solvers import chain_games, parking_games
from kitgen.families.cards.solvers.general import solver as general
from kitgen.progress import Progress
from kitgen.puzzle.caching import cached_on_owner
from kitgen.puzzle.deal import Outcome, Verdict
from kitgen.puzzle.replay import replay_once

DEFAULT_BOUND = 2_000_000
QUICK_BOUND = 100_000  # for sifting deals, where a hard one can be passed over

Solve = Callable[[Rules, Position, int, Progress], Outcome]
# Plays one deal once for each source of chance, and gives the share of the work that got done.
Games = Callable[[Rules, Position, Iterable[Random]], Iterator[float]]


@dataclass(frozen=True)
class Solver:
    supports: Callable[[Rules], bool]
    solve: Solve
    quick_solve: Solve  # gives the same key, or gives up; uses no hindsight if it can help it
    simple_games: Games
    tips_games: Games  # as a player who follows the tips would
    effort: int  # what one of its positions counts for against the bound


_SOLVERS = [
    Solver(m.supports, m.solve, m.quick_solve, m.simple_games, m.tips_games, m.EFFORT)
    for m in (parking_games, chain_games, general)
]


@cached_on_owner
def solver_for(rules: Rules) -> Solver:
    return next(solver for solver in _SOLVERS if solver.supports(rules))


def is_general(rules: Rules) -> bool:
    """See if no solver of a family's own takes this game."""
    return solver_for(rules) is _SOLVERS[-1]


def solve(rules: Rules, start: Position, progress: Progress, bound: int = DEFAULT_BOUND) -> Outcome:
    return _checked(rules, start, solver_for(rules).solve(rules, start, bound, progress))


def quick_solve(rules: Rules, start: Position, progress: Progress) -> Outcome:
    progress.poll()
    return _checked(
        rules, start, solver_for(rules).quick_solve(rules, start, QUICK_BOUND, progress)
    )


def _checked(rules: Rules, start: Position, outcome: Outcome) -> Outcome:
    if outcome.verdict is Verdict.SOLVED:
        replay_once(outcome, rules, start)
    return outcome
