"""Make up the moves that picture a rule: two piles of a few cards, judged by the referee.

They come from the rules alone, so they can give no deal away.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum
from itertools import islice, product
from typing import NamedTuple

from kitgen.families.cards.model import Card, Cards, Move, Pile, Rules
from kitgen.families.cards.rules.building import (
    Objection,
    build_objection,
    is_run,
    landing_objection,
)
from kitgen.families.cards.rules.pile_roles import takes_anything
from kitgen.families.cards.teaching import stock_and_removal_scenes as other
from kitgen.families.cards.teaching.lesson import ShownMove
from kitgen.families.cards.teaching.rule_list import Rule, Topic
from kitgen.families.cards.teaching.staging import (
    can_show,
    has_face_down,
    pictured_lowest,
    stage_move,
)
from kitgen.puzzle.caching import cached_on_owner

MAX_ATTEMPTS = 4000  # for one picture; an odd rule may have no move that shows it


class _Attempt(NamedTuple):
    held: Cards  # the source pile
    lifted: Cards
    beneath: Cards  # the target pile

    @property
    def card(self) -> Card:
        return self.lifted[0]


class _Lift(Enum):
    """What is lifted from a pile of two."""

    TOP = 1, 2
    COVERED = 0, 1
    BOTH = 0, 2


@dataclass(frozen=True)
class _Stage:
    rules: Rules
    faces: Cards  # in the order that they are tried
    source: Pile
    target: Pile

    def real(self, cards: Cards) -> Cards:
        """Give the cards that have these places in the order, which need not start from 1."""
        deck, shift = self.rules.deck, pictured_lowest(self.rules) - 2
        return tuple(deck.card((c.rank + shift) % deck.ranks + 1, deck.suit(c.suit)) for c in cards)

    def first(self, wanted: Objection | None, tries: Iterable[_Attempt]) -> list[ShownMove]:
        """Find the first of these that the referee judges as wanted.

        Failing that, take one whose only fault is that a compulsory move would come first.
        """
        waiting: list[ShownMove] = []
        for held, lifted, beneath in islice(tries, MAX_ATTEMPTS):
            used = len(held) + len(beneath)
            # With every piece in it, an allowed move would be a step of somebody's key.
            if len({*held, *beneath}) < used or (not wanted and used == len(self.rules.deck.cards)):
                continue
            source, target = self.source.index, self.target.index
            table = {source: self.real(held), target: self.real(beneath)}
            shown = stage_move(self.rules, table, Move(self.real(lifted), source, target))
            if (found := shown.objection) is wanted:
                return [shown]
            if found is Objection.COMPULSORY and not wanted and not self.source.rule.hidden:
                waiting.append(replace(shown, objection=None))
        return waiting[:1]

    def pairs(self, test: Callable[[Card, Card], object] | None = None) -> Iterator[_Attempt]:
        """Try one card on another. The test is of the card beneath, and then of the one moved."""
        for top, card in product(self.faces, repeat=2):
            if self.target.suit in (None, top.suit) and (not test or test(top, card)):
                yield _Attempt((card,), (card,), (top,))

    def onto_nothing(self) -> Iterator[_Attempt]:
        return (_Attempt((card,), (card,), ()) for card in self.faces)

    def landings(self) -> Iterator[_Attempt]:
        """Try what the target would take: on a card of another suit if it may, or else alone."""
        rules, target = self.rules, self.target
        if target.capacity != 1:
            dealt = self.source.index in target.dealers
            for mixed in True, False:
                for pair in self.pairs():
                    card, top = pair.card, pair.beneath[0]
                    fits = dealt or not landing_objection(rules, target, top, card)
                    if fits and (card.suit != top.suit) == mixed and card.rank != top.rank:
                        yield pair
        yield from self.onto_nothing()

    def from_a_pile_of_two(self, lift: _Lift, as_run: bool) -> Iterator[_Attempt]:
        """Try landings from two cards that make a run, or from two that do not."""
        for (card,), _, beneath in self.landings():
            for mate in self.faces:
                held: Cards = (mate, card) if lift is _Lift.TOP else (card, mate)
                is_wanted = is_run(self.rules, self.source, held) == as_run
                if is_wanted and can_show(self.rules, self.source, held):
                    yield _Attempt(held, held[slice(*lift.value)], beneath)


@cached_on_owner
def make_scenes(rules: Rules, rule: Rule, second: bool = False) -> tuple[ShownMove, ...]:
    """Picture a rule, kept and then broken. The `second` set has other cards where it can."""
    middle = rules.deck.ranks / 2 + (2 if second else 0.4)
    middle += 1.7 * (rule.topic is Topic.RUN)  # so that its cards are not those of the rule before
    faces = tuple(
        sorted(rules.deck.faces[:: -1 if second else 1], key=lambda c: abs(c.rank - middle))
    )
    if not rule.piles:
        return ()
    pile, takers = rule.piles[0], _list_takers(rules, rule.piles[0])
    match rule.topic:
        case Topic.WASTE | Topic.REDEAL | Topic.ROW:
            return tuple(other.show_stock(rules, rule.topic, faces))
        case Topic.REMOVE:
            return tuple(other.show_removals(rules, faces))
        case Topic.COVERED:
            return tuple(other.show_overlap(rules, pile, faces))
        case Topic.TURN_UP:
            return tuple(other.show_turning_up(rules, pile, faces))
        case Topic.RUN_LEAVES:
            return tuple(other.show_run_leaving(rules, pile))
        case Topic.LIFT if not takers or _hides_what_it_covers(rules, pile, faces):
            return tuple(other.show_covered_card(rules, pile, faces))
        case Topic.STEP | Topic.CAPACITY:
            # The pile with the longest step, or the least room, shows the rule best.
            target = min(
                rules.kinds[pile.kind],
                key=lambda p: (p.capacity or 0) if rule.topic is Topic.CAPACITY else -p.step,
            )
            source = rules.piles[min(target.sources | target.dealers, default=target.index)]
        case Topic.REFILL:
            assert pile.refill is not None
            source, target = rules.piles[pile.refill], pile
        case Topic.LIFT | Topic.RUN | Topic.DEALT_ONTO:
            dealt = [
                p for p in takers if pile.index in p.dealers and rule.topic is Topic.DEALT_ONTO
            ]
            source, target = pile, next(iter(dealt or takers), pile)
        case Topic.NO_SHIFT:
            source, target = pile, rules.piles[pile.index + 1]
        case Topic.TURN | Topic.PLACE:
            source, target = rules.stock or pile, pile
        case _:
            feeders = sorted(
                pile.sources | pile.dealers,
                key=lambda n: (rules.piles[n].rule.hidden, bool(rules.piles[n].covered_by), n),
            )
            source, target = rules.piles[feeders[0]] if feeders else pile, pile
    if rule.topic is Topic.NO_WAY_BACK:
        source, target = target, source
    return (
        ()
        if source is target
        else tuple(_make_transfer_scenes(_Stage(rules, faces, source, target), rule.topic))
    )


def _hides_what_it_covers(rules: Rules, pile: Pile, faces: Cards) -> bool:
    """See if a covered card here is face down, unless a player has built on it."""
    return has_face_down(rules, pile) and not can_show(rules, pile, faces)


def _list_takers(rules: Rules, pile: Pile) -> list[Pile]:
    """List the piles that take this one's cards, those of its own kind first."""
    takers = [p for p in rules.piles if pile.index in p.sources | p.dealers]
    return sorted(takers, key=lambda p: (p.kind != pile.kind, p.capacity == 1))


def _make_transfer_scenes(stage: _Stage, topic: Topic) -> list[ShownMove]:
    rules, target, first = stage.rules, stage.target, stage.first

    match topic:
        case Topic.LIFT if stage.source.rule.take == "group":  # even a covered card may move
            return first(None, _try_likely_piles(stage, _Lift.TOP))
        case Topic.LIFT:
            return [
                *first(None, _try_likely_piles(stage, _Lift.TOP)),
                *first(Objection.NOT_ON_TOP, _try_likely_piles(stage, _Lift.COVERED)),
            ]
        case Topic.RUN if stage.source.rule.take == "group":
            return first(None, stage.from_a_pile_of_two(_Lift.BOTH, as_run=False))
        case Topic.RUN:
            return [
                *first(None, stage.from_a_pile_of_two(_Lift.BOTH, as_run=True)),
                *_show_broken_run(stage),
            ]
        case Topic.BUILD if target.rule.build.rank == "none":
            return [*first(None, stage.onto_nothing()), *first(Objection.WRONG_RANK, stage.pairs())]
        case Topic.BUILD:
            return [
                *first(None, stage.landings()),
                *_show_wrong_rank(stage),
                *_show_wrong_suit(stage),
            ]
        case Topic.FOUNDATION:
            return _show_foundation(stage)
        case Topic.ENDS:
            ends = {1, rules.deck.ranks}
            tries = [*stage.pairs(lambda under, card: {under.rank, card.rank} == ends)]
            # The likeliest slip is the next card round the corner, in a suit that would do.
            if target.rule.build.rank == "down":
                tries.sort(key=lambda t: (t.card.rank == 1, t.card.colour == t.beneath[0].colour))
            return first(None if target.rule.build.wrap else Objection.WRONG_RANK, tries)
        case Topic.EMPTY:
            nearest = sorted(
                stage.onto_nothing(), key=lambda t: abs(t.card.rank - (target.first_rank or 0))
            )
            return [*first(None, stage.onto_nothing()), *first(Objection.CANNOT_START, nearest)]
        case Topic.CELL:
            return [*first(None, stage.onto_nothing()), *first(Objection.FULL, stage.pairs())]
        case Topic.CAPACITY:
            full = stage.faces[1 : 1 + (target.capacity or 0)]
            return first(Objection.FULL, [_Attempt(stage.faces[:1], stage.faces[:1], full)])
        case Topic.REFILL:
            card = stage.faces[:1]
            move = Move(card, stage.source.index, target.index)
            return [replace(stage_move(rules, {move.source: card}, move), objection=None)]
        case Topic.NO_SHIFT | Topic.NO_WAY_BACK:
            suited = stage.source.suit
            tempting = stage.pairs(
                lambda under, c: under.rank == c.rank + 1 and suited in (None, c.suit)
            )
            fitting = (t for t in stage.landings() if t.beneath and suited in (None, t.card.suit))
            likeliest = (
                []
                if takes_anything(target) or not target.sources
                else first(Objection.NO_ROUTE, fitting)
            )
            return likeliest or first(Objection.NO_ROUTE, tempting)
        case Topic.TURN | Topic.PLACE | Topic.DEALT_ONTO:
            unrelated = stage.pairs(
                lambda under, c: abs(under.rank - c.rank) > 2 and under.suit != c.suit
            )
            return first(None, unrelated) or first(None, stage.landings())
    return first(None, stage.landings())


def _try_likely_piles(stage: _Stage, lift: _Lift) -> Iterator[_Attempt]:
    """Try piles of two as a player would meet them, which for a tower means in order."""
    in_order = stage.rules.deck.on_pegs
    yield from stage.from_a_pile_of_two(lift, as_run=in_order)
    # Where runs move, two cards that make one would show the next rule, or seem to.
    if stage.source.rule.take == "top" or lift is _Lift.TOP:
        yield from stage.from_a_pile_of_two(lift, as_run=not in_order)


def _show_broken_run(stage: _Stage) -> list[ShownMove]:
    """Show cards that are no run. Where a pile has none, show a run of which only the last fits."""
    refused = [
        shown
        for as_run in (True, False)
        for shown in stage.first(Objection.NOT_A_RUN, stage.from_a_pile_of_two(_Lift.BOTH, as_run))
    ]
    runs = (t._replace(lifted=t.held) for t in stage.from_a_pile_of_two(_Lift.TOP, as_run=True))
    return refused or stage.first(Objection.WRONG_RANK, runs)


def _show_wrong_rank(stage: _Stage) -> list[ShownMove]:
    """Show the slip that players make: building the wrong way, or on the same number."""
    build = stage.target.rule.build
    rise = {"up": -1, "down": 1, "lower": 1}.get(build.rank, 0)

    def has_one_fault(under: Card, card: Card) -> bool:
        suits = {"same": under.suit == card.suit, "alternate": under.colour != card.colour}
        return card.rank - under.rank == rise and suits.get(build.suit, True)

    likeliest = stage.pairs(has_one_fault)
    return stage.first(Objection.WRONG_RANK, likeliest) or stage.first(
        Objection.WRONG_RANK, stage.pairs()
    )


def _show_wrong_suit(stage: _Stage) -> list[ShownMove]:
    """Show the slip that players make: the other suit of the same colour, if there is one."""

    def has_one_fault(under: Card, card: Card) -> bool:
        return build_objection(stage.rules, stage.target, under, card) is not Objection.WRONG_RANK

    tries = [*stage.pairs(has_one_fault)]
    likeliest = (
        t
        for t in tries
        if t.card.suit != t.beneath[0].suit and t.card.colour == t.beneath[0].colour
    )
    return stage.first(Objection.WRONG_SUIT, likeliest) or stage.first(Objection.WRONG_SUIT, tries)


def _show_foundation(stage: _Stage) -> list[ShownMove]:
    start = stage.target.first_rank or 1
    low = replace(stage, faces=tuple(sorted(stage.faces, key=lambda c: abs(c.rank - start))))
    return [
        *stage.first(None, stage.onto_nothing()),
        *low.first(None, low.pairs()),
        *_show_wrong_suit(low),
    ]
