"""Read TOML as people save it, and find the line that a value came from."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kitgen.errors import BadInput
from kitgen.files import marked_encoding, read_bytes

MAX_BYTES = 100_000
MAX_NESTING = 8

Where = tuple[str | int, ...]

_WORD_PROCESSOR = {
    "“”„‘’": 'curly quotes, as a word processor types them. Retype them as straight quotes (")',
    "\u00a0\u202f": "a no-break space. Retype it as an ordinary space",
}
_TOKEN = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#[^\n]*|[\w-]+|\S|\n''',
    re.DOTALL,
)


@dataclass(frozen=True)
class TomlFile:
    name: str
    text: str
    data: dict[str, Any]

    def line_of(self, where: Where) -> tuple[int, int]:
        """Give the line nearest to a value, and how many steps of its path matched."""
        lines = _key_lines(self.text)
        depth = next((n for n in range(len(where), 0, -1) if where[:n] in lines), 0)
        return lines.get(where[:depth], 1), depth


def read_toml(path: Path) -> TomlFile:
    raw = read_bytes(path, MAX_BYTES)
    try:
        text = raw.decode(marked_encoding(raw) or "utf-8")
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise BadInput(
            f"{path}, line {line}: the file is not UTF-8 text. Save it again with UTF-8 encoding."
        ) from None
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    try:
        data = tomllib.loads(text)
        too_deep = _nesting(data) > MAX_NESTING
    except RecursionError:
        too_deep = True
    except ValueError as error:
        raise BadInput(_syntax_fault(str(path), text, str(error))) from None
    if too_deep:
        raise BadInput(f"{path}: values are nested over {MAX_NESTING} deep. Remove some brackets.")
    return TomlFile(str(path), text, data)


def _nesting(value: object) -> int:
    if isinstance(value, dict):
        value = list(value.values())
    return 1 + max(map(_nesting, value), default=0) if isinstance(value, list) else 0


def _syntax_fault(name: str, text: str, complaint: str) -> str:
    lines = text.rstrip("\n").split("\n")
    found = re.search(r"at line (\d+)", complaint)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    for signs, advice in _WORD_PROCESSOR.items():
        # A sign inside a properly quoted string is prose, and not the cause.
        bare = re.sub(r'"[^"]*"|#.*', "", lines[number - 1])
        if seen := [sign for sign in signs if sign in bare]:
            shown = "".join(f"{sign} " for sign in seen if not sign.isspace())
            return f"{name}, line {number}: this line has {shown}{advice}."
    if "Cannot declare" in complaint:
        return (
            f"{name}, line {number}: {lines[number - 1].strip()[:40]} comes twice. Merge the two, "
            "or head each block of a list with double brackets, as in [[piles]]."
        )
    cause = complaint.split(" (at ")[0][:100]
    return (
        f"{name}, line {number}: this is not valid TOML ({cause}). "
        'Write each setting once, as key = value, with text in "straight quotes".'
    )


def _key_lines(text: str) -> dict[Where, int]:
    """Map each table and key of valid TOML to its line, since tomllib keeps no positions."""
    lines: dict[Where, int] = {}
    seen: dict[Where, int] = {}
    table: Where = ()
    for number, tokens in _statements(text):
        head = tokens if tokens[0] == "[" else tokens[: tokens.index("=")]
        keys = [token.strip("\"'") for token in head if token not in "[]."]
        where: Where = () if tokens[0] == "[" else table
        for step, key in enumerate(keys, start=1):
            where += (key,)
            lines.setdefault(where, number)
            if step == len(keys) and tokens[:2] == ["[", "["]:
                seen[where] = seen.get(where, -1) + 1
            if where in seen:
                where += (seen[where],)
                lines.setdefault(where, number)
        if tokens[0] == "[":
            table = where
    return lines


def _statements(text: str) -> list[tuple[int, list[str]]]:
    """Split TOML into headers and assignments, each with its first line."""
    statements: list[tuple[int, list[str]]] = []
    number, depth, fresh = 1, 0, True
    for token in _TOKEN.findall(text):
        if token == "\n":
            fresh = depth == 0
        elif not token.startswith("#"):
            if fresh:
                statements.append((number, []))
                fresh = False
            statements[-1][1].append(token)
            depth += (token in ("[", "{")) - (token in ("]", "}"))
        number += token.count("\n")
    return statements
