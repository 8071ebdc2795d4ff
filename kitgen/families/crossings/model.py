"""Travellers and crossings as frozen values, and the keys of their activity file."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from pydantic import Field

from kitgen.activity.faults import Fault, Faults, fault_in
from kitgen.activity.look import ACCENTS, load_emblems
from kitgen.activity.schema import (
    ActivityFile,
    NounForms,
    Range,
    Title,
    TomlTable,
    TranslationTable,
    one_of,
    spelt_as,
)
from kitgen.messages import message
from kitgen.puzzle.family import Family
from kitgen.puzzle.game import Game, shared_facts
from kitgen.small_puzzles.parts import DealingTable, SmallRules, suggest

MOST_TRAVELLERS, MOST_SEATS = 10, 5
Party = tuple[int, ...]  # how many there are of each kind
Letter = Annotated[str, spelt_as("[A-Z]", "Give one capital letter.")]


class TravellerTable(TomlTable):
    mark: Letter = Field(description="What layouts and moves call it.")
    picture: Annotated[str, one_of(load_emblems())]
    colour: Annotated[str, one_of(ACCENTS)] | None = None
    name: Title | None = Field(None, description="What the rules call it, if not by its picture.")
    most: int = Field(1, ge=1, le=4, description="How many a numbered deal may have.")
    seats: int = Field(1, ge=1, le=3, description="How many it takes in the boat.")
    rows: bool = Field(False, description="It can row, and keeps the others safe.")
    eats: list[Letter] = Field([], max_length=6, description="It cannot be left with these.")


class BoatTable(TomlTable):
    seats: Range = Field([2, 3], description="The fewest and most in a numbered deal.")


class CrossingsTranslation(TranslationTable):
    travellers: dict[str, NounForms] = Field(
        {}, description="Each one's name, or a table of its forms."
    )

    @property
    def nouns(self) -> Mapping[str, Mapping[str, str]]:
        return self.travellers


class CrossingsFile(ActivityFile):
    """A kitgen activity: a river to cross."""

    travellers: list[TravellerTable] = Field(min_length=1, max_length=6)
    boat: BoatTable = Field(default_factory=dict, validate_default=True)
    dealing: DealingTable = Field(default_factory=dict, validate_default=True)
    translations: Mapping[str, CrossingsTranslation] = Field(
        {}, description="By each language's code."
    )


class River(NamedTuple):
    near: Party
    far: Party
    seats: int
    is_boat_far: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class Rules(SmallRules):
    kinds: tuple[TravellerTable, ...]
    dangers: tuple[tuple[int, int], ...]  # the kind that eats, and the kind that is eaten
    boats: range  # of seats

    @property
    def piece_count(self) -> int:
        return sum(kind.most for kind in self.kinds)

    @property
    def nouns(self) -> list[str]:
        return [kind.name for kind in self.kinds if kind.name]


def list_travellers(party: Party) -> list[int]:
    """Give each traveller's kind."""
    return [kind for kind, count in enumerate(party) for _ in range(count)]


def make_party(rules: Rules, *kinds: int) -> Party:
    return tuple(map(kinds.count, range(len(rules.kinds))))


def has_rower(rules: Rules, party: Party) -> bool:
    return any(count and kind.rows for kind, count in zip(rules.kinds, party, strict=True))


def is_safe(rules: Rules, bank: Party) -> bool:
    return has_rower(rules, bank) or not any(
        bank[eater] and bank[eaten] for eater, eaten in rules.dangers
    )


def resolve_game(file: CrossingsFile, family: Family, faults: Faults) -> Game | None:
    kinds, (fewest, most), found = tuple(file.travellers), file.boat.seats, list[Fault]()
    marks = [kind.mark for kind in kinds]
    for place, kind in enumerate(kinds):
        if kind.mark in marks[:place]:
            found.append(
                fault_in(
                    ("travellers", place, "mark"), message("board.shared_mark", mark=kind.mark)
                )
            )
        if not set(kind.eats) <= set(marks) - {kind.mark} or (kind.eats and kind.rows):
            found.append(fault_in(("travellers", place, "eats"), message("river.bad_eats")))
    if not any(kind.rows for kind in kinds):
        found.append(fault_in(("travellers",), message("river.nobody_rows")))
    if fewest < 1 or most > MOST_SEATS:
        found.append(fault_in(("boat", "seats"), message("small.range", least=1, most=MOST_SEATS)))
    faults += found
    if found:
        return None
    dangers = tuple(
        (place, marks.index(mark)) for place, kind in enumerate(kinds) for mark in kind.eats
    )
    boats, lengths = range(fewest, most + 1), file.dealing.lengths
    rules = Rules(family=family, lengths=lengths, kinds=kinds, dangers=dangers, boats=boats)
    return Game(rules=rules, **shared_facts(file, faults))


def suggest_changes(rules: Rules) -> str:
    return suggest("For larger boats", "[boat]", "seats = [3, 4]")
