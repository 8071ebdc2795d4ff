"""The worked example: a solved deal, of which the rules sheet prints the first few moves."""

from dataclasses import dataclass
from typing import Any

from kitgen.puzzle.deal import Deal
from kitgen.puzzle.game import View

MOST_SHOWN = 4


@dataclass(frozen=True)
class Example:
    deal: Deal
    shown: int  # how many of its moves are printed


@dataclass(frozen=True)
class Lesson:
    """What the rules sheet teaches from: the worked example, seen as a player would see it."""

    start: View  # a whole deal, though the steps may be played with fewer pieces or start later
    finish: View
    steps: tuple[Any, ...]  # in its family's own terms; each has its `move`
    solved: View | None  # where the steps reach the goal
    unlike_start: str | None = None  # how the steps' start differs, as a key of [rules]
