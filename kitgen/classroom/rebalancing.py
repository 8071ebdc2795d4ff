"""Even out tables again, once some pupils have had to move."""

from collections.abc import Collection, Mapping
from math import ceil

from kitgen.classroom.seating_rules import Group, SeatingRules


def rebalance(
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
