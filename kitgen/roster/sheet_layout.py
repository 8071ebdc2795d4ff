"""Find what calamine does not tell of a workbook: its hidden rows and columns."""

import io
import posixpath
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, fromstring


@dataclass(frozen=True)
class SheetLayout:
    """Rows and columns count from 0."""

    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    merged: list[tuple[int, int, int]] = field(default_factory=list)  # first row, column, last row


def sheet_layouts(data: bytes) -> defaultdict[str, SheetLayout]:
    if not data.startswith(b"PK"):
        return defaultdict(SheetLayout, _xls(data))
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        readers = {"content.xml": _ods, "xl/workbook.xml": _xlsx}
        found = (readers[name](archive) for name in archive.namelist() if name in readers)
        return defaultdict(SheetLayout, next(found, ()))


def _attribute(element: Element, name: str) -> str:
    """Read an attribute, whatever its namespace."""
    return next((v for key, v in element.attrib.items() if key.rpartition("}")[2] == name), "")


def _xls(data: bytes) -> Iterator[tuple[str, SheetLayout]]:
    import xlrd

    book = xlrd.open_workbook(file_contents=data, formatting_info=True, logfile=io.StringIO())
    for sheet in book.sheets():
        rows, columns = (
            [range(n, n + 1) for n, line in lines.items() if line.hidden]
            for lines in (sheet.rowinfo_map, sheet.colinfo_map)
        )
        yield sheet.name, SheetLayout(rows, columns)


def _xlsx(archive: zipfile.ZipFile) -> Iterator[tuple[str, SheetLayout]]:
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    files = {link.get("Id"): posixpath.join("/xl", link.get("Target", "")) for link in links}
    for sheet in fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        tree = fromstring(archive.read(files[_attribute(sheet, "id")].lstrip("/")))
        layout, number = SheetLayout(), 0
        for row in tree.iterfind(".//{*}row"):
            number = int(row.get("r", number + 1))
            if row.get("hidden") in ("1", "true"):
                layout.hidden_rows.append(range(number - 1, number))
        for span in tree.iterfind(".//{*}col"):
            if span.get("hidden") in ("1", "true"):
                layout.hidden_columns.append(
                    range(int(span.attrib["min"]) - 1, int(span.attrib["max"]))
                )
        yield sheet.attrib["name"], layout


def _ods(archive: zipfile.ZipFile) -> Iterator[tuple[str, SheetLayout]]:
    def spans(parent: Element, path: str, repeat: str) -> Iterator[tuple[Element, range]]:
        place = 0
        for element in parent.iterfind(path):
            yield element, range(place, place := place + int(_attribute(element, repeat) or 1))

    def is_hidden(element: Element) -> bool:
        return _attribute(element, "visibility") in ("collapse", "filter")

    for table in fromstring(archive.read("content.xml")).iterfind(".//{*}spreadsheet/{*}table"):
        columns = spans(table, ".//{*}table-column", "number-columns-repeated")
        layout = SheetLayout([], [span for column, span in columns if is_hidden(column)])
        for row, down in spans(table, ".//{*}table-row", "number-rows-repeated"):
            layout.hidden_rows.extend([down] * is_hidden(row))
            for cell, across in spans(row, "*", "number-columns-repeated"):
                if rows := _attribute(cell, "number-rows-spanned"):
                    layout.merged.append((down.start, across.start, down.start + int(rows) - 1))
        yield _attribute(table, "name"), layout
