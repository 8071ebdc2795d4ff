"""List the built-in activities, and give the schema of activity files."""

from typing import Any, NamedTuple

from kitgen.activity.kinds import GAME_KINDS, game_kind
from kitgen.families.cards.file.schema import json_schema
from kitgen.library.load import library, load
from kitgen.messages import format_message, message
from kitgen.storage.languages import DEFAULT_LANGUAGE
from kitgen.wording.captions import game_facts
from kitgen.wording.language import load_language


class Listing(NamedTuple):
    name: str
    kind: str
    facts: str  # its players, minutes and skill


def list_activities() -> list[Listing]:
    """Give the games kind by kind."""
    language, games = load_language(DEFAULT_LANGUAGE), {name: load(name).game for name in library()}
    return [
        Listing(name, format_message(message(f"kind.{kind}")), game_facts(language, game))
        for kind in GAME_KINDS
        for name, game in games.items()
        if game_kind(game.rules) == kind
    ]


def activity_schema() -> dict[str, Any]:
    return json_schema()
