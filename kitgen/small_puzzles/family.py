"""Make a whole `Family` of a small puzzle's parts."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, cast

from kitgen.art.style import Style
from kitgen.errors import bad_input
from kitgen.messages import FieldName, Message, message
from kitgen.puzzle.deal import Step
from kitgen.puzzle.family import Family
from kitgen.puzzle.game import Game, Move, OwnRules, Position, Rules
from kitgen.puzzle.logic import FileFormat, Solver
from kitgen.puzzle.presentation import PageChoices, TaughtRule
from kitgen.puzzle.question import Questioning
from kitgen.puzzle.sheet import PrintPlan
from kitgen.small_puzzles.equipment import Equipment
from kitgen.small_puzzles.figures import Figures, ShowEnds
from kitgen.small_puzzles.parts import Parts, SmallRules, Text, Words
from kitgen.small_puzzles.solving import pool_of
from kitgen.wording.language import Language, join_sentences

LONGEST_LAYOUT = 1000  # characters
MOST_HINTED = 5  # moves
FOR_CARDS = "bleed", "fold", "dealing_order"


class _Referee:
    def __init__(self, parts: Parts) -> None:
        logic, self._dealing = parts.logic, parts.dealing
        self.legal_moves, self.objection = logic.legal_moves, logic.objection
        self.after, self.won, self.canonical_form = logic.after, logic.won, logic.canonical_form

    def arrangements(self, rules: Rules) -> int:
        return len(pool_of(self._dealing, rules).starts)

    def numbered(self, rules: Rules, number: int) -> Position:
        return pool_of(self._dealing, rules).deal(number)

    def check_start(self, rules: Rules, start: Position) -> None:
        """Reading a layout has checked it already."""

    def view(self, rules: Rules, position: Position) -> Position:
        return position


class _Notation:
    """JSON holds the same text that people type."""

    def __init__(self, text: Text) -> None:
        self._text = text
        self.layout_text = self.position_json = text.layout_text
        self.move_text, self.parse_move = text.move_text, text.parse_move
        self.read_position_json = self.parse_layout

    def parse_layout(self, rules: Rules, text: str, /, *, is_whole: bool = True) -> Position:
        if len(text) > LONGEST_LAYOUT:
            raise bad_input("layout.too_long", most=LONGEST_LAYOUT)
        return self._text.parse_layout(rules, text)

    def move_json(self, rules: Rules, move: Move) -> dict[str, Any]:
        return {"text": self.move_text(rules, move)}

    def read_move_json(self, rules: Rules, data: Any) -> Move:
        return self.parse_move(rules, data["text"])


class _Sentences:
    def __init__(self, words: Words) -> None:
        self._words = words
        self.piece_word, self.goal_words = words.piece_word, words.goal_words
        self.position_alt, self.short_move = words.position_alt, words.short_move

    def setup_words(self, language: Language, rules: Rules) -> str:
        return language.say("small.setup")

    def line_words(self, language: Language, rules: Rules, line: Step) -> str:
        return self._words.move_words(language, rules, line.before, line.move)

    def hints(self, language: Language, rules: Rules, key: Sequence[Step]) -> list[str]:
        say, told = language.say, key[: min(MOST_HINTED, max(2, len(key) // 2))]
        moves = [self.line_words(language, rules, step) for step in told]
        # The last move is all of a key that a player's page may show, and then not of a key of one.
        last = self.short_move(language, rules, key[-1].move)
        gentle = (
            say("small.hint_end", count=len(key), move=last) if key[1:] else say("small.hint_one")
        )
        return [gentle, say("small.hint_first", move=moves[0]), say("hint.opening", moves=moves)]


def _note_unused_options(plan: PrintPlan) -> Iterator[Message]:
    if names := [FieldName(name) for name in FOR_CARDS if getattr(plan[0].options, name)]:
        yield message("small.unused", names=names)


def _explain_slip(language: Language, rules: Rules, position: Position, move: Move) -> str:
    return language.say(f"why.{rules.family.referee.objection(rules, position, move)}")


def make_family(
    file: FileFormat,
    parts: Parts,
    solver_for: Callable[[OwnRules], Solver],
    questioning: Questioning,
    show_ends: ShowEnds = lambda rules, start, end: (start, end),
) -> Family:
    figures = Figures(parts, show_ends)

    def choose_pages(game: Game) -> PageChoices:
        def find_sample(language: Language) -> Move:
            """Take the first move that the rules picture, which is of no deal."""
            rules = parts.words.list_rules(language, game.rules)
            return next(move for rule in rules for _, move in rule.tries)

        def write_prompt(language: Language) -> str:
            how = parts.words.move_prompt(language, game.rules)
            move = parts.words.short_move(language, game.rules, find_sample(language))
            return join_sentences(
                [how, None if move in how else language.say("small.like", move=move)]
            )

        def list_reminders(style: Style) -> list[TaughtRule]:
            goal = TaughtRule(parts.words.goal_words(style.language, game.rules))
            if (finish := parts.pictured_goal(game.rules)) is not None:
                draw = partial(figures.make_figure, style, game, finish, height=60, align="centre")
                goal = goal._replace(figure=draw)
            return [goal, *figures.rules_to_teach(style, game)]

        return PageChoices(
            reminders=list_reminders,
            stuck_words=lambda language, own_pieces: language.say("small.stuck"),
            has_flag=parts.has_flag(game.rules),
            start_size=42,
            is_always_solvable=parts.is_always_solvable,
            move_prompt=write_prompt,
            longest_game=cast(SmallRules, game.rules).lengths[-1],
            key_writer=partial(figures.make_key_writer, game),
            has_short_moves=True,
            pieces_follow_deals=True,
            sample_move=lambda language: parts.text.move_text(game.rules, find_sample(language)),
            print_notices=_note_unused_options,
        )

    return Family(
        file,
        _Referee(parts),
        _Notation(parts.text),
        _Sentences(parts.words),
        figures,
        figures,
        Equipment(parts),
        page_choices=choose_pages,
        solver_for=solver_for,
        questioning=questioning._replace(explain_slip=questioning.explain_slip or _explain_slip),
    )
