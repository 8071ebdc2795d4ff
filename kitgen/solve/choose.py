"""Choose proved deals of a level that are distinct puzzles."""

from collections.abc import Iterator
from functools import partial
from math import ceil, inf

from kitgen import progress
from kitgen.activity.level import Level
from kitgen.errors import bad_input
from kitgen.messages import Message, message
from kitgen.puzzle.deal import Deal
from kitgen.puzzle.game import Activity, Form, Key, Levels, Position, Rules
from kitgen.puzzle.shuffling import shuffled
from kitgen.solve.example import example_for, filter_secret, taught_positions
from kitgen.solve.levels import grade, is_of_level, levels_of
from kitgen.solve.solvers import quick_solve, solver_for

HIGHEST_CHOSEN = 999_999  # six digits are as many as a host wants to type
COUNTABLE = 200_000  # a pool no larger than this is searched to its end
PATIENCE = 3_000_000  # positions spent on a larger pool, since the last find, before giving up
SHORT_PATIENCE = 100_000  # for deals of one length, since another length will do
SELECTIVE = 10  # a level that asks for this percentage or more is soon seen to be missed
DEALING_COST = 50  # what a deal counts for, in positions, before any search


def _count_numbers(rules: Rules) -> int:
    """Count the numbers, from 1 up, that between them deal every puzzle."""
    return rules.family.referee.arrangements(rules) * solver_for(rules).orders


def is_countable(rules: Rules) -> bool:
    return _count_numbers(rules) <= COUNTABLE


def unused_deals(
    activity: Activity,
    level: Level | None,
    seed: str,
    taken: set[Form],
    lengths: range | None = None,
) -> Iterator[Deal]:
    """Yield deals of a level, or else of some lengths, adding each one's puzzle to `taken`."""
    rules, levels = activity.rules, levels_of(activity)
    referee, solver = rules.family.referee, solver_for(rules)
    wanted_level = partial(_match_level, activity, level)
    patience = SHORT_PATIENCE if lengths else inf if is_countable(rules) else PATIENCE
    if level and levels.rest_on_keys:
        lengths = list_lengths(levels, level)
    # A grade that needs no key goes first where it will turn more deals away for less work.
    is_selective = level and (not rules.hides_pieces or levels.band(level)[0] >= SELECTIVE)
    grade_first = bool(is_selective) and not levels.rest_on_keys
    spent = 0
    for index in shuffled(min(_count_numbers(rules), HIGHEST_CHOSEN), f"seed:{seed}"):
        if spent > patience:
            return
        progress.poll()
        spent += DEALING_COST
        start = referee.numbered(rules, index + 1)
        if lengths and solver.fewest_moves(rules, start) > lengths[-1]:
            continue
        if lengths and (known := solver.known_length(rules, start)) and known not in lengths:
            continue
        if grade_first and not wanted_level(start, ()):
            if rules.hides_pieces:
                spent += DEALING_COST * rules.piece_count
            continue
        if (form := referee.canonical_form(rules, start)) in taken:
            continue
        outcome = quick_solve(rules, start)
        spent += outcome.visited + DEALING_COST * len(outcome.key)
        if len(outcome.key) < 2:  # one move is no puzzle
            continue
        if lengths and not level and len(outcome.key) not in lengths:
            continue
        found = level if grade_first else wanted_level(start, outcome.key)
        if found or (lengths and not level):
            taken.add(form)
            spent = 0
            yield Deal(str(index + 1), start, outcome, found)


def list_lengths(levels: Levels, level: Level) -> range:
    """Give the lengths that a key of this level can have. An effort is at most twice its length."""
    low, high = levels.band(level)
    return range(ceil(low / 2) if levels.by == "effort" else low, high + 1)


def _match_level(
    activity: Activity, level: Level | None, start: Position, key: Key
) -> Level | None:
    """Give a deal's level, if that is the one wanted or any will do."""
    if not level:
        return grade(activity, start, key)
    by_wins = levels_of(activity).by in ("wins", "tips")
    hasty = by_wins and not is_countable(activity.rules)
    return level if is_of_level(activity, start, key, level, hasty) else None


def choose_deals(
    activity: Activity, level: Level | None, count: int, seed: str, field: str | None = "deals"
) -> list[Deal]:
    """Choose so many deals. Too few is the fault of a request's `field`, or with None, no fault."""
    progress.step("deals", 0, count)
    deals = []
    unused = unused_deals(activity, level, seed, set())
    for deal in _put_secret_first(activity, unused):
        deals.append(deal)
        progress.step("deals", len(deals), count)
        if len(deals) == count:
            return deals
    if not field:
        return deals
    cause = shortage_message(activity, level, len(deals))
    if deals:
        raise bad_input("pool.ask_fewer", field=field, cause=cause, most=len(deals))
    raise bad_input("pool.empty", field="level", cause=cause)


def _put_secret_first(activity: Activity, deals: Iterator[Deal]) -> Iterator[Deal]:
    rules, passed_over = activity.rules, list[Deal]()
    taught = taught_positions(rules, [example_for(activity, (), lasting=True)])
    yield from filter_secret(rules, deals, taught, passed_over)
    # The pool is too small to pass any over, so the example will have to give way instead.
    yield from passed_over
    yield from deals


def shortage_message(activity: Activity, level: Level | None, count: int) -> Message:
    """Say how many puzzles a pool holds."""
    code = "pool.counted" if is_countable(activity.rules) else "pool.found"
    return message(code, activity=activity.name, level=level or "distinct", count=count)
