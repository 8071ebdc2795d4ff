"""See that a state is lost, because some card can never leave even under relaxed rules."""

from collections.abc import Callable
from functools import partial

from kitgen.puzzle.caching import cached_on_owner
from ...model import Rules
from ...rules.pile_roles import features_used, has_transfers, is_parking_pile
from .codes import State
from .encoding import CodedRules, encode_rules
from .free_runs import find_free_runs
from .open_talon import is_lost_with_open_talon, with_open_talon
from .stuck_runs import has_stuck_card

PARKING_FEATURES = {"deal", "sources", "empty", "hidden", "goal.empty"}


def make_loss_test(game: CodedRules) -> Callable[[State], bool]:
    """Give a test for one search. It may miss a lost state, but never takes one that can be won."""
    rules = game.rules
    if runs := find_free_runs(rules):
        return partial(has_stuck_card, game, runs)
    if _only_parks(rules):
        return partial(_has_buried_rank, game)
    if not has_transfers(rules) and (relaxed := with_open_talon(rules)):
        return partial(is_lost_with_open_talon, encode_rules(relaxed), {})
    return lambda state: False


@cached_on_owner
def _only_parks(rules: Rules) -> bool:
    """See if cards only wait in piles for homes that rise from the lowest rank, in any suit."""
    homes = [pile for pile in rules.piles if pile.index not in rules.goal.piles]
    waiting = [pile for pile in rules.piles if pile not in homes and pile is not rules.stock]
    return (
        bool(rules.stock and homes and features_used(rules) <= PARKING_FEATURES)
        and all(is_parking_pile(rules, pile) for pile in waiting)
        and not any(home.index in rules.givers or home.deal for home in homes)
        and {(h.rule.build.rank, h.rule.build.wrap, h.first_rank) for h in homes}
        == {("up", False, 1)}
    )


def _has_buried_rank(game: CodedRules, state: State) -> bool:
    """Count how many of each rank could go home, if the stock's cards came just when wanted."""
    rules, ranks = game.rules, game.ranks
    assert rules.stock
    home, within_reach = [0] * (rules.deck.ranks + 1), [0] * (rules.deck.ranks + 1)
    parked, homes = [], 0
    for index, cards in enumerate(state[:-1]):
        if index == rules.stock.index:
            for code in cards:
                within_reach[ranks[code]] += 1
        elif index not in rules.goal.piles:
            homes += 1
            for rank in range(1, len(cards) + 1):
                home[rank] += 1
        elif cards:
            parked.append([ranks[code] for code in cards])
            within_reach[ranks[cards[-1]]] += 1
    heaps = [(heap, home[:]) for heap in parked]
    has_moved = True
    while has_moved:
        has_moved, most = False, [homes]
        for rank in range(1, len(home)):
            most.append(min(most[-1], home[rank] + within_reach[rank]))
        for heap, used in heaps:  # each may use all that there are, but no place twice
            while heap and used[heap[-1]] < most[heap[-1]]:
                used[heap.pop()] += 1
                has_moved = True
                if heap:
                    within_reach[heap[-1]] += 1
    return any(heap for heap, _ in heaps)
