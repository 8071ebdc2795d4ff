"""Derive from the rules which starts are the same puzzle."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations, permutations
from typing import Any

from kitgen.puzzle.caching import cached_on_owner
from ..model import Cards, Pile, Rules, View


def pile_likeness(rules: Rules, pile: Pile, rows_unseen: bool = False) -> tuple[object, ...]:
    """Give equal values, which open with the suit, for piles that no rule or goal tells apart."""
    # A row is dealt in order, refills are taken in order, and a picture or a cover names its pile.
    refills_in_order = pile.refill is not None and (rules.removal or pile.rule.runs_leave)
    gets_rows = pile in rules.row and not rows_unseen
    is_in_line = pile.rule.reach or pile.rule.closes_gaps  # its neighbours matter
    unique = (
        pile.spot or is_in_line or gets_rows or refills_in_order or rules.goal.kind == "position"
    )
    own = pile.index if unique else None
    return pile.suit, pile.kind, pile.index in rules.goal.piles, pile.capacity, pile.step, own


def interchangeable_piles(rules: Rules) -> tuple[tuple[int, ...], ...]:
    return tuple(_group_like_piles(rules).values())


def _group_like_piles(rules: Rules) -> dict[tuple[object, ...], tuple[int, ...]]:
    groups: dict[tuple[object, ...], tuple[int, ...]] = defaultdict(tuple)
    for pile in rules.piles:
        groups[pile_likeness(rules, pile)] += (pile.index,)
    return groups


@cached_on_owner
def _list_suit_renamings(rules: Rules) -> list[tuple[bytes, list[tuple[int, ...]]]]:
    """List each renaming of suits that the rules cannot notice, with the piles it exchanges."""
    deck, groups = rules.deck, _group_like_piles(rules)
    if rules.goal.kind == "position":
        return [(_make_byte_table(deck.codes.values()), list(groups.values()))]
    suit_rules = {pile.rule.build.suit for pile in rules.piles}
    has_suited_runs = any(p.rule.runs_leave or p.rule.take == "suited run" for p in rules.piles)
    removes_by_suit = rules.removal and rules.removal.beaten
    if has_suited_runs or removes_by_suit or any(pile.suit for pile in rules.piles):
        suit_rules.add("same")
    if suit_rules == {"any"}:
        return [(_make_byte_table(card.rank for card in deck.faces), list(groups.values()))]
    # Where only colour counts, two suits of one colour are as good as one.
    labels = {suit.id: suit.id if "same" in suit_rules else suit.colour for suit in deck.suits}
    colours = {labels[suit.id]: suit.colour for suit in deck.suits}
    found = []
    for order in permutations(colours):
        renamed = dict(zip(colours, order, strict=True))
        if "alternate" in suit_rules and any(
            (colours[a] == colours[b]) != (colours[renamed[a]] == colours[renamed[b]])
            for a, b in combinations(colours, 2)
        ):
            continue
        # Piles follow their suits, so each needs a like pile of the new suit.
        moved = [groups.get((suit and renamed[str(suit)], *rest), ()) for suit, *rest in groups]
        if list(map(len, moved)) == list(map(len, groups.values())):
            codes = (order.index(labels[c.suit]) * deck.ranks + c.rank for c in deck.faces)
            found.append((_make_byte_table(codes), moved))
    return found


def list_face_classes(rules: Rules) -> bytes:
    """Give each face a number, which is the same for faces that no rule tells apart."""
    unchanged, _ = _list_suit_renamings(rules)[0]
    return unchanged[: len(rules.deck.faces)]


def _make_byte_table(new_codes: Iterable[int]) -> bytes:
    """Give each face's new code, in the form that bytes.translate takes."""
    return bytes(new_codes).ljust(256)


def canonical_form(rules: Rules, start: Iterable[Cards]) -> tuple[bytes, ...]:
    """Give equal values for starts that differ only by pile order or a swap of suits."""
    codes = rules.deck.codes
    piles = [bytes([codes[card] for card in cards]) for cards in start]
    forms = []
    for renaming, groups in _list_suit_renamings(rules):
        form = []
        for group in groups:
            form += sorted([piles[index].translate(renaming) for index in group])
        forms.append(form)
    return tuple(min(forms))


def views_like(rules: Rules, views: Iterable[View], forms: set[Any]) -> Iterator[View]:
    """Keep the views whose piles have the sizes of some form's, which is quick to see."""
    sizes = {tuple(sorted(map(len, form))) for form in forms}
    most_seen = max(map(sum, sizes), default=0)
    waste = rules.waste
    goes_back = waste and (waste.sources or waste.dealers or waste.refill is not None)
    cards_leave = rules.removal or goes_back or any(p.rule.runs_leave for p in rules.piles)
    for view in views:
        for_good = sum(map(len, view)) - (len(view.piles[waste.index]) if waste else 0)
        if not cards_leave and for_good > most_seen:
            return  # every later view has more still
        if tuple(sorted(map(len, view))) in sizes:
            yield view
