"""Made-up tables of a few cards, for picturing a rule. They can give no deal away."""

from collections.abc import Mapping

from kitgen.families.cards.model import Cards, Move, Pile, Position, Rules
from kitgen.families.cards.rules.building import is_run
from kitgen.families.cards.rules.pile_heights import max_dealt_height
from kitgen.families.cards.rules.pile_roles import gets_unchecked_cards
from kitgen.families.cards.rules.referee import objection
from kitgen.families.cards.rules.view import View
from kitgen.families.cards.teaching.lesson import ShownMove

SAMPLE_LOWEST = 5  # pictured where each deal has its own


def pictured_lowest(rules: Rules) -> int:
    return rules.lowest if rules.sets_lowest is None else min(SAMPLE_LOWEST, rules.deck.ranks)


def can_show(rules: Rules, kind: Pile, cards: Cards) -> bool:
    """See if play can ever leave these cards face up on one another, in a pile of this kind."""
    for pile in rules.kinds[kind.kind]:
        is_dealt_so = pile.deal != "legal" and max_dealt_height(rules, pile) - pile.face_down > 1
        if len(cards) < 2 or is_dealt_so or gets_unchecked_cards(rules, pile):
            return True
    return bool(kind.sources or kind.deal == "legal") and is_run(rules, kind, cards)


def would_hide(rules: Rules, kind: Pile, cards: Cards) -> bool:
    """See if a card that is covered as these are could only be lying face down."""
    has_face_down = any(pile.face_down for pile in rules.kinds[kind.kind])
    return has_face_down and not can_show(rules, kind, cards)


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
