"""Make a text ready to scan: its lines in order, less what a sheet prints around the moves."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, product
from typing import NamedTuple

from ..wording.sample_moves import column_prompts
from .scanner import Match, Scanner
from .vocabulary import Vocabulary
from .words import ARABIC, Word, make_phrase, make_words, split_tokens

# A suit's letter is invisible text of its own, which a viewer may copy onto the next line.
_LONE_SUIT = re.compile(r"^[CDHS]\r?$", re.MULTILINE)
_SPLIT_CARD = re.compile(r"(?:\r?\n)?\b(10|[2-9AJQK])\r?\n([CDHS])\b")
_NEIGHBOURS = (
    "card from",
    "from source",
    "source to",
    "to target",
    "filler card",
    "take card",
    "source and",
)
_COLUMNS = "move", "from", "to", "undo"
FEW_PARTS = 3

_ARABIC_WORD = re.compile(f"[{ARABIC}]")
_RIGHT_TO_LEFT = re.compile(f"[{ARABIC}←؛،]")
_PUNCTUATION_FIRST = re.compile(r"(?:^| )[.:؛،]\w")


class Line(NamedTuple):
    words: list[Word]
    is_chain: bool = False  # a booklet's answer, whose "1 to 13:" has been taken off


def read_lines(vocabulary: Vocabulary, text: str) -> list[Line]:
    if vocabulary.rules.deck.ordinary and _LONE_SUIT.search(text):
        text = _SPLIT_CARD.sub(r" \1\2", text)
    lines = (
        _choose_reading_order(vocabulary, split_tokens(typed), number)
        for number, typed in enumerate(text.splitlines())
    )
    return [line for line in lines if line.words]


def _choose_reading_order(vocabulary: Vocabulary, tokens: list[str], number: int) -> Line:
    """Take the order that makes most sense, and the likelier of two that make as much."""
    lines: dict[tuple[str, ...], Line] = {}
    for order in list_reading_orders(tokens):
        words = vocabulary.split_joined_words(make_words(order, number))
        if lead := _count_range_words(vocabulary, words):
            return Line(words[lead:], is_chain=True)
        lines.setdefault(tuple(word.text for word in words), Line(words))
    best, best_score = next(iter(lines.values())), -1
    if len(lines) == 1:
        return best
    for line in lines.values():
        scanner = Scanner(vocabulary, line.words)
        printed = _count_words_in_printed_moves(scanner)
        if printed == len(line.words):
            return line
        if (score := 2 * printed + _count_neighbours_in_order(scanner)) > best_score:
            best, best_score = line, score
    return best


def opens_with(words: Sequence[Word], sentence: str) -> int:
    """Count the words of a sentence, if these open with it. A 0 in it stands for any number."""
    phrase = make_phrase(sentence)
    own = tuple("0" if word.text.isdecimal() else word.text for word in words[: len(phrase)])
    return len(phrase) if own == phrase else 0


def _count_range_words(vocabulary: Vocabulary, words: Sequence[Word]) -> int:
    """Count the words of an opening such as "1 to 13:", if there is one."""
    own = vocabulary.language.say("booklet.lines", first=0, last=0)
    length = opens_with(words, own) or opens_with(words, "0-0")
    return length if 0 < length < len(words) and ":" in words[length - 1].marks else 0


def _count_words_in_printed_moves(scanner: Scanner) -> int:
    count = at = 0
    while at < len(scanner.words):
        ends = [match.end for match in scanner.find_matches(at) if _is_as_printed(scanner, match)]
        end = max(ends, default=at)
        count, at = count + end - at, max(end, at + 1)
    return count


def _is_as_printed(scanner: Scanner, match: Match) -> bool:
    """See if a key could print a move. It never takes a card "from 3", with no noun."""
    last = match.end - 1
    is_after_from = any(end == last for _, end in scanner.find_phrases("from", last - 1))
    has_no_noun = match.form.meaning == "removal" and is_after_from and scanner.words[last].number
    return match.form.spacing == "printed" and not has_no_noun


def _count_neighbours_in_order(scanner: Scanner) -> int:
    """Count the phrases that stand as they would in a move, for a line with only part of one."""
    count = 0
    for at, roles in product(range(len(scanner.words)), _NEIGHBOURS):
        # A bare number may be the move's own, so here a pile counts only with its noun.
        fewest = 3 if roles in ("from source", "source and") else 2
        count += any(end - at >= fewest for _, end in scanner.match_roles(roles.split(), at))
    return count


def extract_record_words(vocabulary: Vocabulary, lines: Sequence[Line]) -> tuple[list[Word], bool]:
    """Leave out a record's headers, sample row and empty rows. Say if rows are numbered."""
    example = vocabulary.language.say("record.example")
    rows = [row for row in _split_rows(lines) if not _is_header(vocabulary, row)]
    played = [row for row in rows if not opens_with(row, example)]
    # A sample row is no part of the game, unless it is all that was typed.
    rows = played or [row[opens_with(row, example) :] for row in rows]
    counted: list[list[Word]] = []  # the rows that open with 1, 2, 3 and so on
    for row in rows:
        if row and row[0].number == len(counted) + 1:
            counted.append(row)
    is_numbered = len(counted) == len(rows) and any(len(row) > 1 for row in rows)
    # A number on its own is a piece on a peg, and otherwise only counts a row.
    if is_numbered or not vocabulary.rules.deck.on_pegs:
        numbers = {id(row) for row in counted if len(row) == 1 and len(rows) > 1}
        rows = [row for row in rows if id(row) not in numbers]
    return [word for row in rows for word in row], is_numbered


def _split_rows(lines: Sequence[Line]) -> Iterator[list[Word]]:
    for words, _ in lines:
        start = 0
        for end, word in enumerate(words, start=1):
            if ";" in word.marks or end == len(words):
                yield words[start:end]
                start = end


def _is_header(vocabulary: Vocabulary, row: Sequence[Word]) -> bool:
    """See if a row is the record's column headers, or the one that says what to write."""
    language, texts = vocabulary.language, [word.text for word in row]
    headers = [make_phrase(language.say(f"record.{column}")) for column in _COLUMNS]
    if all(word in texts for header in headers for word in header):
        return not any(word.number for word in row)
    prompts = column_prompts(language, vocabulary.rules)
    said = {word for prompt in prompts.values() for word in make_phrase(prompt)}
    return bool(opens_with(row, prompts["move"])) and said.issuperset(texts)


def list_reading_orders(tokens: list[str]) -> Iterator[Sequence[str]]:
    """Give each order that a line may be meant in, the likeliest first."""
    text = "".join(tokens)
    if not _RIGHT_TO_LEFT.search(text):
        yield tokens
        return
    spaced = [f"{token.strip()} " for token in tokens]
    parts = [list(part) for _, part in groupby(spaced, key=_is_arabic)]
    latin_reversed = [part if _is_arabic(part[0]) else part[::-1] for part in parts]
    # A full stop before its word, or an arrow among Latin letters, has been copied as it looks.
    if _PUNCTUATION_FIRST.search(text) or not _ARABIC_WORD.search(text):
        yield list(chain(*latin_reversed))
    yield tokens
    for order in latin_reversed, latin_reversed[::-1], parts[::-1]:
        yield list(chain(*order))
    yield spaced[::-1]
    if len(parts) <= FEW_PARTS:
        either_way = ([part] if _is_arabic(part[0]) else [part, part[::-1]] for part in parts)
        yield from (list(chain(*order)) for order in product(*either_way))


def _is_arabic(token: str) -> bool:
    return bool(_ARABIC_WORD.match(token))
