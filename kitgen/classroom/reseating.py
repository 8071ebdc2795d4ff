"""Fit a changed class list to a round's tables, moving as few pupils as can be."""

from collections import Counter
from collections.abc import Mapping
from itertools import count

from kitgen.activity.level import LEVELS, Level
from kitgen.classroom.groups import mix_groups
from kitgen.classroom.seating_rules import Group, SeatingRules


def reseat(
    tables: Mapping[int, Group], dealt: Mapping[int, Level], rules: SeatingRules, seed: str
) -> dict[int, Group]:
    """Drop leavers, part those who may no longer share, and seat whoever is then standing.

    `dealt` has the level of each deal that may not be too hard for a newcomer to its table.
    """
    homes = {pupil: number for number, group in tables.items() for pupil in group}
    groups = {number: _staying(group, dealt.get(number), rules) for number, group in tables.items()}
    seated = {pupil for group in groups.values() for pupil in group}

    def seat(party: Group, most: int) -> bool:
        """Prefer a table that one of the party came from, and then the emptiest."""
        came_from = {homes.get(pupil) for pupil in party}
        level = min(LEVELS.index(rules.levels[pupil]) for pupil in party)
        open_tables = [
            number
            for number, group in groups.items()
            if (number in came_from or (group and LEVELS.index(dealt.get(number, "easy")) <= level))
            and len(group) + len(party) <= most
            and rules.allows(party, group)
        ]
        if open_tables:
            groups[min(open_tables, key=lambda n: (n not in came_from, len(groups[n])))] += party
        return bool(open_tables)

    standing = rules.parties(pupil for pupil in rules.levels if pupil not in seated)
    left, new_groups = [], []
    for party in sorted(standing, key=len, reverse=True):
        if not seat(party, rules.size):
            left += party
    for group in mix_groups(left, rules, [], seed):
        # One too many at a table is kinder than one pupil alone.
        if not (len(group) == 1 < rules.size and seat(group, rules.size + 1)):
            new_groups.append(group)
    groups = {number: group for number, group in groups.items() if group}
    # A new group takes the lowest free number, whose set of cards may be cut already.
    free = (number for number in count(1) if number not in groups)
    new = dict(zip(free, new_groups, strict=False))
    return dict(sorted((groups | new).items()))


def _staying(group: Group, dealt: Level | None, rules: SeatingRules) -> Group:
    """Keep all who may still share a table: those of its commonest level, and first in the list."""
    present = [pupil for pupil in group if pupil in rules.levels]
    levels = Counter(rules.levels[pupil] for pupil in present)
    commonest = max(levels, key=lambda level: (levels[level], level == dealt), default=None)
    kept: Group = []
    for party in sorted(rules.parties(present), key=len, reverse=True):
        suits = not rules.by_level or rules.levels[party[0]] == commonest
        if suits and set(party) <= set(present) and rules.allows(party, kept):
            kept += party
    return [pupil for pupil in present if pupil in kept]
