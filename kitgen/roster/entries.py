"""What is kept of a class list: its pupils, and an account of everything else in it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from kitgen.activity.level import LEVELS, Level, level_named
from kitgen.errors import BadInput
from kitgen.messages import Message, choices, message

MAX_NAME = 200


class Entry(NamedTuple):
    name: str
    level: Level | None = None
    group: str | None = None
    apart: tuple[str, ...] = ()  # other pupils, named as their sheets name them
    print: Literal["large"] | None = None
    language: str | None = None


class Header(NamedTuple):
    row: int
    used: Mapping[str, list[str]]  # the titles of the columns read, by what they gave


@dataclass(frozen=True)
class Roster:
    entries: Sequence[Entry]
    header: Header | None
    skipped: Sequence[tuple[int, Message]]  # each row, and why
    warnings: Sequence[Message]


def check_name(row: int, name: str) -> None:
    if len(name) > MAX_NAME:
        raise BadInput(message("roster.long_name", row=row, most=MAX_NAME))
    if re.search("[?\ufffd]", name):
        raise BadInput(message("roster.lost_letter", row=row, name=name))


def read_level(row: int, word: str) -> Level | None:
    if word and not level_named(word.lower()):
        fix = choices(word, LEVELS)
        raise BadInput(message("roster.bad_value", row=row, column="level", word=word, fix=fix))
    return level_named(word.lower())


def told_apart(entries: Sequence[Entry]) -> list[str]:
    """Number the second and later bearers of a name, as their sheets will."""
    names = [entry.name for entry in entries]
    taken, bearers, labels = set(names), dict[str, int](), []
    for name in names:
        label = name
        while name in bearers and label in taken:
            bearers[name] += 1
            label = f"{name} ({bearers[name]})"
        bearers.setdefault(name, 1)
        taken.add(label)
        labels.append(label)
    return labels
