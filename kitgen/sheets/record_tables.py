"""The table that players fill in: a list of moves, unless the game has a table of its own."""

from collections.abc import Sequence
from math import ceil

from kitgen.art.lettering import measure_text, set_text, text_box
from kitgen.art.marks import tick_box
from kitgen.art.picture import POINT, Inset, Picture
from kitgen.art.style import Style
from kitgen.document.blocks import (
    TABLE_EDGE,
    Cell,
    TableBlock,
    WritingRows,
    column_widths,
    count_opening_rows,
)
from kitgen.document.elements import Decoration, Lettering, Space, draw_at_width
from kitgen.printing.card_grid import fill_rows
from kitgen.printing.options import LARGE_PRINT
from kitgen.puzzle.game import Game
from kitgen.puzzle.presentation import MeasuredRecord, RecordColumn
from kitgen.sheets.titles import Styles, in_each, label_in_each, marked, padded_head, sentence
from kitgen.wording.language import Language, join_sentences

PROMPT_SIZE = 9
FEWEST_ROWS = 8
MOST_ROWS = 20  # in full; a longer game has a small box for each move
MOST_ROWS_OF_BOXES = 24
MANY_BOXES = 50  # more than this are narrower, to leave room for the start


def writing_rows(style: Style) -> WritingRows:
    return WritingRows(18, 22) if style.large else WritingRows(9, 15)


def measure_record(
    styles: Styles, kind: str, table: TableBlock, width: float, has_undo: bool = False
) -> MeasuredRecord:
    """Give a table its heading and help, by its key under [record], and work out its heights."""
    assert table.writing
    least = table.writing.least
    head = max((height_of(cell, width) for cell in table.head), default=0)
    fixed = TABLE_EDGE + head + height_of(table.foot, width)
    # Further languages take room, which the rows can spare better than the start can.
    liked = least + 1 if len(styles) == 1 else least
    count = len(list(table.rows))

    def how_to_fill_in(language: Language) -> str:
        undo = language.say("record.undo_help") if has_undo else None
        return join_sentences([language.say(f"record.{kind}_help"), undo])

    return MeasuredRecord(
        label_in_each(styles, f"record.{kind}"),
        in_each(styles, how_to_fill_in),
        table,
        least_height=fixed + count * least,
        liked_height=fixed + count * liked,
        opening_height=fixed + count_opening_rows(count) * least,
    )


def moves_record(styles: Styles, game: Game, rows: int, width: float) -> MeasuredRecord:
    """Make a list to write moves in. It shows no move, which could mislead or be a hint."""
    style, writing, rows = styles[0], writing_rows(styles[0]), max(FEWEST_ROWS, rows)
    choices = game.family.page_choices(game)
    if choices.move_prompt:
        boxes = _make_move_boxes(styles, rows, width)
        return boxes._replace(help=in_each(styles, choices.move_prompt))
    if rows > MOST_ROWS and not choices.record_rows:
        return _make_move_boxes(styles, rows, width)
    in_each_language = [game.family.materials.record_columns(own.language, game) for own in styles]
    columns = in_each_language[0]
    headings = [[own.heading for own in alike] for alike in zip(*in_each_language, strict=True)]
    least = [_measure_column(style, *each) for each in zip(columns, headings, strict=True)]
    if style.least_type > LARGE_PRINT and sum(least) > width:  # the headings' words would be broken
        return _make_move_boxes(styles, rows, width)
    widths = _share_width(columns, least, width)
    head = [heading_cell(styles, words, room) for words, room in zip(headings, widths, strict=True)]
    prompts = [
        _prompt_cell(style, column.prompt, room, writing.least) if column.prompt else ()
        for column, room in zip(columns, widths, strict=True)
    ]
    body, box = [prompts], Decoration(tick_box(style, 7 if style.large else 4.6), "centre")
    for number in range(1, rows + 1):
        printed: dict[str, Cell] = {"move": quiet_cell(style, str(number), 12), "undo": [box]}
        body.append([printed.get(column.name, ()) for column in columns])
    foot = _say_to_go_on(styles, width)
    names = [column.name for column in columns]
    table = TableBlock(
        widths, body, head, names[0] == "move", "grid", middle=True, writing=writing, foot=foot
    )
    return measure_record(styles, "moves", table, width, has_undo="undo" in names)


def _say_to_go_on(styles: Styles, width: float) -> Cell:
    more, page = in_each(styles, lambda language: language.say("record.more")), styles[0]
    return [
        Space(1),
        *(sentence(page, more[words], words, width, 12, page.quiet) for words in more),
    ]


def _make_move_boxes(styles: Styles, count: int, width: float) -> MeasuredRecord:
    across = 2 if styles[0].least_type > LARGE_PRINT else 3 if styles[0].large else 5
    if across == 5 and count > MANY_BOXES:
        across = 6
    count = across * min(ceil(count / across), MOST_ROWS_OF_BOXES)
    cells = number_boxes(styles[0], count, width / across)
    writing, foot = writing_rows(styles[0]), _say_to_go_on(styles, width)
    table = TableBlock(
        [1] * across, fill_rows(cells, across), ruling="boxes", writing=writing, foot=foot
    )
    return measure_record(styles, "moves", table, width)


def number_boxes(style: Style, count: int, width: float) -> list[Cell]:
    """Give cells to write in, each numbered in its corner."""
    em, cells = style.size(7) * POINT, list[Cell]()
    for number in range(1, count + 1):
        corner = set_text(style, str(number), 1.5, 1.1 + em / 2, 7, style.quiet)
        cells.append([Lettering(Picture(width, 1.1 + em, [corner]))])
    return cells


def _measure_column(style: Style, column: RecordColumn, headings: Sequence[str]) -> float:
    words = [measure_text(style, word, 10, True) for word in " ".join(headings).split()]
    words += [measure_text(style, word, PROMPT_SIZE, False) for word in column.prompt.split()]
    return max(words) + 3


def _share_width(
    columns: Sequence[RecordColumn], least: Sequence[float], width: float
) -> list[float]:
    """Give each column room for its longest word, and then its share of what is left."""
    spare = (width - sum(least)) / sum(column.share for column in columns)
    if spare < 0:  # some words must break, but no column is squeezed away
        return column_widths(width, least, 0)
    return [low + spare * column.share for low, column in zip(least, columns, strict=True)]


def height_of(blocks: Cell, width: float) -> float:
    """Measure lettering and spaces ahead of the writer."""
    spaces = sum(block.height for block in blocks if isinstance(block, Space))
    drawings = (block.drawing for block in blocks if isinstance(block, Lettering))
    return spaces + sum(draw_at_width(drawing, width).height for drawing in drawings)


def quiet_cell(style: Style, words: str, size: float) -> Cell:
    return [Lettering(text_box(style, words, 100, size, style.quiet), align="centre")]


def _prompt_cell(style: Style, words: str, room: float, height: float) -> Cell:
    """Say what goes in a column, unless an author's long word would overfill the row."""
    box = text_box(style, words, room - 2, PROMPT_SIZE, style.quiet, align=0.5)
    return [Lettering(box, align="centre")] if box.height <= height else ()


def heading_cell(styles: Styles, words: Sequence[str], room: float) -> Cell:
    """Head a column with its word in each language, the page's own first and in bold."""
    page, cell = styles[0], [Lettering(padded_head(styles[0], words[0], room), align="centre")]
    for place, (own, word) in enumerate(zip(styles, words, strict=True)):
        if place and word not in words[:place]:
            box = text_box(own, word, room - 2, 10, own.label, align=0.5)
            padded = Picture(box.width, box.height + 0.6, [Inset(box, 0, -0.4)])
            cell.append(marked(Lettering(padded, align="centre"), page, own))
    return cell
