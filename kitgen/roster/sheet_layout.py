"""Find what is hidden, struck through or lost in a workbook, and refuse one that is too large."""

import io
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

import xlrd
from openpyxl import load_workbook
from openpyxl.utils import column_index_from_string, range_boundaries

from kitgen.errors import bad_input
from kitgen.roster.rows import MAX_COLUMNS, MAX_ROWS

MAX_UNPACKED = 100_000_000
MAX_CELLS = 5_000_000

_XLSX_CELL = re.compile(
    r"""<(?:\w+:)?c [^>]{0,200}?r=["']([A-Z]{1,3})([0-9]{1,9})["'][^>/]{0,200}>"""
)
_XLSX_RANGE = re.compile(
    r"""<(?:\w+:)?(?:mergeCell|hyperlink) [^>]{0,200}?ref=["']"""
    r"([A-Z]{1,3}[0-9]{1,9}:[A-Z]{1,3}[0-9]{1,9})"
)
_ODS_HIDDEN = ("collapse", "filter")

Place = tuple[int, int]  # a row and a column
ColumnsByRow = defaultdict[int, set[int]]


@dataclass(frozen=True)
class SheetLayout:
    """Rows and columns count from 0. A cell is lost if it has an error, or an unsaved formula."""

    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    merged: list[tuple[Place, Place]] = field(default_factory=list)  # those that calamine misses
    struck: ColumnsByRow = field(default_factory=lambda: defaultdict(set))
    lost: ColumnsByRow = field(default_factory=lambda: defaultdict(set))


def read_layouts(data: bytes) -> dict[str, SheetLayout]:
    """Give each sheet's layout. A sheet is missing if only its values can be read."""
    if not data.startswith(b"PK"):
        return dict(_xls_layouts(data))
    with ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
            raise bad_input("roster.unpacks_too_large")
        for member in archive.infolist():
            # Asking for a stated length keeps a member that understates its size from growing.
            with archive.open(member) as file:
                _check_xlsx_size(file.read(member.file_size + 1).decode("latin-1"))
        if "content.xml" in archive.namelist():
            return dict(_ods_layouts(fromstring(archive.read("content.xml"))))
    try:
        # openpyxl warns of every feature that it would lose on saving.
        with warnings.catch_warnings(action="ignore"):
            return dict(_xlsx_layouts(data))
    # Some school systems write styles that break the standard, and openpyxl then raises anything.
    except Exception:
        return {}


def _check_size(rows: int, columns: int) -> None:
    # calamine would set memory aside for every cell up to the farthest one.
    if rows * columns > MAX_CELLS:
        raise bad_input("roster.too_many_cells", rows=rows, columns=columns, most=MAX_CELLS)


def _check_xlsx_size(part: str) -> None:
    rows = columns = 0
    for cell in _XLSX_CELL.finditer(part):
        rows, columns = max(rows, int(cell[2])), max(columns, column_index_from_string(cell[1]))
    _check_size(rows, columns)
    # openpyxl makes a cell for each place in a merged or linked range.
    bounds: Any = map(range_boundaries, _XLSX_RANGE.findall(part))
    for left, top, right, bottom in bounds:
        _check_size(bottom - top + 1, right - left + 1)


def _xlsx_layouts(data: bytes) -> Iterator[tuple[str, SheetLayout]]:
    # A workbook opens with its formulas or with their saved values, and never with both.
    saved = load_workbook(io.BytesIO(data), data_only=True, rich_text=True, keep_links=False)
    typed: Any = load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
    for sheet in saved.worksheets:
        layout = SheetLayout({n - 1 for n, row in sheet.row_dimensions.items() if row.hidden})
        for span in sheet.column_dimensions.values():
            if span.hidden and span.min and span.max:
                layout.hidden_columns.update(range(span.min - 1, min(span.max, MAX_COLUMNS)))
        typed[sheet.title].reset_dimensions()  # an export may misstate them
        for source in (c for row in typed[sheet.title].rows for c in row if c.value is not None):
            cell = sheet.cell(source.row, source.column)
            # A formula that came to "" is saved as text, and one never worked out as no number.
            unsaved = source.data_type == "f" and cell.value is None and cell.data_type == "n"
            if unsaved or cell.data_type == "e":
                layout.lost[source.row - 1].add(source.column - 1)
            runs = cell.value if isinstance(cell.value, list) else []
            if any(hasattr(part, "font") and part.font.strike for part in (cell, *runs)):
                layout.struck[source.row - 1].add(source.column - 1)
        yield sheet.title, layout


def _xls_layouts(data: bytes) -> Iterator[tuple[str, SheetLayout]]:
    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    for sheet in book.sheets():
        layout = SheetLayout({n for n, row in sheet.rowinfo_map.items() if row.hidden})
        layout.hidden_columns.update(n for n, column in sheet.colinfo_map.items() if column.hidden)
        for row, cells in enumerate(sheet.get_rows()):
            for column, cell in enumerate(cells):
                runs = sheet.rich_text_runlist_map.get((row, column), ())
                fonts = [book.xf_list[cell.xf_index].font_index, *(font for _, font in runs)]
                if any(book.font_list[font].struck_out for font in fonts):
                    layout.struck[row].add(column)
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    layout.lost[row].add(column)
        yield sheet.name, layout


def _ods_layouts(content: Element) -> Iterator[tuple[str, SheetLayout]]:
    filled = [
        (down.stop, across.stop)
        for table in content.iterfind(".//{*}table")
        for cell, down, across in _ods_cells(table)
        if _attribute(cell, "value-type")
    ]
    if filled:
        _check_size(max(rows for rows, _ in filled), max(columns for _, columns in filled))
    struck_styles = {
        _attribute(style, "name")
        for style in content.iterfind(".//{*}style")
        if any(_attribute(part, "text-line-through-style") not in ("", "none") for part in style)
    }
    for table in content.iterfind(".//{*}spreadsheet/{*}table"):
        yield _attribute(table, "name"), _ods_layout(table, struck_styles)


def _ods_layout(table: Element, struck_styles: set[str]) -> SheetLayout:
    layout, column_styles = SheetLayout(), defaultdict[int, str](str)
    for column, across in _spans(table, ".//{*}table-column", "number-columns-repeated"):
        style = _attribute(column, "default-cell-style-name")
        column_styles.update((n, style) for n in across[:MAX_COLUMNS])
        if _attribute(column, "visibility") in _ODS_HIDDEN:
            layout.hidden_columns.update(across[:MAX_COLUMNS])
    for row, down in _spans(table, ".//{*}table-row", "number-rows-repeated"):
        if _attribute(row, "visibility") in _ODS_HIDDEN:
            layout.hidden_rows.update(down[:MAX_ROWS])
    for cell, down, across in _ods_cells(table):
        top, left = down.start, across.start
        if rows := _attribute(cell, "number-rows-spanned"):
            layout.merged.append(((top, left), (top + int(rows) - 1, left)))
        styles = {_attribute(part, "style-name") for part in cell.iter()}
        styles.add(_attribute(cell, "style-name") or column_styles[left])
        if not _attribute(cell, "value-type"):
            if _attribute(cell, "formula") and not len(cell):
                layout.lost[top].add(left)
        elif styles & struck_styles or "error" in cell.attrib.values():
            marked = layout.struck if styles & struck_styles else layout.lost
            for number in down[:MAX_ROWS]:
                marked[number].update(across[:MAX_COLUMNS])
    return layout


def _ods_cells(table: Element) -> Iterator[tuple[Element, range, range]]:
    """Give each cell with the rows and the columns that it is repeated over."""
    for row, down in _spans(table, ".//{*}table-row", "number-rows-repeated"):
        for cell, across in _spans(row, "*", "number-columns-repeated"):
            yield cell, down, across


def _attribute(element: Element, name: str) -> str:
    """Read an attribute, whatever its namespace."""
    return next((v for key, v in element.attrib.items() if key.rpartition("}")[2] == name), "")


def _spans(parent: Element, path: str, repeat: str) -> Iterator[tuple[Element, range]]:
    span = range(0)
    for element in parent.iterfind(path):
        span = range(span.stop, span.stop + int(_attribute(element, repeat) or 1))
        yield element, span
