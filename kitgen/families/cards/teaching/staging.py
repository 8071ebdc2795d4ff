"""Made-up tables of a few cards, for picturing a rule. They can give no deal away."""

from collections.abc import Mapping

from kitgen.families.cards.model import Cards, Move, Pile, Position, Rules
from kitgen.families.cards.rules.building import is_run
from kitgen.families.cards.rules.pile_heights import max_dealt_height
from kitgen.families.cards.rules.referee import objection
from kitgen.families.cards.rules.view import View
from kitgen.families.cards.teaching.lesson import ShownMove

SAMPLE_LOWEST = 5  # pictured where each deal has its own


def pictured_lowest(rules: Rules) -> int:
    return rules.lowest if rules.sets_lowest is None else min(SAMPLE_LOWEST, rules.deck.ranks)


def can_show(rules: Rules, kind: Pile, cards: Cards) -> bool:
    """See if play can ever leave these cards face up on one another, in a pile of this kind."""

    def takes_any_order(pile: Pile) -> bool:
        is_dealt_so = pile.deal != "legal" and max_dealt_height(rules, pile) - pile.face_down > 1
        is_fed = bool(pile.dealers) or pile in (rules.waste, *rules.row)
        return is_dealt_so or is_fed or pile.rule.take == "group"

    if len(cards) < 2 or any(map(takes_any_order, rules.kinds[kind.kind])):
        return True
    return bool(kind.sources or kind.deal == "legal") and is_run(rules, kind, cards)


def has_face_down(rules: Rules, kind: Pile) -> bool:
    return any(pile.face_down for pile in rules.kinds[kind.kind])


def stage_move(
    rules: Rules, piles: Mapping[int, Cards], move: Move, face_down: Mapping[int, int] | None = None
) -> ShownMove:
    """Lay out just these piles, and have the referee judge a move among them."""
    everywhere, lowest = range(len(rules.piles)), pictured_lowest(rules)
    down = tuple((face_down or {}).get(index, 0) for index in everywhere)
    position = Position(tuple(piles.get(index, ()) for index in everywhere), down, 0, lowest)
    # The stock's cards are part of the picture, so this is no player's own view.
    seen = View(tuple(cards[n:] for cards, n in zip(position, down, strict=True)), down, lowest)
    return ShownMove(move, seen, objection=objection(rules, position, move))
