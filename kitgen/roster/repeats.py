"""Tell one pupil on several rows, as in an export of contacts, from pupils who share a name."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from kitgen.roster.entries import Entry
from kitgen.roster.header_words import is_someone_elses
from kitgen.roster.rows import Row

_DATE = re.compile(r"[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4}")


def merge_repeats(pupils: Sequence[tuple[Row, Entry]]) -> Iterator[tuple[Entry, list[Row]]]:
    """Join the rows that have one name and one id. Each need comes from the first to have it."""
    gathered = defaultdict[object, list[tuple[Row, Entry]]](list)
    for row, entry in pupils:
        key = (entry.name, entry.school_id) if entry.school_id else len(gathered)
        gathered[key].append((row, entry))
    for own in gathered.values():
        fields = {field: value for _, entry in reversed(own) for field, value in entry if value}
        yield Entry(**fields), [row for row, _ in own]


def find_likely_repeats(header: Row | None, pupils: Sequence[tuple[Row, Entry]]) -> list[int]:
    """Find the rows, of those with no id, that are likelier a pupil again than a namesake."""
    titles = header.cells if header else []
    contacts = {n for n, title in enumerate(titles) if is_someone_elses(title)}
    rows_by_name, owners = defaultdict[str, list[Row]](list), defaultdict[str, set[str]](set)
    for row, name in ((row, entry.name) for row, entry in pupils if not entry.school_id):
        rows_by_name[name].append(row)
        for text in _personal_cells(row, contacts):
            owners[text].add(name)
    shared = {name for name, found in rows_by_name.items() if len(found) > 1 and " " in name}
    is_a_habit = len(shared) > 1 and 4 * len(shared) >= len(rows_by_name)

    def is_again(name: str, first: Row, row: Row) -> bool:
        mine, theirs = (
            {text for text in _personal_cells(r, contacts) if len(owners[text]) == 1}
            for r in (first, row)
        )
        if mine & theirs:
            return True
        has_other_contact = any(first.at(column) != row.at(column) for column in contacts)
        return (name in shared and is_a_habit) or (has_other_contact and not (mine and theirs))

    return sorted(
        row.number
        for name, (first, *later) in rows_by_name.items()
        for row in later
        if is_again(name, first, row)
    )


def _personal_cells(row: Row, contacts: set[int]) -> list[str]:
    """Give a row's dates and email addresses, other than a contact's."""
    cells = (text for column, text in enumerate(row.cells) if column not in contacts)
    return [text for text in cells if "@" in text or _DATE.match(text)]
