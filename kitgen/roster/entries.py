"""What is kept of a class list: its pupils, and an account of everything else in it."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kitgen.errors import bad_input
from kitgen.messages import Message
from kitgen.printing.plan import MAX_SEATS
from kitgen.roster.needs import NEEDS, PupilDetails

MAX_NAME = 200
PLAIN_COLUMNS = ("name", *NEEDS, "id")


class Entry(PupilDetails):
    """A pupil as a list gives them. Only the plain list has kitgen's own `id`."""

    apart: tuple[str, ...] = ()  # other pupils, named as their sheets name them
    school_id: str | None = None  # from an export


class Header(NamedTuple):
    row: int
    used: Mapping[str, list[str]]  # the titles of the columns read, by what they gave


class Roster(NamedTuple):
    entries: Sequence[Entry]
    header: Header | None = None
    skipped: Mapping[int, str] = {}  # the code of why, by row
    warnings: Sequence[Message] = ()
    stated: frozenset[str] = frozenset()  # the needs that the list has a column for

    @property
    def names(self) -> list[str]:
        return [entry.name for entry in self.entries]

    @property
    def doubts(self) -> list[Message]:
        """Give the warnings that could mean a wrong name printed, or a pupil left out."""
        return [warning for warning in self.warnings if not warning.code.startswith("remark.")]


def check_count(pupils: int) -> None:
    if pupils > MAX_SEATS:
        raise bad_input("roster.too_many_names", most=MAX_SEATS)


def check_name(row: int, name: str) -> None:
    if len(name) > MAX_NAME:
        raise bad_input("roster.long_name", row=row, most=MAX_NAME)
    if re.search("[?\ufffd]", name):
        raise bad_input("roster.lost_letter", row=row, name=name)


def check_typed_name(row: int, name: str) -> None:
    """Check a name in the plain list or the page's table, where no row may be skipped."""
    if not re.search(r"[\w?]", name):
        raise bad_input("roster.nameless", row=row)
    check_name(row, name)


def number_namesakes(names: Sequence[str]) -> list[str]:
    """Number the second and later pupils of a name, as their sheets will."""
    taken, last_number, printed = set(names), dict[str, int](), []
    for name in names:
        label = name
        while name in last_number and label in taken:
            last_number[name] += 1
            label = f"{name} ({last_number[name]})"
        last_number.setdefault(name, 1)
        taken.add(label)
        printed.append(label)
    return printed
