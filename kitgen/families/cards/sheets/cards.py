"""Sheets of cut-outs, with their cut marks and their backs."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from kitgen.art.picture import (
    Clip,
    Mark,
    Picture,
    Shape,
    centre_at,
    circle,
    enclose_boxes,
    lines,
    rect,
    turn_picture,
)
from kitgen.art.style import Style, players_style
from kitgen.document.blocks import Decoration, Figure
from kitgen.document.page_frame import STRIP, caption_strip
from kitgen.document.sections import Document, FixedPage, Placed
from kitgen.families.cards.art.pieces import DRIFT, back, disk_radius, disk_tint, front, piece_size
from kitgen.families.cards.model import Card, Deck
from kitgen.families.cards.wording.names import card_words
from kitgen.messages import Message, message
from kitgen.printing.card_grid import Grid, bare_edge, card_grid, cut_marks, place_back, split_cell
from kitgen.printing.options import PrintOptions
from kitgen.printing.paper import Box, Size, printable_area
from kitgen.puzzle.sharing import a_copy_for_each_table
from kitgen.puzzle.sheet import Edition, ForPlayers, Occasion, PrintPlan, Reuse, Share, Sheet
from kitgen.sheets.titles import sheet_title
from kitgen.wording.language import Language


class Piece(NamedTuple):
    card: Card
    copy: int  # which of the decks, from 0
    set_number: int  # 0 outside a class


def grid_for(deck: Deck, options: PrintOptions) -> Grid | None:
    width, height = piece_size(deck, options.card)
    cell = Size(2 * width if options.fold else width, height)
    return card_grid(options.paper_size, cell, options.bleed, STRIP)


def white_strip(deck: Deck, options: PrintOptions) -> float:
    """Measure the edge of the outer backs that the offset leaves unprinted."""
    grid = grid_for(deck, options)
    if not (grid and options.duplex and deck.pieces == "cards"):
        return 0
    return bare_edge(grid, options.paper_size, options.duplex, options.back_offset)


def write_cards(kit: ForPlayers) -> Document:
    game, options, language = kit.game, kit.options, kit.language
    # A variant's cards follow their pupil from table to table, so they have no number.
    sets = [0 if table.variant else table.group for table in kit.part.tables]
    deck, style = game.rules.deck, players_style(options, language)
    kind, grid = language.say(f"sheet.{deck.pieces}"), grid_for(deck, options)
    assert grid
    pieces = [Piece(c, copy, n) for n in sets for copy in range(deck.copies) for c in deck.faces]
    size = len(grid.cells)
    sheets = [pieces[first : first + size] for first in range(0, len(pieces), size)]
    pages = cut_out_pages(style, deck, options, grid, sheets, (game.title,), kind)
    return Document(sheet_title(style, game, kind), style, options.paper_size, pages)


def _one_file_of_sets(occasion: Occasion) -> Iterator[Share]:
    for share in a_copy_for_each_table(occasion):
        # Cards cut from the dealing order are the cards to play with.
        yield share._replace(copies=0 if share.options.dealing_order else 1)


def _first_sets(kit: ForPlayers) -> list[int]:
    """Sets share their sheets, to save paper, so a sheet goes with the first table on it."""
    deck, grid = kit.game.rules.deck, grid_for(kit.game.rules.deck, kit.options)
    assert grid
    every_card = len(kit.part.tables) * len(deck.cards)
    return [first // len(deck.cards) for first in range(0, every_card, len(grid.cells))]


def _cards_shaped_by(edition: Edition) -> list[object]:
    options, (_, *but_the_paper) = edition.options, edition.shaping.values()
    return [edition.source["deck"], but_the_paper, [bool(options.duplex), options.fold]]


CARDS = Sheet(
    "cards",
    write_cards,
    _one_file_of_sets,
    is_wanted=lambda occasion: not occasion.options.own_cards,
    audience="players",
    is_handed_round=True,
    is_cut_out=True,
    reuse=Reuse("sets", _cards_shaped_by),
    page_owners=_first_sets,
)


def warn_of_white_strip(deck: Deck, plan: PrintPlan) -> Iterator[Message]:
    printed = {part.options for part in plan if part.sheet.is_cut_out and part.copies}
    width = max((white_strip(deck, options) for options in printed), default=0)
    if width >= 0.1:
        yield message("option.white_strip", field="back_offset", width=width)


def cut_out_pages(
    style: Style,
    deck: Deck,
    options: PrintOptions,
    grid: Grid,
    sheets: Sequence[Sequence[Piece]],
    caption: tuple[str, ...],
    kind: str,
) -> Iterator[FixedPage]:
    paper = options.paper_size
    for number, pieces in enumerate(sheets, start=1):
        name = style.language.say("sheet.numbered", sheet=kind, number=number, total=len(sheets))
        cells = grid.cells[: len(pieces)]
        placed = caption_strip(style, grid.strip, (*caption, name))
        placed += map(partial(_in_cell, style, deck, options, grid), cells, pieces)
        if deck.pieces == "cards" or grid.bleed:
            placed.append(Placed(Decoration(_cuts(style, paper, grid, len(pieces))), claims=()))
        trim = enclose_boxes(cells) if grid.bleed else None
        yield FixedPage(placed, name, trim=trim, bleed=grid.bleed)
        if options.duplex:
            backs = Decoration(partial(_backs, style, deck, options, grid, pieces))
            trim = trim and place_back(trim, paper, options.duplex, options.back_offset)
            yield FixedPage([Placed(backs, claims=())], trim=trim, bleed=grid.bleed)


def _alt(language: Language, deck: Deck, piece: Piece) -> str:
    name = "alt.card_in_set" if piece.set_number else "alt.card"
    return language.say(name, card=card_words(language, deck, piece.card), number=piece.set_number)


@lru_cache(maxsize=4)
def _cuts(style: Style, paper: Size, grid: Grid, used: int) -> Picture:
    marks = Shape(lines(cut_marks(grid, used)), None, style.pen(style.quiet), 0.15)
    return Picture(*paper, [marks], shared=True)


def _in_cell(
    style: Style, deck: Deck, options: PrintOptions, grid: Grid, cell: Box, piece: Piece
) -> Placed:
    size, alt = piece_size(deck, options.card), _alt(style.language, deck, piece)
    face = front(style, deck, piece.card, size, piece.copy, piece.set_number)
    if options.fold:
        page = Picture(*options.paper_size, _folded(style, deck, grid, cell, piece.card, face))
        return Placed(Figure(page, alt), claims=[cell])
    inset = centre_at(turn_picture(face, 1) if grid.turned else face, *cell.centre)
    return Placed(Figure(inset.picture, alt), inset.x, inset.y, [cell])


def _folded(
    style: Style, deck: Deck, grid: Grid, cell: Box, card: Card, face: Picture
) -> list[Mark]:
    """Draw a piece and its back, either side of a fold."""
    size, turns = Size(face.width, face.height), int(grid.turned)
    first, second = split_cell(cell, grid.turned)
    crease = (first.left, first.bottom) if grid.turned else (first.right, first.top)
    fold = Shape(
        lines([(*crease, first.right, first.bottom)]), None, style.quiet, 0.15, dashed=True
    )
    if deck.on_pegs:
        # A disk and its back must touch at the fold.
        (x, y), radius = cell.centre, disk_radius(deck, card.rank, size)
        dx, dy = (0, radius) if grid.turned else (radius, 0)
        return [centre_at(face, x - dx, y - dy, turns), centre_at(face, x + dx, y + dy, turns)]
    window = second.grown(grid.bleed)
    window = window._replace(top=second.top) if grid.turned else window._replace(left=second.left)
    pattern = centre_at(back(style, size, grid.bleed), *second.centre, turns)
    return [centre_at(face, *first.centre, turns), Clip(rect(window), [pattern]), fold]


def _backs(
    style: Style,
    deck: Deck,
    options: PrintOptions,
    grid: Grid,
    pieces: Sequence[Piece],
    width: float,
) -> Picture:
    assert options.duplex
    size = piece_size(deck, options.card)
    marks: list[Mark] = []
    for cell, piece in zip(grid.cells, pieces, strict=False):
        x, y = place_back(cell, options.paper_size, options.duplex, options.back_offset).centre
        if deck.pieces == "cards":
            marks.append(
                centre_at(back(style, size, max(DRIFT, grid.bleed)), x, y, int(grid.turned))
            )
            continue
        radius = disk_radius(deck, piece.card.rank, size)
        marks.append(Shape(circle(x, y, radius + DRIFT), disk_tint(style, piece.card.rank)))
        marks += [Shape(circle(x, y, radius * n), None, style.rule) for n in (0.25, 0.5)]
    paper = options.paper_size
    return Picture(width, paper.height, [Clip(rect(printable_area(paper)), marks)])
