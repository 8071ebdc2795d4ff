"""What a family supplies for its puzzles to be put into words, pictured and printed."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from kitgen.art.picture import Picture
from kitgen.art.style import Style, Tone
from kitgen.document.blocks import Block, TableBlock
from kitgen.document.elements import Align, Figure
from kitgen.document.sections import Document
from kitgen.messages import Message
from kitgen.printing.options import PrintOptions
from kitgen.puzzle.deal import Deal, Example, Lesson, Step
from kitgen.puzzle.game import Move, OwnGame, OwnRules, View
from kitgen.puzzle.sheet import ForHost, PrintPlan, Sheet
from kitgen.wording.language import Language

NO_LIMIT = 1e6  # millimetres


class RecordColumn(NamedTuple):
    name: str  # "move" is numbered and "undo" has tick boxes; any other is for writing in
    heading: str
    prompt: str = ""  # what to write there
    share: float = 1  # of the width that the headings leave


class MeasuredRecord(NamedTuple):
    heading: str
    help: Mapping[str, Style]  # how to fill it in, in each language
    table: TableBlock
    least_height: float
    liked_height: float  # with rows a little taller than the least, as a writer would like
    opening_height: float  # that it needs, to start on a page


class Sentences(Protocol):
    """Each of these chooses its sentences from the language's catalogue."""

    def piece_word(self, language: Language, rules: OwnRules, /) -> str: ...

    def goal_words(self, language: Language, rules: OwnRules, /) -> str: ...

    def setup_words(self, language: Language, rules: OwnRules, /) -> str: ...

    def position_alt(self, language: Language, rules: OwnRules, view: View, /) -> str:
        """Give words from which a blind player can set up the position."""

    def line_words(self, language: Language, rules: OwnRules, line: Step, /) -> str:
        """Say a line of a key in full."""

    def short_move(self, language: Language, rules: OwnRules, move: Move, /) -> str:
        """Write a move as a player would."""

    def hints(self, language: Language, rules: OwnRules, key: Sequence[Step], /) -> Sequence[str]:
        """Give three hints, from gentle to telling."""


class Pictures(Protocol):
    """A `size` is that of a picture's lettering, in points. Other lengths are millimetres."""

    def fitted_position(
        self,
        style: Style,
        game: OwnGame,
        view: View,
        size: float,
        width: float,
        /,
        height: float = NO_LIMIT,
        *,
        move: Move | None = None,
    ) -> Picture:
        """Draw a position no larger than this, pointing out the `move` that led to it."""

    def largest_start(self, game: OwnGame, /) -> View:
        """Make up a start that needs as much room as any deal."""


class Scene(NamedTuple):
    """One move on a made-up table, which can give no deal away."""

    draw: Callable[[float, Tone], Picture]  # at a size, with an arrow of a colour
    alt: str
    is_allowed: bool
    explain: Callable[[], str]  # why it is allowed, or why not
    ask: Callable[[], str] | None = None  # in place of "Is this move allowed?"


class TaughtRule(NamedTuple):
    words: str
    scenes: Sequence[Scene] = ()
    is_forced: bool = False  # its scenes are of what a player must do, and not only may
    figure: Callable[[float], Figure] | None = None  # at a size, in place of scenes


class Teaching(Protocol):
    """What the rules sheet and the slides are made of."""

    def rules_to_teach(self, style: Style, game: OwnGame, /) -> Sequence[TaughtRule]: ...

    def quiz_scenes(self, style: Style, game: OwnGame, /) -> Sequence[Scene]:
        """Give moves for a class to judge, the most telling first."""

    def lesson_for(self, rules: OwnRules, example: Example, /) -> Lesson: ...

    def table_figure(
        self, style: Style, game: OwnGame, view: View, size: float, height: float, align: Align, /
    ) -> Figure:
        """Picture a position for someone who has not met the pieces."""

    def step_words(self, language: Language, rules: OwnRules, step: Any, /) -> str: ...

    def step_figure(
        self, style: Style, game: OwnGame, step: Any, size: float, height: float, align: Align, /
    ) -> Figure:
        """Picture one of a lesson's steps, before it is made."""


class Advice(NamedTuple):
    """A section of the host's guide."""

    heading: str
    paragraphs: Sequence[str]
    pictured: tuple[str, Figure] | None = None  # a last paragraph, and its picture


class Materials(Protocol):
    """The things that a game is played with."""

    @property
    def sheets(self) -> Sequence[Sheet[Any]]:
        """Give the family's own sheets, such as its pieces and its mat."""

    def check_fit(self, game: OwnGame, options: PrintOptions, language: Language, /) -> None:
        """Refuse options with which those cannot be printed."""

    def what_is_needed(self, language: Language, rules: OwnRules, /) -> str: ...

    def getting_ready(self, kit: ForHost, /) -> Sequence[Advice]: ...

    def cut_outs_sheet(self, style: Style, game: OwnGame, options: PrintOptions, /) -> Document:
        """Make a booklet's page of small pieces."""

    def record_columns(self, language: Language, game: OwnGame, /) -> Sequence[RecordColumn]: ...


class KeyWriter(NamedTuple):
    """Sets the moves of one file's keys. Each is given the width that it has."""

    whole: Callable[[Deal, float], Iterable[Block]]  # all that follows a deal's hints
    listed: Callable[[Sequence[Step], float], Block]  # a long key, in a class's list
    set_up: Callable[[Deal], Sequence[Block]] = lambda deal: ()  # there, in place of its start


class PageChoices(NamedTuple):
    """Where a game's pages are not as usual. A small puzzle that hides nothing needs none."""

    # The rules sheet and the slides.
    is_narrow: bool = True  # the whole table can be pictured at each move of the example
    is_shallow: bool = True  # and beneath its words on a slide, not beside them
    has_flag: bool = False  # its pictures mark the goal already
    # The goal in words that need no picture, where large print can spare that.
    unpictured_goal: Callable[[Language], str] | None = None
    # The goal and then the rules in a few words each, the weightiest first.
    reminders: Callable[[Style], Sequence[TaughtRule]] | None = None
    # What to do with no move left, given whether the players have their own pieces.
    stuck_words: Callable[[Language, bool], str | None] = lambda language, own_pieces: None

    # The record and the scoreboard.
    start_size: float = 30  # points, for the lettering of the start
    record_rows: int | None = None  # as the author wants them
    # How to write a move, where moves are so short that each needs only a box.
    move_prompt: Callable[[Language], str] | None = None
    has_short_moves: bool = False  # of a few characters each
    longest_game: int = 0  # in moves, where the levels do not tell
    # In place of a list of moves, given the styles, the width and the print options.
    record_table: Callable[[Sequence[Style], float, PrintOptions], MeasuredRecord | None] = (
        lambda styles, width, options: None
    )
    counts_moves: bool = True  # and not the pieces that are left

    # The key and a booklet's answers.
    key_writer: Callable[[Style, PrintOptions], KeyWriter] | None = None
    has_longer_solution: Callable[[Deal], bool] = lambda deal: True
    # Fills a sentence that says what a bare number in a short move means, if any has one.
    explain_numbers: Callable[..., str | None] = lambda language, sentence, **facts: None
    # Where each piece moves once: how many will, and a move as just its piece.
    chain_length: Callable[[View], int] | None = None
    written_move: Callable[[Language, Move], str] | None = None

    # The guide.
    is_always_solvable: bool = False
    pieces_follow_deals: bool = False  # a single kit has only those that its own deals need
    sample_move: Callable[[Language], str | None] = lambda language: None  # to show `mark` by
    print_notices: Callable[[PrintPlan], Iterable[Message]] = lambda plan: ()
