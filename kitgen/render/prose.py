"""Paragraphs, figures, columns and tables for platypus to set. Lengths are in millimetres."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from html import escape
from typing import Any

from reportlab.lib.colors import Color
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Flowable, Paragraph, Spacer, Table

from kitgen.geometry.paper import Box
from kitgen.render.fonts import font, is_plain
from kitgen.render.lettering import LEADING, block, names
from kitgen.render.look import Look
from kitgen.render.picture import POINT, Colour, Picture, Put, Shape, rect
from kitgen.render.press import Misprint, Press

Cell = Sequence[Flowable]
PADDING = 2.6  # inside a panel


class Figure(Flowable):
    """A picture in the flow of the text, which may be drawn to suit the width it is given."""

    canv: Press

    def __init__(self, picture: Picture | Callable[[float], Picture], align: float = 0) -> None:
        super().__init__()
        self._draw = (lambda _: picture) if isinstance(picture, Picture) else cache(picture)
        self._align = align

    def wrap(self, aW: float, aH: float) -> tuple[float, float]:
        self._room = round(aW * POINT, 3)
        self._picture = self._draw(self._room)
        self.width, self.height = aW, self._picture.height / POINT
        return self.width, self.height

    def draw(self) -> None:
        spare = self._room - self._picture.width
        if spare < -0.01:
            raise Misprint(f"a picture is {-spare:.1f} mm too wide for its place")
        self.canv.paint(Put(self._picture, self._align * spare, 0), self.height)


class Bookmark(Flowable):
    """Marks the page on which the text after it starts."""

    def __init__(self, words: str) -> None:
        super().__init__()
        self.words, self.keepWithNext = words, 1

    def draw(self) -> None:
        """Leave no ink."""


class _Panels(Flowable):
    """A row of cells, with a rounded panel behind those that have an edge colour."""

    canv: Press

    def __init__(self, table: Table, look: Look, panels: list[tuple[float, float, Colour]]) -> None:
        super().__init__()
        self._table, self._look, self._panels = table, look, panels

    def wrap(self, aW: float, aH: float) -> tuple[float, float]:
        self.width, self.height = self._table.wrapOn(self.canv, aW, aH)
        return self.width, self.height

    def draw(self) -> None:
        height = self.height * POINT
        shapes = [
            Shape(rect(Box(left, 0, right, height), 2.2), self._look.panel, edge, 0.2)
            for left, right, edge in self._panels
        ]
        self.canv.paint(Put(Picture(self.width * POINT, height, shapes), 0, 0), self.height)
        self._table.drawOn(self.canv, 0, 0)


@cache
def _style(size: float, bold: bool, ink: Colour, mark: Colour | None) -> Any:
    return ParagraphStyle(
        "kitgen",
        fontName=font(bold).fontName,
        fontSize=size,
        leading=size * LEADING,
        textColor=Color(*ink),
        leftIndent=1.4 * size if mark else 0,
        bulletFontName=font(True).fontName,
        bulletFontSize=size,
        bulletColor=Color(*(mark or ink)),
        spaceAfter=0.32 * size,
        allowWidows=0,
    )


def para(
    look: Look,
    words: str,
    size: float,
    colour: Colour | None = None,
    *,
    bold: bool = False,
    lead: str = "",
    bullet: str = "",
) -> Flowable:
    """Set text as text, whatever it holds. `lead` opens it in bold."""
    size, colour = look.size(size), colour or look.ink
    if not is_plain(lead + words):
        whole = " ".join(filter(None, (bullet, lead, words)))
        figure = Figure(lambda room: block(look, whole, room, size, colour, bold=bold))
        figure.spaceAfter = 0.32 * size
        return figure
    # A number stays on the line of the word before it, as in "column 4".
    markup = re.sub(r"(?<=[a-z]) (?=[0-9]{1,2}\b)", "\u00a0", escape(words, quote=False))
    if lead:
        markup = f'<font name="{font(True).fontName}">{escape(lead, quote=False)}</font> {markup}'
    style = _style(size, bold, colour, look.accent if bullet else None)
    return Paragraph(markup, style, bulletText=bullet or None)


def heading(look: Look, words: str, size: float, colour: Colour | None = None) -> Flowable:
    flowable = para(look, words, look.size(size) * 1.2, colour or look.accent, bold=True)
    flowable.spaceBefore = 0.75 * size
    flowable.spaceAfter = 0.2 * size
    return with_next(flowable)


def with_next(flowable: Flowable) -> Flowable:
    flowable.keepWithNext = 1
    return flowable


def people(look: Look, players: Sequence[str], size: float, bold: bool = False) -> Flowable:
    return Figure(lambda room: names(look, players, room, size, bold))


def space(height: float) -> Flowable:
    return Spacer(0, height / POINT)


def _table(cells: Sequence[Cell], widths: Sequence[float], style: list[Any]) -> Table:
    every = (0, 0), (-1, -1)
    sides = [(f"{side}PADDING", *every, 0) for side in ("LEFT", "RIGHT", "TOP", "BOTTOM")]
    # Without a font of its own, a table brings in Helvetica.
    base: list[Any] = [
        ("FONT", *every, font(False).fontName, 16, 0),
        ("VALIGN", *every, "TOP"),
        *sides,
    ]
    row = [list(cell) or "" for cell in cells]
    return Table([row], [width / POINT for width in widths], style=base + style, hAlign="LEFT")


def columns(
    look: Look,
    cells: Sequence[Cell],
    width: float,
    shares: Sequence[float] = (),
    *,
    gap: float = 6,
    edges: Sequence[Colour | None] = (),
) -> Flowable:
    """Set cells side by side. Shares beyond the last cell are left empty."""
    shares = shares or [1] * len(cells)
    unit = (width - gap * (len(shares) - 1)) / sum(shares)
    row: list[Cell] = []
    widths: list[float] = []
    style: list[Any] = []
    panels = []
    for place, (cell, share) in enumerate(zip(cells, shares, strict=False)):
        if place < len(edges) and (edge := edges[place]):
            panels.append((sum(widths), sum(widths) + share * unit, edge))
            at = (2 * place, 0)
            sides = "LEFT", "RIGHT", "TOP", "BOTTOM"
            style += [(f"{side}PADDING", at, at, PADDING / POINT) for side in sides]
        row += [cell, []]
        widths += [share * unit, gap]
    table = _table(row[:-1], widths[:-1], style)
    return _Panels(table, look, panels) if panels else table


def table_row(look: Look, cells: Sequence[Cell], widths: Sequence[float], pad: float) -> Flowable:
    """Make one ruled row. Rows are set one by one, as splitting a long table is slow."""
    every = (0, 0), (-1, -1)
    style: list[Any] = [(f"{side}PADDING", *every, pad / POINT) for side in ("TOP", "BOTTOM")]
    style += [("RIGHTPADDING", *every, 6), ("LINEBELOW", *every, 0.4, Color(*look.rule))]
    return _table(cells, widths, style)
