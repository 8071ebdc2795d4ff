"""List the built-in activities, and give the schema of activity files."""

from typing import Any, Literal, NamedTuple

from kitgen.activity.schema import DEFAULT_FAMILY, json_schema
from kitgen.families import load_family
from kitgen.library.load import library, load, place_in_library
from kitgen.library.units import describe_unit, list_units
from kitgen.messages import format_message, message
from kitgen.sheets.titles import game_facts
from kitgen.storage.package_data import DEFAULT_LANGUAGE
from kitgen.wording.language import load_language


class Listing(NamedTuple):
    name: str
    kind: Literal["game", "unit"]
    title: str
    ages: tuple[int, ...]
    group: str  # such as "Puzzles"
    facts: str

    @property
    def json(self) -> dict[str, Any]:
        return {"name": self.name, "kind": self.kind, "title": self.title, "ages": [*self.ages]}


def list_activities(age: int | None = None) -> list[Listing]:
    """List the built-in games and then the units, or those of them that are for an age."""
    language, listings = load_language(DEFAULT_LANGUAGE), []
    for activity in sorted(map(load, library()), key=place_in_library):
        game = activity.game
        if age is None or game.is_for_age(age):
            group = format_message(message(f"kind.{game.rules.kind}"))
            facts = game_facts(language, game)
            listings.append(Listing(activity.name, "game", game.title, game.ages, group, facts))
    for unit in list_units():
        ages = tuple(unit.file.ages or ())
        if age is None or not ages or ages[0] <= age <= ages[-1]:
            group, facts = format_message(message("kind.unit")), describe_unit(unit)
            listings.append(Listing(unit.name, "unit", unit.file.title, ages, group, facts))
    return listings


def activity_schema(family: str | None = None) -> dict[str, Any]:
    return json_schema(load_family(family or DEFAULT_FAMILY).file.model)
