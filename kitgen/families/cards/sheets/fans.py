"""How much table a fanned pile needs."""

from kitgen.printing.paper import Size

MOST_DOTS = 4  # that tell one deck's cards from another's; more decks than this go unmarked


def fan_step(card: Size) -> float:
    """Give the strip of each card that a fan leaves showing, where its rank and suit must be."""
    return min(max(0.21 * card.height, 9.5), 14)


def lane_length(card: Size, cards: int) -> float:
    return card.height + fan_step(card) * (max(1, cards) - 1)
