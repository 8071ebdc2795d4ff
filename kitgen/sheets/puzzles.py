"""A booklet's puzzles, several to a page. They are handed a View of each start, and no key."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from math import ceil
from typing import NamedTuple

from kitgen.activity.level import LEVELS, Level
from kitgen.art.lettering import set_text, text_box
from kitgen.art.paths import circle, line
from kitgen.art.picture import POINT, Inset, Mark, Picture, Shape
from kitgen.art.style import WHITE, Style
from kitgen.document.blocks import Block, Columns, Together
from kitgen.document.elements import (
    Bookmark,
    Decoration,
    Divider,
    Figure,
    Lettering,
    Paragraph,
    Space,
)
from kitgen.document.page_frame import text_width
from kitgen.document.sections import Document, Flow, Masthead
from kitgen.printing.paper import Size
from kitgen.puzzle.deal import Lesson
from kitgen.puzzle.game import Game, Move, View
from kitgen.wording.captions import join_with_dots
from kitgen.wording.language import Language, join_sentences

MOST_BESIDE = 12  # lines to write on, beside the start; more go beneath it
ROOM_FOR_LINES = 150  # millimetres, so that a puzzle keeps to one page
PICTURE_SHARE = 0.42


class Puzzle(NamedTuple):
    number: int
    game: Game
    language: Language  # with the game's own words
    deal: str
    level: Level
    start: View
    lines: int  # to write on; they follow from the level, and not from the key


def puzzles_sheet(
    style: Style, paper: Size, title: str, puzzles: Sequence[Puzzle], lessons: Mapping[Game, Lesson]
) -> Document:
    say, several = style.language.say, len(lessons) > 1
    languages = {puzzle.game: puzzle.language for puzzle in puzzles}
    examples = []
    for game, lesson in lessons.items():
        move = write_move(languages[game], game, lesson.steps[0].move)
        sentence = "booklet.like_this_in" if several else "booklet.like_this"
        examples.append(say(sentence, game=game.title, move=move))
    blocks: list[Block] = [Paragraph(join_sentences([say("booklet.help"), *examples]), 12, "quiet")]
    for level, alike in groupby(puzzles, key=lambda puzzle: puzzle.level):
        blocks.append(Bookmark(say("booklet.level", level=say(f"level.{level}"))))
        for puzzle in alike:
            own_style = style._replace(language=puzzle.language)
            blocks += _puzzle_blocks(own_style, puzzle, several, text_width(paper))
    flow = Flow(Masthead(title, say("booklet.puzzles")), blocks)
    return Document(title, style, paper, [flow])


def _puzzle_blocks(style: Style, puzzle: Puzzle, name_game: bool, width: float) -> Iterator[Block]:
    game, pitch = puzzle.game, 15.0 if style.large else 9.5
    count = min(puzzle.lines, 3 * int(ROOM_FOR_LINES // pitch))
    if chain_length := game.family.page_choices(game).chain_length:
        count = chain_length(puzzle.start)
    draw = partial(game.family.pictures.fitted_position, style, game, puzzle.start, 15)
    alt = game.family.sentences.position_alt(style.language, game.rules, puzzle.start)
    heading = _puzzle_heading(style, puzzle, name_game, width)
    head: list[Block] = [Divider(), Space(1), heading, Space(1.5)]
    is_narrow = draw(width).width <= width * PICTURE_SHARE * 1.5
    if count <= MOST_BESIDE and is_narrow and not style.large:
        down = ceil(count / 2)
        lines = [
            Decoration(partial(_draw_lines, style, range(n + 1, count + 1, down), 2, pitch))
            for n in range(down)
        ]
        start = Figure(partial(draw, height=max(45, down * pitch)), alt, "centre")
        beside = Columns([[start], lines], (PICTURE_SHARE, 1 - PICTURE_SHARE))
        yield Together([*head, beside, Space(2)])
        return
    across = lines_across(style, game)
    numbers = (range(n, min(count + 1, n + across)) for n in range(1, count + 1, across))
    rows = [Decoration(partial(_draw_lines, style, row, across, pitch)) for row in numbers]
    start = Figure(partial(draw, height=62), alt, "centre")
    yield Together([*head, start, *rows])
    yield Space(2)


def lines_across(style: Style, game: Game) -> int:
    if game.family.page_choices(game).chain_length:
        return 8 if style.large else 13
    return 3


def write_move(language: Language, game: Game, move: Move) -> str:
    if own_way := game.family.page_choices(game).written_move:
        return own_way(language, move)
    return game.family.sentences.short_move(language, game.rules, move)


def _puzzle_heading(style: Style, puzzle: Puzzle, name_game: bool, width: float) -> Block:
    say, game_title = style.language.say, puzzle.game.title if name_game else None
    title = join_with_dots(say("booklet.puzzle", number=puzzle.number), game_title)
    level = say("name.level", level=say(f"level.{puzzle.level}"))
    facts = join_with_dots(level, say("sheet.deal", name=puzzle.deal))
    words = text_box(style, facts, width / 2, 11, style.quiet)
    em = style.size(11) * POINT
    marks: list[Mark] = [Inset(words, 3.3 * em, 0)]
    for step in range(len(LEVELS)):
        fill = style.pen(style.gold) if step <= LEVELS.index(puzzle.level) else WHITE
        dot = circle((step + 0.5) * em, words.height / 2, 0.38 * em)
        marks.append(Shape(dot, fill, style.label))
    tag = Picture(words.width + 3.3 * em, words.height, marks)
    room = width - tag.width - 4
    name = text_box(style, title, room, 14, style.label, bold=True)
    return Columns([[Lettering(name, heading_level=2)], [Lettering(tag)]], (room, tag.width), 4)


def _draw_lines(style: Style, numbers: range, across: int, pitch: float, width: float) -> Picture:
    each, rise = width / across, style.size(8) * POINT * 0.6
    marks: list[Mark] = []
    for place, number in enumerate(numbers):
        x, y = place * each, pitch - 0.5
        marks.append(set_text(style, str(number), x, y - rise, 8, style.quiet))
        marks.append(Shape(line(x, y, x + each - 2.5, y), None, style.rule, 0.2))
    return Picture(width, pitch, marks)
