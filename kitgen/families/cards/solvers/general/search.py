"""Search with every card known: for a shortest line of plays, or for any."""

from heapq import heappop, heappush
from typing import NamedTuple

from kitgen import progress
from kitgen.puzzle.deal import Verdict
from .encoding import CodedRules, Play, State
from .plays import Trail, list_plays, unwind_trail
from .safe_plays import find_safe_cards, make_safe_plays
from .scores import SEARCH_WEIGHTS, fewest_moves, make_scorer
from .states import apply_play, is_won, state_key


class Result(NamedTuple):
    verdict: Verdict
    line: list[Play]
    visited: int


def a_star_search(game: CodedRules, start: State, bound: int) -> Result:
    """Find a shortest line, one of the referee's moves at a time."""
    queue: list[tuple[int, int, int, State, Trail]] = [(0, 0, 0, start, None)]
    seen, visited = set[bytes](), 0
    while queue:
        _, minus_depth, _, state, trail = heappop(queue)
        if (key := state_key(game, state, shortcuts=False)) in seen:
            continue
        seen.add(key)
        if is_won(game, state):
            return Result(Verdict.SOLVED, unwind_trail(trail), visited)
        if visited >= bound:
            return Result(Verdict.UNKNOWN, [], visited)
        progress.poll()
        depth = 1 - minus_depth
        for play in sorted(list_plays(game, state, shortcuts=False)):
            reached = apply_play(game, state, play)
            visited += 1
            # Among equal estimates the deepest goes first, so the search runs straight at a win.
            estimate = depth + fewest_moves(game.rules, reached)
            heappush(queue, (estimate, -depth, visited, reached, (play, trail)))
    return Result(Verdict.UNSOLVABLE, [], visited)


def best_first_search(game: CodedRules, start: State, bound: int) -> Result:
    """Always go on from the most promising state, until one wins or none is left."""
    safe, score = find_safe_cards(game.rules), make_scorer(game.rules, SEARCH_WEIGHTS)
    state, trail = make_safe_plays(game, safe, start, None)
    queue, seen = [(0, 0, 0, state, trail)], {state_key(game, state)}
    while queue:
        _, _, spent, state, trail = heappop(queue)
        if is_won(game, state):
            return Result(Verdict.SOLVED, unwind_trail(trail), len(seen))
        if len(seen) >= bound:
            return Result(Verdict.UNKNOWN, [], len(seen))
        progress.poll()
        spent += SEARCH_WEIGHTS.move
        for play in list_plays(game, state):
            reached = apply_play(game, state, play)
            reached, longer_trail = make_safe_plays(game, safe, reached, (play, trail))
            if (key := state_key(game, reached)) not in seen:
                seen.add(key)
                heappush(queue, (spent + score(reached), -len(seen), spent, reached, longer_trail))
    return Result(Verdict.UNSOLVABLE, [], len(seen))
