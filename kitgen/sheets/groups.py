"""The host's list of who is in which group, and which deal they have."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from kitgen.activity.model import Game
from kitgen.art.lettering import name_rows, text_box
from kitgen.art.look import Look, hosts_look
from kitgen.art.picture import Picture
from kitgen.art.signs import tick_box
from kitgen.document.blocks import Block, Cell, Decoration, Lettering, Table
from kitgen.document.page_frame import text_width
from kitgen.document.sections import Document, FewestPages, Flow
from kitgen.play.deal import Deal
from kitgen.printing.options import PrintOptions
from kitgen.printing.plan import Seat
from kitgen.sheets.titles import round_masthead, sheet_title
from kitgen.storage.languages import own_name
from kitgen.wording.captions import deal_words, dotted, group_words, name_batches, player_names
from kitgen.wording.hints import level_word
from kitgen.wording.language import Language

SIZES = (12, 10.5, 9)  # type shrinks, and then the list splits in two, to keep a class on one page
MOST_IN_ONE_COLUMN = 60
GAP = 6


def groups_sheet(
    game: Game, deals: Mapping[Seat, Deal], options: PrintOptions, language: Language
) -> Document:
    look, kind = hosts_look(options, language), language.say("sheet.groups")
    write = partial(_list, look, deals, text_width(options.paper_size))
    sizes = SIZES if len(deals) <= MOST_IN_ONE_COLUMN else ()
    attempts = FewestPages([*(partial(write, 1, size) for size in sizes), partial(write, 2, 8)])
    flow = Flow(round_masthead(look, game, kind, next(iter(deals))), attempts, kind)
    return Document(sheet_title(look, game, kind), look, options.paper_size, [flow])


def _list(
    look: Look, deals: Mapping[Seat, Deal], width: float, across: int, size: float
) -> list[Block]:
    group, which, tick = 2.1 * size, 3.7 * size, 0.8 * size
    names = (width - GAP * (across - 1)) / across - group - which - tick
    shares = [group, names, which, tick + GAP] * across
    shares[-1] = tick
    cells = [cell for seat, deal in deals.items() for cell in _entry(look, seat, deal, size)]
    cells += [()] * (-len(cells) % len(shares))
    rows = [cells[first : first + len(shares)] for first in range(0, len(cells), len(shares))]
    done = Lettering(
        text_box(look, look.language.say("key.done"), width, 0.8 * size, look.quiet), align="end"
    )
    return [done, Table(shares, rows, row_heads=True, padding=size * size / 70)]


def _entry(look: Look, seat: Seat, deal: Deal, size: float) -> Iterator[Cell]:
    """Give a group's cells. Very many names run on into further rows."""
    language = look.language
    group = group_words(language, seat)
    variant = seat.variant and language.say(f"variant.{seat.variant}")
    which = dotted(deal_words(language, seat), level_word(language, deal), variant)
    names = [
        language.say("variant.reader", name=name, language=own_name(code)) if code else name
        for name, code in zip(
            player_names(language, seat), map(dict(seat.languages).get, seat.players), strict=True
        )
    ]
    for batch in name_batches(names):
        yield [Lettering(lambda room: text_box(look, group, room, size, look.accent, bold=True))]
        yield [Lettering(partial(_names, look, batch, size))]
        yield [Lettering(lambda room: text_box(look, which, room, size * 0.9, look.quiet))]
        yield [Decoration(tick_box(look, 0.42 * size), "centre")]


def _names(look: Look, names: Sequence[str], size: float, room: float) -> Picture:
    return name_rows(look, names, room - 2, size, bold=False)
