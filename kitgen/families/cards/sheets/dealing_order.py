"""Cards printed so that cutting and stacking the sheets yields a deal. For the host only."""

from collections import Counter
from collections.abc import Iterator

from kitgen.art.style import players_style
from kitgen.document.sections import Document, FixedPage
from kitgen.families.cards.model import Card, Position, Rules
from kitgen.families.cards.sheets.cards import Piece, cut_out_pages, grid_for
from kitgen.printing.card_grid import cut_and_stack
from kitgen.printing.plan import Table
from kitgen.puzzle.sharing import one_for_each_size
from kitgen.puzzle.sheet import ForHost, Sheet
from kitgen.sheets.titles import sheet_title
from kitgen.wording.captions import deal_words


def write_dealing_order(kit: ForHost) -> Document:
    game, deals, options, language = kit.game, kit.deals, kit.options, kit.language
    # The players will hold these cards, so they follow the players' look.
    style, kind = players_style(options, language), language.say("sheet.dealing-order")
    grid = grid_for(game.rules.deck, options)
    assert grid
    deck, caption = game.rules.deck, (game.title, kind, language.say("sheet.host_only"))

    def pages(table: Table) -> Iterator[FixedPage]:
        pack = _pack(game.rules, deals[table].start, table.group)
        sheets = [[pack[n] for n in sheet] for sheet in cut_and_stack(len(pack), len(grid.cells))]
        return cut_out_pages(
            style, deck, options, grid, sheets, caption, deal_words(language, table)
        )

    every = (page for table in deals for page in pages(table))
    return Document(sheet_title(style, game, kind), style, options.paper_size, every)


DEALING_ORDER = Sheet(
    "dealing-order",
    write_dealing_order,
    one_for_each_size,
    is_wanted=lambda occasion: occasion.options.dealing_order,
    is_handed_round=True,
    is_cut_out=True,
)


def _pack(rules: Rules, start: Position, set_number: int) -> list[Piece]:
    """List the face-up pack from its top. Turned over, it deals the table and leaves the stock."""
    dealt = [card for pile in rules.piles if pile != rules.stock for card in start[pile.index]]
    dealt += reversed(start[rules.stock.index]) if rules.stock else ()
    seen: Counter[Card] = Counter()
    pack = []
    for card in reversed(dealt):
        pack.append(Piece(card, seen[card], set_number))
        seen[card] += 1
    return pack
