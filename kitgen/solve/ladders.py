"""Choose a ladder: several deals for one sheet, rising in even steps from a very easy one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice

from kitgen.activity.level import LEVELS
from kitgen.errors import bad_input, check_number
from kitgen.puzzle.deal import Deal, Ladder
from kitgen.puzzle.game import Activity, Form
from kitgen.solve.choose import unused_deals
from kitgen.solve.example import filter_secret, positions_played
from kitgen.solve.levels import levels_of, sort_by_difficulty

FEWEST_RUNGS, MOST_RUNGS = 2, 8
SHORTEST = 2  # moves
FARTHEST = 8  # moves that a rung may be longer than is wanted of it


def check_ladder(activity: Activity, count: int) -> None:
    check_number("ladder", count, FEWEST_RUNGS, MOST_RUNGS)
    if activity.rules.kind != "puzzle":
        raise bad_input("ladder.no_puzzle", field="ladder", title=activity.game.title)


def choose_ladder(
    activity: Activity, top: Deal, count: int, seed: str, taught: set[Form], had: set[Form]
) -> Ladder:
    """Choose deals to lead up to one. While others last, they are none that a class has `had`."""
    rules, rungs = activity.rules, [top]
    # A start that lies on another's key is a hint at that key, so only a tiny game may have one.
    for avoided, spares_keys in (had, True), (set[Form](), True), (set[Form](), False):
        taken = set(avoided)

        def take(deal: Deal, taken: set[Form] = taken, spares_keys: bool = spares_keys) -> None:
            taken.update(positions_played(rules, deal, len(deal.key) if spares_keys else 1))

        for deal in rungs:
            take(deal)
        for deal in _find_rungs(activity, rungs, count, seed, taught, taken):
            take(deal)
            rungs.append(deal)
        if len(rungs) == count:
            by_difficulty = sort_by_difficulty(activity, rungs[::-1])
            return tuple(sorted(by_difficulty, key=lambda deal: len(deal.key)))
    raise bad_input("ladder.too_few", field="ladder", title=activity.game.title, count=len(rungs))


def _find_rungs(
    activity: Activity,
    rungs: Sequence[Deal],
    count: int,
    seed: str,
    taught: set[Form],
    taken: set[Form],
) -> Iterator[Deal]:
    """Yield the rungs that are still wanted, from the hardest down."""
    top, found = rungs[0], len(rungs)
    if not levels_of(activity).rest_on_keys:
        levels = LEVELS[: LEVELS.index(top.level or "easy") + 1]
        for step in reversed(range(count - found)):
            deals = unused_deals(activity, levels[step * len(levels) // count], seed, taken)
            yield from islice(filter_secret(activity.rules, deals, taught, []), 1)
        return

    @cache
    def stream(length: int) -> Iterator[Deal]:
        deals = unused_deals(activity, None, seed, taken, range(length, length + 1))
        return filter_secret(activity.rules, deals, taught, [])

    used = Counter(len(rung.key) for rung in rungs)
    rise = max(len(top.key) - SHORTEST, count - 1)
    lengths = [SHORTEST + step * rise // (count - 1) for step in range(count)]
    lengths.remove(min(lengths, key=lambda length: abs(length - len(top.key))))
    for wanted in reversed(lengths[: count - found]):
        near = range(SHORTEST, wanted + FARTHEST)
        # A length that the ladder has already is worse than one that is a move out.
        in_order = sorted(near, key=lambda n: abs(n - wanted) + 1.5 * used[n])
        for deal in islice((deal for length in in_order for deal in stream(length)), 1):
            used[len(deal.key)] += 1
            yield deal
