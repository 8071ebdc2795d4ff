"""How deep a pile can be: at the deal, and in play."""

from kitgen.families.cards.model import Pile, Rules


def max_dealt_height(rules: Rules, pile: Pile) -> int:
    """Count the most cards that any numbered deal gives a pile."""
    if isinstance(pile.deal, int):
        return len(pile.pinned) + pile.deal
    left = len(rules.deck.cards)
    for other in rules.piles:
        if other is not pile:
            fewest = 1 if other.deal == "scatter" else 0
            left -= len(other.pinned) + (other.deal if isinstance(other.deal, int) else fewest)
    return min(left, pile.capacity or left)


def max_height(rules: Rules, pile: Pile) -> int:
    """Count the most cards that a pile can ever hold."""
    deck, build, start = rules.deck, pile.rule.build, max_dealt_height(rules, pile)
    if pile in (rules.waste, *rules.row):
        return len(deck.cards)
    if not (pile.sources or pile.dealers):
        return max(1, start)
    has_an_end = build.rank in ("up", "down", "lower") and not build.wrap
    is_bounded = has_an_end and not (pile.dealers or pile.rule.take == "group")
    most = max(1, start) + deck.ranks - 1 if is_bounded else len(deck.cards)
    return min(most, len(deck.cards), pile.capacity or most)


def usual_height(rules: Rules, pile: Pile) -> int:
    """Count the cards to leave room for. A pile with no end to its rule could hold them all."""
    return min(max_height(rules, pile), max_dealt_height(rules, pile) + rules.deck.ranks)
