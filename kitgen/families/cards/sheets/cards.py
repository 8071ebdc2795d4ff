"""Sheets of cut-outs, with cut marks and backs: in sets, in a deal's order, or for a booklet."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from kitgen.art.paths import circle, enclose_boxes, line, lines, rect
from kitgen.art.picture import Clip, Inset, Mark, Picture, Shape, centre_at, turn_picture
from kitgen.art.style import Style
from kitgen.document.blocks import Block, Cell, Columns
from kitgen.document.elements import Decoration, Figure, Paragraph, Space
from kitgen.document.page_frame import caption_strip, text_width
from kitgen.document.sections import BlankBacks, Document, FixedPage, Flow, Masthead, Placed
from kitgen.messages import Message, message
from kitgen.printing.card_grid import (
    Grid,
    bare_edge,
    cut_and_stack,
    cut_marks,
    place_back,
    split_cell,
    split_into_rows,
)
from kitgen.printing.options import PrintOptions
from kitgen.printing.paper import Box, Size, printable_area
from kitgen.puzzle.sheet import (
    Edition,
    ForHost,
    ForPlayers,
    Part,
    PrintPlan,
    Reuse,
    Sheet,
    a_copy_for_each_table,
    one_for_each_size,
)
from kitgen.wording.captions import deal_words
from kitgen.wording.language import Language, join_sentences
from ..art.card_faces import MOST_DOTS, Piece, draw_back
from ..art.disks import choose_tint
from ..art.piece_art import art_for
from ..model import Card, Deck, Game, Position, Rules
from ..wording.pieces import card_words
from ..wording.piles import GameWording
from .mat_layout import make_grid
from .mats import draw_mat_row

DRIFT = 2.0  # how far a back runs past its piece, since printers do not line two sides up


class CutOuts(NamedTuple):
    """How a deck is printed for cutting out."""

    style: Style
    deck: Deck
    options: PrintOptions
    grid: Grid


class _Front(NamedTuple):
    picture: Picture
    alt: str


def list_pieces(deck: Deck, set_number: int) -> list[Piece]:
    # Copies that carry no dots are all alike, so one drawing serves them all.
    copies = range(deck.copies) if deck.copies <= MOST_DOTS else [0] * deck.copies
    return [Piece(card, copy, set_number) for copy in copies for card in deck.faces]


def write_cards(kit: ForPlayers) -> Document:
    game, options, deck, style = kit.game, kit.options, kit.game.rules.deck, kit.style
    kind, grid = kit.language.say(f"sheet.{deck.pieces}"), make_grid(deck, options)
    assert grid
    pieces = []
    for table in kit.part.tables:
        # A variant's cards follow their pupil from table to table, so they have no number.
        pieces += list_pieces(deck, 0 if table.variant else table.group)
    sheets = split_into_rows(pieces, len(grid.cells))
    pages = make_pages(CutOuts(style, deck, options, grid), sheets, (game.title,), kind)
    title = kit.language.say("sheet.title", game=game.title, sheet=kind)
    return kit.make_document(pages)._replace(title=title)


def _share_one_file(whole: Part) -> Iterator[Part]:
    for part in a_copy_for_each_table(whole):
        # Cards cut from the dealing order are the cards to play with.
        yield part._replace(copies=0 if part.options.dealing_order else 1)


def _find_page_owners(kit: ForPlayers) -> list[int]:
    """Sets share their sheets, to save paper, so a sheet goes with the first table on it."""
    deck, grid = kit.game.rules.deck, make_grid(kit.game.rules.deck, kit.options)
    assert grid
    every_card = len(kit.part.tables) * len(deck.cards)
    return [first // len(deck.cards) for first in range(0, every_card, len(grid.cells))]


def _cards_shaped_by(edition: Edition) -> list[object]:
    options, (_, *but_the_paper) = edition.options, edition.shaping.values()
    return [edition.source["deck"], but_the_paper, [bool(options.duplex), options.fold]]


CARDS = Sheet(
    "cards",
    write_cards,
    _share_one_file,
    is_wanted=lambda occasion: not occasion.options.own_cards,
    audience="players",
    is_handed_round=True,
    is_cut_out=True,
    reuse=Reuse("sets", _cards_shaped_by),
    page_owners=_find_page_owners,
)


def warn_of_white_strip(deck: Deck, plan: PrintPlan) -> Iterator[Message]:
    """Warn if the offset leaves an edge of the outer cards' backs unprinted."""
    widths = [0.0]
    for options in {part.options for part in plan if part.sheet.is_cut_out and part.copies}:
        if options.duplex and not art_for(deck).radius and (grid := make_grid(deck, options)):
            widths.append(bare_edge(grid, options.paper_size, options.duplex, options.back_offset))
    if max(widths) >= 0.1:
        yield message("option.white_strip", field="back_offset", width=max(widths))


def make_pages(
    cut_outs: CutOuts, sheets: Sequence[Sequence[Piece]], caption: tuple[str, ...], kind: str
) -> Iterator[FixedPage]:
    style, deck, options, grid = cut_outs
    paper = options.paper_size
    draw_piece = lru_cache(deck.ranks * len(deck.suits))(partial(_draw_piece, cut_outs))
    for number, pieces in enumerate(sheets, start=1):
        name = style.language.say("sheet.numbered", sheet=kind, number=number, total=len(sheets))
        cells = grid.cells[: len(pieces)]
        placed = caption_strip(style, grid.strip, (*caption, name))
        placed += map(partial(_place_piece, cut_outs), cells, pieces, map(draw_piece, pieces))
        if grid.bleed or not art_for(deck).radius:  # a round piece is cut along its own outline
            placed.append(Placed(Decoration(_draw_cuts(style, paper, grid, len(cells))), claims=()))
        trim = enclose_boxes(cells) if grid.bleed else None
        yield FixedPage(placed, name, trim=trim, bleed=grid.bleed)
        if options.duplex:
            backs = Decoration(partial(_draw_backs, cut_outs, pieces))
            trim = trim and place_back(trim, paper, options.duplex, options.back_offset)
            yield FixedPage([Placed(backs, claims=())], trim=trim, bleed=grid.bleed)


@lru_cache(maxsize=4)  # so that the PDF stores them once, and not on every page
def _draw_cuts(style: Style, paper: Size, grid: Grid, used: int) -> Picture:
    marks = Shape(lines(cut_marks(grid, used)), None, style.pen(style.quiet), 0.15)
    return Picture(*paper, [marks], shared=True)


def describe_piece(language: Language, deck: Deck, piece: Piece) -> str:
    name = "alt.card_in_set" if piece.set_number else "alt.card"
    return language.say(name, card=card_words(language, deck, piece.card), number=piece.set_number)


def _draw_piece(cut_outs: CutOuts, piece: Piece) -> _Front:
    style, deck, options, grid = cut_outs
    art, alt = art_for(deck), describe_piece(style.language, deck, piece)
    face = art.draw_front(style, deck, piece, art.cut_size(options.card))
    return _Front(turn_picture(face, 1) if grid.turned and not options.fold else face, alt)


def _place_piece(cut_outs: CutOuts, cell: Box, piece: Piece, front: _Front) -> Placed:
    (face, alt), options = front, cut_outs.options
    if options.fold:
        page = Picture(*options.paper_size, _draw_folding(cut_outs, cell, piece.card, face))
        return Placed(Figure(page, alt), claims=[cell])
    inset = centre_at(face, *cell.centre)
    return Placed(Figure(face, alt), inset.x, inset.y, [cell])


def _draw_folding(cut_outs: CutOuts, cell: Box, card: Card, face: Picture) -> list[Mark]:
    """Draw a piece and its back, either side of a fold."""
    style, deck, _, grid = cut_outs
    size, turns = Size(face.width, face.height), int(grid.turned)
    if measure_radius := art_for(deck).radius:
        # A round piece and its back must touch at the fold.
        (x, y), radius = cell.centre, measure_radius(deck, card.rank, size)
        dx, dy = (0, radius) if grid.turned else (radius, 0)
        return [centre_at(face, x - dx, y - dy, turns), centre_at(face, x + dx, y + dy, turns)]
    first, second = split_cell(cell, grid.turned)
    crease = line(second.left, second.top, first.right, first.bottom)
    fold = Shape(crease, None, style.quiet, 0.15, dashed=True)
    # The back bleeds on every side but the fold's.
    window = second.grown(grid.bleed)
    window = window._replace(top=second.top) if grid.turned else window._replace(left=second.left)
    pattern = centre_at(draw_back(style, size, grid.bleed), *second.centre, turns)
    return [centre_at(face, *first.centre, turns), Clip(rect(window), [pattern]), fold]


def _draw_backs(cut_outs: CutOuts, pieces: Sequence[Piece], width: float) -> Picture:
    style, deck, options, grid = cut_outs
    assert options.duplex
    art, paper = art_for(deck), options.paper_size
    size, marks = art.cut_size(options.card), list[Mark]()
    for cell, (card, *_) in zip(grid.cells, pieces, strict=False):
        x, y = place_back(cell, paper, options.duplex, options.back_offset).centre
        if art.radius:
            radius = art.radius(deck, card.rank, size)
            marks.append(Shape(circle(x, y, radius + DRIFT), choose_tint(style, card.rank)))
            marks += [Shape(circle(x, y, radius * n), None, style.rule) for n in (0.25, 0.5)]
        else:
            back = draw_back(style, size, max(DRIFT, grid.bleed))
            marks.append(centre_at(back, x, y, int(grid.turned)))
    return Picture(width, paper.height, [Clip(rect(printable_area(paper)), marks)])


def _write_packs(kit: ForHost) -> Iterator[FixedPage]:
    rules, grid = kit.game.rules, make_grid(kit.game.rules.deck, kit.options)
    assert grid
    cut_outs = CutOuts(kit.style, rules.deck, kit.options, grid)
    caption = kit.game.title, kit.sheet_name, kit.language.say("sheet.host_only")
    for table, deal in kit.deals.items():
        pack = _list_pack(rules, deal.start, table.group)
        sheets = [[pack[n] for n in sheet] for sheet in cut_and_stack(len(pack), len(grid.cells))]
        yield from make_pages(cut_outs, sheets, caption, deal_words(kit.language, table))


def write_dealing_order(kit: ForHost) -> Document:
    return kit.make_document(_write_packs(kit))


DEALING_ORDER = Sheet(
    "dealing-order",
    write_dealing_order,
    one_for_each_size,
    is_wanted=lambda occasion: occasion.options.dealing_order,
    is_handed_round=True,
    is_cut_out=True,
    reaches_players=True,
)


def _list_pack(rules: Rules, start: Position, set_number: int) -> list[Piece]:
    """List the face-up pack from its top. Turned over, it deals the table and leaves the stock."""
    dealt = [card for pile in rules.piles if pile != rules.stock for card in start[pile.index]]
    if rules.stock:
        dealt += reversed(start[rules.stock.index])
    seen: Counter[Card] = Counter()
    pack = []
    for card in reversed(dealt):
        pack.append(Piece(card, seen[card], set_number))
        seen[card] += 1
    return pack


def write_cut_outs(style: Style, game: Game, options: PrintOptions) -> Document:
    deck, art = game.rules.deck, art_for(game.rules.deck)
    say = GameWording(style.language, game.rules)
    size, width = art.cut_size(options.card), text_width(options.paper_size)
    cut = Shape(rect(Box(0, 0, *size)), None, style.pen(style.quiet), 0.15)
    cells: list[Cell] = []
    for piece in list_pieces(deck, set_number=0):
        picture = Picture(*size, [Inset(art.draw_front(style, deck, piece, size), 0, 0), cut])
        cells.append([Figure(picture, describe_piece(style.language, deck, piece))])
    across = min(deck.ranks, max(1, int(width // size.width)))
    places = draw_mat_row(style, game, options, width)
    if style.language.right_to_left:  # the page is mirrored, but a mat keeps its order
        places.reverse()
    help_words = join_sentences([say("booklet.cut"), say("booklet.places") if places else None])
    blocks: list[Block] = [Paragraph(help_words, 12, "quiet")]
    if places:  # these come first, so that they stay in the book when the pieces are cut off
        blocks += [Columns([[place] for place in places], gap=0), Space(4)]
    margin = (width - across * size.width) / 2
    for row in split_into_rows(cells, across):
        shares = [margin, *[size.width] * len(row), width - margin - len(row) * size.width]
        blocks.append(Columns([[], *row, []], shares, gap=0))
    title = say("booklet.cut_outs")
    backs: BlankBacks = "between pages" if options.duplex else None
    flow = Flow(Masthead(game.title, title), blocks, title)
    return Document(title, style, options.paper_size, [flow], backs)
