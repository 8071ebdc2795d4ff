"""A deal as the host knows it."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from kitgen.activity.level import Level
from kitgen.puzzle.game import Key, Move, Position

SHORT_KEY = 16  # the most lines of a key that is pictured move by move


class Verdict(StrEnum):
    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"  # the search was exhaustive
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    key: Key = ()
    shortest: bool = False
    no_peek: bool = False
    visited: int = 0
    cache: dict[object, Any] = field(default_factory=dict, init=False, repr=False, compare=False)


class Step(NamedTuple):
    """A move of a key that has been replayed."""

    number: int
    move: Move
    before: Position
    after: Position
    by_itself: Any = None  # what then happened with no move, in its family's own terms


@dataclass(frozen=True)
class Deal:
    """Holds the key and whatever is hidden, so it is never handed to a player's sheet."""

    name: str | None  # its name or number; None for a typed layout
    start: Position
    outcome: Outcome
    level: Level | None = None

    @property
    def key(self) -> Key:
        return self.outcome.key

    @property
    def solved(self) -> bool:
        return self.outcome.verdict is Verdict.SOLVED
