"""The host's list of who is in which group, and which deal they have."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from kitgen.art.lettering import set_names, text_box
from kitgen.art.marks import tick_box
from kitgen.art.picture import Picture
from kitgen.art.style import Style
from kitgen.document.blocks import Block, Cell, TableBlock
from kitgen.document.elements import Decoration, Lettering
from kitgen.document.page_frame import text_width
from kitgen.document.sections import Document, FewestPages, Flow
from kitgen.printing.plan import Table
from kitgen.puzzle.deal import Deal
from kitgen.puzzle.sheet import ForHost, Sheet
from kitgen.sheets.key_parts import level_word
from kitgen.sheets.titles import round_masthead
from kitgen.storage.package_data import own_name
from kitgen.wording.captions import (
    deal_words,
    group_words,
    join_with_dots,
    name_batches,
    player_names,
    variant_words,
)

SIZES = (12, 10.5, 9)  # type shrinks, and then the list splits in two, to keep a class on one page
MOST_IN_ONE_COLUMN = 60
GAP = 6


def write_groups(kit: ForHost) -> Document:
    write = partial(_list_groups, kit.style, kit.deals, text_width(kit.options.paper_size))
    sizes = SIZES if len(kit.deals) <= MOST_IN_ONE_COLUMN else ()
    attempts = FewestPages([*(partial(write, 1, size) for size in sizes), partial(write, 2, 8)])
    return kit.make_document([Flow(round_masthead(kit), attempts, kit.sheet_name)])


GROUPS = Sheet("groups", write_groups, is_wanted=lambda occasion: occasion.is_a_class)


def _list_groups(
    style: Style, deals: Mapping[Table, Deal], width: float, across: int, size: float
) -> list[Block]:
    group, which, tick = 2.1 * size, 3.7 * size, 0.8 * size
    names = (width - GAP * (across - 1)) / across - group - which - tick
    shares = [group, names, which, tick + GAP] * across
    shares[-1] = tick
    cells = [
        cell for table, deal in deals.items() for cell in _group_cells(style, table, deal, size)
    ]
    cells += [()] * (-len(cells) % len(shares))
    rows = [cells[first : first + len(shares)] for first in range(0, len(cells), len(shares))]
    done = text_box(style, style.language.say("key.done"), width, 0.8 * size, style.quiet)
    groups = TableBlock(shares, rows, row_heads=True, padding=size * size / 70)
    return [Lettering(done, align="end"), groups]


def _group_cells(style: Style, table: Table, deal: Deal, size: float) -> Iterator[Cell]:
    """Give a group's cells. Very many names run on into further rows."""
    language = style.language
    group = group_words(language, table)
    variant = variant_words(language, table)
    which = join_with_dots(deal_words(language, table), level_word(language, deal), variant)
    names = list(player_names(language, table))
    for at, player in enumerate(table.players):
        if code := dict(table.languages).get(player):
            names[at] = language.say("variant.reader", name=names[at], language=own_name(code))

    def draw_names(some: Sequence[str], room: float) -> Picture:
        return set_names(style, some, room - 2, size, bold=False)

    for batch in name_batches(names):
        yield [Lettering(lambda room: text_box(style, group, room, size, style.accent, bold=True))]
        yield [Lettering(partial(draw_names, batch))]
        yield [Lettering(lambda room: text_box(style, which, room, size * 0.9, style.quiet))]
        yield [Decoration(tick_box(style, 0.42 * size), "centre")]
