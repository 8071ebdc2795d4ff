"""Split typed or pasted text into plain words, each with its line and its punctuation."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from kitgen.text import plain_text, strip_marks
from ..notation import SUIT_SIGNS

ARROW = "→"
ARABIC = "\u0621-\u065f\u066e-\u06d3"

_PUNCTUATION = dict(zip(";؛,،|.:)", ";;,,,.:)", strict=True))
_IGNORED = "(«»“”„\"'’·?؟!"
_ARROWS = re.compile(r"-+>|=>|[-–—−>→←]")
_TOKEN = re.compile(
    rf"(?:{_ARROWS.pattern}|[{ARABIC}]+|(?:[^\W_{ARABIC}]|[♣♧♦♢♥♡♠♤●▲■★\ufe0e\ufe0f])+|\.\.\.|\S) ?"
)

Phrase = tuple[str, ...]


class Word(NamedTuple):
    text: str  # in lower case, with no accents
    line: int
    marks: str  # the punctuation after it, of ; , . : and )
    typed: str  # with what follows it, to quote in a message

    @property
    def number(self) -> int | None:
        return int(self.text) if self.text.isdecimal() and len(self.text) < 5 else None


def split_tokens(line: str) -> list[str]:
    """Split a line into words and signs, each with any space after it."""
    return _TOKEN.findall(unicodedata.normalize("NFKC", strip_marks(line)))


def make_words(tokens: Sequence[str], line: int = 0) -> list[Word]:
    words: list[Word] = []
    for token in tokens:
        sign = token.strip()
        if sign not in _PUNCTUATION and sign not in _IGNORED and sign != "...":
            words.append(Word(_normalise_token(sign), line, "", token))
        elif words:
            text, _, marks, typed = words[-1]
            words[-1] = Word(text, line, marks + _PUNCTUATION.get(sign, ""), typed + token)
    return words


@lru_cache(maxsize=4096)
def _normalise_token(token: str) -> str:
    if _ARROWS.fullmatch(token):
        return ARROW
    letters = unicodedata.normalize("NFD", plain_text(token.translate(SUIT_SIGNS)))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def make_phrase(text: str) -> Phrase:
    return tuple(word.text for word in make_words(split_tokens(text)))


def quote_words(words: Sequence[Word]) -> str:
    """Give words back as they were typed, on one line."""
    lines = groupby(words, key=lambda word: word.line)
    return " ".join("".join(word.typed for word in line) for _, line in lines).rstrip(" .,;،؛")
