"""Count moves that cannot be avoided. No move lowers the count by more than one, as A* needs."""

from functools import partial
from itertools import pairwise
from operator import getitem

from kitgen.families.cards.model import Pile, Rules
from kitgen.families.cards.solvers.general.encoding import DOWN, Memo, State, coded
from kitgen.families.cards.solvers.general.scores import misplaced, must_clear
from kitgen.puzzle.caching import cached_on_owner


def fewest_moves(rules: Rules, state: State) -> int:
    total = sum(map(getitem, _by_pile(rules), state))
    # A removal takes two cards at once.
    return max(0, total - rules.goal.left + 1) // 2 if rules.removal else total


@cached_on_owner
def _by_pile(rules: Rules) -> tuple[Memo[bytes, int], ...]:
    first_twin = coded(rules).first_twin
    shared = {n: Memo(partial(_needed, rules, rules.piles[n])) for n in set(first_twin)}
    return tuple(shared[first] for first in first_twin)


def _needed(rules: Rules, pile: Pile, cards: bytes) -> int:
    goal, takes = rules.goal, {other.rule.take for other in rules.piles}
    must_go = must_clear(rules, pile.index)
    if not cards or any(other.rule.runs_leave for other in rules.piles):
        return 0
    if goal.kind == "left":
        return len(cards)
    if _leaves_unasked(rules, pile):
        return 0
    if rules.removal:
        return len(cards) if must_go and takes == {"top"} and goal.kind == "empty" else 0
    if goal.kind == "position":
        wrong = misplaced(rules, pile.index, cards) if _is_in_plain_order(rules) else 0
        return wrong if takes == {"top"} else 0
    if must_go and pile.rule.take == "top":
        return len(cards)
    if "group" in takes or not (must_go or goal.kind == "runs"):
        return 0
    faces, running = [code % DOWN for code in cards], coded(rules).running[pile.index]
    breaks = sum(above not in running[below] for below, above in pairwise(faces))
    return breaks + (must_go or not _could_end_a_run(rules, pile, faces[0]))


def _is_in_plain_order(rules: Rules) -> bool:
    return rules.lowest == 1 and rules.sets_lowest is None


def _leaves_unasked(rules: Rules, pile: Pile) -> bool:
    """See if a pile's cards can leave as refills, which are no moves, or several at a time."""
    in_bulk = pile is rules.waste or (pile is rules.stock and bool(rules.waste or rules.row))
    return in_bulk or any(other.refill == pile.index for other in rules.piles)


def _could_end_a_run(rules: Rules, pile: Pile, code: int) -> bool:
    build, rank = pile.rule.build, rules.deck.faces[code - 1].rank
    first = {"up": 1, "down": rules.deck.ranks, "lower": rules.deck.ranks}.get(build.rank)
    return build.wrap or first in (None, rank)
