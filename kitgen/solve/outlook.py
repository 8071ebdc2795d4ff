"""Say whether a position can still be won."""

from typing import NamedTuple

from kitgen.progress import Progress
from kitgen.puzzle.deal import Deal, Verdict
from kitgen.puzzle.game import Move, Position, Rules
from kitgen.solve.solvers import DEFAULT_BOUND, QUICK_BOUND, solve, solver_for

SMALL_GAME = 16  # the most pieces for which every first move is searched


class FirstMoves(NamedTuple):
    winning: list[Move]
    losing: list[Move]


def can_be_won(
    rules: Rules, position: Position, progress: Progress, bound: int = DEFAULT_BOUND
) -> bool | None:
    """Give None where the search gave up."""
    verdict = solve(rules, position, progress, bound).verdict
    if verdict is Verdict.UNKNOWN and (search := solver_for(rules).search_ending):
        # A solver that only plays games out proves no loss, but an ending can be searched whole.
        verdict = search(rules, position, QUICK_BOUND, progress).verdict
    return None if verdict is Verdict.UNKNOWN else verdict is Verdict.SOLVED


def first_moves(rules: Rules, deal: Deal, progress: Progress) -> FirstMoves | None:
    """Sort a small game's legal first moves, if every one can be decided."""
    if rules.hides_pieces or rules.piece_count > SMALL_GAME:
        return None
    found, referee = FirstMoves([], []), rules.family.referee
    for move in referee.legal_moves(rules, deal.start):
        reached = referee.after(rules, deal.start, move)
        wins = move == deal.key[0] or can_be_won(rules, reached, progress, QUICK_BOUND)
        if wins is None:
            return None
        (found.winning if wins else found.losing).append(move)
    return found
