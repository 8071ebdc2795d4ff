"""Papers, card sizes and boxes, in millimetres from a sheet's top left corner."""

import re
from typing import NamedTuple

from kitgen.errors import bad_input
from kitgen.messages import choices

MARGIN = 6.0  # no printer is trusted nearer the paper's edge
INK_MARGIN = MARGIN + 0.2  # leaves space for half a line's width
INCH = 25.4


class Size(NamedTuple):
    width: float
    height: float

    def turned(self) -> "Size":
        return Size(self.height, self.width)


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def moved(self, x: float, y: float) -> "Box":
        return Box(self.left + x, self.top + y, self.right + x, self.bottom + y)

    def holds(self, other: "Box") -> bool:
        across = self.left <= other.left and other.right <= self.right
        return across and self.top <= other.top and other.bottom <= self.bottom

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


PAPERS = {
    "a4": Size(210, 297),
    "letter": Size(215.9, 279.4),
    "a3": Size(297, 420),
    "a5": Size(148, 210),
}
CARD_SIZES = {
    "small": Size(49, 66),
    "poker": Size(63, 88),
    "bridge": Size(57, 88),
    "jumbo": Size(89, 127),
    "large": Size(95, 130),
}
SMALLEST_CARD = Size(30, 40)

_NUMBER = r"([0-9]{1,4}(?:[.,][0-9]{1,4})?)"
_UNITS = {"mm": 1, "cm": 10, "in": INCH, '"': INCH}
_UNIT = '(mm|cm|in|")'


def printable_area(paper: Size) -> Box:
    return Box(0, 0, *paper).grown(-INK_MARGIN)


def card_size(text: str) -> Size:
    typed = "".join(text.lower().split())
    if typed in CARD_SIZES:
        return CARD_SIZES[typed]
    if not (found := re.fullmatch(f"{_NUMBER}{_UNIT}?[x×]{_NUMBER}{_UNIT}", typed)):
        known = choices(typed, CARD_SIZES)
        raise bad_input("size.unknown", field="card_size", text=text, choices=known)
    size = Size(_millimetres(found[1], found[2] or found[4]), _millimetres(found[3], found[4]))
    if size.width < SMALLEST_CARD.width or size.height < SMALLEST_CARD.height:
        raise bad_input("size.too_small", field="card_size", text=text)
    return size


def length(text: str, field: str) -> float:
    """Read a length such as 3, 3mm or 0.125in."""
    if not (found := re.fullmatch(f"([-+]?){_NUMBER}{_UNIT}?", "".join(text.lower().split()))):
        raise bad_input("size.not_a_length", field=field, text=text)
    return _millimetres(found[1] + found[2], found[3] or "mm")


def _millimetres(number: str, unit: str) -> float:
    return round(float(number.replace(",", ".")) * _UNITS[unit], 3)


def offset(text: str, field: str) -> tuple[float, float]:
    parts = text.replace("−", "-").split(",")
    if len(parts) != 2:
        raise bad_input("size.not_an_offset", field=field, text=text)
    return length(parts[0], field), length(parts[1], field)
