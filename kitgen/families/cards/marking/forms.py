"""The forms that a move can be written in, and what each means. They hold for every language.

A form lists the roles of its phrases, which a Vocabulary knows. "?" marks one that may be left out.
"""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from ..model import Cards, Game, MoveKind, Rules
from ..rules.pile_roles import has_transfers


class Reading(NamedTuple):
    """What a move may mean. Whatever was not written is empty."""

    cards: Cards = ()
    sources: tuple[int, ...] = ()
    targets: tuple[int, ...] = ()
    kinds: tuple[MoveKind, ...] = (MoveKind.TRANSFER,)
    until: bool = False  # the stock is turned until its one card shows, or with none, goes round
    ranks: tuple[int, ...] = ()  # of a sum that names no suits


# What must separate a move from its neighbours, so that it is not misread.
Spacing = Literal[
    "printed",  # a key prints it so: it may follow another at once, and run over a line's end
    "tight",  # it may follow another at once
    "chain",  # only spaces may separate it from other cards
    "apart",  # punctuation or a line's end stands on both sides
]


class Form(NamedTuple):
    roles: list[str]
    meaning: str
    spacing: Spacing
    priority: int  # where two forms match, the lower is meant; if they are equal, either may be


Found = Sequence[tuple[str, Any]]  # each role of a form that was written, with its value
_Group = Sequence[tuple[str, Spacing]]  # forms of one priority

_TRANSFERS: Sequence[_Group] = (
    [("cards tail? from source to target tail?", "printed")],
    [("cards source → target", "printed"), ("flip card onto target tail?", "printed")],
    [("source → target", "tight")],
    [("cards tail? from? source to? target", "apart"), ("cards from source → target", "apart")],
    [("source target", "apart"), ("from source → target", "apart")],
    [("flip? cards tail? to target", "apart"), ("from? source to target", "apart")],
    [("cards →? target", "apart")],
)
_REMOVALS: _Group = (
    ("take card away?", "printed"),
    ("take card from source away?", "printed"),
    ("take card from? source? and card from? source? away?", "printed"),
    ("card from? source? and? card? from? source? away", "printed"),
    ("card and card total?", "printed"),
    ("card from source and card from source", "apart"),
    ("card total", "apart"),
)
_COLUMNS = {"cards": "cards", "from": "source", "to": "target", "result": "result?"}


def list_forms(game: Game) -> list[Form]:
    return [
        Form(roles.split(), meaning, spacing, priority)
        for priority, (meaning, group) in enumerate(_list_groups_by_priority(game))
        for roles, spacing in group
    ]


def _list_groups_by_priority(game: Game) -> Iterator[tuple[str, _Group]]:
    rules = game.rules
    yield "undo", [("undo", "tight")]
    if rules.stock:
        yield "stock", [("row", "printed"), ("turn", "tight")]
        yield "stock", [("turn? stock", "apart"), ("row from stock", "apart")]
    if rules.waste:
        yield "until", [("until card tail?", "printed"), ("round", "printed")]
        yield ("until", [(f"turn stock? {word} card tail?", "apart") for word in ("to", "until")])
        yield "redeal", [("redeal", "tight")]
    if rules.removal:
        yield "removal", _REMOVALS
        for size in sorted({len(ranks) for ranks in rules.removal.sets}):
            yield "removal", _list_set_forms(size)
    if rules.removal and rules.removal.total:
        yield "removal", [("rank + rank total?", "tight"), ("rank total?", "apart")]
    if rules.removal and not has_transfers(rules):
        yield "removal", [("card from? source?", "apart"), ("card card", "apart")]
    row = [_COLUMNS[column] for column in game.record.columns if column in _COLUMNS]
    if game.record_kind == "moves" and {"cards", "source"} & {*row}:
        yield "transfer", [(" ".join(row), "apart")]
    for group in _TRANSFERS:
        yield "transfer", group
    yield "transfer", [("card", "chain"), ("flip card", "apart")]


def _list_set_forms(size: int) -> _Group:
    placed = " and? ".join(["card from? source?"] * size)
    return (
        (f"take {placed} away?", "printed"),
        (f"{placed} away", "printed"),
        (" and ".join(["card"] * size), "printed"),
        (placed, "apart"),
        (" + ".join(["rank"] * size), "tight"),
        (" and? ".join(["rank"] * size), "apart"),
    )


def make_reading(rules: Rules, meaning: str, found: Found) -> Reading | None:
    """Say what a form means with these cards and piles in it. "Undo" has no reading."""

    def get_values(role: str) -> tuple[Any, ...]:
        return tuple(value for own, values in found if own == role for value in values)

    cards, sources = get_values("card") + get_values("cards"), get_values("source")
    stock_kinds = MoveKind.TURN, MoveKind.ROW, MoveKind.REDEAL
    match meaning:
        case "transfer":
            return Reading(cards, sources, get_values("target"))
        case "removal":
            has_every_place = sum(role == "source" for role, _ in found) == len(cards)
            places = sources if has_every_place else ()
            return Reading(cards, places, kinds=(MoveKind.REMOVAL,), ranks=get_values("rank"))
        case "stock" if rules.stock:
            kinds = stock_kinds if rules.waste or rules.row else (MoveKind.TRANSFER,)
            return Reading(sources=(rules.stock.index,), kinds=kinds)
        case "until":
            return Reading(cards, kinds=stock_kinds, until=True)
        case "redeal":
            return Reading(kinds=(MoveKind.REDEAL,))
    return None


def is_likely(rules: Rules, reading: Reading) -> bool:
    """See that a reading goes somewhere, and lifts several pieces only in a game with runs."""
    has_runs = any(pile.rule.take != "top" for pile in rules.piles) or bool(rules.waste)
    goes_nowhere = len(reading.sources) == 1 and reading.sources == reading.targets
    is_transfer = MoveKind.TRANSFER in reading.kinds
    return not is_transfer or (not goes_nowhere and (has_runs or len(reading.cards) < 2))
