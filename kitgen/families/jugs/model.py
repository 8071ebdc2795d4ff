"""Jugs and moves as frozen values, and the keys of their activity file."""

from dataclasses import dataclass
from typing import NamedTuple

from pydantic import Field

from kitgen.activity.faults import Faults, fault_in
from kitgen.activity.schema import ActivityFile, TomlTable
from kitgen.messages import message
from kitgen.puzzle.family import Family
from kitgen.puzzle.game import Game, shared_facts
from kitgen.small_puzzles.parts import DealingTable, SmallRules, suggest

NAMES = "ABC"
LARGEST = 24  # that a typed layout may have
LARGEST_DEALT = 12
TAP = DRAIN = -1  # in a move, in place of a jug


class JugsTable(TomlTable):
    count: int = Field(2, ge=2, le=len(NAMES), description="How many a numbered deal has.")
    tap: bool = Field(True, description="A jug may be filled.")
    drain: bool = Field(True, description="A jug may be emptied.")


class JugsFile(ActivityFile):
    """A kitgen activity: a puzzle with jugs."""

    jugs: JugsTable = Field(default_factory=dict, validate_default=True)
    dealing: DealingTable = Field(default_factory=dict, validate_default=True)


class Jugs(NamedTuple):
    held: tuple[int, ...]
    sizes: tuple[int, ...]
    wanted: int


class Pour(NamedTuple):
    source: int
    target: int


@dataclass(frozen=True, eq=False, kw_only=True)
class Rules(SmallRules):
    count: int
    has_tap: bool
    has_drain: bool

    @property
    def piece_count(self) -> int:
        return self.count


def resolve_game(file: JugsFile, family: Family, faults: Faults) -> Game:
    jugs, lengths = file.jugs, file.dealing.lengths
    if jugs.count == 2 and not (jugs.tap and jugs.drain):
        faults.append(fault_in(("jugs", "count"), message("jugs.needs_three")))
    rules = Rules(
        family=family, lengths=lengths, count=jugs.count, has_tap=jugs.tap, has_drain=jugs.drain
    )
    return Game(rules=rules, **shared_facts(file, faults))


def suggest_changes(rules: Rules) -> str:
    return suggest(
        "To share water with no tap or drain", "[jugs]", "count = 3", "tap = false", "drain = false"
    )
