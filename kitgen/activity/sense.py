"""Checks that an activity's parts agree with each other."""

from collections import Counter
from collections.abc import Iterator

from kitgen.activity.faults import Fault
from kitgen.activity.model import Rules
from kitgen.activity.schema import ActivityFile, DeckTable, PileTable
from kitgen.errors import choose_from, quoted


def deck_faults(deck: DeckTable) -> Iterator[Fault]:
    if deck.pieces == "disks" and (deck.suits or deck.copies > 1):
        yield Fault(("deck", "pieces"), "disks have no suits or copies. Remove those lines.")
    for part in "id", "shape":
        for value, count in Counter(getattr(suit, part) for suit in deck.suits or ()).items():
            if count > 1:
                text = f"{count} suits have the {part} {quoted(value)}. Give each its own."
                yield Fault(("deck", "suits"), text)


def rule_faults(file: ActivityFile, rules: Rules) -> Iterator[Fault]:
    for entry, rule in enumerate(file.piles):
        if rule.name.casefold() in (earlier.name.casefold() for earlier in file.piles[:entry]):
            text = f"two kinds of pile are named {quoted(rule.name)}. Rename one."
            yield Fault(("piles", entry, "name"), text)
        elif rule.count:
            for key, text in _pile_faults(rule, rules):
                yield Fault(("piles", entry, key), text)
    if miscount := _dealing_fault(rules):
        dealt = next((n for n, rule in enumerate(file.piles) if rule.deal), 0)
        yield Fault(("piles", dealt, "deal"), miscount)
    if not any(rule.sources or rule.deals_onto for rule in file.piles):
        text = 'no card can ever move. Say where a pile takes cards from, as in from = ["column"].'
        yield Fault(("piles", 0), text)
    if file.record.kind == "ticks" and not any(p.suit and p.first_rank for p in rules.piles):
        text = 'a "ticks" record needs piles with a suit and a first rank. Use "moves".'
        yield Fault(("record", "kind"), text)


def _pile_faults(rule: PileTable, rules: Rules) -> Iterator[tuple[str, str]]:
    deck = rules.deck
    pile = rules.kinds[rule.name][0]
    ids = [suit.id for suit in deck.suits]
    if rule.suits and len(rule.suits) != rule.count:
        yield (
            "suits",
            f"piles.suits has {len(rule.suits)} suits for {rule.count} piles. Give one each.",
        )
    for suit in sorted(set(rule.suits) - set(ids)):
        yield "suits", f"piles.suits: the deck has no suit {quoted(suit)}. {choose_from(suit, ids)}"
    if pile.first_rank and pile.first_rank > deck.ranks:
        yield "empty", f'piles.empty is {rule.empty}, but ranks end at {deck.ranks}. Try "highest".'
    if rule.build.suit == "alternate" and len({suit.colour for suit in deck.suits}) < 2:
        yield (
            "build",
            'suits alternate by colour, and the deck has only one. Add one, or use "any".',
        )
    if rule.build.wrap and rule.build.rank in ("any", "lower"):
        yield "build", 'piles.build.wrap needs a rank of "up", "down" or "adjacent". Remove it.'
    if rule.pinned and rule.count > 1:
        yield "pinned", "cards can be pinned only to a single pile. Set count = 1."
    if rule.deal == "rest" and rule.count > 1:
        yield "deal", 'only a single pile can take the "rest". Set count = 1, or give a number.'
    if rule.deal == "legal" and (
        rule.build.rank != "lower" or len(deck.cards) != deck.ranks or rule.count < 2
    ):
        yield "deal", 'a "legal" deal needs one suit and two or more piles that build "lower".'
    if (
        rule.capacity
        and isinstance(rule.deal, int)
        and rule.deal + len(pile.pinned) > rule.capacity
    ):
        yield "capacity", "the pile is dealt more cards than its capacity. Change one of them."
    if rule.capacity and isinstance(rule.deal, str):
        yield "capacity", f'a pile dealt by "{rule.deal}" cannot have a capacity. Remove it.'
    if rule.suits and rule.deal:
        yield "deal", "a pile with a suit of its own cannot be dealt shuffled cards. Remove one."
    if rule.hidden and (rule.count > 1 or pile != rules.stock):
        yield "hidden", "only one pile can be hidden. Set count = 1, and hide no other."
    if rule.hidden and (pile.sources or pile.dealers or rule.take == "run" or rule.refill):
        yield (
            "hidden",
            "a hidden pile gives one card at a time and takes none. Remove what feeds it.",
        )
    if rule.hidden and rule.spread == "fanned":
        yield "spread", 'a hidden pile lies stacked. Use "stacked".'
    if pile.refill is not None and not rules.piles[pile.refill].rule.hidden:
        yield "refill", f"piles.refill must name the hidden pile, and {quoted(rule.refill)} is not."
    if rule.refill and not rule.deal:
        yield "refill", "a pile that is refilled cannot start empty. Add deal = 1."
    if rule.compulsory and not rule.sources:
        yield "compulsory", "no card can reach this compulsory pile. Add from = [...]."


def _dealing_fault(rules: Rules) -> str | None:
    deck = rules.deck
    pinned = Counter(card for pile in rules.piles for card in pile.pinned)
    if extra := pinned - Counter(deck.cards):
        return f"{next(iter(extra)).name} is pinned more often than the deck holds it. Pin it once."
    dealt = pinned.total() + sum(p.rule.deal for p in rules.piles if isinstance(p.rule.deal, int))
    left = len(deck.cards) - dealt
    takers = [piles for piles in rules.kinds.values() if isinstance(piles[0].rule.deal, str)]
    if len(takers) > 1:
        return 'only one kind of pile can be dealt "rest", "scatter" or "legal". Give a number.'
    if left < 0 or (left and not takers):
        return (
            f"the piles are dealt {dealt} {deck.pieces} but the deck has {len(deck.cards)}. "
            'Change a "deal" number, or let one kind of pile take the "rest" or a "scatter".'
        )
    if takers and takers[0][0].rule.deal == "scatter" and left < len(takers[0]):
        return f"{left} {deck.pieces} cannot fill {len(takers[0])} piles. Use fewer piles."
    if takers and takers[0][0].rule.deal == "legal" and dealt:
        return 'a "legal" deal places every piece. Deal and pin nothing to the other piles.'
    return None
