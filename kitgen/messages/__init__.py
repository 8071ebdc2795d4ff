"""What kitgen tells a host, as values. The TOML files here have the words for each code.

Each message says where, what, and what to do. Its gaps and plurals are written as on the sheets,
with the forms in grammar.toml. {flag:out} is the part of a request that the command line calls
--out. A message with a file, a line or a row opens with them.
"""

import difflib
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from kitgen.messages.grammar import (
    GAP,
    Entry,
    Grammar,
    Word,
    choose_template,
    fill_gaps,
    read_catalogue,
)

MOST_LISTED = 20
GRAMMAR_FILE = Path(__file__).with_name("grammar.toml")


@dataclass(frozen=True)
class Message:
    """A problem or a notice. A front end can word it, and point at its field or its row."""

    code: str
    facts: Mapping[str, object]
    field: str | None = None  # the part of the request that is at fault
    file: str | None = None
    line: int | None = None
    row: int | None = None

    def __str__(self) -> str:
        return format_message(self)


class _OwnText(str):
    """kitgen's own words, which are never quoted or cut short as a user's are."""


class FieldName(NamedTuple):
    """A fact that names a part of a request, which each front end calls by a name of its own."""

    field: str


def message(
    code: str,
    /,
    *,
    field: str | None = None,
    file: Path | str | None = None,
    line: int | None = None,
    row: int | None = None,
    **facts: object,
) -> Message:
    return Message(code, facts, field, None if file is None else str(file), line, row)


def nearest(word: str, known: Iterable[str]) -> str | None:
    """Find the known word of which this one could be a misspelling."""
    lowered = {name.casefold(): name for name in known}
    word = word.casefold()[:80]
    close = difflib.get_close_matches(word, lowered, n=1, cutoff=0.6)
    close = close or [name for name in lowered if len(word) > 2 and word in name]
    return lowered[close[0]] if close else None


def choices(word: object, known: Iterable[str]) -> Message:
    """Offer the names that would do in place of an unknown one, the nearest first."""
    names = list(known)
    if guess := nearest(str(word), names):
        return message("choices.nearest", guess=guess, known=names)
    return message("choices.all", known=names)


def flag(field: str) -> str:
    return "--" + field.replace("_", "-")


def format_message(
    told: Message,
    name_field: Callable[[str], str] = flag,
    instead: Mapping[str, Entry] | None = None,
) -> str:
    """Put a message into words. A front end may have its own for some codes, `instead`."""

    def format_fact(fact: object) -> object:
        if isinstance(fact, Message):
            return _OwnText(format_message(fact, name_field, instead))
        if isinstance(fact, FieldName):
            return _OwnText(name_field(fact.field))
        return list(map(format_fact, fact)) if isinstance(fact, list) else fact

    section, key = told.code.split(".")
    entry = (instead or {}).get(told.code, catalogue()[section][key])
    grammar = message_grammar()
    template = choose_template(grammar, entry, told.facts)
    # Only what the template names is worded, since a front end may have no name for the rest.
    named = {name.lower() for name, _ in GAP.findall(template)} - {"flag"}
    facts = {name: format_fact(told.facts[name]) for name in named}
    flags = {field: name_field(field) for field in re.findall(r"\{flag:(\w+)", template)}
    text = fill_gaps(grammar, template, facts | {"flag": Word("", flags)})
    place = [told.file, told.line and f"line {told.line}", told.row and f"row {told.row}"]
    opening = ", ".join(str(part) for part in place if part)
    return f"{opening}: {text}" if opening else text


def _quote_value(value: object) -> str:
    """Quote a user's value, cut short and with no control characters."""
    if isinstance(value, _OwnText):
        return value
    text = "".join(c if c.isprintable() else " " for c in str(value)[:61])
    text = text if len(text) <= 60 else text[:57] + "..."
    if isinstance(value, bool):
        return text.lower()
    return f'"{text}"' if isinstance(value, str) else text


def _shorten_list(items: list[object]) -> object:
    if len(items) <= MOST_LISTED:
        return items
    return message("list.more", first=items[:MOST_LISTED], count=len(items) - MOST_LISTED)


@cache
def message_grammar() -> Grammar:
    functions = {"typed": _quote_value, "some": _shorten_list}
    functions["each"] = lambda values: list(map(_quote_value, values))
    return read_catalogue(GRAMMAR_FILE) | {"functions": functions}


@cache
def catalogue() -> dict[str, dict[str, Entry]]:
    """Give the words of every message, by section."""
    files = sorted(set(GRAMMAR_FILE.parent.glob("*.toml")) - {GRAMMAR_FILE})
    return {section: table for file in files for section, table in read_catalogue(file).items()}
