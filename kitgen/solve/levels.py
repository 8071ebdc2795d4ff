"""Grade a solved deal by something measured."""

from random import Random

from kitgen.activity.caching import cached_on_owner
from kitgen.activity.level import LEVELS, Level
from kitgen.activity.model import Activity, Key, Levels, Position, Rules
from kitgen.play.deal_numbers import numbered
from kitgen.progress import Progress
from kitgen.solve.solvers import quick_solve, solver_for

TRIALS = 20
TIPS_TRIALS = 100
SAMPLE_DEALS = 60  # solved deals that set the levels of a file that states none
SAMPLE_TRIES = 3000
SAMPLE_POSITIONS = 300_000


def measure(rules: Rules, by: str, start: Position, key: Key, progress: Progress) -> int:
    if by == "moves":
        return len(key)
    solver, trials = solver_for(rules), TIPS_TRIALS if by == "tips" else TRIALS
    play = solver.tips_play if by == "tips" else solver.simple_play
    # Seeded by the trial alone, so the play knows nothing of the deal.
    shares = []
    for trial in range(trials):
        progress.poll()
        shares.append(play(rules, start, Random(trial)))
    if by != "cleared":
        return 100 * shares.count(1) // trials
    return sum(round(1000 * share) for share in shares) // (10 * TRIALS)


@cached_on_owner
def sample(activity: Activity, *, progress: Progress) -> tuple[tuple[int, Position, Key], ...]:
    """Solve the first numbered deals, as many as a fixed effort allows."""
    rules, solved = activity.rules, []
    visited = 0
    for number in range(1, SAMPLE_TRIES + 1):
        start = numbered(rules, number)
        outcome = quick_solve(rules, start, progress)
        visited += outcome.visited
        if outcome.key:
            solved.append((number, start, outcome.key))
        if len(solved) == SAMPLE_DEALS or visited > SAMPLE_POSITIONS:
            break
    return tuple(solved)


def levels_of(activity: Activity, progress: Progress) -> Levels:
    return activity.levels or _measured_levels(activity, progress=progress)


@cached_on_owner
def _measured_levels(activity: Activity, *, progress: Progress) -> Levels:
    """Cut a sample of deals into thirds."""
    rules, solved = activity.rules, sample(activity, progress=progress)
    lengths = sorted(len(key) for _, _, key in solved if len(key) > 1) or [2]
    # Where every key is as long as the next, or luck decides its length, length grades nothing.
    if rules.stock or (lengths[0] == lengths[-1] and len(solved) > 2):
        cleared = (measure(rules, "cleared", start, key, progress) for _, start, key in solved)
        shares = sorted(cleared) or [50]
        low, high = shares[len(shares) // 3], shares[2 * len(shares) // 3]
        low = min(low, high - 1)
        return Levels("cleared", ((high, 100), (low, high - 1), (0, low - 1)))
    low, high = lengths[(len(lengths) - 1) // 3], lengths[2 * (len(lengths) - 1) // 3]
    low = max(lengths[0], min(low, lengths[-1] - 2))
    high = max(low + 1, min(high, lengths[-1] - 1))
    return Levels("moves", ((1, low), (low + 1, high), (high + 1, max(high + 1, lengths[-1] + 2))))


def grade(activity: Activity, start: Position, key: Key, progress: Progress) -> Level | None:
    levels = levels_of(activity, progress)
    value = measure(activity.rules, levels.by, start, key, progress)
    bands = zip(LEVELS, levels.bands, strict=True)
    return next((level for level, (low, high) in bands if low <= value <= high), None)
