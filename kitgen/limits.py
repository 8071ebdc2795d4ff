"""Choices and limits that the command line needs before it imports anything slow."""

from typing import Literal

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = ("easy", "medium", "hard")

MAX_SHEETS = 5000  # names in a class, or deals in a kit
MAX_GROUP = 40
MAX_SPARES = 1000
