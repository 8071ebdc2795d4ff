"""Read the sheets of an xlsx, xls or ods workbook as their owner sees them.

calamine reads every kind's values, even where openpyxl refuses the file, but tells no layout.
"""

import io
from typing import Any, NamedTuple

from python_calamine import CalamineWorkbook, PasswordError, SheetVisibleEnum

from kitgen.errors import BadInput, bad_input
from kitgen.messages import Message, message
from kitgen.roster.column_doubts import could_be_of_names
from kitgen.roster.rows import MAX_COLUMNS, Row, check_row_count, column_values
from kitgen.roster.sheet_layout import SheetLayout, read_layouts


class Worksheet(NamedTuple):
    rows: list[Row]
    warnings: list[Message]


def read_worksheets(data: bytes) -> dict[str, Worksheet]:
    """Read each visible sheet, by its name."""
    try:
        layouts = read_layouts(data)  # first, since it refuses a workbook too large to open
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        return {
            name: _read_sheet(book.get_sheet_by_name(name), layouts.get(name)) for name in shown
        }
    except (BadInput, KeyboardInterrupt):
        raise
    # A damaged workbook can make calamine panic, and a panic is no Exception.
    except BaseException as error:
        locked = isinstance(error, PasswordError) or "EncryptedPackage".encode("utf-16-le") in data
        raise bad_input("roster.locked" if locked else "roster.damaged") from None


def _read_sheet(sheet: Any, layout: SheetLayout | None) -> Worksheet:
    check_row_count(sheet.height)
    warnings = [] if layout else [message("remark.values_only")]
    layout = layout or SheetLayout()
    top, left = sheet.start or (0, 0)
    rows = {
        n: Row(n + 1, [""] * left + [_cell_text(cell) for cell in cells])
        for n, cells in enumerate(sheet.to_python(), start=top)
    }
    # A cell merged downward speaks for each of its rows. One merged across is only a title.
    for (first, column), (last, _) in (*(sheet.merged_cell_ranges or ()), *layout.merged):
        if first in rows and column < len(rows[first].cells):
            for n in range(first + 1, min(last + 1, top + len(rows))):
                rows[n].cells[column] = rows[first].cells[column]
                rows[n] = rows[n]._replace(merged=rows[n].merged | {column})
    warnings += _blank_hidden_columns(list(rows.values()), layout.hidden_columns)
    # calamine's rows end at the last saved value, and lost cells may lie below that.
    for n in rows.keys() | layout.lost.keys():
        rows[n] = rows.get(n, Row(n + 1, []))._replace(
            hidden=n in layout.hidden_rows,
            struck=frozenset(layout.struck[n]),
            lost=frozenset(layout.lost[n]),
        )
    return Worksheet(sorted(rows.values()), warnings)


def _blank_hidden_columns(rows: list[Row], columns: set[int]) -> list[Message]:
    """Empty these columns' cells, and warn of any that held something."""
    held = {}
    for column in sorted(columns):
        if column < MAX_COLUMNS and (texts := column_values(rows, column)):
            held[column + 1] = texts
            for row in rows:
                row.cells[column] = ""
    if of_names := [number for number, texts in held.items() if could_be_of_names(texts)]:
        return [message("doubt.hidden_names", columns=of_names)]
    return [message("remark.hidden_columns", columns=list(held))] if held else []


def _cell_text(cell: object) -> str:
    # A spreadsheet keeps the 7 in a class name as 7.0.
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)
