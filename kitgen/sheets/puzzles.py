"""A booklet's puzzles, its progress page and its hints. They are handed no key."""

from collections.abc import Sequence
from functools import partial
from itertools import product
from math import ceil
from typing import NamedTuple

from kitgen.activity.level import LEVELS, Level
from kitgen.art.emblems import draw_badge_outline, draw_stars
from kitgen.art.lettering import SMALLEST, centred_bold, set_text, text_box
from kitgen.art.marks import tick_box
from kitgen.art.paths import line
from kitgen.art.picture import (
    POINT,
    Inset,
    Mark,
    Picture,
    Shape,
    centre_at,
    set_side_by_side,
    stack_pictures,
)
from kitgen.art.style import Style
from kitgen.document.blocks import PANEL_PADDING, Block, Cell, Tiles, column_widths
from kitgen.document.elements import Decoration, Figure, Heading, Lettering, Paragraph, Space
from kitgen.document.page_frame import text_width
from kitgen.document.sections import FewestPages, Flow, Masthead
from kitgen.printing.paper import Size
from kitgen.puzzle.deal import Lesson
from kitgen.puzzle.game import Game, Move, View
from kitgen.puzzle.presentation import NO_LIMIT
from kitgen.sheets.reminder import goal_in_brief
from kitgen.wording.captions import join_with_dots
from kitgen.wording.language import Language, join_sentences

GAP = 5
SIZES = (28, 24, 21, 18, 16, 14, 13, 12, 11, 10, 9, 8, 7)  # of a picture's lettering
SMALLEST_WANTED = 13  # of those: it is better to turn a page than to go lower
MOST_ROWS = 9  # of lines to write on


class Ruling(NamedTuple):
    spacing: float  # millimetres
    is_long: bool = False


# Lines to write on take the room that the pictures leave.
RULINGS = Ruling(7.5, True), Ruling(5, True), Ruling(9), Ruling(5)


class Puzzle(NamedTuple):
    number: int
    deal: str
    level: Level
    start: View
    lines: int  # to write on; they follow from the level, and not from the key
    hint: str  # the gentlest


class PuzzleSet(NamedTuple):
    """One game's share of a booklet."""

    game: Game
    style: Style  # with the game's own look and words
    lesson: Lesson
    puzzles: Sequence[Puzzle]


def puzzle_pages(puzzle_set: PuzzleSet, paper: Size) -> Flow:
    """Set a game's puzzles as cards, every picture at the largest size that costs no page."""
    game, style, lesson, puzzles = puzzle_set
    say, width = style.language.say, text_width(paper)

    def list_sizes(across: int) -> list[float]:
        room = column_widths(width, [1] * across, GAP)[0] - 2 * PANEL_PADDING
        draw = partial(game.family.pictures.fitted_position, style, game, puzzles[0].start)
        return [n for n in dict.fromkeys(map(style.size, SIZES)) if draw(n, NO_LIMIT).width <= room]

    across = 2 if max(list_sizes(2), default=0) >= SMALLEST_WANTED and not style.large else 1
    sizes = list_sizes(across) or [SMALLEST]
    sizes = [size for size in sizes if size >= SMALLEST_WANTED] or sizes[:1]
    example = say("booklet.like_this", move=write_move(style.language, game, lesson.steps[0].move))
    aim = Paragraph(goal_in_brief(style, game), 12, lead=say("brief.goal"), spaced=False)

    def write(size: float, ruling: Ruling) -> list[Block]:
        cards = [_puzzle_card(style, game, puzzle, size, ruling) for puzzle in puzzles]
        tiles = Tiles(cards, across, GAP, row_gap=4, panel="rule", aligned=True)
        return [aim, Paragraph(example, 11, "quiet"), Space(1), tiles]

    attempts = FewestPages([partial(write, *each) for each in product(sizes, RULINGS)])
    return Flow(Masthead(say("booklet.puzzles"), game.title), attempts, say("booklet.puzzles"))


def _puzzle_card(style: Style, game: Game, puzzle: Puzzle, size: float, ruling: Ruling) -> Cell:
    chain_length = game.family.page_choices(game).chain_length
    lines = chain_length(puzzle.start) if chain_length else puzzle.lines
    draw = partial(game.family.pictures.fitted_position, style, game, puzzle.start, size)
    alt = game.family.sentences.position_alt(style.language, game.rules, puzzle.start)
    return [
        Lettering(partial(_draw_heading, style, puzzle), heading_level=2),
        Figure(draw, alt, "centre"),
        Decoration(partial(_draw_lines, style, lines, 4.5 if chain_length else 12, ruling)),
    ]


def _draw_heading(style: Style, puzzle: Puzzle, width: float) -> Picture:
    say = style.language.say
    name = text_box(
        style, say("booklet.puzzle", number=puzzle.number), width, 15, style.label, bold=True
    )
    level = say("name.level", level=say(f"level.{puzzle.level}"))
    facts = text_box(
        style, join_with_dots(level, say("sheet.deal", name=puzzle.deal)), width, 8, style.quiet
    )
    head = set_side_by_side([name, level_stars(style, puzzle.level, 12)], 2, align=0.5)
    if head.width + facts.width + 2 > width:
        return stack_pictures([head, facts, Picture(0, 1.5)])
    aside = Inset(facts, width - facts.width, (head.height - facts.height) / 2)
    return Picture(width, head.height + 1.5, [Inset(head, 0, 0), aside])


def level_stars(style: Style, level: Level, size: float) -> Picture:
    return draw_stars(style, LEVELS.index(level) + 1, style.size(size) * POINT)


def _draw_lines(style: Style, count: int, ems: float, ruling: Ruling, width: float) -> Picture:
    """Draw numbered lines, each at least so many ems long, to be read row by row."""
    em = style.size(8) * POINT
    pitch, across = ruling.spacing + 1.1 * em, max(2, int(width / (ems * em)))
    if ruling.is_long and count <= MOST_ROWS:
        across //= 2
    each, marks = width / across, list[Mark]()
    count = min(count, across * (MOST_ROWS - 3 if style.large else MOST_ROWS))
    for place in range(count):
        x, y = place % across * each, (place // across + 1) * pitch
        marks.append(set_text(style, str(place + 1), x, y - 0.6 * em, 8, style.quiet))
        marks.append(Shape(line(x, y, x + each - 2, y), None, style.rule, 0.15))
    return Picture(width, ceil(count / across) * pitch + 1, marks)


def write_move(language: Language, game: Game, move: Move) -> str:
    if own_way := game.family.page_choices(game).written_move:
        return own_way(language, move)
    return game.family.sentences.short_move(language, game.rules, move)


def progress_pages(
    style: Style, paper: Size, title: str, sets: Sequence[PuzzleSet], own_pieces: bool
) -> Flow:
    """Say how to use the book, and give a badge to tick or colour for each puzzle."""
    say, width = style.language.say, text_width(paper)
    pieces = None if own_pieces else say("booklet.pieces_at_back")
    how = join_sentences([say("booklet.help"), pieces, say("booklet.progress_help")])

    def write(side: float) -> list[Block]:
        blocks: list[Block] = [Paragraph(how, 13)]
        for game, own, _, puzzles in sets:
            badges: list[Cell] = [
                [Lettering(_draw_badge(own, each, side), align="centre")] for each in puzzles
            ]
            blocks += [Heading(game.title, 13), Tiles(badges, int(width / (side + 4)), row_gap=4)]
        return blocks

    sides = dict.fromkeys(max(side, 2.8 * style.least * POINT) for side in (40, 32, 26, 20, 16))
    attempts = FewestPages([partial(write, side) for side in sides])
    return Flow(Masthead(title, say("booklet.progress")), attempts)


def _draw_badge(style: Style, puzzle: Puzzle, side: float) -> Picture:
    ring = Shape(draw_badge_outline(style, side / 2), None, style.accent, 0.35)
    number = centred_bold(
        style, str(puzzle.number), side / 2, 0.33 * side, 0.62 * side, style.label
    )
    box = centre_at(tick_box(style, 0.26 * side), side / 2, 0.67 * side)
    badge = Picture(side, side, [ring, number, box])
    return stack_pictures(
        [badge, draw_stars(style, LEVELS.index(puzzle.level) + 1, side / 7)], 0.5, 0.5
    )


def hint_pages(style: Style, title: str, sets: Sequence[PuzzleSet]) -> Flow:
    say = style.language.say

    def write(size: float) -> list[Block]:
        blocks: list[Block] = [Paragraph(say("booklet.hints_help"), size, "quiet")]
        for game, _, _, puzzles in sets:
            blocks.append(Heading(game.title, size))
            for number, *_, hint in puzzles:
                blocks.append(Paragraph(hint, size, marker=str(number), is_ringed=number < 100))
                blocks.append(Space(0.6 * (size - 11)))
        return blocks

    attempts = FewestPages([partial(write, size) for size in (16, 14, 12, 11)])
    return Flow(Masthead(title, say("booklet.hints")), attempts)
