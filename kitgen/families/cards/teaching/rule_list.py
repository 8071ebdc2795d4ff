"""A game's rules as a list to teach: what each is about, and the moves that show it."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from typing import NamedTuple

from kitgen.families.cards.model import Pile, Rules
from kitgen.families.cards.rules.pile_roles import (
    find_homes,
    has_transfers,
    is_cell,
    is_foundation,
    is_parking_pile,
    one_of_each_kind,
)
from kitgen.puzzle.caching import cached_on_owner


class Topic(StrEnum):
    ORDER = "order"  # of the ranks
    LIFT = "lift"
    COVERED = "covered"
    TURN_UP = "turn_up"
    REMOVE = "remove"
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


_FORCED = Topic.COMPULSORY, Topic.REFILL, Topic.RUN_LEAVES, Topic.TURN_UP


class Rule(NamedTuple):
    topic: Topic
    piles: tuple[Pile, ...]  # one of each kind that it is about

    @property
    def is_forced(self) -> bool:
        """See if its picture is of a move that a player must make, and not only may."""
        bound = self.topic is Topic.TURN and all(pile.rule.compulsory for pile in self.piles)
        return bound or self.topic in _FORCED


@cached_on_owner
def list_rules(rules: Rules) -> tuple[Rule, ...]:
    return tuple(_rules(rules))


def _rules(rules: Rules) -> Iterator[Rule]:
    kinds = one_of_each_kind(rules)

    def about(
        topic: Topic, applies: Callable[[Pile], object], facts: Callable[[Pile], object] = bool
    ) -> Iterator[Rule]:
        """Give one rule for all the kinds of pile whose facts are alike."""
        alike: dict[object, list[Pile]] = {}
        for pile in filter(applies, kinds):
            alike.setdefault(facts(pile), []).append(pile)
        return (Rule(topic, tuple(piles)) for piles in alike.values())

    def feeders(pile: Pile) -> frozenset[str]:
        return frozenset(rules.piles[index].kind for index in pile.sources)

    def gives(pile: Pile) -> bool:
        return pile.index in rules.givers and not (pile.rule.hidden or is_cell(rules, pile))

    def builds(pile: Pile) -> bool:
        return bool(pile.sources) and not (is_parking_pile(rules, pile) or is_cell(rules, pile))

    def may_be_empty(pile: Pile) -> bool:
        return pile.index in rules.givers or not (pile.deal or pile.pinned)

    def has_ends(pile: Pile) -> bool:
        build = pile.rule.build
        looks_round = build.rank == "down" and rules.sets_lowest is not None and not is_home(pile)
        return builds(pile) and (
            build.wrap or looks_round or (build.rank == "adjacent" and rules.deck.ranks > 2)
        )

    def never_shifts(pile: Pile) -> bool:
        own = any(rules.piles[index].kind == pile.kind for index in pile.sources | pile.dealers)
        could_seem_to = gives(pile) and pile.rule.count > 1 and not pile.spot
        return could_seem_to and not (own or is_home(pile))

    def is_home(pile: Pile) -> bool:
        return is_foundation(rules, pile)

    if rules.deck.ordinary or rules.lowest != 1 or rules.sets_lowest is not None:
        yield Rule(Topic.ORDER, ())
    yield from about(Topic.COVERED, lambda p: p.spot)
    yield from about(
        Topic.LIFT,
        lambda p: gives(p) and not p.spot,
        lambda p: (p.rule.spread, p.rule.take),
    )
    if removal := rules.removal:
        yield from about(Topic.REMOVE, lambda p: p.index in removal.sources)
    yield from about(Topic.TURN_UP, lambda p: p.rule.face_down)
    yield from about(Topic.REFILL, lambda p: p.rule.refill, lambda p: p.rule.refill)
    yield from about(
        Topic.BUILD,
        lambda p: builds(p) and not is_home(p),
        lambda p: (p.rule.build, feeders(p), bool(p.suit), p.rule.capacity == 1),
    )
    yield from about(Topic.STEP, lambda p: p.rule.build.step != 1, lambda p: p.kind)
    yield from about(
        Topic.RUN,
        lambda p: gives(p) and p.rule.take != "top",
        lambda p: (p.rule.build, p.rule.take),
    )
    yield from about(
        Topic.EMPTY,
        lambda p: builds(p) and not is_home(p) and may_be_empty(p),
        lambda p: (p.rule.empty, p.rule.take, p.rule.refill),
    )
    yield from about(Topic.RUN_LEAVES, lambda p: p.rule.runs_leave, lambda p: p.rule.build)
    yield from about(Topic.CELL, lambda p: is_cell(rules, p), lambda p: (feeders(p), gives(p)))
    yield from about(
        Topic.FOUNDATION, is_home, lambda p: (p.rule.build, p.first_rank, feeders(p), bool(p.suit))
    )
    yield from about(Topic.ENDS, has_ends, lambda p: p.rule.build.wrap)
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
    if rules.stock and rules.waste:
        yield Rule(Topic.WASTE, (rules.waste,))
        yield from [Rule(Topic.REDEAL, (rules.waste,))] if rules.stock.rule.redeals else []
    elif rules.row:
        yield Rule(Topic.ROW, rules.row[:1])
    elif (stock := rules.stock) and stock.index in rules.givers:
        takers = [p for p in kinds if stock.index in p.sources | p.dealers]
        bound = [p for p in takers if p.rule.compulsory and stock.index in p.sources]
        yield Rule(Topic.TURN, tuple(bound or takers))
        if bound and (others := [pile for pile in takers if pile not in bound]):
            yield Rule(Topic.PLACE, tuple(others))
    yield from about(Topic.NO_SHIFT, never_shifts) if has_transfers(rules) else ()
    yield from about(Topic.NO_WAY_BACK, lambda p: p.index in find_homes(rules))
