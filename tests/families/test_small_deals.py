"""The small puzzles' deal numbers, which never change, and their levels."""

from hashlib import sha256
from itertools import islice

import pytest
from pages import SMALL_PUZZLES, load_shared

from kitgen.solve.choose import unused_deals
from kitgen.solve.solvers import solve

# Each pool's size, deal 1, and a digest of every deal.
PINNED = {}


def describe_pool(name):
    rules = load_shared(name).rules
    referee, write = rules.family.referee, rules.family.notation.layout_text
    layouts = [write(rules, referee.numbered(rules, n)) for n in range(referee.arrangements(rules))]
    assert len(set(layouts)) == len(layouts)
    return len(layouts), layouts[1], sha256("\n".join(layouts).encode()).hexdigest()[:12]


@pytest.mark.parametrize("name", SMALL_PUZZLES)
def test_no_number_has_changed_its_deal(name):
    assert describe_pool(name) == PINNED[name]


@pytest.mark.parametrize("name", SMALL_PUZZLES)
def test_levels_rise_and_a_chosen_deal_has_the_key_that_its_number_gives(name):
    activity, totals = load_shared(name), []
    for level in "easy", "medium", "hard":
        deals = list(islice(unused_deals(activity, level, "a seed", set()), 8))
        assert [deal.key for deal in deals] == [solve(activity.rules, d.start).key for d in deals]
        totals.append(sum(len(deal.key) for deal in deals))
    assert 8 * 2 <= totals[0] < totals[1] < totals[2]


def test_a_hard_car_park_is_long_and_has_no_idle_vehicle():
    activity = load_shared("car-park")
    for deal in islice(unused_deals(activity, "hard", "a seed", set()), 5):
        marks = set(deal.start.cells) - {"."}
        assert len(deal.key) >= 15 and {move.piece for move in deal.key} == marks
        for mark in marks - {"A"}:
            fewer = deal.start._replace(cells=deal.start.cells.replace(mark, "."))
            assert len(solve(activity.rules, fewer).key) < len(deal.key)
