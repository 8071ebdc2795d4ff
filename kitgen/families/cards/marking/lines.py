"""Make a text ready to scan: its lines in order, less what a sheet prints around the moves."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from kitgen.families.cards.marking.forms import Fit, Form
from kitgen.families.cards.marking.reading_order import orders
from kitgen.families.cards.marking.scanner import Scanner
from kitgen.families.cards.marking.vocabulary import Vocabulary
from kitgen.families.cards.marking.words import Word, phrase_of, tokens_of, words_of
from kitgen.families.cards.wording.sample_moves import column_prompts

# A suit's letter is an unseen text of its own, which a viewer may copy onto the next line.
_LONE_SUIT = re.compile(r"^[CDHS]\r?$", re.MULTILINE)
_PARTED_CARD = re.compile(r"(?:\r?\n)?\b(10|[2-9AJQK])\r?\n([CDHS])\b")
_NEIGHBOURS = "card from", "from source", "source to", "to target", "filler card", "take card"
_COLUMN_HEADS = "move", "from", "to", "undo"


class Line(NamedTuple):
    words: list[Word]
    is_chain: bool = False  # a booklet's answer, whose "1 to 13:" has been taken off


def lines_of(vocabulary: Vocabulary, forms: Sequence[Form], text: str) -> list[Line]:
    if vocabulary.rules.deck.ordinary and _LONE_SUIT.search(text):
        text = _PARTED_CARD.sub(r" \1\2", text)
    lines = (
        _in_reading_order(vocabulary, forms, tokens_of(typed), number)
        for number, typed in enumerate(text.splitlines())
    )
    return [line for line in lines if line.words]


def _in_reading_order(
    vocabulary: Vocabulary, forms: Sequence[Form], tokens: list[str], number: int
) -> Line:
    """Take the order that makes most sense, and the likelier of two that make as much."""
    lines: dict[tuple[str, ...], Line] = {}
    for order in orders(tokens):
        words = vocabulary.respelled(words_of(order, number))
        if lead := _chain_lead(vocabulary, words):
            return Line(words[lead:], is_chain=True)
        lines.setdefault(tuple(word.text for word in words), Line(words))
    best, most = next(iter(lines.values())), -1
    for line in lines.values() if len(lines) > 1 else ():
        scanner = Scanner(vocabulary, forms, line.words, numbered=False)
        printed = _words_in_printed_moves(scanner)
        if printed == len(line.words):
            return line
        if (sense := 2 * printed + _neighbours_in_order(scanner)) > most:
            best, most = line, sense
    return best


def opens_with(words: Sequence[Word], sentence: str) -> int:
    """Count the words of a sentence, if these open with it. A 0 in it stands for any number."""
    phrase = phrase_of(sentence)
    own = tuple("0" if word.text.isdecimal() else word.text for word in words[: len(phrase)])
    return len(phrase) if own == phrase else 0


def _chain_lead(vocabulary: Vocabulary, words: Sequence[Word]) -> int:
    own = vocabulary.language.say("booklet.lines", first=0, last=0)
    length = opens_with(words, own) or opens_with(words, "0-0")
    return length if 0 < length < len(words) and ":" in words[length - 1].then else 0


def _words_in_printed_moves(scanner: Scanner) -> int:
    count = at = 0
    while at < len(scanner.words):
        ends = [match.end for match in scanner.matches(at) if match.fit is Fit.PRINTED]
        end = max(ends, default=at)
        count, at = count + end - at, max(end, at + 1)
    return count


def _neighbours_in_order(scanner: Scanner) -> int:
    """Count the phrases that stand as they would in a move, for a line with only part of one."""
    return sum(
        any(scanner.fitting(roles.split(), at))
        for at in range(len(scanner.words))
        for roles in _NEIGHBOURS
    )


def record_words(vocabulary: Vocabulary, lines: Sequence[Line]) -> tuple[list[Word], bool]:
    """Leave out a record's heads, its sample row and its empty rows. Say if rows are numbered."""
    example = vocabulary.language.say("record.example")
    rows = [row for line in lines for row in _rows(line.words) if not _is_head(vocabulary, row)]
    played = [row for row in rows if not opens_with(row, example)]
    # A sample row is no part of the game, unless it is all that was typed.
    rows = played or [row[opens_with(row, example) :] for row in rows]
    counted: list[list[Word]] = []
    for row in rows:
        if row and row[0].number == len(counted) + 1:
            counted.append(row)
    is_numbered = len(counted) == len(rows) and any(len(row) > 1 for row in rows)
    # A number on its own is a piece on a peg, and otherwise only counts a row.
    if is_numbered or not vocabulary.rules.deck.on_pegs:
        numbers = {id(row) for row in counted if len(row) == 1 and len(rows) > 1}
        rows = [row for row in rows if id(row) not in numbers]
    return [word for row in rows for word in row], is_numbered


def _rows(words: Sequence[Word]) -> list[list[Word]]:
    rows: list[list[Word]] = [[]]
    for word in words:
        rows[-1].append(word)
        if ";" in word.then:
            rows.append([])
    return [row for row in rows if row]


def _is_head(vocabulary: Vocabulary, row: Sequence[Word]) -> bool:
    """See if a row is the record's column heads, or the one that says what to write."""
    language, texts = vocabulary.language, [word.text for word in row]
    heads = [phrase_of(language.say(f"record.{column}")) for column in _COLUMN_HEADS]
    if all(word in texts for head in heads for word in head):
        return not any(word.number for word in row)
    prompts = column_prompts(language, vocabulary.rules)
    said = {word for prompt in prompts.values() for word in phrase_of(prompt)}
    return bool(opens_with(row, prompts["move"])) and said.issuperset(texts)
