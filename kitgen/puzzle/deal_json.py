"""Deals as the JSON that docs/programs.md describes."""

from typing import Any

from kitgen.families.cards.model import Move, Rules
from kitgen.families.cards.notation import target_name
from kitgen.puzzle.deal import Deal
from kitgen.puzzle.example import Example


def start_and_key_json(rules: Rules, deal: Deal) -> dict[str, Any]:
    names = [pile.name for pile in rules.piles]
    piles = zip(names, deal.start, strict=True)
    return {
        "start": {name: [card.name for card in cards] for name, cards in piles},
        "key": [_move_json(rules, move) for move in deal.key],
    }


def _move_json(rules: Rules, move: Move) -> dict[str, Any]:
    first, *also = (
        {"cards": [card.name for card in cards], "from": rules.piles[source].name}
        for cards, source in move.lifted
    )
    return {**first, "to": target_name(rules, move)} | ({"also": also} if also else {})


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
