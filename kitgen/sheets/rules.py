"""The rules sheet. It is handed a Lesson, which holds no hidden card and no dealt puzzle."""

from collections.abc import Iterator
from functools import partial

from kitgen.activity.model import Game, Move
from kitgen.art import diagrams, miniatures
from kitgen.art.lettering import text, text_box
from kitgen.art.look import Look, Tone, players_look
from kitgen.art.picture import POINT, Inset, Picture
from kitgen.art.signs import CROSS, TICK, mark
from kitgen.document.blocks import (
    Block,
    Cell,
    Columns,
    Figure,
    Heading,
    ItemList,
    Lettering,
    Paragraph,
    Space,
    Tiles,
    Together,
)
from kitgen.document.page_frame import text_width
from kitgen.document.sections import Document, FitToPage, Flow, Masthead
from kitgen.play.lesson import Lesson, ShownMove
from kitgen.play.view import View
from kitgen.printing.options import PrintOptions
from kitgen.printing.paper import Box
from kitgen.sheets.titles import sheet_title
from kitgen.wording.alt_text import move_alt, position_alt, suits_alt
from kitgen.wording.captions import game_facts
from kitgen.wording.language import Language, join_sentences
from kitgen.wording.names import move_words
from kitgen.wording.reasons import reason_words
from kitgen.wording.rulebook import rulebook

SIZES = (13, 12, 11.5, 11, 10.5, 10, 9.5, 9, 8.5, 8)  # tried in turn, until the rules fit one page
NARROW = 6  # a table of no more piles than this is pictured whole after each move
SMALL = 0.9  # the size of captions and notes, against the text


def rules_sheet(game: Game, lesson: Lesson, options: PrintOptions, language: Language) -> Document:
    look, paper, kind = (
        players_look(options, language),
        options.paper_size,
        language.say("sheet.rules"),
    )

    def write(size: float, paired: bool = True) -> list[Block]:
        summary = [Paragraph(game.summary, size, "quiet")] if game.summary else []
        return [*summary, *rules_blocks(look, game, lesson, text_width(paper), size, paired)]

    emblem = miniatures.emblem(look, game.rules.deck)
    flow = Flow(
        Masthead(kind, game.title, game_facts(language, game), emblem=emblem),
        # Rules that no size fits on one page run on in one column, readably.
        write(18 if look.large else 11, paired=False),
        kind,
        None
        if look.large
        else FitToPage(write, (16, 15, 14, *SIZES) if paper.height > 300 else SIZES),
    )
    return Document(sheet_title(look, game, kind), look, paper, [flow])


def rules_blocks(
    look: Look, game: Game, lesson: Lesson, width: float, size: float, paired: bool
) -> Iterator[Block]:
    """Compose the rules, for the sheet and the site alike. `paired` sets two columns."""
    book, say, small = rulebook(game, look.language), look.language.say, SMALL * size
    goal: Cell = [
        Heading(say("rules.goal"), size),
        Paragraph(book.goal, size),
        Paragraph(book.ending, size),
    ]
    setup: Cell = [Heading(say("rules.setup"), size), Paragraph(book.setup, size)]
    moves: Cell = [Heading(say("rules.moves"), size), ItemList(book.moves, size, numbered=True)]
    notes: list[Block] = [Heading(say("rules.terms"), size)] if book.terms else []
    notes += [Paragraph(meaning, small, lead=term) for term, meaning in book.terms]
    notes += [Heading(say("rules.tips"), size), ItemList(game.tips, small)] if game.tips else []
    # A finished table with many piles is mostly gaps, which teach nothing.
    crowded = len(game.rules.piles) > NARROW < sum(map(bool, lesson.finish.piles))
    finish = _captioned(look, game, lesson.finish, say("rules.finished"), size, crowded)
    start = _captioned(look, game, lesson.start, say("rules.a_start"), size, False)
    if paired:
        cells: list[Cell] = [[*goal, Space(1), finish, *moves], [*setup, Space(1), start, *notes]]
        yield from (Space(0.2 * size), Columns(cells, (1.08, 1), gap=8))
    else:
        yield from (Together([*goal, finish]), Together([*setup, start]), *moves, *notes)
    yield Space(0.4 * size)
    yield from _tries(look, game, lesson, small)
    yield from _example(look, game, lesson, width, size)


def _lettering(game: Game, size: float) -> float:
    """Size a picture's lettering. A disk is only one line tall, so it can afford more."""
    return size * (1.3 if game.rules.deck.pieces == "disks" else 1)


def _captioned(
    look: Look, game: Game, view: View, caption: str, size: float, only_filled: bool
) -> Figure:
    def draw(room: float) -> Picture:
        points = _lettering(game, 0.8 * size)
        table = diagrams.fitted_position(look, game, view, points, room, only_filled=only_filled)
        words = text_box(look, caption, room, SMALL * size, look.quiet)
        if table.width + 3 + words.width > room:
            return table
        beside = Inset(words, table.width + 3, (table.height - words.height) / 2)
        return Picture(beside.x + words.width, table.height, [Inset(table, 0, 0), beside])

    named = look.language.say("alt.legend", words=caption)
    told = [
        suits_alt(look.language, game.rules.deck),
        position_alt(look.language, game.rules, view),
    ]
    return Figure(draw, join_sentences([named, *told]))


def _one_move(look: Look, game: Game, shown: ShownMove, size: float, tone: Tone) -> Figure:
    draw = partial(diagrams.one_move, look, game.rules, shown, size, colour=look.colour(tone))
    return Figure(draw, move_alt(look.language, game.rules, shown), "centre")


def _tries(look: Look, game: Game, lesson: Lesson, size: float) -> Iterator[Block]:
    """Picture one legal move and two illegal ones."""
    cells: list[Cell] = []
    tones: list[Tone] = []
    for shown in lesson.legal, *lesson.illegal:
        tone: Tone = "no" if shown.objection else "yes"
        em, colour = look.size(size) * POINT * 1.1, look.colour(tone)
        words = look.language.say("rules.illegal" if shown.objection else "rules.legal")
        label = text(look, words, 1.3 * em, 0.55 * em, size * 1.1, colour, bold=True)
        sign = mark(CROSS if shown.objection else TICK, Box(0, 0, em, em), colour)
        verdict = Lettering(
            Picture(label.x + label.width, 1.4 * em, [sign, label]), heading_level=2
        )
        why = Paragraph(reason_words(look.language, game.rules, shown), size)
        picture = _one_move(look, game, shown, _lettering(game, 0.85 * size), tone)
        if look.large:
            yield from (Columns([[Columns([[verdict, why], [picture]])]], panels=[tone]), Space(3))
        else:
            cells.append([verdict, picture, Space(1), why])
            tones.append(tone)
    if cells:
        yield Columns(cells, gap=4, panels=tones)


def _example(look: Look, game: Game, lesson: Lesson, width: float, size: float) -> Iterator[Block]:
    rules, say, small = game.rules, look.language.say, SMALL * size
    narrow = len(rules.piles) <= NARROW

    def whole(view: View, move: Move | None) -> Figure:
        draw = partial(
            diagrams.fitted_position, look, game, view, _lettering(game, 0.85 * size), move=move
        )
        return Figure(draw, position_alt(look.language, rules, view))

    items: list[Cell] = []
    if narrow:
        start = Paragraph(say("rules.start"), small, bold=True, spaced=False)
        items.append([start, Space(1.5), whole(lesson.steps[0].before, None)])
    for number, step in enumerate(lesson.steps, start=1):
        sentences = [move_words(look.language, rules, step.move, step.refill)]
        if number == len(lesson.steps):
            sentences.append(say("rules.solved" if lesson.complete else "rules.go_on"))
        words = Paragraph(join_sentences(sentences), small, marker=str(number), spaced=False)
        if narrow and step.after:
            items.append([words, Space(1.5), whole(step.after, step.move)])
        else:
            items.append([words, Space(1.5), _one_move(look, game, step, 0.75 * size, "accent")])
    across = 2 if look.large else 3 if len(items) > 4 else max(3, len(items))
    if narrow:
        least = diagrams.position(look, game, lesson.start, diagrams.SMALLEST, width).width
        across = max(1, min(across, int((width + 5) // (least + 5))))
    yield Heading(say("rules.example" if lesson.complete else "rules.opening"), size)
    fewer = lesson.steps[0].before != lesson.start
    yield Paragraph(
        say("rules.two_disks" if fewer else "rules.another_deal"), small, "quiet", leads_on=True
    )
    yield Tiles(items, across, gap=5, row_gap=5, aligned=True)
