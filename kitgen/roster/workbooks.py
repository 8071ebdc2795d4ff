"""Read xlsx, xls and ods workbooks, after checking that they unpack to a sane size."""

import io
import math
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from kitgen.errors import BadInput
from kitgen.messages import message
from kitgen.roster.rows import MAX_COLUMNS, MAX_ROWS, Row, too_many_rows
from kitgen.roster.sheet_layout import Place, SheetLayout, sheet_layouts

MAX_UNPACKED = 100_000_000
MAX_CELLS = 5_000_000
SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

_XLSX_CELL = re.compile(
    rb'<(?:\w+:)?c [^>]{0,200}?r=["\']([A-Z]{1,3})([0-9]{1,9})["\'][^>/]{0,200}>'
)
_XLSX_RANGE = re.compile(
    rb'<(?:\w+:)?(?:mergeCell|hyperlink) [^>]{0,200}?ref=["\']'
    rb"([A-Z]{1,3})([0-9]{1,9}):([A-Z]{1,3})([0-9]{1,9})"
)
_ODS_PART = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(\s[^>]{0,2000})?>")


class Worksheet(NamedTuple):
    rows: list[Row]
    hidden_columns: dict[int, list[str]]  # what each holds, by its number from 1
    has_layout: bool  # or else only its values could be read


def sheets(data: bytes) -> dict[str, Worksheet]:
    """Read each visible sheet as its owner sees it."""
    from python_calamine import CalamineWorkbook, PasswordError, SheetVisibleEnum

    try:
        if data.startswith(SIGNATURES[0]):
            _check_size(data)
        book, layouts = CalamineWorkbook.from_filelike(io.BytesIO(data)), sheet_layouts(data)
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        return {name: _as_seen(book.get_sheet_by_name(name), layouts.get(name)) for name in shown}
    except (BadInput, KeyboardInterrupt):
        raise
    # A damaged workbook can make calamine panic, and a panic is no Exception.
    except BaseException as error:
        locked = isinstance(error, PasswordError) or "EncryptedPackage".encode("utf-16-le") in data
        raise BadInput(message("roster.locked" if locked else "roster.damaged")) from None


def _as_seen(sheet: Any, known: SheetLayout | None) -> Worksheet:
    if sheet.height > MAX_ROWS:
        raise too_many_rows()
    layout, (top, left) = known or SheetLayout(), sheet.start or (0, 0)
    grid = {
        number: [""] * left + [_text(cell) for cell in row]
        for number, row in enumerate(sheet.to_python(), start=top)
    }
    # A cell merged downward speaks for each of its rows. One merged across is only a title.
    merged = [(r, c, last) for (r, c), (last, _) in sheet.merged_cell_ranges or ()]
    repeated = []
    for first, column, last in (*merged, *layout.merged):
        for number in range(first + 1, min(last + 1, top + len(grid))):
            if column < len(grid.get(first, ())):
                grid[number][column] = grid[first][column]
                repeated.append((number, column))
    hidden = {
        column: texts
        for column in range(min(left + sheet.width, MAX_COLUMNS))
        if any(column in span for span in layout.hidden_columns)
        and (texts := [cells[column] for cells in grid.values() if cells[column]])
    }
    repeats, struck, lost = map(_columns_by_row, (repeated, layout.struck, layout.lost))
    numbers = sorted({*grid, *lost})  # calamine's grid ends at the last saved value
    hidden_rows = {n for span in layout.hidden_rows for n in span[:MAX_ROWS]}
    rows = [
        Row(
            number=n + 1,
            cells=["" if c in hidden else text for c, text in enumerate(grid.get(n, ()))],
            hidden=n in hidden_rows,
            merged=repeats[n],
            struck=struck[n],
            lost=lost[n],
        )
        for n in numbers
    ]
    return Worksheet(rows, {column + 1: texts for column, texts in hidden.items()}, bool(known))


def _columns_by_row(places: Iterable[Place]) -> defaultdict[int, frozenset[int]]:
    columns = defaultdict[int, frozenset[int]](frozenset)
    for row, column in places:
        columns[row] |= {column}
    return columns


def _text(cell: object) -> str:
    # A spreadsheet keeps the 7 in a class name as 7.0.
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def _check_size(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
            raise BadInput(message("roster.unpacks_too_large"))
        for member in archive.infolist():
            # Asking for a stated length keeps a member that understates its size from growing.
            with archive.open(member) as file:
                part = file.read(member.file_size + 1)
            rows, columns = (
                _ods_extent(part) if member.filename == "content.xml" else _xlsx_extent(part)
            )
            # openpyxl makes a cell for each place in a merged or linked range.
            rows, columns = max((rows, columns), *_xlsx_ranges(part), (0, 0), key=math.prod)
            # calamine would set memory aside for every cell up to the farthest one.
            if rows * columns > MAX_CELLS:
                raise BadInput(
                    message(
                        "roster.too_many_cells",
                        rows=rows,
                        columns=columns,
                        most=MAX_CELLS,
                    )
                )


def _xlsx_extent(part: bytes) -> tuple[int, int]:
    rows, widest = 0, b""
    for cell in _XLSX_CELL.finditer(part):
        rows = max(rows, int(cell[2]))
        widest = max(widest, cell[1].rjust(3, b"@"))
    return rows, _column_number(widest)


def _xlsx_ranges(part: bytes) -> list[tuple[int, int]]:
    return [
        (int(bottom) - int(top) + 1, _column_number(right) - _column_number(left) + 1)
        for left, top, right, bottom in _XLSX_RANGE.findall(part)
    ]


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _ods_extent(part: bytes) -> tuple[int, int]:
    rows = columns = row = column = 0
    for found in _ODS_PART.finditer(part):
        kind, attributes = found[1], found[2] or b""
        repeat = re.search(rb'-repeated=["\']([0-9]{1,12})', attributes)
        times = int(repeat[1]) if repeat else 1
        if kind == b"table":
            row = 0
        elif kind == b"table-row":
            row, column = row + times, 0
        else:
            column += times
            if b"value-type" in attributes:
                rows, columns = max(rows, row), max(columns, column)
    return rows, columns
