"""The table of a record sheet, as a family describes it."""

from collections.abc import Mapping
from typing import NamedTuple

from kitgen.art.style import Style
from kitgen.document.blocks import TableBlock


class RecordColumn(NamedTuple):
    name: str  # "move" is numbered and "undo" has tick boxes; any other is for writing in
    heading: str
    prompt: str = ""  # what to write there
    share: float = 1  # of the width that the headings leave


class MeasuredRecord(NamedTuple):
    heading: str
    help: Mapping[str, Style]  # how to fill it in, in each language
    table: TableBlock
    least_height: float
    liked_height: float  # with rows a little taller than the least, as a writer would like
    opening_height: float  # that it needs, to start on a page
