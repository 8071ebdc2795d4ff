"""Write a headed table for a spreadsheet, as CSV or xlsx, so that no cell becomes a formula."""

import csv
import io
import re
from collections.abc import Mapping, Sequence

# A spreadsheet takes such a cell of a CSV file for a formula, unless an apostrophe opens it.
_FORMULA = re.compile(r"'*[-=+@]")


def table_text(rows: Sequence[Sequence[str]]) -> str:
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    for row in rows:
        writer.writerow("'" + text if _FORMULA.match(text) else text for text in row)
    return file.getvalue()


def table_file(
    name: str,
    rows: Sequence[Sequence[str]],
    ending: str,
    drop_downs: Mapping[str, Sequence[str]],
    tips: Mapping[str, str],
) -> bytes:
    """Write the kind of file that has this ending."""
    if ending.lower() != ".xlsx":
        # Without its mark, a spreadsheet does not take the file for Unicode.
        return table_text(rows).encode("utf-8-sig")
    from kitgen.roster.write_workbook import workbook_bytes  # openpyxl is slow to import

    return workbook_bytes(name, rows, drop_downs, tips)


def without_apostrophe(text: str) -> str:
    """Take off the apostrophe that kept a cell of a CSV file from being a formula."""
    return text.removeprefix("'") if _FORMULA.match(text) else text
