"""Groups are even, meet every need, and change as little as a changed list allows."""

from itertools import combinations

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from kitgen.activity.level import LEVELS
from kitgen.classroom.class_file import Choices, Pupil
from kitgen.classroom.groups import mix_groups
from kitgen.classroom.reseating import reseat
from kitgen.classroom.seating_rules import seating_rules
from kitgen.errors import BadInput


def plain(count, size):
    pupils = [Pupil(name=str(number)) for number in range(count)]
    return seating_rules(pupils, Choices(group_size=size))


@st.composite
def needs(draw, choices):
    names = [str(number) for number in draw(st.sets(st.integers(0, 24), min_size=1))]
    pupils = [
        Pupil(
            name=name,
            level=draw(st.sampled_from([None, None, "hard"])),
            group=draw(st.sampled_from([None] * 12 + ["a", "b"])),
            apart=[
                other
                for other in draw(st.lists(st.sampled_from(names), max_size=2))
                if other != name
            ],
        )
        for name in names
    ]
    try:
        return seating_rules(pupils, choices)
    except BadInput:
        assume(False)


CHOICES = st.builds(
    Choices, group_size=st.integers(2, 5), group_by=st.sampled_from(["level", "mixed"])
)


def assert_meets(rules, groups, spare_seats=0):
    assert sorted(name for group in groups for name in group) == sorted(rules.levels)
    for group in groups:
        assert 0 < len(group) <= rules.size + spare_seats
        assert all(set(rules.party(name)) <= set(group) for name in group)
        assert not any(b in rules.apart.get(a, ()) for a, b in combinations(group, 2))
        assert not rules.by_level or len({rules.levels[name] for name in group}) == 1


@given(st.integers(1, 40), st.integers(1, 8), st.text(max_size=3))
def test_groups_are_even_and_hold_everyone_once(count, size, seed):
    rules = plain(count, size)
    groups = mix_groups([*rules.levels], rules, [mix_groups([*rules.levels], rules, [], "x")], seed)
    assert_meets(rules, groups)
    assert max(map(len, groups)) <= min(map(len, groups)) + 1 and len(groups) == -(-count // size)


def test_no_two_pupils_meet_twice_in_six_weeks():
    rules, weeks = plain(31, 3), []
    for week in range(6):
        weeks.append(mix_groups([*rules.levels], rules, weeks, str(week)))
    pairs = [pair for groups in weeks for group in groups for pair in combinations(group, 2)]
    assert len(pairs) == len(set(pairs))


@given(CHOICES, st.data())
def test_every_need_is_met_week_after_week_and_after_any_change(choices, data):
    rules, weeks = data.draw(needs(choices)), []
    for week in range(2):
        weeks.append(mix_groups([*rules.levels], rules, weeks, str(week)))
        assert_meets(rules, weeks[-1])
    tables = dict(enumerate(weeks[-1], start=1))
    dealt = {n: min((rules.levels[p] for p in g), key=LEVELS.index) for n, g in tables.items()}
    assert reseat(tables, dealt, rules, "") == tables
    changed = data.draw(needs(choices))
    assert_meets(changed, list(reseat(tables, dealt, changed, "").values()), spare_seats=1)


@pytest.mark.parametrize(
    ("second", "choices", "cause"),
    [
        ({"apart": ["Ada"]}, {}, "Ada, Bo are in group .* also to be kept apart"),
        ({}, {"group_size": 1}, "Ada, Bo .* Give --group-size 2"),
        ({"level": "hard"}, {"group_by": "level"}, r"Ada \(easy\), Bo \(hard\)"),
    ],
)
def test_needs_that_conflict_name_their_pupils(second, choices, cause):
    pupils = [Pupil(name="Ada", group="x"), Pupil(name="Bo", group="X", **second)]
    with pytest.raises(BadInput, match=cause):
        seating_rules(pupils, Choices(**{"group_size": 3} | choices))
