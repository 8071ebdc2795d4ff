"""A booklet's puzzles, its progress page and its hints. They are handed no key."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from kitgen.activity.level import LEVELS, Level
from kitgen.art.emblems import draw_badge_outline, draw_stars
from kitgen.art.lettering import LEADING, SMALLEST, centred_bold, set_text, text_box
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
from kitgen.document.page_frame import frame_page, text_width
from kitgen.document.sections import FewestPages, Flow, Masthead
from kitgen.printing.paper import Size
from kitgen.puzzle.deal import Lesson
from kitgen.puzzle.game import Game, Move, View
from kitgen.puzzle.presentation import NO_LIMIT
from kitgen.sheets.reminder import write_goal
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
RULINGS = Ruling(7.5, True), Ruling(5, True), Ruling(5)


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


class _Fit(NamedTuple):
    """How all of a game's cards are set."""

    size: float  # of a picture's lettering
    ruling: Ruling
    room: Size  # inside a card that fills a page


def puzzle_pages(puzzle_set: PuzzleSet, paper: Size) -> Flow:
    """Set a game's puzzles as cards, every picture at the largest size that costs no page."""
    game, style, lesson, puzzles = puzzle_set
    say, width = style.language.say, text_width(paper)
    masthead = Masthead(say("booklet.puzzles"), game.title)
    # The first card must fit under a few lines of text, or they would have a page to themselves.
    opening = (3 if style.large else 5) * style.size(12) * POINT * LEADING + 7
    tallest = frame_page(style, paper, masthead).body.height - opening - 2 * PANEL_PADDING

    draw = partial(game.family.pictures.fitted_position, style, game)
    widest = max((p.start for p in puzzles), key=lambda start: draw(start, 10, NO_LIMIT).width)

    def measure_room(across: int) -> Size:
        return Size(column_widths(width, [1] * across, GAP)[0] - 2 * PANEL_PADDING, tallest)

    def list_sizes(across: int) -> list[float]:
        sizes = dict.fromkeys(map(style.size, SIZES))
        return [n for n in sizes if draw(widest, n, NO_LIMIT).width <= measure_room(across).width]

    across = 2 if max(list_sizes(2), default=0) >= SMALLEST_WANTED and not style.large else 1
    sizes = list_sizes(across) or [SMALLEST]
    sizes = [size for size in sizes if size >= SMALLEST_WANTED] or sizes[:1]
    goal = write_goal(style, game, width, 12, 10)
    example = say("booklet.like_this", move=write_move(style.language, game, lesson.steps[0].move))

    def write(size: float, ruling: Ruling) -> list[Block]:
        fit = _Fit(size, ruling, measure_room(across))
        cards, are_whole = zip(*(_puzzle_card(style, game, p, fit) for p in puzzles), strict=True)
        how = join_sentences([example, None if all(are_whole) else say("record.more")])
        tiles = Tiles(cards, across, GAP, row_gap=4, panel="rule", aligned=True)
        return [*goal, Paragraph(how, 11, "quiet"), Space(1), tiles]

    attempts = [partial(write, sizes[0], ruling) for ruling in RULINGS]
    attempts += [partial(write, size, RULINGS[-1]) for size in sizes[1:]]
    return Flow(masthead, FewestPages(attempts), masthead.kind)


def _puzzle_card(style: Style, game: Game, puzzle: Puzzle, fit: _Fit) -> tuple[Cell, bool]:
    """Give a puzzle's card, and whether it has a line for every move."""
    (width, height), family = fit.room, game.family
    choices = family.page_choices(game)
    wanted = choices.chain_length(puzzle.start) if choices.chain_length else puzzle.lines
    heading, em = _draw_heading(style, puzzle, width), style.size(8) * POINT
    pitch, height = fit.ruling.spacing + 1.1 * em, height - heading.height - 1
    picture = family.pictures.fitted_position(
        style, game, puzzle.start, fit.size, width, height - 2 * pitch
    )
    ems = 4.5 if choices.chain_length else 6.5 if choices.has_short_moves else 12
    across = max(2, int(width / (ems * em)))
    if fit.ruling.is_long and wanted <= MOST_ROWS:
        across //= 2
    rows = min(MOST_ROWS, max(0, int((height - picture.height) / pitch)))
    count = min(wanted, across * rows)
    card: Cell = [
        Lettering(heading, heading_level=2),
        Figure(
            picture,
            family.sentences.position_alt(style.language, game.rules, puzzle.start),
            "centre",
        ),
        Decoration(draw_lines(style, count, across, Size(width / across, pitch))),
    ]
    return card, count == wanted


def _draw_heading(style: Style, puzzle: Puzzle, width: float) -> Picture:
    say = style.language.say
    name = text_box(
        style, say("booklet.puzzle", number=puzzle.number), width, 15, style.label, bold=True
    )
    level = say("name.level", level=say(f"level.{puzzle.level}"))
    facts = text_box(
        style, join_with_dots(level, say("sheet.deal", name=puzzle.deal)), width, 8, style.quiet
    )
    head = set_side_by_side([name, draw_level_stars(style, puzzle.level, 12)], 2, align=0.5)
    if head.width + facts.width + 2 > width:
        return stack_pictures([head, facts, Picture(0, 1.5)])
    aside = Inset(facts, width - facts.width, (head.height - facts.height) / 2)
    return Picture(width, head.height + 1.5, [Inset(head, 0, 0), aside])


def draw_level_stars(style: Style, level: Level, size: float) -> Picture:
    return draw_stars(style, LEVELS.index(level) + 1, style.size(size) * POINT)


def draw_lines(style: Style, count: int, across: int, each: Size) -> Picture:
    """Draw numbered lines, to be read row by row."""
    em, marks = style.size(8) * POINT, list[Mark]()
    for place in range(count):
        x, y = place % across * each.width, (place // across + 1) * each.height
        marks.append(set_text(style, str(place + 1), x, y - 0.6 * em, 8, style.quiet))
        marks.append(Shape(line(x, y, x + each.width - 2, y), None, style.rule, 0.15))
    return Picture(across * each.width, ceil(count / across) * each.height + 1, marks)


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

    sides = dict.fromkeys(
        max(side, 2.8 * style.least_type * POINT) for side in (40, 32, 26, 20, 16)
    )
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
