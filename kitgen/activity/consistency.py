"""Checks that an activity's parts agree with each other."""

from collections import Counter
from collections.abc import Iterator

from kitgen.activity.faults import Fault
from kitgen.activity.model import Rules
from kitgen.activity.schema import ActivityFile, DeckTable, PileTable
from kitgen.messages import Message, choices, message


def deck_faults(deck: DeckTable) -> Iterator[Fault]:
    if deck.pieces == "disks" and (deck.suits or deck.copies > 1):
        yield Fault(("deck", "pieces"), message("deck.disks_with_suits"))
    for part in "id", "shape":
        for value, count in Counter(getattr(suit, part) for suit in deck.suits or ()).items():
            if count > 1:
                alike = message("deck.suits_alike", count=count, part=part, value=value)
                yield Fault(("deck", "suits"), alike)


def rule_faults(file: ActivityFile, rules: Rules) -> Iterator[Fault]:
    for entry, rule in enumerate(file.piles):
        if rule.name.casefold() in (earlier.name.casefold() for earlier in file.piles[:entry]):
            yield Fault(("piles", entry, "name"), message("pile.same_name", name=rule.name))
        elif rule.count:
            for key, problem in _pile_faults(rule, rules):
                yield Fault(("piles", entry, key), problem)
    if miscount := _dealing_fault(rules):
        dealt = next((n for n, rule in enumerate(file.piles) if rule.deal), 0)
        yield Fault(("piles", dealt, "deal"), miscount)
    if not any(rule.sources or rule.deals_onto for rule in file.piles):
        yield Fault(("piles", 0), message("pile.nothing_moves"))
    if file.record.kind == "ticks" and not rules.foundations:
        yield Fault(("record", "kind"), message("activity.nothing_to_tick"))


def _pile_faults(rule: PileTable, rules: Rules) -> Iterator[tuple[str, Message]]:
    deck = rules.deck
    pile = rules.kinds[rule.name][0]
    ids = [suit.id for suit in deck.suits]
    if rule.suits and len(rule.suits) != rule.count:
        yield "suits", message("pile.suit_count", suits=len(rule.suits), piles=rule.count)
    for suit in sorted(set(rule.suits) - set(ids)):
        yield "suits", message("pile.unknown_suit", suit=suit, choices=choices(suit, ids))
    if pile.first_rank and pile.first_rank > deck.ranks:
        yield "empty", message("pile.first_rank_too_high", rank=rule.empty, highest=deck.ranks)
    if rule.build.suit == "alternate" and len({suit.colour for suit in deck.suits}) < 2:
        yield "build", message("pile.one_colour")
    if rule.build.wrap and rule.build.rank in ("any", "lower"):
        yield "build", message("pile.wrap_without_steps")
    if rule.pinned and rule.count > 1:
        yield "pinned", message("pile.pinned_to_many")
    if rule.deal == "rest" and rule.count > 1:
        yield "deal", message("pile.rest_to_many")
    if rule.deal == "legal" and (
        rule.build.rank != "lower" or len(deck.cards) != deck.ranks or rule.count < 2
    ):
        yield "deal", message("pile.legal_deal_needs")
    if (
        rule.capacity
        and isinstance(rule.deal, int)
        and rule.deal + len(pile.pinned) > rule.capacity
    ):
        yield "capacity", message("pile.over_capacity")
    if rule.capacity and isinstance(rule.deal, str):
        yield "capacity", message("pile.capacity_of_unknown_deal", deal=rule.deal)
    if rule.suits and rule.deal:
        yield "deal", message("pile.suited_and_dealt")
    if rule.hidden and (rule.count > 1 or pile != rules.stock):
        yield "hidden", message("pile.many_hidden")
    if rule.hidden and (pile.sources or pile.dealers or rule.take == "run" or rule.refill):
        yield "hidden", message("pile.hidden_is_fed")
    if rule.hidden and rule.spread == "fanned":
        yield "spread", message("pile.hidden_is_fanned")
    if pile.refill is not None and not rules.piles[pile.refill].rule.hidden:
        yield "refill", message("pile.refill_not_hidden", name=rule.refill)
    if rule.refill and not rule.deal:
        yield "refill", message("pile.refilled_starts_empty")
    if rule.compulsory and not rule.sources:
        yield "compulsory", message("pile.compulsory_unreachable")


def _dealing_fault(rules: Rules) -> Message | None:
    deck = rules.deck
    pinned = Counter(card for pile in rules.piles for card in pile.pinned)
    if extra := pinned - Counter(deck.cards):
        return message("dealing.pinned_twice", card=next(iter(extra)).name)
    dealt = pinned.total() + sum(p.rule.deal for p in rules.piles if isinstance(p.rule.deal, int))
    left = len(deck.cards) - dealt
    takers = [piles for piles in rules.kinds.values() if isinstance(piles[0].rule.deal, str)]
    if len(takers) > 1:
        return message("dealing.two_take_the_rest")
    if left < 0 or (left and not takers):
        return message("dealing.miscounted", dealt=dealt, pieces=deck.pieces, held=len(deck.cards))
    if takers and takers[0][0].rule.deal == "scatter" and left < len(takers[0]):
        return message("dealing.too_few", left=left, pieces=deck.pieces, piles=len(takers[0]))
    if takers and takers[0][0].rule.deal == "legal" and dealt:
        return message("dealing.legal_with_others")
    return None
