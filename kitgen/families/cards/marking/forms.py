"""The forms that a move can be written in, and what each means. They hold for every language.

A form lists the roles of its phrases, which a Vocabulary knows. "?" marks one that may be left out.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from kitgen.families.cards.model import Cards, Game, MoveKind, Rules
from kitgen.families.cards.rules.pile_roles import has_transfers


class Reading(NamedTuple):
    """What a move may mean. Whatever was not written is empty."""

    cards: Cards = ()
    sources: tuple[int, ...] = ()
    targets: tuple[int, ...] = ()
    kinds: tuple[MoveKind, ...] = (MoveKind.TRANSFER,)
    until: bool = False  # the stock is turned until its one card shows, or with none, goes round
    ranks: tuple[int, ...] = ()  # of a sum that names no suits


class Fit(Enum):
    """How a move must stand among its neighbours, so as not to be mistaken."""

    PRINTED = auto()  # a key prints it so: it may follow another at once, and run over a line's end
    TIGHT = auto()  # it may follow another at once
    CHAIN = auto()  # only spaces may part it from other cards
    APART = auto()  # punctuation or a line's end stands on both sides


class Form(NamedTuple):
    roles: list[str]
    meaning: str
    fit: Fit
    rank: int  # of two forms that fit the same words, the lower is meant; if equal, either may be


Found = Sequence[tuple[str, Any]]  # each role of a form that was written, with its value

_TRANSFERS = (
    [("cards tail? from source to target tail?", Fit.PRINTED)],
    [("cards source → target", Fit.PRINTED), ("flip card onto target tail?", Fit.PRINTED)],
    [("source → target", Fit.TIGHT)],
    [("cards tail? from? source to? target", Fit.APART), ("cards from source → target", Fit.APART)],
    [("source target", Fit.APART), ("from source → target", Fit.APART)],
    [("flip? cards tail? to target", Fit.APART), ("from? source to target", Fit.APART)],
    [("cards →? target", Fit.APART)],
)
_REMOVALS = (
    ("take card away?", Fit.PRINTED),
    ("take card from source away?", Fit.PRINTED),
    ("take card from? source? and card from? source? away?", Fit.PRINTED),
    ("card from? source? and? card? from? source? away", Fit.PRINTED),
    ("card and card total?", Fit.PRINTED),
    ("card from source and card from source", Fit.APART),
    ("card total", Fit.APART),
)
_COLUMNS = {"cards": "cards", "from": "source", "to": "target", "result": "result?"}


def forms_for(game: Game) -> list[Form]:
    return [
        Form(roles.split(), meaning, fit, rank)
        for rank, (meaning, group) in enumerate(_groups(game))
        for roles, fit in group
    ]


def _groups(game: Game) -> Iterator[tuple[str, Sequence[tuple[str, Fit]]]]:
    rules = game.rules
    yield "undo", [("undo", Fit.TIGHT)]
    if rules.stock:
        yield "stock", [("row", Fit.PRINTED), ("turn", Fit.TIGHT)]
        yield "stock", [("turn? stock", Fit.APART), ("row from stock", Fit.APART)]
    if rules.waste:
        yield "until", [("until card tail?", Fit.PRINTED), ("round", Fit.PRINTED)]
        yield "until", [(f"turn stock? {word} card tail?", Fit.APART) for word in ("to", "until")]
        yield "redeal", [("redeal", Fit.TIGHT)]
    if rules.removal:
        yield "removal", _REMOVALS
    if rules.removal and rules.removal.total:
        yield "removal", [("rank + rank total?", Fit.TIGHT), ("rank total?", Fit.APART)]
    if rules.removal and not has_transfers(rules):
        yield "removal", [("card from? source?", Fit.APART), ("card card", Fit.APART)]
    row = [_COLUMNS[column] for column in game.record.columns if column in _COLUMNS]
    if game.record_kind == "moves" and {"cards", "source"} & {*row}:
        yield "transfer", [(" ".join(row), Fit.APART)]
    yield from (("transfer", group) for group in _TRANSFERS)
    yield "transfer", [("card", Fit.CHAIN), ("flip card", Fit.APART)]


def reading_of(rules: Rules, meaning: str, found: Found) -> Reading | None:
    """Say what a form means with these cards and piles in it. "Undo" has no reading."""

    def all_of(role: str) -> tuple[Any, ...]:
        return tuple(value for own, values in found if own == role for value in values)

    cards, sources = all_of("card") + all_of("cards"), all_of("source")
    by_the_stock = MoveKind.TURN, MoveKind.ROW, MoveKind.REDEAL
    match meaning:
        case "transfer":
            return Reading(cards, sources, all_of("target"))
        case "removal":
            has_every_place = sum(role == "source" for role, _ in found) == len(cards)
            places = sources if has_every_place else ()
            return Reading(cards, places, kinds=(MoveKind.REMOVAL,), ranks=all_of("rank"))
        case "stock" if rules.stock:
            kinds = by_the_stock if rules.waste or rules.row else (MoveKind.TRANSFER,)
            return Reading(sources=(rules.stock.index,), kinds=kinds)
        case "until":
            return Reading(cards, kinds=by_the_stock, until=True)
        case "redeal":
            return Reading(kinds=(MoveKind.REDEAL,))
    return None


def is_likely(rules: Rules, reading: Reading) -> bool:
    """See that a reading goes somewhere, and lifts several pieces only in a game with runs."""
    has_runs = any(pile.rule.take != "top" for pile in rules.piles) or bool(rules.waste)
    stays = len(reading.sources) == 1 and reading.sources == reading.targets
    is_transfer = MoveKind.TRANSFER in reading.kinds
    return not is_transfer or (not stays and (has_runs or len(reading.cards) < 2))
