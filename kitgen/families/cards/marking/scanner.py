"""Find the moves that can start at any word of a text."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from ..model import Cards
from .forms import Form, Found, Reading, is_likely, make_reading
from .vocabulary import Vocabulary
from .words import Word

MAX_EXTRAS = 12  # filler words before a phrase, or asides after a move


class Match(NamedTuple):
    start: int  # after any number
    end: int
    number: int | None  # as the text numbers it
    readings: tuple[Reading, ...]  # none for "undo"
    form: Form
    is_ticked: bool


class _Preference(NamedTuple):
    """A sort key for the matches at one word. The lowest is the likeliest."""

    misses_next_number: bool
    words_left: int
    is_unlikely: bool
    is_numbered_oddly: bool  # unlike the other moves
    is_two_numbers: bool  # "1 1 3" is a disk and two pegs, even where moves are numbered
    form: int


class Unreadable(Exception):
    """These words stand where a move should, and are none."""

    def __init__(self, number: int, words: Sequence[Word]) -> None:
        self.number, self.words = number, words


class Scanner:
    """A text's words, and what each phrase among them can mean."""

    def __init__(self, vocabulary: Vocabulary, words: Sequence[Word], numbered: bool = False):
        self.vocabulary, self.rules, self.words = vocabulary, vocabulary.rules, words
        self.numbered = numbered  # every move opens with its number
        # Every form asks the same questions of each word.
        self.find_phrases, self._senses = cache(self._find_phrases), cache(self._find_senses)

    def starts_line(self, at: int) -> bool:
        return at in (0, len(self.words)) or self.words[at - 1].line != self.words[at].line

    def is_break(self, at: int) -> bool:
        """See if punctuation or a line's end stands before this word."""
        return self.starts_line(at) or bool(self.words[at - 1].marks)

    def is_whole(self, match: Match) -> bool:
        """See if a break, or the next move's number, comes after a move."""
        return self.is_break(match.end) or self._leads_to_next_number(match)

    def find_matches(self, at: int) -> list[Match]:
        """List the moves that can start here, the likeliest first."""
        ranked: list[tuple[_Preference, Match]] = []
        for start, number in self._list_starts(at):
            for form in self.vocabulary.forms:
                if form.roles[0].endswith("?") or self.find_phrases(form.roles[0], start):
                    ranked += self._match_form(form, at, start, number)
        # The 3 of "from heap 3 and ..." is no move's number, since a printed move runs on past it.
        printed_end = max((m.end for _, m in ranked if m.form.spacing == "printed"), default=0)
        for place, (preference, match) in enumerate(ranked):
            if match.end + 1 < printed_end:
                ranked[place] = preference._replace(misses_next_number=True), match
        ranked.sort(key=lambda pair: pair[0])
        best: dict[int, Match] = {}
        for _, equals in groupby(ranked, key=lambda pair: pair[0]):
            first, *others = (match for _, match in equals)
            readings = dict.fromkeys(r for match in (first, *others) for r in match.readings)
            best.setdefault(first.end, first._replace(readings=tuple(readings)))
        return list(best.values())

    def _list_starts(self, at: int) -> Iterator[tuple[int, int | None]]:
        """Give the word that a move may start at: this one, or the one after "3" or "Move 3:"."""
        words = self.words
        is_label = words[at].number is not None and set(words[at].marks) & set(".):")
        if not is_label or self.ends_row(at):
            yield at, None
        for place in at, *(end for _, end in self._find_here("filler", at)):
            if place < len(words) and words[place].number is not None and not self.ends_row(place):
                yield place + 1, words[place].number

    def ends_row(self, at: int) -> bool:
        """See if a semicolon or a line's end comes after this word."""
        return self.starts_line(at + 1) or ";" in self.words[at].marks

    def _match_form(
        self, form: Form, at: int, start: int, number: int | None
    ) -> Iterator[tuple[_Preference, Match]]:
        words = self.words
        # A number before a number may be a piece or a pile, and no count of moves.
        is_doubtful = number is not None and not words[start - 1].marks.strip(",")
        is_doubtful &= words[start].number is not None
        if is_doubtful and not self.numbered and form.spacing != "printed":
            return
        for found, body_end in self.match_roles(form.roles, start):
            if not self._has_possible_result(found):
                continue
            reading = make_reading(self.rules, form.meaning, found)
            readings = (reading,) if reading else ()
            is_two_numbers = is_doubtful and body_end - start == 2
            for end, is_ticked in self._list_ends(body_end, form):
                match = Match(start, end, number, readings, form, is_ticked)
                if self._is_spaced_rightly(match, at):
                    preference = _Preference(
                        misses_next_number=not self._leads_to_next_number(match),
                        words_left=len(words) - end,
                        is_unlikely=bool(reading and not is_likely(self.rules, reading)),
                        is_numbered_oddly=is_two_numbers or (number is not None) != self.numbered,
                        is_two_numbers=is_two_numbers,
                        form=form.priority,
                    )
                    yield preference, match

    def _leads_to_next_number(self, match: Match) -> bool:
        if not match.number or match.end == len(self.words):
            return False
        return self.words[match.end].number == match.number + 1 and not self.ends_row(match.end)

    def _is_spaced_rightly(self, match: Match, at: int) -> bool:
        words, start, end, spacing = self.words, match.start, match.end, match.form.spacing
        if any(";" in word.marks for word in words[start : end - 1]):
            return False
        if words[start].line != words[end - 1].line:
            line_break = next(n for n in range(start + 1, end) if self.starts_line(n))
            # A card on a line of its own is a move, and not the start of the next line's run.
            run_ends = [run_end for _, run_end in self._find_runs(start)]
            return spacing == "printed" and not (self.starts_line(start) and line_break in run_ends)
        if spacing == "apart" or (spacing == "chain" and words[start].number is not None):
            return self.is_break(at) and self.is_break(end)
        if spacing == "chain" and match.number is None:
            follows = self.is_break(at) or self.find_phrases("card", at - 1)
            return bool(follows and (self.is_break(end) or self.find_phrases("card", end)))
        return True

    def _has_possible_result(self, found: Found) -> bool:
        """See that the cards after a row's piles can be what its last pile then holds."""
        values = dict(found)
        if "result" not in values:
            return True
        held = Counter(values["result"])
        return max(held.values()) <= self.rules.deck.copies and Counter(values.get("cards")) <= held

    def _list_ends(self, at: int, form: Form) -> Iterator[tuple[int, bool]]:
        """Give where a move may end, past what a key says then happens, and if it is ticked."""
        asides = [["aside"], ["note", "list", "tail?"]]
        # After a sum, a card after + is one too many, and none that comes into sight.
        if form.meaning != "removal" or form.roles[-1] == "away":
            asides.append(["+", "card"])
        ends = [at]
        for end in ends:
            for roles in asides if len(ends) <= MAX_EXTRAS else ():
                ends += [n for _, n in self.match_roles(roles, end) if n not in ends]
        for end in ends:
            yield end, False
            if not self.starts_line(end):
                yield from ((after, True) for _, after in self._find_here("tick", end))

    def match_roles(
        self, roles: Sequence[str], at: int, found: Found = ()
    ) -> Iterator[tuple[Found, int]]:
        """Give each way to read phrases with these roles in turn, and where it ends."""
        if not roles:
            yield found, at
            return
        role = roles[0].removesuffix("?")
        for value, end in self.find_phrases(role, at):
            yield from self.match_roles(roles[1:], end, (*found, (role, value)))
        if roles[0].endswith("?"):
            yield from self.match_roles(roles[1:], at, found)

    def _find_phrases(self, role: str, at: int) -> list[tuple[Any, int]]:
        """Give each phrase with this role, here or past words such as "the", and where it ends."""
        found, places = [], [at]
        for place in places:
            found += self._find_here(role, place)
            if len(places) <= MAX_EXTRAS:
                places += [end for _, end in self._find_here("filler", place)]
        return list(dict.fromkeys(found))

    def _find_senses(self, at: int) -> dict[str, list[tuple[Any, int]]]:
        found: dict[str, list[tuple[Any, int]]] = {}
        for (role, value), end in self.vocabulary.find_senses(self.words, at):
            found.setdefault(role, []).append((value, end))
        return found

    def _find_here(self, role: str, at: int) -> list[tuple[Any, int]]:
        """Give each phrase with this role that starts at this very word, and where it ends."""
        words = self.words
        if at >= len(words):
            return []
        match role:
            case "cards" if words[at].number is not None:  # numbers in a row are no run
                return self._find_here("card", at)
            case "cards" | "result":  # the last two may be piles, such as "c1" and "c2"
                return self._find_runs(at)[-3:]
            case "list":
                return self._find_lists(at)
            case "total":
                is_total = words[at].text == "=" and at + 1 < len(words) and words[at + 1].number
                return [((), at + 2)] if is_total else []
            case "stock":
                stock = (self.rules.stock.index,) if self.rules.stock else None
                return [place for place in self._find_here("source", at) if place[0] == stock]
            case "source" | "target":
                # A pile's number keeps to its noun, so one that opens a line is the next move's.
                return [
                    (piles, end)
                    for piles, end in self._senses(at).get("place", ())
                    if not (end - at > 1 and words[end - 1].number and self.starts_line(end - 1))
                ]
        return self._senses(at).get(role, [])

    def _find_lists(self, at: int) -> list[tuple[Cards, int]]:
        """Give where a list of cards such as "7H, 8C and 9D" may end."""
        ends = [end for _, end in self.find_phrases("card", at)]
        for end in ends:
            roles = ["and?", "card"] if "," in self.words[end - 1].marks else ["and", "card"]
            if len(ends) <= MAX_EXTRAS:
                ends += [n for _, n in self.match_roles(roles, end) if n not in ends]
        return [((), end) for end in ends]

    def _find_runs(self, at: int) -> list[tuple[Cards, int]]:
        """Give the cards that stand in a row from here: the first, the first two, and so on."""
        runs: list[tuple[Cards, int]] = []
        cards: Cards = ()
        while len(cards) < len(self.rules.deck.cards) and (found := self.find_phrases("card", at)):
            card, at = max(found, key=lambda pair: pair[1])
            cards += card
            runs.append((cards, at))
        return runs
