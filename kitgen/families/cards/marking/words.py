"""Split typed or pasted text into plain words, each with its line and its punctuation."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from kitgen.families.cards.notation import SUIT_SIGNS
from kitgen.wording.typed_text import plain_text, without_marks

ARROW = "→"
ARABIC = "\u0621-\u065f\u066e-\u06d3"

_PUNCTUATION = dict(zip(";؛,،|.:)", ";;,,,.:)", strict=True))
_UNREAD = "(«»“”„\"'’·?؟!"
_ARROWS = re.compile(r"-+>|=>|[-–—−>→←]")
_TOKEN = re.compile(
    rf"(?:{_ARROWS.pattern}|[{ARABIC}]+|(?:[^\W_{ARABIC}]|[♣♧♦♢♥♡♠♤\ufe0e\ufe0f])+|\.\.\.|\S) ?"
)

Phrase = tuple[str, ...]


class Word(NamedTuple):
    text: str  # in lower case, with no accents
    line: int
    then: str  # the punctuation after it, of ; , . : and )
    typed: str  # with what follows it, to quote in a message

    @property
    def number(self) -> int | None:
        return int(self.text) if self.text.isdecimal() and len(self.text) < 5 else None


def tokens_of(line: str) -> list[str]:
    """Split a line into words and signs, each with any space after it."""
    line = unicodedata.normalize("NFKC", without_marks(line))
    return _TOKEN.findall(line)


def words_of(tokens: Sequence[str], line: int = 0) -> list[Word]:
    words: list[Word] = []
    for token in tokens:
        sign = token.strip()
        if sign not in _PUNCTUATION and sign not in _UNREAD and sign != "...":
            words.append(Word(_spelled(sign), line, "", token))
        elif words:
            then, typed = words[-1].then + _PUNCTUATION.get(sign, ""), words[-1].typed + token
            words[-1] = words[-1]._replace(then=then, typed=typed)
    return words


@lru_cache(maxsize=4096)
def _spelled(token: str) -> str:
    if _ARROWS.fullmatch(token):
        return ARROW
    letters = unicodedata.normalize("NFD", plain_text(token.translate(SUIT_SIGNS)))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache(maxsize=4096)
def phrase_of(text: str) -> Phrase:
    return tuple(word.text for word in words_of(tokens_of(text)))


def quoted(words: Sequence[Word]) -> str:
    """Give words back as they were typed."""
    text = ""
    for place, word in enumerate(words):
        is_wrapped = place and word.line != words[place - 1].line
        text += f" {word.typed}" if is_wrapped else word.typed
    return text.rstrip(" .,;،؛")
