"""Read a list that was made for some other purpose, and report whatever was in doubt."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from kitgen.activity.level import LEVELS
from kitgen.messages import message
from kitgen.roster.apart import NO_WORDS, resolve_apart
from kitgen.roster.column_doubts import column_doubts
from kitgen.roster.columns import Columns, find_columns
from kitgen.roster.entries import Entry, Roster, check_name
from kitgen.roster.find_header import find_header, find_second_table
from kitgen.roster.name_doubts import name_doubts
from kitgen.roster.name_shape import find_name_runs, find_numbered_players, mostly_full
from kitgen.roster.names import (
    is_a_name_with_a_place,
    join_name,
    put_given_names_first,
    split_note,
    strip_name,
    without_rooms,
)
from kitgen.roster.needs import NEEDS, PupilDetails, bad_value, find_language, read_needs
from kitgen.roster.other_rows import (
    could_open_a_list,
    is_title,
    names_a_class,
    read_level_heading,
    reason_to_skip,
    says_no_pupil,
)
from kitgen.roster.rows import Row, Rows, mostly
from kitgen.roster.school_ids import find_likely_repeats, find_school_ids, merge_repeats
from kitgen.roster.skip_doubts import skip_doubts, warn_of_unread_cells
from kitgen.roster.words import Role, header_role
from kitgen.storage.package_data import list_languages

Doubted = defaultdict[str, list[int]]  # rows, by the code of their warning
NAMES_QUOTED = 3
YES_WORDS = ("yes", "y", "x", "true", "1", "large", "large print", "✓", "✔")


def read_export(rows: Rows, name_columns: Sequence[str], remembered: Collection[str]) -> Roster:
    header, in_doubt = find_header(rows, name_columns)
    doubted: Doubted = defaultdict(list, in_doubt)
    body, reasons = _find_body(rows, header)
    columns = find_columns(header, body, name_columns)
    pupils = _read_pupils(body, columns, reasons, doubted)
    pupil_rows, names = [row for row, _ in pupils], [entry.name for _, entry in pupils]
    typed = {row.number: entry.name for row, entry in pupils}
    for code, number in skip_doubts(rows, reasons, names, columns):
        doubted[code].append(number)
    for code, number in name_doubts(pupil_rows, names, columns):
        doubted[code].append(number)

    if len(columns.parts) == 1:
        family_first = header_role(columns.title(columns.names[0])) is Role.FAMILY_FIRST
        names = put_given_names_first(names, family_first)
    ids = find_school_ids(pupil_rows, names, columns)
    pupils = [
        (row, entry.model_copy(update={"name": name, "school_id": school_id}))
        for (row, entry), name, school_id in zip(pupils, names, ids, strict=True)
    ]
    doubted["doubt.repeated"] += find_likely_repeats(header, pupils)
    merged = list(merge_repeats(pupils))
    reasons |= {row.number: "skip.same_pupil" for _, own in merged for row in own[1:]}

    warnings = list(warn_of_unread_cells(body, columns))
    for code, numbers in doubted.items():
        if numbers:
            quoted = [typed[number] for number in numbers if number in typed][:NAMES_QUOTED]
            warnings.append(message(code, rows=numbers, names=quoted, codes=list_languages()))
    warnings += column_doubts(pupil_rows, names, columns)
    entries = _with_apart(merged, columns.needs["apart"], remembered)
    stated = _stated_needs(pupil_rows, columns) if header else frozenset()
    return Roster(entries, columns.describe_header(), reasons, warnings, stated)


def _find_body(rows: Rows, header: Row | None) -> tuple[list[Row], dict[int, str]]:
    """Give the rows of the list's own table, and the reason that each other row is skipped."""
    end = find_second_table(rows, header)
    body, reasons = [], {}
    for row in rows:
        if header and row.number < header.number:
            reasons[row.number] = "skip.above" if row.filled else "skip.blank"
        elif end and row.number >= end:
            reasons[row.number] = "skip.other_table"
        elif row is not header:
            body.append(row)
    return body, reasons


def _read_pupils(
    body: Rows, columns: Columns, reasons: dict[int, str], doubted: Doubted
) -> list[tuple[Row, Entry]]:
    """Give each pupil's row and entry, and add the `reasons` that the other rows are skipped."""
    lines = without_rooms([strip_name(join_name(row, columns.parts)) for row in body])
    # A list of nothing but "Red team", "Blue team" names the players, not parts of itself.
    players = find_numbered_players(lines)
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
        elif columns.header and row.cells == columns.header.cells:
            why = "skip.header_again"
            doubted["remark.header_again"].append(row.number)
        elif all(row.merged.issuperset(part) for part in columns.parts):
            why = "skip.same_pupil"
        elif row.is_struck(columns.names):
            why = "skip.struck"
        elif not any(row.at_each(columns.needs["level"])) and (level := read_level_heading(lone)):
            why, heading = "skip.level_heading", level
            doubted["remark.level_headings"].append(row.number)
        elif not name and lone.rstrip(".)").isdigit():  # a numbered row, left spare
            why = "skip.no_name"
        elif is_title(lone) or (not pupils and could_open_a_list(lone)):
            why, heading = "skip.title", ""
            if pupils and names_a_class(lone):
                classes.append(row.number)
        if why := why or reason_to_skip(name, row.at_each(columns.statuses), full_names):
            reasons[row.number] = why
        else:
            pupils.append((row, _read_entry(row, name, heading, columns, doubted)))
    if pupils:
        doubted["remark.class_headings"] += [n for n in classes if n < pupils[-1][0].number]
    return pupils


def _read_entry(row: Row, line: str, heading: str, columns: Columns, doubted: Doubted) -> Entry:
    name, note = split_note(line)
    check_name(row.number, name)
    level = note if note.lower() in LEVELS else heading
    if note and note.lower() not in LEVELS:
        words = [word for run in find_name_runs(note, small_letters=name.islower()) for word in run]
        are_codes = all(word.isupper() and len(word) < 4 for word in words)  # as "SEN" is
        matters = not are_codes or says_no_pupil(note)
        doubted["doubt.names_in_notes" if matters else "remark.notes"].append(row.number)
    cells = {need: row.at(found[0]) for need, found in columns.needs.items() if found}
    cells["level"] = cells.get("level") or level
    prints = (_read_print_cell(row.number, word) for word in row.at_each(columns.needs["print"]))
    cells["print"] = max(prints, key=_rank_print, default="")
    if cells.get("language") and not find_language(cells["language"]):
        doubted["remark.languages"].append(row.number)
        del cells["language"]
    return Entry(name=name, **read_needs(row.number, cells))


def _read_print_cell(row: int, word: str) -> str:
    """Give a cell that has a tick or a size of type as the plain list would have it."""
    if word.lower() in (*YES_WORDS, *NO_WORDS):
        return "large" if word.lower() in YES_WORDS else ""
    if word[0].isdecimal():
        return word
    raise bad_value(row, "large print", word, message("roster.yes_or_no"))


def _with_apart(
    pupils: Sequence[tuple[Entry, list[Row]]], columns: list[int], remembered: Collection[str]
) -> list[Entry]:
    """Give each pupil all whom their rows name in these columns."""
    entries = [entry for entry, _ in pupils]
    cells = [(own[0].number, ";".join(r.at(n) for r in own for n in columns)) for _, own in pupils]
    apart = resolve_apart([entry.name for entry in entries], cells, remembered, as_typed=True)
    return [entry.model_copy(update={"apart": next(apart)}) for entry in entries]


def _stated_needs(rows: Rows, columns: Columns) -> frozenset[str]:
    stated = frozenset(NEEDS).intersection(columns.used)
    for n in columns.needs["level"]:
        # A stray "hard" under "Notes" says nothing of the other pupils' levels.
        if header_role(columns.title(n)) is not Role.LEVEL and not mostly(r.at(n) for r in rows):
            return stated - {"level"}
    return stated


def _rank_print(word: str) -> int:
    return PupilDetails(name="", **read_needs(0, {"print": word})).type_size
