"""The solver that any family gets: it needs only the referee."""

from collections import deque
from collections.abc import Iterable, Iterator
from random import Random

from kitgen.progress import Progress
from kitgen.puzzle.deal import Outcome, Verdict
from kitgen.puzzle.game import Key, Move, Position, Rules
from kitgen.puzzle.logic import Solver

MOST_RANDOM_MOVES = 200


def search_breadth_first(rules: Rules, start: Position, bound: int, progress: Progress) -> Outcome:
    """Find a shortest key, or prove that there is none, within so many positions."""
    referee = rules.family.referee
    came_from: dict[Position, tuple[Position, Move] | None] = {start: None}
    waiting = deque([start])
    while waiting:
        progress.poll()
        position = waiting.popleft()
        if referee.won(rules, position):
            key, is_fair = _trace_key(came_from, position), not rules.hides_any(start)
            return Outcome(Verdict.SOLVED, key, True, is_fair, len(came_from))
        if len(came_from) > bound:
            return Outcome(Verdict.UNKNOWN, visited=len(came_from))
        for move in referee.legal_moves(rules, position):
            if (reached := referee.after(rules, position, move)) not in came_from:
                came_from[reached] = position, move
                waiting.append(reached)
    return Outcome(Verdict.UNSOLVABLE, visited=len(came_from))


def _trace_key(came_from: dict[Position, tuple[Position, Move] | None], end: Position) -> Key:
    moves = []
    while step := came_from[end]:
        end, move = step
        moves.append(move)
    return tuple(reversed(moves))


def play_at_random(rules: Rules, start: Position, chances: Iterable[Random]) -> Iterator[float]:
    """Play a deal once for each source of chance, and give 1 for a win and 0 for a loss."""
    referee = rules.family.referee
    for chance in chances:
        position = start
        for _ in range(MOST_RANDOM_MOVES):
            if referee.won(rules, position) or not (moves := referee.legal_moves(rules, position)):
                break
            position = referee.after(rules, position, chance.choice(moves))
        yield float(referee.won(rules, position))


BREADTH_FIRST = Solver(search_breadth_first, search_breadth_first, play_at_random, play_at_random)
