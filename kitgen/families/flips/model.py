"""A stack as a frozen value, and the keys of its activity file."""

from dataclasses import dataclass

from pydantic import Field

from kitgen.activity.faults import Faults, fault_in
from kitgen.activity.schema import ActivityFile, Range, TomlTable
from kitgen.messages import message
from kitgen.puzzle.family import Family
from kitgen.puzzle.game import Game, shared_facts
from kitgen.small_puzzles.parts import DealingTable, SmallRules, suggest

FEWEST, MOST = 3, 7
Stack = tuple[int, ...]  # sizes, from the bottom
Flip = int  # how many are turned over


class StackTable(TomlTable):
    sizes: Range = Field([FEWEST, MOST], description="The fewest and most in a numbered deal.")


class FlipsFile(ActivityFile):
    """A kitgen activity: a stack to sort by flipping."""

    stack: StackTable = Field(default_factory=dict, validate_default=True)
    dealing: DealingTable = Field(default_factory=dict, validate_default=True)


@dataclass(frozen=True, eq=False, kw_only=True)
class Rules(SmallRules):
    heights: range

    @property
    def piece_count(self) -> int:
        return self.heights[-1]


def resolve_game(file: FlipsFile, family: Family, faults: Faults) -> Game | None:
    fewest, most = file.stack.sizes
    if fewest < FEWEST or most > MOST:
        faults.append(fault_in(("stack", "sizes"), message("small.range", least=FEWEST, most=MOST)))
        return None
    rules = Rules(family=family, lengths=file.dealing.lengths, heights=range(fewest, most + 1))
    return Game(rules=rules, **shared_facts(file, faults))


def suggest_changes(rules: Rules) -> str:
    return suggest("For lower stacks", "[stack]", "sizes = [4, 5]")
