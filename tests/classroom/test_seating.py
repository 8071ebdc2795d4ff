"""Groups are even, meet every need, and change as little as a changed list allows."""

from itertools import combinations

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from kitgen.activity.level import LEVELS
from kitgen.classroom.class_file import Choices, Pupil
from kitgen.classroom.groups import mix_groups, seating_rules
from kitgen.classroom.reseating import reseat
from kitgen.errors import BadInput


def plain(count, size):
    pupils = [Pupil(id=number + 1, name=str(number)) for number in range(count)]
    return seating_rules(pupils, Choices(group_size=size))


@st.composite
def needs(draw, choices):
    names = sorted(draw(st.sets(st.integers(1, 25), min_size=1)))
    pupils = [
        Pupil(
            id=name,
            name=str(name),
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


@given(st.integers(1, 40), st.integers(1, 8), st.integers().map(str))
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


@given(st.integers(2, 5), st.lists(st.sampled_from(LEVELS), min_size=2, max_size=35), st.data())
def test_after_a_change_of_level_each_levels_tables_are_as_few_and_even_as_can_be(
    size, levels, data
):
    def rules_for(levels):
        pupils = [Pupil(id=n, name=str(n), level=level) for n, level in enumerate(levels, start=1)]
        return seating_rules(pupils, Choices(group_size=size))

    before = rules_for(levels)
    tables = dict(enumerate(mix_groups([*before.levels], before, [], ""), start=1))
    dealt = {number: before.levels[group[0]] for number, group in tables.items()}
    mover = data.draw(st.sampled_from([*before.levels]))
    assume([mover] not in tables.values())
    levels[mover - 1] = LEVELS[LEVELS.index(levels[mover - 1]) - 1]
    groups = reseat(tables, dealt, rules := rules_for(levels), "")
    assert_meets(rules, list(groups.values()))
    for level in set(levels):
        sizes = [len(group) for group in groups.values() if rules.levels[group[0]] == level]
        assert max(sizes) <= min(sizes) + 1 and len(sizes) == -(-sum(sizes) // size)
    moved = [
        pupil
        for number, group in groups.items()
        for pupil in group
        if pupil not in tables.get(number, ())
    ]
    assert len(moved) <= 2 * size


@pytest.mark.parametrize(
    ("second", "choices", "cause"),
    [
        ({"apart": [1]}, {}, "Ada, Bo are in group .* also to be kept apart"),
        ({}, {"group_size": 1}, "Ada, Bo .* Give --group-size 2"),
        ({"level": "hard"}, {"group_by": "level"}, r"Ada \(easy\), Bo \(hard\)"),
    ],
)
def test_needs_that_conflict_name_their_pupils(second, choices, cause):
    pupils = [Pupil(id=1, name="Ada", group="x"), Pupil(id=2, name="Bo", group="X", **second)]
    with pytest.raises(BadInput, match=cause):
        seating_rules(pupils, Choices(**{"group_size": 3} | choices))
