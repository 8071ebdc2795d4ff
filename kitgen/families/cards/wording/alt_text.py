"""Words in place of a picture, from which a blind player can set up the position.

They are made from a View, so they can tell no hidden card.
"""

from collections.abc import Iterable

from kitgen.wording.language import Language, join_sentences
from ..model import Deck, MoveKind, Pile, Rules, View
from ..rules.building import Objection
from ..rules.pile_roles import shows_only_its_top
from ..teaching.lesson import ShownMove
from .moves import lifted_words, name_both_piles, name_each_card
from .pieces import card_words, piece_word, suit_word
from .piles import pile_label, pile_words, place_words


def position_alt(language: Language, rules: Rules, view: View) -> str:
    return _describe_piles(language, rules, view, rules.piles)


def move_alt(language: Language, rules: Rules, shown: ShownMove) -> str:
    """Describe the two piles of a move that is about to be tried."""
    move, seen = shown.move, shown.before
    used = [*(lifted.source for lifted in move.lifted), move.target]
    filled = [n for n, cards in enumerate(seen.piles) if cards or seen.face_down[n]]
    few = filled if len(filled) < 3 else []  # a made-up table is described whole
    piles = [rules.piles[index] for index in dict.fromkeys([*used, *few])]
    face_up = _describe_piles(language, rules, seen, (p for p in piles if not p.rule.hidden))
    return join_sentences([face_up, arrow_alt(language, rules, shown)])


def arrow_alt(language: Language, rules: Rules, shown: ShownMove) -> str:
    move, name = shown.move, str(shown.move.kind)
    if shown.objection is Objection.FACE_DOWN:
        name = "picked_face_down"
    elif shown.stays:
        name = "picked" if shown.before.piles[move.source] else "turn_up"
    elif move.kind is MoveKind.TRANSFER and rules.piles[move.source].rule.hidden:
        name = "turn"
    cards = name_each_card(language, rules.deck, move)
    if name == "transfer" and rules.piles[move.source].rule.take == "pile":
        cards = [lifted_words(language, rules, move)]
    return language.say(f"alt.{name}", cards=cards, **name_both_piles(language, rules, move))


def suited_pile_alt(language: Language, deck: Deck, pile: Pile) -> str:
    label = pile_label(language, pile)
    if not pile.suit:
        return label
    return language.say("alt.suited_pile", pile=label, suit=suit_word(language, deck, pile.suit))


def _describe_piles(language: Language, rules: Rules, view: View, piles: Iterable[Pile]) -> str:
    sentences = []
    for pile in piles:
        label = suited_pile_alt(language, rules.deck, pile)
        cards = [card_words(language, rules.deck, card) for card in view.piles[pile.index]]
        down = view.face_down[pile.index]
        if down:
            name = "alt.beneath" if cards else "alt.face_down"
            piece = piece_word(language, rules.deck)
            sentences.append(language.say(name, pile=label, piece=piece, count=down, cards=cards))
        elif len(cards) > 1 and shows_only_its_top(rules, pile):
            # What lies beneath is out of play, and the picture leaves it out too.
            sentences.append(language.say("alt.top_card", pile=label, card=cards[-1]))
        else:
            name = {0: "alt.empty", 1: "alt.lone_card"}.get(len(cards), "alt.pile")
            sentences.append(language.say(name, pile=label, cards=cards))
        over = [rules.piles[n] for n in pile.covered_by if view.piles[n] or view.face_down[n]]
        if over and (cards or down):
            names = [pile_words(language, other) for other in over]
            sentences.append(language.say("alt.covered", piles=names))
    return join_sentences(sentences)


def place_alt(language: Language, rules: Rules, pile: Pile) -> str:
    place = language.say(
        "alt.place_with_suit" if pile.suit else "alt.place",
        pile=pile_words(language, pile),
        suit=pile.suit and suit_word(language, rules.deck, pile.suit),
    )
    legend = place_words(language, rules, pile)
    return join_sentences([place, legend and language.say("alt.legend", words=legend)])
