"""Find a board's shortest key, or prove that it has none."""

from collections.abc import Iterable, Iterator
from functools import cache
from heapq import nsmallest
from itertools import pairwise
from random import Random

from kitgen import progress
from kitgen.puzzle.deal import Outcome, Verdict
from kitgen.puzzle.logic import Solver
from kitgen.small_puzzles.solving import add_known_lengths, impossible, shortest
from kitgen.solve.wanderer import wander
from ..model import Board, Rules, list_places, locate_cells
from ..rules.referee import after, legal_moves
from . import dealing
from .invariants import find_invariant
from .space import Space, State, Target, find_target, space_of

EFFORT = 4  # a state takes this many times the memory of the smallest
FIRST_WIDTH = 12
SMALL_BOARD = 16  # places
Trail = dict[State, State | None]  # where each state was reached from
Found = tuple[list[State] | Verdict, int]  # a path or why there is none, and the states visited


def solve(rules: Rules, start: Board, bound: int) -> Outcome:
    if why := find_invariant(rules, start):
        return impossible(1, why)
    space = space_of(rules, start)
    search = _search_ever_wider if rules.only_takes else _search_breadth_first
    path, visited = search(space, space.encode(start), find_target(space, start), bound // EFFORT)
    if path is Verdict.UNSOLVABLE:
        return impossible(visited)
    if isinstance(path, Verdict):
        return Outcome(path, visited=visited)
    board, key = start, []
    for _, state in pairwise(path):
        reached = ((move, after(rules, board, move)) for move in legal_moves(rules, board))
        move, board = next(pair for pair in reached if space.encode(pair[1]) == state)
        key.append(move)
    return shortest(tuple(key), visited)


def _trace(trail: Trail, end: State) -> list[State]:
    path = [end]
    while (earlier := trail[path[-1]]) is not None:
        path.append(earlier)
    return path[::-1]


def _expand(
    space: Space, layer: Iterable[State], trail: Trail, most: int, backwards: bool = False
) -> list[State]:
    """Give the new states that are one move on. Stop early once the trail has the `most`."""
    fresh = []
    for state in layer:
        progress.poll()
        for reached in space.list_next(state, backwards):
            if reached not in trail:
                trail[reached] = state
                fresh.append(reached)
        if len(trail) > most:
            break
    return fresh


def _search_breadth_first(space: Space, start: State, target: Target, most: int) -> Found:
    """Where one state is the goal, also search back from it, and meet half-way."""
    ahead: Trail = {start: None}
    behind: Trail = {target.pieces: None} if target.is_exact else {}
    front, rear = [start], list(behind)
    met = [start] if target.is_met(start) else []
    while not met:
        visited = len(ahead) + len(behind)
        if visited > most:
            return Verdict.UNKNOWN, visited
        if not front:
            return Verdict.UNSOLVABLE, len(ahead)
        if rear and len(rear) < len(front):
            rear = _expand(space, rear, behind, most, backwards=True)
            met = [state for state in rear if state in ahead]
        else:
            front = _expand(space, front, ahead, most)
            met = [state for state in front if state in behind or target.is_met(state)]
    rest = _trace(behind, met[0])[::-1][1:] if behind else []
    return _trace(ahead, met[0]) + rest, len(ahead) + len(behind)


def _search_ever_wider(space: Space, start: State, target: Target, most: int) -> Found:
    """Where every move takes a piece, all keys are equally long, so follow only the tidiest boards.

    A search that was wide enough to leave none out has tried everything.
    """
    points = locate_cells(space.rules.grid, space.blank.shape)
    homes = [points[space.cells_of(piece)[0]] for piece in target.pieces] or points
    # Whole numbers, since sums of fractions round differently from one Python to the next.
    total_x, total_y = map(sum, zip(*homes, strict=True))
    stretch = 3 if space.rules.grid == "triangle" else 1

    @cache
    def measure_reach(piece: int) -> int:
        x, y = points[space.cells_of(piece)[0]]
        return (x * len(homes) - total_x) ** 2 + stretch * (y * len(homes) - total_y) ** 2

    width, visited = FIRST_WIDTH, 0
    while True:
        trail: Trail = {start: None}
        layer, is_whole = [start], True
        while layer:
            if won := next(filter(target.is_met, layer), None):
                return _trace(trail, won), visited + len(trail)
            if len(layer) > width:
                is_whole = False
                layer = nsmallest(width, layer, key=lambda state: sum(map(measure_reach, state)))
            layer = _expand(space, layer, trail, most - visited)
            if visited + len(trail) > most:
                return Verdict.UNKNOWN, visited + len(trail)
        if is_whole:
            return Verdict.UNSOLVABLE, len(trail)
        width, visited = 4 * width, visited + len(trail)


def play_wandering(rules: Rules, start: Board, chances: Iterable[Random]) -> Iterator[float]:
    space = space_of(rules, start)
    return wander(space.encode(start), space.list_next, find_target(space, start).is_met, chances)


def solver_for(rules: Rules) -> Solver:
    # Only where moves cannot be undone can a first move lose, and only a small board soon shows it.
    can_lose = any(
        rule.takes or {(-x, -y) for x, y in rule.vectors} != set(rule.vectors)
        for rule in rules.move_rules
    )
    sorts = can_lose and len(list_places(rules.usual)) <= SMALL_BOARD
    return add_known_lengths(
        Solver(
            solve, solve, play_wandering, play_wandering, effort=EFFORT, sorts_first_moves=sorts
        ),
        dealing,
    )
