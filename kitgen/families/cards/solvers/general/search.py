"""Search with every card known: for a shortest line of plays, or for any."""

from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from kitgen import progress
from kitgen.puzzle.deal import Verdict
from ...model import Rules
from ...rules.pile_roles import has_endless_talon
from .codes import Play, State
from .encoding import CodedRules
from .lost_states import make_loss_test
from .plays import Trail, list_plays, unwind_trail
from .safe_plays import find_safe_cards, make_safe_plays
from .scores import Weights, choose_search_weights, count_cost, fewest_moves, make_scorer
from .states import apply_play, is_won, state_key
from .steps import extend_trail, list_steps
from .summaries import make_summariser

# The test for a lost state is slow, so a search starts without it, and then skips most steps.
STATES_BEFORE_LOSS_TESTS = 200
LOSS_TEST_GAP = 3

# A state's score, minus its number, its cost so far, its depth, itself, and the way to it.
_Entry = tuple[int, int, int, int, State, Trail]


class Result(NamedTuple):
    verdict: Verdict
    line: list[Play]
    visited: int


def a_star_search(game: CodedRules, start: State, bound: int) -> Result:
    """Find a shortest line, one of the referee's moves at a time."""
    queue: list[tuple[int, int, int, State, Trail]] = [(0, 0, 0, start, None)]
    seen, visited = set[bytes](), 0
    while queue:
        _, minus_depth, _, state, trail = heappop(queue)
        if (key := state_key(game, state)) in seen:
            continue
        seen.add(key)
        if is_won(game, state):
            return Result(Verdict.SOLVED, unwind_trail(trail), visited)
        if visited >= bound:
            return Result(Verdict.UNKNOWN, [], visited)
        progress.poll()
        depth = 1 - minus_depth
        for play in sorted(list_plays(game, state, shortcuts=False)):
            reached = apply_play(game, state, play)
            visited += 1
            # Among equal estimates the deepest goes first, so the search runs straight at a win.
            estimate = depth + fewest_moves(game.rules, reached)
            heappush(queue, (estimate, -depth, visited, reached, (play, trail)))
    return Result(Verdict.UNSOLVABLE, [], visited)


def best_first_search(
    game: CodedRules, start: State, bound: int, weights: Weights | None = None
) -> Result:
    """Always go on from the most promising state, until one wins or none is left.

    One queue could spend the whole bound on what follows one early mistake. So the states at each
    stage of the game have their own, and the queues take turns.
    """
    rules = game.rules
    weights = weights or choose_search_weights(rules)
    safe, score = find_safe_cards(rules), make_scorer(rules, weights)
    summarise, is_lost = make_summariser(rules), make_loss_test(game)
    state, trail = make_safe_plays(game, safe, start, None)
    queues: dict[int, list[_Entry]] = {0: [(0, 0, 0, 0, state, trail)]}
    least_spent = dict([summarise(state)])
    visited, stage, last_score = 1, 0, 0
    while queues:
        if stage not in queues or queues[stage][0][0] >= last_score:  # it has stopped improving
            stage = min((each for each in queues if each > stage), default=min(queues))
        last_score, _, cost, depth, state, trail = heappop(queues[stage])
        if not queues[stage]:
            del queues[stage]
        if is_won(game, state):
            return Result(Verdict.SOLVED, unwind_trail(trail), visited)
        if visited >= bound:
            return Result(Verdict.UNKNOWN, [], visited)
        progress.poll()
        if visited > STATES_BEFORE_LOSS_TESTS and depth % LOSS_TEST_GAP == 0 and is_lost(state):
            continue
        for plays, reached in list_steps(game, state):
            reached, longer = make_safe_plays(game, safe, reached, extend_trail(trail, plays))
            key, spent = summarise(reached)
            if spent < least_spent.get(key, inf):
                least_spent[key] = spent
                visited += 1
                so_far = cost + count_cost(weights, plays)
                entry = so_far + score(reached), -visited, so_far, depth + 1, reached, longer
                its_stage = _find_stage(rules, reached, depth + 1)
                heappush(queues.setdefault(its_stage, []), entry)
    return Result(Verdict.UNSOLVABLE, [], visited)


def _find_stage(rules: Rules, state: State, depth: int) -> int:
    """Count how far the stock has gone, if it can run out for good, or else the steps made."""
    if not rules.stock or has_endless_talon(rules):
        return depth
    return state[-1][0] * len(rules.deck.cards) - len(state[rules.stock.index])
