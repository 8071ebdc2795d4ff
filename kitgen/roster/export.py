"""Read a list that was made for some other purpose, and say aloud whatever was in doubt."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from kitgen.activity.level import LEVELS
from kitgen.messages import Message, message
from kitgen.roster.column_doubts import column_doubts
from kitgen.roster.columns import Columns, find_columns
from kitgen.roster.entries import SETTINGS, Entry, Header, Roster, check_name, read_level
from kitgen.roster.find_header import find_header, heads_names, second_table
from kitgen.roster.header_words import Role, role
from kitgen.roster.name_doubts import name_doubts
from kitgen.roster.name_shape import habits_of, mostly_full, name_runs, numbered_players
from kitgen.roster.names import (
    bare_name,
    bracketed_id,
    given_first,
    is_a_name_with_a_place,
    whole_name,
    without_note,
    without_rooms,
)
from kitgen.roster.needs import is_ticked, language_called, with_apart
from kitgen.roster.other_rows import (
    could_open_a_list,
    is_title,
    level_heading,
    names_a_class,
    not_a_pupil,
    says_no_pupil,
)
from kitgen.roster.repeats import each_pupil_once, likely_repeats
from kitgen.roster.rows import Row, column_values
from kitgen.roster.school_ids import school_ids
from kitgen.roster.skip_doubts import has_a_name, pupils_above, skipped_pupils
from kitgen.roster.unread_cells import cell_warnings, is_struck
from kitgen.storage.languages import named_codes

Doubted = defaultdict[str, list[int]]  # rows, by the code of their warning
NAMES_QUOTED = 3


def read_export(
    rows: Sequence[Row], name_columns: Sequence[str], remembered: Collection[str]
) -> Roster:
    header, in_doubt = find_header(rows, name_columns)
    doubted: Doubted = defaultdict(list, in_doubt)
    body, reasons = _body(rows, header)
    columns = find_columns(header, body, name_columns)
    pupils = _pupils(body, header, columns, reasons, doubted)
    pupil_rows, names = [row for row, _ in pupils], [entry.name for _, entry in pupils]
    habits, places = habits_of(names), columns.used["name"]
    if header:
        doubted["doubt.above_header"] += pupils_above(rows, header, places, habits)
    rest = [row for row in rows if reasons.get(row.number) == "skip.other_table"]
    if any(heads_names(row, rest) or has_a_name(row, places, habits) for row in rest):
        doubted["doubt.second_table"].append(rest[0].number)
    doubted["doubt.skipped"] += skipped_pupils(body, reasons, habits, columns, header)
    for code, number in name_doubts(pupil_rows, names, columns, header):
        doubted[code].append(number)
    if len(columns.parts) == 1:
        names = given_first(names, columns.family_first)
    bracketed = [bracketed_id(whole_name(row, columns.parts)) for row in pupil_rows]
    ids = school_ids(header, pupil_rows, names, bracketed)
    named = [
        (row, entry._replace(name=name, school_id=school_id))
        for (row, entry), name, school_id in zip(pupils, names, ids, strict=True)
    ]
    doubted["doubt.repeated"] += likely_repeats(header, named)
    entries, apart = [], []
    for entry, own_rows in each_pupil_once(named):
        entries.append(entry)
        cells = (row.at(column) for row in own_rows for column in columns.apart)
        apart.append((own_rows[0].number, ";".join(cells)))
        reasons |= {row.number: "skip.same_pupil" for row in own_rows[1:]}
    typed = {row.number: entry.name for row, entry in pupils}
    warnings = [
        *cell_warnings(body, columns.used),
        *(_warning(code, numbers, typed) for code, numbers in doubted.items() if numbers),
        *column_doubts(header, pupil_rows, names, columns),
    ]
    return Roster(
        list(with_apart(entries, apart, remembered, as_typed=True)),
        header and Header(header.number, _titles_used(header, columns)),
        [(number, message(why)) for number, why in reasons.items()],
        warnings,
        _stated(header, pupil_rows, columns),
    )


def _body(rows: Sequence[Row], header: Row | None) -> tuple[list[Row], dict[int, str]]:
    """Give the rows of the list's own table, and the reason that each other row is skipped."""
    end = second_table(rows, header)
    body, reasons = [], {}
    for row in rows:
        if header and row.number < header.number:
            reasons[row.number] = "skip.above" if row.filled else "skip.blank"
        elif end and row.number >= end:
            reasons[row.number] = "skip.other_table"
        elif row is not header:
            body.append(row)
    return body, reasons


def _pupils(
    body: Sequence[Row],
    header: Row | None,
    columns: Columns,
    reasons: dict[int, str],
    doubted: Doubted,
) -> list[tuple[Row, Entry]]:
    """Give each pupil's row and entry, and add the `reasons` that the other rows are skipped."""
    lines = without_rooms([bare_name(whole_name(row, columns.parts)) for row in body])
    # A list of nothing but "Red team", "Blue team" names the players, not parts of itself.
    players = numbered_players(lines)
    if all(is_title(line) for line in lines if line):
        players = players or set(filter(None, lines))
    full_names = mostly_full([line for line in lines if line])
    pupils, heading, classes = list[tuple[Row, Entry]](), "", []
    for row, name in zip(body, lines, strict=True):
        lone = (name or row.filled[0]) if len(row.filled) == 1 else ""
        if name in players or "@" in lone or is_a_name_with_a_place(lone, bool(pupils)):
            lone = ""
        why = None
        if not row.filled:
            why = "skip.blank"
        elif header and row.cells == header.cells:
            why = "skip.header_again"
            doubted["doubt.header_again"].append(row.number)
        elif all(row.merged.issuperset(part) for part in columns.parts):
            why = "skip.same_pupil"
        elif is_struck(row, columns.used["name"]):
            why = "skip.struck"
        elif not row.at(columns.level) and (level := level_heading(lone)):
            why, heading = "skip.level_heading", level
            doubted["doubt.level_headings"].append(row.number)
        elif not name and lone.rstrip(".)").isdigit():  # a numbered row, left spare
            why = "skip.no_name"
        elif is_title(lone) or (not pupils and could_open_a_list(lone)):
            why, heading = "skip.title", ""
            if pupils and names_a_class(lone):
                classes.append(row.number)
        posts = [row.at(column) for column in columns.posts]
        if why := why or not_a_pupil(name, posts, full_names):
            reasons[row.number] = why
        else:
            pupils.append((row, _entry(row, name, heading, columns, doubted)))
    if pupils:
        doubted["doubt.class_headings"] += [n for n in classes if n < pupils[-1][0].number]
    return pupils


def _entry(row: Row, line: str, heading: str, columns: Columns, doubted: Doubted) -> Entry:
    name, note = without_note(line)
    check_name(row.number, name)
    level = note if note.lower() in LEVELS else heading
    if note and note.lower() not in LEVELS:
        words = [word for run in name_runs(note, small_letters=name.islower()) for word in run]
        are_codes = all(word.isupper() and len(word) < 4 for word in words)  # as "SEN" is
        matters = not are_codes or says_no_pupil(note)
        doubted["doubt.names_in_notes" if matters else "doubt.notes"].append(row.number)
    large = any(is_ticked(row.number, row.at(column)) for column in columns.large_print)
    reads = row.at(columns.language)
    if reads and not language_called(reads):
        doubted["doubt.languages"].append(row.number)
    return Entry(
        name=name,
        level=read_level(row.number, row.at(columns.level) or level),
        group=row.at(columns.group) or None,
        print="large" if large else None,
        language=language_called(reads),
    )


def _warning(code: str, rows: list[int], typed: dict[int, str]) -> Message:
    names = [typed[number] for number in rows if number in typed][:NAMES_QUOTED]
    return message(code, rows=rows, names=names, codes=named_codes())


def _stated(header: Row | None, rows: Sequence[Row], columns: Columns) -> frozenset[str]:
    if not header:
        return frozenset()
    stated = frozenset(SETTINGS).intersection(columns.used)
    # A stray "hard" under "Notes" says nothing of the other pupils' levels.
    level = columns.level
    if level is not None and role(header.at(level)) is not Role.LEVEL:
        return stated if 2 * len(column_values(rows, level)) > len(rows) else stated - {"level"}
    return stated


def _titles_used(header: Row, columns: Columns) -> dict[str, list[str]]:
    return {
        what: [header.at(column) or str(column + 1) for column in found]
        for what, found in columns.used.items()
    }
