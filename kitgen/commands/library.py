"""List the built-in activities, and give the schema of activity files."""

from typing import Any, NamedTuple

from kitgen.activity.load import library, load
from kitgen.activity.schema import json_schema
from kitgen.wording.captions import game_facts
from kitgen.wording.language import DEFAULT_LANGUAGE, load_language


class Listing(NamedTuple):
    name: str
    facts: str  # its players, minutes and skill


def list_activities() -> list[Listing]:
    language = load_language(DEFAULT_LANGUAGE)
    return [Listing(name, game_facts(language, load(name).game)) for name in library()]


def activity_schema() -> dict[str, Any]:
    return json_schema()
