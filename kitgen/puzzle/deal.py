"""A deal as the host knows it, the worked example, and their JSON in docs/programs.md."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from kitgen.activity.level import Level
from kitgen.puzzle.game import Key, Move, Position, Rules, View

SHORT_KEY = 16  # the most lines of a key that is pictured move by move
MOST_SHOWN = 4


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


def start_and_key_json(rules: Rules, deal: Deal) -> dict[str, Any]:
    notation = rules.family.notation
    return {
        "start": notation.position_json(rules, deal.start),
        "key": [notation.move_json(rules, move) for move in deal.key],
    }


def example_json(rules: Rules, example: Example) -> dict[str, Any]:
    return start_and_key_json(rules, example.deal) | {"shown": example.shown}


def deal_json(rules: Rules, deal: Deal, players: tuple[str, ...] = ()) -> dict[str, Any]:
    return {
        "deal": deal.name,
        "level": deal.level,
        "players": list(players),
        "verdict": deal.outcome.verdict.value,
        "shortest": deal.outcome.shortest,
        "no_peek": deal.outcome.no_peek,
        **start_and_key_json(rules, deal),
    }
