"""Resolve a well-shaped file's names into an Activity, collecting every fault in its meaning."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from kitgen.activity.consistency import deck_faults, rule_faults
from kitgen.activity.faults import Fault, dotted, fault_in
from kitgen.activity.model import (
    Activity,
    Deck,
    Game,
    Goal,
    Levels,
    NamedDeal,
    Odds,
    Pile,
    Rules,
    Suit,
)
from kitgen.activity.notation import parse_cards, parse_layout, parse_move
from kitgen.activity.schema import (
    MAX_CARDS,
    MAX_PILES,
    ORDINARY_SUITS,
    ActivityFile,
    DeckTable,
    PileTable,
    StartTable,
)
from kitgen.errors import BadInput
from kitgen.messages import choices, message
from kitgen.storage.toml_file import Where

T = TypeVar("T")
MAT_WIDTH = 10  # piles in a row, where the file does not arrange them


def resolve(name: str, file: ActivityFile, source: str, faults: list[Fault]) -> Activity | None:
    deck = _deck(file.deck)
    faults += deck_faults(file.deck)
    piles = sum(rule.count for rule in file.piles)
    if len(deck.cards) > MAX_CARDS:
        problem = message("deck.too_large", cards=len(deck.cards), most=MAX_CARDS)
        faults.append(Fault(("deck",), problem))
        return None
    if not 2 <= piles <= MAX_PILES:
        faults.append(Fault(("piles",), message("pile.count", piles=piles, most=MAX_PILES)))
        return None
    rules = Rules(deck, tuple(_piles(file, deck, faults)), _goal(file, faults))
    faults += rule_faults(file, rules)
    for index, deal in enumerate(file.deals):
        if deal.name in (earlier.name for earlier in file.deals[:index]):
            problem = message("activity.same_deal_name", name=deal.name)
            faults.append(Fault(("deals", index, "name"), problem))
    game = Game(
        title=file.title,
        summary=file.summary,
        skill=file.skill,
        players=tuple(file.players or ()),
        minutes=tuple(file.minutes or ()),
        tips=tuple(file.tips),
        rules=rules,
        mat=_mat(file, rules, faults),
        record=file.record,
    )
    return Activity(
        name=name,
        game=game,
        related=tuple(file.related),
        levels=_levels(file, faults),
        odds=_odds(file, faults),
        deals=tuple(
            _start(rules, deal.name, deal, ("deals", index), faults)
            for index, deal in enumerate(file.deals)
        ),
        example=_start(rules, "example", file.example, ("example",), faults)
        if file.example
        else None,
        guide=file.guide,
        source=source,
    )


def _attempt(where: Where, faults: list[Fault], read: Callable[[], T]) -> T | None:
    try:
        return read()
    except BadInput as error:
        faults.append(fault_in(where, error.problem))
        return None


def _deck(table: DeckTable) -> Deck:
    if table.pieces == "disks":
        return Deck("disks", table.ranks, (Suit("", "blue", "circle"),), 1, ordinary=False)
    ordinary = tuple(Suit(**suit) for suit in ORDINARY_SUITS.values())
    suits = tuple(Suit(s.id, s.colour, s.shape) for s in table.suits or ()) or ordinary
    return Deck("cards", table.ranks, suits, table.copies, set(suits) <= set(ordinary))


def _named_piles(file: ActivityFile) -> list[tuple[str, int, int, PileTable]]:
    return [
        (rule.name if rule.count == 1 else f"{rule.name} {number}", number, entry, rule)
        for entry, rule in enumerate(file.piles)
        for number in range(1, rule.count + 1)
    ]


def _find(file: ActivityFile, names: Iterable[str], where: Where, faults: list[Fault]) -> list[int]:
    """Find the piles meant by names such as "column", "peg 3" and "tableau 1-10"."""
    piles = _named_piles(file)
    found = []
    for name in names:
        parts = re.fullmatch(r"(.+?)(?: ([0-9]{1,3})(?:-([0-9]{1,3}))?)?", name)
        assert parts
        kind = [index for index, (_, _, _, rule) in enumerate(piles) if rule.name == parts[1]]
        first, last = int(parts[2] or 1), int(parts[3] or parts[2] or len(kind))
        if 1 <= first <= last <= len(kind):
            found += kind[first - 1 : last]
        else:
            kinds = [rule.name for rule in file.piles if rule.count]
            fix = message("pile.numbers", last=len(kind)) if kind else choices(name, kinds)
            faults.append(fault_in(where, message("pile.unknown", name=name, fix=fix)))
    return found


def _piles(file: ActivityFile, deck: Deck, faults: list[Fault]) -> Iterator[Pile]:
    kinds = [rule.name for rule in file.piles if rule.count]
    named = _named_piles(file)

    def of_kinds(names: list[str], where: Where) -> frozenset[int]:
        # Rules are stated for whole kinds, so that one sentence on the sheet covers them.
        for name in names:
            if name not in kinds:
                problem = message("pile.unknown_kind", name=name, choices=choices(name, kinds))
                faults.append(fault_in(where, problem))
        return frozenset(index for index, pile in enumerate(named) if pile[3].name in names)

    index = 0
    for entry, rule in enumerate(file.piles):
        if not rule.count:
            continue
        at = ("piles", entry)
        sources = of_kinds(rule.sources, (*at, "from"))
        of_kinds(rule.deals_onto, (*at, "deals_onto"))
        refill = of_kinds([rule.refill] if rule.refill else [], (*at, "refill"))
        dealers = frozenset(i for i, pile in enumerate(named) if rule.name in pile[3].deals_onto)
        try:
            pinned = parse_cards(deck, " ".join(rule.pinned))
        except BadInput as error:
            faults.append(fault_in((*at, "pinned"), error.problem))
            pinned = ()
        first = {"highest": deck.ranks, "lowest": 1}.get(str(rule.empty), rule.empty)
        for number in range(1, rule.count + 1):
            yield Pile(
                index=index,
                name=named[index][0],
                number=number,
                rule=rule,
                suit=rule.suits[number - 1] if len(rule.suits) == rule.count else None,
                first_rank=first if isinstance(first, int) else None,
                pinned=pinned,
                sources=sources - {index},
                dealers=dealers - {index},
                refill=min(refill, default=None),
            )
            index += 1


def _goal(file: ActivityFile, faults: list[Fault]) -> Goal:
    goal = file.goal
    if [bool(goal.empty), bool(goal.all_on), bool(goal.runs)].count(True) != 1:
        faults.append(Fault(("goal",), message("activity.one_goal")))
    if goal.all_on:
        piles = _find(file, [goal.all_on], ("goal", "all_on"), faults)
        if len(piles) > 1:
            problem = message("activity.all_on_many", piles=len(piles), name=goal.all_on)
            faults.append(Fault(("goal", "all_on"), problem))
        return Goal("all_on", tuple(piles))
    if goal.runs:
        return Goal("runs", tuple(_find(file, [goal.runs], ("goal", "runs"), faults)))
    return Goal("empty", tuple(sorted(set(_find(file, goal.empty, ("goal", "empty"), faults)))))


def _levels(file: ActivityFile, faults: list[Fault]) -> Levels | None:
    if not (table := file.levels):
        return None
    bands = tuple((low, high) for low, high in (table.easy, table.medium, table.hard))
    ordered = sorted(bands)
    if ordered[0][1] >= ordered[1][0] or ordered[1][1] >= ordered[2][0]:
        faults.append(Fault(("levels",), message("activity.levels_overlap")))
    return Levels(table.by, bands)


def _odds(file: ActivityFile, faults: list[Fault]) -> Odds | None:
    if not (table := file.odds):
        return None
    if table.solved + table.unknown > table.deals:
        faults.append(Fault(("odds",), message("activity.odds_over")))
    return Odds(table.deals, table.solved, table.unknown)


def _mat(
    file: ActivityFile, rules: Rules, faults: list[Fault]
) -> tuple[tuple[int | None, ...], ...]:
    if not file.mat:
        return _usual_mat(rules)
    where = ("mat", "rows")
    rows: list[list[int | None]] = [[] for _ in file.mat.rows]
    for row, names in zip(rows, file.mat.rows, strict=True):
        for name in names:
            row += _find(file, [name], where, faults) if name.strip() else [None]
    placed = Counter(index for row in rows for index in row)
    if wrong := [pile.name for pile in rules.piles if placed[pile.index] != 1]:
        faults.append(Fault(where, message("activity.mat_places", piles=wrong)))
    return tuple(tuple(row) for row in rows if set(row) - {None})


def _usual_mat(rules: Rules) -> tuple[tuple[int | None, ...], ...]:
    """Lay the dealt piles in even rows, below the others."""
    dealt = [p.index for p in rules.piles if p.rule.deal and p.rule.count > 1]
    others = [p.index for p in rules.piles if p.index not in dealt]
    rows: list[tuple[int | None, ...]] = []
    for piles in others, dealt:
        if piles:
            width = -(-len(piles) // -(-len(piles) // MAT_WIDTH))
            rows += [tuple(piles[i : i + width]) for i in range(0, len(piles), width)]
    return tuple(rows)


def _start(
    rules: Rules, name: str, table: StartTable, where: Where, faults: list[Fault]
) -> NamedDeal:
    if (table.layout is None) == (table.number is None):
        faults.append(Fault(where, message("activity.layout_or_number", name=dotted(where))))
    layout, lines = table.layout, table.key
    start = key = None
    if layout is not None:
        start = _attempt((*where, "layout"), faults, lambda: parse_layout(rules, layout))
    if lines is not None:
        key = _attempt((*where, "key"), faults, lambda: tuple(parse_move(rules, m) for m in lines))
    return NamedDeal(name, start, table.number, key)
