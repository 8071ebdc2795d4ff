"""A deal as the host knows it, and as a player may see it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from kitgen.activity.model import Cards, Key, Position, Rules
from kitgen.limits import Level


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


@dataclass(frozen=True)
class Deal:
    """Holds the key and the stock's order, so it is never handed to a player's sheet."""

    name: str | None  # what --deal takes back; None for a typed layout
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
class Seat:
    """Whom a record sheet is for, and the name of their deal. A player may see all of it."""

    deal: str | None
    players: tuple[str, ...] = ()
    round: int = 0  # these three are 0 where they do not apply
    group: int = 0
    spare: int = 0


@dataclass(frozen=True)
class View:
    """A position with the hidden pile reduced to a count."""

    piles: tuple[Cards, ...]
    face_down: int


def view(rules: Rules, position: Position) -> View:
    if not rules.stock:
        return View(position, 0)
    stock = rules.stock.index
    return View((*position[:stock], (), *position[stock + 1 :]), len(position[stock]))


def play_json(rules: Rules, start: Position, key: Key) -> dict[str, Any]:
    names = [pile.name for pile in rules.piles]
    return {
        "start": {
            name: [card.name for card in cards] for name, cards in zip(names, start, strict=True)
        },
        "key": [
            {"cards": [card.name for card in cards], "from": names[source], "to": names[target]}
            for cards, source, target in key
        ],
    }


def deal_json(rules: Rules, deal: Deal, players: tuple[str, ...] = ()) -> dict[str, Any]:
    return {
        "deal": deal.name,
        "level": deal.level,
        "players": list(players),
        "verdict": deal.outcome.verdict.value,
        "shortest": deal.outcome.shortest,
        "no_peek": deal.outcome.no_peek,
        **play_json(rules, deal.start, deal.key),
    }
