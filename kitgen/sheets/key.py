"""The host's key: each deal's hints and moves. Every move here has been replayed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from kitgen.art.lettering import name_rows
from kitgen.art.style import Style, hosts_style
from kitgen.document.blocks import (
    Block,
    Bookmark,
    Cell,
    Columns,
    Heading,
    ItemList,
    Lettering,
    Paragraph,
    Space,
    TableBlock,
    Tiles,
    column_widths,
)
from kitgen.document.page_frame import text_width
from kitgen.document.sections import Document, Flow, Masthead
from kitgen.families.cards.model import Game
from kitgen.families.cards.rules.pile_roles import has_transfers
from kitgen.families.cards.rules.view import hides_any
from kitgen.families.cards.sheets.move_lists import (
    STRETCH,
    MoveLister,
    move_list,
    move_lister,
    with_checkpoints,
)
from kitgen.families.cards.sheets.setup import position_figure, setup_blocks
from kitgen.families.cards.wording.hints import (
    SHORT_KEY,
    first_move_lines,
    first_move_words,
    hints,
    key_summary,
    level_word,
)
from kitgen.families.cards.wording.names import bare_numbers, move_words, short_move
from kitgen.printing.options import PrintOptions
from kitgen.printing.plan import Table
from kitgen.puzzle.deal import Deal
from kitgen.puzzle.replay import Step, merge_stock_turns, replayed
from kitgen.sheets.titles import round_masthead, sheet_title
from kitgen.solve.outlook import FirstMoves
from kitgen.wording.captions import (
    bookmark_words,
    deal_words,
    dotted,
    group_words,
    name_batches,
    player_names,
    table_words,
)
from kitgen.wording.language import Language, join_sentences

SIZE = 10.5
CLASS_SHARES = (23, 30, 24, 23)  # whose it is, its start, its moves, its first moves
CROWD = 6  # more names than this get the page's whole width
MOST_LISTED = 70  # moves of a key in a class's list


def key_sheet(
    game: Game,
    deals: Mapping[Table, Deal],
    firsts: Mapping[Table, FirstMoves | None],
    shared: bool,
    options: PrintOptions,
    language: Language,
) -> Document:
    """Write each deal's key. A `shared` deal is every table's, so its key names none."""
    width = text_width(options.paper_size)
    style, kind, first = (
        hosts_style(options, language),
        language.say("sheet.key"),
        next(iter(deals)),
    )
    listed = move_lister(style, game.rules)

    def own_pages(table: Table) -> Flow:
        whose = Table(table.deal, round=table.round) if shared else table
        badge, aside = deal_words(language, table), table_words(language, whose)
        masthead = Masthead(kind, game.title, badge=badge, aside=aside, host=True)
        blocks = _one_deal(style, game, whose, deals[table], firsts[table], listed, width)
        return Flow(masthead, list(blocks), bookmark_words(language, whose))

    flows: Iterable[Flow] = map(own_pages, deals)
    # A class's key is a list, unless each deal has hidden cards to stack, or needs checkpoints.
    is_brief = all(len(deal.key) <= MOST_LISTED for deal in deals.values())
    if first.round and len(deals) > 1 and is_brief and not game.rules.hides_cards:
        masthead = round_masthead(style, game, kind, first)
        flows = [Flow(masthead, _class_list(style, game, deals, firsts, listed, width), kind)]
    return Document(sheet_title(style, game, kind), style, options.paper_size, flows)


def _names(style: Style, table: Table, size: float) -> list[Lettering]:
    """Set a table's names a few at a time, so that very many can turn a page."""
    batches = name_batches(player_names(style.language, table))
    return [Lettering(partial(name_rows, style, some, size=size, bold=True)) for some in batches]


def _class_list(
    style: Style,
    game: Game,
    deals: Mapping[Table, Deal],
    firsts: Mapping[Table, FirstMoves | None],
    listed: MoveLister,
    width: float,
) -> list[Block]:
    say, numbers = style.language.say, bare_numbers(style.language, game.rules, "key.number_means")
    long = any(len(deal.key) > SHORT_KEY for deal in deals.values())
    rows = (
        row
        for table, deal in deals.items()
        for row in _class_rows(
            style, game, table, deal, firsts[table], listed, width if long else None
        )
    )
    how_to_read = [say("key.any_solution"), numbers, say("key.hints_apart")]
    return [
        Paragraph(join_sentences(how_to_read), 9.5, "quiet"),
        TableBlock((1,) if long else CLASS_SHARES, rows, row_heads=not long, padding=1.8, gap=3),
    ]


def _class_rows(
    style: Style,
    game: Game,
    table: Table,
    deal: Deal,
    firsts: FirstMoves | None,
    listed: MoveLister,
    width: float | None,
) -> list[list[Cell]]:
    """Give a deal's start and its moves, one to a line. Long keys take the whole `width`."""
    rules, language, say = game.rules, style.language, style.language.say
    steps, level = replayed(rules, deal), level_word(language, deal)
    length = say("key.brief_with_level" if level else "key.brief", level=level, count=len(steps))
    title = dotted(group_words(language, table), deal_words(language, table))
    which: Cell = [
        Bookmark(bookmark_words(language, table)),
        Paragraph(title, 9, "accent", bold=True, spaced=False),
        Paragraph(length, 8, "quiet"),
    ]
    names, start = _names(style, table, 9.5), position_figure(style, game, deal.start, 8.5, 52)
    first = [
        Paragraph(text, 8.5, spaced=False) for text in first_move_lines(language, rules, firsts)
    ]
    *above, last_names = names
    rows: list[list[Cell]] = [[[some]] for some in above]
    if width:
        moves = move_list(style, [*map(listed, steps)], column_widths(width - 3, (1, 1.3), 3)[1])
        return [
            *rows,
            [[*which, last_names, Space(1), Columns([[start, *first], [moves]], (1, 1.3), 3)]],
        ]
    lines = [
        Paragraph(short_move(language, rules, s.move), 9, marker=str(s.number), spaced=False)
        for s in steps
    ]
    if len(table.players) > CROWD:
        return [*rows, [[last_names]], [which, [start], lines, first]]
    return [*rows, [[*which, last_names], [start], lines, first]]


def _one_deal(
    style: Style,
    game: Game,
    table: Table,
    deal: Deal,
    firsts: FirstMoves | None,
    listed: MoveLister,
    width: float,
) -> Iterator[Block]:
    rules, language, say = game.rules, style.language, style.language.say
    steps = replayed(rules, deal)
    lines, stock = merge_stock_turns(steps), hides_any(rules, deal.start)
    if table.players:
        yield from _names(style, table, 12)
    yield Paragraph(key_summary(language, rules, deal), SIZE)
    if firsts:
        yield Paragraph(first_move_words(language, rules, firsts), SIZE)
    told = ItemList(hints(language, rules, steps), SIZE, numbered=True)
    yield from (Space(1), Columns([[Heading(say("key.hints"), SIZE), told]], panels=["rule"]))
    pictured = len(lines) <= SHORT_KEY
    if stock or not pictured:
        is_deep = any(pile.face_down or pile.spot for pile in rules.piles)
        is_deep |= any(pile.sources and len(deal.start[pile.index]) > 5 for pile in rules.piles)
        tall = 62 if is_deep else 85 if len(lines) > 2 * STRETCH else 44 - 6 * stock
        yield from setup_blocks(style, game, deal.start, tall)
    yield Heading(say("key.moves"), SIZE)
    yield from (
        _pictured(style, game, lines)
        if pictured
        else with_checkpoints(style, game, [*map(listed, lines)], width)
    )


def _pictured(style: Style, game: Game, steps: Sequence[Step]) -> Iterator[Block]:
    rules, say = game.rules, style.language.say
    across = 3 if max(map(len, game.mat)) <= 5 and len(steps) > 3 else 2
    size = 16 if across == 2 or rules.deck.on_pegs else 11
    start = Paragraph(say("rules.start"), SIZE, bold=True)
    items: list[Cell] = [
        [start, Space(0.5), position_figure(style, game, steps[0].before, size, 90)]
    ]
    for step in steps:
        words = move_words(style.language, rules, step.move, step.by_itself)
        picture = position_figure(style, game, step.after, size, 90, step.move)
        items.append([Paragraph(words, SIZE, marker=str(step.number)), Space(0.5), picture])
    yield from [Paragraph(say("key.outlined"), 9.5, "quiet")] if has_transfers(rules) else []
    yield Space(3)
    yield Tiles(items, across, gap=4, row_gap=3, panel="rule")
