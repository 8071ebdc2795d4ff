"""What players find at a club's stations: a sign, a card of puzzles, and their group's passport."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from kitgen.art.emblems import draw_medallion
from kitgen.art.lettering import text_box
from kitgen.art.marks import tick_box
from kitgen.art.picture import Picture, stack_pictures
from kitgen.art.style import Style
from kitgen.document.blocks import Block, Cell, Columns, TableBlock, Tiles
from kitgen.document.elements import Decoration, Lettering, Paragraph, Space
from kitgen.document.page_frame import text_width
from kitgen.document.sections import (
    BlankBacks,
    Bundle,
    Chapter,
    Document,
    FewestPages,
    Flow,
    Masthead,
)
from kitgen.printing.options import PrintOptions
from kitgen.printing.plan import Table
from kitgen.puzzle.sheet import ForPlayers, Rung, Sheet
from kitgen.sheets.ladders import FITS, write_ladder
from kitgen.sheets.records import name_lines
from kitgen.sheets.rules import SIZES, rules_blocks
from kitgen.sheets.titles import Styles, in_each, label_in_each, sentence, styles_at
from kitgen.wording.captions import group_words, join_with_dots
from kitgen.wording.language import Language, load_language

LARGEST_PUZZLES = (2, 110), (2, 100)
ROW_HEIGHTS = 42, 34, 28, 22, 16, 12  # millimetres, of a passport's emblems


class Station(NamedTuple):
    number: int
    kits: Sequence[ForPlayers]  # one in each language that is read, the club's own first

    @property
    def title(self) -> str:
        return str(self.kits[0].game.title)

    @property
    def rungs(self) -> tuple[Rung, ...]:
        return next(iter(self.kits[0].rungs.values()))

    def name(self, language: Language) -> str:
        return language.say("station.name", number=self.number)


class ForClub(NamedTuple):
    """What the sheets that span the stations are written from. It has no key."""

    stations: Sequence[Station]
    groups: Sequence[Table]
    minutes: int  # of one turn
    options: PrintOptions
    ending: Sequence[Block] = ()  # how to make it all again

    @property
    def style(self) -> Style:
        return (
            self.stations[0].kits[0].style._replace(language=load_language(self.options.language))
        )

    def route(self, group: Table) -> list[Station]:
        return [self.stations[n] for n in list_route(group, len(self.stations))]


def list_route(group: Table, stations: int) -> list[int]:
    """Give a group's stations, from 0, turn by turn. Every group moves on by one."""
    return [(group.group - 1 + turn) % stations for turn in range(stations)]


def write_signs(club: ForClub) -> Bundle:
    chapters = []
    for station in club.stations:
        following = station.number % len(club.stations) + 1
        signs = [
            kit.make_document([_write_sign(kit, station, following)], "after sections")
            for kit in station.kits
        ]
        chapters.append(
            Chapter(join_with_dots(station.name(club.style.language), station.title), signs)
        )
    return Bundle(club.style.language.say("sheet.signs"), club.style, chapters)


def _write_sign(kit: ForPlayers, station: Station, following: int) -> Flow:
    style, game, say, width = (
        kit.style,
        kit.game,
        kit.language.say,
        text_width(kit.options.paper_size),
    )
    steps = [say("station.read"), say("station.copy"), say("station.tick")]
    steps.append(
        say("station.move_on", number=following)
        if following != station.number
        else say("station.tidy")
    )

    def write(size: float, pictures: float, is_brief: bool) -> list[Block]:
        cells = [
            [Paragraph(words, 12, bold=True, marker=letter, spaced=False)]
            for letter, words in zip("1234", steps, strict=True)
        ]
        opening = Tiles(cells, 1 if style.large else 2, gap=2, row_gap=2, panel="accent")
        rules = rules_blocks(
            style, game, kit.lesson, width, size, pictures, kit.options.own_cards, is_brief
        )
        return [opening, Space(3), *rules]

    # The example gives way before the pictures get too small to read across a table.
    sizes = list(dict.fromkeys((style.size(a), style.size(b)) for a, b in SIZES))
    whole = [partial(write, *each, False) for each in sizes if each[1] >= 11]
    ways = FewestPages([*whole, *(partial(write, *each, True) for each in sizes)])
    title = join_with_dots(str(station.number), game.title)
    masthead = Masthead(
        join_with_dots(station.name(kit.language), say("station.start")),
        title,
        goes_on=say("rules.overleaf"),
    )
    return Flow(masthead, ways)


def write_puzzles(kit: ForPlayers) -> Document:
    ((table, rungs),), paper = kit.rungs.items(), kit.options.paper_size
    styles = styles_at(table, kit.style, kit.languages)
    helps = in_each(styles, lambda language: language.say("station.leave"))
    opening = [
        sentence(kit.style, own, words, text_width(paper), 12) for words, own in helps.items()
    ]
    fits = (*LARGEST_PUZZLES, *(FITS[:4] if kit.style.least_type else FITS))
    attempts = [
        partial(write_ladder, styles, kit.game, rungs, paper, across, height, True)
        for across, height in fits
    ]
    masthead = Masthead(label_in_each(styles, "sheet.puzzles"), kit.game.title)
    flow = Flow(masthead, FewestPages(attempts, [*opening, Space(2)]), kit.sheet_name)
    return kit.make_document([flow], "after sections")


def write_passports(club: ForClub) -> Document:
    backs: BlankBacks = "after sections" if club.options.duplex else None
    flows = (_write_passport(club, group) for group in club.groups)
    return Document(
        club.style.language.say("sheet.passports"),
        club.style,
        club.options.paper_size,
        flows,
        backs,
    )


def _write_passport(club: ForClub, group: Table) -> Flow:
    style, width = club.style, text_width(club.options.paper_size)
    styles = styles_at(group, style, {code: load_language(code) for code in group.readers})
    names, reminder = name_lines(styles, group, width)
    helps = in_each(styles, lambda language: language.say("station.passport"))
    opening: list[Block] = [
        *map(Lettering, names),
        *(sentence(style, own, words, width, 12) for words, own in helps.items()),
        Space(3),
    ]
    most = sum(len(station.rungs) for station in club.stations)

    def write(height: float) -> list[Block]:
        rows = [_write_visit(styles, station, height) for station in club.route(group)]
        total = Paragraph(
            label_in_each(styles, "station.total", count=most), 16, "accent", bold=True
        )
        return [
            TableBlock(
                (height + 4, 60, 130 - height),
                rows,
                padding=2.5,
                middle=True,
                foot=[Space(8), total],
            )
        ]

    title, badge = label_in_each(styles, "sheet.passports"), group_words(style.language, group)
    masthead = Masthead(
        label_in_each(styles, "station.club"), title, badge=badge, reminder=reminder
    )
    return Flow(
        masthead, FewestPages([partial(write, height) for height in ROW_HEIGHTS], opening), badge
    )


def _write_visit(styles: Styles, station: Station, height: float) -> list[Cell]:
    style, own = styles[0], station.kits[0].style
    where = Paragraph(
        label_in_each(styles, "station.name", number=station.number), 16, bold=True, spaced=False
    )
    boxes = [
        [
            Lettering(
                _draw_box(style, number, min(height / 2, 14, 70 / len(station.rungs))),
                align="centre",
            )
        ]
        for number in range(1, len(station.rungs) + 1)
    ]
    return [
        [Decoration(draw_medallion(own, 0.9 * height))],
        [where, Paragraph(station.title, 12, spaced=False)],
        [Columns(boxes, gap=1)],
    ]


def _draw_box(style: Style, number: int, side: float) -> Picture:
    label = text_box(style, str(number), 20, 12, style.label, bold=True)
    return stack_pictures([label, tick_box(style, side)], 0.5, align=0.5)


SIGNS = Sheet("signs", write_signs, audience="players", is_handed_round=True)
PUZZLES = Sheet("puzzles", write_puzzles, audience="players", is_handed_round=True)
PASSPORTS = Sheet("passports", write_passports, audience="players", is_handed_round=True)
