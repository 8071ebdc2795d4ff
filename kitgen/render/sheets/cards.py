"""Sheets of cut-outs, with their cut marks and their backs."""

from collections.abc import Sequence
from typing import NamedTuple

from kitgen.activity.model import Activity, Card, Deck
from kitgen.geometry.grid import Grid, behind, card_grid, cut_marks, halves
from kitgen.geometry.paper import Box, Size, printable
from kitgen.options import PrintOptions
from kitgen.printlist import CARDS
from kitgen.render.art.pieces import DRIFT, back, disk_radius, disk_tint, front, piece_size
from kitgen.render.document import Document, Pdf
from kitgen.render.furniture import STRIP, caption_strip
from kitgen.render.look import Look, players_look
from kitgen.render.picture import (
    Clip,
    Mark,
    Picture,
    Put,
    Shape,
    centred,
    circle,
    lines,
    rect,
)
from kitgen.wording.phrases import label


class Piece(NamedTuple):
    card: Card
    copy: int  # which of the decks, from 0
    set_number: int  # 0 outside a class


def grid_for(deck: Deck, options: PrintOptions, card: Size) -> Grid | None:
    width, height = piece_size(deck, card)
    cell = Size(2 * width if options.fold else width, height)
    return card_grid(options.sheet, cell, options.bleed, STRIP)


def cards_pdf(activity: Activity, options: PrintOptions, grid: Grid, sets: Sequence[int]) -> Pdf:
    deck = activity.rules.deck
    kind = label(f"sheet.{deck.pieces}")
    look = players_look(options)
    document = Document(CARDS, f"{activity.title}: {kind}", look, options.sheet)
    pieces = [Piece(c, copy, n) for n in sets for copy in range(deck.copies) for c in deck.faces]
    size = len(grid.cells)
    sheets = [pieces[first : first + size] for first in range(0, len(pieces), size)]
    add_sheets(document, deck, options, grid, sheets, (activity.title,), kind)
    return document.finish()


def add_sheets(
    document: Document,
    deck: Deck,
    options: PrintOptions,
    grid: Grid,
    sheets: Sequence[Sequence[Piece]],
    caption: tuple[str, ...],
    kind: str,
) -> None:
    look = document.look
    for number, pieces in enumerate(sheets, start=1):
        place = label("sheet.of", number=number, total=len(sheets))
        document.page(f"{kind}, {place}")
        cells = grid.cells[: len(pieces)]
        marks = [
            m
            for c, p in zip(cells, pieces, strict=True)
            for m in _cell(look, deck, options, grid, c, p)
        ]
        document.put("a card", Put(Picture(*options.sheet, marks), 0, 0), cells)
        if deck.pieces == "cards" or grid.bleed:
            cuts = Shape(lines(cut_marks(grid, len(pieces))), None, look.pen(look.quiet), 0.15)
            document.put("a cut mark", Put(Picture(*options.sheet, [cuts]), 0, 0), ())
        upright = grid.strip.width > grid.strip.height
        length = max(grid.strip.width, grid.strip.height)
        strip = caption_strip(look, length, (*caption, f"{kind}, {place}"))
        document.put("the ruler", Put(strip, grid.strip.left, grid.strip.top, 0 if upright else 3))
        if options.duplex:
            document.page()
            document.put("the backs", Put(_backs(look, deck, options, grid, pieces), 0, 0), ())


def _cell(
    look: Look, deck: Deck, options: PrintOptions, grid: Grid, cell: Box, piece: Piece
) -> list[Mark]:
    size, turns = piece_size(deck, options.card), int(grid.turned)
    face = front(look, deck, piece.card, size, piece.copy, piece.set_number)
    if not options.fold:
        return [centred(face, *cell.centre, turns)]
    first, second = halves(cell, grid.turned)
    crease = (first.left, first.bottom) if grid.turned else (first.right, first.top)
    fold = Shape(lines([(*crease, first.right, first.bottom)]), None, look.quiet, 0.15, dashed=True)
    if deck.pieces == "disks":
        # A disk and its back must touch at the fold.
        (x, y), radius = cell.centre, disk_radius(deck, piece.card.rank, size)
        dx, dy = (0, radius) if grid.turned else (radius, 0)
        return [centred(face, x - dx, y - dy, turns), centred(face, x + dx, y + dy, turns)]
    window = second.grown(grid.bleed)
    window = window._replace(top=second.top) if grid.turned else window._replace(left=second.left)
    pattern = centred(back(look, size, grid.bleed), *second.centre, turns)
    return [centred(face, *first.centre, turns), Clip(rect(window), [pattern]), fold]


def _backs(
    look: Look, deck: Deck, options: PrintOptions, grid: Grid, pieces: Sequence[Piece]
) -> Picture:
    assert options.duplex
    size = piece_size(deck, options.card)
    marks: list[Mark] = []
    for cell, piece in zip(grid.cells, pieces, strict=False):
        x, y = behind(cell, options.sheet, options.duplex, options.back_offset).centre
        if deck.pieces == "cards":
            marks.append(centred(back(look, size, max(DRIFT, grid.bleed)), x, y, int(grid.turned)))
            continue
        radius = disk_radius(deck, piece.card.rank, size)
        marks.append(Shape(circle(x, y, radius + DRIFT), disk_tint(look, piece.card.rank)))
        marks += [Shape(circle(x, y, radius * n), None, look.rule) for n in (0.25, 0.5)]
    return Picture(*options.sheet, [Clip(rect(printable(options.sheet)), marks)])
