"""Find what calamine does not tell of a workbook: what is hidden, struck through or lost."""

import io
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element, fromstring

from kitgen.roster.rows import MAX_COLUMNS, MAX_ROWS

Place = tuple[int, int]  # a row and a column


@dataclass(frozen=True)
class SheetLayout:
    """Rows and columns count from 0."""

    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    merged: list[tuple[int, int, int]] = field(default_factory=list)  # first row, column, last row
    struck: set[Place] = field(default_factory=set)
    lost: set[Place] = field(default_factory=set)  # errors, and formulas with no saved value


def sheet_layouts(data: bytes) -> dict[str, SheetLayout]:
    """Give each sheet's layout. A sheet is missing if only its values can be read."""
    if not data.startswith(b"PK"):
        return dict(_xls(data))
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "content.xml" in archive.namelist():
            return dict(_ods(fromstring(archive.read("content.xml"))))
    try:
        # openpyxl warns of every feature that it would lose on saving.
        with warnings.catch_warnings(action="ignore"):
            return dict(_xlsx(data))
    # Some school systems write styles that break the standard, and openpyxl then raises anything.
    except Exception:
        return {}


def _xlsx(data: bytes) -> Iterator[tuple[str, SheetLayout]]:
    from openpyxl import load_workbook

    # A workbook opens with its formulas or with their saved values, and never with both.
    saved = load_workbook(io.BytesIO(data), data_only=True, rich_text=True, keep_links=False)
    typed: Any = load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
    for sheet in saved.worksheets:
        layout = SheetLayout(
            [range(n - 1, n) for n, row in sheet.row_dimensions.items() if row.hidden],
            [
                range(span.min - 1, span.max)
                for span in sheet.column_dimensions.values()
                if span.hidden and span.min and span.max
            ],
        )
        typed[sheet.title].reset_dimensions()  # an export may misstate them
        for source in (c for row in typed[sheet.title].rows for c in row if c.value is not None):
            cell, place = sheet.cell(source.row, source.column), (source.row - 1, source.column - 1)
            # A formula that came to "" is saved as text, and one never worked out as no number.
            unsaved = source.data_type == "f" and cell.value is None and cell.data_type == "n"
            if unsaved or cell.data_type == "e":
                layout.lost.add(place)
            runs = cell.value if isinstance(cell.value, list) else []
            if any(hasattr(part, "font") and part.font.strike for part in (cell, *runs)):
                layout.struck.add(place)
        yield sheet.title, layout


def _xls(data: bytes) -> Iterator[tuple[str, SheetLayout]]:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    for sheet in book.sheets():
        rows, columns = (
            [range(n, n + 1) for n, line in lines.items() if line.hidden]
            for lines in (sheet.rowinfo_map, sheet.colinfo_map)
        )
        layout = SheetLayout(rows, columns)
        for row, cells in enumerate(sheet.get_rows()):
            for column, cell in enumerate(cells):
                runs = sheet.rich_text_runlist_map.get((row, column), ())
                fonts = [book.xf_list[cell.xf_index].font_index, *(font for _, font in runs)]
                if any(book.font_list[font].struck_out for font in fonts):
                    layout.struck.add((row, column))
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    layout.lost.add((row, column))
        yield sheet.name, layout


def _ods(content: Element) -> Iterator[tuple[str, SheetLayout]]:
    struck_styles = {
        _attribute(style, "name")
        for style in content.iterfind(".//{*}style")
        if any(_attribute(part, "text-line-through-style") not in ("", "none") for part in style)
    }
    for table in content.iterfind(".//{*}spreadsheet/{*}table"):
        layout, column_styles = SheetLayout(), defaultdict[int, str](str)
        for column, across in _spans(table, ".//{*}table-column", "number-columns-repeated"):
            style = _attribute(column, "default-cell-style-name")
            column_styles.update((n, style) for n in across[:MAX_COLUMNS])
            if _is_hidden(column):
                layout.hidden_columns.append(across)
        for row, down in _spans(table, ".//{*}table-row", "number-rows-repeated"):
            if _is_hidden(row):
                layout.hidden_rows.append(down)
            for cell, across in _spans(row, "*", "number-columns-repeated"):
                if rows := _attribute(cell, "number-rows-spanned"):
                    layout.merged.append((down.start, across.start, down.start + int(rows) - 1))
                own_style = _attribute(cell, "style-name") or column_styles[across.start]
                styles = {own_style, *(_attribute(part, "style-name") for part in cell.iter())}
                places = ((r, c) for r in down[:MAX_ROWS] for c in across[:MAX_COLUMNS])
                if not _attribute(cell, "value-type"):
                    if _attribute(cell, "formula") and not len(cell):
                        layout.lost.add((down.start, across.start))
                elif styles & struck_styles:
                    layout.struck.update(places)
                elif "error" in cell.attrib.values():
                    layout.lost.update(places)
        yield _attribute(table, "name"), layout


def _attribute(element: Element, name: str) -> str:
    """Read an attribute, whatever its namespace."""
    return next((v for key, v in element.attrib.items() if key.rpartition("}")[2] == name), "")


def _spans(parent: Element, path: str, repeat: str) -> Iterator[tuple[Element, range]]:
    place = 0
    for element in parent.iterfind(path):
        yield element, range(place, place := place + int(_attribute(element, repeat) or 1))


def _is_hidden(element: Element) -> bool:
    return _attribute(element, "visibility") in ("collapse", "filter")
