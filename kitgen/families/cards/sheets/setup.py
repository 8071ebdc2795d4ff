"""How the host sets up a deal that has hidden cards. It shows those, and no move."""

from collections.abc import Iterator, Mapping
from functools import partial

from kitgen.art.style import Style, hosts_style
from kitgen.document.blocks import (
    Block,
    Figure,
    Heading,
    Lettering,
    Paragraph,
    Space,
    Tiles,
    Together,
)
from kitgen.document.sections import Document, Flow, Masthead
from kitgen.families.cards.art import diagrams
from kitgen.families.cards.art.list_entries import card_entry, pile_entry
from kitgen.families.cards.model import Game, Move, Position, Rules
from kitgen.families.cards.rules.view import hides_any, view
from kitgen.families.cards.wording.alt_text import position_alt
from kitgen.families.cards.wording.names import card_words, pile_label
from kitgen.printing.options import PrintOptions
from kitgen.printing.plan import Table
from kitgen.puzzle.deal import Deal
from kitgen.sheets.titles import sheet_title
from kitgen.wording.captions import bookmark_words, deal_words
from kitgen.wording.language import Language

SIZE = 10.5
MOST_IN_A_LINE = 13
NARROWEST_PAGE = 182


def setup_sheet(
    game: Game, deals: Mapping[Table, Deal], options: PrintOptions, language: Language
) -> Document:
    style, kind = hosts_style(options, language), language.say("sheet.setup")
    flows = (
        Flow(
            Masthead(kind, game.title, badge=deal_words(language, table), host=True),
            list(setup_blocks(style, game, deal.start, 110)),
            bookmark_words(language, table),
        )
        for table, deal in deals.items()
    )
    return Document(sheet_title(style, game, kind), style, options.paper_size, flows)


def setup_blocks(style: Style, game: Game, start: Position, tall: float) -> Iterator[Block]:
    say, stock = style.language.say, game.rules.stock
    yield from (Heading(say("key.start"), SIZE), position_figure(style, game, start, 13, tall))
    if hides_any(game.rules, start):
        yield Heading(say("key.stacking"), SIZE)
    if any(start.face_down):
        yield Paragraph(say("key.face_down_help"), 9.5, leads_on=True)
        yield from (_face_down_list(style, game.rules, start), Space(1.5))
    if stock and start[stock.index]:
        yield Paragraph(say("key.stacking_help", stock=style.language.noun(stock.kind)), 9.5)
        yield Together([_stacking_list(style, game.rules, start, stock.index), Space(0.2)])


def position_figure(
    style: Style, game: Game, position: Position, size: float, tall: float, move: Move | None = None
) -> Figure:
    seen = view(game.rules, position)
    draw = partial(diagrams.fitted_position, style, game, seen, size, height=tall, move=move)
    return Figure(draw, position_alt(style.language, game.rules, seen), "centre")


def _face_down_list(style: Style, rules: Rules, start: Position) -> Tiles:
    entries = []
    for pile, cards, down in zip(rules.piles, start, start.face_down, strict=True):
        for first in range(0, down, MOST_IN_A_LINE):
            some = cards[first : min(down, first + MOST_IN_A_LINE)]
            names = (card_words(style.language, rules.deck, card) for card in some)
            spoken = style.language.listed([pile_label(style.language, pile), *names])
            entries.append((pile_entry(style, rules, pile, some), spoken))
    across = max(1, min(6, int(NARROWEST_PAGE // max(picture.width + 3 for picture, _ in entries))))
    return Tiles([[Lettering(picture, spoken=words)] for picture, words in entries], across)


def _stacking_list(style: Style, rules: Rules, start: Position, stock: int) -> Tiles:
    """List cards in rows of ten, so that a slip is caught within a row."""
    entries = [
        Lettering(
            partial(card_entry, style, rules.deck, number, card),
            spoken=f"{number} {card_words(style.language, rules.deck, card)}",
        )
        for number, card in enumerate(reversed(start[stock]), start=1)
    ]
    return Tiles([[entry] for entry in entries], across=10)
