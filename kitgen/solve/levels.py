"""Grade a solved deal by something measured."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from kitgen.activity.level import LEVELS, Level
from kitgen.progress import Progress
from kitgen.puzzle.caching import cached_on_owner
from kitgen.puzzle.game import Activity, Key, Levels, Position, Rules
from kitgen.solve.solvers import quick_solve, solver_for

TRIALS = 20
TIPS_TRIALS = 100
FEW_TRIALS = 10
MOST_BEHIND = 0.75  # wins, below the level's own rate, at which a hasty search gives a deal up
SAMPLE_DEALS = 60  # solved deals that set the levels of a file that states none
SAMPLE_TRIES = 3000
SAMPLE_POSITIONS = 300_000


def measures(
    rules: Rules, levels: Levels, start: Position, key: Key, progress: Progress
) -> Iterator[tuple[int, int]]:
    """Give the least and the most that a deal's measure can be, closing in game by game."""
    if levels.by == "moves":
        yield len(key), len(key)
        return
    solver, by, games = solver_for(rules), levels.by, _games(levels)
    play, thousandths = solver.tips_games if by == "tips" else solver.simple_games, 0
    # Seeded by the game's number alone, so the play knows nothing of the deal.
    for game, share in enumerate(play(rules, start, map(Random, range(games)))):
        progress.poll()
        thousandths += round(1000 * share) if by == "cleared" else 1000 * (share == 1)
        yield thousandths // (10 * games), (thousandths + 1000 * (games - game - 1)) // (10 * games)


@cached_on_owner
def sample(activity: Activity, *, progress: Progress) -> tuple[tuple[int, Position, Key], ...]:
    """Solve the first numbered deals, as many as a fixed effort allows."""
    rules, solved = activity.rules, []
    visited = 0
    for number in range(1, SAMPLE_TRIES + 1):
        start = rules.family.referee.numbered(rules, number)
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
    if rules.hides_pieces or (lengths[0] == lengths[-1] and len(solved) > 2):
        # Where the only other player moves at random, hidden pieces would defeat it every time.
        by_tips = rules.hides_pieces and not solver_for(rules).search_ending
        by = Levels("tips", (), FEW_TRIALS) if by_tips else Levels("cleared", ())
        cleared = ([*measures(rules, by, start, key, progress)][-1][0] for _, start, key in solved)
        shares = sorted(cleared) or [50]
        low, high = shares[len(shares) // 3], shares[2 * len(shares) // 3]
        high = max(high, 2 * 100 // FEW_TRIALS * by_tips)
        low = max(min(low, high - 1), int(by_tips))
        return replace(by, bands=((high, 100), (low, high - 1), (0, low - 1)))
    low, high = lengths[(len(lengths) - 1) // 3], lengths[2 * (len(lengths) - 1) // 3]
    low = max(lengths[0], min(low, lengths[-1] - 2))
    high = max(low + 1, min(high, lengths[-1] - 1))
    return Levels("moves", ((1, low), (low + 1, high), (high + 1, max(high + 1, lengths[-1] + 2))))


def grade(activity: Activity, start: Position, key: Key, progress: Progress) -> Level | None:
    """Give a deal's level, as soon as the games still to play cannot change it."""
    levels = levels_of(activity, progress)
    bands = dict(zip(LEVELS, levels.bands, strict=True))
    for least, most in measures(activity.rules, levels, start, key, progress):
        bands = {level: b for level, b in bands.items() if b[0] <= most and least <= b[1]}
        if all(low <= least and most <= high for low, high in bands.values()):
            break
    return next(iter(bands), None)


def is_of_level(
    activity: Activity, start: Position, key: Key, level: Level, progress: Progress, hasty: bool
) -> bool:
    """See if a deal has this level. Being `hasty`, give up on one whose games start badly."""
    levels = levels_of(activity, progress)
    low, high = levels.band(level)
    for least, most in measures(activity.rules, levels, start, key, progress):
        if low <= least and most <= high:
            return True
        played = 100 - (most - least)  # the share of the games, as a percentage
        behind = (low * played / 100 - least) * _games(levels) / 100  # in games
        if most < low or least > high or (hasty and behind > MOST_BEHIND):
            break
    return False


def _games(levels: Levels) -> int:
    return levels.games or (TIPS_TRIALS if levels.by == "tips" else TRIALS)
