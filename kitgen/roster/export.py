"""Read a list that was made for some other purpose, and say aloud whatever was in doubt."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from kitgen.activity.level import LEVELS
from kitgen.messages import Message, message
from kitgen.roster.columns import Columns, find_columns
from kitgen.roster.doubts import column_doubts, name_doubts
from kitgen.roster.entries import SETTINGS, Entry, Header, Roster, check_name, read_level
from kitgen.roster.find_header import find_header, second_table
from kitgen.roster.names import bare_name, bracketed_id, given_first, whole_name, without_note
from kitgen.roster.needs import is_ticked, language_called, with_apart
from kitgen.roster.other_rows import (
    is_title,
    level_heading,
    may_be_a_pupil,
    names_a_class,
    not_a_pupil,
)
from kitgen.roster.rows import Row
from kitgen.roster.school_ids import are_ids, id_column, school_id
from kitgen.storage.languages import named_codes


def read_export(
    rows: Sequence[Row], name_columns: Sequence[str], remembered: Collection[str]
) -> Roster:
    header, in_doubt = find_header(rows, name_columns)
    doubted: dict[str, list[int]] = defaultdict(list, in_doubt)  # rows, by the doubt's code
    end = second_table(rows, header)
    first_row = header.number + 1 if header else 0
    body = [row for row in rows if row.number >= first_row and not (end and row.number >= end)]
    columns = find_columns(header, body, name_columns)
    skipped = [
        (row.number, message("skip.above" if row.filled else "skip.blank"))
        for row in rows
        if header and row.number < header.number
    ]
    pupils = _pupils(body, header, columns, skipped, doubted)
    if end:
        skipped += [(row.number, message("skip.other_table")) for row in rows if row.number >= end]
        doubted["doubt.second_table"].append(end)
    pupil_rows, names = [row for row, _ in pupils], [entry.name for _, entry in pupils]
    for code, number in name_doubts(pupil_rows, names, columns, bool(header)):
        doubted[code].append(number)
    if len(columns.parts) == 1:
        names = given_first(names, columns.family_first)
    warnings = [
        message(code, rows=numbers, codes=named_codes()) for code, numbers in doubted.items()
    ]
    column = id_column(header, pupil_rows, names)
    ids = [r.at(column) or bracketed_id(whole_name(r, columns.parts)) for r in pupil_rows]
    ids = ids if are_ids(ids, names) else [""] * len(ids)
    entries = [
        entry._replace(name=name, school_id=school_id(text), group=row.at(columns.group) or None)
        for (row, entry), name, text in zip(pupils, names, ids, strict=True)
    ]
    apart = [(row.number, ";".join(map(row.at, columns.apart))) for row in pupil_rows]
    return Roster(
        list(with_apart(entries, apart, remembered, as_typed=True)),
        header and Header(header.number, _titles_used(header, columns)),
        skipped,
        [*warnings, *column_doubts(header, pupil_rows, names, columns)],
        frozenset(columns.used) & frozenset(SETTINGS) if header else frozenset(),
    )


def _pupils(
    body: Sequence[Row],
    header: Row | None,
    columns: Columns,
    skipped: list[tuple[int, Message]],
    doubted: dict[str, list[int]],
) -> list[tuple[Row, Entry]]:
    named = [(row, bare_name(whole_name(row, columns.parts))) for row in body]
    # A list of nothing but "Table 1", "Table 2" names the players, not parts of itself.
    has_titles = not all(is_title(name) for _, name in named if name)
    pupils, heading, classes = list[tuple[Row, Entry]](), "", []
    for row, name in named:
        alone, why = len(row.filled) == 1, None
        if not row.filled:
            why = "skip.blank"
        elif header and row.cells == header.cells:
            why = "skip.header_again"
            doubted["doubt.header_again"].append(row.number)
        elif all(row.merged.issuperset(part) for part in columns.parts):
            why = "skip.same_pupil"
        elif alone and (level := level_heading(row.filled[0])):
            why, heading = "skip.level_heading", level
            doubted["doubt.level_headings"].append(row.number)
        elif alone and has_titles and is_title(name or row.filled[0]):
            why, heading = "skip.title", ""
            classes += [row.number] * names_a_class(row.filled[0])
        posts = [row.at(column) for column in columns.posts]
        if why := why or not_a_pupil(name, posts):
            skipped.append((row.number, message(why)))
            if may_be_a_pupil(why, name, posts, alone):
                doubted["doubt.skipped"].append(row.number)
            continue
        name, note = without_note(name)
        check_name(row.number, name)
        if note and note.lower() not in LEVELS:
            doubted["doubt.notes"].append(row.number)
        word = row.at(columns.level) or (note if note.lower() in LEVELS else heading)
        large = any(is_ticked(row.number, row.at(column)) for column in columns.large_print)
        reads = row.at(columns.language)
        if reads and not language_called(reads):
            doubted["doubt.languages"].append(row.number)
        entry = Entry(name, read_level(row.number, word), print="large" if large else None)
        entry = entry._replace(language=language_called(reads))
        pupils.append((row, entry))
    if pupils and (later := [number for number in classes if number > pupils[0][0].number]):
        doubted["doubt.class_headings"] += later
    return pupils


def _titles_used(header: Row, columns: Columns) -> dict[str, list[str]]:
    return {
        what: [header.at(column) or str(column + 1) for column in found]
        for what, found in columns.used.items()
    }
