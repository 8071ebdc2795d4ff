"""Read a class list as people have it, and keep only names and levels."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from kitgen.activity.level import LEVELS, Level
from kitgen.errors import BadInput
from kitgen.messages import Message, choices, message, nearest
from kitgen.printing.plan import MAX_SEATS
from kitgen.roster import workbooks
from kitgen.roster.columns import Columns, cell, find_columns
from kitgen.roster.headers import header_score
from kitgen.roster.names import (
    bare_name,
    given_first,
    is_title,
    not_a_pupil,
    tidied,
    without_note,
)
from kitgen.roster.text_files import GLANCE, MAX_ROWS, Row, decoded, text_rows
from kitgen.storage.reading import read_bytes

MAX_BYTES = 10_000_000
MAX_NAME = 200
MAX_CELL = 1000  # characters read from a cell; a name that long is refused anyway
MAX_COLUMNS = 300  # in which names are looked for


class Entry(NamedTuple):
    name: str
    level: Level | None
    row: int


@dataclass(frozen=True)
class Roster:
    entries: tuple[Entry, ...]
    skipped: tuple[tuple[int, str], ...]  # each row, and why
    notices: tuple[Message, ...]
    file: Path

    @property
    def report(self) -> list[Message]:
        skipped = [
            message("roster.skipped", file=self.file, row=n, why=why) for n, why in self.skipped
        ]
        return [
            *self.notices,
            *skipped,
            message("roster.count", file=self.file, count=len(self.entries)),
        ]


def read_roster(
    path: Path,
    name_columns: Sequence[str] = (),
    encoding: str | None = None,
    sheet: str | None = None,
) -> Roster:
    data, notices = read_bytes(path, MAX_BYTES), list[Message]()
    if data.startswith(workbooks.SIGNATURES):
        rows = _one_sheet(path, workbooks.sheets(path, data), sheet, notices)
    else:
        rows = text_rows(path, decoded(path, data, encoding, notices))
    filled = list(islice((row for row in rows if "".join(row.cells).strip()), 2))
    if (
        len(filled) == 1
        and len(filled[0].cells) > 2
        and not header_score(filled[0].cells[:MAX_COLUMNS])
    ):
        number, cells = filled[0]  # all the names on one line
        rows = [Row(number, [text]) for text in islice(filter(str.strip, cells), MAX_ROWS)]
    rows = [
        Row(number, [tidied(text[:MAX_CELL]) for text in cells[:MAX_COLUMNS]])
        for number, cells in rows
    ]
    while rows and not any(rows[-1].cells):
        rows.pop()
    try:
        columns = find_columns(rows, name_columns)
    except BadInput as error:
        raise BadInput(replace(error.problem, file=str(path))) from None
    roster = _entries(path, rows, columns)
    return replace(roster, notices=(*notices, *roster.notices))


def _one_sheet(
    path: Path, sheets: dict[str, list[Row]], wanted: str | None, notices: list[Message]
) -> list[Row]:
    if wanted is not None:
        if wanted not in sheets:
            raise BadInput(
                message("roster.no_sheet", file=path, name=wanted, choices=choices(wanted, sheets))
            )
        return sheets[wanted]
    filled = [name for name, rows in sheets.items() if rows]
    headed = [
        name for name in filled if any(header_score(row.cells) for row in sheets[name][:GLANCE])
    ]
    chosen = next(iter(headed or filled), None)
    if len(filled) > 1:
        notices.append(message("roster.several_sheets", file=path, count=len(filled), name=chosen))
    return sheets[chosen] if chosen else []


def _entries(path: Path, rows: Sequence[Row], columns: Columns) -> Roster:
    named = [(row, _name(row, columns)) for row in rows if row is not columns.header]
    # A list of nothing but "Table 1", "Table 2" names the players, not parts of itself.
    headed = not columns.header and not all(is_title(name) for _, name in named if name)
    entries, skipped, words, noted = [], [], [], []
    for row, name in named:
        if why := "a title" if headed and is_title(name) else _why_skipped(row, name, columns):
            skipped.append((row.number, why))
            continue
        name, note = without_note(name)
        _check(path, row.number, name)
        entries.append(Entry(name, None, row.number))
        words.append(note.lower() if note.lower() in LEVELS else cell(row, columns.level).lower())
        noted += [str(row.number)] if note and note.lower() not in LEVELS else []
        if len(entries) > MAX_SEATS:
            raise BadInput(message("roster.too_many_names", file=path, most=MAX_SEATS))
    if not entries:
        raise BadInput(message("roster.no_names", file=path))
    names = [entry.name for entry in entries]
    if len(columns.parts) == 1:
        names = given_first(names, columns.family_first)
    notices = [message("roster.notes_left_off", file=path, rows=noted[:20])] * bool(noted)
    if digits := [e.row for e in entries if re.search("[0-9]", e.name)][:1]:
        notices.append(message("roster.numbers", file=path, row=digits[0]))
    levels = _levels(path, [entry.row for entry in entries], words, notices)
    entries = list(map(Entry, names, levels, (entry.row for entry in entries)))
    return Roster(tuple(entries), tuple(skipped), tuple(notices), path)


def _name(row: Row, columns: Columns) -> str:
    parts = [next(filter(None, (cell(row, n) for n in part)), "") for part in columns.parts]
    return bare_name(" ".join(part for part in parts if part not in ("", "-", ".")))


def _check(path: Path, row: int, name: str) -> None:
    if len(name) > MAX_NAME:
        raise BadInput(message("roster.long_name", file=path, row=row, most=MAX_NAME))
    if "\ufffd" in name:
        raise BadInput(message("roster.lost_letter", file=path, row=row, name=name))


def _why_skipped(row: Row, name: str, columns: Columns) -> str | None:
    header = columns.header
    if not any(row.cells):
        return "blank"
    if header and row.number < header.number:
        return "above the header"
    if header and row.cells == header.cells:
        return "the header again"
    return not_a_pupil(name, [cell(row, column) for column in columns.posts])


def _levels(
    path: Path, rows: Sequence[int], words: Sequence[str], notices: list[Message]
) -> list[Level | None]:
    if any(words) and not any(nearest(word, LEVELS) for word in set(words)):
        notices.append(message("roster.no_levels", file=path))
        return [None] * len(rows)
    for row, word in zip(rows, words, strict=True):
        if word and word not in LEVELS:
            raise BadInput(
                message(
                    "roster.bad_level", file=path, row=row, word=word, choices=choices(word, LEVELS)
                )
            )
    return [next((level for level in LEVELS if level == word), None) for word in words]


def told_apart(names: Sequence[str]) -> list[str]:
    """Number the second and later bearers of a name, as their sheets will."""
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
