"""Rules and positions in the form that a search can afford. Every table comes from play/."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Generic, NamedTuple, TypeVar

from kitgen.families.cards.model import Pile, Position, Rules
from kitgen.families.cards.rules.building import build_objection, in_order, landing_objection
from kitgen.families.cards.rules.pile_roles import is_cell
from kitgen.families.cards.rules.symmetry import pile_likeness
from kitgen.puzzle.caching import cached_on_owner

K = TypeVar("K")
V = TypeVar("V")

# A pile is a bytes object of card codes, which count from 1. After the piles come the redeals used.
State = tuple[bytes, ...]
UNKNOWN = 127  # a card that the player has not seen
DOWN = 128  # added to a card that lies face down
MOST_REMEMBERED = 30_000


class Memo(dict[K, V], Generic[K, V]):
    """Works out each value when it is first asked for. A hit costs no more than any dict's."""

    def __init__(self, work: Callable[[K], V]) -> None:
        self._work = work

    def __missing__(self, key: K) -> V:
        if len(self) >= MOST_REMEMBERED:
            self.clear()
        value = self[key] = self._work(key)
        return value


class Source(NamedTuple):
    pile: Pile
    lifts: Memo[bytes, tuple[tuple[int, int], ...]]  # how many cards, and the first one's code
    targets: tuple[int, ...]  # by their build rule
    other_kinds: tuple[int, ...]  # those of them that are not of its own kind
    dealt_onto: tuple[int, ...]
    cells: tuple[int, ...]  # through which it can shift a run one card at a time


@dataclass(frozen=True, eq=False)
class CodedRules:
    rules: Rules
    ranks: tuple[int, ...]  # by code
    landing: tuple[Memo[int, frozenset[int]], ...]  # by pile and its top card, 0 for none
    running: tuple[Memo[int, frozenset[int]], ...]  # the same, for what carries on a run
    wanted: tuple[Memo[bytes, frozenset[int]], ...]  # by pile and its cards, minding its capacity
    sources: tuple[Source, ...]
    twins: tuple[slice, ...]  # neighbouring piles that no rule tells apart
    first_twin: tuple[int, ...]  # by pile
    covers: tuple[tuple[Pile, ...], ...]  # by pile: those that it lies on
    turns_at_will: bool  # turning changes nothing but the waste's top card
    settles: bool  # something can happen by itself


@cached_on_owner
def coded(rules: Rules, rows_unseen: bool = False) -> CodedRules:
    """Code the rules. To one who cannot see the rows to come, the piles that get them are alike."""
    alike = partial(pile_likeness, rules, rows_unseen=rows_unseen)
    groups = [list(piles) for _, piles in groupby(rules.piles, alike)]
    landing, running, wanted, sources = [], [], [], []
    for group in groups:
        first = group[0]
        lands = Memo(partial(_may_land, rules, first))
        runs = Memo(partial(_may_follow, rules, first))
        landing += [lands] * len(group)
        running += [runs] * len(group)
        wanted += [Memo(partial(_wanted, first, lands))] * len(group)
        cells = _cells(rules, first)
        lifts = Memo(partial(_lifts, rules, first, runs, bool(cells)))
        for pile in group:
            targets = tuple(p.index for p in rules.piles if pile.index in p.sources - p.dealers)
            dealt = tuple(p.index for p in rules.piles if pile.index in p.dealers)
            others = tuple(n for n in targets if rules.piles[n].kind != pile.kind)
            sources += [Source(pile, lifts, targets, others, dealt, cells)] * bool(targets or dealt)
    return CodedRules(
        rules=rules,
        ranks=(
            0,
            *(card.rank for card in rules.deck.faces),
            *[0] * (UNKNOWN - len(rules.deck.faces)),
        ),
        landing=tuple(landing),
        running=tuple(running),
        wanted=tuple(wanted),
        sources=tuple(sources),
        twins=tuple(slice(g[0].index, g[-1].index + 1) for g in groups if len(g) > 1),
        first_twin=tuple(group[0].index for group in groups for _ in group),
        covers=tuple(tuple(p for p in rules.piles if q.index in p.covered_by) for q in rules.piles),
        turns_at_will=_turns_at_will(rules),
        settles=any(p.face_down or p.refill is not None or p.rule.runs_leave for p in rules.piles),
    )


def encode(rules: Rules, position: Position) -> State:
    """Code each card by its place in the order, so that one set of tables serves every deal."""
    codes = _codes(rules)
    piles = (
        bytes(
            [
                codes[c.rank, c.suit] + DOWN * (n < down)
                for n, c in enumerate(in_order(rules, position, cards))
            ]
        )
        for cards, down in zip(position, position.face_down, strict=True)
    )
    return (*piles, bytes([position.redeals]))


@cached_on_owner
def _codes(rules: Rules) -> dict[tuple[int, str], int]:
    return {(card.rank, card.suit): code for code, card in enumerate(rules.deck.faces, start=1)}


def _may_land(rules: Rules, pile: Pile, top: int) -> frozenset[int]:
    if top >= UNKNOWN:
        return frozenset()
    faces = rules.deck.faces
    beneath = faces[top - 1] if top else None
    return frozenset(
        n for n, c in enumerate(faces, 1) if not landing_objection(rules, pile, beneath, c)
    )


def _may_follow(rules: Rules, pile: Pile, top: int) -> frozenset[int]:
    if top >= UNKNOWN:
        return frozenset()
    faces = rules.deck.faces
    return frozenset(
        n for n, c in enumerate(faces, 1) if not build_objection(rules, pile, faces[top - 1], c)
    )


def _wanted(pile: Pile, landing: Memo[int, frozenset[int]], cards: bytes) -> frozenset[int]:
    return frozenset() if len(cards) == pile.capacity else landing[cards[-1] if cards else 0]


def _lifts(
    rules: Rules, pile: Pile, running: Memo[int, frozenset[int]], by_cells: bool, cards: bytes
) -> tuple[tuple[int, int], ...]:
    take, faces, found = "run" if by_cells else pile.rule.take, rules.deck.faces, []
    for count, code in enumerate(reversed(cards), start=1):
        if code >= UNKNOWN:
            break
        if count > 1 and take != "group":
            above = cards[1 - count]
            suited = take == "run" or faces[above - 1].suit == faces[code - 1].suit
            if take == "top" or above not in running[code] or not suited:
                break
        found.append((count, code))
    return tuple(found)


def _cells(rules: Rules, pile: Pile) -> tuple[int, ...]:
    """Find the cells that can hold a run's cards while it moves to another pile of its kind."""
    rule, kind = pile.rule, rules.kinds[pile.kind]
    plain = not (rule.capacity or rule.refill or rule.runs_leave or rule.suits or rules.compulsory)
    if not (plain and rule.take == "top" and pile.kind in rule.sources and rule.build.step == 1):
        return ()
    return tuple(
        cell.index
        for cell in rules.piles
        if is_cell(rules, cell)
        and cell.refill is None
        and kind[0].index in cell.sources
        and cell.index in pile.sources
    )


def _turns_at_will(rules: Rules) -> bool:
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
        or (rules.removal and not rules.removal.total)
        or (in_goal and (len(in_goal) == 1 or goal.kind != "empty"))
    )
