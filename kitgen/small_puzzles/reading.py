"""Read what the small families' typed text has in common."""

import re

from kitgen.errors import BadInput, bad_input
from kitgen.text import plain_text

_BETWEEN = r"\s*(?:-+>?|[–—−>→]|\bto\b|\s)\s*"


def split_rows(layout: str) -> list[list[str]]:
    """Split a layout at each "/" or line's end, and then into words."""
    return [row.split() for row in re.split(r"\s*/\s*|\s*\n\s*", layout.strip())]


def read_pair(text: str, item: str) -> tuple[str, str] | None:
    """Read a move such as "4-1", "4 to 1" or "from 4 to 1", whose two ends match a pattern."""
    found = re.fullmatch(rf"(?:from )?({item}){_BETWEEN}({item})\.?", plain_text(text).strip())
    return (found[1], found[2]) if found else None


def not_a_move(text: str, like: str) -> BadInput:
    return bad_input("small.not_a_move", text=text, like=like)
