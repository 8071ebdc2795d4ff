"""What kitgen tells a host, as values. The TOML files here have the words for each code.

Each message says where, what, and what to do:

    <out>          a part of the request, which the command line calls --out
    {name}         a fact. A list is joined by commas
    {name:typed}   a user's value: quoted, and cut short
    {names:each}   a list of those; with :or, joined by "or"
    {rows:some}    the first twenty of a list; :rows, :deals and :rounds put that word before them

A message with a file, a line or a row opens with them. A line end in TOML is a space, and ¶ is one.
"""

import difflib
import re
import tomllib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

MOST_LISTED = 20


@dataclass(frozen=True)
class Message:
    """A problem or a notice. A front end can word it, and point at its field or its row."""

    code: str
    facts: Mapping[str, object]
    field: str | None = None  # the part of the request that is at fault
    file: str | None = None
    line: int | None = None
    row: int | None = None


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
    """Find the known word that a slip of the fingers could have turned into this one."""
    folded = {name.casefold(): name for name in known}
    word = word.casefold()[:80]
    close = difflib.get_close_matches(word, folded, n=1, cutoff=0.6)
    close = close or [name for name in folded if len(word) > 2 and word in name]
    return folded[close[0]] if close else None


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
    instead: Mapping[str, str] | None = None,
) -> str:
    """Put a message into words. A front end may have its own for some codes, `instead`."""

    def shown(fact: object, style: str) -> str:
        if isinstance(fact, Message):
            return format_message(fact, name_field, instead)
        if isinstance(fact, FieldName):
            return name_field(fact.field)
        if style == "typed":
            return _quoted(fact)
        if isinstance(fact, list) and style in ("rows", "deals", "rounds"):
            noun = style if len(fact) > 1 else style.removesuffix("s")
            return shown(message(f"list.{noun}", items=fact), "")
        if isinstance(fact, list) and style == "some":
            more = message("list.more", first=fact[:MOST_LISTED], count=len(fact) - MOST_LISTED)
            return shown(more if len(fact) > MOST_LISTED else fact, "")
        if isinstance(fact, list):
            joint = {"lines": "\n", "or": " or ", "clauses": "; "}.get(style, ", ")
            return joint.join(shown(item, "typed" * (style in ("each", "or"))) for item in fact)
        return format(fact, style)

    def fill(gap: re.Match[str]) -> str:
        return name_field(gap[1]) if gap[1] else shown(told.facts[gap[2]], gap[3] or "")

    section, key = told.code.split(".")
    template = (instead or {}).get(told.code, catalogue()[section][key])
    template = template.replace("\n", " ").replace("¶", "\n")
    place = [told.file, told.line and f"line {told.line}", told.row and f"row {told.row}"]
    opening = ", ".join(str(part) for part in place if part)
    text = re.sub(r"<(\w+)>|\{(\w+)(?::([^}]+))?\}", fill, template)
    return f"{opening}: {text}" if opening else text


def _quoted(value: object) -> str:
    """Quote a user's value, cut short and with no control characters."""
    text = "".join(c if c.isprintable() else " " for c in str(value)[:61])
    text = text if len(text) <= 60 else text[:57] + "..."
    if isinstance(value, bool):
        return text.lower()
    return f'"{text}"' if isinstance(value, str) else text


@cache
def catalogue() -> dict[str, dict[str, str]]:
    """Give the words of every message, by section."""
    files = sorted(Path(__file__).parent.glob("*.toml"))
    return tomllib.loads("".join(file.read_text(encoding="utf-8") for file in files))
