"""A booklet's page of small pieces, with places to play them on where those fit."""

from kitgen.art.picture import Inset, Picture, Shape, rect
from kitgen.art.style import Style
from kitgen.document.blocks import Block, Cell, Columns, Figure, Paragraph, Space
from kitgen.document.page_frame import text_width
from kitgen.document.sections import BlankBacks, Document, Flow, Masthead
from kitgen.families.cards.art.layout import split_into_rows
from kitgen.families.cards.art.piece_art import art_for
from kitgen.families.cards.model import Game
from kitgen.families.cards.sheets.cards import describe_piece, list_pieces
from kitgen.families.cards.sheets.mats import draw_row_of_places
from kitgen.families.cards.wording.piles import GameWording
from kitgen.printing.options import PrintOptions
from kitgen.printing.paper import Box
from kitgen.wording.language import join_sentences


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
    places = draw_row_of_places(style, game, options, width)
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
