"""Count moves that cannot be avoided. No move lowers the count by more than one, as A* needs."""

from functools import partial
from itertools import pairwise
from operator import getitem

from kitgen.families.cards.model import Pile, Rules
from kitgen.families.cards.solvers.general.encoding import (
    DOWN,
    Memo,
    State,
    encode_rules,
    memo_for_each_pile,
)
from kitgen.families.cards.solvers.general.scores import count_misplaced, must_be_emptied
from kitgen.puzzle.caching import cached_on_owner


def fewest_moves(rules: Rules, state: State) -> int:
    total = sum(map(getitem, _tabulate_moves_needed(rules), state))
    # A removal takes two cards at once.
    return max(0, total - rules.goal.left + 1) // 2 if rules.removal else total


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
