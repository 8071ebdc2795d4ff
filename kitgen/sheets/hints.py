"""Each group's three hints, on slips for the host to cut off."""

from collections.abc import Mapping
from functools import partial

from kitgen.activity.model import Game
from kitgen.art.lettering import text_box
from kitgen.art.look import Look, players_look
from kitgen.art.picture import Inset, Picture, stacked
from kitgen.document.blocks import Cell, Lettering, Paragraph, Table
from kitgen.document.sections import BlankBacks, Document, Flow
from kitgen.play.deal import Deal
from kitgen.play.replay import replayed
from kitgen.printing.options import PrintOptions
from kitgen.printing.plan import Seat
from kitgen.sheets.titles import round_masthead, sheet_title
from kitgen.wording.captions import deal_words, dotted, group_words, player_names
from kitgen.wording.hints import hints
from kitgen.wording.language import Language

SHARES = (0.28, 0.28, 0.44)  # the telling hint is the longest
INSET = 2.5


def hints_sheet(
    game: Game, deals: Mapping[Seat, Deal], options: PrintOptions, language: Language
) -> Document:
    # The players will read these slips, so they follow the players' look.
    look, kind = players_look(options, language), language.say("sheet.hints")

    def slips(seat: Seat) -> list[Cell]:
        told = hints(language, game.rules, replayed(game.rules, deals[seat]))
        return [[Lettering(partial(_slip, look, seat, *hint))] for hint in enumerate(told, 1)]

    blocks = (
        Paragraph(language.say("hint.slips_help"), 9.5, "quiet"),
        Table(SHARES, map(slips, deals), ruling="cuts", padding=2),
    )
    flow = Flow(round_masthead(look, game, kind, next(iter(deals))), blocks, kind)
    backs: BlankBacks = "between pages" if options.duplex else None
    return Document(sheet_title(look, game, kind), look, options.paper_size, [flow], backs)


def _slip(look: Look, seat: Seat, number: int, hint: str, width: float) -> Picture:
    language, room = look.language, width - 2 * INSET
    title = dotted(language.say("hint.number", number=number), group_words(language, seat))
    names = player_names(language, seat)
    whose = dotted(names[0] if len(names) == 1 else None, deal_words(language, seat))
    words = stacked(
        [
            text_box(look, title, room, 12, look.label, bold=True),
            text_box(look, hint, room, 12),
            text_box(look, whose, room, 8, look.quiet),
        ]
    )
    return Picture(width, words.height, [Inset(words, INSET, 0)])
