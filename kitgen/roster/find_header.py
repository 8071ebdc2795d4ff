"""Find the row that heads a class list, and where its table ends."""

from collections.abc import Sequence
from itertools import dropwhile, pairwise, takewhile

from kitgen.roster.other_rows import could_open_a_list, is_title
from kitgen.roster.rows import HEADER_ROWS, Row, Rows, is_data
from kitgen.roster.words import NAMING, Role, could_be_a_name, header_role, header_score
from kitgen.text import normalise


def find_header(rows: Rows, chosen: Sequence[str]) -> tuple[Row | None, dict[str, list[int]]]:
    """Give the header, if there is one, and the rows in doubt by the doubt's code."""
    filled = [row for row in rows if row.filled][:HEADER_ROWS]
    wanted = {normalise(word) for word in chosen if len(word) > 1 and not word.isdigit()}
    headers = [row for row in filled if wanted & set(map(normalise, row.cells))]
    headers += [
        row
        for n, row in enumerate(filled)
        if _heads_a_table(row, filled[:n]) and not _repeats_a_value(row, filled)
    ]
    # A summary above the list may count its "Pupils", or name its teacher.
    headers = headers if wanted else [r for r in headers if heads_names(r, rows)] or headers
    if headers:
        # A narrower table above the list, such as a report's details, is not the list.
        return headers[0] if wanted else _first_wide_header(headers), {}
    # A header in unknown words still shows, as text above a column of numbers or addresses.
    table = [row for row in filled if len(row.filled) > 1]
    if len(table) > 1 and not any(map(is_data, table[0].cells)):
        first, second = table[:2]
        known = _sure_words(first) and not _repeats_a_value(first, filled)
        over_data = [text for n, text in enumerate(first.cells) if text and is_data(second.at(n))]
        if known and (len(_sure_words(first)) > 1 or set(over_data) & set(_sure_words(first))):
            return first, {}
        if known or over_data:
            return first, {"doubt.header_guessed": [first.number]}
    opening = next((row for row in filled if not is_title(row.filled[0])), None)
    doubtful = opening and header_score(opening.cells) and not _repeats_a_value(opening, filled)
    return None, {"doubt.header_or_pupil": [opening.number]} if opening and doubtful else {}


def heads_names(header: Row, rows: Rows) -> bool:
    """See if a row has a header of names with words below it, and not only numbers."""
    naming = [n for n, text in enumerate(header.cells) if header_role(text) in NAMING]
    if not naming:
        return False
    below = dropwhile(lambda row: row.number <= header.number or not row.filled, rows)
    table = takewhile(lambda row: row.filled, below)
    return any(row.lost or any(map(str.isalpha, row.at(n))) for row in table for n in naming)


def _sure_words(row: Row) -> list[str]:
    return [text for text in row.filled if header_role(text) and not could_be_a_name(text)]


def _first_wide_header(headers: Rows) -> Row:
    return next((row for row in headers if header_score(row.cells) > 1), headers[0])


def _heads_a_table(row: Row, above: Rows) -> bool:
    """See if a row is a header, and not a pupil such as Nimi or Mark Child."""
    if not header_score(row.cells):
        return False
    sure = _sure_words(row)
    opens = not any(_looks_like_a_pupil(earlier, row) for earlier in above)
    if len(sure) > 1 or {Role.GIVEN, Role.FAMILY} <= set(map(header_role, row.filled)):
        return True
    after_a_gap = bool(above) and above[-1].number + 1 < row.number
    after_titles = len(above) <= 3 and all(len(earlier.filled) == 1 for earlier in above)
    stands_apart = opens or after_a_gap or after_titles
    return (stands_apart and bool(sure)) or (opens and header_score(row.cells) > 1)


def _repeats_a_value(row: Row, rows: Rows) -> bool:
    """See if a row's one known word is a value of its column, as "Student" is among roles."""
    known = [n for n, text in enumerate(row.cells) if header_role(text)]
    others = (other for other in rows if other.cells != row.cells and len(other.filled) > 1)
    same = (other for other in others if other.at(known[0]) == row.at(known[0]))
    return len(known) == 1 and any(len(other.filled) == len(row.filled) for other in same)


def _looks_like_a_pupil(row: Row, header: Row) -> bool:
    is_a_title = is_title(row.filled[0]) or could_open_a_list(row.filled[0])
    return len(row.filled) >= len(header.filled) and not is_a_title


def find_second_table(rows: Rows, header: Row | None) -> int | None:
    """Find the row at which a table with another header starts, its title included."""
    below = [row for row in rows if header and row.filled and row.number > header.number]
    for before, row in pairwise(below):
        apart = before.number + 1 < row.number or len(before.filled) < len(row.filled)
        if header and apart and row.cells != header.cells and _heads_a_wide_table(row):
            after_a_gap = not any(other.number == before.number - 1 for other in (header, *below))
            is_its_title = len(before.filled) == 1 and (after_a_gap or is_title(before.filled[0]))
            return before.number if is_its_title else row.number
    return None


def _heads_a_wide_table(row: Row) -> bool:
    return (
        len(row.filled) > 1
        and not any(map(is_data, row.filled))
        and _heads_a_table(row, ())
        and (header_role(row.filled[0]) is not None or header_score(row.cells) > 2)
    )
