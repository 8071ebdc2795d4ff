"""A class list as numbered rows of cells, whatever kind of file it came from."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from kitgen.errors import BadInput
from kitgen.messages import message

MAX_ROWS = 50_000
MAX_COLUMNS = 300  # in which names are looked for
GLANCE = 40  # rows in which a header may stand


class Row(NamedTuple):
    number: int
    cells: list[str]
    hidden: bool = False
    merged: frozenset[int] = frozenset()  # the columns that only repeat a merged cell above
    broken: frozenset[int] = frozenset()  # those whose cell had several lines, or a wide gap
    struck: frozenset[int] = frozenset()  # those with a line through their text
    lost: frozenset[int] = frozenset()  # those with an error, or a formula with no saved value

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))


def column_values(rows: Sequence[Row], column: int) -> list[str]:
    return [text for row in rows if (text := row.at(column))]


def is_data(text: str) -> bool:
    """See if a cell is a number, a date, an id or an address."""
    return bool(re.search("[0-9@]", text))


def too_many_rows() -> BadInput:
    return BadInput(message("roster.too_many_rows", most=MAX_ROWS))
