"""The rules sheet. It is handed a Lesson, which holds no hidden card and no dealt puzzle."""

from collections.abc import Iterator
from functools import partial

from reportlab.platypus import Flowable

from kitgen.activity.model import Activity, Move
from kitgen.geometry.paper import Box, Size
from kitgen.play.deal import View
from kitgen.play.lesson import Lesson, Shown
from kitgen.render.art import diagrams
from kitgen.render.art.signs import CROSS, TICK, mark
from kitgen.render.document import Document, Pdf
from kitgen.render.furniture import Heading
from kitgen.render.lettering import text
from kitgen.render.look import Look
from kitgen.render.picture import POINT, Picture
from kitgen.render.prose import Cell, Figure, columns, heading, para, space
from kitgen.wording.names import facts_words, move_words
from kitgen.wording.phrases import label
from kitgen.wording.rulebook import rulebook, verdict_words

SIZES = (12, 11.5, 11, 10.5, 10, 9.5, 9, 8.5, 8)  # tried in turn, until the rules fit one page
NARROW = 6  # a table of no more piles than this is pictured whole after each move


def rules_pdf(activity: Activity, lesson: Lesson, look: Look, paper: Size) -> Pdf:
    kind = label("sheet.rules")
    document = Document("players/rules.pdf", f"{activity.title}: {kind}", look, paper)
    emblem = diagrams.emblem(look, activity.rules.deck)
    document.sheet(Heading(kind, activity.title, facts_words(activity), emblem=emblem), kind)
    write = partial(_story, activity, lesson, look, document.width)
    if look.large:
        document.flow(write(18))
        return document.finish()
    # Height grows a little faster than type size, so one miss says how far to jump.
    roomy = document.paper.height > 300
    ceiling = 16.0 if roomy else SIZES[0]
    for size in (15, 14, 13, *SIZES):
        if size <= ceiling:
            story = list(write(size))
            excess = document.height_of(story) / document.room
            if excess <= 1:
                break
            ceiling = size / excess**0.65
    else:
        story = list(write(11))  # no size fits one page, so these rules take two, readably
    document.flow(story)
    return document.finish()


def _story(
    activity: Activity, lesson: Lesson, look: Look, width: float, size: float
) -> Iterator[Flowable]:
    book = rulebook(activity.rules)
    say, title = partial(para, look, size=size), partial(heading, look, size=size)
    small = 0.9 * size

    def pictured(view: View, only_filled: bool = False) -> Flowable:
        draw = partial(diagrams.table, look, activity, view, 0.8 * size, only_filled=only_filled)
        return Figure(draw)

    wide = len(activity.rules.piles) > NARROW
    goal = [title(label("rules.goal")), say(book.goal), say(book.ending)]
    setup = [title(label("rules.setup")), *map(say, book.setup)]
    moves = [title(label("rules.moves"))]
    moves += [say(rule, bullet=str(n)) for n, rule in enumerate(book.moves, start=1)]
    notes = [title(label("rules.terms"))] if book.terms else []
    notes += [para(look, meaning, small, lead=f"{term}:") for term, meaning in book.terms]
    tips = [title(label("rules.tips"))] if activity.tips else []
    tips += [para(look, tip, small, bullet="•") for tip in activity.tips]
    finish, start = pictured(lesson.finish, only_filled=wide), pictured(lesson.start)
    gap = space(0.22 * size)
    if activity.summary:
        yield para(look, activity.summary, size, look.quiet)
    if look.large:
        yield from (*goal, finish, *setup, start, *moves, *notes, *tips)
    elif wide:
        yield columns(look, [[*goal, finish], [*setup[:1], start]], width)
        yield gap
        yield columns(look, [[*setup[1:], *moves], [*notes, *tips]], width, (1.35, 1))
    else:
        yield columns(look, [goal[:2], [finish], setup, [start]], width, (1.1, 1, 1.1, 1), gap=4)
        yield gap
        yield columns(look, [[*moves, goal[2]], [*notes, *tips]], width, (1.35, 1))
    yield gap
    yield from _tries(activity, lesson, look, width, small)
    yield from _example(activity, lesson, look, width, size)


def _in_rows(look: Look, cells: list[Cell], width: float, across: int) -> Iterator[Flowable]:
    for first in range(0, len(cells), across):
        yield columns(look, cells[first : first + across], width, [1] * across, gap=5)
        yield space(4 if first + across < len(cells) else 0)


def _tries(
    activity: Activity, lesson: Lesson, look: Look, width: float, size: float
) -> Iterator[Flowable]:
    """Picture one legal move and two illegal ones."""
    tries = (lesson.legal, *lesson.illegal)
    colours = [look.no if shown.objection else look.yes for shown in tries]
    cells = []
    for shown, colour in zip(tries, colours, strict=True):
        em = look.size(size) * POINT * 1.1
        words = label("rules.illegal" if shown.objection else "rules.legal")
        verdict = text(look, words, 1.3 * em, 0.55 * em, size * 1.1, colour, bold=True)
        sign = mark(CROSS if shown.objection else TICK, Box(0, 0, em, em), colour)
        draw = partial(
            diagrams.one_move, look, activity.rules, shown.before, shown.move, 0.85 * size
        )
        cells.append(
            [
                Figure(Picture(verdict.x + verdict.width, 1.4 * em, [sign, verdict])),
                para(look, verdict_words(activity.rules, shown), size),
                Figure(partial(draw, colour=colour), align=0.5),
            ]
        )
    if not look.large:
        ordered = [[verdict, picture, space(1), why] for verdict, why, picture in cells]
        yield columns(look, ordered, width, gap=4, edges=colours)
        return
    for (verdict_row, why, picture), colour in zip(cells, colours, strict=True):
        inner = columns(look, [[verdict_row, why], [picture]], width - 6)
        yield from (columns(look, [[inner]], width, edges=[colour]), space(3))


def _example(
    activity: Activity, lesson: Lesson, look: Look, width: float, size: float
) -> Iterator[Flowable]:
    rules, small = activity.rules, 0.9 * size
    ending = label("rules.solved" if lesson.complete else "rules.go_on")
    yield heading(look, label("rules.example" if lesson.complete else "rules.opening"), size)
    intro = para(look, label("rules.another_deal"), small, look.quiet)
    intro.keepWithNext = 1
    yield intro

    def whole(view: View, move: Move | None) -> Flowable:
        return Figure(partial(diagrams.table, look, activity, view, 0.85 * size, move=move))

    def pictured(step: Shown) -> Flowable:
        if len(rules.piles) <= NARROW and step.after:
            return whole(step.after, step.move)
        draw = partial(diagrams.one_move, look, rules, step.before, step.move, 0.75 * size)
        return Figure(partial(draw, colour=look.accent))

    cells: list[Cell] = []
    if len(rules.piles) <= NARROW:
        cells.append([whole(lesson.start, None), para(look, "", small, lead=label("rules.start"))])
    for number, step in enumerate(lesson.steps, start=1):
        words = move_words(rules, step.move, step.refill)
        words += f" {ending}" if number == len(lesson.steps) else ""
        cells.append([pictured(step), space(0.6), para(look, words, small, bullet=str(number))])
    across = 2 if look.large else 3 if len(cells) > 4 else max(3, len(cells))
    if look.large and len(rules.piles) in range(5, NARROW + 1):
        across = 1
    yield from _in_rows(look, cells, width, across)
