"""Cards printed so that cutting and stacking the sheets yields a deal. For the host only."""

from collections import Counter
from collections.abc import Iterator

from kitgen.document.sections import Document, FixedPage
from kitgen.families.cards.art.card_faces import Piece
from kitgen.families.cards.model import Card, Position, Rules
from kitgen.families.cards.sheets.cards import CutOuts, make_grid, make_pages
from kitgen.printing.card_grid import cut_and_stack
from kitgen.puzzle.sharing import one_for_each_size
from kitgen.puzzle.sheet import ForHost, Sheet
from kitgen.wording.captions import deal_words


def _write_pages(kit: ForHost) -> Iterator[FixedPage]:
    rules, grid = kit.game.rules, make_grid(kit.game.rules.deck, kit.options)
    assert grid
    cut_outs = CutOuts(kit.style, rules.deck, kit.options, grid)
    caption = kit.game.title, kit.sheet_name, kit.language.say("sheet.host_only")
    for table, deal in kit.deals.items():
        pack = _list_pack(rules, deal.start, table.group)
        sheets = [[pack[n] for n in sheet] for sheet in cut_and_stack(len(pack), len(grid.cells))]
        yield from make_pages(cut_outs, sheets, caption, deal_words(kit.language, table))


def write_dealing_order(kit: ForHost) -> Document:
    return kit.make_document(_write_pages(kit))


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
