"""The starts that a game's numbers deal. docs/deals.md specifies them, so they never change."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from kitgen import progress
from kitgen.puzzle.game import Position
from kitgen.puzzle.shuffling import scramble

MOST_OF_A_LENGTH = 300  # or long puzzles, which are far more common, would crowd out short ones
State = TypeVar("State", bound=Hashable)


class Pool(NamedTuple):
    starts: Sequence[Position]
    distances: Mapping[Position, int]  # to the goal, in moves, of whatever positions are known

    def deal(self, number: int) -> Position:
        return self.starts[scramble(number % len(self.starts), len(self.starts), "pool")]


def thin_out(alike: Iterable[State], text: Callable[[State], str]) -> list[State]:
    """Sort starts of one length by their layouts, and keep some that are evenly spaced."""
    ordered = sorted(alike, key=text)
    count = min(len(ordered), MOST_OF_A_LENGTH)
    return [ordered[place * len(ordered) // count] for place in range(count)]


def choose_starts(
    starts: Iterable[State],
    distances: Mapping[State, int],
    lengths: range,
    text: Callable[[State], str],
) -> list[State]:
    """Keep some starts of each of these lengths, the shortest first."""
    by_length = defaultdict[int, list[State]](list)
    for start in starts:
        if distances.get(start, -1) in lengths:
            by_length[distances[start]].append(start)
    return [start for length in sorted(by_length) for start in thin_out(by_length[length], text)]


def measure_distances(
    starts: Iterable[State],
    neighbours: Callable[[State], Iterable[State]],
    is_won: Callable[[State], bool],
    most: int = 1_000_000,
) -> dict[State, int]:
    """Find how far from the goal each position is that these lead to, unless there are too many."""
    sources: dict[State, list[State]] = {start: [] for start in starts}
    waiting = deque(sources)
    while waiting:
        progress.poll()
        if len(sources) > most:
            return {}
        state = waiting.popleft()
        for reached in neighbours(state):
            if reached not in sources:
                sources[reached] = []
                waiting.append(reached)
            sources[reached].append(state)
    distances = dict.fromkeys(filter(is_won, sources), 0)
    waiting = deque(distances)
    while waiting:
        state = waiting.popleft()
        for source in sources[state]:
            if source not in distances:
                distances[source] = distances[state] + 1
                waiting.append(source)
    return distances
