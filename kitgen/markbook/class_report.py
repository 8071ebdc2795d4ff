"""The host's page on a class: what went well, the commonest mistake, and pupils by weeks."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from kitgen.art.charts import draw_bar, draw_blocks, draw_dial
from kitgen.art.lettering import set_names, set_text, text_box
from kitgen.art.picture import POINT, Inset, Picture, mirror_picture, set_side_by_side
from kitgen.art.style import Style
from kitgen.document.blocks import Block, Cell, Columns, TableBlock
from kitgen.document.elements import Figure, Heading, Lettering, Paragraph, Space
from kitgen.document.page_frame import text_width
from kitgen.document.sections import Document, FewestPages, Flow, Masthead
from kitgen.markbook.report import PupilReport, Report
from kitgen.markbook.results import Result, score_kinds
from kitgen.markbook.suggestions import are_mostly_wrong, list_latest_scores
from kitgen.printing.plan import Table
from kitgen.puzzle.sheet import Sheet
from kitgen.wording.captions import join_with_dots, player_names, range_words
from kitgen.wording.language import join_sentences, load_language

FITS = (10.5, 1.6), (10, 1.0), (9.5, 0.6), (9, 0.45), (8, 0.3)  # a row's type, and its padding
MOST_ON_ONE_PAGE = 40  # pupils
MOST_IN_DETAIL, MOST_WEEKS = 7, 40
NAME, LEVEL, NEXT = 38, 16, 42  # millimetres
FEWEST_TO_JUDGE, TO_REVISIT = 3, 0.5  # questions of one kind, and a share of them


def write_class_report(report: Report) -> Document:
    options = report.options
    style = Style(
        load_language(options.language), options.mono, font=options.font, look=report.look
    )
    say, width = style.language.say, text_width(options.paper_size)
    numbers = list(report.rounds)[-MOST_WEEKS:]

    def write(size: float, padding: float) -> list[Block]:
        findings = [_write_kinds(style, report, size), _write_mistake(style, report, size)]
        found = [cell for cell in findings if cell]
        opening: Cell = [Columns(found, gap=3, panels=["rule"] * len(found)), Space(2)]
        return [
            *(opening if found else ()),
            _tabulate_pupils(style, report, numbers, width, size, padding),
            Space(1.5),
            *_write_key(style, report, numbers),
        ]

    kind, fits = (
        say("sheet.class-report"),
        FITS if len(report.pupils) <= MOST_ON_ONE_PAGE else FITS[2:3],
    )
    span = (
        say("report.rounds", range=range_words((numbers[0], numbers[-1])), count=len(numbers))
        if numbers
        else ""
    )
    masthead = Masthead(
        kind, report.unit_title(style.language) or say("report.title"), aside=span, host=True
    )
    flow = Flow(masthead, FewestPages([partial(write, *fit) for fit in fits]), kind)
    return Document(kind, style, options.paper_size, [flow])


CLASS_REPORT = Sheet("class-report", write_class_report)


def _as_read(style: Style, chart: Picture) -> Picture:
    """Turn a chart to run as the words do, since a figure is not mirrored with its page."""
    return mirror_picture(chart) if style.language.right_to_left else chart


def _draw_bar(style: Style, share: float, height: float, width: float) -> Picture:
    return _as_read(style, draw_bar(style, share, height, width))


def _write_kinds(style: Style, report: Report, size: float) -> Cell:
    say, rows = style.language.say, list[list[Cell]]()
    for kind, score in score_kinds([r for each in report.pupils for r in each.results]).items():
        counted = say("report.score", right=score.right, of=score.of)
        bar = Figure(partial(_draw_bar, style, score.share, size * POINT), counted)
        name, count = (
            Paragraph(words, size, spaced=False) for words in (say(f"kind.{kind}"), counted)
        )
        rows.append([[name], [bar], [count]])
    table = TableBlock((7, 5, 5), rows, row_heads=True, padding=0.3, gap=2, middle=True)
    return [Heading(say("report.kinds"), size, spaced=False), table] if rows else []


def _write_mistake(style: Style, report: Report, size: float) -> Cell:
    if not (mistake := report.commonest_mistake):
        return []
    say = style.language.say
    words = say("report.mistake", belief=say(f"belief.{mistake.belief}"))
    often = say("report.how_often", ticks=mistake.ticks, pupils=mistake.pupils)
    return [
        Heading(say("report.commonest"), size, spaced=False),
        Paragraph(join_sentences([words, often]), size),
        Paragraph(say(f"remedy.{mistake.belief}"), size, lead=say("report.try"), spaced=False),
    ]


def _tabulate_pupils(
    style: Style, report: Report, numbers: Sequence[int], width: float, size: float, padding: float
) -> TableBlock:
    say, is_detailed = style.language.say, len(numbers) <= MOST_IN_DETAIL
    # Many weeks share one cell, which is a row of dials, and leave less room for the rest.
    name, last = (NAME, NEXT) if len(numbers) <= 20 else (0.8 * NAME, 0.7 * NEXT)
    weeks = width - name - LEVEL - last
    pitch = weeks / max(1, len(numbers))

    def head(words: str) -> Cell:
        return [
            Lettering(
                lambda room: text_box(style, words, room - 2, size - 1, style.accent, bold=True)
            )
        ]

    def write_row(each: PupilReport) -> list[Cell]:
        results = {result.round: result for result in each.results}
        own = [results.get(number) for number in numbers]
        if is_detailed:
            cells = [_write_week(style, result, size, pitch) for result in own]
        else:
            cells = [[_draw_many_weeks(style, own, size, pitch)]]
        names = player_names(style.language, Table(None, (each.pupil.name,)))
        return [
            [Lettering(lambda room: set_names(style, names, room - 2, size, bold=False))],
            [Paragraph(say(f"level.{each.level}"), size - 1, "quiet", spaced=False)],
            *cells,
            _write_next_step(style, each, size - 1),
        ]

    if is_detailed:
        shares, heads = [pitch] * len(numbers), [head(str(number)) for number in numbers]
    else:
        shares, heads = [weeks], [[Lettering(_number_weeks(style, numbers, pitch))]]
    return TableBlock(
        [name, LEVEL, *shares, last],
        map(write_row, report.pupils),
        [head(say("record.name")), head(say("report.level")), *heads, head(say("report.next"))],
        row_heads=True,
        padding=padding,
        middle=True,
    )


def _describe_week(style: Style, result: Result) -> str:
    say = style.language.say
    if result.absent:
        return say("report.absent")
    right = result.ticks and say("report.right", right=result.right, of=result.asked)
    solved = result.solved is not None and say("report.solved", right=result.solved, of=result.of)
    return join_with_dots(right or None, solved or None)


def _write_week(style: Style, result: Result | None, size: float, room: float) -> Cell:
    if result and result.absent:
        return [Paragraph(style.language.say("report.absent"), size - 1.5, "quiet", spaced=False)]
    if not (result and (words := _describe_week(style, result))):
        return []
    side = 1.15 * size * POINT
    dial = Picture(side, side)
    if result.right is not None:
        dial = draw_dial(style, result.right / result.asked, side)
    blocks = Picture(0, 0)
    if result.solved is not None:
        blocks = draw_blocks(style, result.solved, result.of, room - side - 4, 0.45 * side)
    return [Figure(_as_read(style, set_side_by_side([dial, blocks], 0.7, align=0.5)), words)]


def _draw_many_weeks(
    style: Style, results: Sequence[Result | None], size: float, pitch: float
) -> Figure:
    side, marks = min(0.9 * pitch, size * POINT), []
    for place, result in enumerate(results):
        if result and result.score:
            marks.append(Inset(draw_dial(style, result.score.share, side), place * pitch, 0))
    told = [f"{each.round}: {_describe_week(style, each)}" for each in results if each]
    alt = "; ".join(told) or style.language.say("report.not_marked")
    return Figure(_as_read(style, Picture(pitch * len(results), side, marks)), alt)


def _number_weeks(style: Style, numbers: Sequence[int], pitch: float) -> Picture:
    every = ceil(4.5 / pitch)
    places = range(0, len(numbers) - every + 1, every)
    marks = [
        set_text(style, str(numbers[n]), n * pitch, 2, 8, style.accent, bold=True) for n in places
    ]
    return Picture(pitch * len(numbers), 4, marks)


def _write_next_step(style: Style, each: PupilReport, size: float) -> Cell:
    say = style.language.say
    latest = list_latest_scores(each.level, each.results)
    reason = style.language.join_list([f"{score.right}/{score.of}" for score in latest.values()])
    if move := each.suggestion:
        words = say("report.up" if move.is_up else "report.down", level=say(f"level.{move.level}"))
        return [Paragraph(reason, size, lead=words, spaced=False)]
    if are_mostly_wrong(latest):  # and there is no level below
        return [Paragraph(reason, size, lead=say("report.support"), spaced=False)]
    scores = score_kinds(each.results)
    if weak := [k for k, s in scores.items() if s.of >= FEWEST_TO_JUDGE and s.share < TO_REVISIT]:
        return [Paragraph(say("report.revisit", kind=say(f"kind.{weak[-1]}")), size, spaced=False)]
    return []


def _write_key(style: Style, report: Report, numbers: Sequence[int]) -> list[Block]:
    say, language = style.language.say, style.language
    weeks = [f"{number} {report.rounds[number].title(language)}" for number in numbers]
    is_detailed = len(numbers) <= MOST_IN_DETAIL
    lines = [
        join_with_dots(*weeks) if is_detailed else "",
        say("report.key" if is_detailed else "report.short_key"),
        say("report.rule"),
    ]
    return [Paragraph(words, 8, "quiet", spaced=False) for words in lines if words]
