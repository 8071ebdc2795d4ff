"""Fill the gaps in a template, for messages and sheets alike. docs/translating.md explains them.

An author's or a pupil's text is only ever a fact here, never a template with gaps.
"""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Self

Grammar = Mapping[str, Any]  # laid out as a language's grammar.toml is
Facts = Mapping[str, object]
Entry = str | Mapping[str, str]  # a template, one for each kind of number, or a word's forms

GAP = re.compile(r"\{(\w+)((?::\w+)*)\}")  # a fact's name, and the forms to put it in


class _Gap(NamedTuple):
    name: str
    forms: list[str]
    is_capital: bool
    words_after: str


class Word(str):
    """A word or a name, with its other forms and the traits that other words agree with."""

    forms: Mapping[str, str]
    traits: frozenset[str]  # its gender, and "only" or "several" for how many the game has

    def __new__(cls, text: str, forms: Mapping[str, str] = {}, traits: Iterable[str] = ()) -> Self:
        word = super().__new__(cls, text)
        word.forms, word.traits = forms, frozenset(traits)
        return word


def with_trait(text: str, trait: str) -> Word:
    return Word(text, getattr(text, "forms", {}), traits_of(text) | {trait})


def traits_of(fact: object) -> frozenset[str]:
    return fact.traits if isinstance(fact, Word) else frozenset()


def read_catalogue(path: Path) -> dict[str, Any]:
    """Read a TOML file of templates, in which a text's line end is a space, and ¶ is a line end."""

    def join_lines(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: join_lines(part) for key, part in value.items()}
        return value.replace("\n", " ").replace("¶", "\n") if isinstance(value, str) else value

    return dict(join_lines(tomllib.loads(path.read_text(encoding="utf-8-sig"))))


def choose_template(grammar: Grammar, entry: Entry, facts: Facts) -> str:
    """Choose singular or plural, by the count or by the fact that the entry names."""
    if isinstance(entry, str):
        return entry
    digits = str(facts[entry.get("by", "count")])
    kinds = (kind for kind, pattern in grammar["numbers"].items() if re.search(pattern, digits))
    return next(entry[kind] for kind in kinds if kind in entry)


def fill_gaps(grammar: Grammar, template: str, facts: Facts) -> str:
    filled, gaps = _split_template(template)
    for name, forms, is_capital, words_after in gaps:
        fact = facts[name]
        for form in forms:
            fact = _put_in_form(grammar, fact, form)
        text = _to_text(grammar, fact)
        filled += (text[:1].upper() + text[1:] if is_capital else text) + words_after
    return filled


@lru_cache(maxsize=2048)  # a class's keys fill the same few many thousands of times
def _split_template(template: str) -> tuple[str, list[_Gap]]:
    """Give the words before the first gap, and the gaps."""
    opening, *rest = GAP.split(template)
    return opening, [
        _Gap(name.lower(), forms.split(":")[1:], name[0].isupper(), words)
        for name, forms, words in zip(rest[::3], rest[1::3], rest[2::3], strict=True)
    ]


def _to_text(grammar: Grammar, fact: object) -> str:
    return str(_join_list(grammar, fact, "commas") if isinstance(fact, list) else fact)


def _join_list(grammar: Grammar, items: list[object], form: str) -> object:
    if len(items) < 2:
        return items[0] if items else ""  # a single word keeps its forms and traits
    between, before_last = grammar["lists"][form]
    *others, last = (_to_text(grammar, item) for item in items)
    return between.join(others) + before_last + last


def _put_in_form(grammar: Grammar, fact: object, form: str) -> object:
    """Give a fact in the form named, or as it is if it has no such form."""
    traits = traits_of(fact)
    if isinstance(fact, Word) and form in fact.forms:
        return Word(fact.forms[form], traits=traits)
    if function := grammar.get("functions", {}).get(form):
        return function(fact)
    if spec := grammar.get("formats", {}).get(form):
        return format(fact, spec)
    if isinstance(fact, list):
        if form in grammar["lists"]:
            return _join_list(grammar, fact, form)
        if entry := grammar.get("counted", {}).get(form):
            facts = {"items": fact, "count": len(fact)}
            return fill_gaps(grammar, choose_template(grammar, entry, facts), facts)
        return [_put_in_form(grammar, item, form) for item in fact]
    if templates := grammar.get("forms", {}).get(form):
        template = _choose_by_traits(templates, traits, grammar.get("usual_gender", ""))
        return Word(fill_gaps(grammar, template, {"word": fact}), traits=traits)
    for pattern, change in grammar.get("spellings", {}).get(form, ()):
        if re.search(pattern, str(fact)):
            return Word(re.sub(pattern, change, str(fact), count=1), traits=traits)
    return fact


def _choose_by_traits(templates: Mapping[str, str], traits: frozenset[str], usual: str) -> str:
    """Take the first template whose key names only traits that the word has."""
    attempts = [traits | {"other", usual}]
    if traits - {"only", "several"}:
        # The word's own gender goes first, but an author may give one that the language lacks.
        attempts.insert(0, traits | {"other"})
    fitting = (key for known in attempts for key in templates if known.issuperset(key.split()))
    return templates[next(fitting)]
