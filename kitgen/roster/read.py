"""Read a class list as people have it. Each row is a pupil, the header, or skipped for a reason."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from kitgen.errors import BadInput
from kitgen.messages import Message, choices, message
from kitgen.roster import workbooks
from kitgen.roster.entries import Roster, check_count
from kitgen.roster.export import read_export
from kitgen.roster.header_words import header_score
from kitgen.roster.names import tidied
from kitgen.roster.plain_list import plain_header, read_plain_list, without_apostrophe
from kitgen.roster.rows import GLANCE, MAX_ROWS, Row
from kitgen.roster.text_files import decoded, text_rows
from kitgen.storage.reading import read_bytes

MAX_BYTES = 10_000_000
MAX_CELL = 5000  # characters read from a cell; a name that long is refused anyway
MAX_COLUMNS = 300  # in which names are looked for

_ERROR_VALUE = re.compile(r"#(?:[^\W\d][\w/]*[!?]|N/[AD]|N[AV]|N/B|#+|¡\w+!|¿\w+\?)|Err:\d+")


def read_roster(
    path: Path,
    name_columns: Sequence[str] = (),
    encoding: str | None = None,
    sheet: str | None = None,
    remembered: Collection[str] = (),
) -> Roster:
    """Read a list. Its `apart` cells may also name those whom a class has `remembered`."""
    data, warnings = read_bytes(path, MAX_BYTES), list[Message]()
    try:
        if data.startswith(workbooks.SIGNATURES):
            rows = _one_sheet(workbooks.sheets(data), sheet, warnings)
        else:
            rows = text_rows(decoded(data, encoding, warnings))
            rows = [row._replace(cells=[*map(without_apostrophe, row.cells)]) for row in rows]
        roster = _read_rows(_tidied_rows(rows, warnings), name_columns, remembered)
    except BadInput as error:
        raise BadInput(replace(error.problem, file=str(path))) from None
    return replace(roster, warnings=[*warnings, *roster.warnings])


def _one_sheet(
    sheets: dict[str, workbooks.Worksheet], wanted: str | None, warnings: list[Message]
) -> list[Row]:
    if wanted is None:
        filled = [name for name, sheet in sheets.items() if sheet.rows]
        headed = [n for n in filled if any(header_score(r.cells) for r in sheets[n].rows[:GLANCE])]
        if not filled:
            return []
        wanted = (headed or filled)[0]
        if len(filled) > 1:
            warnings.append(message("doubt.sheets", name=wanted, names=filled))
    elif wanted not in sheets:
        known = choices(wanted, sheets)
        raise BadInput(message("roster.no_sheet", field="sheet", name=wanted, choices=known))
    if hidden := sheets[wanted].hidden_columns:
        warnings.append(message("doubt.hidden_columns", columns=hidden))
    return sheets[wanted].rows


def _tidied_rows(rows: Sequence[Row], warnings: list[Message]) -> list[Row]:
    filled = list(islice((row for row in rows if "".join(row.cells).strip()), 2))
    first = filled[0].cells if len(filled) == 1 else []
    # All the names on one line, as typed or as pasted from an email's address line.
    addresses = len(first) == 2 and all("<" in text for text in first)
    if (len(first) > 2 or addresses) and not header_score(first[:MAX_COLUMNS]):
        rows = [Row(filled[0].number, [text]) for text in filter(str.strip, first[:MAX_ROWS])]
    tidy = [
        row._replace(
            cells=[tidied(text[:MAX_CELL]) for text in row.cells[:MAX_COLUMNS]],
            broken=frozenset(n for n, text in enumerate(row.cells) if "\n" in text.strip()),
        )
        for row in rows
    ]
    while tidy and not tidy[-1].filled:
        tidy.pop()
    failed = [r for r in tidy if not r.hidden and any(map(_ERROR_VALUE.fullmatch, r.cells))]
    for row in failed:
        row.cells[:] = ["" if _ERROR_VALUE.fullmatch(text) else text for text in row.cells]
    if failed:
        warnings.append(message("doubt.error_values", rows=[row.number for row in failed]))
    if hidden := [row.number for row in tidy if row.hidden and row.filled]:
        warnings.append(message("doubt.hidden_rows", rows=hidden))
    return tidy


def _read_rows(
    rows: Sequence[Row], name_columns: Sequence[str], remembered: Collection[str]
) -> Roster:
    shown = [row for row in rows if not row.hidden]
    if (header := plain_header(shown)) and not name_columns:
        roster = read_plain_list(shown, header, remembered)
    else:
        roster = read_export(shown, name_columns, remembered)
    if not roster.entries:
        raise BadInput(message("roster.no_names"))
    check_count(len(roster.entries))
    hidden = [(row.number, message("skip.hidden")) for row in rows if row.hidden]
    return replace(roster, skipped=sorted([*roster.skipped, *hidden], key=lambda skip: skip[0]))
