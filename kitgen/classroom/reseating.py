"""Fit a changed class list to a round's tables, moving as few pupils as can be."""

from collections import Counter
from collections.abc import Collection, Mapping
from itertools import count
from math import ceil

from kitgen.activity.level import LEVELS, Level
from kitgen.classroom.groups import Group, SeatingRules, mix_groups


def reseat(
    tables: Mapping[int, Group], dealt: Mapping[int, Level], rules: SeatingRules, seed: str
) -> dict[int, Group]:
    """Drop leavers, part those who may no longer share, and seat whoever is then standing.

    `dealt` has the level of each deal that may not be too hard for a newcomer to its table.
    """
    homes = {pupil: number for number, group in tables.items() for pupil in group}
    groups = {n: _pupils_who_stay(group, dealt.get(n), rules) for n, group in tables.items()}
    standing = rules.levels.keys() - {pupil for group in groups.values() for pupil in group}

    def seat(party: Group, extra_seats: int = 0) -> bool:
        """Prefer a table that one of the party came from, and then the emptiest."""
        came_from = {homes.get(pupil) for pupil in party}
        level = min(LEVELS.index(rules.levels[pupil]) for pupil in party)
        open_tables = [
            number
            for number, group in groups.items()
            if (number in came_from or (group and LEVELS.index(dealt.get(number, "easy")) <= level))
            and rules.fits(party, group, extra_seats)
        ]
        if open_tables:
            groups[min(open_tables, key=lambda n: (n not in came_from, len(groups[n])))] += party
        return bool(open_tables)

    left, new_groups = [], []
    for party in rules.largest_parties_first(pupil for pupil in rules.levels if pupil in standing):
        if not seat(party):
            left += party
    for group in mix_groups(left, rules, [], seed):
        # One too many at a table is kinder than one pupil alone.
        is_alone = len(group) == 1 and rules.size > 1
        if not (is_alone and seat(group, extra_seats=1)):
            new_groups.append(group)
    # Until the tables are settled, a new one has a number below zero.
    groups = {number: group for number, group in groups.items() if group}
    groups |= {-place: group for place, group in enumerate(new_groups, start=1)}
    return _number_new_tables(*_even_out(tables, groups, standing, rules))


def _even_out(
    before: Mapping[int, Group], groups: dict[int, Group], unsettled: set[int], rules: SeatingRules
) -> tuple[dict[int, Group], list[Group]]:
    """Rebalance each level whose tables a move has upset. A joiner alone moves nobody else."""
    overfull = {rules.pool(group[0]) for group in groups.values() if len(group) > rules.size}
    upset = set()
    for group in before.values():
        pools = {rules.pool(pupil) for pupil in group if pupil in rules.levels}
        if unsettled.intersection(group):
            upset |= pools
        elif any(pupil not in rules.levels for pupil in group):
            upset |= pools & overfull
    settled = {n: group for n, group in groups.items() if rules.pool(group[0]) not in upset}
    added: list[Group] = []
    for pool in sorted(upset, key=str):
        alike = {n: group for n, group in groups.items() if rules.pool(group[0]) == pool}
        remaining, new = _rebalance(alike, unsettled, rules)
        settled |= remaining
        added += new
    return settled, added


def _rebalance(
    tables: Mapping[int, Group], unsettled: Collection[int], rules: SeatingRules
) -> tuple[dict[int, Group], list[Group]]:
    """Give the tables that remain, and any new ones. Those `unsettled` are the first to move."""
    groups = [list(group) for group in tables.values()]
    wanted = ceil(sum(map(len, groups)) / rules.size)
    groups += [[] for _ in range(wanted - len(groups))]
    for _ in range(len(groups) - wanted):
        _close_smallest(groups, unsettled, rules)
    in_use = [group for place, group in enumerate(groups) if group or place >= len(tables)]
    while _move_one_party(in_use, unsettled, rules):
        pass
    remaining = {number: group for number, group in zip(tables, groups, strict=False) if group}
    return remaining, [group for group in groups[len(tables) :] if group]


def _close_smallest(groups: list[Group], unsettled: Collection[int], rules: SeatingRules) -> None:
    """Share out the table with the fewest settled pupils, if all of them can sit elsewhere."""
    closing = min(filter(None, groups), key=lambda g: (sum(p not in unsettled for p in g), len(g)))
    others = [group for group in groups if group and group is not closing]
    trial = [list(group) for group in others]
    for party in rules.largest_parties_first(closing):
        fitting = [group for group in trial if rules.fits(party, group)]
        if not fitting:
            return
        min(fitting, key=len).extend(party)
    closing.clear()
    for group, filled in zip(others, trial, strict=True):
        group[:] = filled


def _move_one_party(groups: list[Group], unsettled: Collection[int], rules: SeatingRules) -> bool:
    """Move someone from a full table to an emptier one, if that makes the two more even."""
    emptiest_first = sorted(groups, key=len)
    fullest_first = sorted(groups, key=lambda g: (-len(g), not any(p in unsettled for p in g)))
    for source in fullest_first:
        parties = sorted(rules.parties(reversed(source)), key=lambda p: p[0] not in unsettled)
        for target in emptiest_first:
            gap = len(source) - len(target)
            if gap < 2:
                break
            for party in parties:
                if len(party) < gap and rules.allows(party, target):
                    source[:] = [pupil for pupil in source if pupil not in party]
                    target += party
                    return True
    return False


def _number_new_tables(groups: dict[int, Group], added: list[Group]) -> dict[int, Group]:
    """Give each new table the lowest free number, whose pieces may be cut out already."""
    old = {number: group for number, group in groups.items() if number > 0}
    new = [*(group for number, group in groups.items() if number < 0), *added]
    free = (number for number in count(1) if number not in old)
    return dict(sorted((old | dict(zip(free, new, strict=False))).items()))


def _pupils_who_stay(group: Group, dealt: Level | None, rules: SeatingRules) -> Group:
    """Keep all who may still share a table: those of its commonest level, and first in the list."""
    present = [pupil for pupil in group if pupil in rules.levels]
    levels = Counter(rules.levels[pupil] for pupil in present)
    commonest = max(levels, key=lambda level: (levels[level], level == dealt), default=None)
    kept: Group = []
    for party in rules.largest_parties_first(present):
        has_its_level = rules.pool(party[0]) in (None, commonest)
        if has_its_level and set(party) <= set(present) and rules.allows(party, kept):
            kept += party
    return [pupil for pupil in present if pupil in kept]
