"""Look for a win in a hurry. This search leaves plays out, so it never proves a loss."""

from collections import defaultdict
from heapq import heappop, heappush

from kitgen import progress
from kitgen.puzzle.deal import Verdict
from .encoding import DOWN, CodedRules, State
from .plays import Trail, list_plays, unwind_trail
from .safe_plays import find_safe_cards, make_safe_plays
from .scores import (
    Weights,
    choose_search_weights,
    list_rising_homes,
    make_scorer,
    score_play,
    tabulate_scores,
)
from .search import Result
from .states import apply_play, is_won
from .summaries import Summary, make_summariser

# By card: how often the search has moved it, while the foundations held the same cards.
Tries = list[int]
# A play that waits to be made: its guessed score, minus its number, its card, its Tries and what
# they then said of it, the cost so far, the state before it, and the way on through it.
_Entry = tuple[int, int, int, Tries, int, int, State, Trail]


def greedy_search(
    game: CodedRules, start: State, bound: int, weights: Weights | None = None
) -> Result:
    """Always make the play that promises most. Most never have their turn, so need no state.

    A search that is stuck makes the same few plays in every order. So a play counts for less each
    time that its card has been moved, anywhere in the search, with the foundations as they are.
    """
    rules = game.rules
    weights = weights or choose_search_weights(rules)
    safe, summarise, homes = (
        find_safe_cards(rules),
        make_summariser(rules),
        list_rising_homes(rules),
    )
    score, scores = make_scorer(rules, weights), tabulate_scores(rules, weights)
    move, turn, shift, repeat = weights.move, weights.turn, weights.shift, weights.repeat
    queue: list[_Entry] = [(0, 0, 0, [0], 0, 0, start, None)]
    all_tries = defaultdict[State, Tries](lambda: [0] * 2 * DOWN)
    seen, number = set[Summary](), 0
    while queue and len(seen) < bound:
        guess, order, card, tries, counted, cost, state, trail = heappop(queue)
        if penalty := repeat * (tries[card] - counted):
            heappush(queue, (guess + penalty, order, card, tries, tries[card], cost, state, trail))
            continue
        if trail:
            state = apply_play(game, state, trail[0])
        state, trail = make_safe_plays(game, safe, state, trail)
        if (summary := summarise(state)) in seen:
            continue
        if is_won(game, state):
            return Result(Verdict.SOLVED, unwind_trail(trail), len(seen))
        progress.poll()
        seen.add(summary)
        tries[card] += 1
        tries = all_tries[tuple(map(state.__getitem__, homes))]
        burden, per_card = _score_next_cards(game, weights.on_next, homes, state)
        own_score = score(state) + burden
        for play in list_plays(game, state, split_runs=False):
            source, target, count, turns = play
            so_far = cost + move + turn * turns + shift * (count - 1)
            guess = so_far + own_score + score_play(game, scores, state, play)
            if target >= 0:
                guess += count * (per_card[target] - per_card[source])
            card = 0 if turns else state[source][-count]
            counted, number = tries[card], number - 1
            guess += repeat * counted
            heappush(queue, (guess, number, card, tries, counted, so_far, state, (play, trail)))
    return Result(Verdict.UNKNOWN, [], len(seen))


def _score_next_cards(
    game: CodedRules, weight: int, homes: list[int], state: State
) -> tuple[int, list[int]]:
    """Score what lies on the cards that the homes need now, and one more card on each pile."""
    row, burden, per_card = b"\0".join(state), 0, [0] * len(state)
    for home in homes if weight else ():
        for code in game.accepts[home][state[home]]:
            if (place := row.find(code)) >= 0:
                burden += weight * (row.find(0, place) - place - 1)
                per_card[row.count(0, 0, place)] += weight
    return burden, per_card
