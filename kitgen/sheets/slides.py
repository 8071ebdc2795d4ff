"""Slides for teaching the rules at the board. Like the rules sheet, they are handed no key."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from kitgen.art.lettering import draw_to_fit
from kitgen.art.picture import Picture
from kitgen.art.style import Style, Tone
from kitgen.document.blocks import Block, Columns
from kitgen.document.elements import Figure, Lettering, Paragraph, Space
from kitgen.document.page_frame import text_width
from kitgen.document.sections import Document, FewestPages, Flow, Masthead
from kitgen.printing.paper import Size
from kitgen.puzzle.deal import Lesson
from kitgen.puzzle.game import Game, View
from kitgen.puzzle.presentation import Scene, TaughtRule
from kitgen.puzzle.sheet import ForPlayers, Sheet
from kitgen.puzzle.shuffling import shuffled
from kitgen.sheets.rule_cards import draw_verdict, judged_figure
from kitgen.wording.language import join_sentences

SCREEN = Size(256, 144)
TEXT = 22
PIECES = 40  # points, for the lettering of pictures that have the room
HEIGHTS = (92, 76, 66, 56, 46, 36)  # of a slide's picture, tried in turn until its words fit too

Figures = Callable[[float], Sequence[Figure]]  # drawn to fit a height


def write_slides(kit: ForPlayers) -> Document:
    return kit.make_document(_all_slides(kit.style, kit.game, kit.lesson))._replace(paper=SCREEN)


SLIDES = Sheet(
    "slides", write_slides, is_wanted=lambda occasion: occasion.options.slides, audience="screen"
)


def _all_slides(style: Style, game: Game, lesson: Lesson) -> Iterator[Flow]:
    language, say, family = style.language, style.language.say, game.family
    goal = family.sentences.goal_words(language, game.rules)
    yield _table_slide(style, game, say("rules.goal"), goal, lesson.finish)
    setup = family.sentences.setup_words(language, game.rules)
    if family.page_choices(game).is_shallow:
        yield _table_slide(style, game, say("rules.setup"), setup, lesson.start)
    else:  # a deep table needs the whole screen
        yield _slide(game, say("rules.setup"), [Paragraph(setup, TEXT)], lambda _: [])
        yield _table_slide(style, game, say("rules.setup"), "", lesson.start)
    for number, rule in enumerate(family.teaching.rules_to_teach(style, game), start=1):
        title, figures = say("slides.rule", number=number), partial(_rule_figures, style, rule)
        yield _slide(game, title, [Paragraph(rule.words, TEXT)], figures)
    for scene in _choose_questions(style, game):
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


def _fit_figure(style: Style, draw: Callable[[float], Picture], height: float, alt: str) -> Figure:
    return Figure(lambda room: draw_to_fit(style, draw, PIECES, room, height), alt, "centre")


def _rule_figures(style: Style, rule: TaughtRule, height: float) -> list[Figure]:
    if rule.figure:
        return [rule.figure(PIECES)]
    room = text_width(SCREEN) / max(1, len(rule.scenes)) - 6
    return [judged_figure(style, s, rule.is_forced, PIECES, 18, room, height) for s in rule.scenes]


def _step_figures(style: Style, game: Game, step: object, height: float) -> list[Figure]:
    return [game.family.teaching.step_figure(style, game, step, PIECES, height, "centre")]


def _choose_questions(style: Style, game: Game) -> list[Scene]:
    """Mix three moves that are allowed with three that are not."""
    scenes = game.family.teaching.quiz_scenes(style, game)
    wrong = [scene for scene in scenes if not scene.is_allowed]
    right = [scene for scene in scenes if scene.is_allowed]
    chosen = [*wrong[:3], *right[:3]]
    # Strict turns, or the same turns for every game, would let the class guess.
    return [chosen[place] for place in shuffled(len(chosen), game.title)]


def _question_slides(style: Style, game: Game, scene: Scene) -> Iterator[Flow]:
    """Ask if a move is allowed, and then say, with the picture in the same place."""
    title = style.language.say("slides.question")

    def figures(tone: Tone, height: float) -> list[Figure]:
        height = min(height, 66)
        return [_fit_figure(style, lambda size: scene.draw(size, tone), height, scene.alt)]

    asking: list[Block] = [Paragraph(style.language.say("slides.ask"), TEXT), Space(11.5)]
    yield _slide(game, title, asking, partial(figures, "accent"))
    verdict = Lettering(draw_verdict(style, scene, 26))
    answer: list[Block] = [verdict, Space(1), Paragraph(scene.explain(), TEXT)]
    yield _slide(game, title, answer, partial(figures, "yes" if scene.is_allowed else "no"))
