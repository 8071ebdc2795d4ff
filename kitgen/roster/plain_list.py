"""The plain class list: six headed columns, written for a spreadsheet and read with no guessing."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from kitgen.errors import BadInput
from kitgen.messages import Message, message
from kitgen.roster.entries import Entry, Header, Roster, check_name, read_level
from kitgen.roster.needs import read_language, read_print, with_apart
from kitgen.roster.rows import GLANCE, Row

# A spreadsheet takes such a cell for a formula, unless an apostrophe opens it.
_FORMULA = re.compile(r"'*[-=+@]")


def plain_list_text(entries: Iterable[Entry]) -> str:
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(Entry._fields)
    for entry in entries:
        cells = ("; ".join(value) if isinstance(value, tuple) else value or "" for value in entry)
        writer.writerow("'" + text if _FORMULA.match(text) else text for text in cells)
    return file.getvalue()


def plain_header(rows: Sequence[Row]) -> Row | None:
    wanted = set(Entry._fields)
    return next((r for r in rows[:GLANCE] if wanted <= {text.lower() for text in r.cells}), None)


def read_plain_list(rows: Sequence[Row], header: Row) -> Roster:
    titles = [text.lower() for text in header.cells]
    if twice := [field for field in Entry._fields if titles.count(field) > 1]:
        raise BadInput(message("roster.column_twice", row=header.number, title=twice[0]))
    columns = [titles.index(field) for field in Entry._fields]
    entries, apart, skipped = list[Entry](), [], list[tuple[int, Message]]()
    for row in rows:
        name, level, group, others, size, language = (_as_typed(row.at(n)) for n in columns)
        if row.number < header.number or not row.filled:
            skipped.append((row.number, message("skip.above" if row.filled else "skip.blank")))
        elif any(row.cells[len(titles) :]):
            raise BadInput(message("roster.stray_cell", row=row.number))
        elif not re.search(r"[\w?]", name):
            raise BadInput(message("roster.nameless", row=row.number))
        elif row is not header:
            check_name(at := row.number, name)
            needs = read_print(at, size), read_language(at, language)
            entries.append(Entry(name, read_level(at, level), group or None, (), *needs))
            apart.append((at, others))
    used = {field: [header.cells[n]] for field, n in zip(Entry._fields, columns, strict=True)}
    return Roster(list(with_apart(entries, apart)), Header(header.number, used), skipped, [])


def _as_typed(text: str) -> str:
    return text.removeprefix("'") if _FORMULA.match(text) else text
