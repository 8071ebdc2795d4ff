"""Read a class list as people have it. Each row is a pupil, the header, or skipped for a reason."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from kitgen.errors import BadInput, bad_input
from kitgen.messages import Message, choices, message
from kitgen.roster.entries import Roster, check_count
from kitgen.roster.export import read_export
from kitgen.roster.find_header import heads_names
from kitgen.roster.name_shape import is_name_shaped, mostly_full
from kitgen.roster.plain_list import find_plain_header, read_plain_list
from kitgen.roster.rows import HEADER_ROWS, MAX_COLUMNS, MAX_ROWS, Row, Rows
from kitgen.roster.table_files import without_apostrophe
from kitgen.roster.text_files import decode_text, read_text_rows
from kitgen.roster.words import header_score
from kitgen.storage.files import read_bytes
from kitgen.text import tidy_text

MAX_BYTES = 10_000_000
MAX_CELL = 5000  # characters read from a cell; a name that long is refused anyway
NAMES_TO_CHECK = 4  # shown where the encoding was guessed
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

_ERROR_VALUE = re.compile(r"#(?:[^\W\d][\w/]*[!?]|N/[AD]|N[AV]|N/B|#+|¡\w+!|¿\w+\?)|Err:\d+")
_TWO_IN_A_CELL = re.compile(r"\n|\S \S+(?:\t| {3})\s*\S+ \S")


def read_roster(
    path: Path,
    name_columns: Sequence[str] = (),
    encoding: str | None = None,
    sheet: str | None = None,
    remembered: Collection[str] = (),
) -> Roster:
    """Read a list. Its `apart` cells may also name those whom a class has `remembered`."""
    data = read_bytes(path, MAX_BYTES)
    try:
        if data.startswith(WORKBOOK_SIGNATURES):
            roster = _read_workbook(data, name_columns, sheet, remembered)
        else:
            roster = _read_text(data, name_columns, encoding, remembered)
    except BadInput as error:
        raise BadInput(replace(error.problem, file=str(path))) from None
    return roster._replace(warnings=[replace(w, file=str(path)) for w in roster.warnings])


def _read_text(
    data: bytes, name_columns: Sequence[str], encoding: str | None, remembered: Collection[str]
) -> Roster:
    text, guess = decode_text(data, encoding)
    rows = read_own_text(text)
    try:
        roster = _read_rows(rows, name_columns, remembered)
    except BadInput as error:
        # A header is not known in the wrong letters, and the columns would get the blame.
        if guess and error.problem.code == "roster.unclear":
            both = message("roster.or_encoding", problem=error.problem, name=guess)
            raise BadInput(replace(both, field=error.problem.field)) from None
        raise
    names = [name for name in roster.names if not name.isascii()]
    if not (guess and names):
        return roster
    warning = message("remark.encoding", field="encoding", name=guess, names=_names_to_check(names))
    # A Western list with few accents is often taken for another kind, and "Inès" prints as "Inčs".
    is_western = all(n.encode(guess, "ignore") == n.encode("cp1252", "ignore") for n in names)
    if not is_western and 3 * len(names) <= len(roster.entries):
        warning = message("doubt.unsure_encoding", field="encoding", warning=warning)
    return _with_warnings(roster, [warning])


def read_own_text(text: str) -> list[Row]:
    """Read rows that kitgen may have written, with an apostrophe before any formula."""
    return [r._replace(cells=[*map(without_apostrophe, r.cells)]) for r in read_text_rows(text)]


def _names_to_check(names: Sequence[str]) -> list[str]:
    """Choose a few names that between them show the most letters beyond ASCII."""
    unseen, shown = {sign for name in names for sign in name if not sign.isascii()}, list[str]()
    while unseen and len(shown) < NAMES_TO_CHECK:
        shown.append(max(names, key=lambda name: len(unseen.intersection(name))))
        unseen.difference_update(shown[-1])
    return shown


def _read_workbook(
    data: bytes, name_columns: Sequence[str], wanted: str | None, remembered: Collection[str]
) -> Roster:
    # Its libraries are slow to import, and in a browser are fetched for the first workbook.
    from kitgen.roster.workbooks import read_worksheets

    sheets = read_worksheets(data)
    filled = {name: sheet.rows for name, sheet in sheets.items() if sheet.rows}
    if wanted is not None and wanted not in sheets:
        known = choices(wanted, sheets)
        raise bad_input("roster.no_sheet", field="sheet", name=wanted, choices=known)
    if not filled:
        raise bad_input("roster.no_names")
    headed = (name for name, rows in filled.items() if _has_a_header(rows))
    name = wanted if wanted is not None else next(headed, next(iter(filled)))
    roster = _read_rows(sheets[name].rows, name_columns, remembered)
    warnings = list(sheets[name].warnings)
    if wanted is None and len(filled) > 1:
        warnings.insert(0, _other_sheets_warning(name, filled, roster))
    return _with_warnings(roster, warnings)


def _has_a_header(rows: Rows) -> bool:
    return any(header_score(row.cells) and heads_names(row, rows) for row in rows[:HEADER_ROWS])


def _other_sheets_warning(name: str, sheets: Mapping[str, list[Row]], roster: Roster) -> Message:
    """Say that one sheet was read, as a doubt if another has pupils whom it lacks."""
    read = set(" ".join(roster.names).casefold().split())

    def has_other_pupils(rows: Rows) -> bool:
        try:
            other = _read_rows(rows, (), ())
        except BadInput as error:
            # Notes and settings have no column of names, or several columns that might be one.
            return _has_a_header(rows) and error.problem.code != "roster.no_names"
        names = other.names
        new = [n for n in names if is_name_shaped(n) and not read.issuperset(n.casefold().split())]
        if other.header:
            return bool(new)
        # With no header it may be notes, so most of it must be new, and shaped as names.
        return 2 * len(new) > len(names) and (mostly_full(new) or not roster.header)

    others = [title for title in sheets if title != name and has_other_pupils(sheets[title])]
    if others:
        return message("doubt.pupils_on_sheets", field="sheet", name=name, names=others)
    return message("remark.sheets", name=name, names=list(sheets))


def _with_warnings(roster: Roster, warnings: Sequence[Message]) -> Roster:
    return roster._replace(warnings=[*warnings, *roster.warnings])


def _split_a_lone_line(rows: Rows) -> Rows:
    """Give each name a row, where all were typed on one line or pasted from an email's heading."""
    filled = list(islice((row for row in rows if "".join(row.cells).strip() or row.lost), 2))
    cells = filled[0].cells if len(filled) == 1 else []
    are_two_addresses = len(cells) == 2 and all("<" in text for text in cells)
    if (len(cells) > 2 or are_two_addresses) and not header_score(cells[:MAX_COLUMNS]):
        return [Row(filled[0].number, [text]) for text in filter(str.strip, cells[:MAX_ROWS])]
    return rows


def _tidy_rows(rows: Rows) -> list[Row]:
    tidy = [tidy_row(row) for row in _split_a_lone_line(rows)]
    while tidy and not (tidy[-1].filled or tidy[-1].lost):
        tidy.pop()
    return tidy


def tidy_row(row: Row) -> Row:
    raw = [text[:MAX_CELL].strip() for text in row.cells[:MAX_COLUMNS]]
    errors = {n for n, text in enumerate(raw) if _ERROR_VALUE.fullmatch(text)}
    return row._replace(
        cells=["" if n in errors else tidy_text(text) for n, text in enumerate(raw)],
        broken=frozenset(n for n, text in enumerate(raw) if _TWO_IN_A_CELL.search(text)),
        lost=row.lost | errors,
    )


def _read_rows(raw: Rows, name_columns: Sequence[str], remembered: Collection[str]) -> Roster:
    rows = _tidy_rows(raw)
    shown, hidden = [row for row in rows if not row.hidden], [row for row in rows if row.hidden]
    if (header := find_plain_header(shown)) and not name_columns:
        roster = read_plain_list(shown, header, remembered)
    else:
        roster = read_export(shown, name_columns, remembered)
    first_row = roster.header.row if roster.header else 0
    named = (r for r in hidden if any(map(str.isalpha, "".join(r.cells))))
    if numbers := [row.number for row in named if row.number > first_row]:
        roster = _with_warnings(roster, [message("doubt.hidden_rows", rows=numbers)])
    if not roster.entries:
        code = "roster.no_names_left" if roster.doubts else "roster.no_names"
        raise bad_input(code, causes=roster.doubts)
    check_count(len(roster.entries))
    skipped = {**roster.skipped, **{row.number: "skip.hidden" for row in hidden}}
    return roster._replace(skipped=dict(sorted(skipped.items())))
