"""The three levels. They stand alone so that a front end can offer them without loading more."""

from typing import Literal

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = ("easy", "medium", "hard")


def level_named(word: object) -> Level | None:
    return next((level for level in LEVELS if level == word), None)
