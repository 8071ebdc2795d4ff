"""Guess how much work a state has left, pile by pile, so that each pile is scored only once."""

from functools import partial
from itertools import pairwise
from typing import NamedTuple

from kitgen.families.cards.model import Pile, Rules
from kitgen.families.cards.rules.pile_roles import is_cell, parks
from kitgen.families.cards.solvers.general.encoding import DOWN, UNKNOWN, CodedRules, Memo, coded
from kitgen.puzzle.caching import cached_on_owner

Scores = tuple[Memo[bytes, int], ...]  # by pile and its cards


class Weights(NamedTuple):
    """What each feature of a pile counts for. They are whole numbers, and were fitted by play."""

    move: int  # each play so far
    card: int  # that must still leave its pile
    in_talon: int  # the same, in the stock or the waste
    in_cell: int
    in_reserve: int  # a pile that nothing goes on
    occupied: int  # a pile that would take any card if it were empty
    buried: int  # a card that lies on one which the foundations need sooner
    low_and_deep: int  # the cards on each card, times how soon it is needed
    break_in_run: int
    face_down: int
    deep_down: int  # each pair of face-down cards in a pile
    covering: int  # each place that a card lies on, directly or not
    lopsided: int  # the square of a foundation's height
    redeal: int
    parked_over: int  # each pair of parked cards that are the wrong way round
    parked_top: int  # how low a parked pile's top card has fallen


SEARCHING = Weights(10, 74, 100, 241, 100, 79, 80, 20, 33, 100, 0, 0, 0, 50, 20, 5)
BY_THE_TIPS = Weights(0, 30, 24, 50, 60, 10, 0, 0, 40, 100, 10, 4, 0, 50, 44, 3)
PLAYING = Weights(4, 53, 63, 50, 204, 1, 0, 2, 39, 681, 33, 4, 1, 50, 44, 3)


@cached_on_owner
def pile_scores(rules: Rules, weights: Weights) -> Scores:
    game = coded(rules, True)
    shared = {n: Memo(partial(_score, game, rules.piles[n], weights)) for n in set(game.first_twin)}
    redeals = Memo[bytes, int](lambda used: weights.redeal * used[0])
    return (*(shared[first] for first in game.first_twin), redeals)


def must_clear(rules: Rules, index: int) -> bool:
    goal = rules.goal
    return goal.kind == "left" or (index in goal.piles) == (goal.kind == "empty")


def _score(game: CodedRules, pile: Pile, w: Weights, cards: bytes) -> int:
    rules, size = game.rules, len(cards)
    if rules.goal.kind == "position":
        return w.card * misplaced(rules, pile.index, cards)
    clears = must_clear(rules, pile.index)
    if not clears and rules.goal.kind != "runs":
        return (
            w.lopsided * size * size * (pile.first_rank is not None and pile.index in rules.givers)
        )
    if pile in (rules.stock, rules.waste):
        return w.in_talon * size
    if is_cell(rules, pile):
        return w.in_cell * size
    down = sum(code >= DOWN for code in cards)
    total = w.face_down * down + w.deep_down * down * (down - 1) // 2
    total += size * (w.card if pile.sources else w.in_reserve + w.covering * _covered(game, pile))
    ranks = [game.ranks[code % DOWN] for code in cards]
    if parks(rules, pile):
        over = sum(above > below > 0 for n, below in enumerate(ranks) for above in ranks[n + 1 :])
        fallen = rules.deck.ranks - min(ranks, default=rules.deck.ranks)
        total += w.parked_over * over + w.parked_top * fallen
    elif pile.sources:
        running = game.running[pile.index]
        known = [(a, b) for a, b in pairwise(cards) if a < UNKNOWN and b < UNKNOWN]
        total += w.break_in_run * sum(above not in running[below] for below, above in known)
        total += w.occupied * (size > 0 and pile.rule.empty != "none")
    if _builds_upwards(rules):
        lowest = top = rules.deck.ranks
        for depth, rank in enumerate(ranks):
            if rank:
                total += w.buried * (rank > lowest)
                total += w.low_and_deep * (size - depth - 1) * (top - rank) // top
                lowest = min(lowest, rank)
    return total


@cached_on_owner
def _builds_upwards(rules: Rules) -> bool:
    return any(p.rule.build.rank == "up" and not must_clear(rules, p.index) for p in rules.piles)


def _covered(game: CodedRules, pile: Pile) -> int:
    found, newest = set[Pile](), {pile}
    while newest := {under for over in newest for under in game.covers[over.index]}:
        found |= newest
    return len(found)


def misplaced(rules: Rules, index: int, cards: bytes) -> int:
    """Count the pieces that lie on or above the first that is out of place."""
    faces, wanted = rules.deck.faces, rules.goal.position[index]
    right = [*(faces[code - 1] == card for code, card in zip(cards, wanted, strict=False)), False]
    return len(cards) - right.index(False)
