"""Write a command that a host can paste into zsh, bash, cmd or PowerShell."""

import re
from collections.abc import Iterable

STAND_IN = "AS-YOU-TYPED-IT"


def command_line(words: Iterable[str]) -> str:
    return " ".join(map(_quoted, words))


def _quoted(word: str) -> str:
    if re.fullmatch(r"[\w./:+-][\w./:=+-]*", word):
        return word
    # All four shells know double quotes, but no spelling of these signs is safe in each of them.
    if re.search(r'["“”„$`%!\\]', word) or not word.isprintable():
        return re.sub(r"(?s)^(--\w+=)?.*", rf"\1{STAND_IN}", word, count=1)
    return f'"{word}"'
