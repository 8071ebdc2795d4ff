"""Best-first search with every card known: for a shortest line, or for any."""

from heapq import heappop, heappush
from operator import getitem
from typing import NamedTuple

from kitgen.families.cards.solvers.general.effects import played
from kitgen.families.cards.solvers.general.encoding import CodedRules, State
from kitgen.families.cards.solvers.general.lower_bound import fewest_moves
from kitgen.families.cards.solvers.general.plays import Play, plays
from kitgen.families.cards.solvers.general.safe_plays import after_safe_plays, safe_cards
from kitgen.families.cards.solvers.general.scores import SEARCHING, Weights, pile_scores
from kitgen.families.cards.solvers.general.states import is_won, state_key
from kitgen.progress import Progress
from kitgen.puzzle.deal import Verdict

Trail = tuple[Play, "Trail"] | None  # the last play, and those before it


class Found(NamedTuple):
    verdict: Verdict
    line: list[Play]
    visited: int


def unwound(trail: Trail) -> list[Play]:
    line = []
    while trail:
        play, trail = trail
        line.append(play)
    return line[::-1]


def shortest_line(
    game: CodedRules, start: State, goal: State, bound: int, progress: Progress
) -> Found:
    """Search by A*, one of the referee's moves at a time."""
    queue: list[tuple[int, int, int, State, Trail]] = [(0, 0, 0, start, None)]
    seen, visited = set[bytes](), 0
    while queue:
        _, backwards, _, state, trail = heappop(queue)
        if (known_as := state_key(game, state, shortcuts=False)) in seen:
            continue
        seen.add(known_as)
        if is_won(game, state, goal):
            return Found(Verdict.SOLVED, unwound(trail), visited)
        if visited >= bound:
            return Found(Verdict.UNKNOWN, [], visited)
        progress.poll()
        depth = 1 - backwards
        for play in sorted(plays(game, state, shortcuts=False)):
            reached = played(game, state, play)
            visited += 1
            # Among equal estimates the deepest goes first, so the search runs straight at a win.
            cost = depth + fewest_moves(game.rules, reached)
            heappush(queue, (cost, -depth, visited, reached, (play, trail)))
    return Found(Verdict.UNSOLVABLE, [], visited)


def any_line(
    game: CodedRules,
    start: State,
    goal: State,
    bound: int,
    progress: Progress,
    weights: Weights = SEARCHING,
) -> Found:
    """Always go on from the most promising state, until one wins or none is left."""
    safe, scores = safe_cards(game.rules), pile_scores(game.rules, weights)
    first = after_safe_plays(game, safe, start, [])
    queue: list[tuple[int, int, int, State, Trail]] = [(0, 0, 0, first, None)]
    seen = {state_key(game, first)}
    while queue:
        _, _, spent, state, trail = heappop(queue)
        if is_won(game, state, goal):
            return Found(Verdict.SOLVED, _with_safe_plays(game, start, unwound(trail)), len(seen))
        if len(seen) >= bound:
            return Found(Verdict.UNKNOWN, [], len(seen))
        progress.poll()
        spent += weights.move
        for play in plays(game, state):
            reached = after_safe_plays(game, safe, played(game, state, play), [])
            if (known_as := state_key(game, reached)) not in seen:
                seen.add(known_as)
                cost = spent + sum(map(getitem, scores, reached))
                heappush(queue, (cost, -len(seen), spent, reached, (play, trail)))
    return Found(Verdict.UNSOLVABLE, [], len(seen))


def _with_safe_plays(game: CodedRules, state: State, chosen: list[Play]) -> list[Play]:
    safe, line = safe_cards(game.rules), list[Play]()
    state = after_safe_plays(game, safe, state, line)
    for play in chosen:
        line.append(play)
        state = after_safe_plays(game, safe, played(game, state, play), line)
    return line
