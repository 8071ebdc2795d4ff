"""Lay a headed table out as an xlsx workbook, in which every cell is text."""

import io
import zipfile
from collections.abc import Mapping, Sequence
from datetime import datetime

from openpyxl import Workbook
from openpyxl.styles import Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.writer.excel import ExcelWriter

from kitgen.storage.files import zip_bytes

TEXT_FORMAT = "@"
SPARE_ROWS = 200  # below the pupils, with the same drop-downs
LEAST_WIDTHS = {"name": 28, "apart": 28, "group": 14, "answers": 16, "note": 28}  # in characters
NO_DATE = datetime(1980, 1, 1)  # the earliest that a zip file can hold


def workbook_bytes(
    name: str,
    rows: Sequence[Sequence[str]],
    drop_downs: Mapping[str, Sequence[str]],
    tips: Mapping[str, str],
) -> bytes:
    """Write rows, of which the first is the header. The `drop_downs` and `tips` are by column."""
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes, sheet.print_title_rows = name, "A2", "1:1"
    sheet.page_setup.orientation = "landscape"
    for place, texts in enumerate(zip(*rows, strict=True)):
        letter, title = get_column_letter(place + 1), texts[0]
        for number, text in enumerate(texts, start=1):
            cell = sheet.cell(number, place + 1, text or None)
            # openpyxl would take "=Ada" for a formula.
            cell.data_type, cell.number_format = "s" if text else "n", TEXT_FORMAT
        sheet[f"{letter}1"].font = Font(name="Calibri", size=11, bold=True)
        sheet[f"{letter}1"].fill = PatternFill("solid", fgColor="E6E6E6")
        column = sheet.column_dimensions[letter]
        column.width = min(60, max(LEAST_WIDTHS.get(title, 11), max(map(len, texts)) + 2))
        column.number_format = TEXT_FORMAT
        if words := ",".join(drop_downs.get(title, ())):
            drop_down = DataValidation("list", formula1=f'"{words}"', allow_blank=True)
            drop_down.add(f"{letter}2:{letter}{len(texts) + SPARE_ROWS}")
            sheet.add_data_validation(drop_down)
        elif title in tips:
            tip = DataValidation(prompt=tips[title], showInputMessage=True)
            tip.add(f"{letter}2:{letter}{len(texts)}")
            sheet.add_data_validation(tip)
    return _save_undated(book)


def _save_undated(book: Workbook) -> bytes:
    """Save a workbook without the time of day, so that the same list gives the same file."""
    book.properties.creator = "kitgen"
    book.properties.created = book.properties.modified = NO_DATE
    dated = io.BytesIO()
    ExcelWriter(book, zipfile.ZipFile(dated, "w")).save()
    with zipfile.ZipFile(dated) as source:
        return zip_bytes({name: source.read(name) for name in source.namelist()})
