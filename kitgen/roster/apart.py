"""Find the pupils whom an `apart` cell names."""

import difflib
import re
from collections.abc import Collection, Iterator, Sequence

from kitgen.errors import BadInput, bad_input
from kitgen.messages import message
from kitgen.roster.entries import number_namesakes
from kitgen.roster.names import put_given_names_first
from kitgen.text import tidy_text

NO_WORDS = ("", "no", "n", "false", "0", "-", "none", "n/a")


def resolve_apart(
    names: Sequence[str],
    cells: Sequence[tuple[int, str]],
    remembered: Collection[str],
    as_typed: bool = False,
) -> Iterator[tuple[str, ...]]:
    """Give the printed names in each pupil's cell. Each cell comes with its row's number.

    A cell may name someone whom the class has `remembered`, though the list's own names win.
    A cell `as_typed` by a teacher may also have "Li, Ben", or commas between its names.
    """
    printed = number_namesakes(names)
    on_list = {name.casefold(): name for name in printed}
    others = [name for name in sorted(remembered) if name.casefold() not in on_list]
    known = {name.casefold(): name for name in others} | on_list
    known |= {name: name for name in (*others, *printed)}
    for own_name, (row, text) in zip(printed, cells, strict=True):
        typed = [text] if text in known else [tidy_text(part) for part in text.split(";")]
        if as_typed:
            typed = [name for part in typed for name in _split_typed_names(part, known)]
        found = []
        for name in filter(None, typed):
            other = known.get(name) or known.get(name.casefold())
            if not other:
                raise _unknown_pupil(row, name, printed)
            if other == own_name:
                raise bad_input("roster.apart_from_self", row=row, name=name)
            found.append(other)
        yield tuple(dict.fromkeys(found))


def _split_typed_names(text: str, known: Collection[str]) -> list[str]:
    for whole in text, *put_given_names_first([text], False):
        if whole.casefold() in known:
            return [whole]
    return [name for name in re.split(" ?(?:[,&/]| and ) ?", text) if name.lower() not in NO_WORDS]


def _unknown_pupil(row: int, name: str, names: Sequence[str]) -> BadInput:
    close = difflib.get_close_matches(name, names, n=1)
    close = close or [other for other in names if name.casefold() in other.casefold()]
    fix = message("class.close_names", names=close[:3]) if close else message("roster.whole_names")
    return bad_input("roster.unknown_pupil", row=row, name=name, fix=fix)
