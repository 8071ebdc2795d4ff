"""Solve the first numbered deals of an activity, to show its author how it plays."""

from collections import Counter
from typing import NamedTuple

from kitgen.activity.level import Level
from kitgen.progress import Progress
from kitgen.puzzle.caching import cached_on_owner
from kitgen.puzzle.deal import Outcome, Verdict
from kitgen.puzzle.game import Activity, Odds
from kitgen.solve.levels import grade
from kitgen.solve.solvers import solve, solver_for

USUAL_DEALS = 100
USUAL_BOUND = 500_000
PATIENCE = 4_000_000  # the bound on the whole survey


class Survey(NamedTuple):
    outcomes: list[Outcome]
    graded: Counter[Level | None]
    stopped_early: bool


def survey(activity: Activity, deals: int | None, bound: int | None, progress: Progress) -> Survey:
    rules, outcomes, graded, spent = activity.rules, list[Outcome](), Counter[Level | None](), 0
    count = min(deals or USUAL_DEALS, rules.family.referee.arrangements(rules))
    # A game that the solver finds hard is sampled less, so that an answer still comes soon.
    while len(outcomes) < count and (deals or spent < PATIENCE or len(outcomes) < 5):
        progress.step("sampling", len(outcomes), count)
        start = rules.family.referee.numbered(rules, len(outcomes) + 1)
        outcomes.append(solve(rules, start, progress, bound or USUAL_BOUND))
        spent += outcomes[-1].visited * solver_for(rules).effort
        if outcomes[-1].key:
            graded[grade(activity, start, outcomes[-1].key, progress)] += 1
    return Survey(outcomes, graded, len(outcomes) < count)


@cached_on_owner
def odds_of(activity: Activity, *, progress: Progress) -> Odds:
    """Give the share of shuffled deals that can be won: as the file states it, or from a survey."""
    if activity.odds:
        return activity.odds
    outcomes = survey(activity, None, None, progress).outcomes
    verdicts = Counter(outcome.verdict for outcome in outcomes)
    return Odds(verdicts.total(), verdicts[Verdict.SOLVED], verdicts[Verdict.UNKNOWN])
