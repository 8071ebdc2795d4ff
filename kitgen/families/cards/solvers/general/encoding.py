"""Rules and positions as bytes and look-up tables. The referee's own functions fill the tables."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import NamedTuple, TypeVar

from kitgen.puzzle.caching import cached_on_owner
from ...model import Pile, Position, Rules
from ...rules.building import build_objection, landing_objection
from ...rules.pile_roles import is_cell, is_never_split
from ...rules.symmetry import pile_likeness

K = TypeVar("K")
V = TypeVar("V")

# A pile is a bytes object of card codes, which count from 1. After the piles come the redeals used.
State = tuple[bytes, ...]
# The source, the target, how many cards, and how often the stock is used first. A play of no cards
# only uses the stock. A removal's target is ~ the other card's pile, or ~ its own if it goes alone.
# For a set it is ~ a number with the bit SET << n for each pile n: see list_removal_sources.
Play = tuple[int, int, int, int]
SET = 64  # more than any pile's index
UNKNOWN = 127  # a card that the player has not seen
DOWN = 128  # added to a card that lies face down
MEMO_SIZE = 30_000


class Memo(dict[K, V]):
    """Computes each value when it is first asked for. A hit is quicker than an lru_cache's."""

    def __init__(self, compute: Callable[[K], V]) -> None:
        self._compute = compute

    def __missing__(self, key: K) -> V:
        if len(self) >= MEMO_SIZE:
            self.clear()
        value = self[key] = self._compute(key)
        return value


class Source(NamedTuple):
    """A pile that cards can move from, and where they can go."""

    pile: Pile
    lifts: Memo[bytes, tuple[tuple[int, int], ...]]  # how many cards, and the one that must fit
    targets: tuple[int, ...]  # by their build rule
    other_kinds: tuple[int, ...]  # those of them that are not of its own kind
    dealt_onto: tuple[int, ...]
    cells: tuple[int, ...]  # through which it can move a run one card at a time


@dataclass(frozen=True, eq=False)
class CodedRules:
    rules: Rules
    ranks: tuple[int, ...]  # by code, and 0 where that is no known card
    may_land: tuple[Memo[int, frozenset[int]], ...]  # by pile and its top card, 0 for none
    may_follow: tuple[Memo[int, frozenset[int]], ...]  # the same, for what continues a run
    accepts: tuple[Memo[bytes, frozenset[int]], ...]  # by pile and its cards, so none if it is full
    sources: tuple[Source, ...]
    twins: tuple[slice, ...]  # neighbouring piles that no rule tells apart
    first_twin: tuple[int, ...]  # by pile
    covers: tuple[tuple[Pile, ...], ...]  # by pile: those that it lies on
    turns_freely: bool  # turning the stock changes nothing but the waste's top card
    has_side_effects: bool  # a card can turn up, refill a pile or leave by itself
    only_tops_count: tuple[int, ...]  # piles whose covered cards can never matter again
    goal: State = ()  # where the goal is a position; its codes depend on the deal's lowest rank


@cached_on_owner
def encode_rules(rules: Rules, rows_unseen: bool = False) -> CodedRules:
    """Make the tables. To one who cannot see the rows to come, their piles are twins."""
    likeness = partial(pile_likeness, rules, rows_unseen=rows_unseen)
    groups = [list(piles) for _, piles in groupby(rules.piles, likeness)]
    may_land, may_follow, accepts, sources = [], [], [], []
    for group in groups:
        first, cells = group[0], _find_cells(rules, group[0])
        landing = Memo(partial(_find_cards_that_land, rules, first))
        following = Memo(partial(_find_cards_that_follow, rules, first))
        accepted = Memo(partial(_find_cards_accepted, first, landing))
        lifts = Memo(partial(_list_lifts, rules, "run" if cells else first.rule.take, following))
        for pile in group:
            may_land.append(landing)
            may_follow.append(following)
            accepts.append(accepted)
            near = (p for p in rules.piles if pile.index not in p.out_of_reach)
            targets = tuple(p.index for p in near if pile.index in p.sources - p.dealers)
            dealt_onto = tuple(p.index for p in rules.piles if pile.index in p.dealers)
            other_kinds = tuple(n for n in targets if rules.piles[n].kind != pile.kind)
            if targets or dealt_onto:
                sources.append(Source(pile, lifts, targets, other_kinds, dealt_onto, cells))
    ranks = {code: card.rank for code, card in enumerate(rules.deck.faces, start=1)}
    return CodedRules(
        rules=rules,
        ranks=tuple(ranks.get(code, 0) for code in range(DOWN)),
        may_land=tuple(may_land),
        may_follow=tuple(may_follow),
        accepts=tuple(accepts),
        sources=tuple(sources),
        twins=tuple(slice(g[0].index, g[-1].index + 1) for g in groups if len(g) > 1),
        first_twin=tuple(group[0].index for group in groups for _ in group),
        covers=tuple(tuple(p for p in rules.piles if q.index in p.covered_by) for q in rules.piles),
        turns_freely=_turns_freely(rules),
        has_side_effects=any(
            pile.face_down
            or pile.refill is not None
            or pile.rule.runs_leave
            or pile.rule.closes_gaps
            for pile in rules.piles
        ),
        only_tops_count=_find_piles_known_by_their_top(rules),
    )


def list_removal_sources(source: int, target: int) -> list[int]:
    """List the piles that a removal takes a card from, in order."""
    if ~target < SET:
        return sorted({source, ~target})
    return [index for index in range((~target // SET).bit_length()) if ~target & SET << index]


def _find_piles_known_by_their_top(rules: Rules) -> tuple[int, ...]:
    whole = [pile for pile in rules.piles if pile.rule.take == "pile"]
    stay_covered = all(is_never_split(rules, pile) and not pile.capacity for pile in whole)
    counts_no_cards = rules.goal.kind in ("empty", "all_on")
    return tuple(pile.index for pile in whole) if stay_covered and counts_no_cards else ()


def encode(rules: Rules, position: Position) -> State:
    """Code each card by its place in the order, so that one set of tables serves every deal."""
    codes, ranks, lowest = rules.deck.codes, rules.deck.ranks, position.lowest
    piles = []
    for cards, face_down in zip(position, position.face_down, strict=True):
        pile = [codes[card] - card.rank + (card.rank - lowest) % ranks + 2 for card in cards]
        pile[:face_down] = [code + DOWN for code in pile[:face_down]]
        piles.append(bytes(pile))
    return (*piles, bytes([position.redeals]))


def memo_for_each_pile(
    game: CodedRules, compute: Callable[[Pile, bytes], int]
) -> tuple[Memo[bytes, int], ...]:
    """Tabulate a function of a pile and its cards. Twins share one table."""
    memos = {n: Memo(partial(compute, game.rules.piles[n])) for n in game.first_twin}
    return tuple(memos[first] for first in game.first_twin)


def _find_cards_that_land(rules: Rules, pile: Pile, top: int) -> frozenset[int]:
    if top >= UNKNOWN:
        return frozenset()
    below, cards = rules.deck.faces[top - 1] if top else None, enumerate(rules.deck.faces, 1)
    return frozenset(n for n, card in cards if not landing_objection(rules, pile, below, card))


def _find_cards_that_follow(rules: Rules, pile: Pile, top: int) -> frozenset[int]:
    if top >= UNKNOWN:
        return frozenset()
    below, cards = rules.deck.faces[top - 1], enumerate(rules.deck.faces, 1)
    return frozenset(n for n, card in cards if not build_objection(rules, pile, below, card))


def _find_cards_accepted(
    pile: Pile, may_land: Memo[int, frozenset[int]], cards: bytes
) -> frozenset[int]:
    return frozenset() if len(cards) == pile.capacity else may_land[cards[-1] if cards else 0]


def _list_lifts(
    rules: Rules, take: str, may_follow: Memo[int, frozenset[int]], cards: bytes
) -> tuple[tuple[int, int], ...]:
    if take == "pile":  # it is the top card that must fit
        return ((len(cards), cards[-1]),) if cards[-1] < UNKNOWN else ()
    faces, lifts = rules.deck.faces, []
    for count, code in enumerate(reversed(cards), start=1):
        if code >= UNKNOWN:
            break
        if count > 1 and take != "group":
            above = cards[1 - count]
            suit_fits = take == "run" or faces[above - 1].suit == faces[code - 1].suit
            if take == "top" or above not in may_follow[code] or not suit_fits:
                break
        lifts.append((count, code))
    return tuple(lifts)


def _find_cells(rules: Rules, pile: Pile) -> tuple[int, ...]:
    """Find the cells that can hold a run's cards while it moves to another pile of its kind."""
    rule = pile.rule
    if rule.capacity or rule.refill or rule.runs_leave or rule.suits or rules.compulsory:
        return ()
    if rule.reach or rules.closing_rows:
        return ()
    if rule.take != "top" or pile.kind not in rule.sources or rule.build.step != 1:
        return ()
    cells = [cell for cell in rules.piles if is_cell(rules, cell) and cell.refill is None]
    first = rules.kinds[pile.kind][0].index
    return tuple(
        cell.index for cell in cells if first in cell.sources and cell.index in pile.sources
    )


def _turns_freely(rules: Rules) -> bool:
    stock, waste, goal = rules.stock, rules.waste, rules.goal
    if not (stock and waste):
        return False
    in_goal = {stock.index, waste.index} & set(goal.piles)
    return not (
        waste.sources
        or waste.dealers
        or waste.rule.take != "top"
        or waste.rule.runs_leave
        or waste.refill is not None
        or rules.compulsory
        or any(pile.refill in (stock.index, waste.index) for pile in rules.piles)
        or any(waste.index in pile.dealers for pile in rules.piles)
        or (rules.removal and (rules.removal.beaten or rules.removal.sets))
        or (in_goal and (len(in_goal) == 1 or goal.kind != "empty"))
    )
