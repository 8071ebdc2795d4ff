"""Read a text file of names into rows of cells, whatever its encoding and separator."""

import codecs
import csv
import io
import re
from collections import Counter
from html.parser import HTMLParser
from pathlib import Path
from typing import NamedTuple

from kitgen.activity.level import LEVELS
from kitgen.errors import BadInput
from kitgen.messages import Message, message
from kitgen.roster.headers import header_score
from kitgen.storage.reading import marked_encoding

MAX_ROWS = 50_000
SEPARATORS = "\t;,|"
GLANCE = 40  # rows in which a header may stand


class Row(NamedTuple):
    number: int
    cells: list[str]


def too_many_rows(path: Path) -> BadInput:
    return BadInput(message("roster.too_many_rows", file=path, most=MAX_ROWS))


def decoded(path: Path, data: bytes, encoding: str | None, notices: list[Message]) -> str:
    if data.startswith((b"%PDF", b"{\\rtf")):
        kind = "a PDF" if data.startswith(b"%") else "rich text (RTF)"
        raise BadInput(message("roster.other_kind", file=path, kind=kind))
    chosen = marked_encoding(data) or encoding or _unmarked_utf16(data)
    try:
        text = data.decode(chosen or "utf-8")
    except LookupError:
        raise BadInput(message("roster.unknown_encoding", field="encoding", name=chosen)) from None
    except UnicodeError:
        # Sound UTF-8 elsewhere in the file means that it is damaged, not that it is Western.
        if chosen or (not data.decode("utf-8", "ignore").isascii() and _mostly_utf8(data)):
            raise BadInput(
                message("roster.broken_text", file=path, name=chosen or "UTF-8")
            ) from None
        text = data.decode("cp1252", "replace")
        notices.append(message("roster.not_unicode", file=path))
    text = text.rstrip("\x1a\0")
    if re.search("[\0-\x08\x0e-\x1a]", text):
        raise BadInput(message("roster.not_text", file=path))
    return re.sub("\r*\n|[\r\x85\u2028\u2029]", "\n", text.lstrip(codecs.BOM_UTF8.decode()))


def _mostly_utf8(data: bytes) -> bool:
    text = data.decode("utf-8", "replace")
    return 2 * text.count("\ufffd") <= sum(not sign.isascii() for sign in text)


def _unmarked_utf16(data: bytes) -> str | None:
    even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
    if max(even, odd) < max(2, 8 * min(even, odd)):
        return None
    return "utf-16-be" if even > odd else "utf-16-le"


def text_rows(path: Path, text: str) -> list[Row]:
    if re.match(r"\s*<(\?xml|!doctype|html|table|head|meta)", text, re.IGNORECASE):
        # Some school systems send a web page or XML and call it .xls.
        table = _MarkupTable()
        table.feed(text)
        if len(table.rows) > MAX_ROWS:
            raise too_many_rows(path)
        return [Row(number, cells) for number, cells in enumerate(table.rows, start=1)]
    text = text.rstrip()
    if text.count("\n") > MAX_ROWS:
        raise too_many_rows(path)
    lines = text.split("\n")
    if stated := re.fullmatch(r'"?sep=(.)"?[,;\t]*', lines[0], re.IGNORECASE):
        return _split(path, "\n".join(lines[1:]), stated[1], first=2)
    if separator := _separator(lines[:200]):
        return _split(path, text, separator, first=1)
    return [Row(number, [_unquoted(line)]) for number, line in enumerate(lines, start=1)]


def _unquoted(line: str) -> str:
    whole = re.fullmatch(r'"((?:[^"]|"")*)"', line.strip())
    return whole[1].replace('""', '"') if whole else line.rstrip(",;")


def _separator(lines: list[str]) -> str | None:
    """Choose the separator that reveals a header, or else one that cuts most lines alike."""
    scores = []
    lines = [line[:5000].rstrip(" ") for line in lines if line.strip()]
    for separator in SEPARATORS:
        rows = list(
            csv.reader((line.replace('"', "") for line in lines[:GLANCE]), delimiter=separator)
        )
        headers = [header_score(row) if len(row) > 1 else 0 for row in rows] or [0]
        if separator == "," and max(headers) < 2 and not headers[0] and _commas_are_in_names(lines):
            continue
        widths = Counter(len(row) for row in csv.reader(lines, delimiter=separator) if len(row) > 1)
        alike = max(widths.values(), default=0)
        if (max(headers) and alike) or 2 * alike >= len(lines) > 0:
            scores.append((max(headers), alike, -SEPARATORS.index(separator), separator))
    return max(scores)[-1] if scores else None


def _commas_are_in_names(lines: list[str]) -> bool:
    """Tell a typed list of "Lee, Anna" from a table."""
    if not lines or ("," not in lines[0] and header_score(lines[:1])):
        return True
    rests = [line.rstrip(",").partition(",")[2] for line in lines if "," in line.rstrip(",")]
    spaced = all(rest.startswith(" ") for rest in rests) and not any(
        line[0] == '"' for line in lines
    )
    tabular = [
        "," in rest or re.search("[0-9@]", rest) or rest.strip().lower() in (*LEVELS, "f", "m")
        for rest in rests
    ]
    return spaced and not all(tabular)


def _split(path: Path, text: str, separator: str, first: int) -> list[Row]:
    rows: list[Row] = []
    reader = csv.reader(io.StringIO(text + "\n\0"), delimiter=separator, skipinitialspace=True)
    try:
        rows.extend(Row(number, cells) for number, cells in enumerate(reader, start=first))
    except csv.Error:
        rows.append(Row(len(rows) + first, []))
    # The end mark stands alone unless an open quote has swallowed it, and every pupil before it.
    if rows[-1].cells != ["\0"]:
        raise BadInput(message("roster.open_quote", file=path, row=rows[-1].number))
    return rows[:-1]


class _MarkupTable(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[str]] = []
        self._in_cell = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("tr", "row"):
            self.rows.append([])
            self._in_cell = False
        elif tag in ("td", "th", "cell") and self.rows:
            place = dict(attrs).get("ss:index") or ""
            if re.fullmatch("[0-9]{1,3}", place):
                self.rows[-1] += [""] * (int(place) - 1 - len(self.rows[-1]))
            self.rows[-1].append("")
            self._in_cell = True
        elif tag == "br":
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        self._in_cell = self._in_cell and tag not in ("td", "th", "cell", "table")

    def handle_data(self, data: str) -> None:
        if self._in_cell:
            self.rows[-1][-1] += data
