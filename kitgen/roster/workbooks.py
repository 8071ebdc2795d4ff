"""Read xlsx, xls and ods workbooks, after checking that they unpack to a sane size."""

import io
import re
import zipfile
from pathlib import Path

from kitgen.errors import BadInput
from kitgen.messages import message
from kitgen.roster.text_files import MAX_ROWS, Row, too_many_rows

MAX_UNPACKED = 100_000_000
MAX_CELLS = 5_000_000
SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

_XLSX_CELL = re.compile(
    rb'<(?:\w+:)?c [^>]{0,200}?r=["\']([A-Z]{1,3})([0-9]{1,9})["\'][^>/]{0,200}>'
)
_ODS_PART = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(\s[^>]{0,2000})?>")


def sheets(path: Path, data: bytes) -> dict[str, list[Row]]:
    """Read each visible sheet."""
    from python_calamine import CalamineWorkbook, PasswordError, SheetVisibleEnum

    try:
        if data.startswith(SIGNATURES[0]):
            _check_size(path, data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        found = {}
        for name in shown:
            sheet = book.get_sheet_by_name(name)
            if sheet.height > MAX_ROWS:
                raise too_many_rows(path)
            top, left = sheet.start or (0, 0)
            found[name] = [
                Row(number, [""] * left + [_text(cell) for cell in row])
                for number, row in enumerate(sheet.to_python(), start=top + 1)
            ]
        return found
    except (BadInput, KeyboardInterrupt):
        raise
    # A damaged workbook can make calamine panic, and a panic is no Exception.
    except BaseException as error:
        locked = isinstance(error, PasswordError) or "EncryptedPackage".encode("utf-16-le") in data
        raise BadInput(
            message("roster.locked" if locked else "roster.damaged", file=path)
        ) from None


def _text(cell: object) -> str:
    # A spreadsheet keeps the 7 in a class name as 7.0.
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def _check_size(path: Path, data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
            raise BadInput(message("roster.unpacks_too_large", file=path))
        for member in archive.infolist():
            # Asking for a stated length keeps a member that understates its size from growing.
            with archive.open(member) as file:
                part = file.read(member.file_size + 1)
            rows, columns = (
                _ods_extent(part) if member.filename == "content.xml" else _xlsx_extent(part)
            )
            # calamine would set memory aside for every cell up to the farthest one.
            if rows * columns > MAX_CELLS:
                raise BadInput(
                    message(
                        "roster.too_many_cells",
                        file=path,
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
    return rows, sum((letter - 64) * 26**place for place, letter in enumerate(reversed(widest)))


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
