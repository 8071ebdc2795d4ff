"""The phrases that a game's moves are written with, in one language.

They are cut from the sentences that the sheets print, so a translator lists none of them.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from kitgen.families.cards.marking.words import Phrase, Word, phrase_of
from kitgen.families.cards.model import Card, Pile, Rules
from kitgen.families.cards.notation import card_spellings
from kitgen.families.cards.rules.pile_roles import one_of_each_kind
from kitgen.families.cards.wording.names import (
    card_words,
    cards_words,
    numbered_piles,
    pile_words,
    short_pile,
)
from kitgen.messages.grammar import traits_of
from kitgen.puzzle.caching import cached_on_owner
from kitgen.wording.language import Language

# What a host may type among any language's moves, beyond the sheets' own words.
_TYPED = {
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
_CYRILLIC_TWINS = str.maketrans("авскн", "abckh")


class Sense(NamedTuple):
    """One thing that a phrase can mean."""

    role: str  # as kitgen/marking/forms.py names it
    value: tuple[Any, ...] = ()  # a card, a rank, or the index of each pile that it fits


Entry = tuple[Phrase, Sense]


@dataclass(frozen=True)
class Vocabulary:
    rules: Rules
    language: Language
    entries: dict[Phrase, list[Sense]]  # the opening words of a phrase are here too, with no sense
    known: frozenset[str]

    def senses(self, words: Sequence[Word], at: int) -> Iterator[tuple[Sense, int]]:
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
        spelled = self.respelled(words)
        inside = {
            place
            for at in range(len(spelled))
            for _, end in self.senses(spelled, at)
            for place in range(at, end)
        }
        return sum(
            at not in inside and not word.text.isdecimal() for at, word in enumerate(spelled)
        )

    def respelled(self, words: Iterable[Word]) -> list[Word]:
        """Part the words that were run together, such as "a2b1", "col4" and Arabic's "and"."""
        found = []
        for word in words:
            if word.text in self.known or word.text.isdecimal():
                found.append(word)
                continue
            *others, last = self._parts(word.text)
            found += [Word(text, word.line, "", "") for text in others]
            found.append(word._replace(text=last))
        return found

    def _parts(self, text: str) -> Sequence[str]:
        joiner = "".join(phrase_of(self.language.grammar["lists"]["and"][1]))
        text_in_latin = text.translate(_CYRILLIC_TWINS)
        for parts in (
            re.findall(r"[a-z][0-9]+|.", text_in_latin),
            [text_in_latin],
            re.findall(r"[0-9]+|[^0-9]+", text),
            [joiner, text.removeprefix(joiner)],
        ):
            if parts and all(part in self.known or part.isdecimal() for part in parts):
                return parts
        return [text]


@cached_on_owner
def vocabulary_for(rules: Rules, language: Language) -> Vocabulary:
    typed = ((phrase_of(text), Sense(role)) for role, texts in _TYPED.items() for text in texts)
    printed = ((phrase, Sense(role)) for role, phrase in _joining_phrases(language, rules))
    named = *_card_entries(language, rules), *_pile_entries(language, rules)
    entries: dict[Phrase, list[Sense]] = {}
    for phrase, sense in dict.fromkeys([*typed, *printed, *named]):
        for length in range(1, len(phrase)):
            entries.setdefault(phrase[:length], [])
        entries.setdefault(phrase, []).append(sense)
    known = frozenset(word for phrase in entries for word in phrase)
    return Vocabulary(rules, language, entries, known)


def key_headings(language: Language) -> list[str]:
    """Give the words that open a key's own lines, with 0 for any number."""
    say = language.say
    return [
        say("key.span", first=0, last=0),
        say("key.checkpoint", number=0),
        say("booklet.puzzle", number=0),
        say("sheet.group", number=0),
        say("sheet.deal", name=0),
        *map(say, ("key.moves", "key.first_winning", "rules.start")),
    ]


def _forms(name: str) -> set[Phrase]:
    return {phrase_of(form) for form in (name, *getattr(name, "forms", {}).values())}


def _card_names(language: Language, rules: Rules, card: Card) -> set[Phrase]:
    is_lettered = not (rules.deck.ordinary or rules.deck.on_pegs)
    spoken = set() if is_lettered else _forms(card_words(language, rules.deck, card))
    return spoken | {phrase_of(card.name)}


def _card_entries(language: Language, rules: Rules) -> Iterator[Entry]:
    deck = rules.deck
    for spelling, card in card_spellings(deck).items():
        yield (spelling.lower(),), Sense("card", (card,))
    for card in deck.faces:
        for name in sorted(_card_names(language, rules, card)):
            yield name, Sense("card", (card,))
            for left_out in {"the"}, {"the", "of"}:
                yield tuple(word for word in name if word not in left_out), Sense("card", (card,))
        for noun in ("disk", "disc", "bead") if deck.on_pegs else ():
            yield (noun, card.name), Sense("card", (card,))
    for rank in range(1, deck.ranks + 1):
        for sign in str(rank), deck.rank_name(rank):
            yield phrase_of(sign), Sense("rank", (rank,))


def _pile_nouns(language: Language, pile: Pile) -> set[Phrase]:
    return _forms(language.noun(pile.kind)) | _forms(language.noun(pile.rule.noun or pile.kind))


def _pile_entries(language: Language, rules: Rules) -> Iterator[Entry]:
    """List each way to write a pile, such as "column 4", "col 4" and "4", with all that it fits."""
    found: dict[Phrase, list[int]] = {}
    exact: dict[Phrase, list[int]] = {}
    for kind, piles in rules.kinds.items():
        shortened = {phrase_of(kind[:length]) for length in range(1, len(kind) + 1)}
        nouns, own = shortened | _pile_nouns(language, piles[0]), _forms(language.noun(kind))
        for pile in piles:
            number = (str(pile.number),)
            names = {*nouns, *(noun + number for noun in nouns)}
            # "c1" may be a card's name too, and so is never parted.
            names |= {(noun[0] + number[0],) for noun in nouns if len(noun) == 1}
            names |= {number} if pile.index in numbered_piles(rules) else set()
            for name in names:
                found.setdefault(name, []).append(pile.index)
            for name in own:
                exact.setdefault(name + number if len(piles) > 1 else name, []).append(pile.index)
    for name, indexes in sorted((found | exact).items()):
        yield name, Sense("place", tuple(indexes))


def _gaps(sentence: str, *names: set[Phrase]) -> list[Phrase]:
    """Cut some names out of a sentence, in turn, and give the words before, between and after."""
    rest, gaps = phrase_of(sentence), []
    for forms in names:
        places = (
            (at, -len(form))
            for form in forms
            for at in range(len(rest))
            if rest[at : at + len(form)] == form
        )
        at, minus_length = min(places, default=(len(rest), 0))
        gaps.append(rest[:at])
        rest = rest[at - minus_length :]
    return [*gaps, rest]


def _joining_phrases(language: Language, rules: Rules) -> Iterator[tuple[str, Phrase]]:
    """Give the words that stand around the cards and piles of each printed move, by their role."""
    say, lists = language.say, language.grammar["lists"]
    # Arabic writes "and" as part of the next word, which would hide that word.
    spaced = lists | {"and": [f"{joiner} " for joiner in lists["and"]]}
    language = replace(language, grammar={**language.grammar, "lists": spaced})
    # A sentence bends to a card's rank and to a pile's kind.
    for card in rules.deck.faces[: rules.deck.ranks]:
        yield from _around_a_card(language, rules, card)
        yield from _around_a_pile(language, rules, card, rules.piles[0])
    for pile in one_of_each_kind(rules):
        for card in _one_of_each_gender(language, rules):
            yield from _around_a_pile(language, rules, card, pile)
    for role, name in ("turn", "turn"), ("until", "until"), ("round", "redeal"), ("row", "row"):
        yield role, phrase_of(say(f"short.{name}"))
    for heading in *key_headings(language), say("booklet.lines", first=0, last=0):
        yield from (("heading", (word,)) for word in phrase_of(heading))
    yield "away", phrase_of(say("short.away"))
    yield "undo", phrase_of(say("record.undo"))
    yield "and", phrase_of(language.grammar["lists"]["and"][1])
    yield "filler", phrase_of(say("hint.opening", moves=[""]))
    yield "aside", phrase_of(say("hint.only_looking"))
    for pile in rules.piles:
        if pile.rule.runs_leave:
            yield "aside", phrase_of(say("move.finished", pile=pile_words(language, pile)))
    if rules.stock:
        stock = pile_words(language, rules.stock)
        waste = pile_words(language, rules.waste or rules.stock)
        yield "row", phrase_of(say("move.row", source=stock))
        yield "round", phrase_of(say("move.redeal", source=waste, target=stock))


def _one_of_each_gender(language: Language, rules: Rules) -> Iterable[Card]:
    faces = rules.deck.faces[: rules.deck.ranks]
    return {traits_of(card_words(language, rules.deck, card)): card for card in faces}.values()


def _around_a_card(language: Language, rules: Rules, card: Card) -> Iterator[tuple[str, Phrase]]:
    say, names = language.say, _card_names(language, rules, card)
    spoken = card_words(language, rules.deck, card)
    for form in _forms(say("name.group", card=spoken)):
        yield "tail", _gaps(" ".join(form), names)[-1]
    for note in "move.turn_up", "move.refill":
        before, between, after = _gaps(say(note, cards=[spoken, spoken]), names, names)
        yield from (("note", before), ("and", between), ("tail", after))
    before, between, after = _gaps(say("move.removal", taken=[spoken, spoken]), names, names)
    yield from (("take", before), ("and", between), ("away", after))
    if rules.stock:
        turn = say("move.turn", source=pile_words(language, rules.stock), card=spoken)
        yield from zip(("until", "tail"), _gaps(turn, names), strict=True)


def _around_a_pile(
    language: Language, rules: Rules, card: Card, pile: Pile
) -> Iterator[tuple[str, Phrase]]:
    say, deck, names = language.say, rules.deck, _card_names(language, rules, card)
    spoken, place = card_words(language, deck, card), pile_words(language, pile)
    nouns, number = _pile_nouns(language, pile), (str(pile.number),)
    places = {*nouns, *(noun + number for noun in nouns), number}
    brief = short_pile(language, rules, pile.index)
    for sentence in (
        say("move.transfer", cards=spoken, source=place, target=place),
        say("move.short", cards=card.name, source=brief, target=brief),
    ):
        before, source, target, after = _gaps(sentence, names, places, places)
        yield from (("from", source), ("to", target), ("tail", after))
        yield from (("filler", (word,)) for word in before)
    run = say(
        "move.transfer", cards=cards_words(language, deck, (card, card)), source="", target=""
    )
    yield from (("filler", (word,)) for word in _gaps(run, names)[0])
    turned = _gaps(say("move.turned", cards=spoken, target=place), names, places)
    yield from zip(("flip", "onto", "tail"), turned, strict=True)
    taken = say("move.taken", cards=spoken, source=place)
    pair = _gaps(say("move.removal", taken=[taken, taken]), names, places, names, places)
    yield from zip(("take", "from", "and", "from", "away"), pair, strict=True)
