"""Say a move: in full for a key, briefly under a picture, and as a player writes it."""

from collections.abc import Iterator

from kitgen.wording.language import Language, join_sentences
from ..model import Deck, Game, Lifted, Move, MoveKind, Rules, leading_card
from ..rules.effects import NOTHING, ByItself
from ..teaching.lesson import ShownMove
from .pieces import card_words, cards_words, choose_sentence, short_cards
from .piles import pile_words, short_pile


def lifted_words(language: Language, rules: Rules, move: Move) -> str:
    if len(move.cards) > 1 and rules.piles[move.source].rule.take == "pile":
        return language.say(
            "name.whole_pile", card=card_words(language, rules.deck, move.cards[-1])
        )
    # Only lettered cards carry the short names by which a run is listed.
    goes_by_its_first = rules.deck.ordinary or rules.piles[move.source].rule.take == "group"
    if len(move.cards) > 1 and goes_by_its_first:
        return language.say(
            choose_sentence(rules.deck, "name.group"),
            card=card_words(language, rules.deck, move.cards[0]),
        )
    return cards_words(language, rules.deck, move.cards)


def name_each_card(language: Language, deck: Deck, move: Move) -> list[str]:
    return [card_words(language, deck, card) for lifted in move.lifted for card in lifted.cards]


def name_both_piles(language: Language, rules: Rules, move: Move) -> dict[str, str]:
    source, target = rules.piles[move.source], rules.piles[move.target]
    return {"source": pile_words(language, source), "target": pile_words(language, target)}


def move_words(language: Language, rules: Rules, move: Move, by_itself: ByItself = NOTHING) -> str:
    """Say a line of a key. Turns of the stock may have been taken together."""
    is_turned = rules.piles[move.source].rule.hidden and move.kind is MoveKind.TRANSFER
    removed = move.lifted if move.kind is MoveKind.REMOVAL else ()
    moved = language.say(
        "move.turned" if is_turned else f"move.{move.kind}",
        cards=lifted_words(language, rules, move),
        card=card_words(language, rules.deck, move.cards[-1]),
        taken=[_name_removed(language, rules, lifted) for lifted in removed],
        **name_both_piles(language, rules, move),
    )
    return join_sentences([moved, *_say_what_follows(language, rules, by_itself)])


def _name_removed(language: Language, rules: Rules, lifted: Lifted) -> str:
    cards, source = cards_words(language, rules.deck, lifted.cards), rules.piles[lifted.source]
    if source.spot and rules.deck.copies == 1:
        return cards  # a place's number is under its card, so the card is easier to find alone
    return language.say("move.taken", cards=cards, source=pile_words(language, source))


def _say_what_follows(language: Language, rules: Rules, by_itself: ByItself) -> Iterator[str]:
    for index in by_itself.finished:
        yield language.say("move.finished", pile=pile_words(language, rules.piles[index]))
    refill = "move.refills" if len(by_itself.refills) > 1 else "move.refill"
    for name, cards in (refill, by_itself.refills), ("move.turn_up", by_itself.turned_up):
        if cards:
            yield language.say(name, cards=[card_words(language, rules.deck, c) for c in cards])


def step_words(language: Language, rules: Rules, step: ShownMove) -> str:
    """Say a move that is pictured, and so needs few words."""
    deck, move, piles = rules.deck, step.move, name_both_piles(language, rules, step.move)
    after = _say_what_follows(language, rules, step.by_itself._replace(turned_up=()))
    if move.kind is not MoveKind.TRANSFER:
        cards = name_each_card(language, deck, move)
        moved = language.say(f"step.{move.kind}", cards=cards, card=cards[-1], **piles)
        return join_sentences([moved, *after])
    source, beneath = rules.piles[move.source], step.before.piles[move.target]
    name = "onto_card" if beneath and move.target in rules.givers else "onto_pile"
    if source.rule.hidden:
        name = "turned_onto"
    elif len(move.cards) > 1 and source.rule.take == "pile" and name == "onto_card":
        name = "whole_onto_card"
    elif len(move.cards) > 1:
        name = f"group_{name}" if source.rule.take in ("group", "pile") else f"run_{name}"
    moved = language.say(
        choose_sentence(deck, f"move.{name}"),
        card=card_words(language, deck, leading_card(rules, move)),
        cards=lifted_words(language, rules, move),
        top=beneath and card_words(language, deck, beneath[-1]),
        target=piles["target"],
    )
    return join_sentences([moved, *after])


def question_words(language: Language, rules: Rules, shown: ShownMove) -> str:
    """Ask if a pictured move is allowed. Where no arrow shows the move, name its cards."""
    if shown.move.kind is not MoveKind.REMOVAL and not shown.stays:
        return language.say("slides.ask")
    if shown.move.cards[0] not in shown.before.piles[shown.move.source]:
        return language.say("slides.ask_face_down")
    name = "slides.ask_to_pick" if shown.stays else "slides.ask_to_take"
    return language.say(name, cards=name_each_card(language, rules.deck, shown.move))


def short_move(language: Language, rules: Rules, move: Move) -> str:
    cards = [short_cards(language, rules.deck, lifted.cards) for lifted in move.lifted]
    if move.kind is MoveKind.REMOVAL:
        return " + ".join(cards)
    if move.kind is not MoveKind.TRANSFER:
        return language.say(f"short.{move.kind}")
    if rules.piles[move.source].rule.take == "pile":
        cards = [short_cards(language, rules.deck, move.cards[-1:])]
    source, target = (short_pile(language, rules, pile) for pile in (move.source, move.target))
    return language.say("move.short", cards=cards[0], source=source, target=target)


def written_move(game: Game, language: Language, move: Move) -> str:
    """Give a move as a player writes it. In a chain, the card alone says it all."""
    if game.record_kind == "sequence" and game.rules.deck.copies == 1:
        return short_cards(language, game.rules.deck, move.cards)
    return short_move(language, game.rules, move)
