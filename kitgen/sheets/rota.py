"""The host's two pages for a club: who is where at each turn, and the scoreboard."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil

from kitgen.art.lettering import text_box
from kitgen.art.style import Style
from kitgen.document.blocks import Block, Cell, TableBlock
from kitgen.document.elements import Heading, ItemList, Lettering, Paragraph, Space
from kitgen.document.sections import Document, Flow, Masthead
from kitgen.printing.plan import Table
from kitgen.puzzle.sheet import Sheet
from kitgen.sheets.scoreboard import name_cell
from kitgen.sheets.stations import ForClub, Station
from kitgen.sheets.titles import padded_head
from kitgen.wording.captions import join_with_dots, name_batches, player_names, range_words

MOST_TITLED = 5  # stations: with more, a column has room only for a number
MOST_SPANS = 6  # and with more than this, only for the minute that a turn starts


def _host_style(club: ForClub) -> Style:
    return club.style._replace(least_type=0)


def _make_document(club: ForClub, name: str, blocks: Sequence[Block]) -> Document:
    say = club.style.language.say
    kind, minutes = say(f"sheet.{name}"), club.minutes * len(club.stations)
    masthead = Masthead(
        say("station.club"), kind, aside=say("sheet.minutes", range=minutes), host=True
    )
    return Document(
        kind, _host_style(club), club.options.paper_size, [Flow(masthead, blocks, kind)]
    )


def _centre(style: Style, words: str) -> Cell:
    return [Lettering(partial(padded_head, style, words), align="centre")]


def _list_name_cells(style: Style, groups: Sequence[Table]) -> Iterator[tuple[Table, Cell]]:
    for group in groups:
        for names in name_batches(player_names(style.language, group)):
            yield group, name_cell(style, group, names)


def _label(club: ForClub, station: Station) -> str:
    title = station.title if len(club.stations) <= MOST_TITLED else None
    return join_with_dots(str(station.number), title)


def _list_stations(club: ForClub) -> list[Block]:
    named = [f"{each.number} {each.title}" for each in club.stations]
    return [Paragraph(join_with_dots(*named), 10.5)] if len(named) > MOST_TITLED else []


def write_rota(club: ForClub) -> Document:
    style, say, count = _host_style(club), club.style.language.say, len(club.stations)
    times = [(turn * club.minutes, (turn + 1) * club.minutes) for turn in range(count)]
    spans = (range_words(each if count <= MOST_SPANS else each[:1]) for each in times)
    head = [_centre(style, say("rota.minutes")), *(_centre(style, span) for span in spans)]

    def write_visit(station: Station) -> Cell:
        words = _label(club, station)
        return [
            Lettering(
                lambda room: text_box(style, words, room - 2, 10.5, align=0.5), align="centre"
            )
        ]

    rows = [
        [cell, *map(write_visit, club.route(group))]
        for group, cell in _list_name_cells(style, club.groups)
    ]
    sets = ceil(len(club.groups) / count)
    steps = [
        say("rota.lay_out", count=sets),
        say("rota.passports"),
        say("rota.signal", minutes=club.minutes),
        say("rota.stuck"),
    ]
    blocks: list[Block] = [
        *_list_stations(club),
        TableBlock((max(1.6, count / 2.5), *[1] * count), rows, head, True, "grid", middle=True),
        Space(3),
        Heading(say("guide.setup"), 10.5),
        ItemList(steps, 10.5, numbered=True),
        *club.ending,
    ]
    return _make_document(club, "rota", blocks)


def write_scoreboard(club: ForClub) -> Document:
    style, say, count = _host_style(club), club.style.language.say, len(club.stations)
    most = sum(len(station.rungs) for station in club.stations)
    titles = say("sheet.groups"), *(_label(club, each) for each in club.stations), say("rota.total")
    blanks: list[Cell] = [()] * (count + 1)
    rows = [[cell, *blanks] for _, cell in _list_name_cells(style, club.groups)]
    rows.append([_centre(style, say("rota.whole_club", count=most * len(club.groups))), *blanks])
    shares = max(2, count / 2.5), *[1] * count, max(1, count / 5)
    scores = TableBlock(
        shares, rows, [_centre(style, each) for each in titles], True, "grid", middle=True
    )
    how = Paragraph(say("rota.scoring", count=most), 10.5, "quiet")
    return _make_document(club, "scoreboard", [*_list_stations(club), how, scores])


ROTA = Sheet("rota", write_rota)
CLUB_SCOREBOARD = Sheet("scoreboard", write_scoreboard)
