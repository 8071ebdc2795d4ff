"""Read what a pupil needs: whom to sit apart from, large print, or another language."""

import difflib
import re
from collections.abc import Collection, Iterator, Sequence
from typing import Literal

from kitgen.errors import BadInput
from kitgen.messages import message
from kitgen.roster.entries import Entry, told_apart
from kitgen.roster.names import given_first, tidied
from kitgen.storage.languages import language_codes, language_names, named_codes
from kitgen.wording.spelling import normalised

_YES = ("yes", "y", "x", "true", "1", "large", "large print", "✓", "✔")
_NO = ("", "no", "n", "false", "0", "-", "none", "n/a")


def read_print(row: int, word: str) -> Literal["large"] | None:
    if word.lower() not in ("", "large"):
        fix = message("roster.large_or_empty")
        raise BadInput(message("roster.bad_value", row=row, column="print", word=word, fix=fix))
    return "large" if word else None


def is_ticked(row: int, word: str) -> bool:
    """Read a cell under "Large print"."""
    if word.lower() not in (*_YES, *_NO):
        fix = message("roster.yes_or_no")
        raise BadInput(
            message("roster.bad_value", row=row, column="large print", word=word, fix=fix)
        )
    return word.lower() in _YES


def language_called(word: str) -> str | None:
    """Give the code of a language, from its code or any of its names."""
    known = (c for c in language_codes() for name in (c, *language_names(c)) if _alike(name, word))
    return next(known, None) if word else None


def _alike(name: str, word: str) -> bool:
    return normalised(name) == normalised(word)


def read_language(row: int, word: str) -> str | None:
    if word and not language_called(word):
        fix = message("choices.all", known=named_codes())
        raise BadInput(message("roster.bad_value", row=row, column="language", word=word, fix=fix))
    return language_called(word)


def with_apart(
    entries: Sequence[Entry],
    cells: Sequence[tuple[int, str]],
    remembered: Collection[str],
    as_typed: bool = False,
) -> Iterator[Entry]:
    """Find the pupils that each entry's cell names. Each cell comes with its row.

    A cell may name someone whom the class has `remembered`, though the list's own names win.
    A cell `as_typed` by a teacher may also have "Li, Ben", or commas between its names.
    """
    labels = told_apart(entries)
    own_names = {label.casefold(): label for label in labels}
    others = [name for name in sorted(remembered) if name.casefold() not in own_names]
    known = {name.casefold(): name for name in others} | own_names
    known |= {name: name for name in (*others, *labels)}

    def pupil(row: int, own: str, name: str) -> str:
        if not (found := known.get(name) or known.get(name.casefold())):
            close = difflib.get_close_matches(name, labels, n=1)
            close = close or [label for label in labels if name.casefold() in label.casefold()]
            fix = message("class.close_names", names=close[:3]) if close else None
            fix = fix or message("roster.whole_names")
            raise BadInput(message("roster.unknown_pupil", row=row, name=name, fix=fix))
        if found == own:
            raise BadInput(message("roster.apart_from_self", row=row, name=name))
        return found

    def typed_names(text: str) -> list[str]:
        for whole in text, *given_first([text], False):
            if whole.casefold() in known:
                return [whole]
        return [name for name in re.split(" ?(?:[,&/]| and ) ?", text) if name.lower() not in _NO]

    for entry, own, (row, text) in zip(entries, labels, cells, strict=True):
        names = [text] if text in known else [*filter(None, map(tidied, text.split(";")))]
        names = [name for part in names for name in typed_names(part)] if as_typed else names
        yield entry._replace(apart=tuple(dict.fromkeys(pupil(row, own, name) for name in names)))
