"""How a game's pages look: the accents and emblems that its file can choose from."""

import tomllib
from functools import cache
from typing import Literal, NamedTuple

from kitgen.storage.package_data import ASSETS

# Each is dark enough to be read as type on white.
ACCENTS = {
    "navy": (0.05, 0.26, 0.50),
    "blue": (0.08, 0.40, 0.78),
    "teal": (0.0, 0.47, 0.50),
    "green": (0.16, 0.47, 0.22),
    "ochre": (0.56, 0.40, 0.0),
    "brown": (0.50, 0.32, 0.16),
    "orange": (0.76, 0.30, 0.0),
    "red": (0.78, 0.16, 0.18),
    "wine": (0.56, 0.14, 0.26),
    "pink": (0.76, 0.16, 0.48),
    "purple": (0.48, 0.26, 0.72),
    "slate": (0.28, 0.36, 0.48),
}
Mood = Literal["playful", "classic"]


class Look(NamedTuple):
    accent: str = "navy"
    emblem: str = "compass"  # of assets/emblems.toml
    mood: Mood = "classic"


@cache
def load_emblems() -> dict[str, list[str]]:
    return tomllib.loads((ASSETS / "emblems.toml").read_text(encoding="utf-8"))
