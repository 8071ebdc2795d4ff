"""Pictures as values that can be measured before drawing: millimetres, with y running down."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

from kitgen.art.paths import Edges, Path, enclose_boxes
from kitgen.printing.paper import Box

POINT = 25.4 / 72
CAP_HEIGHT = 0.69  # of FiraGO, in ems
_DESCENDING = frozenset("gjpqy,()")

Colour = tuple[float, float, float]


class Shape(NamedTuple):
    path: Path
    fill: Colour | None = None
    stroke: Colour | None = None
    weight: float = 0.25
    dashed: bool = False


class ShapedText(NamedTuple):
    outline: str  # PDF operators, in thousandths of an em with y running up
    width: float  # in ems
    visual: str  # the text from left to right, as PDF readers expect to find it


class Label(NamedTuple):
    text: str
    x: float
    y: float  # the baseline
    width: float
    size: float  # in points
    bold: bool
    colour: Colour | None  # None for words that can be searched for but not seen
    shaped: ShapedText | None = None  # for a script that the font cannot set letter by letter
    runs_on: bool = False  # the next label is the rest of its word

    @property
    def box(self) -> Box:
        em = self.size * POINT
        descent = 0 if _DESCENDING.isdisjoint(self.text) else 0.18
        return Box(self.x, self.y - CAP_HEIGHT * em, self.x + self.width, self.y + descent * em)


class Inset(NamedTuple):
    """A picture within a picture. `x` and `y` place its top left corner once it is turned."""

    picture: "Picture"
    x: float
    y: float
    turns: int = 0  # quarter turns clockwise
    flipped: bool = False  # left to right, in place of turning

    @property
    def matrix(self) -> tuple[float, ...]:
        picture, x, y, turns, flipped = self
        if flipped:
            return -1, 0, 0, 1, x + picture.width, y
        match turns % 4:
            case 0:
                return 1, 0, 0, 1, x, y
            case 1:
                return 0, 1, -1, 0, x + picture.height, y
            case 2:
                return -1, 0, 0, -1, x + picture.width, y + picture.height
        return 0, -1, 1, 0, x, y + picture.width

    @property
    def box(self) -> Box:
        return Box(*self.placed(self.picture.box))

    def placed(self, box: Edges) -> Edges:
        """Give where a box of the inner picture lies in the outer one."""
        left, top, right, bottom = box
        _, x, y, turns, flipped = self
        if not (turns or flipped):
            return left + x, top + y, right + x, bottom + y
        a, b, c, d, x, y = self.matrix
        x1, x2 = a * left + c * top + x, a * right + c * bottom + x
        y1, y2 = b * left + d * top + y, b * right + d * bottom + y
        return min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)


class Clip(NamedTuple):
    path: Path
    marks: "Sequence[Mark]"


Mark = Shape | Label | Inset | Clip


@dataclass(frozen=True, eq=False)
class Picture:
    width: float
    height: float
    marks: Sequence[Mark] = ()
    shared: bool = False  # it recurs, so a PDF stores it once, as a form
    keeps_order: bool = False  # on a right-to-left page too, as a card's face does

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    @cached_property
    def ink(self) -> Box:
        return enclose_boxes(map(_measure_ink, self.marks)) if self.marks else self.box

    @cached_property
    def words(self) -> list[tuple[Edges, Label]]:
        """Every visible label, however deep, in order and with its place in this picture."""
        found: list[tuple[Edges, Label]] = []
        for mark in self.marks:
            if isinstance(mark, Inset):
                for box, label in mark.picture.words:
                    found.append((mark.placed(box), label))
            elif isinstance(mark, Label) and mark.colour:
                found.append((mark.box, mark))
        return found

    @property
    def text(self) -> str:
        return " ".join(label.text for _, label in self.words)

    @property
    def is_shaped(self) -> bool:
        return any(label.shaped for _, label in self.words)


def _measure_ink(mark: Mark) -> Edges:
    if isinstance(mark, Inset):
        return mark.placed(mark.picture.ink)
    if isinstance(mark, Shape) and mark.stroke:
        return mark.path.box.grown(mark.weight / 2)
    return mark.box if isinstance(mark, Label) else mark.path.box


def centre_at(picture: Picture, x: float, y: float, turns: int = 0) -> Inset:
    width, height = picture.width, picture.height
    if turns % 2:
        width, height = height, width
    return Inset(picture, x - width / 2, y - height / 2, turns)


def turn_picture(picture: Picture, turns: int) -> Picture:
    inset = Inset(picture, 0, 0, turns)
    return Picture(inset.box.width, inset.box.height, [inset])


def stack_pictures(pictures: Sequence[Picture], gap: float = 0, align: float = 0) -> Picture:
    """Lay pictures one below another: at the left for an `align` of 0, the right for 1."""
    width, y, marks = max(picture.width for picture in pictures), 0.0, []
    for picture in pictures:
        marks.append(Inset(picture, align * (width - picture.width), y))
        y += picture.height + gap
    return Picture(width, y - gap, marks)


_MIRRORED = WeakKeyDictionary[Picture, Picture]()


def mirror_picture(picture: Picture) -> Picture:
    if picture.keeps_order:
        return picture
    if picture not in _MIRRORED:
        marks = [_mirror_mark(mark, picture) for mark in picture.marks]
        _MIRRORED[picture] = Picture(picture.width, picture.height, marks, picture.shared)
    return _MIRRORED[picture]


def _mirror_mark(mark: Mark, whole: Picture) -> Mark:
    if isinstance(mark, Label):
        return mark._replace(x=whole.width - mark.x - mark.width)
    if isinstance(mark, Inset):
        x = whole.width - mark.x - mark.box.width
        return mark._replace(picture=mirror_picture(mark.picture), x=x)
    return Inset(Picture(whole.width, whole.height, [mark]), 0, 0, flipped=True)


def set_side_by_side(pictures: Sequence[Picture], gap: float, align: float = 0) -> Picture:
    """Lay pictures in a row: level at the top for an `align` of 0, in the middle for 0.5."""
    height = max(picture.height for picture in pictures)
    marks, x = [], 0.0
    for picture in pictures:
        marks.append(Inset(picture, x, align * (height - picture.height)))
        x += picture.width + gap
    return Picture(x - gap, height, marks)
