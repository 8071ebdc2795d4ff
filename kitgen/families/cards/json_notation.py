"""Positions and moves as the JSON that docs/programs.md describes, and back."""

from typing import Any

from kitgen.families.cards.model import Move, Position, Rules
from kitgen.families.cards.notation import parse_layout, parse_move, target_name


def position_json(rules: Rules, position: Position) -> dict[str, list[str]]:
    piles = zip(rules.piles, position, strict=True)
    return {pile.name: [card.name for card in cards] for pile, cards in piles}


def read_position_json(rules: Rules, data: Any) -> Position:
    return parse_layout(rules, " / ".join(map(" ".join, data.values())))


def move_json(rules: Rules, move: Move) -> dict[str, Any]:
    first, *also = (
        {"cards": [card.name for card in cards], "from": rules.piles[source].name}
        for cards, source in move.lifted
    )
    return {**first, "to": target_name(rules, move)} | ({"also": also} if also else {})


def read_move_json(rules: Rules, data: Any) -> Move:
    lifted = (
        f"{' '.join(part['cards'])} from {part['from']}" for part in (data, *data.get("also", ()))
    )
    return parse_move(rules, f"{' and '.join(lifted)} to {data['to']}")
