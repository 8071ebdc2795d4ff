"""Cards printed so that cutting and stacking the sheets yields a deal. For the host only."""

from collections import Counter
from collections.abc import Sequence

from kitgen.activity.model import Activity, Card, Position, Rules
from kitgen.geometry.grid import Grid, cut_and_stack
from kitgen.options import PrintOptions
from kitgen.play.deal import Deal, Seat
from kitgen.printlist import DEALING_ORDER
from kitgen.render.document import Document, Pdf
from kitgen.render.look import players_look
from kitgen.render.sheets.cards import Piece, add_sheets
from kitgen.wording.names import deal_words
from kitgen.wording.phrases import label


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


def dealing_order_pdf(
    activity: Activity, options: PrintOptions, grid: Grid, dealt: Sequence[tuple[Seat, Deal]]
) -> Pdf:
    kind = label("sheet.dealing-order")
    # The players will hold these cards, so they follow the players' look.
    look = players_look(options)
    document = Document(DEALING_ORDER, f"{activity.title}: {kind}", look, options.sheet)
    for seat, deal in dealt:
        pack = _pack(activity.rules, deal.start, seat.group)
        sheets = [[pack[n] for n in sheet] for sheet in cut_and_stack(len(pack), len(grid.cells))]
        caption = activity.title, kind, label("sheet.host_only")
        add_sheets(document, activity.rules.deck, options, grid, sheets, caption, deal_words(seat))
    return document.finish()
