"""Estimate how much work a state has left: as a score to guide a search, and as a lower bound."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from operator import getitem
from typing import NamedTuple

from kitgen.puzzle.caching import cached_on_owner
from ...model import Pile, Rules
from ...rules.pile_roles import is_cell, is_parking_pile
from .encoding import DOWN, UNKNOWN, CodedRules, Memo, State, encode_rules, memo_for_each_pile

Scorer = Callable[[State], int]  # the lower, the nearer to a win
PileScores = tuple[Memo[bytes, int], ...]  # by pile and its cards: its share of a score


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
    on_own_suit: int  # a card that lies on a lower one of its suit, and so must move twice
    mixed_run: int  # a change of suit within a run, where only a run of one suit moves


SEARCH_WEIGHTS = Weights(10, 74, 100, 241, 100, 79, 80, 20, 33, 100, 0, 0, 0, 50, 20, 5, 20, 20)
TIPS_WEIGHTS = Weights(0, 30, 24, 50, 60, 10, 0, 0, 40, 100, 10, 4, 0, 50, 44, 3, 0, 0)
LOOKAHEAD_WEIGHTS = Weights(4, 53, 63, 50, 204, 1, 0, 2, 39, 681, 33, 4, 1, 50, 44, 3, 0, 20)


@cached_on_owner
def make_scorer(rules: Rules, weights: Weights) -> Scorer:
    scores, per_redeal = tabulate_scores(rules, weights), weights.redeal
    return lambda state: sum(map(getitem, scores, state)) + per_redeal * state[-1][0]


@cached_on_owner
def tabulate_scores(rules: Rules, weights: Weights) -> PileScores:
    game = encode_rules(rules, True)  # more piles are twins so, and share their scores
    homes = [pile for pile in rules.piles if not must_be_emptied(rules, pile)]
    burials_count = bool(weights.buried or weights.low_and_deep or weights.on_own_suit)
    low_cards_first = burials_count and any(home.rule.build.rank == "up" for home in homes)
    return memo_for_each_pile(game, partial(_score_pile, game, weights, low_cards_first))


def must_be_emptied(rules: Rules, pile: Pile) -> bool:
    if rules.goal.kind == "empty":
        return pile.index in rules.goal.piles
    return pile.index not in rules.goal.piles


def _score_pile(
    game: CodedRules, weights: Weights, low_cards_first: bool, pile: Pile, cards: bytes
) -> int:
    rules, size, highest = game.rules, len(cards), game.rules.deck.ranks
    if rules.goal.kind == "position":
        return weights.card * count_misplaced(rules, pile, cards)
    if not must_be_emptied(rules, pile) and rules.goal.kind != "runs":
        gives_cards_back = pile.first_rank is not None and pile.index in rules.givers
        return weights.lopsided * size * size if gives_cards_back else 0
    if pile in (rules.stock, rules.waste):
        return weights.in_talon * size
    if pile.rule.take == "pile":
        # It is one move, however many cards. Keeping one rank on top leaves matches for the end.
        is_kept = bool(cards) and game.ranks[cards[-1] % DOWN] == highest
        return weights.card // 5 if is_kept else weights.card * bool(cards)
    if is_cell(rules, pile):
        return weights.in_cell * size
    down = sum(code >= DOWN for code in cards)
    total = weights.face_down * down + weights.deep_down * down * (down - 1) // 2
    ranks = [game.ranks[code % DOWN] for code in cards]  # 0 for an unknown card
    if not pile.sources:
        total += size * (weights.in_reserve + weights.covering * _count_places_under(game, pile))
    elif is_parking_pile(rules, pile):
        over = sum(above > below > 0 for n, below in enumerate(ranks) for above in ranks[n + 1 :])
        fallen = highest - min(ranks, default=highest)
        total += weights.card * size + weights.parked_over * over + weights.parked_top * fallen
    else:
        may_follow = game.may_follow[pile.index]
        known = [(a, b) for a, b in pairwise(cards) if a < UNKNOWN and b < UNKNOWN]
        breaks = sum(above not in may_follow[below] for below, above in known)
        total += weights.card * size + weights.break_in_run * breaks
        if pile.rule.take == "suited run":
            changes = sum(
                (a - 1) // highest != (b - 1) // highest for a, b in known if b in may_follow[a]
            )
            total += weights.mixed_run * changes
        if cards and pile.rule.empty != "none":
            total += weights.occupied
    if low_cards_first:
        total += _score_burials(weights, highest, cards, ranks)
    return total


def _score_burials(weights: Weights, highest: int, cards: bytes, ranks: list[int]) -> int:
    total, lowest, above = 0, highest, len(cards)
    lowest_of_suit: dict[int, int] = {}  # by the code before the suit's first
    for code, rank in zip(cards, ranks, strict=True):
        above -= 1
        if not rank:
            continue
        total += weights.low_and_deep * above * (highest - rank) // highest
        if rank > lowest:
            total += weights.buried
        else:
            lowest = rank
        if rank > lowest_of_suit.get(suit := code % DOWN - rank, highest):
            total += weights.on_own_suit
        else:
            lowest_of_suit[suit] = rank
    return total


def _count_places_under(game: CodedRules, pile: Pile) -> int:
    found, row = set[Pile](), {pile}
    while row := {under for over in row for under in game.covers[over.index]}:
        found |= row
    return len(found)


def count_misplaced(rules: Rules, pile: Pile, cards: bytes) -> int:
    """Count the pieces that lie on or above the first that is not where the goal has it."""
    in_place = 0
    for code, wanted in zip(cards, rules.goal.position[pile.index], strict=False):
        if rules.deck.faces[code - 1] != wanted:
            break
        in_place += 1
    return len(cards) - in_place


def fewest_moves(rules: Rules, state: State) -> int:
    total = sum(map(getitem, _tabulate_moves_needed(rules), state))
    if not rules.removal:
        return total
    at_once = max(2, rules.removal.most_cards)
    return max(0, total - rules.goal.left + at_once - 1) // at_once


@cached_on_owner
def _tabulate_moves_needed(rules: Rules) -> tuple[Memo[bytes, int], ...]:
    return memo_for_each_pile(encode_rules(rules), partial(_count_moves_needed, rules))


def _count_moves_needed(rules: Rules, pile: Pile, cards: bytes) -> int:
    goal, takes = rules.goal, {other.rule.take for other in rules.piles}
    must_go = must_be_emptied(rules, pile)
    if not cards or any(other.rule.runs_leave for other in rules.piles):
        return 0
    if goal.kind == "left":
        return len(cards)
    # Cards that are turned leave several at a time, and a refill is no move.
    is_turned = pile is rules.waste or (pile is rules.stock and (rules.waste or rules.row))
    if is_turned or any(other.refill == pile.index for other in rules.piles):
        return 0
    if rules.closing_rows or "pile" in takes:  # a move empties one pile at most
        return int(must_go and not rules.removal and goal.kind != "position")
    if rules.removal:
        return len(cards) if must_go and takes == {"top"} and goal.kind == "empty" else 0
    if goal.kind == "position":
        starts_from_one = rules.lowest == 1 and rules.sets_lowest is None
        return count_misplaced(rules, pile, cards) if starts_from_one and takes == {"top"} else 0
    if must_go and pile.rule.take == "top":
        return len(cards)
    if "group" in takes or not (must_go or goal.kind == "runs"):
        return 0
    codes = [code % DOWN for code in cards]
    may_follow = encode_rules(rules).may_follow[pile.index]
    breaks = sum(above not in may_follow[below] for below, above in pairwise(codes))
    bottom_can_stay = not must_go and _can_start_a_whole_run(rules, pile, codes[0])
    return breaks if bottom_can_stay else breaks + 1


def _can_start_a_whole_run(rules: Rules, pile: Pile, code: int) -> bool:
    build, rank = pile.rule.build, rules.deck.faces[code - 1].rank
    first = {"up": 1, "down": rules.deck.ranks, "lower": rules.deck.ranks}.get(build.rank)
    return build.wrap or first in (None, rank)
