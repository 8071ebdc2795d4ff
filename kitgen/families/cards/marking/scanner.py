"""Find the moves that can start at any word of a text."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from kitgen.families.cards.marking.forms import Fit, Form, Found, Reading, is_likely, reading_of
from kitgen.families.cards.marking.vocabulary import Vocabulary
from kitgen.families.cards.marking.words import Word
from kitgen.families.cards.model import Cards

MOST_ASIDES = 12  # after one move


class Match(NamedTuple):
    start: int  # after any number
    end: int
    number: int | None  # as the text numbers it
    readings: tuple[Reading, ...]  # none for "undo"
    fit: Fit
    is_ticked: bool


class _Rank(NamedTuple):
    """How a match stands against others at the same word. The lowest is the likeliest."""

    misses_next_number: bool
    words_left: int
    is_unlikely: bool
    is_numbered_unlike_others: bool
    is_two_numbers: bool  # "1 1 3" is a disk and two pegs, even where moves are numbered
    form: int


class Unreadable(Exception):
    """These words stand where a move should, and are none."""

    def __init__(self, number: int, words: Sequence[Word]) -> None:
        self.number, self.words = number, words


class Scanner:
    """A text's words, and what each phrase among them can mean."""

    def __init__(
        self, vocabulary: Vocabulary, forms: Sequence[Form], words: Sequence[Word], numbered: bool
    ) -> None:
        self.vocabulary, self.forms, self.words = vocabulary, forms, words
        self.numbered = numbered  # every move opens with its number
        self.rules = vocabulary.rules
        self.phrases, self._senses = cache(self._phrases), cache(self._senses_by_role)

    def starts_line(self, at: int) -> bool:
        return at in (0, len(self.words)) or self.words[at - 1].line != self.words[at].line

    def is_break(self, at: int) -> bool:
        """See if punctuation or a line's end stands before this word."""
        return self.starts_line(at) or bool(self.words[at - 1].then)

    def matches(self, at: int) -> list[Match]:
        """List the moves that can start here, the likeliest first."""
        ranked: list[tuple[_Rank, Match]] = []
        for start, number in self._openings(at):
            for form in self.forms:
                if form.roles[0].endswith("?") or self.phrases(form.roles[0], start):
                    ranked += self._matches_of(form, at, start, number)
        ranked.sort(key=lambda pair: pair[0])
        best: dict[int, Match] = {}
        for _, equals in groupby(ranked, key=lambda pair: pair[0]):
            first, *others = (match for _, match in equals)
            readings = dict.fromkeys(r for match in (first, *others) for r in match.readings)
            best.setdefault(first.end, first._replace(readings=tuple(readings)))
        return list(best.values())

    def _openings(self, at: int) -> Iterator[tuple[int, int | None]]:
        """Give the word that a move may start at: this one, or the one after "3" or "Move 3:"."""
        words = self.words
        if words[at].number is None or not {*words[at].then} & {*".):"} or self._is_last(at):
            yield at, None
        for place in at, *(end for _, end in self._own_phrases("filler", at)):
            if place < len(words) and words[place].number is not None and not self._is_last(place):
                yield place + 1, words[place].number

    def _is_last(self, at: int) -> bool:
        return self.starts_line(at + 1) or ";" in self.words[at].then

    def _matches_of(
        self, form: Form, at: int, start: int, number: int | None
    ) -> Iterator[tuple[_Rank, Match]]:
        words = self.words
        # A number before a number may be a piece or a pile, and no count of moves.
        is_doubtful = number is not None and not words[start - 1].then.strip(",")
        is_doubtful &= words[start].number is not None
        if is_doubtful and not self.numbered and form.fit is not Fit.PRINTED:
            return
        for found, body_end in self.fitting(form.roles, start):
            if not self._has_a_true_result(found):
                continue
            reading = reading_of(self.rules, form.meaning, found)
            readings = (reading,) if reading else ()
            is_two_numbers = is_doubtful and body_end - start == 2
            for end, is_ticked in self._endings(body_end, form):
                match = Match(start, end, number, readings, form.fit, is_ticked)
                rank = _Rank(
                    misses_next_number=not (number and self._is_numbered(end, number + 1)),
                    words_left=len(words) - end,
                    is_unlikely=not all(is_likely(self.rules, each) for each in readings),
                    is_numbered_unlike_others=(number is not None) != self.numbered
                    or is_two_numbers,
                    is_two_numbers=is_two_numbers,
                    form=form.rank,
                )
                if self._stands_clear(match, at):
                    yield rank, match

    def _is_numbered(self, at: int, number: int) -> bool:
        return at < len(self.words) and self.words[at].number == number and not self._is_last(at)

    def _stands_clear(self, match: Match, at: int) -> bool:
        words, start, end = self.words, match.start, match.end
        if any(";" in word.then for word in words[start : end - 1]):
            return False
        if words[start].line != words[end - 1].line:
            first_line = next(n for n in range(start + 1, end) if self.starts_line(n))
            # A card on a line of its own is a move, and not the start of the next line's run.
            is_lone = self.starts_line(start) and first_line in dict(self._runs(start)).values()
            return match.fit is Fit.PRINTED and not is_lone
        if match.fit is Fit.APART or (match.fit is Fit.CHAIN and words[start].number is not None):
            return self.is_break(at) and self.is_break(end)
        if match.fit is Fit.CHAIN and match.number is None:
            follows = self.is_break(at) or self.phrases("card", at - 1)
            return bool(follows and (self.is_break(end) or self.phrases("card", end)))
        return True

    def _has_a_true_result(self, found: Found) -> bool:
        """See that the cards after a row's piles can be what its last pile then holds."""
        values = dict(found)
        if "result" not in values:
            return True
        held = Counter(values["result"])
        return max(held.values()) <= self.rules.deck.copies and Counter(values.get("cards")) <= held

    def _endings(self, at: int, form: Form) -> Iterator[tuple[int, bool]]:
        """Give where a move may end, past what a key says then happens, and if it is ticked."""
        asides = [["aside"], ["note", "list", "tail?"]]
        # After a sum, a card after + is one too many, and none that comes into sight.
        if form.meaning != "removal" or form.roles[-1] == "away":
            asides.append(["+", "card"])
        ends = [at]
        for end in ends:
            for roles in asides if len(ends) <= MOST_ASIDES else ():
                ends += [n for _, n in self.fitting(roles, end) if n not in ends]
        for end in ends:
            yield end, False
            if not self.starts_line(end):
                yield from ((after, True) for _, after in self._own_phrases("tick", end))

    def fitting(
        self, roles: Sequence[str], at: int, found: Found = ()
    ) -> Iterator[tuple[Found, int]]:
        if not roles:
            yield found, at
            return
        role = roles[0].removesuffix("?")
        for value, end in self.phrases(role, at):
            yield from self.fitting(roles[1:], end, (*found, (role, value)))
        if roles[0].endswith("?"):
            yield from self.fitting(roles[1:], at, found)

    def _phrases(self, role: str, at: int) -> list[tuple[Any, int]]:
        """Give each phrase with this role, here or past words such as "the", and where it ends."""
        found, places = [], [at]
        for place in places:
            found += self._own_phrases(role, place)
            if len(places) <= MOST_ASIDES:
                places += [end for _, end in self._own_phrases("filler", place)]
        return list(dict.fromkeys(found))

    def _senses_by_role(self, at: int) -> dict[str, list[tuple[Any, int]]]:
        found: dict[str, list[tuple[Any, int]]] = {}
        for (role, value), end in self.vocabulary.senses(self.words, at):
            found.setdefault(role, []).append((value, end))
        return found

    def _own_phrases(self, role: str, at: int) -> list[tuple[Any, int]]:
        words = self.words
        if at >= len(words):
            return []
        match role:
            case "cards" if words[at].number is not None:  # numbers in a row are no run
                return self._own_phrases("card", at)
            case "cards" | "result":  # the last two may be piles, such as "c1" and "c2"
                return self._runs(at)[-3:]
            case "list":
                return self._lists(at)
            case "total":
                is_total = words[at].text == "=" and at + 1 < len(words) and words[at + 1].number
                return [((), at + 2)] if is_total else []
            case "stock":
                stock = (self.rules.stock.index,) if self.rules.stock else None
                return [place for place in self._own_phrases("source", at) if place[0] == stock]
            case "source" | "target":
                # A pile's number keeps to its noun, so one that opens a line is the next move's.
                return [
                    (piles, end)
                    for piles, end in self._senses(at).get("place", ())
                    if not (end - at > 1 and words[end - 1].number and self.starts_line(end - 1))
                ]
        return self._senses(at).get(role, [])

    def _lists(self, at: int) -> list[tuple[Cards, int]]:
        """Give where a list of cards such as "7H, 8C and 9D" may end."""
        ends = [end for _, end in self.phrases("card", at)]
        for end in ends:
            roles = ["and?", "card"] if "," in self.words[end - 1].then else ["and", "card"]
            if len(ends) <= MOST_ASIDES:
                ends += [n for _, n in self.fitting(roles, end) if n not in ends]
        return [((), end) for end in ends]

    def _runs(self, at: int) -> list[tuple[Cards, int]]:
        """Give the cards that stand in a row from here: the first, the first two, and so on."""
        runs: list[tuple[Cards, int]] = []
        cards: Cards = ()
        while len(cards) < len(self.rules.deck.cards) and (found := self.phrases("card", at)):
            card, at = max(found, key=lambda pair: pair[1])
            cards += card
            runs.append((cards, at))
        return runs
