"""The plain class list: headed columns, written for a spreadsheet and read with no guessing."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Mapping, Sequence

from kitgen.errors import BadInput
from kitgen.messages import Message, message
from kitgen.roster.entries import (
    PLAIN_COLUMNS,
    SETTINGS,
    Entry,
    Header,
    Roster,
    check_count,
    check_name,
    read_level,
)
from kitgen.roster.name_shape import habits_of
from kitgen.roster.names import tidied
from kitgen.roster.needs import read_language, read_print, with_apart
from kitgen.roster.rows import GLANCE, Row
from kitgen.roster.skip_doubts import pupils_above
from kitgen.roster.unread_cells import cell_warnings, is_struck

# A spreadsheet takes such a cell of a CSV file for a formula, unless an apostrophe opens it.
_FORMULA = re.compile(r"'*[-=+@]")
SCHOOLS = "school:"  # opens an id that is the school's, in a list that no class has numbered yet


def plain_list_text(entries: Iterable[Entry]) -> str:
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(PLAIN_COLUMNS)
    for entry in entries:
        writer.writerow("'" + text if _FORMULA.match(text) else text for text in _cells(entry))
    return file.getvalue()


def plain_list_workbook(entries: Iterable[Entry]) -> bytes:
    from kitgen.roster.plain_workbook import workbook_bytes  # openpyxl is slow to import

    return workbook_bytes([_cells(entry) for entry in entries])


def _cells(entry: Entry) -> list[str]:
    values = entry._asdict() | {"apart": "; ".join(entry.apart)}
    values["id"] = None if entry.id is None else str(entry.id)
    if entry.school_id and not entry.id:
        values["id"] = SCHOOLS + entry.school_id
    return [values[column] or "" for column in PLAIN_COLUMNS]


def without_apostrophe(text: str) -> str:
    """Take off the apostrophe that kept a cell of a CSV file from being a formula."""
    return text.removeprefix("'") if _FORMULA.match(text) else text


def plain_header(rows: Sequence[Row]) -> Row | None:
    wanted = {"name", *SETTINGS}
    return next((r for r in rows[:GLANCE] if wanted <= {text.lower() for text in r.cells}), None)


def read_plain_list(rows: Sequence[Row], header: Row, remembered: Collection[str]) -> Roster:
    titles = [text.lower() for text in header.cells]
    if twice := [title for title in PLAIN_COLUMNS if titles.count(title) > 1]:
        raise BadInput(message("roster.column_twice", row=header.number, title=twice[0]))
    columns = {title: titles.index(title) for title in PLAIN_COLUMNS if title in titles}
    pupils, skipped = {}, list[tuple[int, Message]]()
    for row in rows:
        if row.number < header.number or not row.filled:
            skipped.append((row.number, message("skip.above" if row.filled else "skip.blank")))
        elif is_struck(row, [columns["name"]]) and row is not header:
            skipped.append((row.number, message("skip.struck")))
        elif columns["name"] in row.lost:
            skipped.append((row.number, message("skip.no_name")))
        elif any(row.cells[len(titles) :]):
            raise BadInput(message("roster.stray_cell", row=row.number))
        elif row is not header:
            pupils[row.number] = {title: row.at(column) for title, column in columns.items()}
    used = {title: [header.cells[column]] for title, column in columns.items()}
    below = [row for row in rows if row.number > header.number]
    warnings = list(cell_warnings(below, {title: [column] for title, column in columns.items()}))
    entries = _entries(pupils, remembered)
    habits = habits_of([entry.name for entry in entries])
    if above := pupils_above(rows, header, [columns["name"]], habits):
        warnings.append(message("doubt.above_header", rows=above))
    return Roster(entries, Header(header.number, used), skipped, warnings, frozenset(SETTINGS))


def checked_entries(
    rows: Sequence[Mapping[str, str]], remembered: Collection[str] = ()
) -> list[Entry]:
    """Check a table's rows as those of a plain list. A problem's row counts from 1."""
    tidy = ({title: tidied(row.get(title, "")) for title in PLAIN_COLUMNS} for row in rows)
    filled = {number: row for number, row in enumerate(tidy, start=1) if any(row.values())}
    check_count(len(filled))
    return _entries(filled, remembered)


def _entries(rows: Mapping[int, Mapping[str, str]], remembered: Collection[str]) -> list[Entry]:
    entries, rows_by_id = [], dict[int | str, int]()
    for number, cells in rows.items():
        if not re.search(r"[\w?]", cells["name"]):
            raise BadInput(message("roster.nameless", row=number))
        check_name(number, cells["name"])
        word = cells.get("id", "")
        school_id = word.removeprefix(SCHOOLS) if word.startswith(SCHOOLS) else None
        pupil_id = None if school_id else _read_id(number, word)
        either = school_id or pupil_id
        if either is not None and rows_by_id.setdefault(either, number) != number:
            first = rows_by_id[either]
            raise BadInput(message("roster.id_twice", row=number, id=either, first=first))
        entries.append(
            Entry(
                name=cells["name"],
                level=read_level(number, cells["level"]),
                group=cells["group"] or None,
                print=read_print(number, cells["print"]),
                language=read_language(number, cells["language"]),
                id=pupil_id,
                school_id=school_id,
            )
        )
    apart = [(number, cells["apart"]) for number, cells in rows.items()]
    return list(with_apart(entries, apart, remembered))


def _read_id(row: int, word: str) -> int | None:
    if not word:
        return None
    if whole := re.fullmatch(r"([0-9]{1,15})(?:[.,]0+)?", word):
        return int(whole[1])
    fix = message("roster.id_or_empty")
    raise BadInput(message("roster.bad_value", row=row, column="id", word=word, fix=fix))
