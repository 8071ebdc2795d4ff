"""Fill a sentence's gaps, bending each word as its language's grammar.toml says.

An author's or a pupil's text is only ever a fact here, never a sentence with gaps.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

Grammar = Mapping[str, Any]
Facts = Mapping[str, object]

GAP = re.compile(r"\{(\w+)((?::\w+)*)\}")


class Word(str):
    """A word or a name, with its other forms and the traits that other words agree with."""

    forms: Mapping[str, str]
    traits: frozenset[str]  # its gender, and for a kind of pile "only" or "several"


def word(text: str, forms: Mapping[str, str], traits: frozenset[str]) -> Word:
    made = Word(text)
    made.forms, made.traits = forms, traits
    return made


def with_trait(text: str, trait: str) -> Word:
    return word(text, getattr(text, "forms", {}), traits_of(text) | {trait})


def traits_of(fact: object) -> frozenset[str]:
    return fact.traits if isinstance(fact, Word) else frozenset()


class _Gap(NamedTuple):
    name: str
    forms: list[str]
    is_capital: bool
    words_after: str


@lru_cache(maxsize=4096)
def _parsed(sentence: str) -> tuple[str, list[_Gap]]:
    """Give a sentence's opening words, and its gaps."""
    opening, *rest = GAP.split(sentence)
    gaps = zip(rest[::3], rest[1::3], rest[2::3], strict=True)
    return opening, [
        _Gap(name.lower(), forms.split(":")[1:], name[0].isupper(), words)
        for name, forms, words in gaps
    ]


def filled(grammar: Grammar, sentence: str, facts: Facts) -> str:
    whole, gaps = _parsed(sentence)
    for name, forms, is_capital, words in gaps:
        fact = facts[name]
        for form in forms:
            fact = _in_form(grammar, fact, form)
        text = str(fact)
        whole += (text[:1].upper() + text[1:] if is_capital else text) + words
    return whole


def for_number(grammar: Grammar, entry: Mapping[str, str], facts: Facts) -> str:
    """Choose among a sentence's wordings by its count, or by the fact that it names."""
    digits = str(facts[entry.get("by", "count")])
    kinds = grammar["numbers"].items()
    return entry[next(kind for kind, at in kinds if kind in entry and re.search(at, digits))]


def _in_form(grammar: Grammar, fact: object, form: str) -> object:
    if isinstance(fact, list):
        if form not in grammar["lists"]:
            return [_in_form(grammar, item, form) for item in fact]
        between, before_last = grammar["lists"][form]
        *others, last = map(str, fact)
        return between.join(others) + before_last + last if others else fact[0]
    traits = traits_of(fact)
    if isinstance(fact, Word) and form in fact.forms:
        return word(fact.forms[form], {}, traits)
    if patterns := grammar["forms"].get(form):
        has_gender = traits - {"only", "several"}
        usual = traits | {"other", grammar.get("usual_gender")}
        # An author may give a gender that the language does not have.
        pattern = next(
            text
            for known in ([traits | {"other"}, usual] if has_gender else [usual])
            for needs, text in patterns.items()
            if set(needs.split()) <= known
        )
        return word(filled(grammar, pattern, {"word": fact}), {}, traits)
    for pattern, change in grammar["spellings"].get(form, ()):
        if re.search(pattern, str(fact)):
            return word(re.sub(pattern, change, str(fact), count=1), {}, traits)
    return fact  # it has no such form, and so stands as it is
