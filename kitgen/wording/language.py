"""A Language: one folder of whole sentences, and the grammar that fills their gaps.

An author's or a pupil's text is only ever a fact here, never a sentence with gaps.
"""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from kitgen.storage.package_data import TEMPLATES

DEFAULT_LANGUAGE = "en"
LANGUAGES = {
    "en": ("english",),
    "es": ("spanish", "español"),
    "fr": ("french", "français"),
    "de": ("german", "deutsch"),
    "uk": ("ukrainian", "українська"),
    "ar": ("arabic", "العربية"),
}
_GAP = re.compile(r"\{(\w+)((?::\w+)*)\}")


class PileKind(NamedTuple):
    """A kind of pile as a fact, for the forms under [piles] in a language's grammar."""

    noun: str
    several: bool

    def __str__(self) -> str:
        return self.noun


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    sentences: Mapping[str, str | Mapping[str, str]]  # by "section.key"
    grammar: Mapping[str, Any]

    def say(self, name: str, /, **facts: object) -> str:
        sentence = self.sentences[name]
        if not isinstance(sentence, str):
            kinds = self.grammar["numbers"].items()
            sentence = sentence[next(k for k, at in kinds if re.search(at, str(facts["count"])))]
        return self._filled(sentence, facts)

    def noun(self, authors_word: str) -> str:
        """Give the name of a kind of pile: from [noun] if it is there, or else as written."""
        return str(self.sentences.get(f"noun.{authors_word}", authors_word))

    def unbroken(self, text: str) -> str:
        return re.sub(self.grammar["no_break"], "\u00a0", text)

    def _filled(self, sentence: str, facts: Mapping[str, object]) -> str:
        def fill(gap: re.Match[str]) -> str:
            fact = facts[gap[1].lower()]
            for form in gap[2].split(":")[1:]:
                fact = self._in_form(fact, form)
            text = str(fact)
            return text[:1].upper() + text[1:] if gap[1][0].isupper() else text

        return _GAP.sub(fill, sentence)

    def _in_form(self, fact: object, form: str) -> object:
        if isinstance(fact, PileKind) and form in self.grammar["piles"]:
            pattern = self.grammar["piles"][form]["several" if fact.several else "only"]
            return self._filled(pattern, {"noun": fact.noun})
        if not isinstance(fact, list):
            rules = self.grammar["spellings"][form]
            pattern, change = next(rule for rule in rules if re.search(rule[0], str(fact)))
            return re.sub(pattern, change, str(fact), count=1)
        if form not in self.grammar["lists"]:
            return [self._in_form(item, form) for item in fact]
        between, before_last = self.grammar["lists"][form]
        *others, last = map(str, fact)
        return between.join(others) + before_last + last if others else last


@cache
def load_language(code: str) -> Language:
    files = {
        path.stem: tomllib.loads(path.read_text(encoding="utf-8").replace("\r", ""))
        for path in (TEMPLATES / code).glob("*.toml")
    }
    grammar = files.pop("grammar")
    sentences = {
        f"{section}.{key}": _on_one_line(text)
        for file in files.values()
        for section, table in file.items()
        for key, text in table.items()
    }
    return Language(code, sentences, grammar)


def _on_one_line(text: str | dict[str, str]) -> str | dict[str, str]:
    if isinstance(text, str):
        return text.replace("\n", " ")
    return {number: words.replace("\n", " ") for number, words in text.items()}


def join_sentences(sentences: Sequence[str | None]) -> str:
    """Run on the sentences that apply."""
    return " ".join(filter(None, sentences))
