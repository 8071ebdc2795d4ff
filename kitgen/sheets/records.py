"""Record sheets. They are handed a View of each start: no key, and nothing hidden."""

from collections.abc import Mapping
from functools import cache, partial
from typing import NamedTuple

from kitgen.art.lettering import set_names, set_text, text_box
from kitgen.art.paths import line
from kitgen.art.picture import POINT, Inset, Mark, Picture, Shape
from kitgen.art.style import Style
from kitgen.document.blocks import Block, Together
from kitgen.document.elements import HEADING_SIZE, Figure, Lettering, Space
from kitgen.document.page_frame import frame_page, text_width
from kitgen.document.sections import Document, FewestPages, Flow, Masthead
from kitgen.printing.plan import Table
from kitgen.puzzle.game import Game, View
from kitgen.puzzle.presentation import MeasuredRecord
from kitgen.puzzle.sheet import ForPlayers, Rung, Sheet, one_for_each_language
from kitgen.sheets.ladders import FITS, write_ladder
from kitgen.sheets.record_tables import height_of, moves_record
from kitgen.sheets.titles import Styles, in_each, label_in_each, sentence, styles_at
from kitgen.wording.captions import (
    bookmark_words,
    deal_words,
    name_batches,
    player_names,
    table_words,
)
from kitgen.wording.language import Language

TIGHT_START = 7
LEGIBLE_START = 12  # points: until the start has this, the rows get only their least height
UNDER_START = 2.0
TALLEST_START = 170  # millimetres
TALLEST_REMINDER = 30  # millimetres


class _Form(NamedTuple):
    """What is the same on the records of all tables that read the same languages."""

    record: MeasuredRecord
    start_title: list[Block]
    table_title: list[Block]


def write_records(kit: ForPlayers) -> Document:
    """Write a section for each table, in every language that is read there."""
    game, language, style, paper = kit.game, kit.language, kit.style, kit.options.paper_size
    pictures, width = game.family.pictures, text_width(paper)
    form_for = cache(partial(_make_form, kit, width))
    tight, legible, roomy = (
        pictures.fitted_position(
            style, game, pictures.largest_start(game), size, width, TALLEST_START
        ).height
        for size in (TIGHT_START, LEGIBLE_START, _choose_start_size(style, game))
    )

    @cache
    def list_ways_to_climb(styles: Styles, rungs: tuple[Rung, ...], rows: int) -> FewestPages:
        helps = in_each(styles, lambda language: language.say("ladder.help"))
        record, _, title = form_for(styles, rows)
        # Short moves have lines under their own puzzles, and others the game's usual table.
        if game.family.page_choices(game).has_short_moves:
            helps, ending = helps | dict(record.help), []
        else:
            ending = [Together([*title, record.table])]
        opening = [sentence(style, own, words, width, 11) for words, own in helps.items()]

        @cache
        def write(fit: tuple[int, float]) -> list[Block]:
            return [*opening, Space(2), *write_ladder(styles, game, rungs, paper, *fit), *ending]

        fits = FITS[:4] if style.least_type else FITS
        return FewestPages([partial(write, fit) for fit in fits], chosen={})

    def ladder_flow(table: Table) -> Flow:
        styles, aside = styles_at(table, style, kit.languages), table_words(language, table)
        names, reminder = name_lines(styles, table, width)
        kind = label_in_each(styles, "sheet.records")
        ways = list_ways_to_climb(styles, kit.rungs[table], kit.record_rows[table])
        masthead = Masthead(kind, game.title, aside=aside, reminder=reminder)
        ways = ways._replace(opening=[*map(Lettering, names)])
        return Flow(masthead, ways, bookmark_words(language, table))

    def flow(table: Table) -> Flow:
        view, styles = kit.starts[table], styles_at(table, style, kit.languages)
        record, start_title, table_title = form_for(styles, kit.record_rows[table])
        badge, aside = deal_words(language, table), table_words(language, table)
        names, reminder = name_lines(styles, table, width)
        # A later page may come loose, so it says whose it is.
        kind = label_in_each(styles, "sheet.records")
        masthead = Masthead(kind, game.title, "", badge, aside, reminder=reminder)
        room = frame_page(style, paper, masthead).body.height - sum(row.height for row in names)
        room -= height_of(start_title, width)
        # The start's room follows from the game alone, so every deal's table is the same.
        shared = room - height_of(table_title, width) - UNDER_START
        spare = max(shared - record.liked_height, min(legible, shared - record.least_height))
        if shared - record.least_height < tight:  # it runs overleaf anyway
            beside_two_rows = shared - record.opening_height
            spare = min(room / 2, beside_two_rows) if beside_two_rows >= tight else room / 2
        liked = roomy
        if game.family.page_choices(game).pieces_follow_deals:  # a narrow start can be drawn taller
            size = _choose_start_size(style, game)
            liked = max(
                roomy,
                pictures.fitted_position(style, game, view, size, width, TALLEST_START).height,
            )
        start = partial(_start_picture, style, game, view, max(tight, min(liked, spare)))
        blocks: list[Block] = [
            *map(Lettering, names),
            *start_title,
            Figure(start, game.family.sentences.position_alt(language, game.rules, view)),
            Together([*table_title, record.table]),
        ]
        return Flow(masthead, blocks, bookmark_words(language, table))

    return kit.make_document(map(ladder_flow if kit.rungs else flow, kit.starts), "after sections")


RECORDS = Sheet(
    "records",
    write_records,
    one_for_each_language,
    audience="players",
    is_handed_round=True,
    page_owners=lambda kit: range(len(kit.starts)),
)


def _make_form(kit: ForPlayers, width: float, styles: Styles, rows: int) -> _Form:
    game, name = kit.game, "record.copy"
    if game.rules.hides_pieces:
        name = "record.check_if_set" if kit.options.own_cards else "record.check"

    def how_to_start(language: Language) -> str:
        return language.say(name, piece=game.family.sentences.piece_word(language, game.rules))

    how = in_each(styles, how_to_start)
    record = game.family.page_choices(game).record_table(styles, width, kit.options)
    record = record or moves_record(styles, game, rows, width)
    return _Form(
        record,
        _set_title(styles[0], label_in_each(styles, "record.start"), how, width),
        _set_title(styles[0], record.heading, record.help, width),
    )


def _set_title(style: Style, title: str, helps: Mapping[str, Style], width: float) -> list[Block]:
    """Set a heading and its help ahead of the writer, since the start's room depends on them."""
    head = text_box(style, title, width, style.size(12) * HEADING_SIZE, style.accent, bold=True)
    return [
        Lettering(Picture(width, head.height + 2, [Inset(head, 0, 2)]), heading_level=2),
        *(sentence(style, own, words, width, 12) for words, own in helps.items()),
        Space(2),
    ]


def _choose_start_size(style: Style, game: Game) -> float:
    return max(game.family.page_choices(game).start_size, 1.6 * style.least_type)


def _start_picture(style: Style, game: Game, view: View, height: float, width: float) -> Picture:
    size = _choose_start_size(style, game)
    picture = game.family.pictures.fitted_position(style, game, view, size, width, height)
    placed = Inset(picture, (width - picture.width) / 2, max(0, height - picture.height) / 3)
    return Picture(width, max(height, picture.height) + UNDER_START, [placed])


def name_lines(styles: Styles, table: Table, width: float) -> tuple[list[Picture], Picture | None]:
    """Set the lines for a name and a date, with the table's names, and a later page's reminder."""
    style = styles[0]
    row = style.size(11) * POINT * 1.3 + 6
    name = set_text(style, label_in_each(styles, "record.name"), 0, row - 4.6, 11, style.quiet)
    date = set_text(style, label_in_each(styles, "record.date"), 0, row - 4.6, 11, style.quiet)
    date = date._replace(x=width - max(52, date.width + 30))
    left, right = name.width + 2, date.x - 6
    dated: list[Mark] = [
        date,
        Shape(line(date.x + date.width + 2, row - 2, width, row - 2), None, style.rule),
    ]
    size = 14 if len(table.players) < 3 else 12
    players = player_names(style.language, table)
    people = set_names(style, players, max(1, right - left - 1), size, bold=True)
    if people.height < row - 2:
        rule = Shape(line(left, row - 2, right, row - 2), None, style.rule)
        named = Inset(people, left + 1, row - 2 - people.height)
        whole = Picture(width, row + 1, [name, rule, named, *dated])
        return [whole], whole
    # Many names, or long ones, get rows of their own, a few at a time so that they can turn a page.
    first, *more = name_batches(players)
    rows = [set_names(style, some, width, 12, bold=True) for some in (first, *more)]
    reminder = set_names(style, [*first, "…"], width, 12, bold=True) if more else rows[0]
    fits = reminder.height <= TALLEST_REMINDER  # if not, the group's number says whose page it is
    return [*rows, Picture(width, row + 1, dated)], reminder if fits else None
