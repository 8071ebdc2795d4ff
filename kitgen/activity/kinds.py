"""The kinds of game that a host chooses between, as the rules imply them."""

from kitgen.families.cards.model import Rules

GAME_KINDS = ("puzzle", "open", "hidden")


def game_kind(rules: Rules) -> str:
    """Tell puzzles with pieces of their own from patiences, with cards hidden or not."""
    return "hidden" if rules.hides_cards else "open" if rules.deck.ordinary else "puzzle"
