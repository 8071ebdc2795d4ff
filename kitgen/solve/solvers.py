"""Solve a position with its family's solver or by breadth-first search, and replay the key."""

from collections import deque
from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from kitgen import progress
from kitgen.puzzle.deal import Deal, Outcome, Verdict, replay_once
from kitgen.puzzle.game import Key, Move, Position, Rules
from kitgen.puzzle.logic import Solver

MOST_RANDOM_MOVES = 200
DEFAULT_BOUND = 2_000_000
QUICK_BOUND = 100_000  # for sifting deals, where a hard one can be passed over
SMALL_GAME = 16  # the most pieces for which every first move is searched


def search_breadth_first(rules: Rules, start: Position, bound: int) -> Outcome:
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


def map_positions(
    rules: Rules, start: Position, most: int
) -> dict[Position, list[Position]] | None:
    """Give each position that a start leads to, with where it leads, unless there are too many."""
    referee, mapped, waiting = rules.family.referee, {}, [start]
    for position in waiting:
        moves = referee.legal_moves(rules, position)
        mapped[position] = [referee.after(rules, position, move) for move in moves]
        waiting += [each for each in dict.fromkeys(mapped[position]) if each not in waiting]
        if len(waiting) > most:
            return None
    return mapped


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


def solver_for(rules: Rules) -> Solver:
    choose = rules.family.solver_for
    return choose(rules) if choose else BREADTH_FIRST


def solve(rules: Rules, start: Position, bound: int = DEFAULT_BOUND) -> Outcome:
    return _replay_key(rules, start, solver_for(rules).solve(rules, start, bound))


def quick_solve(rules: Rules, start: Position) -> Outcome:
    progress.poll()
    outcome = solver_for(rules).quick_solve(rules, start, QUICK_BOUND)
    return _replay_key(rules, start, outcome)


def _replay_key(rules: Rules, start: Position, outcome: Outcome) -> Outcome:
    if outcome.verdict is Verdict.SOLVED:
        replay_once(outcome, rules, start)  # raises BadKey unless it wins
    return outcome


class FirstMoves(NamedTuple):
    winning: list[Move]
    losing: list[Move]


def can_be_won(rules: Rules, position: Position, bound: int = DEFAULT_BOUND) -> bool | None:
    """Give None where the search gave up."""
    verdict = solve(rules, position, bound).verdict
    if verdict is Verdict.UNKNOWN and (search := solver_for(rules).search_ending):
        # A solver that only plays games out proves no loss, but an ending can be searched whole.
        verdict = search(rules, position, QUICK_BOUND).verdict
    return None if verdict is Verdict.UNKNOWN else verdict is Verdict.SOLVED


def first_moves(rules: Rules, deal: Deal) -> FirstMoves | None:
    """Sort a small game's legal first moves, if every one can be decided."""
    if (
        rules.hides_pieces
        or rules.piece_count > SMALL_GAME
        or not solver_for(rules).sorts_first_moves
    ):
        return None
    found, referee = FirstMoves([], []), rules.family.referee
    for move in referee.legal_moves(rules, deal.start):
        reached = referee.after(rules, deal.start, move)
        wins = move == deal.key[0] or can_be_won(rules, reached, QUICK_BOUND)
        if wins is None:
            return None
        (found.winning if wins else found.losing).append(move)
    return found
