"""A Language: one folder of whole sentences, and the grammar that fills their gaps."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from kitgen.messages.grammar import (
    GAP,
    Entry,
    Facts,
    Grammar,
    Word,
    choose_template,
    fill_gaps,
    read_catalogue,
    traits_of,
)
from kitgen.storage.package_data import ASSETS, TEMPLATES

SENTENCE_FILES = ("names", "rules", "sheets", "guide", "puzzles", "questions", "lessons")


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    sentences: Mapping[str, Entry]  # by "section.key"
    grammar: Grammar
    prose: Mapping[str, str] = field(default_factory=dict)  # a game's own text, by the original
    nouns: Mapping[str, Entry] = field(default_factory=dict)  # its places' names, likewise

    @property
    def right_to_left(self) -> bool:
        return bool(self.grammar.get("right_to_left"))

    def say(self, name: str, /, **facts: object) -> str:
        entry = self.sentences[name]
        if isinstance(entry, str) or "word" not in entry:
            template = choose_template(self.grammar, entry, facts)
            if not name.startswith("name."):
                return fill_gaps(self.grammar, template, facts)
            entry = {"word": template}
        return self._fill_name(entry, facts)

    def _fill_name(self, entry: Mapping[str, str], facts: Facts) -> Word:
        """Fill in each form of a name. With no gender of its own, it takes that of a word in it."""
        forms = {form: fill_gaps(self.grammar, text, facts) for form, text in entry.items()}
        traits = frozenset(forms.pop("gender", "").split())
        for name, _ in GAP.findall(entry["word"]):
            traits = traits or traits_of(facts[name.lower()])
        return Word(forms["word"], forms, traits)

    def translate(self, authors_words: str) -> str:
        return self.prose.get(authors_words, authors_words)

    def noun(self, authors_word: str) -> str:
        """Give the name of a kind of place in this language, or else as its author wrote it."""
        entry = self.nouns.get(authors_word, authors_word)
        forms = {"word": entry} if isinstance(entry, str) else entry
        return Word(forms["word"], forms, forms.get("gender", "").split())

    def join_list(self, items: list[str]) -> str:
        return fill_gaps(self.grammar, "{items:commas}", {"items": items})

    def protect_spaces(self, text: str) -> str:
        return re.sub(self.grammar["no_break"], "\u00a0", text)


@cache
def load_language(code: str) -> Language:
    folder = TEMPLATES / code
    sentences = {
        f"{section}.{key}": entry
        for name in SENTENCE_FILES
        for section, table in read_catalogue(folder / f"{name}.toml").items()
        for key, entry in table.items()
    }
    games = {path.stem for path in (ASSETS / "activities").iterdir()}
    prose: dict[str, str] = {}
    nouns: dict[str, Entry] = {}
    for section, table in read_catalogue(folder / "games.toml").items():
        prose |= {original: text for original, text in table.items() if isinstance(text, str)}
        if section not in games:  # it has the names that a family's games share
            nouns |= table
    for table in read_catalogue(folder / "units.toml").values():
        prose |= table
    return Language(code, sentences, read_catalogue(folder / "grammar.toml"), prose, nouns)


def join_sentences(sentences: Sequence[str | None]) -> str:
    """Run on the sentences that apply."""
    return " ".join(filter(None, sentences))
