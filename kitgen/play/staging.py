"""Made-up tables of a few cards, for picturing a rule. They can give no deal away."""

from collections.abc import Mapping

from kitgen.activity.model import Cards, Move, Position, Rules
from kitgen.play.lesson import ShownMove
from kitgen.play.referee import objection
from kitgen.play.view import View

SAMPLE_LOWEST = 5  # pictured where each deal has its own


def pictured_lowest(rules: Rules) -> int:
    return rules.lowest if rules.sets_lowest is None else min(SAMPLE_LOWEST, rules.deck.ranks)


def staged(
    rules: Rules, piles: Mapping[int, Cards], move: Move, face_down: Mapping[int, int] | None = None
) -> ShownMove:
    """Lay out just these piles, and have the referee judge a move among them."""
    everywhere, lowest = range(len(rules.piles)), pictured_lowest(rules)
    down = tuple((face_down or {}).get(index, 0) for index in everywhere)
    position = Position(tuple(piles.get(index, ()) for index in everywhere), down, 0, lowest)
    # The stock's cards are part of the picture, so this is no player's own view.
    seen = View(tuple(cards[n:] for cards, n in zip(position, down, strict=True)), down, lowest)
    return ShownMove(move, seen, objection=objection(rules, position, move))
