"""Solve a deal with its family's solver, and replay whatever that finds."""

from kitgen.progress import Progress
from kitgen.puzzle.deal import Outcome, Verdict
from kitgen.puzzle.game import Position, Rules
from kitgen.puzzle.logic import Solver
from kitgen.puzzle.replay import replay_once
from kitgen.solve.breadth_first import BREADTH_FIRST

DEFAULT_BOUND = 2_000_000
QUICK_BOUND = 100_000  # for sifting deals, where a hard one can be passed over


def solver_for(rules: Rules) -> Solver:
    choose = rules.family.solver_for
    return choose(rules) if choose else BREADTH_FIRST


def solve(rules: Rules, start: Position, progress: Progress, bound: int = DEFAULT_BOUND) -> Outcome:
    return _replay_key(rules, start, solver_for(rules).solve(rules, start, bound, progress))


def quick_solve(rules: Rules, start: Position, progress: Progress) -> Outcome:
    progress.poll()
    outcome = solver_for(rules).quick_solve(rules, start, QUICK_BOUND, progress)
    return _replay_key(rules, start, outcome)


def _replay_key(rules: Rules, start: Position, outcome: Outcome) -> Outcome:
    if outcome.verdict is Verdict.SOLVED:
        replay_once(outcome, rules, start)
    return outcome
