"""An activity as frozen values. Its family adds what is particular to its rules."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from kitgen.activity.faults import Faults
from kitgen.activity.level import LEVELS, Level
from kitgen.activity.look import Look
from kitgen.activity.schema import ActivityFile, GuideTable, OddsTable
from kitgen.activity.translations import Translation, read_translations

if TYPE_CHECKING:
    from kitgen.puzzle.family import Family

# Each family has its own types for these. Shared code only compares them and hands them back.
OwnRules = Any
OwnGame = Any
Position = Any
Move = Any
View = Any  # a position as a player may see it

Key = tuple[Move, ...]
Form = Hashable  # equal for two positions that are the same up to symmetry
NO_OLDEST = 99  # an age that stands for none
GAME_KINDS = ("puzzle", "open", "hidden")


@dataclass(frozen=True, eq=False, kw_only=True)
class Rules:
    """All that decides which moves are legal. A family's own class adds its fields."""

    family: "Family" = field(repr=False)
    cache: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    @property
    def piece_count(self) -> int:
        """Count the pieces, by which the size of a search is judged."""
        raise NotImplementedError

    @property
    def hides_pieces(self) -> bool:
        """See if a player may have to move without seeing everything."""
        return False

    def hides_any(self, position: Position) -> bool:
        return False

    @property
    def kind(self) -> str:
        """Give the one of GAME_KINDS that the library lists the game under."""
        return "hidden" if self.hides_pieces else "puzzle"

    @property
    def place_names(self) -> list[str]:
        """Give the author's words that the mat prints."""
        return []

    @property
    def nouns(self) -> list[str]:
        """Give all of the author's words that the rules use, and that need translating."""
        return self.place_names


@dataclass(frozen=True, eq=False, kw_only=True)
class Game:
    """All of an activity that a player may see."""

    title: str
    summary: str | None
    skill: str | None
    practises: tuple[str, ...]
    look: Look
    ages: tuple[int, ...]
    players: tuple[int, ...]  # the least and the most; empty where the file does not say
    minutes: tuple[int, ...]
    tips: tuple[str, ...]
    translations: Mapping[str, Translation]
    rules: Rules

    @property
    def family(self) -> "Family":
        return self.rules.family

    def is_for_age(self, age: int) -> bool:
        return not self.ages or self.ages[0] <= min(age, NO_OLDEST) <= self.ages[-1]


def shared_facts(file: ActivityFile, faults: Faults) -> dict[str, Any]:
    """Read the fields of a Game that are the same in every family."""
    return {
        "title": file.title,
        "summary": file.summary,
        "skill": file.skill,
        "practises": tuple(file.practises),
        "look": Look(**dict(file.look)),
        "ages": tuple(file.ages or ()),
        "players": tuple(file.players or ()),
        "minutes": tuple(file.minutes or ()),
        "tips": tuple(file.tips),
        "translations": read_translations(file, faults),
    }


class Levels(NamedTuple):
    by: Literal["moves", "effort", "wins", "tips", "cleared"]
    bands: tuple[tuple[int, int], ...]  # in the order of LEVELS, both ends included
    games: int | None = None

    def band(self, level: Level) -> tuple[int, int]:
        return self.bands[LEVELS.index(level)]

    @property
    def rest_on_keys(self) -> bool:
        """See if the measure needs a deal's key, and rises as the deal gets harder."""
        return self.by in ("moves", "effort")


class NamedDeal(NamedTuple):
    name: str
    start: Position | None
    number: int | None
    key: Key | None


@dataclass(frozen=True, eq=False)
class Activity:
    """A game with what is the host's alone. It holds keys, so no player's sheet is handed it."""

    name: str
    game: Game
    related: tuple[str, ...]
    levels: Levels | None
    odds: OddsTable | None
    deals: tuple[NamedDeal, ...]
    example: NamedDeal | None
    guide: GuideTable
    source: str  # the file as JSON with `extends` resolved, for a class to remember
    cache: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    @property
    def rules(self) -> Rules:
        return self.game.rules

    @property
    def family(self) -> "Family":
        return self.game.family
