"""Undo what a keyboard or a PDF does to text on its way back to kitgen."""

import unicodedata


def strip_marks(text: str) -> str:
    """Drop what cannot be seen, such as direction marks, and make each space a plain one."""
    return " ".join("".join(c for c in text if unicodedata.category(c) != "Cf").split())


def plain_text(text: str) -> str:
    """Give text in one spelling: lower case, with no ligatures, and with the digits 0 to 9."""
    letters = unicodedata.normalize("NFKC", strip_marks(text)).casefold()
    return "".join(str(int(c)) if c.isdecimal() else c for c in letters)
