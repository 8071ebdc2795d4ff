"""The ways to narrow a list of games, which the library and the maker share."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from kitgen.activity.schema import SKILLS
from kitgen.messages import format_message, message
from kitgen.puzzle.game import GAME_KINDS, Game

ADULT = 18


class Filter(NamedTuple):
    name: str
    label: str
    choices: Mapping[str, str]  # each value, and how it is shown
    matches: Callable[[Game, str], bool]


FILTERS = (
    Filter(
        "age",
        "Age",
        {str(age): f"{age} years" for age in range(5, 15)} | {str(ADULT): "Adult"},
        lambda game, age: game.is_for_age(int(age)),
    ),
    Filter(
        "minutes",
        "Time",
        {str(most): f"Up to {most} minutes" for most in (10, 15, 20, 30)},
        lambda game, most: all(minutes <= int(most) for minutes in game.minutes),
    ),
    Filter(
        "skill",
        "Skill",
        {skill: skill.capitalize() for skill in SKILLS},
        lambda game, skill: skill in game.practises,
    ),
    Filter(
        "players",
        "Players",
        {"1": "One", "2": "Two", "3": "Three"},
        lambda game, count: not game.players or game.players[0] <= int(count) <= game.players[-1],
    ),
    Filter(
        "kind",
        "Kind",
        {kind: format_message(message(f"kind.{kind}")) for kind in GAME_KINDS},
        lambda game, kind: game.rules.kind == kind,
    ),
)


def list_matches(game: Game) -> str:
    """Name every choice that a game matches, as in "age-7 age-8 skill-logic"."""
    return " ".join(
        f"{name}-{value}"
        for name, _, choices, matches in FILTERS
        for value in choices
        if matches(game, value)
    )
