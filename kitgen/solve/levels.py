"""Grade a solved deal by something measured, and survey how an activity's deals play."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from kitgen import progress
from kitgen.activity.level import LEVELS, Level
from kitgen.activity.schema import OddsTable
from kitgen.puzzle.caching import cached_on_owner
from kitgen.puzzle.deal import Deal, Outcome, Verdict
from kitgen.puzzle.game import Activity, Key, Levels, Position, Rules
from kitgen.solve.solvers import quick_solve, solve, solver_for

TRIALS = 20
TIPS_TRIALS = 100
FEW_TRIALS = 10
MOST_BEHIND = 0.75  # wins, below the level's own rate, at which a hasty search gives a deal up
SAMPLE_DEALS = 60  # solved deals that set the levels of a file that states none
SAMPLE_TRIES = 3000
SAMPLE_POSITIONS = 300_000


def narrow_measure(
    rules: Rules, levels: Levels, start: Position, key: Key
) -> Iterator[tuple[int, int]]:
    """Give the least and the most that a deal's measure can be, closing in game by game."""
    if levels.by == "moves":
        yield len(key), len(key)
        return
    solver, games = solver_for(rules), _count_games(levels)
    if levels.by == "effort":
        yield from _narrow_effort(
            len(key), games, solver.simple_games(rules, start, map(Random, range(games)))
        )
        return
    play = solver.tips_games if levels.by == "tips" else solver.simple_games
    scored = 0  # in thousandths of a game
    # Seeded by the game's number alone, so the play knows nothing of the deal.
    for played, share in enumerate(play(rules, start, map(Random, range(games))), start=1):
        progress.poll()
        scored += round(1000 * share) if levels.by == "cleared" else 1000 * (share == 1)
        if_the_rest_win = scored + 1000 * (games - played)
        yield scored // (10 * games), if_the_rest_win // (10 * games)


def _narrow_effort(length: int, games: int, results: Iterator[float]) -> Iterator[tuple[int, int]]:
    """Count a key's moves, and as many again for the share of games that a wanderer loses."""
    lost = 0
    yield length, 2 * length
    for played, result in enumerate(results, start=1):
        lost += result < 1
        yield length + length * lost // games, length + length * (lost + games - played) // games


@cached_on_owner
def sample_deals(activity: Activity) -> tuple[Deal, ...]:
    """Solve the first numbered deals, as many as a fixed effort allows."""
    rules, solved, visited = activity.rules, [], 0
    for number in range(1, SAMPLE_TRIES + 1):
        start = rules.family.referee.numbered(rules, number)
        outcome = quick_solve(rules, start)
        visited += outcome.visited
        if outcome.key:
            solved.append(Deal(str(number), start, Outcome(Verdict.SOLVED, outcome.key)))
        if len(solved) == SAMPLE_DEALS or visited > SAMPLE_POSITIONS:
            break
    return tuple(solved)


def levels_of(activity: Activity) -> Levels:
    return activity.levels or _measure_levels(activity)


@cached_on_owner
def _measure_levels(activity: Activity) -> Levels:
    """Cut a sample of deals into thirds."""
    deals = sample_deals(activity)
    lengths = sorted(len(deal.key) for deal in deals if len(deal.key) > 1) or [2]
    # Where every key is as long as the next, or luck decides its length, length grades nothing.
    if activity.rules.hides_pieces or (lengths[0] == lengths[-1] and len(deals) > 2):
        return _levels_by_play(activity.rules, deals)
    shortest, longest, last = lengths[0], lengths[-1], len(lengths) - 1
    easy_to = max(shortest, min(lengths[last // 3], longest - 2))
    medium_to = max(easy_to + 1, min(lengths[2 * last // 3], longest - 1))
    hard_to = max(medium_to + 1, longest + 2)
    return Levels("moves", ((1, easy_to), (easy_to + 1, medium_to), (medium_to + 1, hard_to)))


def _levels_by_play(rules: Rules, deals: Sequence[Deal]) -> Levels:
    """Cut deals into thirds by how well a simple player does at them."""
    # Where the only other player moves at random, hidden pieces would defeat it every time.
    by_tips = rules.hides_pieces and not solver_for(rules).search_ending
    levels = Levels("tips", (), FEW_TRIALS) if by_tips else Levels("cleared", ())
    last = [list(narrow_measure(rules, levels, d.start, d.key))[-1] for d in deals]
    scores = sorted(score for score, _ in last) or [50]
    # By the tips, an easy deal is won twice at least, and a medium one once.
    least_easy, least_medium = (2 * 100 // FEW_TRIALS, 1) if by_tips else (0, 0)
    easy = max(least_easy, scores[2 * len(scores) // 3])
    medium = max(least_medium, min(scores[len(scores) // 3], easy - 1))
    return levels._replace(bands=((easy, 100), (medium, easy - 1), (0, medium - 1)))


def grade(activity: Activity, start: Position, key: Key) -> Level | None:
    """Give a deal's level, as soon as the games still to play cannot change it."""
    levels = levels_of(activity)
    bands = dict(zip(LEVELS, levels.bands, strict=True))
    for least, most in narrow_measure(activity.rules, levels, start, key):
        bands = {level: b for level, b in bands.items() if b[0] <= most and least <= b[1]}
        if all(low <= least and most <= high for low, high in bands.values()):
            break
    return next(iter(bands), None)


def is_of_level(activity: Activity, start: Position, key: Key, level: Level, hasty: bool) -> bool:
    """See if a deal has this level. Being `hasty`, give up on one whose games start badly."""
    levels = levels_of(activity)
    low, high = levels.band(level)
    for least, most in narrow_measure(activity.rules, levels, start, key):
        if low <= least and most <= high:
            return True
        played = 100 - (most - least)  # the share of the games, as a percentage
        behind = (low * played / 100 - least) * _count_games(levels) / 100  # in games
        # The easiest deals are found soonest among those whose first game is won.
        lost_the_first = level == "easy" and low > 0 and least == 0
        starts_badly = behind > MOST_BEHIND or lost_the_first
        if most < low or least > high or (hasty and starts_badly):
            break
    return False


def _count_games(levels: Levels) -> int:
    return levels.games or {"tips": TIPS_TRIALS, "effort": FEW_TRIALS}.get(levels.by, TRIALS)


USUAL_DEALS = 100
USUAL_BOUND = 500_000
PATIENCE = 4_000_000  # the bound on the whole survey


class Survey(NamedTuple):
    outcomes: list[Outcome]
    graded: Counter[Level | None]
    stopped_early: bool


def survey(activity: Activity, deals: int | None, bound: int | None) -> Survey:
    rules, outcomes, graded, spent = activity.rules, list[Outcome](), Counter[Level | None](), 0
    count = min(deals or USUAL_DEALS, rules.family.referee.arrangements(rules))
    # A game that the solver finds hard is sampled less, so that an answer still comes soon.
    while len(outcomes) < count and (deals or spent < PATIENCE or len(outcomes) < 5):
        progress.step("sampling", len(outcomes), count)
        start = rules.family.referee.numbered(rules, len(outcomes) + 1)
        outcomes.append(solve(rules, start, bound or USUAL_BOUND))
        spent += outcomes[-1].visited * solver_for(rules).effort
        if outcomes[-1].key:
            graded[grade(activity, start, outcomes[-1].key)] += 1
    return Survey(outcomes, graded, len(outcomes) < count)


@cached_on_owner
def odds_of(activity: Activity) -> OddsTable:
    """Give the share of shuffled deals that can be won: as the file states it, or from a survey."""
    if activity.odds:
        return activity.odds
    outcomes = survey(activity, None, None).outcomes
    verdicts = Counter(outcome.verdict for outcome in outcomes)
    solved, unknown = verdicts[Verdict.SOLVED], verdicts[Verdict.UNKNOWN]
    return OddsTable(deals=len(outcomes), solved=solved, unknown=unknown)


def sort_by_difficulty(activity: Activity, deals: Sequence[Deal]) -> list[Deal]:
    """Put the easiest first: the shortest, or the one at which a simple player does best."""
    levels = levels_of(activity)

    def measure(deal: Deal) -> int:
        *_, (score, _) = narrow_measure(activity.rules, levels, deal.start, deal.key)
        return score if levels.rest_on_keys else -score

    return sorted(deals, key=measure)
