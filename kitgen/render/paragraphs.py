"""Set prose. Platypus breaks its lines, unless its script needs shaping."""

from copy import copy, deepcopy
from functools import lru_cache, partial
from html import escape
from typing import Any, NamedTuple

from reportlab import platypus
from reportlab.lib.colors import Color
from reportlab.lib.styles import ParagraphStyle

from kitgen.art.direction import runs_leftwards
from kitgen.art.fonts import is_plain
from kitgen.art.lettering import LEADING, text, wrapped
from kitgen.art.picture import CAP_HEIGHT, POINT, Colour, Inset, Picture, stacked
from kitgen.art.style import Style
from kitgen.document.blocks import Paragraph
from kitgen.render.canvas import TaggedCanvas
from kitgen.render.measured import Divided, LayoutContext, Measured
from kitgen.render.tags import Tag, child
from kitgen.render.typefaces import typeface

INDENT = 1.55  # ems, for a marker to hang in
AFTER = 0.32  # ems


@lru_cache(maxsize=256)
def _style(size: float, bold: bool, ink: Colour) -> Any:
    return ParagraphStyle(
        "kitgen",
        fontName=typeface(bold).fontName,
        fontSize=size,
        leading=size * LEADING,
        textColor=Color(*ink),
        allowWidows=0,
    )


class _Wrapped(NamedTuple):
    """A paragraph in lines. It may be cached, so it is copied before it is split or drawn."""

    flowable: Any
    width: float
    height: float


def _wrapped(flowable: Any, width: float) -> _Wrapped:
    return _Wrapped(flowable, width, flowable.wrap(width / POINT, 1e6)[1] * POINT)


@lru_cache(maxsize=256)  # every deal's page has the same headings and help
def _wrapped_markup(markup: str, style: Any, width: float) -> _Wrapped:
    return _wrapped(platypus.Paragraph(markup, style), width)


def paragraph(
    block: Paragraph, at: LayoutContext, tag: Tag | None, marker_tag: Tag | None
) -> Measured:
    """Set text as text, whatever it holds."""
    style, size = at.style, at.style.size(block.size)
    colour, indent = style.colour(block.tone), INDENT * size * POINT if block.marker else 0
    if is_plain(block.lead + block.text) and not style.language.right_to_left:
        markup = style.language.unbroken(escape(block.text, quote=False))
        if block.lead:
            lead = escape(block.lead, quote=False)
            markup = f'<font name="{typeface(True).fontName}">{lead}</font> {markup}'
        setting = _style(size, block.bold, colour)
        body = _lines(_wrapped_markup(markup, setting, at.width - indent), tag)
    else:
        body = _shaped_lines(_rows(style, block, at.width - indent), tag)
    whole = (
        _hanging(body, indent, _marker(style, block.marker, size), marker_tag) if indent else body
    )
    whole.after, whole.keep_with_next = AFTER * size * POINT * block.spaced, block.leads_on
    return whole


def _rows(style: Style, block: Paragraph, width: float) -> list[Picture]:
    """Break text that platypus cannot set into lines, which all run the way that the whole does."""
    size, colour = style.size(block.size), style.colour(block.tone)
    words, pitch = f"{block.lead} {block.text}".strip(), size * POINT * LEADING
    leftwards = runs_leftwards(words, style.language.right_to_left)
    # On a mirrored page, the left is the start. Text that runs the other way starts at the far end.
    align = int(leftwards != style.language.right_to_left)
    line = partial(text, style, y=pitch / 2, size=size, colour=colour, leftwards=leftwards)
    lead = [line(block.lead, 0, bold=True)] if block.lead and not align else []
    taken = sum(label.width + 0.3 * size * POINT for label in lead)
    first, *rest = wrapped(style, block.text if lead else words, width - taken, size, block.bold)
    rest = wrapped(style, " ".join(rest), width, size, block.bold) if lead and rest else rest
    return [
        Picture(width, pitch, [*before, line(row, align * width + x, bold=block.bold, align=align)])
        for row, x, before in ((first, taken, lead), *((row, 0.0, []) for row in rest))
    ]


def _shaped_lines(rows: list[Picture], tag: Tag | None) -> Measured:
    whole = stacked(rows)

    def divide(room: float) -> Divided:
        count = min(int(room // rows[0].height), len(rows) - 2)
        if count < 2 or tag is None:
            return None, None
        # What a tag says in place of its glyphs is said once, so the rest needs a tag of its own.
        rest = _shaped_lines(rows[count:], child(tag.parent, tag.role))
        return _shaped_lines(rows[:count], tag), rest

    def draw(canvas: TaggedCanvas, x: float, y: float) -> None:
        canvas.lettering(Inset(whole, x, y), tag)

    return Measured(whole.height, draw, divide=divide)


def _lines(prose: _Wrapped, tag: Tag | None) -> Measured:
    flowable, width, height = prose

    def divide(room: float) -> Divided:
        halves = deepcopy(flowable).split(width / POINT, room / POINT)
        parts = [_lines(_wrapped(half, width), tag) for half in halves]
        return (parts[0], parts[1]) if len(parts) == 2 else (None, None)

    def draw(canvas: TaggedCanvas, x: float, y: float) -> None:
        canvas.prose(copy(flowable), x, y + height, tag)

    return Measured(height, draw, divide=divide)


@lru_cache(maxsize=256)
def _marker(style: Style, words: str, size: float) -> Picture:
    em = size * POINT
    on_the_baseline = text(style, words, 0, em - CAP_HEIGHT * em / 2, size, style.accent, bold=True)
    return Picture(INDENT * em, LEADING * em, [on_the_baseline])


def _hanging(body: Measured, indent: float, marker: Picture | None, tag: Tag | None) -> Measured:
    def draw(canvas: TaggedCanvas, x: float, y: float) -> None:
        if marker:
            canvas.lettering(Inset(marker, x, y), tag)
        body.draw(canvas, x + indent, y)

    def divide(room: float) -> Divided:
        first, rest = body.divide(room) if body.divide else (None, None)
        first = first and _hanging(first, indent, marker, tag)
        return first, rest and _hanging(rest, indent, None, tag)

    return Measured(body.height, draw, divide=divide)
