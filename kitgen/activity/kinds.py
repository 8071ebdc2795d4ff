"""The kinds of game that a host chooses between, as the rules imply them."""

from kitgen.activity.model import Rules

GAME_KINDS = ("puzzle", "open", "hidden")


def game_kind(rules: Rules) -> str:
    """Tell puzzles with pieces of their own from patiences, with cards hidden or not."""
    return "hidden" if rules.stock else "open" if rules.deck.ordinary else "puzzle"
