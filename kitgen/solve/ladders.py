"""Choose a ladder: several deals for one sheet, rising in even steps from a very easy one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from copy import copy
from functools import cache
from itertools import islice, tee
from math import inf

from kitgen.activity.level import LEVELS
from kitgen.errors import bad_input, check_number
from kitgen.puzzle.deal import Deal, Ladder
from kitgen.puzzle.game import Activity, Form, Rules
from kitgen.solve.choose import list_lengths, unused_deals
from kitgen.solve.example import filter_secret, positions_played
from kitgen.solve.levels import levels_of, sort_by_difficulty

FEWEST_RUNGS, MOST_RUNGS = 2, 8
MOST_TRIED = 24  # deals of one grade
# What counts against a rung, where being one grade from the wanted one counts 1.
SAME_GRADE, ON_A_KEY, HAD_BEFORE, OTHER_LEVEL = 1.5, 1.2, 20, 40


def check_ladder(activity: Activity, count: int) -> None:
    check_number("ladder", count, FEWEST_RUNGS, MOST_RUNGS)
    if activity.rules.kind != "puzzle":
        raise bad_input("ladder.no_puzzle", field="ladder", title=activity.game.title)


def choose_ladder(
    activity: Activity, top: Deal, count: int, seed: str, taught: set[Form], had: set[Form]
) -> Ladder:
    """Choose deals to go with one, of its level or easier.

    A deal's grade is its length, or where all are equally long, its level.
    """
    by_length, level = levels_of(activity).rest_on_keys, LEVELS.index(top.level or "easy")

    @cache
    def find_deals(grade: int) -> Iterator[Deal]:
        """Give an iterator to copy, so that each deal is found only once, and only if needed."""
        named, lengths = (None, range(grade, grade + 1)) if by_length else (LEVELS[grade], None)
        deals = unused_deals(activity, named, seed, set(), lengths)
        secret = islice(filter_secret(activity.rules, deals, taught, []), MOST_TRIED)
        return tee(secret)[0]

    if by_length:
        shortest = max(2, list_lengths(levels_of(activity), "easy").start)
        rise = max(len(top.key) - shortest, count - 1)
        grades, own, crowding = range(shortest, shortest + rise + 2), len(top.key), SAME_GRADE
        wanted = [shortest + step * rise // (count - 1) for step in range(count)]
    else:
        grades, own, crowding = range(level + 1), level, 0
        wanted = [step * len(grades) // count for step in range(count)]
    wanted.remove(min(wanted, key=lambda grade: abs(grade - own)))
    rungs, used = [top], Counter([own])
    for aim in wanted:
        costs = {grade: abs(grade - aim) + crowding * used[grade] for grade in grades}
        least, best = inf, None
        for grade in sorted(grades, key=costs.__getitem__):
            for deal in copy(find_deals(grade)) if costs[grade] < least else ():
                if (
                    cost := costs[grade] + _count_against(activity.rules, deal, rungs, had)
                ) < least:
                    least, best = cost, (grade, deal)
                if least == costs[grade]:
                    break
        if not best:
            title = activity.game.title
            raise bad_input("ladder.too_few", field="ladder", title=title, count=len(rungs))
        used[best[0]] += 1
        rungs.append(best[1])
    by_difficulty = sort_by_difficulty(activity, rungs[::-1])
    return tuple(sorted(by_difficulty, key=lambda deal: len(deal.key)))


def _may_go_with(top: Deal, deal: Deal) -> bool:
    if len(deal.key) > len(top.key):
        return deal.level == top.level
    return LEVELS.index(deal.level or "easy") <= LEVELS.index(top.level or "easy")


def _count_against(rules: Rules, deal: Deal, rungs: Sequence[Deal], had: set[Form]) -> float:
    """A start that lies on another rung's key is a hint at that key."""
    own, *others = (list(positions_played(rules, each, len(each.key))) for each in (deal, *rungs))
    if any(own[0] == other[0] for other in others):
        return inf
    is_on_a_key = any(own[0] in other or other[0] in own for other in others)
    is_misfit = not _may_go_with(rungs[0], deal)
    return OTHER_LEVEL * is_misfit + ON_A_KEY * is_on_a_key + HAD_BEFORE * (own[0] in had)
