"""Number a round's tables so that each finds the pieces that it had before."""

from collections.abc import Mapping, Sequence

from kitgen.classroom.class_file import Pupil, StoredRound
from kitgen.classroom.seating_rules import Group


def teams_of(pupils: Sequence[Pupil]) -> dict[int, str]:
    return {pupil.id: pupil.group.casefold() for pupil in pupils if pupil.group}


def team_homes(pupils: Sequence[Pupil], rounds: Sequence[StoredRound]) -> dict[int, int]:
    """Give each pupil of a fixed team the number of the table at which that team last sat."""
    numbers: dict[str, int] = {}
    for past in rounds:
        teams = teams_of(past.pupils)
        numbers |= {teams[p]: sheet.group for sheet in past.issues for p in sheet.ids if p in teams}
    return {pupil: numbers[team] for pupil, team in teams_of(pupils).items() if team in numbers}


def renumber(
    groups: Mapping[int, Group], homes: Mapping[int, int], large: set[int], had_large: set[int]
) -> dict[int, int]:
    """Give each table's new number.

    A table with a pupil in `homes` takes that number. Then a table with a pupil in `large` takes a
    number that `had_large` pieces, or else one more ordinary set would have to be cut.
    """
    numbers = {table: table for table in groups}
    holders = dict(numbers)
    fixed: set[int] = set()

    def swap_into(table: int, number: int) -> None:
        was, other = numbers[table], holders.pop(number, None)
        holders.pop(was, None)
        if other is not None:
            numbers[other], holders[was] = was, other
        numbers[table], holders[number] = number, table
        fixed.add(number)

    for table, group in groups.items():
        if wishes := [homes[p] for p in group if p in homes and homes[p] not in fixed]:
            swap_into(table, min(wishes))
    needed = {numbers[table] for table, group in groups.items() if large.intersection(group)}
    offered = (had_large & holders.keys()) - needed - fixed
    for number, other in zip(sorted(needed - had_large - fixed), sorted(offered), strict=False):
        swap_into(holders[number], other)
    return numbers
