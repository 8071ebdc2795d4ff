"""Picture a small puzzle: its positions, its rules, its example and its keys."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from kitgen.art.lettering import SMALLEST, draw_to_fit
from kitgen.art.marks import FAT_ARROW
from kitgen.art.paths import path
from kitgen.art.picture import POINT, Picture, Shape, set_side_by_side
from kitgen.art.style import Style, Tone
from kitgen.document.blocks import PANEL_PADDING, Block, Cell, Tiles
from kitgen.document.elements import Align, Figure, Heading, Paragraph, Space
from kitgen.printing.options import LARGE_PRINT, PrintOptions
from kitgen.printing.paper import Size
from kitgen.puzzle.deal import Deal, Example, Lesson, Step, replay_deal
from kitgen.puzzle.game import Game, Move, OwnRules, Position, Rules
from kitgen.puzzle.presentation import NO_LIMIT, KeyWriter, Scene, TaughtRule
from kitgen.sheets.key_parts import SIZE, short_moves
from kitgen.small_puzzles.drawing import hold_ink
from kitgen.small_puzzles.parts import Parts, Rule
from kitgen.wording.language import Language, join_sentences

KEY_GAP = 3
LIKED = Size(17, 7)  # ems, for a picture of a whole position
# Given the worked example's start and end, the two that stand for any start and for the goal.
ShowEnds = Callable[[OwnRules, Position, Position], tuple[Position, Position]]


class ShownMove(NamedTuple):
    """A move of the worked example."""

    before: Position
    move: Move


def fit_drawing(
    style: Style, draw: Callable[[Style, float], Picture], size: float, width: float, height: float
) -> Picture:
    """Draw as large as fits. Where no page is wide enough, very large lettering gives way."""
    picture = draw_to_fit(style, partial(draw, style), size, width, height)
    while picture.width > width and style.least_type > LARGE_PRINT:
        style = style._replace(least_type=style.least_type - 1)
        picture = draw(style, style.least_type)
    if picture.width > width and style.large:  # the places can close in a little on their lettering
        picture = draw(style, style.least_type * max(0.85, 0.99 * width / picture.width))
    return picture


@dataclass(frozen=True)
class Figures:
    """A family's `Pictures` and its `Teaching`."""

    parts: Parts
    show_ends: ShowEnds

    def fitted_position(
        self,
        style: Style,
        game: Game,
        view: Position,
        size: float,
        width: float,
        /,
        height: float = NO_LIMIT,
        *,
        move: Move | None = None,
    ) -> Picture:
        """Here a `move` is one that is about to be made."""

        def draw(style: Style, points: float) -> Picture:
            return hold_ink(
                self.parts.art.draw_position(style, game.rules, view, points, move, "accent")
            )

        return fit_drawing(style, draw, size, width, height)

    def largest_start(self, game: Game) -> Position:
        return self.parts.art.largest_start(game.rules)

    def rules_to_teach(self, style: Style, game: Game) -> list[TaughtRule]:
        return [
            TaughtRule(
                rule.words, list(self._make_scenes(style, game.rules, rule, rule.shows_result))
            )
            for rule in self.parts.words.list_rules(style.language, game.rules)
        ]

    def quiz_scenes(self, style: Style, game: Game) -> list[Scene]:
        rules = self.parts.words.list_rules(style.language, game.rules)
        return [s for rule in rules for s in self._make_scenes(style, game.rules, rule, False)]

    def _make_scenes(
        self, style: Style, rules: Rules, rule: Rule, shows_result: bool
    ) -> Iterator[Scene]:
        logic, words, art = self.parts.logic, self.parts.words, self.parts.art
        language = style.language

        def draw(
            before: Position, move: Move, is_allowed: bool, size: float, tone: Tone
        ) -> Picture:
            tried = hold_ink(art.draw_position(style, rules, before, size, move, tone))
            # Large type leaves no room for the result, which the words give too.
            # In a move that is only being asked about, it would give the answer away.
            if not (is_allowed and shows_result) or style.large or tone == "accent":
                return tried
            result = art.draw_position(
                style, rules, logic.after(rules, before, move), size, None, tone
            )
            em = size * POINT
            arrow = Picture(
                em, em, [Shape(path(FAT_ARROW, scale=em / 100), style.gold, style.quiet)]
            )
            return set_side_by_side([tried, arrow, result], 0.3 * em, align=0.5)

        for before, move in rule.tries:
            objection = logic.objection(rules, before, move)
            why = language.say(f"why.{objection}") if objection else rule.words
            alts = (
                words.position_alt(language, rules, before),
                words.move_words(language, rules, before, move),
            )
            yield Scene(
                partial(draw, before, move, not objection),
                join_sentences(alts),
                not objection,
                partial(str, why),
            )

    def lesson_for(self, rules: Rules, example: Example) -> Lesson:
        steps = replay_deal(rules, example.deal)
        start, finish = self.show_ends(rules, example.deal.start, steps[-1].after)
        solved = steps[-1].after if example.shown == len(steps) else None
        shown = tuple(ShownMove(step.before, step.move) for step in steps[: example.shown])
        return Lesson(start, finish, shown, solved)

    def make_figure(
        self,
        style: Style,
        game: Game,
        view: Position,
        size: float,
        height: float,
        align: Align,
        move: Move | None = None,
    ) -> Figure:
        draw = partial(self.fitted_position, style, game, view, size, height=height, move=move)
        return Figure(draw, self.parts.words.position_alt(style.language, game.rules, view), align)

    def _enlarge(self, style: Style, game: Game, view: Position, size: float) -> float:
        """Give a size at which a position that is only a few pieces is not lost on its page."""
        drawn = self.parts.art.draw_position(style, game.rules, view, size, None, "accent")
        spare = min(LIKED.width / drawn.width, LIKED.height / drawn.height) * size * POINT
        return size * min(1.7, max(1, spare))

    def table_figure(
        self, style: Style, game: Game, view: Position, size: float, height: float, align: Align
    ) -> Figure:
        return self.make_figure(
            style, game, view, self._enlarge(style, game, view, size), height, align
        )

    def step_words(self, language: Language, rules: Rules, step: ShownMove | Step) -> str:
        return self.parts.words.move_words(language, rules, step.before, step.move)

    def step_figure(
        self, style: Style, game: Game, step: ShownMove, size: float, height: float, align: Align
    ) -> Figure:
        size = self._enlarge(style, game, step.before, size)
        return self.make_figure(style, game, step.before, size, height, align, step.move)

    def make_key_writer(self, game: Game, style: Style, options: PrintOptions) -> KeyWriter:
        """Picture each move as it is about to be made, and then the end."""
        say = style.language.say

        def write_whole(deal: Deal, width: float) -> list[Block]:
            steps = replay_deal(game.rules, deal)
            size = 14 if len(steps) < 9 else SMALLEST
            items: list[Cell] = []
            for step in steps:
                words = self.step_words(style.language, game.rules, step)
                figure = self.make_figure(
                    style, game, step.before, size, NO_LIMIT, "centre", step.move
                )
                items.append([Paragraph(words, SIZE, marker=str(step.number)), figure])
            end = self.make_figure(style, game, steps[-1].after, size, NO_LIMIT, "centre")
            items.append([Paragraph(say("rules.solved"), SIZE, "yes", bold=True), end])
            least = self.fitted_position(style, game, deal.start, SMALLEST, width).width
            fitting = int((width + KEY_GAP) // (least + KEY_GAP + 2 * PANEL_PADDING))
            across = max(1, min(fitting, 3 if len(steps) < 9 else 4))
            tiles = Tiles(items, across, KEY_GAP, KEY_GAP, panel="rule", aligned=True)
            return [Heading(say("key.moves"), SIZE), Space(1), tiles]

        def list_moves(steps: Sequence[Step], width: float) -> Block:
            moves = short_moves(style, game, steps)
            return Tiles([[move] for move in moves], max(1, int(width // 24)), downward=True)

        return KeyWriter(write_whole, list_moves)
