"""Write a command that a host can paste into zsh, bash, cmd or PowerShell, and read one back.

All four know double quotes, but no spelling of some signs is safe in each of them. Those are
written by their Unicode number, as {U+0024} for $, and kitgen's command line reads them back.
"""

import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path

# A shell's own signs, spaces that a page would swallow, and what only looks like a number of ours.
_UNSAFE = re.compile(r'["“”„$`%!\\]|(?<![^ ]) | $|\{(?=U\+)')
_ESCAPED = re.compile(r"\{U\+(?!0+\})((?:10|[0-9A-F])?[0-9A-F]{4})\}")


def command_line(words: Iterable[str]) -> str:
    return " ".join(map(_quote_word, words))


def _quote_word(word: str) -> str:
    if re.fullmatch(r"[\w./:+-][\w./:=+-]*", word, re.ASCII):
        return word
    safe = _UNSAFE.sub(lambda found: _escape_sign(found[0]), word)
    return f'"{escape_signs(safe, str.isprintable)}"'


def escape_signs(command: str, can_show: Callable[[str], bool]) -> str:
    """Write by number each sign of a command that cannot be shown as it is."""
    return "".join(sign if can_show(sign) else _escape_sign(sign) for sign in command)


def _escape_sign(sign: str) -> str:
    return f"{{U+{ord(sign):04X}}}"


def unescape_signs(word: str) -> str:
    return _ESCAPED.sub(lambda found: chr(int(found[1], 16)), word)


def path_word(path: str | Path) -> str:
    """Name a file from the working folder if it is within that, and otherwise in full."""
    whole = Path(os.path.abspath(path))
    word = (whole.relative_to(Path.cwd()) if whole.is_relative_to(Path.cwd()) else whole).as_posix()
    return f"./{word}" if word.startswith(("-", "~")) else word
