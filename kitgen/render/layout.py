"""Give each kind of block its width and its tags, and so measure it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from math import ceil

from kitgen.art.paths import line, rect
from kitgen.art.picture import POINT, Colour, Inset, Picture, Shape
from kitgen.art.style import Tone
from kitgen.document.blocks import (
    PANEL_PADDING,
    Block,
    Cell,
    Columns,
    TableBlock,
    Tiles,
    Together,
    column_widths,
)
from kitgen.document.elements import (
    HEADING_SIZE,
    Bookmark,
    Decoration,
    Divider,
    Drawn,
    Figure,
    Heading,
    ItemList,
    Lettering,
    Paragraph,
    Space,
    draw_at_width,
)
from kitgen.messages import message
from kitgen.printing.paper import Box
from kitgen.render.canvas import Canvas
from kitgen.render.measured import LayoutContext, Measured, draw_stack, stack_height
from kitgen.render.paragraphs import measure_paragraph
from kitgen.render.print_checks import Misprint
from kitgen.render.tables import measure_table
from kitgen.render.tags import Tag, add_child

BEFORE_HEADING, AFTER_HEADING = 0.75, 0.2  # in ems of the text that it heads
DIVIDER_ROOM = 1.4
_SHARE_BEFORE = {"start": 0, "centre": 0.5, "end": 1}  # of the width that a picture leaves spare


def measure_blocks(blocks: Sequence[Block], at: LayoutContext) -> list[Measured]:
    return [item for block in blocks for item in _measure_block(block, at)]


def _measure_block(block: Block, at: LayoutContext) -> Iterator[Measured]:
    match block:
        case Paragraph():
            yield measure_paragraph(block, at, add_child(at.parent, "P"))
        case Lettering(heading_level=level, language=code):
            role, entries = f"H{level}" if level else "P", f"/Lang({code})" if code else ""
            yield _measure_picture(block, at, add_child(at.parent, role, entries))
        case Figure():
            yield _measure_picture(block, at, add_child(at.parent, "Figure"))
        case Decoration():
            yield _measure_picture(block, at, None)
        case Heading():
            yield _measure_heading(block, at)
        case ItemList():
            yield from _measure_items(block, at)
        case Space(height):
            yield Measured(height, lambda *_: None)
        case Divider():
            yield _measure_divider(at, at.style.rule, 0.25)
        case Bookmark(words):
            yield Measured(0, lambda canvas, *_: canvas.add_bookmark(words), keep_with_next=True)
        case Together(blocks):
            parts = measure_blocks(blocks, at)
            for part in parts[:-1]:
                part.keep_with_next = True
            yield from parts
        case Columns():
            yield _measure_columns(block, at)
        case Tiles():
            yield from _measure_tiles(block, at)
        case TableBlock():
            yield measure_table(block, at, _measure_cell)


def _measure_heading(block: Heading, at: LayoutContext) -> Measured:
    size = at.style.size(block.size) * HEADING_SIZE if block.level == 2 else block.size
    title = Paragraph(block.text, size, "accent", bold=True, leads_on=True)
    measured = measure_paragraph(title, at, add_child(at.parent, f"H{block.level}"))
    if block.level == 2:
        measured.before = BEFORE_HEADING * block.size * POINT if block.spaced else 0
        measured.after = AFTER_HEADING * block.size * POINT
    return measured


def _measure_cell(blocks: Cell, at: LayoutContext) -> list[Measured]:
    """Measure what fills a cell or an item. One piece of plain text needs no tag of its own."""
    match blocks:
        case [Paragraph() as only]:
            return [measure_paragraph(only, at, at.parent)]
        case [Lettering(heading_level=0, language="") as only]:
            return [_measure_picture(only, at, at.parent)]
    return measure_blocks(blocks, at)


def _measure_picture(block: Drawn, at: LayoutContext, tag: Tag | None) -> Measured:
    picture = draw_at_width(block.drawing, at.width)
    spare = at.width - picture.width

    def draw(canvas: Canvas, x: float, y: float) -> None:
        if spare < -0.01:
            raise Misprint(message("misprint.too_wide", excess=-spare))
        inset = Inset(picture, x + _SHARE_BEFORE[block.align] * spare, y)
        if isinstance(block, Lettering):
            canvas.draw_lettering(inset, tag, block.spoken)
        elif isinstance(block, Figure):
            canvas.draw_figure(inset, tag, block.alt)
        else:
            canvas.draw_decoration(inset)

    return Measured(picture.height, draw)


def _measure_items(block: ItemList, at: LayoutContext) -> Iterator[Measured]:
    numbering = "Decimal" if block.numbered else "Disc"
    whole = add_child(at.parent, "L", f"/A<</O/List/ListNumbering/{numbering}>>")
    for number, words in enumerate(block.items, start=1):
        item = add_child(whole, "LI")
        marked = Paragraph(words, block.size, marker=str(number) if block.numbered else "•")
        yield measure_paragraph(marked, at, add_child(item, "LBody"), add_child(item, "Lbl"))


def _measure_divider(at: LayoutContext, colour: Colour, weight: float) -> Measured:
    rule = Picture(at.width, 0, [Shape(line(0, 0, at.width, 0), None, colour, weight)])

    def draw(canvas: Canvas, x: float, y: float) -> None:
        canvas.draw_decoration(Inset(rule, x, y))

    return Measured(0, draw, DIVIDER_ROOM, DIVIDER_ROOM, keep_with_next=True, is_separator=True)


def _padding_of(panel: Tone | None) -> float:
    return PANEL_PADDING if panel else 0


def _measure_columns(block: Columns, at: LayoutContext) -> Measured:
    widths = column_widths(at.width, block.shares or [1] * len(block.cells), block.gap)
    panels = block.panels or [None] * len(widths)
    stacks = [
        measure_blocks(cell, at._replace(width=width - 2 * _padding_of(panel)))
        for cell, width, panel in zip(block.cells, widths, panels, strict=True)
    ]
    if block.middle:
        drop = (max(map(stack_height, stacks)) - stack_height(stacks[0])) / 2
        stacks[0][0].before = 0
        stacks[0].insert(0, Measured(drop, lambda *_: None))
    return _place_side_by_side(stacks, widths, block.gap, panels)


def _measure_tiles(block: Tiles, at: LayoutContext) -> Iterator[Measured]:
    whole, across = add_child(at.parent, "L"), block.across
    widths, panels = column_widths(at.width, [1] * across, block.gap), [block.panel] * across
    stacks = []
    for place, item in enumerate(block.items):
        width = (at.width if place in block.wide else widths[0]) - 2 * _padding_of(block.panel)
        body = add_child(add_child(whole, "LI"), "LBody")
        stacks.append(_measure_cell(item, LayoutContext(at.style, width, body)))
    if block.downward:
        down = ceil(len(stacks) / across)
        columns = (stacks[first : first + down] for first in range(0, len(stacks), down))
        stacks = [[part for stack in column for part in stack] for column in columns]
    first = 0
    while first < len(stacks):
        is_wide = first in block.wide
        last = next(
            (n for n in range(first + 1, first + across) if n in block.wide), first + across
        )
        row = stacks[first : first + 1 if is_wide else last]
        if block.aligned:
            for level_parts in zip(*row, strict=True):
                tallest = max(part.height for part in level_parts)
                for part in level_parts:
                    part.height = tallest
        above = block.row_gap if first else 0
        placed = _place_side_by_side(row, [at.width] if is_wide else widths, block.gap, panels)
        yield replace(placed, before=above)
        first += len(row)


def _place_side_by_side(
    stacks: Sequence[list[Measured]],
    widths: Sequence[float],
    gap: float,
    panels: Sequence[Tone | None],
) -> Measured:
    starts = accumulate((width + gap for width in widths), initial=0.0)
    cells = list(zip(stacks, starts, widths, panels, strict=False))
    height = max(stack_height(s) + 2 * _padding_of(panel) for s, *_, panel in cells)

    def draw(canvas: Canvas, x: float, y: float) -> None:
        for stack, start, width, panel in cells:
            if panel:
                style = canvas.style
                outline = rect(Box(0, 0, width, height), 4 if style.is_playful else 1.2)
                edge = style.rule if style.mono else style.tint(0.5)
                shape = Shape(
                    outline,
                    None,
                    edge if panel == "rule" else style.colour(panel),
                    0.3 if style.is_playful else 0.2,
                )
                canvas.draw_decoration(Inset(Picture(width, height, [shape]), x + start, y))
            inset = _padding_of(panel)
            draw_stack(stack, canvas, x + start + inset, y + inset)

    return Measured(height, draw)
