"""Set a table: its cells and their tags, its rules, and where it breaks over a page."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from kitgen import progress
from kitgen.art.paths import lines, rect
from kitgen.art.picture import Inset, Picture, Shape
from kitgen.art.style import Style
from kitgen.document.blocks import TABLE_EDGE, Cell, TableBlock, column_widths, count_opening_rows
from kitgen.printing.paper import Box
from kitgen.render.canvas import Canvas
from kitgen.render.measured import Divided, LayoutContext, Measured, draw_stack, stack_height
from kitgen.render.tags import Tag, add_child

MeasureCell = Callable[[Cell, LayoutContext], list[Measured]]
BOX_INSET = 0.6


class _Cell(NamedTuple):
    tag: Tag | None
    stack: list[Measured]
    height: float


class _Row(NamedTuple):
    cells: list[_Cell]
    height: float  # that its contents need


def measure_table(block: TableBlock, at: LayoutContext, measure_cell: MeasureCell) -> Measured:
    edges = (0.0, *accumulate(column_widths(block.width or at.width, block.shares, 0)))
    table_tag = add_child(at.parent, "Table")

    def measure_row(cells: Sequence[Cell], parent: Tag | None, is_head: bool = False) -> _Row:
        progress.poll()
        row_tag, measured = add_child(parent, "TR"), []
        for place, cell in enumerate(cells):
            span = len(block.shares) - place if place == len(cells) - 1 else 1
            tag = _add_cell_tag(row_tag, is_head, block.row_heads and place == 0, span)
            width = edges[place + span] - edges[place] - block.gap
            stack = measure_cell(cell, LayoutContext(at.style, width, tag)) if cell else []
            measured.append(_Cell(tag, stack, stack_height(stack)))
        return _Row(measured, max(cell.height for cell in measured) + 2 * block.padding)

    # On later pages the head is only a reminder, and so an artifact.
    first_head = [measure_row(block.head, table_tag, is_head=True)] if block.head else []
    later_head = [measure_row(block.head, None, is_head=True)] if block.head else []
    above = sum(row.height for row in first_head)
    foot = measure_cell(block.foot, at._replace(parent=add_child(at.parent, "Div")))
    below = stack_height(foot) + (TABLE_EDGE if block.writing else 0)

    def measure_part(
        head: list[_Row], rows: list[_Row], row_height: float | None, is_last: bool
    ) -> Measured:
        """Measure the rows of one page."""
        heights = [row.height for row in head] + [row_height or row.height for row in rows]

        def draw(canvas: Canvas, x: float, y: float) -> None:
            _draw_rows(block, edges, head + rows, heights, canvas, x, y)
            if is_last:
                draw_stack(foot, canvas, x, y + sum(heights))

        return Measured(sum(heights) + (below if is_last else 0), draw)

    def measure_rest(head: list[_Row], rows: list[_Row]) -> Measured:
        """Measure the rows that are on no page yet."""

        def divide(room: float) -> Divided:
            count, row_height = _count_rows_that_fit(block, rows, room - above, below)
            if not count:
                return None, None
            rest = measure_rest(later_head, rows[count:]) if count < len(rows) else None
            return measure_part(head, rows[:count], row_height, is_last=not rest), rest

        least = block.writing.least if block.writing else None
        whole = measure_part(head, rows, least, is_last=True)
        whole.divide = divide
        opening = count_opening_rows(len(rows))
        whole.least = above + (least * opening + below if least else rows[0].height)
        return whole

    return measure_rest(first_head, [measure_row(cells, table_tag) for cells in block.rows])


def _add_cell_tag(row: Tag | None, heads_column: bool, heads_row: bool, span: int) -> Tag | None:
    role, attributes = "TD", ""
    if heads_column or heads_row:
        role, attributes = "TH", "/Scope/Column" if heads_column else "/Scope/Row"
    if span > 1:
        attributes += f"/ColSpan {span}"
    return add_child(row, role, f"/A<</O/Table{attributes}>>" if attributes else "")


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
        if 0 < count < len(rows) and _is_short(block, rows[count - 1]):
            count -= 1  # it heads the row below it
        return count, None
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
    boxed = []
    if block.ruling == "boxes":
        for row, (top, bottom) in zip(rows, pairwise(tops), strict=True):
            for place, cell in enumerate(row.cells):
                if cell.stack and not (block.row_heads and place == 0):
                    boxed.append(Box(edges[place], top, edges[place + 1], bottom))
    ruled = [end for row, end in zip(rows, tops[1:], strict=True) if not _is_short(block, row)]
    ruling = _draw_ruling(canvas.style, block.ruling, edges, (0.0, *ruled), tuple(boxed))
    canvas.draw_decoration(Inset(ruling, x, y))
    for row, top, height in zip(rows, tops, heights, strict=False):
        for cell, start in zip(row.cells, edges, strict=False):
            if cell.tag:
                canvas.tags.join(cell.tag)  # an empty cell draws nothing, but keeps its place
            drop = (height - cell.height) / 2 if block.middle else block.padding
            draw_stack(cell.stack, canvas, x + start, y + top + drop)


@lru_cache(maxsize=16)
def _draw_ruling(
    style: Style, ruling: str, xs: tuple[float, ...], ys: tuple[float, ...], boxes: tuple[Box, ...]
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
        shapes = [Shape(rect(box.grown(-BOX_INSET), 1.2), None, style.rule) for box in boxes]
    return Picture(width, height, shapes, shared=True)
