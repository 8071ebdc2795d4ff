"""The small puzzles' deal numbers, which never change, and their levels."""

from hashlib import sha256
from itertools import islice

import pytest
from pages import SMALL_PUZZLES, load_shared

from kitgen.solve.choose import unused_deals
from kitgen.solve.solvers import solve

# Each pool's size, deal 1, and a digest of every deal.
PINNED = {
    "car-park": (
        793,
        ".K..../.KLLLM/.K.AAM/.BBC.M/...CDD/......",
        "a3c90342d647",
    ),
    "colour-sort": (2392, "AABC/BCBB/ACAC/-", "503a7715e4ba"),
    "cross-pegs": (
        3056,
        "##...##/##o..##/..o..../.o.o.o./....o../##..o##/##...##",
        "2d532d48623f",
    ),
    "frogs-and-toads": (2461, "TTFFTFT.", "d5d4551d870e"),
    "pancakes": (1580, "6345721", "9f08ccf9c13b"),
    "river-crossing": (1772, "AAAKGCboat3/W", "c47402d48270"),
    "sliding-tiles": (3099, "3.5/214/786", "a5fb00d5396d"),
    "triangle-pegs": (2716, "./oo/.o./.o../.o..o", "69bec0dbc4b8"),
    "water-jugs": (2146, "3/100/8=6", "bfaaba5d4a9c"),
}


def describe_pool(name):
    rules = load_shared(name).rules
    referee, write = rules.family.referee, rules.family.notation.layout_text
    layouts = [write(rules, referee.numbered(rules, n)) for n in range(referee.arrangements(rules))]
    assert len(set(layouts)) == len(layouts)
    return (
        len(layouts),
        layouts[1].replace(" ", ""),
        sha256("\n".join(layouts).encode()).hexdigest()[:12],
    )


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
