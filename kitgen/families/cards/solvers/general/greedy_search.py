"""Look for a win in a hurry. This search leaves plays out, so it never proves a loss."""

from collections import defaultdict
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from operator import getitem
from typing import NamedTuple

from kitgen import progress
from kitgen.puzzle.deal import Verdict
from .codes import DOWN, Play, State
from .encoding import CodedRules
from .plays import Trail, list_plays, unwind_trail
from .safe_plays import find_safe_cards, make_safe_plays
from .scores import (
    Weights,
    choose_search_weights,
    count_cost,
    list_rising_homes,
    score_play,
    tabulate_scores,
)
from .search import Result
from .states import apply_play, is_won
from .summaries import Summary, make_summariser


class _Node(NamedTuple):
    state: State
    trail: Trail
    cost: int  # of the plays so far
    tries: list[int]  # by card. All the nodes with the same foundations share it


# A play that waits for its turn.
_Offer = tuple[
    int,  # its guessed score
    int,  # its place among equals
    Play,
    int,  # its card, or 0 for a removal or a play that uses the stock
    int,  # how many tries of that card the guess allows for
    _Node,  # where it is made from
]


def greedy_search(
    game: CodedRules, start: State, bound: int, weights: Weights | None = None
) -> Result:
    """Always make the play that promises most. Most never have their turn, so need no state.

    A search that is stuck makes the same few plays in every order. So the weight `repeat` counts
    against a play for each time that its card has been moved, anywhere in the search, with the
    foundations as they are. Redeals count only as turns.
    """
    rules, weights = game.rules, weights or choose_search_weights(game.rules)
    safe, summarise = find_safe_cards(rules), make_summariser(rules)
    homes, all_tries = list_rising_homes(rules), defaultdict[State, list[int]](lambda: [0] * DOWN)
    queue, seen, places = list[_Offer](), set[Summary](), count(0, -1)  # the newest goes first
    trail: Trail = None
    state, cost = start, 0
    while len(seen) < bound:
        state, trail = make_safe_plays(game, safe, state, trail)
        if is_won(game, state):
            return Result(Verdict.SOLVED, unwind_trail(trail), len(seen))
        if (summary := summarise(state)) not in seen:
            progress.poll()
            seen.add(summary)
            tries = all_tries[tuple(map(state.__getitem__, homes))]
            _offer_plays(game, weights, _Node(state, trail, cost, tries), queue, places)
        if not queue:
            break
        play, node = _take_best_offer(weights, queue)
        state, trail = apply_play(game, node.state, play), (play, node.trail)
        cost = node.cost + count_cost(weights, (play,)) + weights.shift * max(0, play[2] - 1)
    return Result(Verdict.UNKNOWN, [], len(seen))


def _offer_plays(
    game: CodedRules, weights: Weights, node: _Node, queue: list[_Offer], places: Iterator[int]
) -> None:
    state, _, cost, tries = node
    scores, repeat = tabulate_scores(game.rules, weights), weights.repeat
    burden, per_card = _score_next_cards(game, weights.on_next, state)
    after_a_move = cost + weights.move + burden + sum(map(getitem, scores, state))
    for play in list_plays(game, state, split_runs=False):
        source, target, cards, turns = play
        guess, card = after_a_move + score_play(game, scores, state, play), 0
        if turns:
            guess += weights.turn * turns
        elif target >= 0:
            card = state[source][-cards] % DOWN
            guess += cards * (per_card[target] - per_card[source])
            if cards > 1:
                guess += weights.shift * (cards - 1)
        heappush(queue, (guess + repeat * tries[card], next(places), play, card, tries[card], node))


def _take_best_offer(weights: Weights, queue: list[_Offer]) -> tuple[Play, _Node]:
    """Take the first offer whose guess is up to date, and count that as a try of its card."""
    while True:
        guess, place, play, card, counted, node = heappop(queue)
        tried = node.tries[card]
        if not (penalty := weights.repeat * (tried - counted)):
            node.tries[card] += 1
            return play, node
        heappush(queue, (guess + penalty, place, play, card, tried, node))


def _score_next_cards(game: CodedRules, weight: int, state: State) -> tuple[int, list[int]]:
    """Score what lies on the cards that the homes need now, and one more card on each pile."""
    row, burden, per_card = b"\0".join(state), 0, [0] * len(state)
    for home in list_rising_homes(game.rules) if weight else ():
        for code in game.accepts[home][state[home]]:
            if (place := row.find(code)) >= 0:
                burden += weight * (row.find(0, place) - place - 1)
                per_card[row.count(0, 0, place)] += weight
    return burden, per_card
