"""Pick the moves out of a key that was pasted with its headings and its pictures' lettering.

Only moves in a form that keys print are taken, since a pictured card reads like a move.
"""

from collections.abc import Sequence
from typing import NamedTuple

from kitgen.errors import BadInput
from kitgen.families.cards.marking.forms import Fit, Form
from kitgen.families.cards.marking.lines import Line, opens_with
from kitgen.families.cards.marking.scanner import Match, Scanner, Unreadable
from kitgen.families.cards.marking.vocabulary import Vocabulary, key_headings
from kitgen.families.cards.marking.words import ARROW, Word, phrase_of
from kitgen.families.cards.wording.names import pile_label
from kitgen.messages import message


class PastedKey(NamedTuple):
    words: list[Word]
    matches: list[Match]
    may_be_jumbled: bool  # some viewers copy a page of pictures out of order, and part the numbers


def is_pasted_key(vocabulary: Vocabulary, lines: Sequence[Line]) -> bool:
    """See if any line is one that only a key has: a heading, or the names above a picture."""
    headings = key_headings(vocabulary.language)
    is_headed = any(opens_with(line.words, text) for line in lines for text in headings)
    return is_headed or _has_a_picture(vocabulary, lines)


def _has_a_picture(vocabulary: Vocabulary, lines: Sequence[Line]) -> bool:
    language, rules = vocabulary.language, vocabulary.rules
    nouns = {phrase_of(language.noun(kind)) for kind in rules.kinds}
    labels = {word for pile in rules.piles for word in phrase_of(pile_label(language, pile))}
    for line in lines:
        texts = tuple(word.text for word in line.words)
        named = sum(word.number is None for word in line.words)
        if texts in nouns or (named > 2 and labels.issuperset(texts)):
            return True
    return False


def read_key(vocabulary: Vocabulary, forms: Sequence[Form], lines: Sequence[Line]) -> PastedKey:
    # The hints and the first moves that stand above this heading are not the solution.
    heading = phrase_of(vocabulary.language.say("key.moves"))
    headed = [n for n, line in enumerate(lines) if tuple(w.text for w in line.words) == heading]
    lines = lines[headed[0] + 1 :] if headed else lines
    words = [word for line in lines for word in line.words]
    chains = {line.words[0].line for line in lines if line.is_chain}
    found, unread = _scan(Scanner(vocabulary, forms, words, numbered=False), chains)
    numbers = [match.number for match in found]
    if 1 in numbers and all(numbers[numbers.index(1) :]):
        # What stands before move 1 is prose, and the numbers show up any move that is missed.
        found = _in_order([match for match in found if match.number])
        unread = [fault for fault in unread if fault.number > len(numbers)]
    if unread or not found:
        raise unread[0] if unread else Unreadable(1, lines[0].words if lines else [])
    is_counted = [match.number for match in found] == [*range(1, len(found) + 1)]
    is_in_doubt = any(numbers) or _has_a_picture(vocabulary, lines)
    return PastedKey(words, found, is_in_doubt and not is_counted)


def _scan(scanner: Scanner, chains: set[int]) -> tuple[list[Match], list[Unreadable]]:
    """Find the printed moves, and the lines that look like one but cannot be read."""
    words, first_moves = scanner.words, scanner.vocabulary.language.say("key.first_winning")
    found: list[Match] = []
    unread: list[Unreadable] = []
    at = 0
    while at < len(words) and not opens_with(words[at : at + 20], first_moves):
        fits = (Fit.PRINTED, Fit.CHAIN) if words[at].line in chains else (Fit.PRINTED,)
        matches = (m for m in scanner.matches(at) if m.fit in fits and scanner.is_break(m.end))
        if match := next(matches, None):
            found.append(match)
            at = match.end
            continue
        end = next(n for n in range(at + 1, len(words) + 1) if scanner.starts_line(n))
        if not scanner.starts_line(at) or _is_like_a_move(scanner, at, end):
            unread.append(Unreadable(len(found) + 1, words[at:end]))
        at = end
    return found, unread


def _is_like_a_move(scanner: Scanner, start: int, end: int) -> bool:
    """See if a line that is no printed move still has a card with somewhere to go, or an arrow."""
    words = scanner.words

    def has(*roles: str) -> bool:
        places = (n for n in range(start, end) if words[n].number is None)
        return any(stop <= end for n in places for r in roles for _, stop in scanner.phrases(r, n))

    is_route = any(
        words[n].text == ARROW and words[n - 1].number and words[n + 1].number
        for n in range(start + 1, end - 1)
    )
    is_span = opens_with(
        words[start:end], scanner.vocabulary.language.say("key.span", first=0, last=0)
    )
    return not is_span and (is_route or (has("card") and has("from", "to", "→", "until", "away")))


def _in_order(found: Sequence[Match]) -> list[Match]:
    """Sort numbered moves, since a viewer may copy across a list's columns, and miss none."""
    ordered = sorted(found, key=lambda match: match.number or 0)
    for number, match in enumerate(ordered, start=1):
        if match.number != number:
            raise BadInput(message("mark.out_of_order", field="moves", number=number))
    return ordered
