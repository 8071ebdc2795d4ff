"""Share pupils into even groups that mix differently each round."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence

from kitgen.solve.deal_numbers import shuffled

Group = list[str]
PASSES = 4


def even_sizes(count: int, size: int) -> list[int]:
    """Use the fewest groups of no more than `size`, differing by one at most."""
    groups = -(-count // size)
    return [count // groups + (place < count % groups) for place in range(groups)]


def mix_groups(
    pupils: Sequence[str], size: int, earlier: Sequence[Iterable[Group]], seed: str
) -> list[Group]:
    """Shuffle, then swap pupils while that parts those who have met. `earlier` is by round."""
    if size == 1:
        return [[pupil] for pupil in pupils]
    met: dict[str, Counter[str]] = defaultdict(Counter)
    for number, groups in enumerate(earlier, start=1):
        # A recent meeting weighs a little more, so repeats that must come, come late.
        for group in groups:
            for pupil in group:
                met[pupil].update(
                    {other: len(earlier) + number for other in group if other != pupil}
                )
    order = (pupils[index] for index in shuffled(len(pupils), f"groups:{seed}"))
    groups = [[next(order) for _ in range(count)] for count in even_sizes(len(pupils), size)]

    def staleness(pupil: str, group: Group, leaving: str) -> int:
        return sum(met[pupil][other] for other in group if other != leaving)

    for _ in range(PASSES):
        swaps = [
            _swap(groups, n, place, staleness)
            for n, g in enumerate(groups)
            for place in range(len(g))
        ]
        if not any(swaps):
            break
    place_in_roster = {pupil: place for place, pupil in enumerate(pupils)}
    return [sorted(group, key=place_in_roster.__getitem__) for group in groups]


def _swap(
    groups: list[Group], number: int, place: int, staleness: Callable[[str, Group, str], int]
) -> bool:
    home = groups[number]
    pupil = home[place]
    if not (now := staleness(pupil, home, pupil)):
        return False
    for away in (groups[number + 1 :] + groups[:number])[: max(2, 60 // len(home))]:
        for there, other in enumerate(away):
            then = staleness(pupil, away, other) + staleness(other, home, pupil)
            if then < now + staleness(other, away, other):
                home[place], away[there] = other, pupil
                return True
    return False


def seat_joiners(
    groups: dict[int, Group],
    joiners: Sequence[str],
    size: int,
    can_join: Callable[[str, int], bool],
) -> tuple[dict[int, Group], list[Group]]:
    """Seat joiners where there is room and the deal suits them. The rest form new groups."""
    groups = {number: list(group) for number, group in groups.items()}

    def seat(pupil: str, most: int) -> bool:
        open_groups = [n for n, group in groups.items() if len(group) < most and can_join(pupil, n)]
        if open_groups:
            groups[min(open_groups, key=lambda n: len(groups[n]))].append(pupil)
        return bool(open_groups)

    left = [pupil for pupil in joiners if size == 1 or not seat(pupil, size)]
    # One too many at a table is kinder than one pupil alone.
    if len(left) == 1 and size > 1 and seat(left[0], size + 1):
        left = []
    waiting = iter(left)
    return groups, [[next(waiting) for _ in range(count)] for count in even_sizes(len(left), size)]
