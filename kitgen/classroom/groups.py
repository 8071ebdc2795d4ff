"""Share pupils into even groups that meet their needs, and mix differently each round."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from heapq import heapify, heapreplace

from kitgen.activity.level import LEVELS
from kitgen.classroom.seating_rules import Group, SeatingRules
from kitgen.puzzle.shuffling import shuffled

PASSES = 4
ATTEMPTS = 20  # shuffles, before needs that are hard to meet get a table more

Meetings = Mapping[int, Counter[int]]


def mix_groups(
    pupils: Sequence[int], rules: SeatingRules, earlier: Sequence[Iterable[Group]], seed: str
) -> list[Group]:
    """Shuffle, then swap pupils while that parts those who have met. `earlier` is by round."""
    if rules.size == 1:
        return [[pupil] for pupil in pupils]
    met, mixed = _meetings(earlier), []
    for level in LEVELS if rules.by_level else [None]:
        if alike := [pupil for pupil in pupils if level in (None, rules.levels[pupil])]:
            groups = _fewest_groups(alike, rules, seed)
            for _ in range(PASSES):
                seats = [
                    (n, place) for n, group in enumerate(groups) for place in range(len(group))
                ]
                if not sum(_swap(groups, *seat, met, rules) for seat in seats):
                    break
            mixed += groups
    # Numbering the tables level by level would tell every pupil's level.
    if rules.by_level:
        mixed = [mixed[index] for index in shuffled(len(mixed), f"tables:{seed}")]
    place_in_roster = {pupil: place for place, pupil in enumerate(pupils)}
    return [sorted(group, key=place_in_roster.__getitem__) for group in mixed]


def _meetings(earlier: Sequence[Iterable[Group]]) -> Meetings:
    met: dict[int, Counter[int]] = defaultdict(Counter)
    for number, groups in enumerate(earlier, start=1):
        # A recent meeting weighs a little more, so repeats that must come, come late.
        for group in groups:
            for pupil in group:
                met[pupil].update(
                    {other: len(earlier) + number for other in group if other != pupil}
                )
    return met


def _fewest_groups(pupils: Sequence[int], rules: SeatingRules, seed: str) -> list[Group]:
    least, tried = -(-len(pupils) // rules.size), []
    for attempt in range(ATTEMPTS):
        label = f"groups:{seed}:{attempt}" if attempt else f"groups:{seed}"
        tried.append(_seated([pupils[n] for n in shuffled(len(pupils), label)], least, rules))
        if len(tried[-1]) == least:
            break
    return min(tried, key=len)


def _seated(pupils: Sequence[int], tables: int, rules: SeatingRules) -> list[Group]:
    """Seat those with needs first, each at the emptiest table that will do. The rest even it up."""
    groups: list[Group] = [[] for _ in range(tables)]
    bound = [pupil for pupil in pupils if pupil in rules.apart or pupil in rules.together]
    for party in sorted(rules.parties(bound), key=len, reverse=True):
        groups.sort(key=len)
        fits = (g for g in groups if len(g) + len(party) <= rules.size and rules.allows(party, g))
        if (table := next(fits, None)) is None:
            groups.append(table := [])
        table += party
    free = [pupil for pupil in pupils if pupil not in rules.apart and pupil not in rules.together]
    sizes = [(len(group), place) for place, group in enumerate(groups)]
    heapify(sizes)
    for _ in free:
        heapreplace(sizes, (sizes[0][0] + 1, sizes[0][1]))
    waiting = iter(free)
    for size, place in sorted(sizes, key=lambda table: table[1]):
        groups[place] += [next(waiting) for _ in range(size - len(groups[place]))]
    return [group for group in groups if group]


def _swap(groups: list[Group], number: int, place: int, met: Meetings, rules: SeatingRules) -> bool:
    def staleness(pupil: int, group: Group, leaving: int) -> int:
        return sum(met[pupil][other] for other in group if other != leaving)

    def may_replace(pupil: int, leaving: int, group: Group) -> bool:
        staying = [other for other in group if other != leaving]
        return leaving not in rules.together and rules.allows([pupil], staying)

    home = groups[number]
    pupil = home[place]
    if not (now := staleness(pupil, home, pupil)):
        return False
    for away in (groups[number + 1 :] + groups[:number])[: max(2, 60 // len(home))]:
        for there, other in enumerate(away):
            then = staleness(pupil, away, other) + staleness(other, home, pupil)
            fresher = then < now + staleness(other, away, other)
            if fresher and may_replace(pupil, other, away) and may_replace(other, pupil, home):
                home[place], away[there] = other, pupil
                return True
    return False
