"""Slides for teaching the rules at the board. Like the rules sheet, they are handed no key."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from kitgen.art.emblems import draw_medallion
from kitgen.art.lettering import draw_to_fit
from kitgen.art.picture import Picture
from kitgen.art.style import Style, Tone
from kitgen.document.blocks import Block, Cell, Columns
from kitgen.document.elements import Decoration, Figure, Lettering, Paragraph, Space, draw_at_width
from kitgen.document.page_frame import text_width
from kitgen.document.sections import Document, FewestPages, Flow, Masthead
from kitgen.printing.paper import Size
from kitgen.puzzle.deal import Lesson
from kitgen.puzzle.game import Game, View
from kitgen.puzzle.presentation import Scene, TaughtRule
from kitgen.puzzle.sheet import ForPlayers, Sheet
from kitgen.puzzle.shuffling import shuffled
from kitgen.puzzle.unit import LessonPlan
from kitgen.sheets.questions import picture_layout
from kitgen.sheets.rule_cards import draw_verdict, judged_figure
from kitgen.wording.language import join_sentences

SCREEN = Size(256, 144)
TEXT, LARGE = 22, 30
PIECES = 40  # points, for the lettering of pictures that have the room
HEIGHTS = (92, 76, 66, 56, 46, 36)  # of a slide's picture, tried in turn until its words fit too
# The size of words beside a deep table, and the most of the width that the table may take.
BESIDE = (TEXT, 0.68), (20, 0.68), (18, 0.68), (18, 0.6), (18, 0.5), (16, 0.5), (14, 0.5)
GAP = 6  # millimetres

Figures = Callable[[float], Sequence[Figure]]  # drawn to fit a height


def write_slides(kit: ForPlayers) -> Document:
    slides = _all_slides(kit.style, kit.game, kit.lesson)
    if kit.lesson_plan:
        slides = _lesson_slides(kit, kit.lesson_plan)
    return kit.make_document(slides)._replace(paper=SCREEN)


SLIDES = Sheet(
    "slides",
    write_slides,
    is_wanted=lambda occasion: occasion.options.slides or occasion.is_a_lesson,
    audience="screen",
)


def list_later_slides(plan: LessonPlan, has_questions: bool) -> list[str]:
    """Name the stages of a lesson that follow its rules. Each has one slide."""
    wanted = {"starter": plan.starter, "play": True, "questions": has_questions}
    return [stage for stage, has in (wanted | {"closing": plan.closing}).items() if has]


def _lesson_slides(kit: ForPlayers, plan: LessonPlan) -> Iterator[Flow]:
    style, game, say, translate = kit.style, kit.game, kit.language.say, kit.language.translate
    title, number = translate(plan.title), say("lesson.number", number=plan.number)
    opening = _list_ways_to_say(style, [translate(plan.today)] if plan.today else [])
    yield Flow(Masthead(translate(plan.unit_title), title, "", number, game.title), opening, title)
    if plan.is_new_game:
        yield from _all_slides(style, game, kit.lesson, pairs=2)
    else:
        yield from _rule_slides(style, game, kit.lesson)
    last_step = "lesson.climb" if kit.rungs else "lesson.write"
    usual_task = [say("lesson.copy"), say("lesson.turns"), say(last_step)]
    words = {
        "starter": [translate(plan.starter.question)] if plan.starter else [],
        "play": [*map(translate, plan.task)] or usual_task,
        "questions": [say("lesson.alone"), say("lesson.tick")],
        "closing": [translate(prompt.question) for prompt in plan.closing],
    }
    for stage in list_later_slides(plan, plan.questions > 0):
        title = say(f"lesson.{stage}")
        if stage == "starter" and plan.starter and (layout := plan.starter.layout):
            figures = partial(_starter_figures, style, game, layout)
            yield _slide(game, title, [Paragraph(words[stage][0], TEXT)], figures)
        else:
            yield Flow(Masthead(game.title, title), _list_ways_to_say(style, words[stage]), title)


def _starter_figures(style: Style, game: Game, layout: str, height: float) -> list[Figure]:
    return [picture_layout(style, game, layout, PIECES, height)]


def _list_ways_to_say(style: Style, lines: Sequence[str]) -> FewestPages:
    """Set a few lines beside the game's emblem, with numbers if there are several."""

    def write(size: float) -> list[Block]:
        blocks: list[Block] = []
        for number, line in enumerate(lines, start=1):
            marker = str(number) if lines[1:] else ""
            blocks += [Space(size / 6), Paragraph(line, size, marker=marker, is_ringed=True)]
        if size < TEXT:
            return blocks
        emblem = Decoration(draw_medallion(style, 54), "centre")
        beside = Columns([blocks, [emblem]], (3, 1), middle=True)
        return [Space(size / 4), beside if blocks else emblem]

    return FewestPages([partial(write, size) for size in (LARGE, 26, TEXT, 18, 14)])


def _rule_slides(style: Style, game: Game, lesson: Lesson) -> Iterator[Flow]:
    language, say, family = style.language, style.language.say, game.family
    goal = family.sentences.goal_words(language, game.rules)
    yield _table_slide(style, game, say("rules.goal"), goal, lesson.finish)
    setup = family.sentences.setup_words(language, game.rules)
    if family.page_choices(game).is_shallow:
        yield _table_slide(style, game, say("rules.setup"), setup, lesson.start)
    else:
        yield _deep_table_slide(style, game, say("rules.setup"), setup, lesson.start)
    for number, rule in enumerate(family.teaching.rules_to_teach(style, game), start=1):
        title, figures = say("slides.rule", number=number), partial(_rule_figures, style, rule)
        yield _slide(game, title, [Paragraph(rule.words, TEXT)], figures)


def _all_slides(style: Style, game: Game, lesson: Lesson, pairs: int = 3) -> Iterator[Flow]:
    language, say, family = style.language, style.language.say, game.family
    yield from _rule_slides(style, game, lesson)
    for scene in _choose_questions(style, game, pairs):
        yield from _question_slides(style, game, scene)
    for number, step in enumerate(lesson.steps, start=1):
        words = family.teaching.step_words(language, game.rules, step)
        if number == 1 and lesson.unlike_start:
            words = join_sentences([say(f"rules.{lesson.unlike_start}"), words])
        figures = partial(_step_figures, style, game, step)
        yield _slide(game, say("slides.move", number=number), [Paragraph(words, TEXT)], figures)
    if lesson.solved is not None:
        yield _table_slide(style, game, say("rules.solved"), "", lesson.solved)


def _slide(game: Game, title: str, words: Sequence[Block], figures: Figures) -> Flow:
    def write(height: float) -> list[Block]:
        cells = [[figure] for figure in figures(height)]
        return [*words, Space(5), Columns(cells)] if cells else [*words]

    attempts = FewestPages([partial(write, height) for height in HEIGHTS])
    return Flow(Masthead(game.title, title), attempts, title)


def _table_slide(style: Style, game: Game, title: str, words: str, view: View) -> Flow:
    def figures(height: float) -> list[Figure]:
        return [game.family.teaching.table_figure(style, game, view, PIECES, height, "centre")]

    return _slide(game, title, [Paragraph(words, TEXT)] if words else [], figures)


def _deep_table_slide(style: Style, game: Game, title: str, words: str, view: View) -> Flow:
    """Set words beside a table that needs the screen's whole height."""
    figure = game.family.teaching.table_figure(style, game, view, PIECES, HEIGHTS[0], "centre")
    width = text_width(SCREEN)

    def write(size: float, share: float) -> list[Block]:
        picture = draw_at_width(figure.drawing, share * width)
        cells: list[Cell] = [[Paragraph(words, size)], [figure._replace(drawing=picture)]]
        pictured = max(picture.width + 0.01, width / 2)
        return [Space(3), Columns(cells, (width - GAP - pictured, pictured), GAP, middle=True)]

    return Flow(
        Masthead(game.title, title), FewestPages([partial(write, *b) for b in BESIDE]), title
    )


def _fit_figure(style: Style, draw: Callable[[float], Picture], height: float, alt: str) -> Figure:
    return Figure(lambda room: draw_to_fit(style, draw, PIECES, room, height), alt, "centre")


def _rule_figures(style: Style, rule: TaughtRule, height: float) -> list[Figure]:
    if rule.figure:
        return [rule.figure(PIECES)]
    room = text_width(SCREEN) / max(1, len(rule.scenes)) - 6
    return [judged_figure(style, s, rule.is_forced, PIECES, 18, room, height) for s in rule.scenes]


def _step_figures(style: Style, game: Game, step: object, height: float) -> list[Figure]:
    return [game.family.teaching.step_figure(style, game, step, PIECES, height, "centre")]


def _choose_questions(style: Style, game: Game, pairs: int) -> list[Scene]:
    """Mix so many moves that are allowed with as many that are not."""
    scenes = game.family.teaching.quiz_scenes(style, game)
    wrong = [scene for scene in scenes if not scene.is_allowed]
    right = [scene for scene in scenes if scene.is_allowed]
    chosen = [*wrong[:pairs], *right[:pairs]]
    # Strict turns, or the same turns for every game, would let the class guess.
    return [chosen[place] for place in shuffled(len(chosen), game.title)]


def _question_slides(style: Style, game: Game, scene: Scene) -> Iterator[Flow]:
    """Ask if a move is allowed, and then say, with the picture in the same place."""
    title = style.language.say("slides.question")

    def figures(tone: Tone, height: float) -> list[Figure]:
        height = min(height, 66)
        return [_fit_figure(style, lambda size: scene.draw(size, tone), height, scene.alt)]

    question = scene.ask() if scene.ask else style.language.say("slides.ask")
    asking: list[Block] = [Paragraph(question, TEXT), Space(11.5)]
    yield _slide(game, title, asking, partial(figures, "accent"))
    verdict = Lettering(draw_verdict(style, scene, 26))
    answer: list[Block] = [verdict, Space(1), Paragraph(scene.explain(), TEXT)]
    yield _slide(game, title, answer, partial(figures, "yes" if scene.is_allowed else "no"))
