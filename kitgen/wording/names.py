"""Name cards, piles and moves as a person would say them."""

from collections.abc import Iterable

from kitgen.activity.caching import cached_on_owner
from kitgen.activity.model import Card, Cards, Deck, Game, Move, Pile, Rules
from kitgen.play.lesson import ShownMove
from kitgen.wording.language import Language, PileKind, join_sentences


def piece_word(language: Language, deck: Deck) -> str:
    return language.say(f"piece.{deck.pieces}")


def rank_word(language: Language, deck: Deck, rank: int) -> str:
    sign = deck.rank_name(rank)
    return sign if sign.isdigit() else language.say(f"rank.{sign}")


def suit_word(language: Language, deck: Deck, suit: str) -> str:
    return language.say(f"suit.{deck.suit(suit).shape}")


def card_words(language: Language, deck: Deck, card: Card) -> str:
    if deck.pieces == "disks":
        return language.say("name.disk", rank=card.rank)
    if not deck.ordinary:
        return card.name
    rank, suit = rank_word(language, deck, card.rank), suit_word(language, deck, card.suit)
    return language.say("name.card", rank=rank, suit=suit)


def cards_words(language: Language, deck: Deck, cards: Cards) -> str:
    if len(cards) == 1:
        return card_words(language, deck, cards[0])
    return language.say("name.run", cards=[card.name for card in cards])


def pile_label(language: Language, pile: Pile) -> str:
    """Name a pile as it stands on the mat."""
    name = language.noun(pile.kind)
    if pile.rule.count == 1:
        return name
    return language.say("name.numbered_pile", name=name, number=pile.number)


def pile_words(language: Language, pile: Pile) -> str:
    """Name a pile within a sentence."""
    label = pile_label(language, pile)
    return label if pile.rule.count > 1 else language.say("name.only_pile", name=label)


def pile_kinds(language: Language, rules: Rules, indexes: Iterable[int]) -> list[PileKind]:
    """Name the kinds of these piles. Kinds with one noun go by it, if all of them are meant."""
    kinds = dict.fromkeys(rules.piles[index].kind for index in sorted(indexes))
    found = {}
    for kind in kinds:
        shared = rules.kinds[kind][0].rule.noun or kind
        sharing = [pile for pile in rules.piles if (pile.rule.noun or pile.kind) == shared]
        name, noun = language.noun(kind), language.noun(shared)
        if any(pile.kind not in kinds for pile in sharing):
            qualified = language.say("name.kind_of_pile", name=name, noun=noun)
            noun, sharing = name if noun in name else qualified, list(rules.kinds[kind])
        found[noun] = PileKind(noun, len(sharing) > 1)
    return list(found.values())


def pile_kind(language: Language, rules: Rules, pile: Pile) -> PileKind:
    return pile_kinds(language, rules, [pile.index])[0]


def move_words(language: Language, rules: Rules, move: Move, refill: Card | None = None) -> str:
    source = rules.piles[move.source]
    moved = language.say(
        "move.turned" if source.rule.hidden else "move.plain",
        cards=cards_words(language, rules.deck, move.cards),
        source=pile_words(language, source),
        target=pile_words(language, rules.piles[move.target]),
    )
    if not refill:
        return moved
    card = card_words(language, rules.deck, refill)
    return join_sentences([moved, language.say("move.refill", card=card)])


def step_words(language: Language, rules: Rules, step: ShownMove) -> str:
    """Say a move that is pictured with an arrow, and so needs few words."""
    deck, (cards, source, target) = rules.deck, step.move
    beneath = step.before.piles[target]
    on_a_card = beneath and rules.piles[target].index in rules.givers and deck.pieces == "cards"
    name = f"{'run_' if len(cards) > 1 else ''}onto_{'card' if on_a_card else 'pile'}"
    moved = language.say(
        "move.turned_onto" if rules.piles[source].rule.hidden else f"move.{name}",
        card=card_words(language, deck, cards[0]),
        cards=cards_words(language, deck, cards),
        top=beneath and card_words(language, deck, beneath[-1]),
        target=pile_words(language, rules.piles[target]),
    )
    refill = step.refill and card_words(language, deck, step.refill)
    return join_sentences([moved, refill and language.say("move.refill", card=refill)])


@cached_on_owner
def numbered_piles(rules: Rules) -> range:
    """Find the most numerous kind of pile, which a crowded page names by number alone."""
    piles = max(rules.kinds.values(), key=len)
    return range(piles[0].index, piles[-1].index + 1) if len(piles) > 1 else range(0)


def short_pile(language: Language, rules: Rules, index: int) -> str:
    pile = rules.piles[index]
    return str(pile.number) if index in numbered_piles(rules) else pile_label(language, pile)


def short_cards(language: Language, deck: Deck, cards: Cards) -> str:
    if deck.pieces == "disks":
        return card_words(language, deck, cards[0])
    return " ".join(card.name for card in cards)


def short_move(language: Language, rules: Rules, move: Move) -> str:
    cards = short_cards(language, rules.deck, move.cards)
    source, target = (short_pile(language, rules, pile) for pile in (move.source, move.target))
    return language.say("move.short", cards=cards, source=source, target=target)


def written_move(language: Language, game: Game, move: Move) -> str:
    """Give a move as a player writes it. In a chain, the card alone says it all."""
    if game.record_kind == "sequence" and game.rules.deck.copies == 1:
        return short_cards(language, game.rules.deck, move.cards)
    return short_move(language, game.rules, move)
