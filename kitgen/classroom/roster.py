"""Read a class list as people have it, and keep only names and levels."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from kitgen.activity.model import LEVELS, Level
from kitgen.classroom import workbooks
from kitgen.classroom.cells import GLANCE, Row, decoded, text_rows
from kitgen.classroom.columns import Columns, cell, find_columns
from kitgen.classroom.headers import header_score
from kitgen.classroom.people import bare_name, given_first, is_title, not_a_pupil, tidied
from kitgen.errors import BadInput, choose_from, nearest, quoted
from kitgen.files import read_bytes

MAX_BYTES = 10_000_000
MAX_NAMES = 5000
MAX_NAME = 200
MAX_CELL = 1000


class Entry(NamedTuple):
    name: str
    level: Level | None
    row: int


@dataclass(frozen=True)
class Roster:
    entries: tuple[Entry, ...]
    skipped: tuple[tuple[int, str], ...]  # each row, and why
    notices: tuple[str, ...]


def read_roster(
    path: Path,
    name_columns: Sequence[str] = (),
    encoding: str | None = None,
    sheet: str | None = None,
) -> Roster:
    data, notices = read_bytes(path, MAX_BYTES), list[str]()
    if data.startswith(workbooks.SIGNATURES):
        rows = _one_sheet(path, workbooks.sheets(path, data), sheet, notices)
    else:
        rows = text_rows(path, decoded(path, data, encoding, notices))
    rows = [Row(row.number, [tidied(text[:MAX_CELL]) for text in row.cells[:300]]) for row in rows]
    while rows and not any(rows[-1].cells):
        rows.pop()
    if len(rows) == 1 and len(rows[0].cells) > 2 and not header_score(rows[0].cells):
        rows = [Row(rows[0].number, [text]) for text in rows[0].cells if text]  # names on one line
    try:
        columns = find_columns(rows, name_columns)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
    roster = _entries(path, rows, columns)
    return replace(roster, notices=(*notices, *roster.notices))


def _one_sheet(
    path: Path, sheets: dict[str, list[Row]], wanted: str | None, notices: list[str]
) -> list[Row]:
    if wanted is not None:
        if wanted not in sheets:
            raise BadInput(f"{path} has no sheet {quoted(wanted)}. {choose_from(wanted, sheets)}")
        return sheets[wanted]
    filled = [name for name, rows in sheets.items() if rows]
    headed = [
        name for name in filled if any(header_score(row.cells) for row in sheets[name][:GLANCE])
    ]
    chosen = next(iter(headed or filled), None)
    if len(filled) > 1:
        notices.append(
            f"{path} has {len(filled)} sheets, and {quoted(chosen)} was read. --sheet "
            "picks another."
        )
    return sheets[chosen] if chosen else []


def _entries(path: Path, rows: Sequence[Row], columns: Columns) -> Roster:
    kept: list[tuple[Row, str]] = []
    skipped = []
    for row in rows:
        parts = [next(filter(None, (cell(row, n) for n in part)), "") for part in columns.parts]
        name = bare_name(" ".join(part for part in parts if part not in ("", "-", ".")))
        if row is columns.header:
            continue
        if why := _why_skipped(row, name, columns, first=not kept):
            skipped.append((row.number, why))
            continue
        if len(name) > MAX_NAME:
            raise BadInput(
                f"{path}, row {row.number}: the name is over the limit of {MAX_NAME} "
                "characters. Shorten it."
            )
        if "\ufffd" in name:
            raise BadInput(
                f"{path}, row {row.number}: {quoted(name)} has lost a letter. Retype it, "
                "or give --encoding."
            )
        kept.append((row, name))
        if len(kept) > MAX_NAMES:
            raise BadInput(
                f"{path}: there are over {MAX_NAMES:,} names, which is the limit. Split the list."
            )
    if not kept:
        raise BadInput(
            f"{path}: no names were found. Put one name on each line, or give --name-column."
        )
    names = [name for _, name in kept]
    if len(columns.parts) == 1:
        names = given_first(names, columns.family_first)
    levels, notices = _levels(path, [row for row, _ in kept], columns.level)
    entries = map(Entry, names, levels, (row.number for row, _ in kept))
    return Roster(tuple(entries), tuple(skipped), notices)


def _why_skipped(row: Row, name: str, columns: Columns, first: bool) -> str | None:
    header = columns.header
    if not any(row.cells):
        return "blank"
    if header and row.number < header.number:
        return "above the header"
    if header and row.cells == header.cells:
        return "the header again"
    if first and not header and is_title(name):
        return "a title"
    return not_a_pupil(name, cell(row, columns.post))


def _levels(
    path: Path, rows: Sequence[Row], column: int | None
) -> tuple[list[Level | None], tuple[str, ...]]:
    words = [cell(row, column).lower() for row in rows]
    if any(words) and not any(nearest(word, LEVELS) for word in set(words)):
        notice = f"{path}: the level column holds none of easy, medium and hard, so it was ignored."
        return [None] * len(rows), (notice,)
    for row, word in zip(rows, words, strict=True):
        if word and word not in LEVELS:
            raise BadInput(
                f"{path}, row {row.number}: the level is {quoted(word)}. "
                f"{choose_from(word, LEVELS)}"
            )
    return [next((level for level in LEVELS if level == word), None) for word in words], ()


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
