"""A block once it has been given a width: how tall it is, and how to draw it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kitgen.art.style import Style
from kitgen.render.canvas import Canvas
from kitgen.render.tags import Tag

Draw = Callable[[Canvas, float, float], None]  # given its top left corner
Divided = tuple["Measured | None", "Measured | None"]  # what fits on this page, and what is left


class LayoutContext(NamedTuple):
    """Where a block is being set."""

    style: Style
    width: float
    parent: Tag | None  # None within an artifact


@dataclass(slots=True)
class Measured:
    height: float
    draw: Draw
    before: float = 0  # space above it, except at the top of a page or a cell
    after: float = 0
    keep_with_next: bool = False
    is_separator: bool = False  # so the top of a page leaves it out
    divide: Callable[[float], Divided] | None = None  # if it can be split to fit a height
    least: float | None = None  # the height that its first part needs, if less than its height


def stack_height(stack: Sequence[Measured]) -> float:
    if not stack:
        return 0
    return sum(m.before + m.height + m.after for m in stack) - stack[0].before - stack[-1].after


def draw_stack(stack: Sequence[Measured], canvas: Canvas, x: float, y: float) -> None:
    if stack:
        y -= stack[0].before
    for item in stack:
        item.draw(canvas, x, y + item.before)
        y += item.before + item.height + item.after
