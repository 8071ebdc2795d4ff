"""Find the data that ships with kitgen, read users' files within a limit, and write JSON."""

import codecs
import json
from pathlib import Path
from typing import Any

from kitgen.errors import BadInput

_PACKAGE = Path(__file__).parent
# A wheel carries the data inside the package; a checkout keeps it at the root.
_DATA = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent
ASSETS = _DATA / "assets"
TEMPLATES = _DATA / "templates"

_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: Path, limit: int) -> bytes:
    """Read a whole file, but never more than the limit."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        cause = "it is a folder" if path.is_dir() else (error.strerror or "").lower()
        raise BadInput(f"{path}: cannot be read: {cause}. Check the path.") from None
    if len(data) > limit:
        size = f"{limit // 1_000_000} MB" if limit >= 1_000_000 else f"{limit // 1000} kB"
        raise BadInput(f"{path}: the file is over the limit of {size}. Is it the right file?")
    return data


def marked_encoding(data: bytes) -> str | None:
    """Name the encoding that a byte-order mark declares."""
    return next((name for mark, name in _MARKS if data.startswith(mark)), None)


def json_bytes(data: dict[str, Any]) -> bytes:
    """Write a line for each key and for each entry of a list: readable, and quick for a class."""

    def value(item: object) -> str:
        if isinstance(item, list) and item and isinstance(item[0], dict):
            return "[\n  " + ",\n  ".join(json.dumps(e, ensure_ascii=False) for e in item) + "\n ]"
        return json.dumps(item, ensure_ascii=False)

    lines = ",\n".join(f" {json.dumps(key)}: {value(item)}" for key, item in data.items())
    return f"{{\n{lines}\n}}\n".encode(errors="backslashreplace")
