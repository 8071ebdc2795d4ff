"""What the sentences about a game's rules need to know of them."""

from kitgen.activity.model import Deck, Pile, Rules
from kitgen.wording.language import Language
from kitgen.wording.names import suit_word


def one_of_each_kind(rules: Rules) -> list[Pile]:
    return [piles[0] for piles in rules.kinds.values()]


def homes(rules: Rules) -> list[int]:
    """Find the piles that take cards and give none back."""
    return [pile.index for pile in rules.piles if pile.sources and pile.index not in rules.givers]


def families(language: Language, deck: Deck) -> list[list[str]]:
    """Name the suits of each colour."""
    return [
        [suit_word(language, deck, suit.id) for suit in deck.suits if suit.colour == colour]
        for colour in dict.fromkeys(suit.colour for suit in deck.suits)
    ]


def suit_rule(rules: Rules, pile: Pile) -> str:
    """Give a pile's rule for suits, telling suits that alternate from families of them."""
    suits = rules.deck.suits
    if pile.rule.build.suit != "alternate":
        return pile.rule.build.suit
    own_colours = len({suit.colour for suit in suits}) == len(suits)
    return "alternate_suit" if own_colours else "alternate_family"


def rank_rule(rules: Rules, pile: Pile) -> str:
    """Give a pile's rule for ranks. A disk is smaller where a card is lower."""
    rank = pile.rule.build.rank
    return "smaller" if rank == "lower" and rules.deck.pieces == "disks" else rank


def is_cell(rules: Rules, pile: Pile) -> bool:
    from_the_table = any(not rules.piles[index].rule.hidden for index in pile.sources)
    return from_the_table and pile.rule.capacity == 1 and pile.rule.empty == "any" and not pile.suit


def _takes_anything(pile: Pile) -> bool:
    build = pile.rule.build
    return build.rank == build.suit == pile.rule.empty == "any" and not pile.suit


def parks(rules: Rules, pile: Pile) -> bool:
    """See if a pile takes any card of the stock, and no other."""
    return bool(rules.stock and pile.sources == {rules.stock.index}) and _takes_anything(pile)


def stock_can_block(rules: Rules) -> bool:
    """See if the stock's top card may have nowhere to go."""
    if not rules.stock or (stock := rules.stock.index) not in rules.givers:
        return False
    return not any(
        stock in pile.dealers or (stock in pile.sources and _takes_anything(pile))
        for pile in rules.piles
        if not pile.rule.capacity
    )
