"""Deals as the JSON that docs/programs.md describes."""

from typing import Any

from kitgen.puzzle.deal import Deal
from kitgen.puzzle.example import Example
from kitgen.puzzle.game import Rules


def start_and_key_json(rules: Rules, deal: Deal) -> dict[str, Any]:
    notation = rules.family.notation
    return {
        "start": notation.position_json(rules, deal.start),
        "key": [notation.move_json(rules, move) for move in deal.key],
    }


def example_json(rules: Rules, example: Example) -> dict[str, Any]:
    return start_and_key_json(rules, example.deal) | {"shown": example.shown}


def deal_json(rules: Rules, deal: Deal, players: tuple[str, ...] = ()) -> dict[str, Any]:
    return {
        "deal": deal.name,
        "level": deal.level,
        "players": list(players),
        "verdict": deal.outcome.verdict.value,
        "shortest": deal.outcome.shortest,
        "no_peek": deal.outcome.no_peek,
        **start_and_key_json(rules, deal),
    }
