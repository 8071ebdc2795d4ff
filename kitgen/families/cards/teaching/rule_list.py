"""A game's rules as a list to teach: what each is about, and the moves that show it."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import partial
from typing import Literal, NamedTuple

from ..model import Pile, Rules
from ..rules.pile_roles import (
    find_homes,
    has_transfers,
    holds_one_card,
    is_cell,
    is_foundation,
    is_parking_pile,
    one_of_each_kind,
    only_fills_gaps,
    uses_rank_order,
)


class Topic(StrEnum):
    ORDER = "order"  # of the ranks
    LIFT = "lift"
    COVERED = "covered"
    TURN_UP = "turn_up"
    REMOVE = "remove"
    SET = "set"
    REACH = "reach"
    CLOSE_GAPS = "close_gaps"
    STEP = "step"
    RUN_LEAVES = "run_leaves"
    WASTE = "waste"
    REDEAL = "redeal"
    ROW = "row"
    BUILD = "build"
    ENDS = "ends"  # whether the lowest and highest ranks are neighbours
    RUN = "run"
    EMPTY = "empty"
    CELL = "cell"
    FOUNDATION = "foundation"
    CAPACITY = "capacity"
    DEALT_ONTO = "dealt_onto"
    COMPULSORY = "compulsory"
    TURN = "turn"
    PLACE = "place"  # the card turned, where it need not go to a compulsory pile
    REFILL = "refill"
    NO_SHIFT = "no_shift"
    NO_WAY_BACK = "no_way_back"


_Test = Callable[[Pile], object]
_FORCED = Topic.COMPULSORY, Topic.REFILL, Topic.RUN_LEAVES, Topic.TURN_UP, Topic.CLOSE_GAPS


class Rule(NamedTuple):
    topic: Topic
    piles: tuple[Pile, ...]  # one of each kind that it is about

    @property
    def is_forced(self) -> bool:
        """See if its picture is of a move that a player must make, and not only may."""
        is_compulsory = all(pile.rule.compulsory for pile in self.piles)
        return self.topic in _FORCED or (self.topic is Topic.TURN and is_compulsory)


def list_rules(rules: Rules) -> tuple[Rule, ...]:
    return (*_list_table_rules(rules), *_list_stock_rules(rules), *_list_bans(rules))


def name_usable_cards(rules: Rules) -> Literal["free", "top", "any"]:
    """Say which cards may be used. They are called "free" only where a rule explains the word."""
    if any(pile.spot for pile in rules.piles):
        return "free"
    sources = [rules.piles[index] for index in rules.removal.sources] if rules.removal else []
    if sources and all(holds_one_card(rules, pile) for pile in sources):
        return "any"  # nothing is ever covered
    return "top" if has_transfers(rules) else "free"


def _group_rules(
    rules: Rules, topic: Topic, applies: _Test, facts: _Test = lambda pile: None
) -> Iterator[Rule]:
    """Of the kinds of pile that a topic applies to, give one rule for all whose facts are alike."""
    alike: dict[object, list[Pile]] = {}
    for pile in filter(applies, one_of_each_kind(rules)):
        alike.setdefault(facts(pile), []).append(pile)
    return (Rule(topic, tuple(piles)) for piles in alike.values())


def _gives_cards(rules: Rules, pile: Pile) -> bool:
    return pile.index in rules.givers and not (pile.rule.hidden or is_cell(rules, pile))


def _list_table_rules(rules: Rules) -> Iterator[Rule]:
    about, gives = partial(_group_rules, rules), partial(_gives_cards, rules)
    is_home = partial(is_foundation, rules)

    def feeders(pile: Pile) -> frozenset[str]:
        return frozenset(rules.piles[index].kind for index in pile.sources)

    def builds(pile: Pile) -> bool:
        return bool(pile.sources) and not (is_parking_pile(rules, pile) or is_cell(rules, pile))

    def may_be_empty(pile: Pile) -> bool:
        starts_empty = not (pile.deal or pile.pinned)
        return (pile.index in rules.givers or starts_empty) and not pile.rule.closes_gaps

    def needs_lifting_rule(pile: Pile) -> bool:
        is_plain = not has_transfers(rules) and name_usable_cards(rules) == "any"
        return gives(pile) and not (pile.spot or is_plain or only_fills_gaps(rules, pile))

    def may_seem_to_wrap(pile: Pile) -> bool:
        build = pile.rule.build
        if build.rank == "down" and rules.sets_lowest is not None and not is_home(pile):
            return True
        return build.wrap or (build.rank == "adjacent" and rules.deck.ranks > 2)

    has_own_order = rules.lowest != 1 or rules.sets_lowest is not None
    if has_own_order or (rules.deck.ordinary and uses_rank_order(rules)):
        yield Rule(Topic.ORDER, ())
    yield from about(Topic.COVERED, lambda p: p.spot)
    # Nothing may come between "Pick up a card" and "Put it on".
    if has_transfers(rules):
        yield from _list_removal_rules(rules)
    yield from about(Topic.LIFT, needs_lifting_rule, lambda p: (p.rule.is_fanned, p.rule.take))
    if not has_transfers(rules):
        yield from _list_removal_rules(rules)
    if len(rules.kinds) > 1:
        yield from about(Topic.TURN_UP, lambda p: p.rule.face_down)
    yield from about(Topic.REFILL, lambda p: p.rule.refill, lambda p: p.rule.refill)
    yield from about(
        Topic.BUILD,
        lambda p: builds(p) and not is_home(p),
        lambda p: (p.rule.build, feeders(p), bool(p.suit), p.rule.capacity == 1),
    )
    if len(rules.kinds) == 1:
        yield from about(Topic.TURN_UP, lambda p: p.rule.face_down)
    yield from about(Topic.REACH, lambda p: p.rule.reach, lambda p: p.kind)
    yield from about(Topic.CLOSE_GAPS, lambda p: p.rule.closes_gaps, lambda p: p.kind)
    yield from about(Topic.STEP, lambda p: p.rule.build.step != 1, lambda p: p.kind)
    yield from about(
        Topic.RUN,
        lambda p: gives(p) and p.rule.take not in ("top", "pile"),
        lambda p: (p.rule.build, p.rule.take),
    )
    yield from about(
        Topic.EMPTY,
        lambda p: (
            builds(p) and not is_home(p) and may_be_empty(p) and not only_fills_gaps(rules, p)
        ),
        lambda p: (p.rule.empty, p.rule.take, p.rule.refill),
    )
    yield from about(Topic.RUN_LEAVES, lambda p: p.rule.runs_leave, lambda p: p.rule.build)
    yield from about(Topic.CELL, lambda p: is_cell(rules, p), feeders)
    yield from about(
        Topic.FOUNDATION, is_home, lambda p: (p.rule.build, p.first_rank, feeders(p), bool(p.suit))
    )
    yield from about(
        Topic.ENDS, lambda p: builds(p) and may_seem_to_wrap(p), lambda p: p.rule.build.wrap
    )
    yield from about(
        Topic.CAPACITY,
        lambda p: p.capacity and not is_cell(rules, p),
        lambda p: (p.rule.capacity, p.kind if isinstance(p.rule.capacity, tuple) else None),
    )
    yield from about(Topic.DEALT_ONTO, lambda p: gives(p) and p.rule.deals_onto, lambda p: p.kind)
    yield from about(
        Topic.COMPULSORY,
        lambda p: p.rule.compulsory and any(not rules.piles[n].rule.hidden for n in p.sources),
    )


def _list_removal_rules(rules: Rules) -> Iterator[Rule]:
    if not (removal := rules.removal):
        return
    if removal.total or removal.beaten:
        yield from _group_rules(rules, Topic.REMOVE, lambda p: p.index in removal.sources)
    if removal.sets:
        yield from _group_rules(rules, Topic.SET, lambda p: p.index in removal.sources)


def _list_stock_rules(rules: Rules) -> Iterator[Rule]:
    stock = rules.stock
    if stock and rules.waste:
        yield Rule(Topic.WASTE, (rules.waste,))
        if stock.rule.redeals:
            yield Rule(Topic.REDEAL, (rules.waste,))
    elif rules.row:
        yield Rule(Topic.ROW, rules.row[:1])
    elif stock and stock.index in rules.givers:
        takers = [p for p in one_of_each_kind(rules) if stock.index in p.sources | p.dealers]
        compulsory = [p for p in takers if p.rule.compulsory and stock.index in p.sources]
        yield Rule(Topic.TURN, tuple(compulsory or takers))
        if compulsory and (others := [pile for pile in takers if pile not in compulsory]):
            yield Rule(Topic.PLACE, tuple(others))


def _list_bans(rules: Rules) -> Iterator[Rule]:
    """List the moves that a player might expect, and that no rule allows."""

    def never_shifts(pile: Pile) -> bool:
        shifts = any(rules.piles[n].kind == pile.kind for n in pile.sources | pile.dealers)
        may_seem_to = _gives_cards(rules, pile) and pile.rule.count > 1 and not pile.spot
        return may_seem_to and not (shifts or is_foundation(rules, pile))

    if has_transfers(rules):
        yield from _group_rules(rules, Topic.NO_SHIFT, never_shifts)
    yield from _group_rules(rules, Topic.NO_WAY_BACK, lambda p: p.index in find_homes(rules))
