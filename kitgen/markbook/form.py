"""The markbook's form: a row for each pupil of a round, for a spreadsheet."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from kitgen.classroom.class_file import ClassFile, Mark
from kitgen.errors import BadInput, bad_input
from kitgen.markbook.entries import (
    CELLS,
    PupilRound,
    list_pupils,
    read_cells,
    share_number,
    warn_of_letters,
    write_cells,
)
from kitgen.markbook.results import find_shared
from kitgen.messages import MOST_LISTED, Message, format_message, message
from kitgen.roster.read import MAX_BYTES, WORKBOOK_SIGNATURES, read_own_text, tidy_row
from kitgen.roster.rows import HEADER_ROWS, Row
from kitgen.roster.table_files import table_file
from kitgen.roster.text_files import decode_text
from kitgen.roster.words import Role, header_role
from kitgen.storage.files import read_bytes
from kitgen.storage.folders import digest
from kitgen.text import normalise, plain_text

# By the last two, a form is known to be for this round as it now is. It can be read without them.
COLUMNS = "id", "name", *CELLS, "round", "table"
_DIGITS_AS_LETTERS = str.maketrans("0123456789", "ghkmnpqrst")


def write_form(stored: ClassFile, number: int, ending: str) -> bytes:
    marks, rows = stored.marks_of(number), [list(COLUMNS)]
    for entry in list_pupils(stored, number):
        cells = write_cells(marks.get(entry.id)).values()
        rows.append([str(entry.id), entry.name, *cells, str(number), _label_sheets(entry)])
    tips = {name: format_message(message(f"form_tip.{name}")) for name in CELLS}
    return table_file(f"Round {number}", rows, ending, {}, tips)


def _label_sheets(entry: PupilRound) -> str:
    """Give a pupil's group, and a few letters that change with their puzzles or questions."""
    given = [deal.start for deal in entry.sheet.deals], [each.asked for each in entry.questions]
    code = digest(repr(given).encode())[:4]
    # With no digit in it, a spreadsheet cannot take it for a date.
    return f"{entry.sheet.group} {code.translate(_DIGITS_AS_LETTERS)}"


def read_form(stored: ClassFile, number: int, path: Path) -> tuple[list[Mark], list[Message]]:
    """Give the marks of the pupils on a form, and notices. Any faulty row refuses the whole."""
    data = read_bytes(path, MAX_BYTES)
    try:
        header, rows, notices = _find_table(data, number)
        marks, told = _read_rows(stored, number, header, rows)
    except BadInput as error:
        raise BadInput(
            *(replace(p, file=path.name, field="read") for p in error.problems)
        ) from None
    return marks, [replace(notice, file=path.name) for notice in (*notices, *told)]


def _find_table(data: bytes, number: int) -> tuple[list[str], list[Row], list[Message]]:
    """Give the titles of the form's columns, and the rows below them."""
    if data.startswith(WORKBOOK_SIGNATURES):
        from kitgen.roster.workbooks import read_worksheets  # slow to import

        sheets = [(name, own.rows, own.warnings) for name, own in read_worksheets(data).items()]
    else:
        sheets = [("", read_own_text(decode_text(data, None)[0]), [])]
    tables = []
    for name, raw, warnings in sheets:
        rows = [row for row in map(tidy_row, raw) if row.filled or row.lost]
        for place, row in enumerate(rows[:HEADER_ROWS]):
            titles = [_read_title(text) for text in row.cells]
            if {"id", "name"} & {*titles} and {"solved", "answers"} & {*titles}:
                above = " ".join(text for each in rows[:place] for text in each.cells)
                stated = re.search(r"\bround (\d+)", normalise(f"{name} {above}"))
                found = titles, rows[place + 1 :], warnings
                tables.append((int(stated[1]) if stated else None, found))
                break
    if not tables:
        raise bad_input("marks.no_header")
    tables = [each for each in tables if each[0] == number] or tables
    if tables[1:]:
        raise bad_input("marks.several_sheets", number=number)
    round_named, (titles, rows, warnings) = tables[0]
    if round_named not in (None, number):
        raise bad_input("marks.other_round", stated=round_named, number=number)
    if twice := [title for title in COLUMNS if titles.count(title) > 1]:
        raise bad_input("roster.column_twice", title=twice[0])
    if unread := [
        t for n, t in enumerate(titles) if t not in COLUMNS and any(r.at(n) for r in rows)
    ]:
        warnings = [*warnings, message("marks.unread_columns", titles=unread)]
    return titles, rows, warnings


def _read_title(text: str) -> str:
    """Know a column by a word of its heading, as in "Puzzles solved" or "Pupil"."""
    words = normalise(text)
    if named := [title for title in CELLS if re.search(rf"\b{title.removesuffix('s')}s?\b", words)]:
        return named[0]
    return "name" if words not in COLUMNS and header_role(text) in (Role.NAME, Role.FULL) else words


def _read_rows(
    stored: ClassFile, number: int, titles: Sequence[str], rows: Sequence[Row]
) -> tuple[list[Mark], list[Message]]:
    entries, old = (
        {entry.id: entry for entry in list_pupils(stored, number)},
        stored.marks_of(number),
    )
    names, marks, first_rows = _list_names(stored), dict[int, Mark](), dict[int, int]()
    problems, notices, kept = list[Message](), list[Message](), list[str]()
    for row in rows:
        cells = {title: row.at(place) for place, title in enumerate(titles) if title in COLUMNS}
        if not (row.lost or any(cells.get(title) for title in ("id", "name", *CELLS))):
            continue
        try:
            _check_shape(row, titles, cells, number)
            entry = _find_pupil(cells, entries, names, number)
            if (first := first_rows.setdefault(entry.id, row.number)) != row.number:
                raise bad_input("marks.twice", name=entry.name, first=first)
            marks[entry.id] = mark = read_cells(entry, cells, old.get(entry.id))
        except BadInput as error:
            problems.append(replace(error.problem, row=row.number))
            if error.problem.code in ("marks.other_round", "marks.other_tables"):
                break  # every row would say the same
            continue
        notices += [replace(doubt, row=row.number) for doubt in warn_of_letters(entry, mark)]
        was, now = write_cells(old.get(entry.id)), write_cells(mark)
        if any(text and text == was[name] and cells.get(name) == "" for name, text in now.items()):
            kept.append(entry.name)
    if problems:
        raise BadInput(*problems[:MOST_LISTED])
    for sheet in stored.rounds[number - 1].issues:
        if holder := share_number(sheet, old, marks):
            marks[holder.id] = holder
    if kept:
        notices.append(message("marks.kept", names=kept))
    return list(marks.values()), [*notices, *_warn_of_shared(entries, old | marks)]


def _check_shape(row: Row, titles: Sequence[str], cells: Mapping[str, str], number: int) -> None:
    if lost := [
        title for place, title in enumerate(titles) if place in row.lost and title in cells
    ]:
        raise bad_input("marks.lost_cell", title=lost[0])
    if any(row.is_struck([place]) for place, title in enumerate(titles) if title in cells):
        raise bad_input("marks.struck")
    stated = _read_whole(cells.get("round", ""))
    if any(row.cells[len(titles) :]) or (cells.get("round") and stated is None):
        raise bad_input("marks.shifted")
    if stated not in (None, number):
        raise bad_input("marks.other_round", stated=stated, number=number)


def _read_whole(text: str) -> int | None:
    found = re.fullmatch(r"([0-9]{1,15})(?:[.,]0+)?", plain_text(text))
    return int(found[1]) if found else None


def _name_key(name: str) -> str:
    """Spell a name so that neither accents nor the order of its words matter."""
    return " ".join(sorted(normalise(name).split()))


def _list_names(stored: ClassFile) -> dict[int, set[str]]:
    """Give every name that each pupil has had."""
    names = defaultdict[int, set[str]](set)
    for pupil in *stored.pupils, *(pupil for past in stored.rounds for pupil in past.pupils):
        names[pupil.id] |= {pupil.name, pupil.listed_as or pupil.name}
    return names


def _find_pupil(
    cells: Mapping[str, str],
    entries: Mapping[int, PupilRound],
    names: Mapping[int, set[str]],
    number: int,
) -> PupilRound:
    name, typed_id = cells.get("name", ""), cells.get("id", "")
    if typed_id:
        entry = entries.get(_read_whole(typed_id) or 0)
        if entry and name and not any(_is_alike(name, own) for own in names[entry.id]):
            raise bad_input("marks.other_name", id=entry.id, name=name, known=entry.name)
    else:
        exact = [each for each in entries.values() if each.name == name]
        named = exact or [
            s for s in entries.values() if _name_key(name) in map(_name_key, names[s.id])
        ]
        if len(named) > 1:
            raise bad_input("marks.which_pupil", name=name)
        entry = named[0] if named else None
    if not entry:
        raise bad_input("marks.unknown_pupil", number=number, name=name or typed_id)
    label, table = _label_sheets(entry).split(), cells.get("table", "").split()
    if table != label[: len(table)] and any(cells.get(name) for name in CELLS):
        raise bad_input("marks.other_tables", name=entry.name, number=number)
    return entry


def _is_alike(typed: str, known: str) -> bool:
    """Compare names, of which one may have lost its other letters to a spreadsheet's encoding."""
    plain = [re.sub("[^a-z0-9]", "", name.lower()) for name in (typed, known)]
    return _name_key(typed) == _name_key(known) or (plain[0] == plain[1] and not known.isascii())


def _warn_of_shared(
    entries: Mapping[int, PupilRound], marks: Mapping[int, Mark]
) -> Iterator[Message]:
    """Say which number counts for a pupil who has none, where their table has several."""
    for entry in entries.values():
        own, shared = marks.get(entry.id), find_shared(entry.sheet, marks)
        numbers = {marks[pupil].solved for pupil in entry.sheet.ids if pupil in marks} - {None}
        if shared and len(numbers) > 1 and not (own and (own.absent or own.solved is not None)):
            yield message("marks.first_counts", name=entry.name, count=shared.solved)
