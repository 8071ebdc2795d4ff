"""Say whether a position can still be won."""

from typing import NamedTuple

from kitgen.families.cards.model import Move, Position, Rules
from kitgen.families.cards.rules.effects import after
from kitgen.families.cards.rules.referee import legal_moves
from kitgen.families.cards.solvers.general import solver as general
from kitgen.progress import Progress
from kitgen.puzzle.deal import Deal, Verdict
from kitgen.solve.solvers import DEFAULT_BOUND, QUICK_BOUND, is_general, solve

SMALL_GAME = 16  # the most pieces for which every first move is searched


class FirstMoves(NamedTuple):
    winning: list[Move]
    losing: list[Move]


def can_be_won(
    rules: Rules, position: Position, progress: Progress, bound: int = DEFAULT_BOUND
) -> bool | None:
    """Give None where the search gave up."""
    verdict = solve(rules, position, progress, bound).verdict
    if verdict is Verdict.UNKNOWN and not is_general(rules):
        # A solver that only plays games out proves no loss, but an ending can be searched whole.
        verdict = general.solve(rules, position, QUICK_BOUND, progress).verdict
    return None if verdict is Verdict.UNKNOWN else verdict is Verdict.SOLVED


def first_moves(rules: Rules, deal: Deal, progress: Progress) -> FirstMoves | None:
    """Sort a small game's legal first moves, if every one can be decided."""
    if rules.hides_cards or len(rules.deck.cards) > SMALL_GAME:
        return None
    found = FirstMoves([], [])
    for move in legal_moves(rules, deal.start):
        reached = after(rules, deal.start, move)
        wins = move == deal.key[0] or can_be_won(rules, reached, progress, QUICK_BOUND)
        if wins is None:
            return None
        (found.winning if wins else found.losing).append(move)
    return found
