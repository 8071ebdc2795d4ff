"""Check each finished PDF from its bytes alone, by following its references as a viewer would.

This reads only the syntax that pdf_objects.py writes. Importing a general reader and parsing with
it would add an eighth to the time that a class takes.
"""

import re
import zlib
from collections.abc import Iterator

from kitgen import progress
from kitgen.messages import Message, message
from kitgen.render.print_checks import Misprint
from kitgen.render.writer import Pdf

_REFERENCE = re.compile(rb"(\d+) 0 R")
_END_OF_DICTIONARY = re.compile(rb"\n(stream|endobj)\n")


def read_back(pdf: Pdf) -> Pdf:
    try:
        fault = next(_find_faults(_Reader(pdf.data), pdf.pages), None)
    except (ValueError, LookupError, zlib.error) as error:
        fault = message("read_back.unopenable", cause=str(error))
    if fault:
        raise Misprint(message("read_back.failed", pdf=pdf.file, cause=fault))
    return pdf


def _find(pattern: bytes, text: bytes) -> bytes:
    found = re.search(pattern, text, re.DOTALL)
    if not found:
        raise ValueError(f"nothing matches {pattern.decode()}")
    return found[1]


def _find_number(key: bytes, dictionary: bytes) -> int:
    """Give the number after a key: its value, or that of the first object that it refers to."""
    return int(_find(key + rb"[ \[]+(\d+)", dictionary))


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._data = data
        table_start = int(_find(rb"startxref\n(\d+)\n%%EOF\n$", data[-40:]))
        table, self.trailer = data[table_start:].split(b"trailer")
        offsets = re.findall(rb"\n(\d{10}) 00000 n ", table)
        self._offsets = dict(enumerate(map(int, offsets), start=1))
        if not table.startswith(b"xref\n0 %d\n" % (len(offsets) + 1)):
            raise ValueError("its table of objects is damaged")
        for number, offset in self._offsets.items():
            if not data.startswith(b"%d 0 obj\n" % number, offset):
                raise ValueError(f"object {number} is missing")

    def read_object(self, number: int) -> bytes:
        """Read an object, as far as its stream if it has one."""
        progress.poll()
        end = _END_OF_DICTIONARY.search(self._data, self._offsets[number])
        return self._data[self._offsets[number] : end.end() if end else None]

    def follow(self, key: bytes, dictionary: bytes) -> bytes:
        return self.read_object(_find_number(key, dictionary))

    def read_stream(self, number: int) -> bytes:
        dictionary = self.read_object(number)
        start = self._offsets[number] + len(dictionary)
        end = start + _find_number(b"/Length", dictionary)
        if not self._data.startswith(b"\nendstream", end):
            raise ValueError(f"stream {number} has the wrong length")
        return zlib.decompress(self._data[start:end])


def _find_faults(reader: _Reader, drawn: int) -> Iterator[Message]:
    catalog, info = reader.follow(b"/Root", reader.trailer), reader.follow(b"/Info", reader.trailer)
    tree = reader.follow(b"/Pages", catalog)
    pages = [reader.read_object(int(number)) for number in _REFERENCE.findall(tree)]
    for found in len(pages), _find_number(b"/Count", tree):
        if found != drawn:
            yield message("read_back.pages", found=found, drawn=drawn)
    if not (re.search(rb"/Title[(<][^)]", info) and re.search(rb"/Lang\(\w", catalog)):
        yield message("read_back.untitled")
    if b"/StructTreeRoot " not in catalog:
        yield message("read_back.untagged")
    if b"/PrintScaling/None" not in catalog:
        yield message("read_back.scaled")
    checked = set()  # copies of a page share its content, and all pages share their fonts
    for number, page in enumerate(pages, start=1):
        content = _find_number(b"/Contents", page)
        fonts = _find_number(b"/Font", reader.follow(b"/Resources", page))
        if content not in checked and not reader.read_stream(content).strip():
            yield message("read_back.empty_page", page=number)
        if fonts not in checked:
            listed = _REFERENCE.findall(reader.read_object(fonts))
            if not all(_is_embedded(reader, reader.read_object(int(font))) for font in listed):
                yield message("read_back.font", page=number)
        checked |= {content, fonts}


def _is_embedded(reader: _Reader, font: bytes) -> bool:
    if b"/DescendantFonts" in font:  # a page copied from an older PDF has none
        font = reader.follow(b"/DescendantFonts", font)
    descriptor = reader.follow(b"/FontDescriptor", font)
    if b"/FontFile2" not in descriptor:
        return False
    return bool(reader.read_stream(_find_number(b"/FontFile2", descriptor)))
