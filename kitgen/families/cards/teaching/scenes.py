"""Make up the moves that picture a rule: two piles of a few cards, judged by the referee.

They come from the rules alone, so they can give no deal away.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice, product
from typing import Literal, NamedTuple

from kitgen.puzzle.caching import cached_on_owner
from ..model import Card, Cards, Move, Pile, Rules
from ..rules.building import Objection, is_run, landing_objection, ranks_fit, suits_fit
from ..rules.pile_roles import takes_anything
from . import row_scenes
from . import stock_and_removal_scenes as special
from .lesson import ShownMove, can_show, pictured_lowest, stage_move, would_hide
from .rule_list import Rule, Topic

MAX_ATTEMPTS = 4000  # for one picture; an odd rule may have no move that shows it

_Lift = Literal["top", "covered", "both"]  # what is lifted from a pile of two


class _Attempt(NamedTuple):
    held: Cards  # the source pile
    lifted: Cards
    beneath: Cards  # the target pile


class _Stage(NamedTuple):
    """Two piles. Until a move is shown, each card's rank is its place in the order."""

    rules: Rules
    faces: Cards  # in the order that they are tried
    source: Pile
    target: Pile

    def restore_ranks(self, cards: Cards) -> Cards:
        deck, shift = self.rules.deck, pictured_lowest(self.rules) - 2
        return tuple(deck.card((c.rank + shift) % deck.ranks + 1, deck.suit(c.suit)) for c in cards)

    def show(self, wanted: Objection | None, attempts: Iterable[_Attempt]) -> list[ShownMove]:
        """Show the first attempt that the referee judges as wanted, if there is one.

        Failing that, take one whose only fault is that a compulsory move would come first.
        """
        source, target, fallbacks = self.source.index, self.target.index, []
        for attempt in islice(attempts, MAX_ATTEMPTS):
            held, lifted, beneath = map(self.restore_ranks, attempt)
            used = len(held) + len(beneath)
            # With every piece in it, an allowed move would be a step of somebody's key.
            if len({*held, *beneath}) < used or (not wanted and used == self.rules.piece_count):
                continue
            move = Move(lifted, source, target)
            shown = stage_move(self.rules, {source: held, target: beneath}, move)
            if shown.objection is wanted:
                return [shown]
            if shown.objection is Objection.COMPULSORY and not (wanted or self.source.rule.hidden):
                fallbacks.append(shown._replace(objection=None))
        return fallbacks[:1]

    def list_pairs(self) -> list[tuple[Card, Card]]:
        """List each card that the target could show, with each that could be moved onto it."""
        tops = [card for card in self.faces if self.target.suit in (None, card.suit)]
        return list(product(tops, self.faces))

    def try_empty_pile(self) -> list[_Attempt]:
        return [_Attempt((card,), (card,), ()) for card in self.faces]

    def try_landings(self) -> Iterator[_Attempt]:
        """Try what the target would take: on a card of another suit if it may, or else alone."""
        rules, target = self.rules, self.target
        if target.capacity != 1:
            is_dealt = self.source.index in target.dealers
            for top, card in sorted(self.list_pairs(), key=lambda p: p[0].suit == p[1].suit):
                fits = is_dealt or not landing_objection(rules, target, top, card)
                if fits and (card.rank != top.rank or target.rule.build.rank == "same"):
                    yield _Attempt((card,), (card,), (top,))
        yield from self.try_empty_pile()

    def try_from_two(self, lift: _Lift, as_run: bool) -> Iterator[_Attempt]:
        """Try landings from a pile of two cards that make a run, or of two that do not."""

        @cache  # a card comes up again for each card that it could land on
        def list_piles(card: Card) -> list[Cards]:
            piles = ((other, card) if lift == "top" else (card, other) for other in self.faces)
            wanted = (held for held in piles if is_run(self.rules, self.source, held) == as_run)
            return [held for held in wanted if can_show(self.rules, self.source, held)]

        for (card,), _, beneath in self.try_landings():
            for held in list_piles(card):
                yield _Attempt(held, held if lift == "both" else (card,), beneath)


def _try_pairs(pairs: Iterable[tuple[Card, Card]]) -> Iterator[_Attempt]:
    return (_Attempt((card,), (card,), (top,)) for top, card in pairs)


@cached_on_owner
def make_scenes(rules: Rules, rule: Rule, second: bool = False) -> tuple[ShownMove, ...]:
    """Picture a rule, kept and then broken. The `second` set has other cards where it can."""
    if not rule.piles:
        return ()
    middle = rules.deck.ranks / 2 + (2 if second else 0.4)
    if rule.topic is Topic.RUN:
        middle += 1.7  # so that its cards are not those of the rule before
    faces = _sort_by_nearness(rules.deck.faces[::-1] if second else rules.deck.faces, middle)
    pile = rule.piles[0]
    match rule.topic:
        case Topic.ROW:
            return tuple(special.show_row(rules, faces))
        case Topic.WASTE | Topic.REDEAL:
            return tuple(special.show_turn(rules, faces, rule.topic is Topic.REDEAL))
        case Topic.REMOVE:
            return tuple(special.show_removals(rules, faces))
        case Topic.SET:
            return tuple(special.show_sets(rules, faces))
        case Topic.REACH:
            return tuple(row_scenes.show_reach(rules, pile, faces))
        case Topic.CLOSE_GAPS:
            return (row_scenes.show_gap_closing(rules, pile, faces),)
        case Topic.COVERED:
            return tuple(special.show_overlap(rules, pile, faces))
        case Topic.TURN_UP:
            return tuple(special.show_turning_up(rules, pile, faces))
        case Topic.RUN_LEAVES:
            return tuple(special.show_run_leaving(rules, pile))
        case Topic.LIFT if not _list_takers(rules, pile) or would_hide(rules, pile, faces):
            return tuple(special.show_covered_card(rules, pile, faces))
    source, target = _choose_source_and_target(rules, rule.topic, pile)
    if source.index in target.out_of_reach:
        source, target = row_scenes.find_piles_apart(
            rules, source, row_scenes.list_shifts(source)[0]
        )
    stage = _Stage(rules, faces, source, target)
    return () if stage.source is stage.target else tuple(_show_transfers(stage, rule.topic))


def _sort_by_nearness(cards: Cards, rank: float) -> Cards:
    return tuple(sorted(cards, key=lambda card: abs(card.rank - rank)))


def _list_takers(rules: Rules, pile: Pile) -> list[Pile]:
    """List the piles that take this one's cards, those of its own kind first."""
    takers = [p for p in rules.piles if pile.index in p.sources | p.dealers]
    return sorted(takers, key=lambda p: (p.kind != pile.kind, p.capacity == 1))


def _choose_source_and_target(rules: Rules, topic: Topic, pile: Pile) -> tuple[Pile, Pile]:
    match topic:
        case Topic.STEP | Topic.CAPACITY:
            # The pile with the longest step, or the least room, shows the rule best.
            kind = rules.kinds[pile.kind]
            target = min(kind, key=lambda p: -p.step if topic is Topic.STEP else p.capacity or 0)
            return rules.piles[min(target.sources | target.dealers, default=target.index)], target
        case Topic.REFILL if pile.refill is not None:
            return rules.piles[pile.refill], pile
        case Topic.LIFT | Topic.RUN | Topic.DEALT_ONTO:
            takers = _list_takers(rules, pile)
            if topic is Topic.DEALT_ONTO:
                takers.sort(key=lambda taker: pile.index not in taker.dealers)
            return pile, takers[0] if takers else pile
        case Topic.NO_SHIFT:
            return pile, rules.piles[pile.index + 1]
        case Topic.TURN | Topic.PLACE:
            return rules.stock or pile, pile
    feeders = [rules.piles[index] for index in sorted(pile.sources | pile.dealers)]
    feeder = min(feeders, key=lambda p: (p.rule.hidden, bool(p.covered_by)), default=pile)
    return (pile, feeder) if topic is Topic.NO_WAY_BACK else (feeder, pile)


def _show_transfers(stage: _Stage, topic: Topic) -> list[ShownMove]:
    source, target, show, pairs = stage.source, stage.target, stage.show, stage.list_pairs()
    build, starts = target.rule.build, stage.try_empty_pile()
    match topic:
        case Topic.LIFT if source.rule.take == "pile":
            return _show_whole_pile(stage)
        case Topic.BUILD if build.either:
            same_rank = show(None, _try_pairs((a, b) for a, b in pairs if a.suit != b.suit))
            far_apart = sorted(pairs, key=lambda pair: abs(pair[0].rank - pair[1].rank) < 3)
            same_suit = show(None, _try_pairs((a, b) for a, b in far_apart if a.rank != b.rank))
            return same_rank + same_suit + show(Objection.WRONG_RANK, _try_pairs(pairs))
        case Topic.LIFT:
            allowed = show(None, _try_likely_piles(stage, "top"))
            if source.rule.take == "group":  # even a covered card may move
                return allowed
            return allowed + show(Objection.NOT_ON_TOP, _try_likely_piles(stage, "covered"))
        case Topic.RUN if source.rule.take == "group":
            return show(None, stage.try_from_two("both", as_run=False))
        case Topic.RUN:
            return show(None, stage.try_from_two("both", as_run=True)) + _show_broken_run(stage)
        case Topic.BUILD if build.rank == "none":
            return show(None, starts) + show(Objection.WRONG_RANK, _try_pairs(pairs))
        case Topic.BUILD:
            allowed = show(None, _try_telling_landings(stage))
            return allowed + _show_wrong_rank(stage) + _show_wrong_suit(stage)
        case Topic.FOUNDATION:
            low = stage._replace(faces=_sort_by_nearness(stage.faces, target.first_rank or 1))
            second_card = low.show(None, _try_pairs(low.list_pairs()))
            is_never_empty = target.pinned and target.index not in stage.rules.givers
            first_card = [] if is_never_empty else show(None, starts)
            return first_card + second_card + _show_wrong_suit(low)
        case Topic.ENDS:
            ends = [(a, b) for a, b in pairs if {a.rank, b.rank} == {1, stage.rules.deck.ranks}]
            # The likeliest mistake is the next card round the corner, in a suit that would do.
            if build.rank == "down":
                ends.sort(key=lambda pair: (pair[1].rank == 1, pair[0].colour == pair[1].colour))
            return show(None if build.wrap else Objection.WRONG_RANK, _try_pairs(ends))
        case Topic.EMPTY:
            near = stage._replace(faces=_sort_by_nearness(stage.faces, target.first_rank or 0))
            return show(None, starts) + show(Objection.CANNOT_START, near.try_empty_pile())
        case Topic.CELL:
            return show(None, starts) + show(Objection.FULL, _try_pairs(pairs))
        case Topic.CAPACITY:
            # The lowest is refused, so that its number does not seem to be the reason.
            card, *full = sorted(stage.faces[: 1 + (target.capacity or 0)], key=lambda c: c.rank)
            return show(Objection.FULL, [_Attempt((card,), (card,), tuple(full))])
        case Topic.REFILL:
            move = Move(stage.faces[:1], source.index, target.index)
            shown = stage_move(stage.rules, {source.index: move.cards}, move)
            return [shown._replace(objection=None)]
        case Topic.NO_SHIFT | Topic.NO_WAY_BACK:
            return _show_no_route(stage)
        case Topic.TURN | Topic.PLACE | Topic.DEALT_ONTO:
            unrelated = [(a, b) for a, b in pairs if abs(a.rank - b.rank) > 2 and a.suit != b.suit]
            return show(None, _try_pairs(unrelated)) or show(None, stage.try_landings())
    return show(None, stage.try_landings())


def _try_telling_landings(stage: _Stage) -> Iterable[_Attempt]:
    """On pegs, try first the landing that a narrower rule would forbid."""
    if not stage.rules.deck.on_pegs:
        return stage.try_landings()

    def surprise(attempt: _Attempt) -> tuple[bool, int]:
        rise = attempt.lifted[0].rank - (attempt.beneath or attempt.lifted)[0].rank
        return rise > 0, abs(rise)

    return sorted(stage.try_landings(), key=surprise, reverse=True)


def _try_likely_piles(stage: _Stage, lift: _Lift) -> Iterator[_Attempt]:
    """Try piles of two as a player would meet them, which for a tower means in order."""
    in_order = stage.rules.deck.on_pegs
    yield from stage.try_from_two(lift, as_run=in_order)
    # Where runs move, two cards that make one would show the next rule, or seem to.
    if stage.source.rule.take == "top" or lift == "top":
        yield from stage.try_from_two(lift, as_run=not in_order)


def _show_whole_pile(stage: _Stage) -> list[ShownMove]:
    """Show a pile of two moving by its top card.

    That card going alone is not shown: it would look like a move that is allowed.
    """
    split = [*islice(stage.try_from_two("top", as_run=False), MAX_ATTEMPTS)]
    split = split or [*islice(stage.try_from_two("top", as_run=True), MAX_ATTEMPTS)]
    whole = (attempt._replace(lifted=attempt.held) for attempt in split)
    return stage.show(None, whole)


def _show_broken_run(stage: _Stage) -> list[ShownMove]:
    """Show cards that are no run. Where a pile has none, show a run of which only the last fits."""
    refused = []
    if stage.source.rule.take == "suited run":  # cards in order may still be no run
        refused = stage.show(Objection.NOT_A_RUN, stage.try_from_two("both", as_run=True))
    refused += stage.show(Objection.NOT_A_RUN, stage.try_from_two("both", as_run=False))
    runs = (each._replace(lifted=each.held) for each in stage.try_from_two("top", as_run=True))
    return refused or stage.show(Objection.WRONG_RANK, runs)


def _show_wrong_rank(stage: _Stage) -> list[ShownMove]:
    """Show the mistake that players make: building the wrong way, or on the same number."""
    build, pairs = stage.target.rule.build, stage.list_pairs()
    rise = {"up": -1, "down": 1, "lower": 1}.get(build.rank, 0)
    if build.rank == "down" and not stage.rules.deck.ordinary:
        rise = -2  # with no words, only a number that is skipped shows that it must be the next
    likely = [(a, b) for a, b in pairs if b.rank - a.rank == rise and suits_fit(stage.target, a, b)]
    shown = stage.show(Objection.WRONG_RANK, _try_pairs(likely))
    return shown or stage.show(Objection.WRONG_RANK, _try_pairs(pairs))


def _show_wrong_suit(stage: _Stage) -> list[ShownMove]:
    """Show the mistake that players make: the other suit of the same colour, if there is one."""
    pairs = [pair for pair in stage.list_pairs() if ranks_fit(stage.rules, stage.target, *pair)]
    likely = [(a, b) for a, b in pairs if a.suit != b.suit and a.colour == b.colour]
    shown = stage.show(Objection.WRONG_SUIT, _try_pairs(likely))
    return shown or stage.show(Objection.WRONG_SUIT, _try_pairs(pairs))


def _show_no_route(stage: _Stage) -> list[ShownMove]:
    """Show a card that the target would take from elsewhere, or else one that is a rank lower."""
    suit, target = stage.source.suit, stage.target
    if target.sources and not takes_anything(target):
        fitting = (t for t in stage.try_landings() if t.beneath and suit in (None, t.held[0].suit))
        if shown := stage.show(Objection.NO_ROUTE, fitting):
            return shown
    pairs = [
        (a, b) for a, b in stage.list_pairs() if a.rank == b.rank + 1 and suit in (None, b.suit)
    ]
    return stage.show(Objection.NO_ROUTE, _try_pairs(pairs))
