"""A class list as numbered rows of cells, whatever kind of file it came from."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kitgen.errors import bad_input

MAX_ROWS = 50_000
MAX_COLUMNS = 300  # in which names are looked for
HEADER_ROWS = 40  # in which a header may stand


class Row(NamedTuple):
    number: int
    cells: list[str]
    hidden: bool = False
    merged: frozenset[int] = frozenset()  # the columns that only repeat a merged cell above
    broken: frozenset[int] = frozenset()  # those whose cell had several lines, or a wide gap
    struck: frozenset[int] = frozenset()  # those with a line through their text
    lost: frozenset[int] = frozenset()  # those with an error, or a formula with no saved value

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def at_each(self, columns: Iterable[int]) -> list[str]:
        return [self.at(column) for column in columns]

    def is_struck(self, columns: Iterable[int]) -> bool:
        return any(self.at_each(self.struck.intersection(columns)))

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))


Rows = Sequence[Row]


def column_values(rows: Rows, column: int) -> list[str]:
    return [text for row in rows if (text := row.at(column))]


def is_data(text: str) -> bool:
    """See if a cell is a number, a date, an id or an address."""
    return bool(re.search("[0-9@]", text))


def mostly(answers: Iterable[object]) -> bool:
    """See if more than half of the answers are true."""
    counts = Counter(map(bool, answers))
    return counts[True] > counts[False]


def check_row_count(rows: int) -> None:
    if rows > MAX_ROWS:
        raise bad_input("roster.too_many_rows", most=MAX_ROWS)
