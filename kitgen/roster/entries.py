"""What is kept of a class list: its pupils, and an account of everything else in it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from kitgen.activity.level import LEVELS, Level, level_named
from kitgen.errors import BadInput
from kitgen.messages import Message, choices, message
from kitgen.printing.plan import MAX_SEATS

MAX_NAME = 200
SETTINGS = ("level", "group", "apart", "print", "language")  # what a list can say of a pupil
PLAIN_COLUMNS = ("name", *SETTINGS, "id")

# The warnings after which every pupil is still there, under the right name. Any other is a doubt.
_HARMLESS = (
    "doubt.class_headings",
    "doubt.classes",
    "doubt.encoding",
    "doubt.header_again",
    "doubt.hidden_columns",
    "doubt.languages",
    "doubt.level_headings",
    "doubt.lost_settings",
    "doubt.more_levels",
    "doubt.no_levels",
    "doubt.notes",
    "doubt.sheets",
    "doubt.unused_need",
    "doubt.values_only",
)


class Entry(NamedTuple):
    name: str
    level: Level | None = None
    group: str | None = None
    apart: tuple[str, ...] = ()  # other pupils, named as their sheets name them
    print: Literal["large"] | None = None
    language: str | None = None
    id: int | None = None  # kitgen's own, which only the plain list has
    school_id: str | None = None  # from an export


class Header(NamedTuple):
    row: int
    used: Mapping[str, list[str]]  # the titles of the columns read, by what they gave


@dataclass(frozen=True)
class Roster:
    entries: Sequence[Entry]
    header: Header | None
    skipped: Sequence[tuple[int, Message]]  # each row, and why
    warnings: Sequence[Message]
    stated: frozenset[str] = frozenset()  # the settings that the list has a column for

    @property
    def doubts(self) -> list[Message]:
        """Give the warnings that could mean a wrong name printed, or a pupil left out."""
        return [warning for warning in self.warnings if warning.code not in _HARMLESS]


def check_count(pupils: int) -> None:
    if pupils > MAX_SEATS:
        raise BadInput(message("roster.too_many_names", most=MAX_SEATS))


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
