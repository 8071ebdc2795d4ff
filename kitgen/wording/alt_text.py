"""Words in place of a picture, from which a blind player can set up the position.

They are made from a View, so they can tell no hidden card.
"""

from collections.abc import Iterable

from kitgen.activity.model import Pile, Rules
from kitgen.play.lesson import Shown
from kitgen.play.view import View
from kitgen.wording.captions import place_words
from kitgen.wording.language import Language, paragraph
from kitgen.wording.names import (
    card_words,
    cards_words,
    piece_word,
    pile_label,
    pile_words,
    suit_word,
)


def position_alt(language: Language, rules: Rules, view: View) -> str:
    return _piles_alt(language, rules, view, rules.piles)


def move_alt(language: Language, rules: Rules, shown: Shown) -> str:
    """Describe the two piles of a move that is about to be tried."""
    source, target = rules.piles[shown.move.source], rules.piles[shown.move.target]
    move = language.say(
        "alt.no_turning" if shown.turned_too_soon(rules) else "alt.arrow",
        cards=cards_words(language, rules.deck, shown.move.cards),
        source=pile_words(language, source),
        target=pile_words(language, target),
    )
    return paragraph([_piles_alt(language, rules, shown.before, (source, target)), move])


def _piles_alt(language: Language, rules: Rules, view: View, piles: Iterable[Pile]) -> str:
    sentences = []
    for pile in piles:
        label = pile_label(language, pile)
        cards = [card_words(language, rules.deck, card) for card in view.piles[pile.index]]
        if pile.rule.hidden and view.face_down:
            piece, count = piece_word(language, rules.deck), view.face_down
            sentences.append(language.say("alt.face_down", pile=label, piece=piece, count=count))
        elif len(cards) > 1 and pile.rule.spread == "stacked" and pile.index not in rules.givers:
            # What lies beneath is out of play, and the picture leaves it out too.
            sentences.append(language.say("alt.top_card", pile=label, card=cards[-1]))
        else:
            name = "alt.pile" if cards else "alt.empty"
            sentences.append(language.say(name, pile=label, cards=cards))
    return paragraph(sentences)


def place_alt(language: Language, rules: Rules, pile: Pile) -> str:
    place = language.say(
        "alt.place_with_suit" if pile.suit else "alt.place",
        pile=pile_words(language, pile),
        suit=pile.suit and suit_word(language, rules.deck, pile.suit),
    )
    legend = place_words(language, rules, pile)
    return paragraph([place, legend and language.say("alt.legend", words=legend)])
