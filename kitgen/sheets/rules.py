"""The rules sheet. It is handed a Lesson, which holds nothing hidden and no dealt puzzle."""

from collections.abc import Iterator
from functools import partial
from math import inf

from kitgen.art.lettering import SMALLEST
from kitgen.art.marks import FAT_ARROW, draw_finish_flag
from kitgen.art.paths import path
from kitgen.art.picture import POINT, Picture, Shape, set_side_by_side
from kitgen.art.style import Style
from kitgen.document.blocks import Block, Cell, Columns, Tiles, Together
from kitgen.document.elements import Decoration, Divider, Heading, Paragraph, Space, draw_at_width
from kitgen.document.page_frame import text_width
from kitgen.document.sections import Document, FewestPages, Flow, Masthead
from kitgen.printing.options import LARGE_PRINT, PrintOptions
from kitgen.puzzle.deal import Lesson
from kitgen.puzzle.game import Game
from kitgen.puzzle.presentation import NO_LIMIT
from kitgen.puzzle.sheet import Edition, ForPlayers, Reuse, Sheet, a_copy_for_each_reader
from kitgen.sheets.rule_cards import rule_cards, set_with_pictures
from kitgen.sheets.titles import game_facts
from kitgen.wording.language import Language

# The sizes of the text and of the pictures' lettering, from which the page takes the largest.
SIZES = (
    (15, 20),
    (14, 17),
    (14, 15),
    (13, 14),
    (13, 13),
    (13, 12),
    (12, 11),
    (12, 10),
    (12, 9),
    (12, 8),
)
MOST_ON_LONG_RULES = 14  # points, for pictures: a second page is no reason to spend more toner
LARGE_PICTURES = 1.5, 1.3, 1.15  # beside the size of large print
TALLEST_PICTURE = 150  # millimetres
STEP_GAP = 7  # millimetres
NARROWEST_STEP = 7.2  # ems, for a move of the example
STEP_SHARE = 0.7  # of the size of the other pictures, that a move of the example may shrink to
ARROW = 11  # millimetres, from the start to the goal


def write_rules(kit: ForPlayers) -> Document:
    shared = kit.languages[kit.options.language] if kit.part.is_in_own_language else None
    return kit.make_document([rules_pages(kit.style, kit.game, kit.lesson, kit.options, shared)])


def _shaped_by(edition: Edition) -> list[object]:
    return [edition.source, *edition.example, list(edition.shaping.values()), *edition.wording]


RULES = Sheet(
    "rules",
    write_rules,
    a_copy_for_each_reader,
    audience="players",
    reuse=Reuse("readers", _shaped_by),
)


def rules_pages(
    style: Style, game: Game, lesson: Lesson, options: PrintOptions, shared: Language | None = None
) -> Flow:
    """Write the rules. `shared` is the language of the mat, where that is another."""
    language, width = style.language, text_width(options.paper_size)

    def write(size: float, pictures: float) -> list[Block]:
        blocks: list[Block] = []
        if game.summary:
            blocks.append(Paragraph(game.summary, size, "quiet"))
        if shared and (names := _mat_names(game, language, shared)):
            blocks.append(Paragraph(names, size))
        return [
            *blocks,
            *rules_blocks(style, game, lesson, width, size, pictures, options.own_cards),
        ]

    kind, facts = language.say("sheet.rules"), "" if style.large else game_facts(language, game)
    masthead = Masthead(kind, game.title, facts, goes_on=language.say("rules.overleaf"))
    most = inf if game.rules.kind == "puzzle" else style.size(MOST_ON_LONG_RULES)
    sizes = [(style.size(a), style.size(b)) for a, b in SIZES if b <= most]
    if style.large:
        sizes[:0] = [(style.least_type, share * style.least_type) for share in LARGE_PICTURES]
    return Flow(
        masthead, FewestPages([partial(write, *each) for each in dict.fromkeys(sizes)]), kind
    )


def _mat_names(game: Game, language: Language, shared: Language) -> str:
    """Say what the mat calls each place, for a reader of another language than the mat's."""
    pairs = [
        language.say("rules.also_called", own=language.noun(name), shared=str(shared.noun(name)))
        for name in game.rules.place_names
        if language.noun(name) != shared.noun(name)
    ]
    return language.say("rules.on_the_mat", names=pairs) if pairs else ""


def rules_blocks(
    style: Style,
    game: Game,
    lesson: Lesson,
    width: float,
    size: float,
    pictures: float,
    own_pieces: bool = False,
    is_brief: bool = False,
) -> Iterator[Block]:
    """Compose the rules, for the sheet and the site alike. `pictures` is their lettering's size."""
    language, say, family = style.language, style.language.say, game.family
    yield from _start_and_goal(style, game, lesson, width, size, pictures)
    cards = rule_cards(style, family.teaching.rules_to_teach(style, game), width, size, pictures)
    yield from (Heading(say("rules.moves"), size), cards)
    if is_brief:
        return
    yield from _worked_example(style, game, lesson, width, size, pictures)
    tips = [Paragraph(tip, size, lead=say("rules.tip"), spaced=False) for tip in game.tips]
    if stuck := family.page_choices(game).stuck_words(language, own_pieces):
        tips.append(Paragraph(stuck, size, lead=say("rules.stuck"), spaced=False))
    if tips:
        yield from (Space(1), Divider())
        yield from tips


def _start_and_goal(
    style: Style, game: Game, lesson: Lesson, width: float, size: float, pictures: float
) -> Iterator[Block]:
    """Picture a start and the goal. Small ones stand either side of an arrow, to need no words."""
    language, family, half = style.language, game.family, (width - ARROW) / 2 - 2
    texts: list[list[Heading | Paragraph]] = [
        [Heading(language.say(f"rules.{name}"), size), Paragraph(words(language, game.rules), size)]
        for name, words in (
            ("setup", family.sentences.setup_words),
            ("goal", family.sentences.goal_words),
        )
    ]
    start, goal = (
        family.teaching.table_figure(style, game, view, pictures, TALLEST_PICTURE, "centre")
        for view in (lesson.start, lesson.finish)
    )
    drawn = [draw_at_width(figure.drawing, width) for figure in (start, goal)]
    flag = Picture(0, 0) if family.page_choices(game).has_flag else draw_finish_flag(style, 9)
    if style.large and (goal_alone := family.page_choices(game).unpictured_goal):
        yield from (texts[1][0], Paragraph(goal_alone(language), size))
        yield Together([*set_with_pictures(style, texts[0], [start], width), Space(2.5)])
        return
    if (
        max(picture.width for picture in drawn) + flag.width + 2 > half
        or style.least_type > LARGE_PRINT
    ):
        for text, figure in (texts[1], goal), (texts[0], start):
            # Beside its words a picture can be a little smaller, which saves a wide one many lines.
            beside = draw_at_width(figure.drawing, 0.64 * width)
            if (
                beside.height <= draw_at_width(figure.drawing, width).height
                and beside.width <= 0.64 * width
            ):
                figure = figure._replace(drawing=beside)
            if text is texts[0]:  # with no line between them, two tables read as one
                yield from (Divider(), Space(0.5))
            yield Together([*set_with_pictures(style, text, [figure], width), Space(1)])
        return
    arrow = Picture(
        ARROW, ARROW, [Shape(path(FAT_ARROW, scale=ARROW / 100), style.gold, style.accent)]
    )
    tall = max(picture.height for picture in drawn)
    flagged = goal._replace(drawing=set_side_by_side([drawn[1], flag], 2, align=0.3))
    left: Cell = [start, Space(tall - drawn[0].height), *texts[0]]
    right: Cell = [flagged, Space(tall - drawn[1].height), *texts[1]]
    yield Columns(
        [left, [Space((tall - ARROW) / 2), Decoration(arrow)], right], (half, ARROW + 0.01, half), 2
    )


def _worked_example(
    style: Style, game: Game, lesson: Lesson, width: float, size: float, pictures: float
) -> list[Block]:
    say, teaching = style.language.say, game.family.teaching
    is_narrow = game.family.page_choices(game).is_narrow
    items: list[Cell] = []
    figures = [
        teaching.step_figure(style, game, s, pictures, NO_LIMIT, "start") for s in lesson.steps
    ]
    for number, step in enumerate(lesson.steps, start=1):
        words = teaching.step_words(style.language, game.rules, step)
        text = Paragraph(words, size, marker=str(number), spaced=False)
        items.append([text, Space(1), figures[number - 1]])
    if lesson.solved is not None and is_narrow:
        solved = Paragraph(say("rules.solved"), size, "yes", bold=True, spaced=False)
        figure = teaching.table_figure(style, game, lesson.solved, pictures, NO_LIMIT, "start")
        items.append([solved, Space(1), figure])
    if is_narrow:
        least = game.family.pictures.fitted_position(
            style, game, lesson.start, SMALLEST, width
        ).width
    else:  # fewer moves go in a row, sooner than be much smaller than the rules' pictures
        legible = STEP_SHARE * pictures
        small = (
            teaching.step_figure(style, game, s, legible, NO_LIMIT, "start") for s in lesson.steps
        )
        least = max(draw_at_width(figure.drawing, width).width for figure in small)
    # Words in a narrower place would have a line each.
    least = max(least, NARROWEST_STEP * style.size(size) * POINT)
    fitting = int((width + STEP_GAP) // (least + STEP_GAP))
    fitting = 2 if fitting == 3 and len(items) == 4 else fitting
    across = max(1, min(2 if style.large else 4, fitting, max(3, len(items))))
    title = say("rules.opening" if lesson.solved is None else "rules.example")
    blocks: list[Block] = [Heading(title, size)]
    if lesson.unlike_start:
        blocks.append(Paragraph(say(f"rules.{lesson.unlike_start}"), size, "quiet", leads_on=True))
    blocks.append(Tiles(items, across, gap=STEP_GAP, row_gap=4, aligned=True))
    # Where no page could hold it all, it may as well start on this one.
    tall = sum(draw_at_width(figure.drawing, width).height for figure in figures)
    return blocks if across == 1 and tall > TALLEST_PICTURE else [Together(blocks)]
