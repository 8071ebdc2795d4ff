"""A Language: one folder of whole sentences, and the grammar that fills their gaps."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from kitgen.storage.languages import language_folder
from kitgen.wording.grammar import GAP, Facts, Grammar, filled, for_number, traits_of, word

Entry = str | Mapping[str, str]  # a sentence, one for each kind of number, or a word's forms
SENTENCE_FILES = ("names", "rules", "sheets", "guide")


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    sentences: Mapping[str, Entry]  # by "section.key"
    grammar: Grammar
    prose: Mapping[str, str] = field(default_factory=dict)  # a game's own text, by the original
    nouns: Mapping[str, Entry] = field(default_factory=dict)  # kinds of pile, likewise

    @property
    def right_to_left(self) -> bool:
        return bool(self.grammar.get("right_to_left"))

    def say(self, name: str, /, **facts: object) -> str:
        entry = self.sentences[name]
        if not isinstance(entry, str) and "word" not in entry:
            entry = for_number(self.grammar, entry, facts)
        if isinstance(entry, str) and not name.startswith("name."):
            return filled(self.grammar, entry, facts)
        return self._name({"word": entry} if isinstance(entry, str) else entry, facts)

    def _name(self, entry: Mapping[str, str], facts: Facts) -> str:
        """Fill in each form of a name. With no gender of its own, it takes that of a word in it."""
        forms = {form: filled(self.grammar, text, facts) for form, text in entry.items()}
        inner = (traits_of(facts[gap[1].lower()]) for gap in GAP.finditer(entry["word"]))
        stated = frozenset(forms.pop("gender", "").split())
        return word(forms["word"], forms, stated or next(filter(None, inner), stated))

    def noun(self, authors_word: str) -> str:
        """Give the name of a kind of pile in this language, or else as its author wrote it."""
        entry = self.nouns.get(authors_word, authors_word)
        forms = {"word": entry} if isinstance(entry, str) else entry
        return word(forms["word"], forms, frozenset(forms.get("gender", "").split()))

    def listed(self, items: list[str]) -> str:
        return filled(self.grammar, "{items:commas}", {"items": items})

    def unbroken(self, text: str) -> str:
        return re.sub(self.grammar["no_break"], "\u00a0", text)


@cache
def load_language(code: str) -> Language:
    folder = language_folder(code)
    grammar = _read(folder / "grammar.toml")
    sentences = {
        f"{section}.{key}": entry
        for name in SENTENCE_FILES
        for section, table in _read(folder / f"{name}.toml").items()
        for key, entry in table.items()
    }
    games = _read(folder / "games.toml")
    nouns = games.pop("piles", {})
    prose = {original: text for table in games.values() for original, text in table.items()}
    return Language(code, sentences, grammar, prose, nouns)


def _read(path: Path) -> dict[str, Any]:
    """Read a file in which a line end within a text is only a space."""

    def on_one_line(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: on_one_line(part) for key, part in value.items()}
        return value.replace("\n", " ") if isinstance(value, str) else value

    return dict(on_one_line(tomllib.loads(path.read_text(encoding="utf-8-sig"))))


def join_sentences(sentences: Sequence[str | None]) -> str:
    """Run on the sentences that apply."""
    return " ".join(filter(None, sentences))
