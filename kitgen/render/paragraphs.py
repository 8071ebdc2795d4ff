"""Set prose. Platypus breaks its lines, unless its script needs shaping."""

from copy import copy
from functools import lru_cache
from html import escape
from typing import Any

from reportlab import platypus
from reportlab.lib.colors import Color
from reportlab.lib.styles import ParagraphStyle

from kitgen.art.fonts import is_plain
from kitgen.art.lettering import LEADING, text, text_box
from kitgen.art.look import Look
from kitgen.art.picture import CAP_HEIGHT, POINT, Colour, Inset, Picture
from kitgen.document.blocks import Paragraph
from kitgen.render.canvas import TaggedCanvas
from kitgen.render.measured import Divided, LayoutContext, Measured
from kitgen.render.tags import Tag
from kitgen.render.typefaces import typeface

INDENT = 1.4  # ems, for a marker to hang in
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


def paragraph(
    block: Paragraph, at: LayoutContext, tag: Tag | None, marker_tag: Tag | None
) -> Measured:
    """Set text as text, whatever it holds."""
    look, size = at.look, at.look.size(block.size)
    colour, indent = look.colour(block.tone), INDENT * size * POINT if block.marker else 0
    if is_plain(block.lead + block.text):
        markup = look.language.unbroken(escape(block.text, quote=False))
        if block.lead:
            lead = escape(block.lead, quote=False)
            markup = f'<font name="{typeface(True).fontName}">{lead}</font> {markup}'
        flowable = platypus.Paragraph(markup, _style(size, block.bold, colour))
        body = _lines(flowable, at.width - indent, tag)
    else:
        words = f"{block.lead} {block.text}".strip()
        shaped = text_box(look, words, at.width - indent, size, colour, bold=block.bold)
        body = Measured(
            shaped.height, lambda canvas, x, y: canvas.lettering(Inset(shaped, x, y), tag)
        )
    whole = (
        _hanging(body, indent, _marker(look, block.marker, size), marker_tag) if indent else body
    )
    whole.after, whole.keep_with_next = AFTER * size * POINT * block.spaced, block.leads_on
    return whole


def _lines(flowable: Any, width: float, tag: Tag | None) -> Measured:
    height = flowable.wrap(width / POINT, 1e6)[1] * POINT

    def divide(room: float) -> Divided:
        # A paragraph that refuses to split forgets its lines, so a copy is asked.
        halves = copy(flowable).split(width / POINT, room / POINT)
        parts = [_lines(half, width, tag) for half in halves]
        return (parts[0], parts[1]) if len(parts) == 2 else (None, None)

    return Measured(
        height, lambda canvas, x, y: canvas.prose(flowable, x, y + height, tag), divide=divide
    )


@lru_cache(maxsize=256)
def _marker(look: Look, words: str, size: float) -> Picture:
    em = size * POINT
    on_the_baseline = text(look, words, 0, em - CAP_HEIGHT * em / 2, size, look.accent, bold=True)
    return Picture(INDENT * em, LEADING * em, [on_the_baseline])


def _hanging(body: Measured, indent: float, marker: Picture | None, tag: Tag | None) -> Measured:
    def draw(canvas: TaggedCanvas, x: float, y: float) -> None:
        if marker:
            canvas.lettering(Inset(marker, x, y), tag)
        body.draw(canvas, x + indent, y)

    def divide(room: float) -> Divided:
        first, rest = body.divide(room) if body.divide else (None, None)
        return first and _hanging(first, indent, marker, tag), rest and _hanging(
            rest, indent, None, tag
        )

    return Measured(body.height, draw, divide=divide)
