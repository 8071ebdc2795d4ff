"""Look for a win in a hurry. This search leaves plays out, so it never proves a loss."""

from collections import defaultdict
from heapq import heappop, heappush

from kitgen import progress
from kitgen.puzzle.deal import Verdict
from .encoding import CodedRules, State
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

# A card to move, and what the foundations then hold.
Idea = tuple[int, bytes]
# A play that waits to be made: its guessed score, minus its number, its idea, how often that had
# been tried, the cost so far, the state before it, and the way on through it.
_Entry = tuple[int, int, Idea, int, int, State, Trail]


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
    queue: list[_Entry] = [(0, 0, (0, b""), 0, 0, start, None)]
    seen, tries, number = set[Summary](), defaultdict[Idea, int](int), 0
    while queue and len(seen) < bound:
        guess, order, idea, counted, cost, state, trail = heappop(queue)
        if penalty := weights.repeat * (tries[idea] - counted):
            heappush(queue, (guess + penalty, order, idea, tries[idea], cost, state, trail))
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
        tries[idea] += 1
        burden, next_cards = _find_next_cards(game, homes, state)
        own_score = score(state) + weights.on_next * burden
        held = b"".join([state[home][-1:] for home in homes])
        for play in list_plays(game, state, split_runs=False):
            source, target, count, turns = play
            so_far = cost + weights.move + weights.turn * turns + weights.shift * (count - 1)
            guess = so_far + own_score + score_play(game, scores, state, play)
            if target >= 0:
                guess += weights.on_next * count * (next_cards[target] - next_cards[source])
            idea = 0 if turns else state[source][-count], held
            counted, number = tries[idea], number + 1
            guess += weights.repeat * counted
            heappush(queue, (guess, -number, idea, counted, so_far, state, (play, trail)))
    return Result(Verdict.UNKNOWN, [], len(seen))


def _find_next_cards(game: CodedRules, homes: list[int], state: State) -> tuple[int, list[int]]:
    """Give how many cards lie on those that the homes need now, and how many each pile needs."""
    row, burden, by_pile = b"\0".join(state), 0, [0] * len(state)
    for home in homes:
        for code in game.accepts[home][state[home]]:
            if (place := row.find(code)) >= 0:
                burden += row.find(0, place) - place - 1
                by_pile[row.count(0, 0, place)] += 1
    return burden, by_pile
