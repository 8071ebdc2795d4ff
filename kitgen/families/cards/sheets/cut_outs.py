"""A booklet's page of small pieces, with places to play them on where those fit."""

from kitgen.art.picture import Picture, Shape, centre_at, rect
from kitgen.art.style import Style
from kitgen.document.blocks import Block, Columns, Figure, Paragraph, Space
from kitgen.document.page_frame import text_width
from kitgen.document.sections import BlankBacks, Document, Flow, Masthead
from kitgen.families.cards.art.pieces import front, piece_size
from kitgen.families.cards.model import Card, Game
from kitgen.families.cards.sheets.mats import places_in_a_row
from kitgen.families.cards.wording.game_wording import GameWording
from kitgen.families.cards.wording.names import card_words
from kitgen.printing.options import PrintOptions
from kitgen.printing.paper import Box
from kitgen.wording.language import join_sentences


def cut_outs_sheet(style: Style, game: Game, options: PrintOptions) -> Document:
    deck, say = game.rules.deck, GameWording(style.language, game.rules)
    size, width = piece_size(deck, options.card), text_width(options.paper_size)

    def cell(card: Card, copy: int) -> Figure:
        face = centre_at(front(style, deck, card, size, copy, 0), size.width / 2, size.height / 2)
        cut = Shape(rect(Box(0, 0, *size)), None, style.pen(style.quiet), 0.15)
        alt = say("alt.card", card=card_words(style.language, deck, card))
        return Figure(Picture(*size, [face, cut]), alt)

    cells = [cell(card, copy) for copy in range(deck.copies) for card in deck.faces]
    most = max(1, int(width // size.width))
    across = deck.ranks if deck.ranks <= most else most
    places = places_in_a_row(style, game, options, width)
    if style.language.right_to_left:  # the page is mirrored, but a mat keeps its order
        places.reverse()
    help_words = join_sentences([say("booklet.cut"), say("booklet.places") if places else None])
    blocks: list[Block] = [Paragraph(help_words, 12, "quiet")]
    # The places come first, so that they stay in the book when the pieces are cut from its foot.
    blocks += [Columns([[place] for place in places], gap=0), Space(4)] if places else []
    for first in range(0, len(cells), across):
        row, margin = cells[first : first + across], (width - across * size.width) / 2
        shares = [margin, *[size.width] * len(row), width - margin - len(row) * size.width]
        blocks.append(Columns([[], *([figure] for figure in row), []], shares, gap=0))
    title = say("booklet.cut_outs")
    backs: BlankBacks = "between pages" if options.duplex else None
    flow = Flow(Masthead(game.title, title), blocks, title)
    return Document(title, style, options.paper_size, [flow], backs)
