"""The plain class list: headed columns, written for a spreadsheet and read with no guessing."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from kitgen.errors import bad_input
from kitgen.messages import message
from kitgen.roster.apart import resolve_apart
from kitgen.roster.columns import Columns
from kitgen.roster.entries import PLAIN_COLUMNS, Entry, Roster, check_typed_name
from kitgen.roster.name_shape import name_style
from kitgen.roster.needs import NEEDS, OWN_NEEDS, bad_value, read_needs
from kitgen.roster.rows import HEADER_ROWS, Row, Rows
from kitgen.roster.skip_doubts import find_pupils_above, warn_of_unread_cells
from kitgen.roster.table_files import table_file, table_text

SCHOOL_PREFIX = "school:"  # opens the school's id, in a list that no class has numbered yet
# A header with these is the plain list's. A column added since must stay optional.
_REQUIRED = {"name", "level", "group", "apart", "print", "language"}


def plain_list_text(entries: Iterable[Entry]) -> str:
    return table_text([PLAIN_COLUMNS, *map(_cells, entries)])


def plain_list_file(entries: Iterable[Entry], ending: str) -> bytes:
    offered = {title: need.offered for title, need in OWN_NEEDS.items()}
    return table_file("Class list", [PLAIN_COLUMNS, *map(_cells, entries)], ending, offered, {})


def _cells(entry: Entry) -> list[str]:
    values = dict(entry) | {"apart": "; ".join(entry.apart)}
    if entry.school_id and not entry.id:
        values["id"] = SCHOOL_PREFIX + entry.school_id
    return ["" if values[title] is None else str(values[title]) for title in PLAIN_COLUMNS]


def find_plain_header(rows: Rows) -> Row | None:
    headers = (row for row in rows[:HEADER_ROWS] if _REQUIRED.issubset(map(str.lower, row.cells)))
    return next(headers, None)


def read_plain_list(rows: Rows, header: Row, remembered: Collection[str]) -> Roster:
    titles = [text.lower() for text in header.cells]
    if twice := [title for title in PLAIN_COLUMNS if titles.count(title) > 1]:
        raise bad_input("roster.column_twice", row=header.number, title=twice[0])
    places = {title: titles.index(title) for title in PLAIN_COLUMNS if title in titles}
    needs = {title: [place] for title, place in places.items() if title != "name"}
    columns, pupils, reasons = Columns(header, ((places["name"],),), needs), {}, {}
    for row in rows:
        if row.number < header.number or not row.filled:
            reasons[row.number] = "skip.above" if row.filled else "skip.blank"
        elif row.is_struck(columns.names) and row is not header:
            reasons[row.number] = "skip.struck"
        elif places["name"] in row.lost:
            reasons[row.number] = "skip.no_name"
        elif any(row.cells[len(titles) :]):
            raise bad_input("roster.stray_cell", row=row.number)
        elif row is not header:
            pupils[row.number] = {title: row.at(place) for title, place in places.items()}
    entries = _read_entries(pupils, remembered)
    warnings = list(warn_of_unread_cells([r for r in rows if r.number > header.number], columns))
    if above := find_pupils_above(rows, columns, name_style([entry.name for entry in entries])):
        warnings.append(message("doubt.above_header", rows=above))
    stated = frozenset(NEEDS).intersection(places)
    return Roster(entries, columns.describe_header(), reasons, warnings, stated)


def _read_entries(
    rows: Mapping[int, Mapping[str, str]], remembered: Collection[str]
) -> list[Entry]:
    fields: list[dict[str, Any]] = []
    rows_by_id: dict[int | str, int] = {}
    for number, cells in rows.items():
        check_typed_name(number, cells["name"])
        ids = _read_id(number, cells.get("id", ""))
        for given in ids.values():
            if (first := rows_by_id.setdefault(given, number)) != number:
                raise bad_input("roster.id_twice", row=number, id=given, first=first)
        fields.append({"name": cells["name"]} | ids | read_needs(number, cells))
    names = [cells["name"] for cells in rows.values()]
    apart = resolve_apart(names, [(n, cells["apart"]) for n, cells in rows.items()], remembered)
    return [Entry(apart=others, **own) for own, others in zip(fields, apart, strict=True)]


def _read_id(row: int, word: str) -> dict[str, Any]:
    """Read an `id` cell as the entry's `id` or as its `school_id`."""
    if not word:
        return {}
    if word.startswith(SCHOOL_PREFIX) and word != SCHOOL_PREFIX:
        return {"school_id": word.removeprefix(SCHOOL_PREFIX)}
    if whole := re.fullmatch(r"([0-9]{1,15})(?:[.,]0+)?", word):
        return {"id": int(whole[1])}
    raise bad_value(row, "id", word, message("roster.id_or_empty"))
