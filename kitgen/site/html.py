"""Show a sheet's blocks as HTML, with its figures as images."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from markupsafe import Markup

from kitgen.art.style import Style, Tone
from kitgen.document.blocks import Block, Cell, Columns, TableBlock, Tiles, Together
from kitgen.document.elements import (
    Bookmark,
    Decoration,
    Divider,
    Figure,
    Heading,
    ItemList,
    Lettering,
    Paragraph,
    Space,
    draw_at_width,
)
from kitgen.render.preview import encode_png, render_picture

WIDTH = 170  # millimetres, that a picture may take before the browser scales it
SHARPNESS = 2  # image pixels to each of the page's


@dataclass(frozen=True)
class HtmlWriter:
    """Writes the blocks of one page, and gathers the images that they need."""

    style: Style
    images: dict[str, bytes] = field(default_factory=dict)

    def blocks(self, blocks: Iterable[Block]) -> Markup:
        return Markup("\n").join(filter(None, map(self._block, blocks)))

    def image(self, figure: Figure, folder: str = "") -> Markup:
        image = render_picture(draw_at_width(figure.drawing, WIDTH), self.style, 96 * SHARPNESS)
        file = f"pictures/{len(self.images) + 1}.png"
        self.images[file] = encode_png(image)
        return Markup('<img src="{}" width="{}" height="{}" alt="{}">').format(
            folder + file, image.width // SHARPNESS, image.height // SHARPNESS, figure.alt
        )

    def _block(self, block: Block) -> Markup:
        match block:
            case Heading(text, _, level):
                return _element(f"h{level}", text)
            case Paragraph():
                opening = block.lead or (block.marker and f"{block.marker}.")
                words = _element("strong", block.text) if block.bold else block.text
                lead = _element("strong", opening) + " " if opening else Markup()
                return _element("p", lead + words, block.tone)
            case Lettering():
                words = block.spoken or draw_at_width(block.drawing, WIDTH).text
                return _element(f"h{block.heading_level}" if block.heading_level else "p", words)
            case ItemList(items, _, numbered):
                listed = Markup().join(_element("li", item) for item in items)
                return _element("ol" if numbered else "ul", listed)
            case Figure():
                return _element("figure", self.image(block))
            case Together(blocks):
                return self.blocks(blocks)
            case Columns(cells, _, _, panels):
                edges = panels or [None] * len(cells)
                filled = (cell for cell in zip(cells, edges, strict=True) if cell[0])
                divs = Markup().join(self._cell("div", *cell) for cell in filled)
                return _element("div", divs, "beside")
            case Tiles(items):
                parts = (self._cell("li", item, block.panel or "rule") for item in items)
                return _element("ol", Markup().join(parts), "steps" if block.panel else "row")
            case TableBlock():
                rows = [("th", block.head)] if block.head else []
                rows += [("td", row) for row in block.rows]
                cells_of = (Markup().join(self._cell(tag, c) for c in row) for tag, row in rows)
                table = _element("table", Markup().join(_element("tr", row) for row in cells_of))
                return table + self.blocks(block.foot)
            case Space() | Divider() | Bookmark() | Decoration():
                return Markup()

    def _cell(self, tag: str, cell: Cell, panel: Tone | None = None) -> Markup:
        return _element(tag, self.blocks(cell), panel and f"panel {panel}")


def _element(tag: str, content: str, classes: str | None = None) -> Markup:
    """Wrap content in an element. Any that is not Markup is escaped, and may run right to left."""
    styled = Markup(' class="{}"').format(classes) if classes not in (None, "ink") else ""
    direction = Markup(' dir="auto"') if tag in ("p", "li") else ""
    return Markup("<{0}{1}{2}>{3}</{0}>").format(tag, styled, direction, content)
