"""Set prose: as text if FiraGO can set it letter by letter, and otherwise as shaped lines."""

import re
from collections.abc import Sequence
from functools import lru_cache, partial

from kitgen.art.fonts import is_plain, plain_width
from kitgen.art.lettering import LEADING, set_text, wrap_text
from kitgen.art.paths import circle
from kitgen.art.picture import CAP_HEIGHT, POINT, Colour, Inset, Picture, Shape, stack_pictures
from kitgen.art.shaping import runs_leftwards
from kitgen.art.style import Style
from kitgen.document.elements import Paragraph
from kitgen.render.canvas import Canvas
from kitgen.render.measured import Divided, LayoutContext, Measured
from kitgen.render.operators import ProseLine
from kitgen.render.tags import Tag, add_child

INDENT = 1.55  # ems, for a marker to hang in
AFTER = 0.32  # ems
SQUEEZE = 0.05  # of a space, that a line may give up to hold one more word
FEWEST_LINES = 2  # of a paragraph, on each side of a page break


def measure_paragraph(
    block: Paragraph, at: LayoutContext, tag: Tag | None, marker_tag: Tag | None = None
) -> Measured:
    style, size = at.style, at.style.size(block.size)
    marker = _draw_marker(style, block.marker, size, block.is_ringed) if block.marker else None
    indent = marker.width if marker else 0
    width = at.width - indent
    if is_plain(block.lead + block.text) and not style.language.right_to_left:
        words = style.language.protect_spaces(block.text)
        lines = break_lines(block.lead, words, size, block.bold, width / POINT)
        measured = _measure_plain_lines(lines, size, style.colour(block.tone), tag)
    else:
        measured = _measure_shaped_lines(_shape_lines(style, block, width), tag)
    if marker:
        measured = _indent_after_marker(measured, indent, marker, marker_tag or tag)
    measured.after = AFTER * size * POINT if block.spaced else 0
    measured.keep_with_next = block.leads_on
    return measured


@lru_cache(maxsize=256)  # every deal's page has the same headings and help
def break_lines(lead: str, text: str, size: float, bold: bool, width: float) -> list[ProseLine]:
    """Break a paragraph that may open with a bold `lead`. The size and width are in points."""
    lines, runs, used, spaces = [], list[tuple[str, bool]](), 0.0, 0.0
    for words, is_bold in (lead, True), (text, bold):
        space = plain_width(" ", is_bold) * size
        for word in filter(None, re.split("[ \u2008]", words)):
            # A word that no line can hold is broken between its letters.
            pieces = [word] if plain_width(word, is_bold) * size <= width else list(word)
            for place, piece in enumerate(pieces):
                gap, needed = " " if runs and not place else "", plain_width(piece, is_bold) * size
                if runs and used + len(gap) * space + needed > width + SQUEEZE * (spaces + space):
                    lines.append(ProseLine(runs, max(0, used - width)))
                    runs, used, spaces, gap = [], 0, 0, ""
                before = runs.pop()[0] if runs and runs[-1][1] == is_bold else ""
                runs.append((before + gap + piece, is_bold))
                used, spaces = used + len(gap) * space + needed, spaces + len(gap) * space
    return [*lines, ProseLine(runs, max(0, used - width))] if runs else lines


def _count_lines_before_break(total: int, pitch: float, room: float) -> int:
    """Count the lines that stay on this page. 0 means that the paragraph cannot be broken."""
    count = min(int(room / pitch), total - FEWEST_LINES)
    return count if count >= FEWEST_LINES else 0


def _measure_plain_lines(
    lines: Sequence[ProseLine], size: float, colour: Colour, tag: Tag | None
) -> Measured:
    height = len(lines) * (size * LEADING) * POINT

    def divide(room: float) -> Divided:
        count = _count_lines_before_break(len(lines), size * LEADING * POINT, room)
        if not count:
            return None, None
        first = _measure_plain_lines(lines[:count], size, colour, tag)
        return first, _measure_plain_lines(lines[count:], size, colour, tag)

    def draw(canvas: Canvas, x: float, y: float) -> None:
        canvas.draw_prose(canvas.encoder.encode_prose(lines, size, colour), x, y + height, tag)

    return Measured(height, draw, divide=divide)


def _shape_lines(style: Style, block: Paragraph, width: float) -> list[Picture]:
    """Break text that needs shaping into lines, which all run the way the whole does."""
    size, colour = style.size(block.size), style.colour(block.tone)
    words, pitch = f"{block.lead} {block.text}".strip(), size * POINT * LEADING
    leftwards = runs_leftwards(words, style.language.right_to_left)
    # On a mirrored page, the left is the start. Text that runs the other way starts at the far end.
    # Words that run against their page stand at its far side, unless they belong to a marker.
    align = 0 if block.marker or leftwards == style.language.right_to_left else 1
    set_line = partial(set_text, style, y=pitch / 2, size=size, colour=colour, leftwards=leftwards)
    lines = []
    if block.lead and align == 0:
        lead = set_line(block.lead, 0, bold=True)
        x = lead.width + 0.3 * size * POINT
        first, *rest = wrap_text(style, block.text, width - x, size, block.bold)
        lines.append([lead, set_line(first, x, bold=block.bold)])
        rows = wrap_text(style, " ".join(rest), width, size, block.bold) if rest else []
    else:
        rows = wrap_text(style, words, width, size, block.bold)
    lines += [[set_line(row, align * width, bold=block.bold, align=align)] for row in rows]
    return [Picture(width, pitch, labels) for labels in lines]


def _measure_shaped_lines(lines: list[Picture], tag: Tag | None) -> Measured:
    whole = stack_pictures(lines)

    def divide(room: float) -> Divided:
        count = _count_lines_before_break(len(lines), lines[0].height, room)
        if not count or tag is None:
            return None, None
        # What a tag says in place of its glyphs is said once, so the rest needs a tag of its own.
        rest = _measure_shaped_lines(lines[count:], add_child(tag.parent, tag.role))
        return _measure_shaped_lines(lines[:count], tag), rest

    def draw(canvas: Canvas, x: float, y: float) -> None:
        canvas.draw_lettering(Inset(whole, x, y), tag)

    return Measured(whole.height, draw, divide=divide)


@lru_cache(maxsize=256)
def _draw_marker(style: Style, words: str, size: float, is_ringed: bool) -> Picture:
    em = size * POINT
    y = em - CAP_HEIGHT * em / 2  # on the paragraph's baseline
    if not is_ringed:
        label = set_text(style, words, 0, y, size, style.label, bold=True)
        return Picture(max(INDENT * em, label.width + 0.35 * em), LEADING * em, [label])
    label = set_text(style, words, 0.68 * em, y, size, style.label, bold=True, align=0.5)
    fill = style.wash((1, 0.88, 0.55)) if style.is_playful else style.tint(0.12)
    disc = Shape(circle(0.68 * em, y, 0.66 * em), fill, style.rule if style.mono else None, 0.2)
    return Picture(1.8 * em, LEADING * em, [disc, label])


def _indent_after_marker(
    body: Measured, indent: float, marker: Picture | None, tag: Tag | None
) -> Measured:
    def draw(canvas: Canvas, x: float, y: float) -> None:
        if marker:
            canvas.draw_lettering(Inset(marker, x, y), tag)
        body.draw(canvas, x + indent, y)

    def divide(room: float) -> Divided:
        first, rest = body.divide(room) if body.divide else (None, None)
        first = first and _indent_after_marker(first, indent, marker, tag)
        return first, rest and _indent_after_marker(rest, indent, None, tag)

    return Measured(body.height, draw, divide=divide)
