"""Find the rows skipped that could be a pupil's after all."""

import re
from collections.abc import Iterator, Mapping, Sequence

from kitgen.messages import Message, message
from kitgen.roster.columns import Columns
from kitgen.roster.find_header import heads_names
from kitgen.roster.name_shape import (
    NameStyle,
    find_name_runs,
    has_honorific,
    has_list_word,
    is_name_shaped,
    name_style,
)
from kitgen.roster.names import ROOM, join_name
from kitgen.roster.other_rows import is_surely_no_pupils_status, is_title
from kitgen.roster.rows import Row, Rows
from kitgen.roster.school_ids import id_rank
from kitgen.roster.words import NAMING, header_role, is_someone_elses
from kitgen.text import normalise

_WHOLE_LIST = re.compile(
    r"\b(?:school|academy|college|primary|elementary|club|home|centre|center|\w*schule|gymnasium"
    r"|ecole|lycee|colegio|escuela|scuola|escola|residents|pupils|students|members|list|register)\b"
)
_IN_A_SENTENCE = re.compile(r" (?:to|from|after|in|is|not|on|with|new) ")


def skip_doubts(
    rows: Rows, reasons: Mapping[int, str], names: Sequence[str], columns: Columns
) -> Iterator[tuple[str, int]]:
    """Give a doubt's code and its row, for the rows that have `reasons` to be skipped."""
    style = name_style(names)
    yield from (("doubt.above_header", n) for n in find_pupils_above(rows, columns, style))
    rest = [row for row in rows if reasons.get(row.number) == "skip.other_table"]
    if any(heads_names(row, rest) or _has_a_name(row, columns, style) for row in rest):
        yield "doubt.second_table", rest[0].number
    kept = [row.number for row in rows if row.number not in reasons and row is not columns.header]
    for row in rows if kept else ():
        why, name = reasons.get(row.number), join_name(row, columns.parts)
        statuses, at_top = row.at_each(columns.statuses), row.number < kept[0]
        if why in ("skip.staff", "skip.gone"):
            in_doubt = any(statuses) and not any(map(is_surely_no_pupils_status, statuses))
        elif why in ("skip.title", "skip.comment"):
            gap_below = at_top and reasons.get(row.number + 1) == "skip.blank"
            in_doubt = _title_holds_a_pupil(name or row.filled[0], style, at_top, gap_below)
        elif why == "skip.total":
            in_doubt = len(row.filled) == 1 and _is_like_max_points(name)
        else:
            in_doubt = why == "skip.no_name" and _is_a_nameless_pupil(row, name, kept, columns)
        if in_doubt:
            yield "doubt.skipped", row.number


def _is_like_max_points(name: str) -> bool:
    return " " in name and name.istitle() and bool(re.match("Max |Page |Mean ", name))


def _title_holds_a_pupil(line: str, style: NameStyle, at_top: bool, gap_below: bool) -> bool:
    """See if a title has words that are not accounted for, and are shaped as the list's names."""
    runs = find_name_runs(line, small_letters=line.islower() or not at_top)
    if runs and ROOM.match(line):
        return True
    if not style.honorifics:
        runs = [run for run in runs if not has_honorific(run[0])]  # the teacher
    if line.endswith(":") or style.full_names:
        runs = [run for run in runs if len(run) > 1]
    if at_top:
        return bool(runs) and not _heads_the_whole_list(line, gap_below)
    return bool(runs or re.fullmatch(r"[A-Z]\w+ (?:School|Club|College|Register)", line))


def _heads_the_whole_list(line: str, gap_below: bool) -> bool:
    """See if the names in a top line are those of a place, as in "Oak Lane Primary School"."""
    label, colon, rest = line.partition(":")
    if colon and (not rest or header_role(label) not in (None, *NAMING)):
        return True
    if _IN_A_SENTENCE.search(line):
        return False
    is_set_apart = gap_below and has_list_word(" ".join(line.split()[-2:]))
    return is_set_apart or bool(_WHOLE_LIST.search(normalise(line)))


def _is_a_nameless_pupil(row: Row, name: str, kept: Sequence[int], columns: Columns) -> bool:
    """Tell a pupil whose name is missing or misplaced from a spare row, or a row of totals."""
    # An address or an id may stand for the name, and some programs save every formula as 0.
    if "@" in name or re.fullmatch("0|[0-9]{5,}", name):
        return True
    titles = {n: columns.title(n) for n, text in enumerate(row.cells) if text}
    own = {n: title for n, title in titles.items() if not is_someone_elses(title)}
    for column, title in own.items():
        text = row.cells[column]
        has_an_id = id_rank(title) is not None and re.fullmatch(r"\S*[0-9]{3}\S*", text)
        # Below its header, a gradebook has rows such as "Manual Posting" over the marks.
        could_be_misplaced = columns.is_beside_names(column) or row.number > kept[0]
        is_a_name = could_be_misplaced and " " in text and is_name_shaped(text)
        if "@" in text or has_an_id or is_a_name:
            return True
    is_filled_in = any(n in own for n in columns.needs["level"]) or (len(own) > 1 and own == titles)
    is_of_totals = any(re.search("total|average|count", text.lower()) for text in row.filled)
    return kept[0] < row.number < kept[-1] and is_filled_in and not is_of_totals


def _has_a_name(row: Row, columns: Columns, style: NameStyle) -> bool:
    """See if a row outside the list has, in the names' columns, something much like its own."""
    name = " ".join(filter(None, row.at_each(columns.names)))
    if is_title(name) or any(map(header_role, row.at_each([0, *columns.names]))):
        return False
    if has_honorific(name) and not style.honorifics:
        return False
    return is_name_shaped(name, name.islower()) and (" " in name or not style.full_names)


def find_pupils_above(rows: Rows, columns: Columns, style: NameStyle) -> list[int]:
    """Find the rows above a header that are shaped as pupils' rows, and not as its titles."""
    if not (header := columns.header):
        return []
    above = [row for row in rows if row.number < header.number]
    # A title has one cell, but so have some pupils whom sorting the sheet has moved up.
    is_sorted = len(above) > 2 and all(row.filled for row in above)
    least = 1 if is_sorted else min(2, len(header.filled))
    return [r.number for r in above if len(r.filled) >= least and _has_a_name(r, columns, style)]


def warn_of_unread_cells(rows: Rows, columns: Columns) -> Iterator[Message]:
    """Warn of the cells, in the columns that were read, that are struck through or lost."""
    names, others = columns.names, set(columns.statuses).union(*columns.needs.values())
    rows_by_code = {
        "doubt.struck": [row.number for row in rows if row.is_struck(names)],
        "doubt.error_values": [row.number for row in rows if row.lost.intersection(names)],
        "remark.lost_settings": [row.number for row in rows if row.lost.intersection(others)],
    }
    return (message(code, rows=numbers) for code, numbers in rows_by_code.items() if numbers)
