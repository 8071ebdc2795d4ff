"""Each group's three hints, on slips for the host to cut off, in each language at its table."""

from collections.abc import Iterator, Mapping
from functools import partial

from kitgen.activity.model import Game
from kitgen.art.lettering import text_box
from kitgen.art.look import Look, players_look
from kitgen.art.picture import Inset, Picture, Shape, line, stacked
from kitgen.document.blocks import Block, Cell, Lettering, Paragraph, Space, Table, Together
from kitgen.document.sections import BlankBacks, Document, Flow
from kitgen.play.deal import Deal
from kitgen.play.replay import replayed
from kitgen.printing.options import PrintOptions
from kitgen.printing.plan import Seat
from kitgen.sheets.table_languages import looks_at, marked, runs_against
from kitgen.sheets.titles import round_masthead, sheet_title
from kitgen.storage.languages import own_name
from kitgen.wording.captions import deal_words, dotted, group_words, player_names
from kitgen.wording.hints import hints
from kitgen.wording.language import Language

SHARES = (0.28, 0.28, 0.44)  # the telling hint is the longest
INSET = 2.5
LARGE_TITLE_WIDTH = 38


def hints_sheet(
    game: Game,
    deals: Mapping[Seat, Deal],
    options: PrintOptions,
    language: Language,
    languages: Mapping[str, Language],
) -> Document:
    # The players will read these slips, so they follow the players' look.
    look, kind = players_look(options, language), language.say("sheet.hints")
    sets = [(seat, own) for seat in deals for own in looks_at(seat, look, languages)]

    def slips(seat: Seat, own: Look) -> Iterator[Cell]:
        told = hints(own.language, game.rules, replayed(game.rules, deals[seat]))
        draw = _large_slip if look.large else _slip
        for number, hint in enumerate(told, start=1):
            slip = partial(draw, own, runs_against(look, own), seat, number, hint)
            yield [marked(Lettering(slip), look, own)]

    blocks: list[Block] = [Paragraph(language.say("hint.slips_help"), 9.5, "quiet")]
    if look.large:
        # Here a name would be as large as the hint, so it stands once, above the slips.
        for seat, own in sets:
            tongue = None if own is look else own_name(own.language.code)
            whose = dotted(group_words(language, seat), _whose(language, seat), tongue)
            heading = Paragraph(whose, 12, bold=True)
            table = Table([1], [[slip] for slip in slips(seat, own)], ruling="cuts", padding=2)
            blocks.append(Together([Space(3), heading, table]))
    else:
        rows = (list(slips(seat, own)) for seat, own in sets)
        blocks.append(Table(SHARES, rows, ruling="cuts", padding=2))
    flow = Flow(round_masthead(look, game, kind, next(iter(deals))), blocks, kind)
    backs: BlankBacks = "between pages" if options.duplex else None
    return Document(sheet_title(look, game, kind), look, options.paper_size, [flow], backs)


def _whose(language: Language, seat: Seat) -> str:
    names = player_names(language, seat)
    return dotted(names[0] if len(names) == 1 else None, deal_words(language, seat))


def _slip(look: Look, is_turned: bool, seat: Seat, number: int, hint: str, width: float) -> Picture:
    """Draw a slip. One that `is_turned` runs the other way from its page."""
    language, room, side = look.language, width - 2 * INSET, int(is_turned)
    title = dotted(language.say("hint.number", number=number), group_words(language, seat))
    words = stacked(
        [
            text_box(look, title, room, 12, look.label, bold=True, align=side),
            text_box(look, hint, room, 12, align=side),
            text_box(look, _whose(language, seat), room, 8, look.quiet, align=side),
        ],
        align=side,
    )
    return Picture(width, words.height, [Inset(words, INSET + side * (room - words.width), 0)])


def _large_slip(
    look: Look, is_turned: bool, seat: Seat, number: int, hint: str, width: float
) -> Picture:
    """Draw a slip as wide as the page, with its title ruled off from the hint."""
    language, side, rule = look.language, int(is_turned), LARGE_TITLE_WIDTH + 2 * INSET
    titles = language.say("hint.number", number=number), group_words(language, seat)
    title = stacked(
        [text_box(look, t, LARGE_TITLE_WIDTH, 12, bold=True, align=side) for t in titles],
        align=side,
    )
    words = text_box(look, hint, width - rule - 2 * INSET, 12, align=side)
    height = max(title.height, words.height)
    bar = Picture(0, height, [Shape(line(0, 0, 0, height), None, look.ink, 0.3)])
    parts = (title, INSET), (bar, rule), (words, rule + INSET)
    marks = [Inset(part, width - x - part.width if is_turned else x, 0) for part, x in parts]
    return Picture(width, height, marks)
