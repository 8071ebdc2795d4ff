"""List the built-in activities, and give the schema of activity files."""

from typing import Any

from kitgen.activity.schema import DEFAULT_FAMILY, json_schema
from kitgen.families import load_family
from kitgen.library.load import library, load
from kitgen.messages import format_message, message
from kitgen.puzzle.game import GAME_KINDS
from kitgen.sheets.titles import game_facts
from kitgen.storage.package_data import DEFAULT_LANGUAGE
from kitgen.wording.language import load_language


def list_activities() -> list[tuple[str, str, str]]:
    """Give each game's name, kind and facts, kind by kind."""
    language, games = load_language(DEFAULT_LANGUAGE), {name: load(name).game for name in library()}
    return [
        (name, format_message(message(f"kind.{kind}")), game_facts(language, game))
        for kind in GAME_KINDS
        for name, game in games.items()
        if game.rules.kind == kind
    ]


def activity_schema() -> dict[str, Any]:
    return json_schema(load_family(DEFAULT_FAMILY).file.model)
