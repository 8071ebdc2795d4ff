"""Find the names kept that may be no pupil's, or may hold more than one pupil's name."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from kitgen.activity.level import LEVELS
from kitgen.roster.columns import Columns
from kitgen.roster.name_shape import (
    SUFFIX,
    find_name_runs,
    find_numbered_players,
    has_honorific,
    has_list_word,
    has_note_word,
    has_odd_sign,
    is_particle,
    lacks_capital,
    mostly_full,
)
from kitgen.roster.other_rows import has_left, is_pupils_status, is_seldom_a_name, is_title
from kitgen.roster.rows import Rows, column_values, mostly

_TWO_NAMES = re.compile(r"(?i: (?:and|&|\+) )| (?:et|und(?! zu)|en) | y \S+ \S|(?<! [sdaSDA])/|;")
_SELDOM_LAST = (*LEVELS, "left", "new", "away", "late", "sick", "ill")
_NAMESAKE_MARK = re.compile(r" (?:\([0-9]{1,2}\)|[1-9])$")


def name_doubts(rows: Rows, names: Sequence[str], columns: Columns) -> Iterator[tuple[str, int]]:
    """Give a doubt's code and its row, for names as they stand in the list."""
    header = columns.header
    players = find_numbered_players(names)
    if all(is_title(name) and not find_name_runs(name, small_letters=True) for name in names):
        players = set(names)
    bare_names = _without_namesake_marks(names)
    commas_are_usual = _commas_turn_names(names, bool(header))
    has_capitals = any(_has_capitals_for_surname(name) for name in names)
    ends_in_sex = len(names) > 2 and {name[-2:] for name in names} == {" F", " M"}
    misplaced = _initials_above_names(rows, names)
    if not (header and len(header.filled) == 1):
        misplaced |= _rows_placed_like_titles(rows, names, bool(header))
    for row, name, bare in zip(rows, names, bare_names, strict=True):
        if name in players:
            continue
        commas = re.sub(rf", ?{SUFFIX}(?=,|$)", "", name).count(",")
        broken = row.broken.intersection(columns.names)
        is_doubted = ends_in_sex or row.number in misplaced
        if broken or commas > 1 or (commas and not commas_are_usual) or _TWO_NAMES.search(name):
            yield "doubt.two_pupils", row.number
        elif _is_garbled(name):
            yield "doubt.garbled", row.number
        elif re.search("[0-9]", bare):
            yield "doubt.numbers", row.number
        elif is_doubted or is_seldom_a_name(name) or _has_note_in_it(bare, has_capitals):
            yield "doubt.not_a_name", row.number
    yield from (("doubt.post", number) for number in _rows_with_other_status(rows, columns))
    unheaded = [n for n in columns.unused(rows) if header and n >= len(header.cells)]
    yield from (("doubt.stray_cell", row.number) for row in rows if any(row.at_each(unheaded)))


def _without_namesake_marks(names: Sequence[str]) -> list[str]:
    """Take the number off "Sam (2)", and off "Sam 2" where there is another Sam."""
    bare = [_NAMESAKE_MARK.sub("", name) for name in names]
    return [
        short if short == name or name.endswith(")") or bare.count(short) > 1 else name
        for name, short in zip(names, bare, strict=True)
    ]


def _commas_turn_names(names: Sequence[str], headed: bool) -> bool:
    """See if "Okoro, Ada" is the list's habit. "Ada Okoro, Ben Lee" on every line may be two."""
    split = [name.split(",") for name in names if "," in name]
    short = sum(any(len(half.split()) == 1 for half in halves) for halves in split)
    return 2 * len(split) >= len(names) and (headed or (len(names) > 1 and 3 * short >= len(split)))


def _has_capitals_for_surname(name: str) -> bool:
    return any(word.isupper() and len(word) > 4 for word in name.split()) and not name.isupper()


def _has_note_in_it(name: str, has_capitals: bool) -> bool:
    """See if a name has a sign or a word that is likelier part of a note."""
    if has_odd_sign(name) or has_note_word(name) or re.search(r" [-–] |[a-z]{2}\.[a-z]{2}", name):
        return True
    *leading, last = re.sub(rf"(?i)(?<=\w),? {SUFFIX}(?=,|$)", "", name).split()
    words = [*(word for word in leading if not is_particle(word)), last]
    if has_list_word(name) and (len(words) != 2 or not name.istitle()):
        return True
    if all(map(lacks_capital, words)):  # with no capitals to go by, only the length tells
        return len(words) > 3 or (len(words) == 3 and words[-1] in _SELDOM_LAST)
    if any(lacks_capital(word) and len(word.strip(".")) > 1 for word in words):
        return True
    if len(words) < 3:
        return False
    # "Margaret (Peggy)" is a name, but after a whole name a bracket or a code is likelier a note.
    is_a_code = re.fullmatch("[A-Z]{2,}", last) and not has_capitals and not words[-2].isupper()
    return last.endswith(")") or last.lower() in _SELDOM_LAST or bool(is_a_code)


def _rows_placed_like_titles(rows: Rows, names: Sequence[str], headed: bool) -> set[int]:
    """Find the rows that stand as titles or footnotes do, whatever their words."""
    numbers = [row.number for row in rows]
    gaps = [place for place in range(1, len(rows)) if numbers[place] > numbers[place - 1] + 1]
    if mostly(len(row.filled) > 1 for row in rows):
        lone = {place for place, row in enumerate(rows) if len(row.filled) == 1}
        # A lone word among whole names and their marks may head the rows below it.
        is_wide = mostly_full(names) and mostly(len(row.filled) > 2 for row in rows)
        odd = [place for place in lone if is_wide and " " not in names[place]]
        opening = [] if headed else [0]
        return {numbers[place] for place in lone.intersection([*opening, *gaps, *odd])}
    if headed or len(rows) < 4 or 2 * len(gaps) >= len(rows):
        return set()
    found = {numbers[0]} if gaps == [1] and not has_honorific(names[0]) else set()
    starts = [0, *gaps]
    others = [name for place, name in enumerate(names) if place not in starts]
    are_headings = all(" " not in names[n] for n in starts) and all(" " in name for name in others)
    if are_headings and (gaps or len(others) > 3):
        found.update(numbers[place] for place in starts)
    return found


def _initials_above_names(rows: Rows, names: Sequence[str]) -> set[int]:
    """Find the "AO" above Ada Okoro, which a list copied from a screen has for her picture."""
    lines = zip(rows, names, names[1:], strict=False)
    return {r.number for r, name, below in lines if name == "".join(w[0] for w in below.split())}


def _rows_with_other_status(rows: Rows, columns: Columns) -> Iterator[int]:
    """Find the rows whose role or status is not that of a present pupil."""
    known = [n for n in columns.statuses if any(map(is_pupils_status, column_values(rows, n)))]
    # "Left" is a hand where its column also has "Right".
    hands = {n for row in rows for n, text in enumerate(row.cells) if text.lower() == "right"}
    for row in rows:
        left = any(text and has_left(text) and n not in hands for n, text in enumerate(row.cells))
        if left or any(text and not is_pupils_status(text) for text in row.at_each(known)):
            yield row.number


def _is_garbled(name: str) -> bool:
    """See if a name is UTF-8 that some other program once read as Western text."""
    with suppress(UnicodeError):
        return name.encode("cp1252").decode() != name
    return False
