"""A round as kitgen works with it. `round_records` turns it to and from what a class stores."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kitgen.classroom.class_file import Choices, Pupil
from kitgen.printing.options import PrintOptions
from kitgen.printing.plan import Table
from kitgen.puzzle.deal import Deal
from kitgen.puzzle.example import Example
from kitgen.puzzle.game import Activity, Form


class DealtSheet(NamedTuple):
    table: Table
    ids: list[int]  # of its players
    deal: Deal


@dataclass(frozen=True)
class Round:
    activity: Activity
    options: PrintOptions
    choices: Choices
    pupils: list[Pupil]
    example: Example
    sheets: list[DealtSheet]
    shuffles: int  # how often its groups were started afresh
    in_batch: bool

    @property
    def deals(self) -> dict[Table, Deal]:
        return {sheet.table: sheet.deal for sheet in self.sheets}


class History(NamedTuple):
    """What a class has been handed of one game."""

    issued: list[tuple[Deal, Sequence[int]]]  # under these very rules, with who had each deal
    keys: list[Deal]  # those, and any from a game that plays alike
    taught: set[Form]  # the positions that its examples have moved from


class Printed(NamedTuple):
    """What a later run must know of a round's files."""

    editions: dict[str, str]  # for each reusable part, a digest of all that shapes it
    pages: dict[Table, range]  # of each table's record sheet, in its PDF
    records: dict[str, str]  # the digest of each variant's records.pdf
    kit: str  # the digest of kit.json
