"""Questions on a table that grows with a puzzle's size. Every number in it is solved for."""

import json
from collections.abc import Sequence
from itertools import pairwise

from kitgen.errors import BadInput
from kitgen.library.load import restore
from kitgen.puzzle.caching import cached_on_owner
from kitgen.puzzle.game import Activity
from kitgen.puzzle.question import Asked, Question, find_growth, read_layout
from kitgen.questions.kinds import Wish
from kitgen.solve.solvers import solve
from kitgen.storage.toml_file import merge_tables

SIZES = 5  # four are shown
_OF_ONE_SIZE = "deals", "example", "levels", "odds"


@cached_on_owner
def count_moves(activity: Activity, name: str) -> tuple[int, ...]:
    """Give the fewest moves of each size, as far as they are proved."""
    source = {k: v for k, v in json.loads(activity.source).items() if k not in _OF_ONE_SIZE}
    counts = []
    for changes, layout in find_growth(activity.rules, name).sizes:
        try:
            rules = (
                restore(activity.name, merge_tables(source, dict(changes))).rules
                if changes
                else activity.rules
            )
            start = read_layout(rules, layout)
        except BadInput:  # an author's game may not allow this size
            break
        if not (outcome := solve(rules, start)).shortest:
            break
        counts.append(len(outcome.key))
    return tuple(counts)


def _list_steps(numbers: Sequence[int]) -> list[int]:
    return [later - earlier for earlier, later in pairwise(numbers)]


def _grade_pattern(counts: Sequence[int]) -> int | None:
    """Give 0 for equal steps, 1 for steps that double or grow evenly, and None for any others."""
    steps = _list_steps(counts)
    if len(set(steps)) == 1 and steps[0] > 0:
        return 0
    doubles = all(later == 2 * earlier > 0 for earlier, later in pairwise(steps))
    return 1 if doubles or (len(set(_list_steps(steps))) == 1 and steps[0] < steps[1]) else None


def ask_pattern(activity: Activity, wish: Wish, used: set[str]) -> Question | None:
    """Ask about a growth that is not `used`. An easy question prefers one with equal steps."""
    graded = {}
    for growth in wish.chance.shuffle(activity.family.questioning.list_growths(activity.rules)):
        counts = count_moves(activity, growth.name)
        if (
            growth.name not in used
            and len(counts) == SIZES
            and (grade := _grade_pattern(counts)) is not None
        ):
            graded[growth.name] = grade
    if not graded:
        return None
    name = min(graded, key=lambda name: abs(graded[name] - wish.by_level(0, 1, 1)))
    *shown, right = count_moves(activity, name)
    last, step = shown[-1], shown[-1] - shown[-2]
    mistakes = {2 * last: "doubles", last + 1: "counts_on", last + step: "same_step"}
    for number in (right + away * side for away in range(1, wish.choices) for side in (1, -1)):
        mistakes.setdefault(number, "miscounts")
    lower = [n for n in mistakes if last < n < right][: wish.answer]
    higher = [n for n in mistakes if n > right][: wish.choices - 1 - wish.answer]
    if len(lower) + len(higher) < wish.choices - 1:
        return None
    numbers = sorted([*lower, right, *higher])
    table, layout = tuple(enumerate(shown, start=1)), find_growth(activity.rules, name).pictured
    asked = Asked("pattern", wish.level, layout, tuple(map(str, numbers)), growth=name, table=table)
    beliefs = tuple("" if number == right else mistakes[number] for number in numbers)
    return Question(asked, wish.answer, (None,) * len(numbers), beliefs)
