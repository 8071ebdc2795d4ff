"""Tidy text as it is read."""

import re
import unicodedata

# Japanese names keep these old forms on purpose, and NFC would swap them for the usual ones.
_NOT_AN_OLD_FORM = re.compile("[^\uf900-\ufaff\U0002f800-\U0002fa1f]+")


def compose_accents(text: str) -> str:
    """Join letters to their accents."""
    return _NOT_AN_OLD_FORM.sub(lambda part: unicodedata.normalize("NFC", part[0]), text)
