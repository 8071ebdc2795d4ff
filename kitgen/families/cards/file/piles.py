"""Turn a file's kinds of pile into single piles, and find piles by name."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import TypeVar

from kitgen.activity.faults import Faults, attempt, fault_in
from kitgen.messages import choices, message
from kitgen.storage.toml_file import Where
from ..model import Cards, Deck, Pile
from ..notation import parse_cards
from ..schema import CardsFile, PileTable

T = TypeVar("T")


def _list_pile_rules(file: CardsFile) -> list[PileTable]:
    return [rule for rule in file.piles for _ in range(rule.count)]


def find_piles(file: CardsFile, names: Iterable[str], where: Where, faults: Faults) -> list[int]:
    """Find the piles meant by names such as "column", "peg 3" and "tableau 1-10"."""
    piles, found = _list_pile_rules(file), []
    for item, name in enumerate(names):
        parts = re.fullmatch(r"(.*?)(?: ([0-9]{1,3})(?:-([0-9]{1,3}))?)?", name, re.DOTALL)
        assert parts
        kind = [index for index, rule in enumerate(piles) if rule.name == parts[1]]
        first, last = int(parts[2] or 1), int(parts[3] or parts[2] or len(kind))
        if 1 <= first <= last <= len(kind):
            found += kind[first - 1 : last]
        else:
            kinds = [rule.name for rule in file.piles if rule.count]
            fix = message("pile.numbers", last=len(kind)) if kind else choices(name, kinds)
            faults.append(fault_in((*where, item), message("pile.unknown", name=name, fix=fix)))
    return found


def find_kinds(
    file: CardsFile, names: Iterable[str | None], where: Where, faults: Faults
) -> frozenset[int]:
    """Find whole kinds. Rules are stated for those, so that one sentence covers them."""
    kinds, wanted = [rule.name for rule in file.piles if rule.count], [*filter(None, names)]
    for item, name in enumerate(wanted):
        if name not in kinds:
            problem = message("pile.unknown_kind", name=name, choices=choices(name, kinds))
            faults.append(fault_in((*where, item), problem))
    return frozenset(n for n, rule in enumerate(_list_pile_rules(file)) if rule.name in wanted)


def make_piles(file: CardsFile, deck: Deck, faults: Faults) -> Iterator[Pile]:
    kind_of_each, index = _list_pile_rules(file), 0
    for entry, rule in enumerate(file.piles):
        if not rule.count:
            continue
        if rule.closes_gaps:  # so there is never an empty pile to move to
            rule = rule.model_copy(update={"empty": "none"})
        at, first_index = ("piles", entry), index
        sources = find_kinds(file, rule.sources, (*at, "from"), faults)
        # These three are only checked here.
        find_kinds(file, rule.deals_onto, (*at, "deals_onto"), faults)
        find_kinds(file, [rule.turns_onto], (*at, "turns_onto"), faults)
        find_kinds(file, [rule.deals_row], (*at, "deals_row"), faults)
        refill = find_kinds(file, [rule.refill], (*at, "refill"), faults)
        dealers = frozenset(n for n, own in enumerate(kind_of_each) if rule.name in own.deals_onto)
        first = {"highest": deck.ranks, "lowest": 1}.get(str(rule.empty), rule.empty)
        pinned, spots = _read_pinned(deck, rule, at, faults), list_spots(rule)[: rule.count]
        for place in range(rule.count):
            spot = spots[place] if place < len(spots) else None
            yield Pile(
                index=index,
                name=rule.name if rule.count == 1 else f"{rule.name} {place + 1}",
                number=place + 1,
                rule=rule,
                suit=rule.suits[place] if len(rule.suits) == rule.count else None,
                deal=_pick_for_pile(rule.deal, place),
                face_down=_pick_for_pile(rule.face_down, place),
                capacity=_pick_for_pile(rule.capacity, place),
                step=_pick_for_pile(rule.build.step, place),
                first_rank=first if isinstance(first, int) else None,
                pinned=pinned[place],
                sources=sources - {index},
                dealers=dealers - {index},
                out_of_reach=frozenset(first_index + n for n in _list_too_far(rule, place)),
                refill=min(refill, default=None),
                spot=spot,
                covered_by=tuple(
                    first_index + other
                    for other, (row, across) in enumerate(spots)
                    if spot and row == spot[0] + 1 and abs(across - spot[1]) < 2
                ),
            )
            index += 1


def _list_too_far(rule: PileTable, place: int) -> list[int]:
    """List the places of a kind whose cards cannot reach this one."""
    if not rule.reach:
        return []
    near = {place, *(place + n for n in rule.reach.left), *(place - n for n in rule.reach.right)}
    return [other for other in range(rule.count) if other not in near]


def list_spots(rule: PileTable) -> list[tuple[int, int]]:
    rows = enumerate(rule.overlap)
    return [(row, across) for row, text in rows for across, sign in enumerate(text) if sign == "x"]


def _pick_for_pile(value: T | tuple[int, ...], place: int) -> T | int:
    """Take one pile's share of a value. A list that is too short is a fault, found later."""
    return value[min(place, len(value) - 1)] if isinstance(value, tuple) else value


def _read_pinned(deck: Deck, rule: PileTable, at: Where, faults: Faults) -> list[Cards]:
    """Give each pile's pinned cards. A single pile has all that are listed."""
    read = (
        attempt((*at, "pinned", item), faults, partial(parse_cards, deck, entry))
        for item, entry in enumerate(rule.pinned)
    )
    pinned = [cards for cards in read if cards is not None]
    if rule.count == 1:
        return [tuple(card for cards in pinned for card in cards)]
    return pinned if len(pinned) == rule.count else [()] * rule.count
