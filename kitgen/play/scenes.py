"""Make up the moves that picture a rule: two piles of a few cards, judged by the referee.

They come from the rules alone, so they can give no deal away.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice, product

from kitgen.activity.caching import cached_on_owner
from kitgen.activity.model import Card, Cards, Move, Pile, Rules
from kitgen.play.lesson import ShownMove
from kitgen.play.referee import Objection, build_objection, is_run, landing_objection, objection
from kitgen.play.rule_list import Rule, Topic
from kitgen.play.view import View

MOST_TRIES = 4000  # for one picture; an odd rule may have no move that shows it

Try = tuple[Cards, Cards, Cards]  # the source pile, what is lifted from it, the target pile


@dataclass(frozen=True)
class _Stage:
    rules: Rules
    faces: Cards  # in the order that they are tried
    source: Pile
    target: Pile

    def first(self, wanted: Objection | None, tries: Iterable[Try]) -> list[ShownMove]:
        """Find the first of these that the referee judges as wanted."""
        for held, lifted, beneath in islice(tries, MOST_TRIES):
            used = len(held) + len(beneath)
            # With every piece in it, an allowed move would be a step of somebody's key.
            if len({*held, *beneath}) < used or (not wanted and used == len(self.rules.deck.cards)):
                continue
            piles: list[Cards] = [()] * len(self.rules.piles)
            piles[self.source.index], piles[self.target.index] = held, beneath
            move = Move(lifted, self.source.index, self.target.index)
            if objection(self.rules, tuple(piles), move) is wanted:
                return [ShownMove(move, View(tuple(piles), 0), objection=wanted)]
        return []

    def pairs(self, test: Callable[[Card, Card], object] | None = None) -> Iterator[Try]:
        """Try one card on another. The test is of the card beneath, and then of the one moved."""
        for top, card in product(self.faces, repeat=2):
            if self.target.suit in (None, top.suit) and (not test or test(top, card)):
                yield (card,), (card,), (top,)

    def onto_nothing(self) -> Iterator[Try]:
        return (((card,), (card,), ()) for card in self.faces)

    def landings(self) -> Iterator[Try]:
        """Try what the target would take: on a card of another suit if it may, or else alone."""
        rules, target = self.rules, self.target
        if target.rule.capacity != 1:
            dealt = self.source.index in target.dealers
            for mixed in True, False:
                for held, lifted, beneath in self.pairs():
                    fits = dealt or not landing_objection(rules, target, beneath[0], held[0])
                    if (
                        fits
                        and (held[0].suit != beneath[0].suit) == mixed
                        and held[0].rank != beneath[0].rank
                    ):
                        yield held, lifted, beneath
        yield from self.onto_nothing()

    def two_deep(self, run: bool, lift: slice) -> Iterator[Try]:
        """Try landings from a pile of two, of which the card that lands is the first lifted."""
        for (card,), _, beneath in self.landings():
            for other in self.faces:
                held: Cards = (other, card) if lift.start else (card, other)
                if is_run(self.rules, self.source, held) == run:
                    yield held, held[lift], beneath


@cached_on_owner
def scenes(rules: Rules, rule: Rule, second: bool = False) -> tuple[ShownMove, ...]:
    """Picture a rule, kept and then broken. The `second` set has other cards where it can."""
    middle = rules.deck.ranks / 2 + (2 if second else 0.4)
    faces = tuple(
        sorted(rules.deck.faces[:: -1 if second else 1], key=lambda c: abs(c.rank - middle))
    )
    if not rule.piles:
        return ()
    pile, takers = rule.piles[0], _takers(rules, rule.piles[0])
    match rule.topic:
        case Topic.LIFT | Topic.RUN | Topic.DEALT_ONTO:
            dealt = [
                p for p in takers if pile.index in p.dealers and rule.topic is Topic.DEALT_ONTO
            ]
            source, target = pile, next(iter(dealt or takers), pile)
        case Topic.NO_SHIFT:
            source, target = pile, rules.piles[pile.index + 1]
        case Topic.TURN | Topic.PLACE | Topic.REFILL:
            source, target = rules.stock or pile, pile
        case _:
            feeders = sorted(
                pile.sources | pile.dealers, key=lambda n: (rules.piles[n].rule.hidden, n)
            )
            source, target = rules.piles[feeders[0]] if feeders else pile, pile
    if rule.topic is Topic.NO_WAY_BACK:
        source, target = target, source
    return (
        () if source is target else tuple(_scenes(_Stage(rules, faces, source, target), rule.topic))
    )


def _takers(rules: Rules, pile: Pile) -> list[Pile]:
    """List the piles that take this one's cards, those of its own kind first."""
    takers = [other for other in rules.piles if pile.index in other.sources | other.dealers]
    return sorted(takers, key=lambda other: (other.kind != pile.kind, other.rule.capacity == 1))


def _scenes(stage: _Stage, topic: Topic) -> list[ShownMove]:
    rules, target, first = stage.rules, stage.target, stage.first
    top, covered, whole = slice(1, 2), slice(0, 1), slice(0, 2)
    match topic:
        case Topic.LIFT:
            # Two cards that make a run would show the next rule, or seem to.
            is_loose = stage.source.rule.take == "run"
            return [
                *first(None, _either(stage, top, is_loose)),
                *first(Objection.NOT_ON_TOP, _either(stage, covered, is_loose)),
            ]
        case Topic.RUN:
            return [
                *first(None, stage.two_deep(True, whole)),
                *first(Objection.NOT_A_RUN, stage.two_deep(False, whole)),
            ]
        case Topic.BUILD:
            return [*first(None, stage.landings()), *_wrong_rank(stage), *_wrong_suit(stage)]
        case Topic.FOUNDATION:
            return _foundation(stage)
        case Topic.ENDS:
            ends = {1, rules.deck.ranks}
            tries = [*stage.pairs(lambda under, card: {under.rank, card.rank} == ends)]
            return first(None, tries) or first(Objection.WRONG_RANK, tries)
        case Topic.EMPTY:
            nearest = sorted(
                stage.onto_nothing(), key=lambda t: abs(t[0][0].rank - (target.first_rank or 0))
            )
            return [*first(None, stage.onto_nothing()), *first(Objection.CANNOT_START, nearest)]
        case Topic.CELL:
            return [*first(None, stage.onto_nothing()), *first(Objection.FULL, stage.pairs())]
        case Topic.CAPACITY:
            full = stage.faces[1 : 1 + (target.rule.capacity or 0)]
            return first(Objection.FULL, [(stage.faces[:1], stage.faces[:1], full)])
        case Topic.REFILL:
            card = stage.faces[:1]
            empty = View(((),) * len(rules.piles), 0)
            return [ShownMove(Move(card, stage.source.index, target.index), empty)]
        case Topic.NO_SHIFT | Topic.NO_WAY_BACK:
            suited = stage.source.suit
            tempting = stage.pairs(
                lambda under, c: under.rank == c.rank + 1 and suited in (None, c.suit)
            )
            return first(Objection.NO_ROUTE, tempting)
        case Topic.TURN | Topic.PLACE | Topic.DEALT_ONTO:
            unrelated = stage.pairs(
                lambda under, c: abs(under.rank - c.rank) > 2 and under.suit != c.suit
            )
            return first(None, unrelated) or first(None, stage.landings())
    return first(None, stage.landings())


def _either(stage: _Stage, lift: slice, is_loose: bool) -> Iterator[Try]:
    """Try piles of two that could have been dealt, which for a tower means in order."""
    in_order = stage.source.rule.deal == "legal"
    yield from stage.two_deep(in_order, lift)
    if not is_loose:
        yield from stage.two_deep(not in_order, lift)


def _wrong_rank(stage: _Stage) -> list[ShownMove]:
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


def _wrong_suit(stage: _Stage) -> list[ShownMove]:
    """Show the slip that players make: the other suit of the same colour, if there is one."""

    def has_one_fault(under: Card, card: Card) -> bool:
        return build_objection(stage.rules, stage.target, under, card) is not Objection.WRONG_RANK

    tries = [*stage.pairs(has_one_fault)]
    likeliest = (
        t for t in tries if t[0][0].suit != t[2][0].suit and t[0][0].colour == t[2][0].colour
    )
    return stage.first(Objection.WRONG_SUIT, likeliest) or stage.first(Objection.WRONG_SUIT, tries)


def _foundation(stage: _Stage) -> list[ShownMove]:
    start = stage.target.first_rank or 1
    low = replace(stage, faces=tuple(sorted(stage.faces, key=lambda c: abs(c.rank - start))))
    return [
        *stage.first(None, stage.onto_nothing()),
        *low.first(None, low.pairs()),
        *_wrong_suit(low),
    ]
