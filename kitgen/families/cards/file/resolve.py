"""Resolve a well-shaped file's names into an Activity, collecting every fault in its meaning."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from kitgen.activity.faults import Fault, dotted, fault_in
from kitgen.activity.schema import StartTable
from kitgen.activity.translations import translations
from kitgen.errors import BadInput
from kitgen.families.cards.file.consistency import deck_faults, rule_faults
from kitgen.families.cards.file.piles import find_piles, of_kinds, piles_of
from kitgen.families.cards.file.schema import (
    MAX_CARDS,
    MAX_PILES,
    ORDINARY_SUITS,
    ActivityFile,
    DeckTable,
)
from kitgen.families.cards.model import (
    Activity,
    Deck,
    Game,
    Goal,
    Levels,
    NamedDeal,
    Odds,
    Removal,
    Rules,
    Suit,
)
from kitgen.families.cards.notation import parse_layout, parse_move
from kitgen.messages import message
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
    rules = _rules(file, deck, faults)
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
        translations=translations(file, faults),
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
    if table.pieces != "cards":
        return Deck(table.pieces, table.ranks, (Suit("", "blue", "circle"),), 1, ordinary=False)
    ordinary = tuple(Suit(**suit) for suit in ORDINARY_SUITS.values())
    suits = tuple(Suit(s.id, s.colour, s.shape) for s in table.suits or ()) or ordinary
    return Deck("cards", table.ranks, suits, table.copies, set(suits) <= set(ordinary))


def _rules(file: ActivityFile, deck: Deck, faults: list[Fault]) -> Rules:
    lowest, setters, removal = file.deck.lowest, list[int](), None
    if isinstance(lowest, str):
        setters = find_piles(file, [lowest], ("deck", "lowest"), faults)
        lowest = 1
    if file.remove:
        sources = of_kinds(file, file.remove.sources, ("remove", "from"), faults)
        removal = Removal(sources, file.remove.total)
    piles, numbering = tuple(piles_of(file, deck, faults)), file.deck.numbering
    rules = Rules(
        deck, piles, Goal("empty"), removal, lowest, min(setters, default=None), numbering
    )
    return replace(rules, goal=_goal(file, rules, faults))


def _goal(file: ActivityFile, rules: Rules, faults: list[Fault]) -> Goal:
    goal = file.goal

    def piles(key: str, *names: str) -> tuple[int, ...]:
        return tuple(sorted(set(find_piles(file, names, ("goal", key), faults))))

    stated = goal.empty, goal.all_on, goal.runs, goal.left is not None, goal.position
    if sum(map(bool, stated)) != 1:
        faults.append(Fault(("goal",), message("activity.one_goal")))
    if goal.all_on:
        if len(found := piles("all_on", goal.all_on)) > 1:
            problem = message("activity.all_on_many", piles=len(found), name=goal.all_on)
            faults.append(Fault(("goal", "all_on"), problem))
        return Goal("all_on", found)
    if goal.runs:
        return Goal("runs", piles("runs", goal.runs))
    if goal.left is not None:
        return Goal("left", left=goal.left)
    if layout := goal.position:
        table = _attempt(("goal", "position"), faults, lambda: parse_layout(rules, layout))
        return Goal("position", position=table.piles if table else ())
    return Goal("empty", piles("empty", *goal.empty))


def _levels(file: ActivityFile, faults: list[Fault]) -> Levels | None:
    if not (table := file.levels):
        return None
    bands = tuple((low, high) for low, high in (table.easy, table.medium, table.hard))
    ordered = sorted(bands)
    if ordered[0][1] >= ordered[1][0] or ordered[1][1] >= ordered[2][0]:
        faults.append(Fault(("levels",), message("activity.levels_overlap")))
    return Levels(table.by, bands, table.games)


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
    for number, names in enumerate(file.mat.rows):
        for item, name in enumerate(names):
            at = (*where, number, item)
            rows[number] += find_piles(file, [name], at, faults) if name.strip() else [None]
    placed = Counter(index for row in rows for index in row)
    if wrong := [pile.name for pile in rules.piles if placed[pile.index] != 1]:
        faults.append(Fault(where, message("activity.mat_places", piles=wrong)))
    for kind, piles in rules.kinds.items():
        whole = [pile.index for pile in piles]
        together = any(row[n : n + len(whole)] == whole for row in rows for n in range(len(row)))
        if piles[0].spot and not (together or wrong):
            faults.append(Fault(where, message("activity.mat_parts_overlap", name=kind)))
    return tuple(tuple(row) for row in rows if set(row) - {None})


def _usual_mat(rules: Rules) -> tuple[tuple[int | None, ...], ...]:
    """Lay the dealt piles in even rows, below the others."""
    overlapping = [tuple(p.index for p in kind) for kind in rules.kinds.values() if kind[0].spot]
    apart = [pile for pile in rules.piles if not pile.spot]
    dealt = [p.index for p in apart if p.rule.deal and p.rule.count > 1]
    others = [p.index for p in apart if p.index not in dealt]
    rows: list[tuple[int | None, ...]] = [*overlapping]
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
        moves = [
            _attempt((*where, "key", item), faults, partial(parse_move, rules, line))
            for item, line in enumerate(lines)
        ]
        key = tuple(filter(None, moves)) if all(moves) else None
    return NamedDeal(name, start, table.number, key)
