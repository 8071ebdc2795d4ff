"""A deal as the host knows it."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from kitgen.activity.level import Level
from kitgen.families.cards.model import Key, Position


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


@dataclass(frozen=True)
class Deal:
    """Holds the key and the stock's order, so it is never handed to a player's sheet."""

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
