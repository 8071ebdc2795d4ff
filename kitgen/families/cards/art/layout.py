"""Small aids to laying out text and pictures."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from kitgen.art.lettering import set_text, text_box
from kitgen.art.marks import POINTER, draw_mark
from kitgen.art.picture import Colour, Inset, Picture
from kitgen.printing.paper import Box

T = TypeVar("T")

centred_text = partial(set_text, align=0.5)
centred_bold = partial(set_text, align=0.5, bold=True)
centred_lines = partial(text_box, align=0.5)


def split_into_rows(items: Sequence[T], across: int) -> list[Sequence[T]]:
    return [items[first : first + across] for first in range(0, len(items), across)]


def fill_rows(cells: Sequence[Sequence[T]], across: int) -> list[Sequence[Sequence[T]]]:
    """Split a table's cells into rows, and fill the last with empty ones."""
    missing = -len(cells) % across
    return split_into_rows([*cells, *[()] * missing], across)


def set_side_by_side(pictures: Sequence[Picture], gap: float, align: float = 0) -> Picture:
    """Lay pictures in a row: level at the top for an `align` of 0, in the middle for 0.5."""
    height = max(picture.height for picture in pictures)
    marks, x = [], 0.0
    for picture in pictures:
        marks.append(Inset(picture, x, align * (height - picture.height)))
        x += picture.width + gap
    return Picture(x - gap, height, marks)


def draw_pointer(colour: Colour) -> Picture:
    return Picture(5, 3.5, [draw_mark(POINTER, Box(0, 0, 5, 5), colour)])
