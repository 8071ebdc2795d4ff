"""A slip and a certificate for each pupil. They are handed no level, score or other pupil."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from kitgen.art.emblems import draw_medallion
from kitgen.art.lettering import centred_lines, text_box
from kitgen.art.paths import line
from kitgen.art.picture import Picture, Shape, set_side_by_side, stack_pictures
from kitgen.art.style import Style
from kitgen.document.blocks import Block, Cell, Columns, TableBlock
from kitgen.document.elements import Decoration, Lettering, Paragraph, Space, draw_at_width
from kitgen.document.sections import (
    Bundle,
    Chapter,
    Document,
    FixedPage,
    Flow,
    Masthead,
    Placed,
    Section,
)
from kitgen.markbook.report import PupilReport, Report
from kitgen.markbook.results import NO_TICK
from kitgen.printing.options import PrintOptions
from kitgen.printing.paper import Box, Size
from kitgen.printing.plan import Table
from kitgen.puzzle.game import Game
from kitgen.puzzle.sheet import Sheet
from kitgen.sheets.cover import EDGE, draw_border, draw_emblems
from kitgen.storage.package_data import own_name
from kitgen.wording.captions import join_with_dots, player_names
from kitgen.wording.language import join_sentences, load_language

MOST_NAMED = 6  # games or lessons: the latest


class Story(NamedTuple):
    """What one pupil did, in the words of their own language."""

    name: str
    style: Style
    unit: str | None
    games: dict[str, Game]  # by title
    lessons: Sequence[str]
    solved: int
    answered: int


class Stories(NamedTuple):
    stories: Sequence[Story]
    options: PrintOptions


def tell_stories(report: Report) -> Stories:
    return Stories([_tell_story(report, each) for each in report.pupils], report.options)


def _tell_story(report: Report, each: PupilReport) -> Story:
    options, rounds = report.options, [report.rounds[result.round] for result in each.attended]
    language = load_language(each.pupil.language or options.language)
    least_type = max(options.least_type, each.pupil.type_size)
    games = {marked.game_title(language): marked.game for marked in rounds}
    lessons = dict.fromkeys(marked.title(language) for marked in rounds if marked.lesson)
    return Story(
        player_names(language, Table(None, (each.pupil.name,)))[0],
        Style(language, options.mono, least_type, options.font, report.look),
        report.unit_title(language),
        dict(list(games.items())[-MOST_NAMED:]),
        list(lessons)[-MOST_NAMED:],
        sum(result.solved or 0 for result in each.attended),
        sum(tick.letter != NO_TICK for result in each.attended for tick in result.ticks),
    )


def _bundle(
    given: Stories, name: str, write: Callable[[Sequence[Story]], Iterable[Section]]
) -> Bundle:
    """Gather the pupils who read one language in one size, since a page has only one of each."""
    alike, options = defaultdict(list), given.options
    for story in given.stories:
        alike[story.style].append(story)
    usual = given.stories[0].style._replace(language=load_language(options.language))
    title, chapters = usual.language.say(f"sheet.{name}"), []
    for style, stories in alike.items():
        document = Document(title, style, options.paper_size, write(stories))
        chapters.append(Chapter(own_name(style.language.code), [document]))
    return Bundle(title, usual, chapters)


def _write_slips(stories: Sequence[Story]) -> list[Flow]:
    style = stories[0].style
    kind, slips = style.language.say("sheet.slips"), [_write_slip(story) for story in stories]
    masthead = Masthead(style.language.say("slip.cut"), kind, host=True)
    if style.large:  # a slip may need a whole page, or more
        return [
            Flow(Masthead(kind, story.unit or kind), slip[1:], story.name)
            for story, slip in zip(stories, slips, strict=True)
        ]
    rows = [[[Columns([slip[:1], slip[1:], []], (1, 6, 0.01), 2, middle=True)]] for slip in slips]
    return [Flow(masthead, [TableBlock([1], rows, ruling="cuts", padding=3)], kind)]


def _write_slip(story: Story) -> Cell:
    style, say, titles = story.style, story.style.language.say, list(story.games)
    did = [
        say("slip.played", games=titles) if titles else say("slip.welcome"),
        say("slip.solved", count=story.solved) if story.solved else None,
        say("slip.answered", count=story.answered) if story.answered else None,
    ]
    blocks: list[Block] = [
        Decoration(draw_medallion(style, 20), "end"),
        Lettering(partial(text_box, style, story.name, size=15, colour=style.label, bold=True), 2),
        Paragraph(
            join_sentences(did),
            11,
            lead=say("slip.unit", title=story.unit) if story.unit else "",
            spaced=False,
        ),
    ]
    if story.lessons:
        lessons = Paragraph(
            join_with_dots(*story.lessons), 11, lead=say("slip.lessons"), spaced=False
        )
        blocks += [Space(1), lessons]
    if titles:
        blocks += [
            Space(1),
            Paragraph(say("slip.ask", game=titles[-1]), 11, lead=say("slip.home"), spaced=False),
        ]
    return blocks


def _draw_certificate(story: Story, paper: Size) -> FixedPage:
    style, say = (
        story.style._replace(least_type=min(story.style.least_type, 20)),
        story.style.language.say,
    )
    border, room = Box(0, 0, *paper).grown(-EDGE), paper.width - 2 * EDGE - 30
    write = partial(centred_lines, style, room=room)

    def fit(words: str, sizes: Sequence[float], tallest: float) -> Picture:
        ways = [write(words, size=size, colour=style.accent, bold=True) for size in sizes]
        return next((way for way in ways if way.height <= tallest), ways[-1])

    reason = say("certificate.for_unit", title=story.unit) if story.unit else say("certificate.for")
    above = [
        Lettering(fit(say("certificate.title"), (50, 40, 30), 26), heading_level=1),
        Lettering(write(say("certificate.goes_to"), size=16)),
        Lettering(fit(story.name, (40, 32, 24, 18, 12), 30)),
        Lettering(write(reason, size=16)),
    ]
    placed, y = (
        [Placed(Decoration(Picture(*paper, draw_border(style, border, 1))), claims=())],
        42.0,
    )
    for block in above:
        drawn = draw_at_width(block.drawing, room)
        placed.append(Placed(block, (paper.width - drawn.width) / 2, y))
        y += drawn.height + 4
    labels = ["certificate.signed", "record.date"][:: -1 if style.language.right_to_left else 1]
    blanks = set_side_by_side(
        [_draw_blank(style, say(name), room / 2 - 6) for name in labels],
        12,
    )
    foot = border.bottom - 12 - blanks.height
    looks = [game.look for game in story.games.values()] or [style.look]
    art = draw_emblems(style, looks, Size(room, foot - y - 8))
    left = (paper.width - room) / 2
    placed += [Placed(Decoration(art), left, y + 2), Placed(Lettering(blanks), left, foot)]
    return FixedPage(placed, story.name)


def _draw_blank(style: Style, label: str, width: float) -> Picture:
    rule = Picture(width, 12, [Shape(line(0, 11, width, 11), None, style.rule)])
    return stack_pictures([rule, centred_lines(style, label, width, 12, style.quiet)], align=0.5)


def write_slips(given: Stories) -> Bundle:
    return _bundle(given, "slips", _write_slips)


def write_certificates(given: Stories) -> Bundle:
    paper = given.options.paper_size
    return _bundle(given, "certificates", lambda some: (_draw_certificate(s, paper) for s in some))


SLIPS = Sheet("slips", write_slips, is_handed_round=True, reaches_players=True)
CERTIFICATES = Sheet("certificates", write_certificates, audience="players", is_handed_round=True)
