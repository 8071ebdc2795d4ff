"""Find what may have been misread, in the names kept and in the columns left."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from kitgen.activity.level import LEVELS
from kitgen.messages import Message, message
from kitgen.roster.columns import Columns
from kitgen.roster.header_words import NAMING, Role, role
from kitgen.roster.other_rows import has_left, is_a_post, is_doubtful_post, is_seldom_a_name
from kitgen.roster.rows import Row, column_values, is_data
from kitgen.wording.spelling import normalised

_TWO_NAMES = re.compile(r" (?:and|et|und|&|\+) |[/;\t]|,.*,")
_CLASS_NAME = re.compile(r"[0-9]{1,2} ?[A-Za-z]{1,3}")


def name_doubts(
    rows: Sequence[Row], names: Sequence[str], columns: Columns, headed: bool
) -> Iterator[tuple[str, int]]:
    """Give a doubt's code and its row, for names as they stand in the list."""
    commas = sum("," in name for name in names)
    wide = 2 * sum(len(row.filled) > 1 for row in rows) > len(rows)
    sexed = len(names) > 2 and {name[-2:] for name in names} == {" F", " M"}
    known_posts = [n for n in columns.posts if any(map(is_a_post, column_values(rows, n)))]
    for place, (row, name) in enumerate(zip(rows, names, strict=True)):
        # "Okoro, Ada" is one pupil where that is the list's habit; "Ada Okoro, Ben Lee" may be two.
        halves = [len(half.split()) for half in re.sub(r", ?[JS]n?r\.?$", "", name).split(",")]
        two = len(halves) > 1 and (2 * commas < len(names) or (min(halves) > 1 and not headed))
        stranded = wide and len(row.filled) == 1 and row.number > rows[place - 1].number + 1
        broken = row.broken & {*columns.used["name"]}
        if two or broken or len(halves) > 2 or _TWO_NAMES.search(name.replace(",", "")):
            yield "doubt.two_pupils", row.number
        if is_seldom_a_name(name) or _has_other_words(name) or sexed or stranded:
            yield "doubt.not_a_name", row.number
        if re.search("[0-9]", name):
            yield "doubt.numbers", row.number
        if _is_garbled(name):
            yield "doubt.garbled", row.number
        if any(is_doubtful_post(row.at(column)) for column in known_posts) or any(
            map(has_left, row.filled)
        ):
            yield "doubt.post", row.number


def _has_other_words(name: str) -> bool:
    """See if a name that has capitals also has small words, other than such as "van der"."""
    small = [word for word in name.split() if word.islower()]
    ends_small = bool(small) and name.endswith(f" {small[-1]}") and len(small[-1]) > 2
    wordy = any(len(word) > 5 or word in ("by", "from", "my", "the", "is", "for") for word in small)
    return name.endswith("!") or (name[0].isupper() and (ends_small or wordy))


def _is_garbled(name: str) -> bool:
    """See if a name is UTF-8 that some other program once read as Western text."""
    with suppress(UnicodeError):
        return name.encode("cp1252").decode() != name
    return False


def column_doubts(
    header: Row | None, rows: Sequence[Row], names: Sequence[str], columns: Columns
) -> Iterator[Message]:
    titles = header.filled[1:] if header else []
    if len(titles) > 2 and all(t.istitle() and len(t.split()) == 2 and not role(t) for t in titles):
        yield message("doubt.sideways")
    used = {column for found in columns.used.values() for column in found}
    for column in sorted(set(range(max((len(row.cells) for row in rows), default=0))) - used):
        title, values = header.at(column) if header else "", column_values(rows, column)
        its_role, kinds = role(title), list(dict.fromkeys(values))
        label = title or column + 1
        if not values:
            continue
        if its_role is Role.LEVEL or 2 * sum(v.lower() in LEVELS for v in values) >= len(values):
            code = "doubt.no_levels" if columns.level is None else "doubt.more_levels"
            yield message(code, column=label)
        elif its_role is Role.LANGUAGE:
            yield message("doubt.unused_need", column=label, need="language")
        elif normalised(title) in ("group", "print"):
            yield message("doubt.unused_need", column=label, need=normalised(title))
        elif re.search("leav|withdr|austritt|sortie|^enrolled$", normalised(title)):
            if len(kinds) > 1 or len(values) < len(rows):
                yield message("doubt.leavers", column=label)
        elif len(kinds) > 1 and _holds_classes(its_role, values):
            yield message("doubt.classes", classes=kinds, column=label)
        elif its_role in (None, *NAMING) and _holds_other_names(rows, names, column):
            yield message("doubt.more_names", field="name_column", column=label, number=column + 1)


def _holds_classes(its_role: Role | None, values: Sequence[str]) -> bool:
    repeats = len(set(values)) < len(values)
    alike = its_role is None and repeats and all(map(_CLASS_NAME.fullmatch, values))
    return its_role is Role.CLASS or alike


def _holds_other_names(rows: Sequence[Row], names: Sequence[str], column: int) -> bool:
    """See if most of a column is varied, capitalised words that the names read do not hold."""
    pairs = [(row.at(column), name) for row, name in zip(rows, names, strict=True)]
    others = {
        text
        for text, name in pairs
        if len(text) > 1
        and not (is_data(text) or text[0].islower() or len(text.split()) > 4)
        and re.fullmatch(r"[^\W\d]+(?:[ ,.'’-]+[^\W\d]+)*\.?", text)
        and not set(normalised(text).split()) <= set(normalised(name).split())
    }
    filled = sum(bool(text) for text, _ in pairs)
    return 4 * len(others) > 3 * filled and 2 * filled >= len(rows)
