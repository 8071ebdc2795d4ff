"""Say what is missing from the columns that were read: cells struck through, or with no value."""

from collections.abc import Iterator, Mapping, Sequence

from kitgen.messages import Message, message
from kitgen.roster.rows import Row


def is_struck(row: Row, name_columns: Sequence[int]) -> bool:
    return any(row.at(column) for column in row.struck.intersection(name_columns))


def cell_warnings(rows: Sequence[Row], used: Mapping[str, Sequence[int]]) -> Iterator[Message]:
    names = used["name"]
    settings = [column for what, columns in used.items() if what != "name" for column in columns]
    rows_by_code = {
        "doubt.struck": [row.number for row in rows if is_struck(row, names)],
        "doubt.error_values": [row.number for row in rows if row.lost.intersection(names)],
        "doubt.lost_settings": [row.number for row in rows if row.lost.intersection(settings)],
    }
    return (message(code, rows=numbers) for code, numbers in rows_by_code.items() if numbers)
