"""What is kept of a class list: its pupils, whom they sit apart from, and all else in it."""

import difflib
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from kitgen.errors import BadInput, bad_input
from kitgen.messages import Message, message
from kitgen.printing.plan import MAX_SEATS
from kitgen.roster.names import put_given_names_first, tidy_text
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


@dataclass(frozen=True)
class Roster:
    entries: Sequence[Entry]
    header: Header | None = None
    skipped: Mapping[int, str] = field(default_factory=dict)  # the code of why, by row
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


NO_WORDS = ("", "no", "n", "false", "0", "-", "none", "n/a")


def resolve_apart(
    names: Sequence[str],
    cells: Sequence[tuple[int, str]],
    remembered: Collection[str],
    as_typed: bool = False,
) -> Iterator[tuple[str, ...]]:
    """Give the printed names in each pupil's cell. Each cell comes with its row's number.

    A cell may name someone whom the class has `remembered`, though the list's own names win.
    A cell `as_typed` by a teacher may also have "Li, Ben", or commas between its names.
    """
    printed = number_namesakes(names)
    on_list = {name.casefold(): name for name in printed}
    others = [name for name in sorted(remembered) if name.casefold() not in on_list]
    known = {name.casefold(): name for name in others} | on_list
    known |= {name: name for name in (*others, *printed)}
    for own_name, (row, text) in zip(printed, cells, strict=True):
        typed = [text] if text in known else [tidy_text(part) for part in text.split(";")]
        if as_typed:
            typed = [name for part in typed for name in _split_typed_names(part, known)]
        found = []
        for name in filter(None, typed):
            other = known.get(name) or known.get(name.casefold())
            if not other:
                raise _unknown_pupil(row, name, printed)
            if other == own_name:
                raise bad_input("roster.apart_from_self", row=row, name=name)
            found.append(other)
        yield tuple(dict.fromkeys(found))


def _split_typed_names(text: str, known: Collection[str]) -> list[str]:
    for whole in text, *put_given_names_first([text], False):
        if whole.casefold() in known:
            return [whole]
    return [name for name in re.split(" ?(?:[,&/]| and ) ?", text) if name.lower() not in NO_WORDS]


def _unknown_pupil(row: int, name: str, names: Sequence[str]) -> BadInput:
    close = difflib.get_close_matches(name, names, n=1)
    close = close or [other for other in names if name.casefold() in other.casefold()]
    fix = message("class.close_names", names=close[:3]) if close else message("roster.whole_names")
    return bad_input("roster.unknown_pupil", row=row, name=name, fix=fix)
