"""What the sentences about a game's rules need to know of its suits and ranks."""

from kitgen.families.cards.model import Deck, Pile, Rules
from kitgen.families.cards.wording.names import suit_word
from kitgen.wording.language import Language


def suits_by_colour(language: Language, deck: Deck) -> list[list[str]]:
    return [
        [suit_word(language, deck, suit.id) for suit in deck.suits if suit.colour == colour]
        for colour in dict.fromkeys(suit.colour for suit in deck.suits)
    ]


def suit_rule(rules: Rules, pile: Pile) -> str:
    """Give a pile's rule for suits, and for suits that alternate, how a player tells them."""
    deck = rules.deck
    if pile.rule.build.suit != "alternate":
        return pile.rule.build.suit
    if deck.ordinary:
        return "red_and_black"
    colours = len({suit.colour for suit in deck.suits})
    return "shapes" if colours == len(deck.suits) else "two_sets" if colours == 2 else "sets"


def rank_rule(rules: Rules, pile: Pile) -> str:
    """Give a pile's rule for ranks. A disk is smaller where a card is lower."""
    rank = pile.rule.build.rank
    if pile.rule.build.step != 1:
        return "step"
    return "smaller" if rank == "lower" and rules.deck.pieces == "disks" else rank
