"""Record sheets. They are handed a View of each start: no key, and no hidden card."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from kitgen.activity.model import Activity
from kitgen.geometry.paper import Size
from kitgen.play.deal import Seat, View
from kitgen.play.depth import deepest_start
from kitgen.printlist import RECORDS
from kitgen.render.art import diagrams
from kitgen.render.document import Document, Pdf
from kitgen.render.furniture import Heading
from kitgen.render.lettering import block, names, text
from kitgen.render.look import Look
from kitgen.render.picture import POINT, Mark, Picture, Put, Shape, line, stacked
from kitgen.render.prose import Figure
from kitgen.render.sheets.tallies import Tally, tally
from kitgen.wording.names import bookmark_words, deal_words, seat_words
from kitgen.wording.phrases import label

START_SIZE = 18  # points, for the cards of the start
TIGHT_START = 7.5


def records_pdf(
    activity: Activity,
    starts: Sequence[tuple[Seat, View]],
    rows: int,
    look: Look,
    paper: Size,
    duplex: bool,
) -> Pdf:
    """Draw a sheet for each seat, and say which pages each has."""
    kind = label("sheet.records")
    document = Document(RECORDS, f"{activity.title}: {kind}", look, paper)
    width = document.width
    help_words = label("record.check" if activity.rules.stock else "record.copy")
    start_title = section(look, label("record.start"), help_words, width)
    table = tally(activity, rows, look, width)
    table_title = section(look, table.title, table.help, width)
    deepest = _deepest(activity)
    tight, roomy = (
        diagrams.table(look, activity, deepest, s, width) for s in (TIGHT_START, START_SIZE)
    )
    spans = []
    for seat, view in starts:
        first = document.pages
        heading = Heading(kind, activity.title, table.foot, deal_words(seat), seat_words(seat))
        document.sheet(heading, bookmark_words(seat))
        document.flow([*map(Figure, _name_lines(look, seat, width)), Figure(start_title)])
        # The start's room follows from the activity alone, so every deal's table is the same.
        spare = document.room - table_title.height - table.height(table.row.least + 1) - 2
        one_page = spare + table.rows >= tight.height
        zone = max(tight.height, min(roomy.height, spare if one_page else document.room / 2))
        draw = partial(diagrams.table, look, activity, view, START_SIZE, width)
        picture = draw(zone)
        placed = Put(picture, (width - picture.width) / 2, max(0, zone - picture.height) / 3)
        document.flow([Figure(Picture(width, max(zone, picture.height) + 2, [placed]))])
        _add_table(document, table, table_title)
        spans.append(range(first, document.pages))
        if duplex:
            document.blank_back()
    return replace(document.finish(), spans=tuple(spans))


def section(look: Look, title: str, words: str, width: float) -> Picture:
    parts = [block(look, title, width, look.size(11) * 1.2, look.accent, bold=True)]
    whole = stacked([*parts, block(look, words, width, 11)])
    return Picture(width, whole.height + 4, [Put(whole, 0, 2)], shared=True)


def _deepest(activity: Activity) -> View:
    """Make up a start in which every pile is as deep as a deal can make it."""
    rules = activity.rules
    depths = [0 if pile.rule.hidden else deepest_start(rules, pile) for pile in rules.piles]
    return View(tuple(rules.deck.cards[:depth] for depth in depths), 1)


def _name_lines(look: Look, seat: Seat, width: float) -> list[Picture]:
    row = look.size(11) * POINT * 1.3 + 6
    name = text(look, label("record.name"), 0, row - 4.6, 11, look.quiet)
    date = text(look, label("record.date"), width - 52, row - 4.6, 11, look.quiet)
    rules = [(name.width + 2, date.x - 6), (date.x + date.width + 2, width)]
    marks: list[Mark] = [name, date]
    marks += [Shape(line(a, row - 2, b, row - 2), None, look.rule) for a, b in rules]
    if not seat.players:
        return [Picture(width, row + 1, marks)]
    left, right = rules[0]
    people = names(look, seat.players, right - left - 1, 14 if len(seat.players) < 3 else 12, True)
    if people.height < row - 2:
        return [Picture(width, row + 1, [*marks, Put(people, left + 1, row - 2 - people.height)])]
    # Many names, or long ones, get rows of their own, a few at a time so that they can turn a page.
    few = [seat.players[n : n + 6] for n in range(0, len(seat.players), 6)]
    dated = Picture(width, row + 1, [date, marks[3]])
    return [*(names(look, some, width, 12, True) for some in few), dated]


def _add_table(document: Document, table: Tally, title: Picture) -> None:
    if document.room < title.height + table.height(table.row.least, min(2, table.rows)):
        document.turn_over()
    document.flow([Figure(title)])
    done = 0
    while True:
        left = table.rows - done
        room = document.room - table.head - table.tail
        tall = min(table.row.most, int(2 * room / left) / 2)
        if tall >= table.row.least:
            document.flow([Figure(table.draw(done, table.rows, tall))])
            return
        count = int((document.room - table.head) / table.row.least)
        if left - count < 3:
            count = min(count, left // 2)  # share the rows, rather than strand one or two
        if count > 0:
            document.flow([Figure(table.draw(done, done + count, table.row.least))])
            done += count
        document.turn_over()
