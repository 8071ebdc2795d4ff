"""What a small family supplies. A module with these functions will do for each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from pydantic import Field

from kitgen.activity.schema import Range, TomlTable
from kitgen.art.picture import Picture
from kitgen.art.style import Style, Tone
from kitgen.puzzle.game import Form, Move, OwnRules, Position, Rules
from kitgen.small_puzzles.pool import Pool
from kitgen.wording.language import Language


class DealingTable(TomlTable):
    moves: Range = Field(
        [2, 20], description="The fewest and most moves that a numbered deal takes."
    )

    @property
    def lengths(self) -> range:
        return range(self.moves[0], self.moves[1] + 1)


@dataclass(frozen=True, eq=False, kw_only=True)
class SmallRules(Rules):
    lengths: range  # of numbered deals' shortest keys


class Logic(Protocol):
    """The referee's part. `puzzle.logic.Referee` says what each of these does."""

    def legal_moves(self, rules: OwnRules, position: Position, /) -> Sequence[Move]: ...

    def objection(self, rules: OwnRules, position: Position, move: Move, /) -> str | None: ...

    def after(self, rules: OwnRules, position: Position, move: Move, /) -> Position: ...

    def won(self, rules: OwnRules, position: Position, /) -> bool: ...

    def canonical_form(self, rules: OwnRules, position: Position, /) -> Form: ...


class Text(Protocol):
    """Positions and moves as they are typed. Bad text is a BadInput."""

    def layout_text(self, rules: OwnRules, position: Position, /) -> str: ...

    def parse_layout(self, rules: OwnRules, text: str, /) -> Position:
        """Read a start, and refuse one that the game could never have."""

    def move_text(self, rules: OwnRules, move: Move, /) -> str: ...

    def parse_move(self, rules: OwnRules, text: str, /) -> Move: ...


class Rule(NamedTuple):
    words: str
    tries: Sequence[tuple[Position, Move]] = ()  # to picture it by; the referee judges each
    shows_result: bool = True  # of a move that is allowed


class Words(Protocol):
    def piece_word(self, language: Language, rules: OwnRules, /) -> str: ...

    def goal_words(self, language: Language, rules: OwnRules, /) -> str: ...

    def list_rules(self, language: Language, rules: OwnRules, /) -> Sequence[Rule]: ...

    def position_alt(self, language: Language, rules: OwnRules, position: Position, /) -> str: ...

    def move_words(
        self, language: Language, rules: OwnRules, before: Position, move: Move, /
    ) -> str: ...

    def short_move(self, language: Language, rules: OwnRules, move: Move, /) -> str: ...

    def move_prompt(self, language: Language, rules: OwnRules, /) -> str:
        """Tell a player how to write a move."""

    def stand_in_words(self, language: Language, rules: OwnRules, /) -> str:
        """Say which counters or coins would do in place of the printed pieces."""


class Piece(NamedTuple):
    picture: Picture
    name: str
    is_oblong: bool = True  # so it is cut out along its picture's box, and not round its own edge


class Art(Protocol):
    """Every length follows from `size`, in points, so a mat and its pieces fit at any size."""

    def draw_position(
        self,
        style: Style,
        rules: OwnRules,
        position: Position,
        size: float,
        move: Move | None,
        tone: Tone,
        /,
    ) -> Picture:
        """Draw a position, and point out any move that is about to be tried."""

    def draw_mat(
        self, style: Style, rules: OwnRules, starts: Sequence[Position], size: float, /
    ) -> Picture:
        """Draw a mat on which any of these starts can be played."""

    def list_pieces(
        self, style: Style, rules: OwnRules, starts: Sequence[Position], size: float, /
    ) -> Sequence[Piece]:
        """Give the pieces with which any of these starts can be played."""

    def largest_start(self, rules: OwnRules, /) -> Position: ...


class Dealing(Protocol):
    def make_pool(self, rules: OwnRules, /) -> Pool:
        """List the starts that numbers deal. Once released, that never changes."""


class Parts(NamedTuple):
    logic: Logic
    text: Text
    dealing: Dealing
    words: Words
    art: Art
    has_flag: Callable[[OwnRules], bool] = lambda rules: False  # its pictures mark the goal
    # The goal, where its words say no more than to match a picture.
    pictured_goal: Callable[[OwnRules], Position | None] = lambda rules: None
    is_always_solvable: bool = False
    takes_counters: bool = True  # they fit the places on its mat


def suggest(purpose: str, *lines: str) -> str:
    """Write the comments with which a new variant ends."""
    return "\n# ".join(["", f"{purpose}, take the # off these lines.", *lines])
