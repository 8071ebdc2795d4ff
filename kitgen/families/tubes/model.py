"""Tubes and moves as frozen values, and the keys of their activity file."""

from dataclasses import dataclass
from typing import NamedTuple

from pydantic import Field

from kitgen.activity.faults import Faults, fault_in
from kitgen.activity.schema import ActivityFile, Range, TomlTable
from kitgen.messages import message
from kitgen.puzzle.family import Family
from kitgen.puzzle.game import Game, shared_facts
from kitgen.small_puzzles.parts import SmallRules, suggest

COLOURS = "ABCDE"
SIGNS = dict(zip(COLOURS, ("circle", "triangle", "square", "star", "heart"), strict=True))
TALLEST, MOST_TUBES = 4, 7
Tubes = tuple[str, ...]  # each one's colours, from the bottom


class TubesTable(TomlTable):
    colours: Range = Field([2, 4], description="The fewest and most in a numbered deal.")
    height: int = Field(TALLEST, ge=2, le=TALLEST, description="How many there are of each colour.")


class TubesFile(ActivityFile):
    """A kitgen activity: counters to sort into tubes."""

    tubes: TubesTable = Field(default_factory=dict, validate_default=True)


class Move(NamedTuple):
    source: int  # counted from 0
    target: int


@dataclass(frozen=True, eq=False, kw_only=True)
class Rules(SmallRules):
    colours: range
    height: int

    @property
    def piece_count(self) -> int:
        return self.colours[-1] * self.height


def measure_height(tubes: Tubes) -> int:
    """A tube holds just all of one colour."""
    counters = "".join(tubes)
    return counters.count(counters[0])


def resolve_game(file: TubesFile, family: Family, faults: Faults) -> Game | None:
    (fewest, most), height = file.tubes.colours, file.tubes.height
    if fewest < 2 or most > len(COLOURS):
        faults.append(
            fault_in(("tubes", "colours"), message("small.range", least=2, most=len(COLOURS)))
        )
        return None
    lengths = range(2, (most + 1) * height + 1)
    rules = Rules(family=family, lengths=lengths, colours=range(fewest, most + 1), height=height)
    return Game(rules=rules, **shared_facts(file, faults))


def suggest_changes(rules: Rules) -> str:
    return suggest("For shorter tubes", "[tubes]", "colours = [3, 4]", "height = 3")
