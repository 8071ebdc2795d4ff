"""The errors a user can meet. Each message says where, what, and what to do."""

import difflib
from collections.abc import Iterable


class KitgenError(Exception):
    """Anything that kitgen refuses to do."""

    exit_status = 2


class BadInput(KitgenError):
    """A file, a layout or an option is at fault, or the output cannot be written."""


class NoKey(KitgenError):
    """The deal is unsolvable, or no solution was found within the bound."""

    exit_status = 1


def nearest(word: str, known: Iterable[str]) -> str | None:
    """Find the known word that a slip of the fingers could have turned into this one."""
    folded = {name.casefold(): name for name in known}
    word = word.casefold()[:80]
    close = difflib.get_close_matches(word, folded, n=1, cutoff=0.6)
    close = close or [name for name in folded if len(word) > 2 and word in name]
    return folded[close[0]] if close else None


def choose_from(word: str, known: Iterable[str]) -> str:
    """Word the mend for an unknown name: the nearest one, then all of them."""
    names = list(known)
    guess = nearest(word, names)
    listing = f"Use one of: {', '.join(names)}."
    return f'Did you mean "{guess}"? {listing}' if guess else listing


def quoted(value: object) -> str:
    """Quote a user's value in a message, cut short and with no control characters."""
    text = "".join(c if c.isprintable() else " " for c in str(value)[:61])
    text = text if len(text) <= 60 else text[:57] + "..."
    if isinstance(value, bool):
        return text.lower()
    return f'"{text}"' if isinstance(value, str) else text
