"""Turn positions into states, and rules into tables that the referee's own functions fill."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from kitgen.puzzle.caching import cached_on_owner
from ...model import Pile, Position, Rules
from ...rules.building import build_objection, landing_objection
from ...rules.pile_roles import is_never_split
from ...rules.symmetry import pile_likeness
from .codes import DOWN, UNKNOWN, Memo, PileSet, State, Turn, make_pile_set
from .transfers import (
    Attempt,
    Source,
    Takers,
    make_sources,
    mask_later_gaps,
    tabulate_attempts,
    tabulate_takers,
)


@dataclass(frozen=True, eq=False)
class CodedRules:
    rules: Rules
    ranks: tuple[int, ...]  # by code, and 0 where that is no known card
    may_land: tuple[Memo[int, frozenset[int]], ...]  # by pile and its top card, 0 for none
    may_follow: tuple[Memo[int, frozenset[int]], ...]  # the same, for what continues a run
    accepts: tuple[Memo[bytes, frozenset[int]], ...]  # by pile and its cards, so none if it is full
    takes: tuple[Memo[bytes, Takers], ...]  # the same, so that their sum has every pile's
    useful_takers: Memo[PileSet, Takers]  # by the empty piles: a mask, see mask_later_gaps
    sources: tuple[Source, ...]  # by pile
    attempts: tuple[Memo[bytes, list[Attempt]], ...]  # by pile and its cards
    unsplit_attempts: tuple[Memo[bytes, list[Attempt]], ...]  # see list_plays
    talon: tuple[int, int] | None  # the stock and the waste, if the one is turned onto the other
    waste_targets: PileSet
    twins: tuple[slice, ...]  # neighbouring piles that no rule tells apart
    first_twin: tuple[int, ...]  # by pile
    covers: tuple[tuple[Pile, ...], ...]  # by pile: those that it lies on
    turns_freely: bool  # turning the stock changes nothing but the waste's top card
    turns: Memo[tuple[int, int, bytes], tuple[Turn, ...]]  # see _list_turns
    has_face_down: bool
    closes_gaps: bool
    run_ends: tuple[frozenset[int], ...]  # by pile: the cards that can finish a run which leaves
    emptying_counts: tuple[bool, ...]  # by pile: it is refilled, or it covers another
    only_tops_count: tuple[int, ...]  # piles whose covered cards can never matter again
    goal: State = ()  # where the goal is a position; its codes depend on the deal's lowest rank


@cached_on_owner
def encode_rules(rules: Rules, rows_unseen: bool = False) -> CodedRules:
    """Make the tables. To one who cannot see the rows to come, their piles are twins."""
    likeness = partial(pile_likeness, rules, rows_unseen=rows_unseen)
    groups = [list(piles) for _, piles in groupby(rules.piles, likeness)]
    may_land, may_follow, accepts, takes, sources = [], [], [], [], list[Source]()
    for group in groups:
        landing = Memo(partial(_find_cards_that_land, rules, group[0]))
        following = Memo(partial(_find_cards_that_follow, rules, group[0]))
        accepted = Memo(partial(_find_cards_accepted, group[0], landing))
        for pile in group:
            may_land.append(landing)
            may_follow.append(following)
            accepts.append(accepted)
            takes.append(tabulate_takers(rules, pile, landing))
        sources += make_sources(rules, group, following)
    first_twin = tuple(group[0].index for group in groups for _ in group)
    covers = tuple(tuple(p for p in rules.piles if q.index in p.covered_by) for q in rules.piles)
    waste = rules.waste.index if rules.waste else None
    ranks = {code: card.rank for code, card in enumerate(rules.deck.faces, start=1)}
    return CodedRules(
        rules=rules,
        ranks=tuple(ranks.get(code, 0) for code in range(DOWN)),
        may_land=tuple(may_land),
        may_follow=tuple(may_follow),
        accepts=tuple(accepts),
        takes=tuple(takes),
        useful_takers=Memo(partial(mask_later_gaps, rules, first_twin)),
        sources=tuple(sources),
        attempts=tuple(tabulate_attempts(rules, source, True) for source in sources),
        unsplit_attempts=tuple(tabulate_attempts(rules, source, False) for source in sources),
        talon=(rules.stock.index, rules.waste.index) if rules.stock and rules.waste else None,
        waste_targets=make_pile_set(p for p in rules.piles if waste in p.sources),
        twins=tuple(slice(g[0].index, g[-1].index + 1) for g in groups if len(g) > 1),
        first_twin=first_twin,
        covers=covers,
        turns_freely=_turns_freely(rules),
        turns=Memo(partial(_list_turns, rules)),
        has_face_down=any(pile.face_down for pile in rules.piles),
        closes_gaps=bool(rules.closing_rows),
        run_ends=tuple(map(partial(_find_run_ends, rules), rules.piles, may_follow)),
        emptying_counts=tuple(p.refill is not None or bool(covers[p.index]) for p in rules.piles),
        only_tops_count=_find_piles_known_by_their_top(rules),
    )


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
    game: CodedRules, make: Callable[[Pile], Callable[[bytes], int]]
) -> tuple[Memo[bytes, int], ...]:
    """Tabulate the function of its cards that `make` gives for each pile. Twins share one table."""
    memos = {n: Memo(make(game.rules.piles[n])) for n in set(game.first_twin)}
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


def _find_run_ends(
    rules: Rules, pile: Pile, may_follow: Memo[int, frozenset[int]]
) -> frozenset[int]:
    ends = frozenset(range(1, len(rules.deck.faces) + 1) if pile.rule.runs_leave else ())
    for _ in range(rules.deck.ranks - 1):
        ends = frozenset(above for below in ends for above in may_follow[below])
    return ends


def _find_cards_accepted(
    pile: Pile, may_land: Memo[int, frozenset[int]], cards: bytes
) -> frozenset[int]:
    return frozenset() if len(cards) == pile.capacity else may_land[cards[-1] if cards else 0]


def _list_turns(rules: Rules, talon: tuple[int, int, bytes]) -> tuple[Turn, ...]:
    """Turn until the talon repeats. Its cards keep their order, so only their numbers matter."""
    assert rules.stock
    (unturned, turned, (used,)), rule = talon, rules.stock.rule
    total, met, turns = unturned + turned, {turned}, list[Turn]()
    while turned < total or (total and used != rule.redeals):
        if turned < total:
            turned = min(total, turned + rule.turn)
        else:
            turned, used = 0, used if rule.redeals == "unlimited" else used + 1
        if turned and turned in met:
            break
        met.add(turned)
        turns.append((len(turns) + 1, turned, bytes([used])))
    return tuple(turns)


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
