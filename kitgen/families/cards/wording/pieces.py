"""Name pieces, ranks and suits. All that is said differently of cards, disks and beads is here."""

from collections.abc import Callable
from functools import lru_cache

from kitgen.printing.options import PrintOptions
from kitgen.wording.language import Language, join_sentences
from ..model import Card, Cards, Deck, Pile, Rules
from ..notation import written_name

# The sentences that a game on pegs has in place of a card game's. All of a stack shows there,
# and a piece is put on a peg and not on another piece.
_ON_PEGS = {
    "empty.only": "empty.{pieces}",
    "lift.one_and_look": "lift.one",
    "name.group": "name.group_of_{pieces}",
    "move.onto_card": "move.onto_pile",
    "move.run_onto_card": "move.run_onto_pile",
    "move.group_onto_card": "move.group_onto_pile",
    "move.whole_onto_card": "move.group_onto_pile",
}


def choose_sentence(deck: Deck, for_cards: str) -> str:
    """Give the name of the sentence that says this of the deck's own kind of piece."""
    if deck.on_pegs and for_cards in _ON_PEGS:
        return _ON_PEGS[for_cards].format(pieces=deck.pieces)
    return for_cards


def piece_word(language: Language, deck: Deck) -> str:
    return language.say(f"piece.{deck.pieces}")


def rank_word(language: Language, deck: Deck, rank: int) -> str:
    sign = deck.rank_name(rank)
    if deck.ordinary and f"rank.{sign}" in language.sentences:
        return language.say(f"rank.{sign}")
    return language.say("name.numeral", number=sign)


def order_word(language: Language, rules: Rules, place: int) -> str:
    """Name the rank that has this place in the order."""
    if rules.sets_lowest is not None:
        return language.say("name.lowest" if place == 1 else "name.highest")
    return rank_word(language, rules.deck, (place + rules.lowest - 2) % rules.deck.ranks + 1)


def suit_word(language: Language, deck: Deck, suit: str) -> str:
    return language.say(f"suit.{deck.suit(suit).shape}")


@lru_cache(maxsize=1024)
def card_words(language: Language, deck: Deck, card: Card) -> str:
    if deck.on_pegs:
        return language.say(f"name.{deck.pieces}", rank=card.rank)
    if not deck.ordinary:
        return language.say("name.lettered", name=written_name(deck, card))
    rank, suit = rank_word(language, deck, card.rank), suit_word(language, deck, card.suit)
    return language.say("name.card", rank=rank, suit=suit)


def cards_words(language: Language, deck: Deck, cards: Cards) -> str:
    if len(cards) == 1:
        return card_words(language, deck, cards[0])
    return language.say("name.run", cards=[written_name(deck, card) for card in cards])


def short_cards(language: Language, deck: Deck, cards: Cards) -> str:
    if deck.on_pegs:  # a bare number would be taken for a peg's
        return card_words(language, deck, cards[0])
    return " ".join(written_name(deck, card) for card in cards)


def piece_prompt(language: Language, deck: Deck) -> str:
    """Say how to write a piece on a record."""
    if deck.on_pegs:
        return language.say("prompt.number", thing=piece_word(language, deck))
    return language.say("prompt.name", card=written_name(deck, deck.faces[0]))


def suits_alt(language: Language, deck: Deck) -> str:
    """Say which shape each letter stands for, which a sighted player sees on every card."""
    if deck.on_pegs or not deck.shows_letters:
        return ""
    shapes = {suit.id: suit_word(language, deck, suit.id) for suit in deck.suits}
    return join_sentences([language.say("alt.suit", id=key, suit=shapes[key]) for key in shapes])


def name_rank_rule(rules: Rules, pile: Pile) -> str:
    """Give a pile's rule for ranks. A disk is smaller where a card is lower."""
    rank = pile.rule.build.rank
    if pile.rule.build.step != 1:
        return "step"
    if rank == "same":
        return "rank_or_suit" if pile.rule.build.either else "same_rank"
    return "smaller" if rank == "lower" and rules.deck.pieces == "disks" else rank


def cutting_words(say: Callable[[str], str], deck: Deck, options: PrintOptions) -> list[str]:
    if deck.on_pegs:
        return [
            say(f"ready.cut_folding_{deck.pieces}" if options.fold else f"ready.cut_{deck.pieces}")
        ]
    cut = say("ready.cut_at_marks" if options.bleed else "ready.cut_on_lines")
    return [cut, say("ready.fold")] if options.fold else [cut]
