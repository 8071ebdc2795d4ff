"""The phrases that a game's moves are written with, in one language.

They are cut from the sentences that the sheets print, so a translator lists none of them.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from kitgen.activity.level import LEVELS
from kitgen.messages.grammar import traits_of
from kitgen.puzzle.caching import cached_on_owner
from kitgen.wording.language import Language
from ..model import Card, Game, Pile, Rules
from ..notation import card_spellings, written_name
from ..rules.pile_roles import one_of_each_kind
from ..wording.pieces import card_words, cards_words, choose_sentence
from ..wording.piles import numbered_piles, pile_words, short_pile
from .forms import Form, list_forms
from .words import Phrase, Word, make_phrase

# What a host may type among any language's moves, beyond the sheets' own words.
_TYPED_PHRASES = {
    "filler": ["move", "the", "run"],
    "from": ["from"],
    "to": ["to", "on", "onto", "on to"],
    "→": ["→"],
    "+": ["+"],
    "=": ["="],
    "and": ["+", "&", "and"],
    "turn": ["turn", "draw", "deal", "row"],
    "until": ["until", "turn to"],
    "round": ["go round"],
    "redeal": ["redeal"],
    "note": ["refill with"],
    "take": ["take", "take away", "remove", "discard"],
    "away": ["away", "to discard"],
    "undo": ["undo"],
    "tick": ["✓", "✔", "☑", "x"],
}
_CYRILLIC_LOOKALIKES = str.maketrans("авскн", "abckh")


class Sense(NamedTuple):
    """One thing that a phrase can mean."""

    role: str  # as forms.py names it
    value: tuple[Any, ...] = ()  # a card, a rank, or the index of each pile that it fits


Entry = tuple[Phrase, Sense]
Index = dict[Phrase, list[Sense]]  # the opening words of a phrase are in it too, with no sense


class Vocabulary(NamedTuple):
    rules: Rules
    language: Language
    forms: list[Form]
    entries: Index
    known: set[str]  # every word of them

    def find_senses(self, words: Sequence[Word], at: int) -> Iterator[tuple[Sense, int]]:
        """Give what each phrase that starts here can mean, and where it ends."""
        phrase: Phrase = ()
        for end in range(at + 1, len(words) + 1):
            phrase += (words[end - 1].text,)
            if phrase not in self.entries:
                return
            for sense in self.entries[phrase]:
                yield sense, end

    def count_unknown(self, words: Iterable[Word]) -> int:
        """Count the words that are in no phrase of this language, as they stand."""
        words = self.split_joined_words(words)
        unknown = {at for at, word in enumerate(words) if not word.text.isdecimal()}
        for at in range(len(words)):
            for _, end in self.find_senses(words, at):
                unknown.difference_update(range(at, end))
        return len(unknown)

    def split_joined_words(self, words: Iterable[Word]) -> list[Word]:
        """Split the words that were run together, such as "a2b1", "col4" and Arabic's "and"."""
        found = []
        for word in words:
            *others, last = self._split_word(word.text)
            found += [Word(text, word.line, "", "") for text in others]
            found.append(word._replace(text=last))
        return found

    def _split_word(self, text: str) -> Sequence[str]:
        if text in self.known or text.isdecimal():
            return [text]
        joiner = "".join(make_phrase(self.language.grammar["lists"]["and"][1]))
        text_in_latin = text.translate(_CYRILLIC_LOOKALIKES)
        for parts in (
            re.findall(r"[a-z][0-9]+|.", text_in_latin),
            [text_in_latin],
            re.findall(r"[0-9]+|[^0-9]+", text),
            [joiner, text.removeprefix(joiner)],
        ):
            if parts and all(part in self.known or part.isdecimal() for part in parts):
                return parts
        return [text]


def make_vocabulary(game: Game, language: Language) -> Vocabulary:
    return Vocabulary(game.rules, language, list_forms(game), *_index_phrases(game.rules, language))


@cached_on_owner
def _index_phrases(rules: Rules, language: Language) -> tuple[Index, set[str]]:
    typed = (
        (make_phrase(text), Sense(role)) for role, texts in _TYPED_PHRASES.items() for text in texts
    )
    printed = ((phrase, Sense(role)) for role, phrase in _list_joining_phrases(language, rules))
    named = *_list_card_entries(language, rules), *_list_pile_entries(language, rules)
    entries: Index = {}
    for phrase, sense in dict.fromkeys([*typed, *printed, *named]):
        for length in range(1, len(phrase)):
            entries.setdefault(phrase[:length], [])
        entries.setdefault(phrase, []).append(sense)
    return entries, {word for phrase in entries for word in phrase}


def list_key_headings(language: Language) -> list[str]:
    """Give the words that open a key's own lines, with 0 for any number."""
    say, deal = language.say, language.say("sheet.deal", name=0)
    return [
        say("key.span", first=0, last=0),
        say("key.checkpoint", number=0),
        say("booklet.puzzle", number=0),
        say("sheet.group", number=0),
        deal,
        *(f"{say('name.level', level=say(f'level.{level}'))} {deal}" for level in LEVELS),
        *map(say, ("key.moves", "key.first_winning", "rules.start")),
    ]


def _list_inflections(name: str) -> set[Phrase]:
    return {make_phrase(form) for form in (name, *getattr(name, "forms", {}).values())}


def _list_card_names(language: Language, rules: Rules, card: Card) -> set[Phrase]:
    is_lettered = not (rules.deck.ordinary or rules.deck.on_pegs)
    spoken = set() if is_lettered else _list_inflections(card_words(language, rules.deck, card))
    written = written_name(rules.deck, card)
    # A line of Arabic is copied with a card's shape before its number.
    shape_first = written if written[-1].isalnum() else written[-1] + written[:-1]
    return spoken | set(map(make_phrase, (card.name, written, shape_first)))


def _list_card_entries(language: Language, rules: Rules) -> Iterator[Entry]:
    deck = rules.deck
    for spelling, card in card_spellings(deck).items():
        yield (spelling.lower(),), Sense("card", (card,))
    for card in deck.faces:
        for name in sorted(_list_card_names(language, rules, card)):
            yield name, Sense("card", (card,))
            for left_out in {"the"}, {"the", "of"}:
                yield tuple(word for word in name if word not in left_out), Sense("card", (card,))
        for noun in ("disk", "disc", "bead") if deck.on_pegs else ():
            yield (noun, card.name), Sense("card", (card,))
    for rank in range(1, deck.ranks + 1):
        for sign in str(rank), deck.rank_name(rank):
            yield make_phrase(sign), Sense("rank", (rank,))


def _list_pile_nouns(language: Language, pile: Pile) -> set[Phrase]:
    names = language.noun(pile.kind), language.noun(pile.rule.noun or pile.kind)
    return {form for name in names for form in _list_inflections(name)}


def _list_pile_entries(language: Language, rules: Rules) -> Iterator[Entry]:
    """List each way to write a pile, such as "column 4", "col 4" and "4", with all that it fits."""
    found: dict[Phrase, list[int]] = {}
    exact: dict[Phrase, list[int]] = {}  # a pile's own name is not another's abbreviation
    for kind, piles in rules.kinds.items():
        shortened = {make_phrase(kind[:length]) for length in range(1, len(kind) + 1)}
        nouns = shortened | _list_pile_nouns(language, piles[0])
        own = _list_inflections(language.noun(kind))
        for pile in piles:
            number = (str(pile.number),)
            names = {*nouns, *(noun + number for noun in nouns)}
            # "c1" may be a card's name too, and so is never split.
            names |= {(noun[0] + number[0],) for noun in nouns if len(noun) == 1}
            names |= {number} if pile.index in numbered_piles(rules) else set()
            for name in names:
                found.setdefault(name, []).append(pile.index)
            for name in own:
                exact.setdefault(name + number if len(piles) > 1 else name, []).append(pile.index)
    for name, indexes in sorted((found | exact).items()):
        yield name, Sense("place", tuple(indexes))


def _split_around(sentence: str, *names: set[Phrase]) -> list[Phrase]:
    """Cut some names out of a sentence, in turn, and give the words before, between and after."""
    rest, gaps = make_phrase(sentence), []
    for forms in names:
        for at in range(len(rest) + 1):
            if lengths := [len(form) for form in forms if rest[at : at + len(form)] == form]:
                break
        gaps.append(rest[:at])
        rest = rest[at + max(lengths, default=0) :]
    return [*gaps, rest]


def _list_joining_phrases(language: Language, rules: Rules) -> Iterator[tuple[str, Phrase]]:
    """Give the words that stand around the cards and piles of each printed move, by their role."""
    say, lists = language.say, language.grammar["lists"]
    # Arabic writes "and" as part of the next word, which would hide that word.
    spaced = lists | {"and": [f"{joiner} " for joiner in lists["and"]]}
    language = replace(language, grammar={**language.grammar, "lists": spaced})
    # A sentence is inflected for a card's rank and to a pile's kind.
    one_suit = rules.deck.faces[: rules.deck.ranks]
    for card in one_suit:
        yield from _list_phrases_around_card(language, rules, card)
        yield from _list_phrases_around_pile(language, rules, card, rules.piles[0])
    by_gender = {traits_of(card_words(language, rules.deck, card)): card for card in one_suit}
    for pile in one_of_each_kind(rules):
        for card in by_gender.values():
            yield from _list_phrases_around_pile(language, rules, card, pile)
    for role, name in ("turn", "turn"), ("until", "until"), ("round", "redeal"), ("row", "row"):
        yield role, make_phrase(say(f"short.{name}"))
    for heading in *list_key_headings(language), say("booklet.lines", first=0, last=0):
        yield from (("heading", (word,)) for word in make_phrase(heading))
    yield "away", make_phrase(say("short.away"))
    yield "undo", make_phrase(say("record.undo"))
    yield "and", make_phrase(language.grammar["lists"]["and"][1])
    yield "filler", make_phrase(say("hint.opening", moves=[""]))
    yield "aside", make_phrase(say("hint.only_looking"))
    for pile in rules.piles:
        if pile.rule.runs_leave:
            yield "aside", make_phrase(say("move.finished", pile=pile_words(language, pile)))
    if rules.stock:
        stock = pile_words(language, rules.stock)
        waste = pile_words(language, rules.waste or rules.stock)
        yield "row", make_phrase(say("move.row", source=stock))
        yield "round", make_phrase(say("move.redeal", source=waste, target=stock))


def _list_phrases_around_card(
    language: Language, rules: Rules, card: Card
) -> Iterator[tuple[str, Phrase]]:
    say, names = language.say, _list_card_names(language, rules, card)
    spoken = card_words(language, rules.deck, card)
    for form in _list_inflections(say(choose_sentence(rules.deck, "name.group"), card=spoken)):
        yield "tail", _split_around(" ".join(form), names)[-1]
    if any(pile.rule.take == "pile" for pile in rules.piles):
        for form in _list_inflections(say("name.whole_pile", card=spoken)):
            yield "tail", _split_around(" ".join(form), names)[-1]
    for note in "move.turn_up", "move.refill", "move.refills":
        before, between, after = _split_around(say(note, cards=[spoken, spoken]), names, names)
        yield from (("note", before), ("and", between), ("tail", after))
    before, between, after = _split_around(say("move.removal", taken=[spoken] * 2), names, names)
    yield from (("take", before), ("and", between), ("away", after))
    if rules.stock:
        turn = say("move.turn", source=pile_words(language, rules.stock), card=spoken)
        yield from zip(("until", "tail"), _split_around(turn, names), strict=True)


def _list_phrases_around_pile(
    language: Language, rules: Rules, card: Card, pile: Pile
) -> Iterator[tuple[str, Phrase]]:
    say, deck, names = language.say, rules.deck, _list_card_names(language, rules, card)
    spoken, place = card_words(language, deck, card), pile_words(language, pile)
    nouns, number = _list_pile_nouns(language, pile), (str(pile.number),)
    places = {*nouns, *(noun + number for noun in nouns), number}
    brief = short_pile(language, rules, pile.index)
    for sentence in (
        say("move.transfer", cards=spoken, source=place, target=place),
        say("move.short", cards=card.name, source=brief, target=brief),
    ):
        before, source, target, after = _split_around(sentence, names, places, places)
        yield from (("from", source), ("to", target), ("tail", after))
        yield from (("filler", (word,)) for word in before)
    two_cards = cards_words(language, deck, (card, card))
    run = say("move.transfer", cards=two_cards, source="", target="")
    yield from (("filler", (word,)) for word in _split_around(run, names)[0])
    turned = _split_around(say("move.turned", cards=spoken, target=place), names, places)
    yield from zip(("flip", "onto", "tail"), turned, strict=True)
    taken = say("move.taken", cards=spoken, source=place)
    pair = _split_around(say("move.removal", taken=[taken, taken]), names, places, names, places)
    yield from zip(("take", "from", "and", "from", "away"), pair, strict=True)
