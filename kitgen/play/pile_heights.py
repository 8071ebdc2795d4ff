"""How deep a pile can be: at the deal, and in play."""

from kitgen.activity.model import Pile, Rules


def deepest_start(rules: Rules, pile: Pile) -> int:
    """Count the most cards that any numbered deal gives a pile."""
    if isinstance(pile.rule.deal, int):
        return len(pile.pinned) + pile.rule.deal
    others = [other for other in rules.piles if other != pile]
    least = {"scatter": 1, "legal": 0, "rest": 0}
    return len(rules.deck.cards) - sum(
        len(other.pinned) + (least[d] if isinstance(d := other.rule.deal, str) else d)
        for other in others
    )


def tallest(rules: Rules, pile: Pile) -> int:
    """Count the most cards that a pile can ever hold."""
    deck, build, start = rules.deck, pile.rule.build, deepest_start(rules, pile)
    if not (pile.sources or pile.dealers):
        return max(1, start)
    ends = build.rank in ("up", "down", "lower") and not (build.wrap or pile.dealers)
    most = max(1, start) + deck.ranks - 1 if ends else len(deck.cards)
    return min(most, len(deck.cards), pile.rule.capacity or most)


def usual_height(rules: Rules, pile: Pile) -> int:
    """Count the cards to leave room for. A pile with no end to its rule could hold them all."""
    return min(tallest(rules, pile), deepest_start(rules, pile) + rules.deck.ranks)
