"""Set a table: its cells and their tags, its rules, and where it breaks over a page."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from kitgen.art.picture import Inset, Picture, Shape, lines, rect
from kitgen.art.style import Style
from kitgen.document.blocks import TABLE_EDGE, Cell, TableBlock, column_widths
from kitgen.printing.paper import Box
from kitgen.render.canvas import Canvas
from kitgen.render.measured import Divided, LayoutContext, Measured, draw_stack, stack_height
from kitgen.render.tags import Tag, add_child

Contents = Callable[[Cell, LayoutContext], list[Measured]]
BOX_INSET = 0.6


class _Cell(NamedTuple):
    tag: Tag | None
    stack: list[Measured]
    height: float


class _Row(NamedTuple):
    cells: list[_Cell]
    height: float  # that its contents need


def measure_table(block: TableBlock, at: LayoutContext, contents: Contents) -> Measured:
    edges = (0.0, *accumulate(column_widths(block.width or at.width, block.shares, 0)))
    whole = add_child(at.parent, "Table")

    def row(cells: Sequence[Cell], parent: Tag | None, scope: str | None = None) -> _Row:
        at.progress.poll()
        tag, done = add_child(parent, "TR"), []
        for place, cell in enumerate(cells):
            span = len(block.shares) - place if place == len(cells) - 1 else 1
            heads = scope or ("Row" if block.row_heads and not place else None)
            facts = (f"/Scope/{heads}" if heads else "") + (f"/ColSpan {span}" if span > 1 else "")
            own = add_child(tag, "TH" if heads else "TD", facts and f"/A<</O/Table{facts}>>")
            width = edges[place + span] - edges[place] - block.gap
            stack = contents(cell, LayoutContext(at.style, width, own, at.progress)) if cell else []
            done.append(_Cell(own, stack, stack_height(stack)))
        return _Row(done, max(cell.height for cell in done) + 2 * block.padding)

    # On later pages the head is only a reminder, and so an artifact.
    head, reminder = ([row(block.head, t, "Column")] if block.head else [] for t in (whole, None))
    above = sum(r.height for r in head)
    foot = (
        contents(block.foot, at._replace(parent=add_child(at.parent, "Div"))) if block.foot else []
    )
    below = stack_height(foot) + (TABLE_EDGE if block.writing else 0)

    def part(head: list[_Row], rows: list[_Row], tall: float | None, ends: bool) -> Measured:
        heights = [*(r.height for r in head), *(tall or r.height for r in rows)]

        def draw(canvas: Canvas, x: float, y: float) -> None:
            _draw_rows(block, edges, [*head, *rows], heights, canvas, x, y)
            draw_stack(foot if ends else [], canvas, x, y + sum(heights))

        return Measured(sum(heights) + (below if ends else 0), draw)

    def rest(head: list[_Row], rows: list[_Row]) -> Measured:
        least = block.writing.least if block.writing else None

        def divide(room: float) -> Divided:
            count, tall = _count_rows_that_fit(block, rows, room - above, below)
            left = rest(reminder, rows[count:]) if 0 < count < len(rows) else None
            return (part(head, rows[:count], tall, not left) if count else None), left

        remaining = part(head, rows, least, ends=True)
        remaining.divide = divide
        remaining.least = above + (least * len(rows[:2]) + below if least else rows[0].height)
        return remaining

    return rest(head, [row(cells, whole) for cells in block.rows])


def _is_short(block: TableBlock, row: _Row) -> bool:
    return len(row.cells) < len(block.shares)


def _count_rows_that_fit(
    block: TableBlock, rows: Sequence[_Row], room: float, below: float
) -> tuple[int, float | None]:
    """Count the rows for this page, and give their height if they are for writing in."""
    if not block.writing:
        ends = list(accumulate(row.height for row in rows))
        ends[-1] += below
        count = bisect_right(ends, room + 0.001)
        return count - (0 < count < len(rows) and _is_short(block, rows[count - 1])), None
    least, most = block.writing
    if (tall := min(most, int(2 * (room - below) / len(rows)) / 2)) >= least:
        return len(rows), tall
    count = max(0, int(room / least))
    # Share the rows, rather than strand one or two.
    return count if len(rows) - count >= 3 else min(count, len(rows) // 2), least


def _draw_rows(
    block: TableBlock,
    edges: tuple[float, ...],
    rows: Sequence[_Row],
    heights: Sequence[float],
    canvas: Canvas,
    x: float,
    y: float,
) -> None:
    tops = (0.0, *accumulate(heights))
    boxed = tuple(
        (down, across)
        for down, row in enumerate(rows if block.ruling == "boxes" else ())
        for across, cell in enumerate(row.cells)
        if cell.stack and across >= block.row_heads
    )
    ruled = (
        0.0,
        *(end for row, end in zip(rows, tops[1:], strict=True) if not _is_short(block, row)),
    )
    canvas.draw_decoration(
        Inset(_draw_ruling(canvas.style, block.ruling, edges, ruled, boxed), x, y)
    )
    for row, top, height in zip(rows, tops, heights, strict=False):
        for cell, start in zip(row.cells, edges, strict=False):
            if cell.tag:
                canvas.tags.join(cell.tag)  # an empty cell draws nothing, but keeps its place
            drop = (height - cell.height) / 2 if block.middle else block.padding
            draw_stack(cell.stack, canvas, x + start, y + top + drop)


@lru_cache(maxsize=16)
def _draw_ruling(
    style: Style,
    ruling: str,
    xs: tuple[float, ...],
    ys: tuple[float, ...],
    boxed: tuple[tuple[int, int], ...],
) -> Picture:
    width, height = xs[-1], ys[-1]
    level = [(0.0, y, width, y) for y in ys]
    upright = [(x, 0.0, x, height) for x in xs]
    if ruling == "under":
        under = [(0.0, y - 0.1, width, y - 0.1) for y in ys[1:]]
        shapes = [Shape(lines(under), None, style.rule, 0.15)] if under else []
    elif ruling == "cuts":
        shapes = [Shape(lines(level + upright), None, style.rule, 0.2, dashed=True)]
    elif ruling == "grid":
        shapes = [
            Shape(rect(Box(0, 0, width, ys[1])), style.panel),
            Shape(lines(level[1:-1] + upright[1:-1]), None, style.rule, 0.2),
            Shape(rect(Box(0, 0, width, height), 1.2), None, style.accent, 0.35),
        ]
    else:
        rows, columns = list(pairwise(ys)), list(pairwise(xs))
        boxes = (Box(columns[a][0], rows[d][0], columns[a][1], rows[d][1]) for d, a in boxed)
        shapes = [Shape(rect(box.grown(-BOX_INSET), 1.2), None, style.rule) for box in boxes]
    return Picture(width, height, shapes, shared=True)
