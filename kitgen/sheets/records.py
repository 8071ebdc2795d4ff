"""Record sheets. They are handed a View of each start: no key, and no hidden card."""

from collections.abc import Mapping
from functools import partial

from kitgen.activity.model import Game
from kitgen.art import diagrams
from kitgen.art.lettering import name_rows, text, text_box
from kitgen.art.look import Look, players_look
from kitgen.art.picture import POINT, Inset, Mark, Picture, Shape, line
from kitgen.document.blocks import HEADING_SIZE, Block, Figure, Lettering, Together
from kitgen.document.page_frame import frame, text_width
from kitgen.document.sections import BlankBacks, Document, Flow, Masthead
from kitgen.play.pile_heights import deepest_start
from kitgen.play.view import View
from kitgen.printing.options import PrintOptions
from kitgen.printing.plan import Seat
from kitgen.sheets.record_tables import record_table
from kitgen.sheets.titles import sheet_title
from kitgen.wording.alt_text import position_alt
from kitgen.wording.captions import bookmark_words, deal_words, player_names, seat_words
from kitgen.wording.language import Language
from kitgen.wording.names import piece_word

START_SIZE = 18  # points, for the cards of the start
TIGHT_START = 7
UNDER_START = 2.0


def records_sheet(
    game: Game,
    starts: Mapping[Seat, View],
    rows: int,
    options: PrintOptions,
    language: Language,
) -> Document:
    """Write a section for each seat."""
    look, say, paper = players_look(options, language), language.say, options.paper_size
    kind, width = say("sheet.records"), text_width(paper)
    pieces = piece_word(language, game.rules.deck)
    check = "record.check_if_set" if options.own_cards else "record.check"
    how = say(check if game.rules.hides_cards else "record.copy", piece=pieces)
    record = record_table(look, game, rows, width, light=options.own_cards)
    start_title, table_title = (
        _title(look, *words, width) for words in ((say("record.start"), how), record.title)
    )
    titles = sum(picture.height for picture in (*start_title, *table_title))
    tight, roomy = (
        diagrams.fitted_position(look, game, _deepest(game), size, width).height
        for size in (TIGHT_START, START_SIZE)
    )

    def flow(seat: Seat) -> Flow:
        view = starts[seat]
        badge, aside = deal_words(language, seat), seat_words(language, seat)
        names = _names(look, seat, width)
        # A later page may come loose, so it says whose it is.
        masthead = Masthead(kind, game.title, "", badge, aside, reminder=names[0])
        room = frame(look, paper, masthead).body.height - sum(row.height for row in names)
        # The start's room follows from the game alone, so every deal's table is the same.
        spare = room - titles - record.liked_height - UNDER_START
        if spare + record.liked_height - record.least_height < tight:  # it runs overleaf anyway
            spare = (room - sum(picture.height for picture in start_title)) / 2
        start = partial(_start, look, game, view, max(tight, min(roomy, spare)))
        blocks: list[Block] = [
            *map(Lettering, names),
            *_headed(start_title),
            Figure(start, position_alt(language, game.rules, view)),
            Together([*_headed(table_title), record.table]),
        ]
        return Flow(masthead, blocks, bookmark_words(language, seat))

    backs: BlankBacks = "after sections" if options.duplex else None
    return Document(sheet_title(look, game, kind), look, paper, map(flow, starts), backs)


def _title(look: Look, title: str, words: str, width: float) -> tuple[Picture, Picture]:
    """Set a heading and its help ahead of the writer, since the start's room depends on them."""
    head = text_box(look, title, width, look.size(12) * HEADING_SIZE, look.accent, bold=True)
    under = text_box(look, words, width, 12)
    return (
        Picture(width, head.height + 2, [Inset(head, 0, 2)]),
        Picture(width, under.height + 2, [Inset(under, 0, 0)]),
    )


def _headed(title: tuple[Picture, Picture]) -> list[Lettering]:
    return [Lettering(title[0], heading_level=2), Lettering(title[1])]


def _start(look: Look, game: Game, view: View, height: float, width: float) -> Picture:
    picture = diagrams.fitted_position(look, game, view, START_SIZE, width, height)
    placed = Inset(picture, (width - picture.width) / 2, max(0, height - picture.height) / 3)
    return Picture(width, max(height, picture.height) + UNDER_START, [placed])


def _deepest(game: Game) -> View:
    """Make up a start in which every pile is as deep as a deal can make it."""
    rules = game.rules
    down = tuple(1 if pile.rule.hidden else pile.face_down for pile in rules.piles)
    depths = (0 if p.rule.hidden else deepest_start(rules, p) - p.face_down for p in rules.piles)
    return View(tuple(rules.deck.cards[:depth] for depth in depths), down)


def _names(look: Look, seat: Seat, width: float) -> list[Picture]:
    """Set the lines for a name and a date, with the seat's names on them."""
    row, say = look.size(11) * POINT * 1.3 + 6, look.language.say
    name = text(look, say("record.name"), 0, row - 4.6, 11, look.quiet)
    date = text(look, say("record.date"), width - 52, row - 4.6, 11, look.quiet)
    left, right = name.width + 2, date.x - 6
    named: list[Mark] = [name, Shape(line(left, row - 2, right, row - 2), None, look.rule)]
    dated: list[Mark] = [
        date,
        Shape(line(date.x + date.width + 2, row - 2, width, row - 2), None, look.rule),
    ]
    size = 14 if len(seat.players) < 3 else 12
    players = player_names(look.language, seat)
    people = name_rows(look, players, right - left - 1, size, bold=True)
    if people.height < row - 2:
        named.append(Inset(people, left + 1, row - 2 - people.height))
        return [Picture(width, row + 1, [*named, *dated])]
    # Many names, or long ones, get rows of their own, a few at a time so that they can turn a page.
    few = [players[n : n + 6] for n in range(0, len(players), 6)]
    rows = [name_rows(look, some, width, 12, bold=True) for some in few]
    return [*rows, Picture(width, row + 1, dated)]
