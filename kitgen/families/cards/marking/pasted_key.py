"""Pick the moves out of a key that was pasted with its headings and its pictures' lettering.

Only moves in a form that keys print are taken, since a pictured card reads like a move.
"""

from collections.abc import Sequence
from itertools import chain

from kitgen.errors import bad_input
from ..wording.piles import pile_label
from .lines import Line, opens_with
from .scanner import Match, Scanner, Unreadable
from .vocabulary import Vocabulary, list_key_headings
from .words import ARROW, Word, make_phrase


def is_pasted_key(vocabulary: Vocabulary, lines: Sequence[Line]) -> bool:
    """See if any line is one that only a key has: a heading, or the names above a picture."""
    headings = list_key_headings(vocabulary.language)
    is_headed = any(opens_with(line.words, text) for line in lines for text in headings)
    return is_headed or _has_a_picture(vocabulary, lines)


def _has_a_picture(vocabulary: Vocabulary, lines: Sequence[Line]) -> bool:
    language, rules = vocabulary.language, vocabulary.rules
    nouns = {make_phrase(language.noun(kind)) for kind in rules.kinds}
    labels = {word for pile in rules.piles for word in make_phrase(pile_label(language, pile))}
    for line in lines:
        texts = tuple(word.text for word in line.words)
        named = sum(word.number is None for word in line.words)
        if texts in nouns or (named > 2 and labels.issuperset(texts)):
            return True
    return False


def read_key(vocabulary: Vocabulary, lines: Sequence[Line]) -> tuple[list[Word], list[Match], bool]:
    """Give the words, their moves, and whether a viewer may have copied those out of order."""
    # The hints and the first moves that stand above this heading are not the solution.
    heading = make_phrase(vocabulary.language.say("key.moves"))
    headed = [n for n, line in enumerate(lines) if tuple(w.text for w in line.words) == heading]
    lines = lines[headed[0] + 1 :] if headed else lines
    words = [word for line in lines for word in line.words]
    chain_lines = {line.words[0].line for line in lines if line.is_chain}
    found, unread = _scan_key(Scanner(vocabulary, words), chain_lines)
    numbers = [match.number for match in found]
    if 1 in numbers and all(numbers[numbers.index(1) :]):
        # What stands before move 1 is prose, and the numbers show up any move that is missed.
        found = _sort_by_number([match for match in found if match.number])
        unread = [fault for fault in unread if fault.number > len(numbers)]
    if unread or not found:
        raise unread[0] if unread else Unreadable(1, lines[0].words if lines else [])
    counts_from_one = [match.number for match in found] == [*range(1, len(found) + 1)]
    has_loose_numbers = any(len(line.words) == 1 and line.words[0].number for line in lines)
    is_in_doubt = any(numbers) or has_loose_numbers or _has_a_picture(vocabulary, lines)
    return words, found, is_in_doubt and not counts_from_one


def _scan_key(scanner: Scanner, chain_lines: set[int]) -> tuple[list[Match], list[Unreadable]]:
    """Find the printed moves, and the lines that look like one but cannot be read."""
    words, first_moves = scanner.words, scanner.vocabulary.language.say("key.first_winning")
    found: list[Match] = []
    unread: list[Unreadable] = []
    at = 0
    while at < len(words) and not opens_with(words[at : at + 20], first_moves):
        spacings = ("printed", "chain") if words[at].line in chain_lines else ("printed",)
        matches = (match for match in scanner.find_matches(at) if scanner.is_whole(match))
        if match := next((match for match in matches if match.form.spacing in spacings), None):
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
    if opens_with(words[start:end], scanner.vocabulary.language.say("key.span", first=0, last=0)):
        return False

    def has_any(*roles: str) -> bool:
        places = (n for n in range(start, end) if words[n].number is None)
        phrases = (scanner.find_phrases(role, n) for n in places for role in roles)
        return any(stop <= end for _, stop in chain(*phrases))

    has_arrow = any(
        words[n].text == ARROW and words[n - 1].number and words[n + 1].number
        for n in range(start + 1, end - 1)
    )
    return has_arrow or (has_any("card") and has_any("from", "to", "→", "until", "away"))


def _sort_by_number(found: Sequence[Match]) -> list[Match]:
    """Sort numbered moves, since a viewer may copy across a list's columns, and miss none."""
    ordered = sorted(found, key=lambda match: match.number or 0)
    for number, match in enumerate(ordered, start=1):
        if match.number != number:
            raise bad_input("mark.out_of_order", field="moves", number=number)
    return ordered
