"""Choose proved deals of a level that are distinct puzzles."""

from collections.abc import Iterator
from functools import partial
from math import factorial

from kitgen.activity.level import Level
from kitgen.errors import BadInput
from kitgen.families.cards.model import Activity, Key, Position, Rules
from kitgen.families.cards.rules.deal_numbers import arrangements, numbered, scattered
from kitgen.families.cards.rules.symmetry import Form, canonical_form, interchangeable_piles
from kitgen.families.cards.solvers.general.encoding import encode
from kitgen.families.cards.solvers.general.lower_bound import fewest_moves
from kitgen.messages import Message, message
from kitgen.progress import Progress
from kitgen.puzzle.deal import Deal
from kitgen.puzzle.shuffling import shuffled
from kitgen.solve.example import example_for
from kitgen.solve.leaks import kept_secret, taught_positions
from kitgen.solve.levels import grade, is_of_level, levels_of
from kitgen.solve.solvers import quick_solve

HIGHEST_CHOSEN = 999_999  # six digits are as many as a host wants to type
COUNTABLE = 200_000  # a pool no larger than this is searched to its end
PATIENCE = 3_000_000  # positions spent on a larger pool, since the last find, before giving up
CHOOSY = 10  # a level that asks for this percentage or more is soon seen to be missed
DEALING_COST = 50  # what a deal counts for, in positions, before any search


def _span(rules: Rules) -> int:
    """Count the numbers, from 1 up, that between them deal every puzzle."""
    piles = tuple(pile.index for pile in scattered(rules))
    return arrangements(rules) * (
        1 if piles in interchangeable_piles(rules) else factorial(len(piles))
    )


def countable(rules: Rules) -> bool:
    return _span(rules) <= COUNTABLE


def unused_deals(
    activity: Activity, level: Level | None, seed: str, taken: set[Form], progress: Progress
) -> Iterator[Deal]:
    """Yield deals of a level, or of any level, adding each one's puzzle to `taken`."""
    rules, levels = activity.rules, levels_of(activity, progress)
    longest, is_of = None, partial(_is_wanted, activity, level, progress)
    if level and levels.by == "moves":
        longest = levels.band(level)[1]
    # A grade that needs no key goes first where it will turn more deals away for less work.
    is_choosy = level and (not rules.hides_cards or levels.band(level)[0] >= CHOOSY)
    grade_first = bool(is_choosy) and levels.by != "moves"
    spent = 0
    for index in shuffled(min(_span(rules), HIGHEST_CHOSEN), f"seed:{seed}"):
        if spent > PATIENCE and not countable(rules):
            return
        progress.poll()
        spent += DEALING_COST
        start = numbered(rules, index + 1)
        if longest is not None and fewest_moves(rules, encode(rules, start)) > longest:
            continue
        if grade_first and not is_of(start, ()):
            spent += DEALING_COST * len(rules.deck.cards) * rules.hides_cards
            continue
        if (likeness := canonical_form(rules, start)) in taken:
            continue
        outcome = quick_solve(rules, start, progress)
        spent += outcome.visited + DEALING_COST * len(outcome.key)
        if len(outcome.key) < 2:  # one move is no puzzle
            continue
        if found := level if grade_first else is_of(start, outcome.key):
            taken.add(likeness)
            spent = 0
            yield Deal(str(index + 1), start, outcome, found)


def _is_wanted(
    activity: Activity, level: Level | None, progress: Progress, start: Position, key: Key
) -> Level | None:
    """Give a deal's level, if that is the one wanted or any will do."""
    if not level:
        return grade(activity, start, key, progress)
    by_wins = levels_of(activity, progress).by in ("wins", "tips")
    hasty = by_wins and not countable(activity.rules)
    return level if is_of_level(activity, start, key, level, progress, hasty) else None


def choose_deals(
    activity: Activity,
    level: Level | None,
    count: int,
    seed: str,
    progress: Progress,
    field: str | None = "deals",
) -> list[Deal]:
    """Choose so many deals. Too few is the fault of a request's `field`, or with None, no fault."""
    progress.step("deals", 0, count)
    deals = []
    for deal in _secret_first(
        activity, unused_deals(activity, level, seed, set(), progress), progress
    ):
        deals.append(deal)
        progress.step("deals", len(deals), count)
        if len(deals) == count:
            return deals
    if not field:
        return deals
    cause = shortage_message(activity, level, len(deals))
    if deals:
        raise BadInput(message("pool.ask_fewer", field=field, cause=cause, most=len(deals)))
    raise BadInput(message("pool.empty", field="level", cause=cause))


def _secret_first(activity: Activity, deals: Iterator[Deal], progress: Progress) -> Iterator[Deal]:
    rules, passed_over = activity.rules, list[Deal]()
    taught = taught_positions(rules, [example_for(activity, (), progress, lasting=True)])
    yield from kept_secret(rules, deals, taught, passed_over)
    # The pool is too small to pass any over, so the example will have to give way instead.
    yield from passed_over
    yield from deals


def shortage_message(activity: Activity, level: Level | None, count: int) -> Message:
    """Say how many puzzles a pool holds."""
    code = "pool.counted" if countable(activity.rules) else "pool.found"
    return message(code, activity=activity.name, level=level or "distinct", count=count)
