"""Estimate how much work a state has left: as a score to guide a search, and as a lower bound."""

from collections.abc import Callable
from functools import partial
from itertools import combinations, pairwise, starmap
from operator import eq, getitem, lt
from typing import NamedTuple

from kitgen.puzzle.caching import cached_on_owner
from ...model import Pile, Rules
from ...rules.pile_roles import has_endless_talon, is_cell, is_foundation, is_parking_pile
from .codes import DOWN, UNKNOWN, Memo, Play, State
from .encoding import CodedRules, encode_rules, memo_for_each_pile
from .states import apply_play, transfer_alone

Scorer = Callable[[State], int]  # the lower, the nearer to a win
PileScores = tuple[Memo[bytes, int], ...]  # by pile and its cards: its share of a score
SMALL_DECK = 32  # cards: a search can then afford to care twice as much for a short key
_FACE_DOWN = bytes(range(DOWN, 2 * DOWN))


class Weights(NamedTuple):
    """What each feature counts for. tools/fit_weights.py fits them by play."""

    move: int = 0  # each play so far
    turn: int = 0  # each turn of the stock so far
    shift: int = 0  # each card so far that has moved on top of another: for greedy_search
    repeat: int = 0  # each earlier try of a play's card: for greedy_search
    card: int = 0  # that must still leave its pile
    in_talon: int = 0  # the same, in the stock or the waste
    high_in_talon: int = 0  # how far its rank is above the middle: others may need it to lie on
    in_cell: int = 0
    in_reserve: int = 0  # a pile that nothing goes on
    occupied: int = 0  # a pile that would take any card if it were empty
    low_base: int = 0  # how low such a pile's bottom card is, which leaves less to build on it
    buried: int = 0  # a card that lies on one which the foundations need sooner
    on_next: int = 0  # a card that lies on one which a foundation needs now: for greedy_search
    low_and_deep: int = 0  # the cards on each card, times how soon it is needed
    break_in_run: int = 0
    mixed_run: int = 0  # a change of suit within a run, where only a run of one suit moves
    face_down: int = 0
    deep_down: int = 0  # each pair of face-down cards in a pile
    covering: int = 0  # each place that a card lies on, directly or not
    lopsided: int = 0  # the square of a foundation's height
    redeal: int = 0
    parked_over: int = 0  # each pair of parked cards that are the wrong way round
    parked_equal: int = 0  # each pair of one rank
    parked_top: int = 0  # how low a parked pile's top card has fallen


SEARCH_WEIGHTS = Weights(
    move=22, turn=3, card=74, in_talon=100, in_cell=154, in_reserve=100, occupied=70, buried=45,
    break_in_run=55, mixed_run=35, face_down=100, redeal=50,
    parked_over=12, parked_equal=-7, parked_top=8,
)  # fmt: skip
# For a game with foundations and no stock, in which room to move is everything.
OPEN_WEIGHTS = Weights(
    move=55, shift=35, repeat=225, card=55, in_cell=240, in_reserve=125, occupied=55, low_base=22,
    buried=42, on_next=38, break_in_run=120, mixed_run=45, face_down=250,
)  # fmt: skip
# For a game that is won by putting runs together, with no foundations to feed.
SORTING_WEIGHTS = Weights(
    move=6, card=74, in_talon=74, in_cell=154, in_reserve=100, occupied=30, break_in_run=80,
    mixed_run=40, face_down=200, redeal=50,
)  # fmt: skip
LOOKAHEAD_WEIGHTS = Weights(
    move=4, card=53, in_talon=63, in_cell=50, in_reserve=204, low_and_deep=2, break_in_run=39,
    mixed_run=20, face_down=681, deep_down=33, covering=4, lopsided=1, redeal=50,
    parked_over=44, parked_equal=-15, parked_top=7,
)  # fmt: skip
# Where the talon goes round without end, a card that is left in it is still to be had.
ENDLESS_TALON_WEIGHTS = Weights(
    move=12, turn=6, card=107, in_talon=76, high_in_talon=8, in_cell=50, in_reserve=204,
    low_and_deep=2, break_in_run=39, mixed_run=20, face_down=990, deep_down=47, covering=4,
    lopsided=3,
)  # fmt: skip
# These set each deal's level, so they are not fitted again.
TIPS_WEIGHTS = Weights(
    card=30, in_talon=24, in_cell=50, in_reserve=60, occupied=10, break_in_run=40, face_down=100,
    deep_down=10, covering=4, redeal=50, parked_over=44, parked_top=3,
)  # fmt: skip


def choose_search_weights(rules: Rules) -> Weights:
    if rules.goal.kind == "runs" or any(pile.rule.runs_leave for pile in rules.piles):
        weights = SORTING_WEIGHTS
    elif not rules.stock and any(is_foundation(rules, pile) for pile in rules.piles):
        weights = OPEN_WEIGHTS
    else:
        weights = SEARCH_WEIGHTS
    if len(rules.deck.cards) > SMALL_DECK:
        return weights
    return weights._replace(move=2 * weights.move, turn=2 * weights.turn, shift=2 * weights.shift)


def choose_lookahead_weights(rules: Rules) -> Weights:
    return ENDLESS_TALON_WEIGHTS if has_endless_talon(rules) else LOOKAHEAD_WEIGHTS


def count_cost(weights: Weights, plays: tuple[Play, ...]) -> int:
    cost = 0
    for _, _, _, turns in plays:
        cost += weights.move + weights.turn * turns
    return cost


@cached_on_owner
def tabulate_scores(rules: Rules, weights: Weights) -> PileScores:
    """Give each pile's share of a score. Redeals are no part of it."""
    game = encode_rules(rules, True)  # more piles are twins so, and share their scores
    return memo_for_each_pile(game, partial(_make_pile_scorer, game, weights))


@cached_on_owner
def make_scorer(rules: Rules, weights: Weights) -> Scorer:
    scores, per_redeal = tabulate_scores(rules, weights), weights.redeal
    return lambda state: sum(map(getitem, scores, state)) + per_redeal * state[-1][0]


def score_play(game: CodedRules, scores: PileScores, state: State, play: Play) -> int:
    """Give what a play adds to the piles' scores. Most change only two, so need no new state."""
    source, target, count, turns = play
    if target >= 0 and not turns and (pair := transfer_alone(game, state, source, target, count)):
        giver, taker = scores[source], scores[target]
        return giver[pair[0]] - giver[state[source]] + taker[pair[1]] - taker[state[target]]
    reached = apply_play(game, state, play)
    return sum(map(getitem, scores, reached)) - sum(map(getitem, scores, state))


@cached_on_owner
def list_rising_homes(rules: Rules) -> list[int]:
    homes = (pile for pile in rules.piles if not must_be_emptied(rules, pile))
    return [home.index for home in homes if home.rule.build.rank == "up"]


def must_be_emptied(rules: Rules, pile: Pile) -> bool:
    if rules.goal.kind == "empty":
        return pile.index in rules.goal.piles
    return pile.index not in rules.goal.piles


def _make_pile_scorer(game: CodedRules, weights: Weights, pile: Pile) -> Callable[[bytes], int]:
    rules = game.rules
    if rules.goal.kind == "position":
        return lambda cards: weights.card * count_misplaced(rules, pile, cards)
    if not must_be_emptied(rules, pile) and rules.goal.kind != "runs":
        gives_cards_back = pile.first_rank is not None and pile.index in rules.givers
        return lambda cards: weights.lopsided * len(cards) ** 2 if gives_cards_back else 0
    if pile in (rules.stock, rules.waste):
        middle = (rules.deck.ranks + 1) // 2
        costs = [
            weights.in_talon + weights.high_in_talon * ((r or middle) - middle)
            for r in game.ranks * 2
        ]
        return lambda cards: sum(map(costs.__getitem__, cards))
    if pile.rule.take == "pile":
        return partial(_score_whole_pile, game, weights)
    if is_cell(rules, pile):
        return lambda cards: weights.in_cell * len(cards)
    is_parking, highest = is_parking_pile(rules, pile), rules.deck.ranks
    in_reserve = weights.in_reserve + weights.covering * _count_places_under(game, pile)
    burials_count = list_rising_homes(rules) and (weights.buried or weights.low_and_deep)
    rank_of = bytes(game.ranks) * 2  # face up or down, and 0 for an unknown card
    can_be_refilled = pile.rule.empty != "none"
    score_join = Memo(partial(_score_join, game, weights, pile)).__getitem__

    def score_heap(cards: bytes) -> int:
        down = len(cards) - len(cards.lstrip(_FACE_DOWN))
        total = weights.face_down * down + weights.deep_down * down * (down - 1) // 2
        if is_parking:
            return total + _score_parked(weights, highest, cards.translate(rank_of))
        if burials_count:
            total += _score_burials(weights, highest, cards.translate(rank_of))
        if not pile.sources:
            return total + in_reserve * len(cards)
        if cards and can_be_refilled:
            total += weights.occupied + weights.low_base * (highest - rank_of[cards[0]])
        return total + weights.card * len(cards) + sum(map(score_join, pairwise(cards[down:])))

    return score_heap


def _score_whole_pile(game: CodedRules, weights: Weights, cards: bytes) -> int:
    """Count one move, however many cards. Keeping one rank on top leaves matches for the end."""
    if not cards:
        return 0
    is_kept = game.ranks[cards[-1] % DOWN] == game.rules.deck.ranks
    return weights.card // 5 if is_kept else weights.card


def _score_parked(weights: Weights, highest: int, ranks: bytes) -> int:
    total = weights.card * len(ranks) + weights.parked_top * (highest - min(ranks, default=highest))
    pairs = list(combinations(ranks.replace(b"\0", b""), 2))  # of known cards: beneath, then above
    total += weights.parked_over * sum(starmap(lt, pairs))
    return total + weights.parked_equal * sum(starmap(eq, pairs))


def _score_burials(weights: Weights, highest: int, ranks: bytes) -> int:
    total, lowest, above = 0, highest, len(ranks)
    for rank in ranks:
        above -= 1
        if rank > lowest:
            total += weights.buried
        elif rank:
            lowest = rank
        if rank:
            total += weights.low_and_deep * above * (highest - rank) // highest
    return total


def _score_join(game: CodedRules, weights: Weights, pile: Pile, pair: tuple[int, int]) -> int:
    """Score one face-up card lying on another."""
    (below, above), faces = pair, game.rules.deck.faces
    if UNKNOWN in pair:
        return 0
    if above not in game.may_follow[pile.index][below]:
        return weights.break_in_run
    is_mixed = pile.rule.take == "suited run" and faces[below - 1].suit != faces[above - 1].suit
    return weights.mixed_run if is_mixed else 0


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
    return memo_for_each_pile(encode_rules(rules), lambda p: partial(_count_moves_needed, rules, p))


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
