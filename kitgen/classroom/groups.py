"""Share pupils into even groups that meet their needs, mix them each round, and number them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import permutations
from math import ceil
from typing import NamedTuple

from kitgen.activity.level import LEVELS, Level
from kitgen.classroom.class_file import Choices, Pupil, StoredRound
from kitgen.errors import BadInput
from kitgen.messages import Message, message
from kitgen.puzzle.shuffling import shuffled

Group = list[int]


class SeatingRules(NamedTuple):
    size: int
    levels: dict[int, Level]  # every pupil's, in the order of the list
    by_level: bool
    apart: Mapping[int, set[int]]  # both ways round
    together: Mapping[int, Group]  # for each pupil with a `group`, all who have it

    def party(self, pupil: int) -> Group:
        """Give a pupil with all who must come along."""
        return self.together.get(pupil) or [pupil]

    def parties(self, pupils: Iterable[int]) -> list[Group]:
        return list({self.party(pupil)[0]: self.party(pupil) for pupil in pupils}.values())

    def largest_parties_first(self, pupils: Iterable[int]) -> list[Group]:
        return sorted(self.parties(pupils), key=len, reverse=True)

    def pool(self, pupil: int) -> Level | None:
        """Give the level whose tables a pupil may sit at, or None if levels are mixed."""
        return self.levels[pupil] if self.by_level else None

    def fits(self, party: Sequence[int], table: Sequence[int], extra_seats: int = 0) -> bool:
        return len(table) + len(party) <= self.size + extra_seats and self.allows(party, table)

    def allows(self, party: Sequence[int], table: Sequence[int]) -> bool:
        if table and self.pool(party[0]) != self.pool(table[0]):
            return False
        return all(self.apart[p].isdisjoint(table) for p in party if p in self.apart)


def seating_rules(pupils: Sequence[Pupil], choices: Choices) -> SeatingRules:
    """Gather the pupils' needs, and refuse any that cannot all be met."""
    levels = choices.levels_of(pupils)
    apart, teams = defaultdict[int, set[int]](set), defaultdict[str, list[Pupil]](list)
    for pupil in pupils:
        for other in levels.keys() & pupil.apart:
            apart[pupil.id].add(other)
            apart[other].add(pupil.id)
        if pupil.group:
            teams[pupil.group.casefold()].append(pupil)
    together = {p.id: [mate.id for mate in team] for team in teams.values() for p in team}
    by_level = choices.separates_levels(pupils)
    rules = SeatingRules(choices.group_size, levels, by_level, dict(apart), together)
    problems = [
        found for label, team in teams.items() for found in _find_conflicts(label, team, rules)
    ]
    if problems:
        raise BadInput(*problems[:10])
    return rules


def _find_conflicts(label: str, team: list[Pupil], rules: SeatingRules) -> Iterator[Message]:
    ids = {pupil.id for pupil in team}
    if clash := [pupil.name for pupil in team if ids & rules.apart.get(pupil.id, set())]:
        yield message("seating.together_and_apart", label=label, names=clash)
    if len(team) > rules.size:
        names = [pupil.name for pupil in team]
        facts = {"label": label, "names": names, "count": len(team), "size": rules.size}
        yield Message("seating.too_many", facts, "group_size")
    if rules.by_level and len({rules.levels[pupil] for pupil in ids}) > 1:
        each = [message("seating.at_level", name=p.name, level=rules.levels[p.id]) for p in team]
        yield message("seating.levels", field="group_by", label=label, names=each)


PASSES = 4
SWAPS_TRIED = 60  # for each pupil, in each pass
ATTEMPTS = 20  # shuffles, before needs that are hard to meet get a table more

Meetings = Mapping[int, Counter[int]]


def mix_groups(
    pupils: Sequence[int], rules: SeatingRules, earlier: Sequence[Iterable[Group]], seed: str
) -> list[Group]:
    """Shuffle, then swap pupils while that parts those who have met. `earlier` is by round."""
    if rules.size == 1:
        return [[pupil] for pupil in pupils]
    met, mixed = _weigh_meetings(earlier), []
    for level in LEVELS if rules.by_level else [None]:
        if alike := [pupil for pupil in pupils if rules.pool(pupil) == level]:
            groups = _fewest_groups(alike, rules, seed)
            seats = [(n, place) for n, group in enumerate(groups) for place in range(len(group))]
            for _ in range(PASSES):
                swapped = [_swap_seat(groups, *seat, met, rules) for seat in seats]
                if not any(swapped):
                    break
            mixed += groups
    # Numbering the tables level by level would tell every pupil's level.
    if rules.by_level:
        mixed = [mixed[index] for index in shuffled(len(mixed), f"tables:{seed}")]
    place_in_list = {pupil: place for place, pupil in enumerate(pupils)}
    return [sorted(group, key=lambda pupil: place_in_list[pupil]) for group in mixed]


def _weigh_meetings(earlier: Sequence[Iterable[Group]]) -> Meetings:
    met: dict[int, Counter[int]] = defaultdict(Counter)
    for number, groups in enumerate(earlier, start=1):
        # A recent meeting weighs a little more, so repeats that must come, come late.
        for group in groups:
            for pupil, other in permutations(group, 2):
                met[pupil][other] += len(earlier) + number
    return met


def _fewest_groups(pupils: Sequence[int], rules: SeatingRules, seed: str) -> list[Group]:
    least, tried = ceil(len(pupils) / rules.size), []
    for attempt in range(ATTEMPTS):
        label = f"groups:{seed}:{attempt}" if attempt else f"groups:{seed}"
        tried.append(_seat_pupils([pupils[n] for n in shuffled(len(pupils), label)], least, rules))
        if len(tried[-1]) == least:
            break
    return min(tried, key=len)


def _seat_pupils(pupils: Sequence[int], tables: int, rules: SeatingRules) -> list[Group]:
    """Seat those with needs first, each at the emptiest table that will do. The rest even it up."""
    groups: list[Group] = [[] for _ in range(tables)]
    with_needs = rules.apart.keys() | rules.together.keys()
    for party in rules.largest_parties_first(pupil for pupil in pupils if pupil in with_needs):
        groups.sort(key=len)
        table = next((group for group in groups if rules.fits(party, group)), None)
        if table is None:
            groups.append(list(party))
        else:
            table.extend(party)
    others = [pupil for pupil in pupils if pupil not in with_needs]
    sizes = [len(group) for group in groups]
    for _ in others:
        sizes[sizes.index(min(sizes))] += 1
    for group, size in zip(groups, sizes, strict=True):
        while len(group) < size:
            group.append(others.pop(0))
    return [group for group in groups if group]


def _swap_seat(
    groups: list[Group], number: int, place: int, met: Meetings, rules: SeatingRules
) -> bool:
    """Swap a table's pupil with one from a table nearby, if the two then meet fewer old mates."""

    def meetings_at(pupil: int, group: Group, leaving: int) -> int:
        return sum(met[pupil][other] for other in group if other != leaving)

    def may_replace(pupil: int, leaving: int, group: Group) -> bool:
        staying = [other for other in group if other != leaving]
        return leaving not in rules.together and rules.allows([pupil], staying)

    home = groups[number]
    pupil = home[place]
    if not (now := meetings_at(pupil, home, pupil)):
        return False
    for away in (groups[number + 1 :] + groups[:number])[: max(2, SWAPS_TRIED // len(home))]:
        for there, other in enumerate(away):
            then = meetings_at(pupil, away, other) + meetings_at(other, home, pupil)
            is_better = then < now + meetings_at(other, away, other)
            if is_better and may_replace(pupil, other, away) and may_replace(other, pupil, home):
                home[place], away[there] = other, pupil
                return True
    return False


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
