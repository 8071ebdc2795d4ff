"""The rules sheet. It is handed a Lesson, which holds no hidden card and no dealt puzzle."""

from collections.abc import Iterator
from functools import partial

from reportlab.platypus import Flowable

from kitgen.activity.model import Activity, Move
from kitgen.geometry.paper import Box, Size
from kitgen.play.deal import View
from kitgen.play.lesson import Lesson, Shown
from kitgen.printlist import RULES
from kitgen.render.art import diagrams, miniatures
from kitgen.render.art.signs import CROSS, TICK, mark
from kitgen.render.document import Document, Pdf
from kitgen.render.furniture import Heading
from kitgen.render.lettering import block, text
from kitgen.render.look import Look
from kitgen.render.picture import POINT, Picture, Put
from kitgen.render.prose import Cell, Figure, columns, heading, para, space, with_next
from kitgen.wording.names import facts_words, move_words
from kitgen.wording.phrases import label
from kitgen.wording.rulebook import rulebook, verdict_words

SIZES = (13, 12, 11.5, 11, 10.5, 10, 9.5, 9, 8.5, 8)  # tried in turn, until the rules fit one page
NARROW = 6  # a table of no more piles than this is pictured whole after each move


def rules_pdf(activity: Activity, lesson: Lesson, look: Look, paper: Size) -> Pdf:
    kind = label("sheet.rules")
    document = Document(RULES, f"{activity.title}: {kind}", look, paper)
    emblem = miniatures.emblem(look, activity.rules.deck)
    document.sheet(Heading(kind, activity.title, facts_words(activity), emblem=emblem), kind)
    write = partial(_story, activity, lesson, look, document.width)
    sizes = (16, 15, 14, *SIZES) if paper.height > 300 else SIZES
    # Rules that no size fits on one page run on in one column, readably.
    one_page = None if look.large else document.one_page(partial(write, paired=True), sizes)
    document.flow(one_page or write(18 if look.large else 11, paired=False))
    return document.finish()


def _drawn(activity: Activity, size: float) -> float:
    """Size a picture's lettering. A disk is only one line tall, so it can afford more."""
    return size * (1.3 if activity.rules.deck.pieces == "disks" else 1)


def _story(
    activity: Activity, lesson: Lesson, look: Look, width: float, size: float, paired: bool
) -> Iterator[Flowable]:
    book = rulebook(activity.rules)
    say, title = partial(para, look, size=size), partial(heading, look, size=size)
    small = 0.9 * size

    def pictured(view: View, caption: str) -> Flowable:
        # A finished table with many piles is mostly gaps, which teach nothing.
        only_filled = caption == "finished" and len(activity.rules.piles) > NARROW < sum(
            map(bool, view.piles)
        )
        words = block(look, label(f"rules.{caption}"), width, small, look.quiet)

        def draw(room: float) -> Picture:
            table = diagrams.table(
                look, activity, view, _drawn(activity, 0.8 * size), room, only_filled=only_filled
            )
            if table.width + 3 + words.width > room:
                return table
            beside = Put(words, table.width + 3, (table.height - words.height) / 2)
            return Picture(room, table.height, [Put(table, 0, 0), beside])

        return Figure(draw)

    goal = [title(label("rules.goal")), say(book.goal), say(book.ending)]
    setup = [title(label("rules.setup")), *map(say, book.setup)]
    moves = [title(label("rules.moves"))]
    moves += [say(rule, bullet=str(n)) for n, rule in enumerate(book.moves, start=1)]
    notes = [title(label("rules.terms"))] if book.terms else []
    notes += [para(look, meaning, small, lead=f"{term}:") for term, meaning in book.terms]
    tips = [title(label("rules.tips"))] if activity.tips else []
    tips += [para(look, tip, small, bullet="•") for tip in activity.tips]
    finish, start = pictured(lesson.finish, "finished"), pictured(lesson.start, "a_start")
    if activity.summary:
        yield para(look, activity.summary, size, look.quiet)
    left, right = [*goal, space(1), finish, *moves], [*setup, space(1), start, *notes, *tips]
    if not paired:
        yield from (
            *map(with_next, goal),
            finish,
            *map(with_next, setup),
            start,
            *moves,
            *notes,
            *tips,
        )
    else:
        yield from (space(0.2 * size), columns(look, [left, right], width, (1.08, 1), gap=8))
    yield space(0.4 * size)
    yield from _tries(activity, lesson, look, width, small)
    yield from _example(activity, lesson, look, width, size)


def _in_rows(look: Look, cells: list[Cell], width: float, across: int) -> Iterator[Flowable]:
    """Set each cell's words above its picture, with the pictures of a row level."""
    for first in range(0, len(cells), across):
        words, pictures = zip(*cells[first : first + across], strict=True)
        yield with_next(space(5 if first else 0))
        yield with_next(columns(look, [[part] for part in words], width, [1] * across, gap=5))
        yield with_next(space(1.5))
        yield columns(look, [[part] for part in pictures], width, [1] * across, gap=5)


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
            diagrams.one_move, look, activity.rules, shown, _drawn(activity, 0.85 * size)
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
    yield with_next(para(look, label("rules.another_deal"), small, look.quiet))

    def whole(view: View, move: Move | None) -> Flowable:
        return Figure(
            partial(diagrams.table, look, activity, view, _drawn(activity, 0.85 * size), move=move)
        )

    def pictured(step: Shown) -> Flowable:
        if len(rules.piles) <= NARROW and step.after:
            return whole(step.after, step.move)
        draw = partial(diagrams.one_move, look, rules, step, 0.75 * size)
        return Figure(partial(draw, colour=look.accent), align=0.3)

    cells: list[Cell] = []
    if len(rules.piles) <= NARROW:
        cells.append(
            [para(look, label("rules.start"), small, bold=True), whole(lesson.start, None)]
        )
    for number, step in enumerate(lesson.steps, start=1):
        words = move_words(rules, step.move, step.refill)
        words += f" {ending}" if number == len(lesson.steps) else ""
        cells.append([para(look, words, small, bullet=str(number)), pictured(step)])
    across = 2 if look.large else 3 if len(cells) > 4 else max(3, len(cells))
    if len(rules.piles) <= NARROW:
        least = diagrams.position(look, activity, lesson.start, diagrams.SMALLEST, width).width
        across = max(1, min(across, int((width + 5) // (least + 5))))
    yield from _in_rows(look, cells, width, across)
