"""Find the columns left unread that could hold pupils, parts of their names, or their needs."""

import re
from collections.abc import Iterator, Sequence

from kitgen.activity.level import LEVELS
from kitgen.messages import Message, message
from kitgen.roster.columns import Columns
from kitgen.roster.name_shape import has_honorific, is_name_shaped, is_particle, mostly_full
from kitgen.roster.rows import Rows, column_values, mostly
from kitgen.roster.words import (
    NAME_PARTS,
    WORDS,
    Role,
    header_role,
    is_of_other_facts,
    mentions_names,
)
from kitgen.text import normalise

_CLASS_NAME = re.compile(r"[0-9]{1,2} ?[A-Za-z]{1,3}")
_LEAVING = re.compile("leav(?:ing|er|e date)|withdr|austritt|^(?:date de )?sortie|^enrolled$")
_GROUP = re.compile(r"^(?:table|group|team|set) \w\w?$|^\w+ (?:table|team)$")
_UNSPACED = re.compile("[\\u4e00-\\u9fff\\uac00-\\ud7a3]{3}")  # a whole Chinese or Korean name


def column_doubts(rows: Rows, names: Sequence[str], columns: Columns) -> Iterator[Message]:
    titles = columns.header.filled[1:] if columns.header else []
    if len(titles) > 2 and all(map(_is_a_full_name, titles)) and not mostly_full(names):
        yield message("doubt.sideways")
    if not columns.chosen and _are_only_surnames(rows, names, columns):
        yield message("doubt.only_surnames", field="name_column")
    for column in columns.unused(rows):
        title, values = columns.title(column), column_values(rows, column)
        role, kinds = header_role(title), list(dict.fromkeys(values))
        label = title or column + 1
        if not values:
            continue
        if role is Role.LEVEL or 2 * sum(v.lower() in LEVELS for v in values) >= len(values):
            code = "remark.more_levels" if columns.needs["level"] else "remark.no_levels"
            yield message(code, column=label)
        elif role is Role.LANGUAGE:
            yield message("remark.unused_need", column=label, need="language")
        elif normalise(title) in ("group", "print"):
            yield message("remark.unused_need", column=label, need=normalise(title))
        elif _LEAVING.search(normalise(title)):
            if len(kinds) > 1 or len(values) < len(rows):
                yield message("doubt.leavers", column=label)
        elif len(kinds) > 1 and _holds_classes(role, values):
            yield message("remark.classes", classes=kinds, column=label)
        elif not columns.chosen and _may_hold_names(column, rows, names, columns):
            yield message("doubt.more_names", field="name_column", column=label, number=column + 1)


def _are_only_surnames(rows: Rows, names: Sequence[str], columns: Columns) -> bool:
    family = [n for n in columns.names if header_role(columns.title(n)) is Role.FAMILY]
    return mostly(name in row.at_each(family) for row, name in zip(rows, names, strict=True))


def _is_a_full_name(text: str) -> bool:
    is_a_title = header_role(text) or is_of_other_facts(text)
    return " " in text and is_name_shaped(text) and not is_a_title


def _holds_classes(role: Role | None, values: Sequence[str]) -> bool:
    repeats = len(set(values)) < len(values)
    alike = role is None and repeats and all(map(_CLASS_NAME.fullmatch, values))
    return role is Role.CLASS or alike


def _may_hold_names(column: int, rows: Rows, names: Sequence[str], columns: Columns) -> bool:
    title = columns.title(column)
    cells = zip((row.at(column) for row in rows), names, strict=True)
    filled = [(text, name) for text, name in cells if text]
    if all(normalise(text) in WORDS["answers"] for text, _ in filled):
        return False
    role = header_role(title)
    is_known = role not in NAME_PARTS and (role or is_of_other_facts(title))
    is_of_names = not is_known and (bool(role) or mentions_names(title))
    small_letters = is_of_names or mostly(name.islower() for name in names)
    unread = [(text, name) for text, name in filled if _adds_name_words(text, name, small_letters)]
    if is_known:
        # Under "Table 2" may be the pupils who sit there.
        heads_pupils = not role and bool(_GROUP.search(normalise(title)))
        return heads_pupils and 2 * len(unread) > len(filled) and _are_other_pupils(unread)
    if unread and all(is_particle(text) and text.islower() for text, _ in filled):
        return True
    if is_of_names:
        # Beside a whole name, "Full name" adds only middle names, and "Name" may be a login.
        strangers = [
            text for text, name in unread if len(text) > 3 and not _shares_a_word_start(text, name)
        ]
        return any(" " not in name for _, name in unread) or 2 * len(strangers) > len(filled)
    if 2 * len(unread) <= len(filled):
        return False
    texts, is_beside = [text for text, _ in unread], columns.is_beside_names(column)
    if all(len(text.strip(".")) == 1 and text.isascii() for text in texts):
        are_marks = len(set(texts)) <= min(3, len(texts) // 2)  # and not initials
        return is_beside and not (are_marks or mostly_full([name for _, name in unread]))
    if mostly_full(texts) and mostly_full(names):
        return _are_other_pupils(unread)
    are_whole = mostly_full(names) or any(map(_UNSPACED.match, names))
    could_be_a_part = is_beside and (len(columns.parts) > 1 or not title)
    return _are_varied(texts) and (could_be_a_part or not are_whole)


def _are_varied(texts: Sequence[str]) -> bool:
    """See if texts differ as names do, and are not a few values, such as houses or towns."""
    return 2 * len(set(texts)) > len(texts)


def _are_other_pupils(cells: Sequence[tuple[str, str]]) -> bool:
    """See if texts, each with its row's pupil, are whole names and not those of adults."""
    texts = [text for text, _ in cells]
    adults = sum(has_honorific(text) or _shares_a_word(text, name) for text, name in cells)
    return mostly_full(texts) and _are_varied(texts) and 2 * adults <= len(cells)


def _adds_name_words(text: str, name: str, small_letters: bool) -> bool:
    if set(normalise(text).split()) <= set(normalise(name).split()):
        return False
    # A stand-in, such as "Visitor2", is part of a name too.
    bare = re.sub(r"(?<=[^\W\d]{4})[0-9]{1,2}$", "", text)
    return is_particle(text) or is_name_shaped(bare, small_letters)


def _shares_a_word(text: str, name: str) -> bool:
    return not set(normalise(text).split()).isdisjoint(normalise(name).split())


def _shares_a_word_start(text: str, name: str) -> bool:
    """See if a text has a word that starts as one of a name's words does."""
    starts = {word[:4] for word in normalise(name).split()}
    return any(word[:4] in starts for word in normalise(text).split())


def could_be_of_names(cells: Sequence[str]) -> bool:
    """See if a column, given whole with any header, could be of pupils' names or parts of them."""
    if any(header_role(text) in NAME_PARTS for text in cells[:5]):
        return True
    if any(header_role(text) or is_of_other_facts(text) for text in cells[:1]):
        return False
    return 2 * len({text for text in cells if len(text) > 1 and is_name_shaped(text)}) > len(cells)
