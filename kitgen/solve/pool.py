"""Choose proved deals of a level that are distinct puzzles."""

from collections.abc import Callable, Iterable, Iterator
from math import factorial

from kitgen.activity.model import Activity, Rules
from kitgen.errors import BadInput, NoKey
from kitgen.limits import Level
from kitgen.play.deal import Deal
from kitgen.solve.deals import examples
from kitgen.solve.levels import grade, levels_of
from kitgen.solve.numbers import arrangements, numbered, scattered, shuffled
from kitgen.solve.search import encode, fewest_moves
from kitgen.solve.solvers import sift
from kitgen.solve.symmetry import Puzzle, puzzle, twins

HIGHEST_CHOSEN = 999_999  # six digits are as many as a host wants to type
COUNTABLE = 200_000  # a pool no larger than this is searched to its end
PATIENCE = 3_000_000  # positions spent on a larger pool, since the last find, before giving up
DEALING_COST = 50  # what a deal counts for, in positions, before any search

Progress = Callable[[str, int, int], None]  # what is being done, how many so far, of how many


def quietly(task: str, done: int, total: int) -> None:
    """Report no progress."""


def _span(rules: Rules) -> int:
    """Count the numbers, from 1 up, that between them deal every puzzle."""
    piles = tuple(pile.index for pile in scattered(rules))
    return arrangements(rules) * (1 if piles in twins(rules) else factorial(len(piles)))


def countable(rules: Rules) -> bool:
    return _span(rules) <= COUNTABLE


def fresh(activity: Activity, level: Level | None, seed: str, taken: set[Puzzle]) -> Iterator[Deal]:
    """Yield deals of a level, or of any level, adding each one's puzzle to `taken`."""
    rules, levels = activity.rules, levels_of(activity)
    longest = None
    if level and levels.by == "moves":
        longest = levels.band(level)[1]
    spent = 0
    for index in shuffled(min(_span(rules), HIGHEST_CHOSEN), f"seed:{seed}"):
        if spent > PATIENCE and not countable(rules):
            return
        spent += DEALING_COST
        start = numbered(rules, index + 1)
        if longest is not None and fewest_moves(rules, encode(rules, start)) > longest:
            continue
        if (likeness := puzzle(rules, start)) in taken:
            continue
        # With nothing hidden, solving is a long search, so a grade that needs no key goes first.
        if (
            level
            and levels.by != "moves"
            and not rules.stock
            and grade(activity, start, ()) != level
        ):
            continue
        outcome = sift(rules, start)
        spent += outcome.visited + DEALING_COST * len(outcome.key)
        if (
            outcome.key
            and (found := grade(activity, start, outcome.key))
            and level in (found, None)
        ):
            taken.add(likeness)
            spent = 0
            yield Deal(str(index + 1), start, outcome, found)


def example_for(activity: Activity, dealt: Iterable[Deal] = ()) -> Deal:
    """Pick a worked example that is none of the puzzles dealt."""
    puzzles = {puzzle(activity.rules, deal.start) for deal in dealt}
    for example in examples(activity):
        if puzzle(activity.rules, example.start) not in puzzles:
            return example
    raise NoKey(
        f"{activity.name}: no solvable deal was found for the worked example. "
        "Run kitgen check on it, or add an [example] to the file."
    )


def choose(
    activity: Activity, level: Level | None, count: int, seed: str, progress: Progress = quietly
) -> list[Deal]:
    example = example_for(activity)
    deals = []
    for deal in fresh(activity, level, seed, {puzzle(activity.rules, example.start)}):
        deals.append(deal)
        progress("Proving deals", len(deals), count)
        if len(deals) == count:
            return deals
    mend = f"Ask for {len(deals)} or fewer, or another level." if deals else "Try another level."
    raise BadInput(f"{shortage(activity, level, len(deals), example)} {mend}")


def shortage(activity: Activity, level: Level | None, count: int, example: Deal) -> str:
    """Say how many puzzles a pool holds."""
    puzzles = f"{level or 'distinct'} puzzles"
    if not countable(activity.rules):
        return f"Only {count} {puzzles} of {activity.name} were found."
    its_level = grade(activity, example.start, example.key)
    if its_level and level in (its_level, None):
        return (
            f"There are only {count + 1} {puzzles} in {activity.name}, and one is the "
            f"worked example, which leaves {count} to deal."
        )
    return f"There are only {count} {puzzles} in {activity.name}."
