"""Resolve a well-shaped file's names into a card game, collecting every fault in its meaning."""

from collections import Counter
from dataclasses import replace
from math import ceil

from kitgen.activity.faults import Fault, Faults, attempt
from kitgen.messages import choices, message
from kitgen.puzzle.family import Family
from kitgen.puzzle.game import shared_facts
from ..model import Deck, Game, Goal, Removal, Rules, Suit
from ..notation import parse_layout
from ..schema import (
    MAX_CARDS,
    MAX_PILES,
    ORDINARY_SUITS,
    RANK_LETTERS,
    CardsFile,
    DeckTable,
    RecordTable,
)
from .consistency import check_deck, check_rules
from .piles import find_kinds, find_piles, make_piles

MAT_WIDTH = 10  # piles in a row, where the file does not arrange them
SIDEWAYS_WIDTH = 2  # the same, for piles that fan sideways


def resolve_game(file: CardsFile, family: Family, faults: Faults) -> Game | None:
    deck = replace(_make_deck(file.deck), is_for_sums=bool(file.remove and file.remove.total))
    faults += check_deck(file.deck)
    piles = sum(rule.count for rule in file.piles)
    if len(deck.cards) > MAX_CARDS:
        problem = message("deck.too_large", cards=len(deck.cards), most=MAX_CARDS)
        faults.append(Fault(("deck",), problem))
        return None
    if not 2 <= piles <= MAX_PILES:
        faults.append(Fault(("piles",), message("pile.count", piles=piles, most=MAX_PILES)))
        return None
    rules = _make_rules(file, deck, family, faults)
    faults += check_rules(file, rules)
    for code, table in file.translations.items():
        for name in table.piles.keys() - set(rules.nouns):
            problem = message("pile.unknown_kind", name=name, choices=choices(name, rules.nouns))
            faults.append(Fault(("translations", code, "piles", name), problem))
    mat = _make_mat(file, rules, faults)
    return Game(rules=rules, mat=mat, record=_make_record(file), **shared_facts(file, faults))


def _make_record(file: CardsFile) -> RecordTable:
    """Where whole piles move, do not ask for all that the target then holds, unless told to."""
    record = file.record
    if "columns" in record.model_fields_set or all(rule.take != "pile" for rule in file.piles):
        return record
    return record.model_copy(update={"columns": [c for c in record.columns if c != "result"]})


def _make_deck(table: DeckTable) -> Deck:
    if table.pieces != "cards":
        return Deck(table.pieces, table.ranks, (Suit("", "blue", "circle"),), 1, ordinary=False)
    ordinary = tuple(Suit(**suit) for suit in ORDINARY_SUITS.values())
    suits = tuple(Suit(s.id, s.colour, s.shape) for s in table.suits or ()) or ordinary
    return Deck("cards", table.ranks, suits, table.copies, set(suits) <= set(ordinary))


def _make_rules(file: CardsFile, deck: Deck, family: Family, faults: Faults) -> Rules:
    lowest, setters, removal = file.deck.lowest, list[int](), None
    if isinstance(lowest, str):
        setters = find_piles(file, [lowest], ("deck", "lowest"), faults)
        lowest = 1
    if file.remove:
        sources = find_kinds(file, file.remove.sources, ("remove", "from"), faults)
        sets = (sorted(int(RANK_LETTERS.get(str(r), r)) for r in own) for own in file.remove.sets)
        removal = Removal(sources, file.remove.total, tuple(dict.fromkeys(map(tuple, sets))))
    piles, setter = tuple(make_piles(file, deck, faults)), min(setters, default=None)
    # A goal's layout is read by the rules, so they are first made with an empty goal.
    goal, numbering = Goal("empty"), file.deck.numbering
    rules = Rules(deck, piles, goal, removal, lowest, setter, numbering, family=family)
    return replace(rules, goal=_make_goal(file, rules, faults))


def _make_goal(file: CardsFile, rules: Rules, faults: Faults) -> Goal:
    goal = file.goal

    def find(key: str, *names: str) -> tuple[int, ...]:
        return tuple(sorted(set(find_piles(file, names, ("goal", key), faults))))

    stated = goal.empty, goal.all_on, goal.runs, goal.left is not None, goal.position
    if sum(map(bool, stated)) != 1:
        faults.append(Fault(("goal",), message("activity.one_goal")))
    if goal.all_on:
        if len(found := find("all_on", goal.all_on)) > 1:
            problem = message("activity.all_on_many", piles=len(found), name=goal.all_on)
            faults.append(Fault(("goal", "all_on"), problem))
        return Goal("all_on", found)
    if goal.runs:
        return Goal("runs", find("runs", goal.runs))
    if goal.left is not None:
        return Goal("left", left=goal.left)
    if layout := goal.position:
        table = attempt(("goal", "position"), faults, lambda: parse_layout(rules, layout))
        return Goal("position", position=table.piles if table else ())
    return Goal("empty", find("empty", *goal.empty))


def _make_mat(file: CardsFile, rules: Rules, faults: Faults) -> tuple[tuple[int | None, ...], ...]:
    if not file.mat:
        return _make_default_mat(rules)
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


def _make_default_mat(rules: Rules) -> tuple[tuple[int | None, ...], ...]:
    """Lay the dealt piles in even rows, below the others."""
    overlapping = [tuple(p.index for p in kind) for kind in rules.kinds.values() if kind[0].spot]
    sideways = [pile.index for pile in rules.piles if pile.rule.spread == "sideways"]
    apart = [pile for pile in rules.piles if not pile.spot and pile.index not in sideways]
    dealt = [p.index for p in apart if p.rule.deal and p.rule.count > 1]
    others = [p.index for p in apart if p.index not in dealt]
    rows: list[tuple[int | None, ...]] = [*overlapping]
    for piles, most in (others, MAT_WIDTH), (dealt, MAT_WIDTH), (sideways, SIDEWAYS_WIDTH):
        if piles:
            width = ceil(len(piles) / ceil(len(piles) / most))
            rows += [tuple(piles[i : i + width]) for i in range(0, len(piles), width)]
    return tuple(rows)
