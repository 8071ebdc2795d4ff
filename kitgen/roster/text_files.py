"""Read a text file of names into rows of cells, whatever its encoding and separator."""

import csv
import io
import re
from collections import Counter
from html.parser import HTMLParser

from kitgen.activity.level import LEVELS
from kitgen.errors import bad_input
from kitgen.roster.rows import HEADER_ROWS, Row, check_row_count, is_data
from kitgen.roster.words import header_score

SEPARATORS = "\t;,|"
_MARKED = ("utf-8-sig", "utf-16", "utf-32")  # a byte-order mark states these
_UNICODE = (*_MARKED, "utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
_WINDOWS = tuple(f"cp{page}" for page in (*range(1250, 1258), 874, 932, 949))
_OTHERS = (*_WINDOWS, "gb18030", "big5hkscs")
# JSON, as a Google Drive shortcut is; other shortcuts; address cards and calendars; a bare link.
_NO_LIST = re.compile(
    r'\s*(?:\{|\[\s*[{"\[]|\[[\w {}-]+\]\s+\w+=|BEGIN:V|https?://\S+\s*$|.{0,300}<plist)', re.DOTALL
)


def decode_text(data: bytes, encoding: str | None) -> tuple[str, str | None]:
    """Give a file's text, and its encoding if that was a guess."""
    import chardet  # in a browser it is a part of its own, fetched for the first list

    if data.startswith((b"%PDF", b"{\\rtf")):
        raise bad_input("roster.pdf" if data.startswith(b"%") else "roster.rich_text")
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_UNICODE + _OTHERS)
    detected = found["encoding"] or "utf-8"
    name = encoding if encoding and detected.lower() not in _MARKED else detected
    try:
        text = data.decode(name).rstrip("\x1a\0")
    except LookupError:
        raise bad_input("roster.unknown_encoding", field="encoding", name=name) from None
    except UnicodeError:
        raise bad_input("roster.broken_text", field="encoding", name=name) from None
    if re.search("[\0-\x08\x0e-\x1a]", text):
        raise bad_input("roster.not_text")
    guess = None if encoding or text.isascii() or name.lower() in _UNICODE else name
    return re.sub("\r*\n|[\r\x85\u2028\u2029]", "\n", text.lstrip("\ufeff")), guess


def read_text_rows(text: str) -> list[Row]:
    if _NO_LIST.match(text):
        raise bad_input("roster.no_list")
    if re.match(r"\s*<(\?xml|!doctype|html|table|head|meta)", text, re.IGNORECASE):
        # Some school systems send a web page or XML and call it .xls.
        table = _MarkupTable()
        table.feed(text)
        check_row_count(len(table.rows))
        return [Row(number, cells) for number, cells in enumerate(table.rows, start=1)]
    text = text.rstrip()
    check_row_count(text.count("\n"))
    lines = text.split("\n")
    if stated := re.fullmatch(r'"?sep=(.)"?[,;\t]*', lines[0], re.IGNORECASE):
        return _split_rows("\n".join(lines[1:]), stated[1], first=2)
    if separator := _choose_separator(lines[:200]):
        # An Excel that splits at ";" pads the lines of a file with commas, if any cell had a ";".
        unpadded = re.sub("(?m)(?<!;);+$", "", text) if separator == "," else text
        return _split_rows(unpadded, separator, first=1)
    return [Row(number, [_unquote(line)]) for number, line in enumerate(lines, start=1)]


def _unquote(line: str) -> str:
    whole = re.fullmatch(r'"((?:[^"]|"")*)"', line.strip())
    return whole[1].replace('""', '"') if whole else line.rstrip(",;")


def _choose_separator(lines: list[str]) -> str | None:
    """Choose the separator that reveals a header, or else one that cuts most lines alike."""
    scores = []
    lines = [line[:5000].rstrip(" ") for line in lines if line.strip()]
    unquoted = [line.replace('"', "") for line in lines[:HEADER_ROWS]]
    for separator in SEPARATORS:
        rows = list(csv.reader(unquoted, delimiter=separator))
        headers = [header_score(row) if len(row) > 1 else 0 for row in rows] or [0]
        # Further down a typed list, "Child, Mark" is a pupil and no header.
        headed = next((n for n, row in zip(headers, rows, strict=False) if len(row) > 1), 0)
        if separator == "," and not (headers[0] or headed > 1) and _commas_are_in_names(lines):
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
    spaced = all(rest.startswith(" ") for rest in rests)
    tabular = ["," in r or is_data(r) or r.strip().lower() in (*LEVELS, "f", "m") for r in rests]
    return spaced and not all(tabular) and not any(line[0] == '"' for line in lines)


def _split_rows(text: str, separator: str, first: int) -> list[Row]:
    rows: list[Row] = []
    reader = csv.reader(io.StringIO(text + "\n\0"), delimiter=separator, skipinitialspace=True)
    try:
        rows.extend(Row(number, cells) for number, cells in enumerate(reader, start=first))
    except csv.Error:
        rows.append(Row(len(rows) + first, []))
    # The end mark stands alone unless an open quote has swallowed it, and every pupil before it.
    if rows[-1].cells != ["\0"]:
        raise bad_input("roster.open_quote", row=rows[-1].number)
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
