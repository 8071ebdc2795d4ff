"""What a pupil's slip and certificate are written from. It has no level, score or note."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from kitgen.art.style import Style
from kitgen.document.sections import Bundle, Chapter, Document, Section
from kitgen.markbook.report import PupilReport, Report
from kitgen.markbook.results import NO_TICK
from kitgen.printing.options import PrintOptions
from kitgen.printing.plan import Table
from kitgen.puzzle.game import Game
from kitgen.storage.package_data import own_name
from kitgen.wording.captions import player_names
from kitgen.wording.language import load_language

MOST_NAMED = 6  # games or lessons: the latest


class PupilSummary(NamedTuple):
    """What one pupil did, in the words of their own language."""

    name: str
    style: Style
    unit: str | None
    games: dict[str, Game]  # by title
    lessons: Sequence[str]
    solved: int
    answered: int


class Summaries(NamedTuple):
    pupils: Sequence[PupilSummary]
    options: PrintOptions


def summarise_pupils(report: Report) -> Summaries:
    return Summaries([_summarise_pupil(report, each) for each in report.pupils], report.options)


def _summarise_pupil(report: Report, each: PupilReport) -> PupilSummary:
    options, rounds = report.options, [report.rounds[result.round] for result in each.attended]
    language = load_language(each.pupil.language or options.language)
    least_type = max(options.least_type, each.pupil.type_size)
    games = {marked.game_title(language): marked.game for marked in rounds}
    lessons = dict.fromkeys(marked.title(language) for marked in rounds if marked.lesson)
    return PupilSummary(
        player_names(language, Table(None, (each.pupil.name,)))[0],
        Style(language, options.mono, least_type, options.font, report.look),
        report.unit_title(language),
        dict(list(games.items())[-MOST_NAMED:]),
        list(lessons)[-MOST_NAMED:],
        sum(result.solved or 0 for result in each.attended),
        sum(tick.letter != NO_TICK for result in each.attended for tick in result.ticks),
    )


def bundle_pupils(
    given: Summaries, name: str, write: Callable[[Sequence[PupilSummary]], Iterable[Section]]
) -> Bundle:
    """Gather the pupils who read one language in one size, since a page has only one of each."""
    alike, options = defaultdict(list), given.options
    for pupil in given.pupils:
        alike[pupil.style].append(pupil)
    usual = given.pupils[0].style._replace(language=load_language(options.language))
    title, chapters = usual.language.say(f"sheet.{name}"), []
    for style, pupils in alike.items():
        document = Document(title, style, options.paper_size, write(pupils))
        chapters.append(Chapter(own_name(style.language.code), [document]))
    return Bundle(title, usual, chapters)
