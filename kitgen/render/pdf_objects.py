"""The syntax of a PDF file: numbered objects, and the table that says where each one is."""

from collections.abc import Iterable
from hashlib import sha256
from itertools import accumulate

_HEADER = b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n"  # the second line tells programs that it is not text
_SYNTAX = frozenset("\\(){}")  # of PDF's strings, and of the templates of tags


def format_string(text: str) -> str:
    if text.isascii() and text.isprintable() and _SYNTAX.isdisjoint(text):
        return f"({text})"
    return f"<FEFF{text.encode('utf-16-be').hex()}>"


def format_references(numbers: Iterable[int]) -> str:
    return "[" + " ".join([f"{number} 0 R" for number in numbers]) + "]"


class PdfObjects:
    def __init__(self) -> None:
        self._data = bytearray(_HEADER)
        self._offsets: list[int] = []  # of object 1, object 2 and so on

    def reserve(self, count: int) -> range:
        """Number some objects before they are written, so that others can refer to them."""
        first = len(self._offsets) + 1
        self._offsets += [0] * count
        return range(first, first + count)

    def write(self, first: int, *bodies: str) -> None:
        """Write objects whose numbers run on from the first."""
        texts = [f"{number} 0 obj\n{body}\nendobj\n" for number, body in enumerate(bodies, first)]
        *offsets, _ = accumulate(map(len, texts), initial=len(self._data))
        self._offsets[first - 1 : first - 1 + len(texts)] = offsets
        self._data += "".join(texts).encode("latin-1")

    def add(self, body: str) -> int:
        (number,) = self.reserve(1)
        self.write(number, body)
        return number

    def add_stream(self, data: bytes, entries: str = "", is_compressed: bool = True) -> int:
        if is_compressed:
            entries += "/Filter/FlateDecode"
        text = data.decode("latin-1")
        return self.add(f"<<{entries}/Length {len(data)}>>\nstream\n{text}\nendstream")

    def finish(self, catalog: int, info: int) -> bytes:
        size, digest = len(self._offsets) + 1, sha256(self._data).hexdigest()[:32]
        table = "".join([f"{offset:010} 00000 n \n" for offset in self._offsets])
        self._data += (
            f"xref\n0 {size}\n0000000000 65535 f \n{table}trailer\n"
            f"<</Size {size}/Root {catalog} 0 R/Info {info} 0 R/ID[<{digest}><{digest}>]>>\n"
            f"startxref\n{len(self._data)}\n%%EOF\n"
        ).encode()
        return bytes(self._data)
