"""A game's rules as a list to teach: what each is about, and the moves that show it."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from typing import NamedTuple

from kitgen.activity.caching import cached_on_owner
from kitgen.activity.model import Pile, Rules
from kitgen.play.pile_roles import homes, is_cell, is_foundation, one_of_each_kind, parks


class Topic(StrEnum):
    ORDER = "order"  # of the ranks
    LIFT = "lift"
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


class Rule(NamedTuple):
    topic: Topic
    piles: tuple[Pile, ...]  # one of each kind that it is about

    @property
    def is_forced(self) -> bool:
        """See if its picture is of a move that a player must make, and not only may."""
        bound = self.topic is Topic.TURN and all(pile.rule.compulsory for pile in self.piles)
        return bound or self.topic in (Topic.COMPULSORY, Topic.REFILL)


@cached_on_owner
def rule_list(rules: Rules) -> tuple[Rule, ...]:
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
        return bool(pile.sources) and not (parks(rules, pile) or is_cell(rules, pile))

    def may_be_empty(pile: Pile) -> bool:
        return pile.index in rules.givers or not (pile.rule.deal or pile.pinned)

    def has_ends(pile: Pile) -> bool:
        build = pile.rule.build
        return builds(pile) and (build.wrap or (build.rank == "adjacent" and rules.deck.ranks > 2))

    def never_shifts(pile: Pile) -> bool:
        own = any(rules.piles[index].kind == pile.kind for index in pile.sources | pile.dealers)
        return gives(pile) and pile.rule.count > 1 and not own

    if rules.deck.ordinary:
        yield Rule(Topic.ORDER, ())
    yield from about(Topic.LIFT, gives, lambda p: (p.rule.spread, p.rule.take))
    yield from about(Topic.REFILL, lambda p: p.rule.refill)
    yield from about(
        Topic.BUILD,
        lambda p: builds(p) and not is_foundation(p),
        lambda p: (p.rule.build, feeders(p), bool(p.suit), p.rule.capacity == 1),
    )
    yield from about(Topic.RUN, lambda p: gives(p) and p.rule.take == "run", lambda p: p.rule.build)
    yield from about(
        Topic.EMPTY,
        lambda p: builds(p) and not is_foundation(p) and may_be_empty(p),
        lambda p: (p.rule.empty, p.rule.take),
    )
    yield from about(Topic.CELL, lambda p: is_cell(rules, p), lambda p: (feeders(p), gives(p)))
    yield from about(
        Topic.FOUNDATION, is_foundation, lambda p: (p.rule.build, p.first_rank, feeders(p))
    )
    yield from about(Topic.ENDS, has_ends, lambda p: p.rule.build.wrap)
    yield from about(
        Topic.CAPACITY,
        lambda p: p.rule.capacity and not is_cell(rules, p),
        lambda p: p.rule.capacity,
    )
    yield from about(Topic.DEALT_ONTO, lambda p: gives(p) and p.rule.deals_onto, lambda p: p.kind)
    yield from about(
        Topic.COMPULSORY,
        lambda p: p.rule.compulsory and any(not rules.piles[n].rule.hidden for n in p.sources),
    )
    if (stock := rules.stock) and stock.index in rules.givers:
        takers = [p for p in kinds if stock.index in p.sources | p.dealers]
        bound = [p for p in takers if p.rule.compulsory and stock.index in p.sources]
        yield Rule(Topic.TURN, tuple(bound or takers))
        if bound and (others := [pile for pile in takers if pile not in bound]):
            yield Rule(Topic.PLACE, tuple(others))
    yield from about(Topic.NO_SHIFT, never_shifts)
    yield from about(Topic.NO_WAY_BACK, lambda p: p.index in homes(rules))
