"""Compare spellings."""

import re
import unicodedata


def normalise(text: str) -> str:
    """Lose case, accents and punctuation, and part the words of camelCase."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", text[:300])
    bare = "".join(s for s in unicodedata.normalize("NFKD", spaced) if not unicodedata.combining(s))
    return " ".join(re.findall(r"[^\W_]+", bare.casefold()))
