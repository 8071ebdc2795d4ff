"""Fit a changed class list to a round's tables, moving as few pupils as can be."""

from collections import Counter
from collections.abc import Mapping
from itertools import count

from kitgen.activity.level import LEVELS, Level
from kitgen.classroom.groups import mix_groups
from kitgen.classroom.rebalancing import rebalance
from kitgen.classroom.seating_rules import Group, SeatingRules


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
        remaining, new = rebalance(alike, unsettled, rules)
        settled |= remaining
        added += new
    return settled, added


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
