"""How the host sets up a deal that has hidden cards. It shows those, and no move."""

from collections.abc import Iterator
from functools import partial

from kitgen.art.style import Style
from kitgen.document.blocks import Block, Heading, Lettering, Paragraph, Space, Tiles, Together
from kitgen.document.sections import Document, Flow, Masthead
from kitgen.families.cards.art.layout import split_into_rows
from kitgen.families.cards.art.list_entries import draw_card_entry, draw_pile_entry
from kitgen.families.cards.model import Game, Position, Rules
from kitgen.families.cards.wording.pieces import card_words
from kitgen.families.cards.wording.piles import pile_label
from kitgen.printing.plan import Origin
from kitgen.puzzle.sheet import ForHost, Occasion, Sheet
from kitgen.sheets.key_parts import SIZE, position_figure
from kitgen.wording.captions import bookmark_words, deal_words

MOST_IN_A_LINE = 13
NARROWEST_PAGE = 182


def write_setup(kit: ForHost) -> Document:
    flows = []
    for table, deal in kit.deals.items():
        badge = deal_words(kit.language, table)
        masthead = Masthead(kit.sheet_name, kit.game.title, badge=badge, host=True)
        start = list(write_start(kit.style, kit.game, deal.start, 110))
        flows.append(Flow(masthead, start, bookmark_words(kit.language, table)))
    return kit.make_document(flows)


def _needs_setup(occasion: Occasion) -> bool:
    # A site shows its key apart from its downloads, if at all, and they must do without it.
    return occasion.hides_pieces and (occasion.origin is Origin.SITE or not occasion.with_key)


SETUP = Sheet("setup", write_setup, is_wanted=_needs_setup)


def write_start(style: Style, game: Game, start: Position, tall: float) -> Iterator[Block]:
    say, stock = style.language.say, game.rules.stock
    yield Heading(say("key.start"), SIZE)
    yield position_figure(style, game, start, 13, tall)
    if game.rules.hides_any(start):
        yield Heading(say("key.stacking"), SIZE)
    if any(start.face_down):
        yield Paragraph(say("key.face_down_help"), 9.5, leads_on=True)
        yield _list_face_down(style, game.rules, start)
        yield Space(1.5)
    if stock and start[stock.index]:
        yield Paragraph(say("key.stacking_help", stock=style.language.noun(stock.kind)), 9.5)
        yield Together([_list_stock(style, game.rules, start, stock.index), Space(0.2)])


def _list_face_down(style: Style, rules: Rules, start: Position) -> Tiles:
    entries = []
    for pile, cards, down in zip(rules.piles, start, start.face_down, strict=True):
        for some in split_into_rows(cards[:down], MOST_IN_A_LINE):
            names = (card_words(style.language, rules.deck, card) for card in some)
            spoken = style.language.join_list([pile_label(style.language, pile), *names])
            entries.append((draw_pile_entry(style, rules, pile, tuple(some)), spoken))
    across = max(1, min(6, int(NARROWEST_PAGE // max(picture.width + 3 for picture, _ in entries))))
    return Tiles([[Lettering(picture, spoken=words)] for picture, words in entries], across)


def _list_stock(style: Style, rules: Rules, start: Position, stock: int) -> Tiles:
    """List cards in rows of ten, so that a slip is caught within a row."""
    entries = []
    for number, card in enumerate(reversed(start[stock]), start=1):
        draw = partial(draw_card_entry, style, rules.deck, number, card)
        spoken = f"{number} {card_words(style.language, rules.deck, card)}"
        entries.append([Lettering(draw, spoken=spoken)])
    return Tiles(entries, across=10)
