"""Name cards, piles and moves as a person would say them."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from kitgen.families.cards.model import Card, Cards, Deck, Game, Move, MoveKind, Pile, Rules
from kitgen.families.cards.rules.effects import NOTHING, ByItself
from kitgen.families.cards.teaching.lesson import ShownMove
from kitgen.messages.grammar import Word, with_trait
from kitgen.puzzle.caching import cached_on_owner
from kitgen.wording.language import Language, join_sentences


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
        return language.say("name.lettered", name=card.name)
    rank, suit = rank_word(language, deck, card.rank), suit_word(language, deck, card.suit)
    return language.say("name.card", rank=rank, suit=suit)


def cards_words(language: Language, deck: Deck, cards: Cards) -> str:
    if len(cards) == 1:
        return card_words(language, deck, cards[0])
    return language.say("name.run", cards=[card.name for card in cards])


def lifted_words(language: Language, rules: Rules, move: Move) -> str:
    # Only lettered cards carry the short names by which a run is listed.
    goes_by_its_first = rules.deck.ordinary or rules.piles[move.source].rule.take == "group"
    if len(move.cards) > 1 and goes_by_its_first:
        return language.say("name.group", card=card_words(language, rules.deck, move.cards[0]))
    return cards_words(language, rules.deck, move.cards)


def pile_label(language: Language, pile: Pile) -> str:
    """Name a pile as it stands on the mat."""
    return _label(language, pile.kind, pile.number if pile.rule.count > 1 else 0)


@lru_cache(maxsize=1024)
def _label(language: Language, kind: str, number: int) -> str:
    name = language.noun(kind)
    return language.say("name.numbered_pile", name=name, number=number) if number else name


def pile_words(language: Language, pile: Pile) -> str:
    """Name a pile within a sentence."""
    return pile_label(language, pile) if pile.rule.count > 1 else _only_pile(language, pile.kind)


@lru_cache(maxsize=64)
def _only_pile(language: Language, kind: str) -> str:
    return language.say("name.only_pile", name=language.noun(kind))


def pile_kinds(language: Language, rules: Rules, indexes: Iterable[int]) -> list[Word]:
    """Name the kinds of these piles. Kinds with one noun go by it, if all of them are meant."""
    kinds = dict.fromkeys(rules.piles[index].kind for index in sorted(indexes))
    found = {}
    for kind in kinds:
        shared = rules.kinds[kind][0].rule.noun or kind
        sharing = [pile for pile in rules.piles if (pile.rule.noun or pile.kind) == shared]
        name, noun = language.noun(kind), language.noun(shared)
        if any(pile.kind not in kinds for pile in sharing):
            is_in_name = f" {shared} " in f" {kind} "
            qualified = language.say("name.kind_of_pile", name=name, noun=noun)
            noun, sharing = name if is_in_name else qualified, list(rules.kinds[kind])
        found[noun] = with_trait(noun, "several" if len(sharing) > 1 else "only")
    return list(found.values())


def pile_kind(language: Language, rules: Rules, pile: Pile) -> Word:
    return pile_kinds(language, rules, [pile.index])[0]


def move_words(language: Language, rules: Rules, move: Move, by_itself: ByItself = NOTHING) -> str:
    """Say a line of a key. Turns of the stock may have been taken together."""
    deck, source = rules.deck, rules.piles[move.source]
    is_turned = source.rule.hidden and move.kind is MoveKind.TRANSFER
    taken = [
        language.say(
            "move.taken",
            cards=cards_words(language, deck, lifted.cards),
            source=pile_words(language, rules.piles[lifted.source]),
        )
        # A place's number is under its card, so the card is easier to find without it.
        if not rules.piles[lifted.source].spot or deck.copies > 1
        else cards_words(language, deck, lifted.cards)
        for lifted in move.lifted
        if move.kind is MoveKind.REMOVAL
    ]
    moved = language.say(
        "move.turned" if is_turned else f"move.{move.kind}",
        cards=lifted_words(language, rules, move),
        card=card_words(language, deck, move.cards[-1]),
        taken=taken,
        source=pile_words(language, source),
        target=pile_words(language, rules.piles[move.target]),
    )
    return join_sentences([moved, *_by_itself_words(language, rules, by_itself)])


def _by_itself_words(language: Language, rules: Rules, by_itself: ByItself) -> Iterator[str]:
    for index in by_itself.finished:
        yield language.say("move.finished", pile=pile_words(language, rules.piles[index]))
    for name, cards in ("refill", by_itself.refills), ("turn_up", by_itself.turned_up):
        if cards:
            yield language.say(
                f"move.{name}", cards=[card_words(language, rules.deck, c) for c in cards]
            )


def step_words(language: Language, rules: Rules, step: ShownMove) -> str:
    """Say a move that is pictured, and so needs few words."""
    deck, (cards, source, target, kind, _) = rules.deck, step.move
    after = _by_itself_words(language, rules, step.by_itself._replace(turned_up=()))
    if kind is not MoveKind.TRANSFER:
        named = [card_words(language, deck, c) for lifted in step.move.lifted for c in lifted.cards]
        piles = {
            end: pile_words(language, rules.piles[n])
            for end, n in (("source", source), ("target", target))
        }
        return join_sentences(
            [language.say(f"step.{kind}", cards=named, card=named[-1], **piles), *after]
        )
    beneath = step.before.piles[target]
    on_a_card = beneath and rules.piles[target].index in rules.givers and not deck.on_pegs
    several = "group_" if rules.piles[source].rule.take == "group" else "run_"
    name = f"{several * (len(cards) > 1)}onto_{'card' if on_a_card else 'pile'}"
    moved = language.say(
        "move.turned_onto" if rules.piles[source].rule.hidden else f"move.{name}",
        card=card_words(language, deck, cards[0]),
        cards=lifted_words(language, rules, step.move),
        top=beneath and card_words(language, deck, beneath[-1]),
        target=pile_words(language, rules.piles[target]),
    )
    return join_sentences([moved, *after])


@cached_on_owner
def numbered_piles(rules: Rules) -> range:
    """Find the most numerous kind of pile, which a crowded page names by number alone."""
    piles = max(rules.kinds.values(), key=len)
    return range(piles[0].index, piles[-1].index + 1) if len(piles) > 1 else range(0)


def bare_numbers(rules: Rules, language: Language, sentence: str, **facts: object) -> str | None:
    """Say which kind of pile goes by its number alone, if any does."""
    kinds = pile_kinds(language, rules, numbered_piles(rules))
    return language.say(sentence, pile=kinds[0], **facts) if kinds else None


def short_pile(language: Language, rules: Rules, index: int) -> str:
    pile = rules.piles[index]
    return str(pile.number) if index in numbered_piles(rules) else pile_label(language, pile)


def short_cards(language: Language, deck: Deck, cards: Cards) -> str:
    if deck.on_pegs:
        return card_words(language, deck, cards[0])
    return " ".join(card.name for card in cards)


def short_move(language: Language, rules: Rules, move: Move) -> str:
    cards = short_cards(language, rules.deck, move.cards)
    if move.kind is MoveKind.REMOVAL:
        return " + ".join(short_cards(language, rules.deck, each.cards) for each in move.lifted)
    if move.kind is not MoveKind.TRANSFER:
        return language.say(f"short.{move.kind}")
    source, target = (short_pile(language, rules, pile) for pile in (move.source, move.target))
    return language.say("move.short", cards=cards, source=source, target=target)


def written_move(game: Game, language: Language, move: Move) -> str:
    """Give a move as a player writes it. In a chain, the card alone says it all."""
    if game.record_kind == "sequence" and game.rules.deck.copies == 1:
        return short_cards(language, game.rules.deck, move.cards)
    return short_move(language, game.rules, move)


def place_words(language: Language, rules: Rules, pile: Pile) -> str | None:
    """Say on the mat what a pile starts with."""
    deck, build = rules.deck, pile.rule.build
    if pile.rule.hidden:
        return language.say("mat.face_down")
    if pile.pinned:
        return language.say("mat.first", first=card_words(language, deck, pile.pinned[0]))
    if pile.index == rules.sets_lowest:
        return language.say("mat.sets_lowest")
    if not pile.first_rank or pile.deal:
        return None
    first = order_word(language, rules, pile.first_rank)
    if rules.sets_lowest is not None:
        return language.say("mat.first_of_any", first=first)
    if build.rank not in ("up", "down") or build.wrap or pile.step != 1:
        return language.say("mat.first", first=first)
    last = order_word(language, rules, deck.ranks if build.rank == "up" else 1)
    return language.say(f"mat.{build.rank}", first=first, last=last)
