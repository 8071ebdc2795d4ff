"""Read TOML as people save it, and find the line that a value came from."""

import json
import re
import tomllib
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from kitgen.errors import BadInput, bad_input
from kitgen.messages import Message, message
from kitgen.storage.files import read_bytes

MAX_BYTES = 100_000
MAX_NESTING = 8

Where = tuple[str | int, ...]

_WORD_PROCESSOR = {"“”„‘’": "toml.curly_quotes", "\u00a0\u202f": "toml.no_break_space"}
_TOKEN = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#[^\n]*|[\w-]+|\S|\n''',
    re.DOTALL,
)


class TomlFile(NamedTuple):
    name: str
    text: str
    data: dict[str, Any]

    def line_of(self, where: Where) -> tuple[int, int]:
        """Give the line nearest to a value, and how many steps of its path matched."""
        lines = _find_key_lines(self.text)
        depth = next((n for n in range(len(where), 0, -1) if where[:n] in lines), 0)
        return lines.get(where[:depth], 1), depth


def read_toml(path: Path) -> TomlFile:
    raw = read_bytes(path, MAX_BYTES)
    try:
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise bad_input("toml.not_unicode", file=path, line=line) from None
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    try:
        data = tomllib.loads(text)
        too_deep = _nesting(data) > MAX_NESTING
    except RecursionError:
        too_deep = True
    except ValueError as error:
        raise BadInput(_syntax_fault(str(path), text, str(error))) from None
    if too_deep:
        raise bad_input("toml.too_deep", file=path, most=MAX_NESTING)
    return TomlFile(str(path), text, data)


def _nesting(value: object) -> int:
    if isinstance(value, dict):
        value = list(value.values())
    return 1 + max(map(_nesting, value), default=0) if isinstance(value, list) else 0


def _syntax_fault(name: str, text: str, complaint: str) -> Message:
    lines = text.rstrip("\n").split("\n")
    found = re.search(r"at line (\d+)", complaint)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    for signs, code in _WORD_PROCESSOR.items():
        # A sign inside a properly quoted string is prose, and not the cause.
        bare = re.sub(r'"[^"]*"|#.*', "", lines[number - 1])
        if seen := [sign for sign in signs if sign in bare]:
            return message(code, file=name, line=number, signs=" ".join(seen))
    if "Cannot declare" in complaint:
        table = lines[number - 1].strip()[:40]
        return message("toml.table_twice", file=name, line=number, table=table)
    return message("toml.invalid", file=name, line=number, cause=complaint.split(" (at ")[0][:100])


class _Token(NamedTuple):
    text: str
    line: int


def _find_key_lines(text: str) -> dict[Where, int]:
    """Map each table, key and item of valid TOML to its line, since tomllib keeps no positions."""
    lines: dict[Where, int] = {}
    repeats: dict[Where, int] = {}  # the last index of each [[table]]
    table: Where = ()
    tokens = _split_tokens(text)
    while tokens:
        if tokens[0].text != "[":
            _note_pair(tokens, table, lines)
            continue
        line = tokens.popleft().line
        is_repeated = tokens[0].text == "["
        keys, table = _take_keys(tokens, "]"), ()
        if is_repeated:
            tokens.popleft()
        for step, key in enumerate(keys, start=1):
            table += (key,)
            lines.setdefault(table, line)
            if is_repeated and step == len(keys):
                repeats[table] = repeats.get(table, -1) + 1
            if table in repeats:
                table += (repeats[table],)
                lines.setdefault(table, line)
    return lines


def _split_tokens(text: str) -> deque[_Token]:
    tokens, line = deque[_Token](), 1
    for token in _TOKEN.findall(text):
        if token != "\n" and not token.startswith("#"):
            tokens.append(_Token(token, line))
        line += token.count("\n")
    return tokens


def _take_keys(tokens: deque[_Token], end: str) -> list[str]:
    """Take a dotted key, and the sign that ends it."""
    keys = []
    while (text := tokens.popleft().text) != end:
        if text not in ("[", "."):
            keys.append(text.strip("\"'"))
    return keys


def _note_pair(tokens: deque[_Token], table: Where, lines: dict[Where, int]) -> None:
    line, where = tokens[0].line, table
    for key in _take_keys(tokens, "="):
        where += (key,)
        lines.setdefault(where, line)
    _note_value(tokens, where, lines)


def _note_value(tokens: deque[_Token], where: Where, lines: dict[Where, int]) -> None:
    first = tokens.popleft()
    lines.setdefault(where, first.line)
    if first.text not in ("[", "{"):
        # A number or a date may be several tokens.
        while tokens and tokens[0].line == first.line and tokens[0].text not in (",", "]", "}"):
            tokens.popleft()
        return
    index = 0
    while tokens[0].text not in ("]", "}"):
        if tokens[0].text == ",":
            tokens.popleft()
            index += 1
        elif first.text == "[":
            _note_value(tokens, (*where, index), lines)
        else:
            _note_pair(tokens, where, lines)
    tokens.popleft()


def merge_tables(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    merged = dict(under)
    for key, value in over.items():
        both_tables = isinstance(value, dict) and isinstance(under.get(key), dict)
        merged[key] = merge_tables(under[key], value) if both_tables else value
    return merged


def find_texts(value: object, where: Where = ()) -> Iterator[tuple[Where, str]]:
    """Find the text that gets printed."""
    if isinstance(value, str):
        yield where, " ".join(value[:1500].split())
    elif isinstance(value, dict | list):
        for step, part in value.items() if isinstance(value, dict) else enumerate(value):
            if step not in ("layout", "key", "pinned", "extends"):
                yield from find_texts(part, (*where, step))
