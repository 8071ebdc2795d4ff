"""Tidy text as keyboards, files and PDFs give it, so that spellings can be compared."""

import re
import unicodedata

# Japanese names keep these old forms on purpose, and NFC would swap them for the usual ones.
_NOT_AN_OLD_FORM = re.compile("[^\uf900-\ufaff\U0002f800-\U0002fa1f]+")


def compose_accents(text: str) -> str:
    """Join letters to their accents."""
    return _NOT_AN_OLD_FORM.sub(lambda part: unicodedata.normalize("NFC", part[0]), text)


def strip_marks(text: str) -> str:
    """Drop what cannot be seen, such as direction marks, and make each space a plain one."""
    return " ".join("".join(c for c in text if unicodedata.category(c) != "Cf").split())


def plain_text(text: str) -> str:
    """Give text in one spelling: lower case, with no ligatures, and with the digits 0 to 9."""
    letters = unicodedata.normalize("NFKC", strip_marks(text)).casefold()
    return "".join(str(int(c)) if c.isdecimal() else c for c in letters)


def normalise(text: str) -> str:
    """Lose case, accents and punctuation, and part the words of camelCase."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", text[:300])
    bare = "".join(s for s in unicodedata.normalize("NFKD", spaced) if not unicodedata.combining(s))
    return " ".join(re.findall(r"[^\W_]+", bare.casefold()))


def tidy_text(text: str) -> str:
    """Drop what prints as nothing, but keep the joiners that Persian and Indic names need."""
    if not text.isascii() or not text.isprintable():
        unseen = {sign for sign in text if unicodedata.category(sign) in ("Cc", "Cf", "Cs")}
        dropped = {sign for sign in unseen if not sign.isspace()} - set("\u200c\u200d")
        text = "".join(sign for sign in compose_accents(text) if sign not in dropped)
    return " ".join(text.split())
