"""The host's key: each deal's hints and moves. Every move here has been replayed."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from kitgen.art.lettering import set_names
from kitgen.art.style import Style
from kitgen.document.blocks import Block, Cell, Columns, TableBlock
from kitgen.document.elements import Bookmark, Heading, ItemList, Lettering, Paragraph, Space
from kitgen.document.page_frame import text_width
from kitgen.document.sections import Document, Flow, Masthead
from kitgen.printing.plan import Table
from kitgen.puzzle.deal import SHORT_KEY, Deal, list_hints, replay_deal
from kitgen.puzzle.presentation import KeyWriter
from kitgen.puzzle.sheet import ForHost, Part, Sheet
from kitgen.sheets.hints import HINTS
from kitgen.sheets.key_parts import (
    LEAST_TYPE,
    SIZE,
    key_summary,
    level_word,
    position_figure,
    short_moves,
    usual_key_writer,
    write_first_moves,
)
from kitgen.sheets.titles import round_masthead
from kitgen.solve.solvers import first_moves
from kitgen.wording.captions import (
    bookmark_words,
    deal_words,
    group_words,
    join_with_dots,
    name_batches,
    player_names,
    table_words,
)
from kitgen.wording.language import join_sentences

GAP = 3
NARROWEST_LIST = 95  # millimetres beside a start, for whose it is, its moves and its first moves
WHOSE = 38  # millimetres, for a table's number and names, where short moves leave room for them
MOST_SHORT_MOVES = 6  # in one column
CROWD = 6  # more names than this get the page's whole width
MOST_LISTED = 70  # moves of a key in a class's list


def write_key(kit: ForHost) -> Document:
    game, own_writer = kit.game, kit.game.family.page_choices(kit.game).key_writer
    writer = own_writer(kit.style, kit.options) if own_writer else usual_key_writer(game, kit.style)
    if kit.ladders:
        return kit.make_document(_list_ladders(kit, writer))
    # A class's key is a list, unless each deal has hidden pieces to set up, or needs checkpoints.
    is_brief = all(len(deal.key) <= MOST_LISTED for deal in kit.deals.values())
    if kit.part.is_for_a_class and len(kit.deals) > 1 and is_brief and not game.rules.hides_pieces:
        flow = Flow(round_masthead(kit), _class_list(kit, writer), kit.sheet_name)
        return kit.make_document([flow])
    return kit.make_document(_deal_pages(kit, writer, table) for table in kit.deals)


def _list_ladders(kit: ForHost, writer: KeyWriter) -> Iterator[Flow]:
    """Give each ladder a page, however many tables share it."""
    sharing: dict[tuple[str | None, ...], list[Table]] = {}
    for table, ladder in kit.ladders.items():
        sharing.setdefault(tuple(rung.name for rung in ladder), []).append(table)
    for first, *others in sharing.values():
        rungs = enumerate(kit.ladders[first], start=1)
        deals = {Table(rung.name, step=step): rung for step, rung in rungs}
        word = level_word(kit.language, kit.deals[first])
        level = word and kit.language.say("name.level", level=word)
        groups = [group_words(kit.language, table) for table in (first, *others) if kit.is_for_all]
        whose = join_with_dots(level, *groups)
        listed = _class_list(replace(kit, deals=deals), writer)
        heading = [Paragraph(whose, SIZE, bold=True)] if whose else []
        yield Flow(round_masthead(kit), [*heading, *listed], level or kit.sheet_name)


def _one_for_each_deal(whole: Part) -> list[Part]:
    is_one_deal = len({table.deal for table in whole.tables}) == 1
    return [whole._replace(tables=whole.tables[:1]) if is_one_deal else whole]


KEY = Sheet(
    "key",
    write_key,
    _one_for_each_deal,
    is_wanted=lambda occasion: occasion.with_key,
    least_type=LEAST_TYPE,
)


def _name_blocks(style: Style, table: Table, size: float) -> list[Lettering]:
    """Set a table's names a few at a time, so that very many can turn a page."""
    batches = name_batches(player_names(style.language, table))
    return [Lettering(partial(set_names, style, some, size=size, bold=True)) for some in batches]


def _first_moves(kit: ForHost, deal: Deal) -> dict[str, list[str]]:
    rules = kit.game.rules
    return write_first_moves(kit.language, rules, first_moves(rules, deal))


def _class_list(kit: ForHost, writer: KeyWriter) -> list[Block]:
    say, choices = kit.language.say, kit.game.family.page_choices(kit.game)
    numbers = choices.explain_numbers(kit.language, "key.number_means")
    apart = say("key.hints_apart") if kit.has_sheet(HINTS) else None
    how_to_read = join_sentences([say("key.any_solution"), numbers, apart])
    most = MOST_SHORT_MOVES if choices.has_short_moves else SHORT_KEY
    is_long = kit.options.own_cards or any(len(deal.key) > most for deal in kit.deals.values())
    pictures, width = kit.game.family.pictures, text_width(kit.options.paper_size)
    largest = pictures.largest_start(kit.game)
    pictured = (
        pictures.fitted_position(kit.style, kit.game, largest, LEAST_TYPE, width / 2).width + 1
    )
    rest = width - pictured - 4 * GAP
    is_long = is_long or rest < NARROWEST_LIST
    beside = (pictured, width - pictured - 2 * GAP) if is_long else None
    rows = (row for table in kit.deals for row in _class_rows(kit, writer, table, beside))
    shares = (1,) if is_long else (0.32 * rest, pictured + GAP, 0.37 * rest, 0.31 * rest)
    keys = TableBlock(shares, rows, row_heads=not is_long, padding=1, gap=GAP)
    return [Paragraph(how_to_read, LEAST_TYPE, "quiet"), keys]


def _class_rows(
    kit: ForHost, writer: KeyWriter, table: Table, beside: tuple[float, float] | None
) -> list[list[Cell]]:
    """Give a deal's start and its moves, one to a line. A long key has the two widths `beside`."""
    game, style, language, deal = kit.game, kit.style, kit.language, kit.deals[table]
    steps, level = replay_deal(game.rules, deal), level_word(language, deal)
    brief = "key.brief_with_level" if level else "key.brief"
    length = language.say(brief, level=level, count=len(steps))
    title = join_with_dots(group_words(language, table), deal_words(language, table))
    which: Cell = [
        Bookmark(bookmark_words(language, table)),
        Paragraph(title, LEAST_TYPE, "accent", bold=True, spaced=False),
        Paragraph(length, LEAST_TYPE, "quiet"),
    ]
    start = position_figure(style, game, deal.start, LEAST_TYPE, 52)
    firsts = [
        Paragraph(language.say(f"key.firsts_{name}", moves=moves), LEAST_TYPE, spaced=False)
        for name, moves in _first_moves(kit, deal).items()
    ]
    *above, names = _name_blocks(style, table, LEAST_TYPE)
    rows: list[list[Cell]] = [[[some]] for some in above]
    if set_up := writer.set_up(deal):
        listed = writer.listed(steps, text_width(kit.options.paper_size) - GAP)
        return [*rows, [[*which, names, *set_up, Space(1), listed]]]
    if beside and game.family.page_choices(game).has_short_moves and len(table.players) <= CROWD:
        widths = WHOSE, beside[0], beside[1] - WHOSE - GAP
        listed = writer.listed(steps, widths[2])
        return [*rows, [[Columns([[*which, names], [start], [listed, *firsts]], widths, GAP)]]]
    if beside:
        cells: list[Cell] = [
            [*which, names, Space(1), start, *firsts],
            [writer.listed(steps, beside[1])],
        ]
        return [*rows, [[Columns(cells, beside, GAP)]]]
    lines = short_moves(style, game, steps)
    if len(table.players) > CROWD:
        return [*rows, [[names]], [which, [start], lines, firsts]]
    return [*rows, [[*which, names], [start], lines, firsts]]


def _deal_pages(kit: ForHost, writer: KeyWriter, table: Table) -> Flow:
    game, language, say, deal = kit.game, kit.language, kit.language.say, kit.deals[table]
    # A deal that every table shares is no one table's.
    whose = table if kit.is_for_all else Table(table.deal, round=table.round)
    blocks: list[Block] = []
    if whose.players:
        blocks += _name_blocks(kit.style, whose, 12)
    blocks.append(Paragraph(key_summary(language, game, deal), SIZE))
    if firsts := _first_moves(kit, deal):
        sentences = [say(f"key.firsts_{name}", moves=moves) for name, moves in firsts.items()]
        blocks.append(Paragraph(join_sentences(sentences), SIZE))
    hints = list_hints(language, game.rules, deal)
    panel: Cell = [Heading(say("key.hints"), SIZE), ItemList(hints, SIZE, numbered=True)]
    blocks += [Space(1), Columns([panel], panels=["rule"])]
    blocks += writer.whole(deal, text_width(kit.options.paper_size))
    badge, aside = deal_words(language, table), table_words(language, whose)
    masthead = Masthead(say("sheet.key"), game.title, badge=badge, aside=aside, host=True)
    return Flow(masthead, blocks, bookmark_words(language, whose))
