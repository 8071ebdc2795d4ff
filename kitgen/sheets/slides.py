"""Slides for teaching the rules at the board. Like the rules sheet, they are handed no key."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from kitgen.art.fitting import fitted
from kitgen.art.picture import Picture
from kitgen.art.style import Style, Tone, hosts_style
from kitgen.document.blocks import Block, Columns, Figure, Lettering, Paragraph, Space
from kitgen.document.sections import Document, FewestPages, Flow, Masthead
from kitgen.families.cards.model import Game
from kitgen.families.cards.rules.view import View
from kitgen.families.cards.sheets.rule_figures import (
    judged_alt,
    judged_picture,
    order_figure,
    scene_picture,
    step_figure,
    table_figure,
    verdict_picture,
)
from kitgen.families.cards.teaching.lesson import Lesson, ShownMove
from kitgen.families.cards.teaching.rule_list import Rule, Topic, rule_list
from kitgen.families.cards.teaching.scenes import scenes
from kitgen.families.cards.wording.alt_text import move_alt
from kitgen.families.cards.wording.game_wording import GameWording
from kitgen.families.cards.wording.goal_and_setup import goal_words, setup_words
from kitgen.families.cards.wording.names import step_words
from kitgen.families.cards.wording.reasons import reason_words
from kitgen.families.cards.wording.rule_sentences import rule_words
from kitgen.printing.options import PrintOptions
from kitgen.printing.paper import Size
from kitgen.puzzle.shuffling import shuffled
from kitgen.sheets.titles import sheet_title
from kitgen.wording.language import Language, join_sentences

SCREEN = Size(256, 144)
TEXT = 22
CARDS = 40  # points, for the lettering of pictures that have the room
HEIGHTS = (92, 76, 66, 56, 46, 36)  # of a slide's picture, tried in turn until its words fit too
_QUIZZED = (
    Topic.BUILD,
    Topic.REMOVE,
    Topic.COVERED,
    Topic.FOUNDATION,
    Topic.EMPTY,
    Topic.RUN,
    Topic.LIFT,
    Topic.ENDS,
    Topic.CELL,
)

Pictures = Callable[[float], Sequence[Figure]]  # drawn to suit a height


def slides_sheet(game: Game, lesson: Lesson, options: PrintOptions, language: Language) -> Document:
    style = hosts_style(options, language)
    title = sheet_title(style, game, language.say("sheet.slides"))
    return Document(title, style, SCREEN, list(_slides(style, game, lesson)))


def _slides(style: Style, game: Game, lesson: Lesson) -> Iterator[Flow]:
    rules, language, say = game.rules, style.language, GameWording(style.language, game.rules)

    def table(title: str, words: str, view: View) -> Flow:
        return _slide(
            game,
            title,
            [Paragraph(words, TEXT)] if words else [],
            lambda tall: [table_figure(style, game, view, CARDS, tall, "centre")],
        )

    yield table(say("rules.goal"), goal_words(say), lesson.finish)
    if len(game.mat) == 1:
        yield table(say("rules.setup"), setup_words(say), lesson.start)
    else:  # a deep table needs the whole screen
        yield _slide(game, say("rules.setup"), [Paragraph(setup_words(say), TEXT)], lambda _: [])
        yield table(say("rules.setup"), "", lesson.start)
    for number, rule in enumerate(rule_list(rules), start=1):
        words = Paragraph(rule_words(language, rules, rule), TEXT)
        yield _slide(
            game,
            say("slides.rule", number=number),
            [words],
            partial(_rule_figures, style, game, rule),
        )
    for shown in _questions(game):
        yield from _question(style, game, shown)
    for number, step in enumerate(lesson.steps, start=1):
        unlike = lesson.unlike_start and number == 1 and say(f"rules.{lesson.unlike_start}")
        words = Paragraph(join_sentences([unlike or None, step_words(language, rules, step)]), TEXT)
        yield _slide(
            game,
            say("slides.move", number=number),
            [words],
            partial(_step_figures, style, game, step),
        )
    if lesson.solved:
        yield table(say("rules.solved"), "", lesson.solved)


def _slide(game: Game, title: str, words: Sequence[Block], pictures: Pictures) -> Flow:
    def write(tall: float) -> list[Block]:
        cells = [[figure] for figure in pictures(tall)]
        return [*words, Space(5), Columns(cells)] if cells else [*words]

    attempts = FewestPages([partial(write, tall) for tall in HEIGHTS])
    return Flow(Masthead(game.title, title), attempts, title)


def _fitting(style: Style, draw: Callable[[float], Picture], tall: float, alt: str) -> Figure:
    return Figure(lambda room: fitted(style, draw, CARDS, room, tall), alt, "centre")


def _rule_figures(style: Style, game: Game, rule: Rule, tall: float) -> list[Figure]:
    if rule.topic is Topic.ORDER:
        return [order_figure(style, game, CARDS, "centre")]
    return [
        _fitting(
            style,
            partial(judged_picture, style, game, shown, rule.is_forced, words=18),
            tall,
            judged_alt(style, game, shown, rule.is_forced),
        )
        for shown in scenes(game.rules, rule)
    ]


def _step_figures(style: Style, game: Game, step: ShownMove, tall: float) -> list[Figure]:
    return [step_figure(style, game, step, CARDS, tall, "centre")]


def _questions(game: Game) -> list[ShownMove]:
    """Mix moves that are allowed with moves that are not, with other cards than the rules had."""
    quizzed = sorted(
        (r for r in rule_list(game.rules) if r.topic in _QUIZZED),
        key=lambda r: _QUIZZED.index(r.topic),
    )
    moves = list(dict.fromkeys(m for rule in quizzed for m in scenes(game.rules, rule, True)))
    wrong, right = ([m for m in moves if bool(m.objection) is broken] for broken in (True, False))
    # Strict turns, or the same turns for every game, would let the class guess.
    chosen = [*wrong[:3], *right[:3]]
    return [chosen[place] for place in shuffled(len(chosen), game.title)]


def _question(style: Style, game: Game, shown: ShownMove) -> Iterator[Flow]:
    language, rules = style.language, game.rules
    title, alt = language.say("slides.question"), move_alt(language, rules, shown)

    def picture(tone: Tone, tall: float) -> list[Figure]:
        return [
            _fitting(
                style, partial(scene_picture, style, game, shown, tone=tone), min(tall, 66), alt
            )
        ]

    asking: list[Block] = [Paragraph(language.say("slides.ask"), TEXT), Space(11.5)]
    yield _slide(game, title, asking, partial(picture, "accent"))
    verdict = Lettering(verdict_picture(style, shown, 26))
    why = Paragraph(reason_words(language, rules, shown, pictured=True), TEXT)
    yield _slide(
        game, title, [verdict, Space(1), why], partial(picture, "no" if shown.objection else "yes")
    )
