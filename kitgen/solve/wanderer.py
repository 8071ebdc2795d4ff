"""A simulated player who wanders at random, and heads for the goal only once it is near."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache
from random import Random
from typing import TypeVar

PATIENCE = 30  # moves, before the player gives up
SIGHT = 2  # moves: a win that is this near is seen
State = TypeVar("State", bound=Hashable)


def wander(
    start: State,
    neighbours: Callable[[State], Sequence[State]],
    is_won: Callable[[State], bool],
    chances: Iterable[Random],
) -> Iterator[float]:
    """Play once for each source of chance, and give 1 for a win and 0 for a loss."""
    list_next = cache(neighbours)

    @cache
    def can_win(state: State, moves: int) -> bool:
        return is_won(state) or (moves > 0 and any(can_win(n, moves - 1) for n in list_next(state)))

    for chance in chances:
        state, seen = start, {start}
        for _ in range(PATIENCE):
            if can_win(state, SIGHT) or not (choices := list_next(state)):
                break
            fresh = [choice for choice in choices if choice not in seen] or choices
            state = fresh[int(chance.random() * len(fresh))]
            seen.add(state)
        yield float(can_win(state, SIGHT))
