"""What a family supplies for its puzzles to be read, played and solved."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple, Protocol

from kitgen.activity.faults import Faults
from kitgen.activity.schema import ActivityFile
from kitgen.messages import Message, message
from kitgen.puzzle.deal import Outcome
from kitgen.puzzle.game import Form, Game, Move, OwnGame, OwnRules, Position, View
from kitgen.storage.toml_file import Where

Data = dict[str, Any]  # a file, as TOML gives it


class FileFormat(NamedTuple):
    """A family's part of the activity file, and the checks on it."""

    model: type[ActivityFile]  # with the family's own keys added
    rule_keys: tuple[str, ...]  # those of them that change which moves are legal
    # Given the file and its family. It notes every fault, and gives None if it cannot go on.
    resolve_game: Callable[[Any, Any, Faults], Game | None]

    # What `kitgen check` says of a file with no fault, and of whatever in it may be a slip.
    summarise_game: Callable[[OwnGame], Message] = lambda game: message(
        "check.no_faults", title=game.title
    )
    find_oddities: Callable[[OwnRules], Iterable[Message]] = lambda rules: ()
    # Where some tables of a variant do not simply merge with its parent's.
    merged_lists: tuple[str, ...] = ()  # keys whose items are merged one by one
    finish_variant: Callable[[Data, Data, Data], Data] = lambda parent, variant, merged: merged
    path_in_variant: Callable[[Data, Data, Where], Where] = lambda file, merged, where: where
    suggest_changes: Callable[[OwnRules], str] = lambda rules: ""  # comments for a new variant


class Referee(Protocol):
    """The rules. Positions and moves are hashable, and are never changed in place."""

    def arrangements(self, rules: OwnRules, /) -> int:
        """Count the starts that numbers deal."""

    def numbered(self, rules: OwnRules, number: int, /) -> Position:
        """Give the start that a number names. Once released, that never changes."""

    def check_start(self, rules: OwnRules, start: Position, /) -> None:
        """Refuse a typed position that the game could never be in."""

    def legal_moves(self, rules: OwnRules, position: Position, /) -> Sequence[Move]: ...

    def objection(self, rules: OwnRules, position: Position, move: Move, /) -> str | None:
        """Say why a move is illegal, as a key of [objection] in the messages."""

    def after(self, rules: OwnRules, position: Position, move: Move, /) -> Position: ...

    def won(self, rules: OwnRules, position: Position, /) -> bool: ...

    def view(self, rules: OwnRules, position: Position, /) -> View:
        """Leave out whatever is hidden from a player."""

    def canonical_form(self, rules: OwnRules, table: Position | View, /) -> Form: ...


class Notation(Protocol):
    """Positions and moves as typed text and as JSON, and back. Bad text is a BadInput."""

    def layout_text(self, rules: OwnRules, position: Position, /) -> str: ...

    def parse_layout(self, rules: OwnRules, text: str, /, *, is_whole: bool = True) -> Position:
        """Read a start. Only a worked example, which is not `is_whole`, may lack pieces."""

    def move_text(self, rules: OwnRules, move: Move, /) -> str: ...

    def parse_move(self, rules: OwnRules, text: str, /) -> Move: ...

    def position_json(self, rules: OwnRules, position: Position, /) -> Any: ...

    def read_position_json(self, rules: OwnRules, data: Any, /) -> Position: ...

    def move_json(self, rules: OwnRules, move: Move, /) -> dict[str, Any]: ...

    def read_move_json(self, rules: OwnRules, data: Any, /) -> Move: ...


Solve = Callable[[OwnRules, Position, int], Outcome]  # within a bound on positions
# Plays one deal once for each source of chance, and gives the share of the work that got done.
Games = Callable[[OwnRules, Position, Iterable[Random]], Iterator[float]]


class Solver(NamedTuple):
    """A way to find keys. It may use any fast encoding, because the referee replays them."""

    solve: Solve
    quick_solve: Solve  # gives the same key, or gives up; uses no hindsight if it can help it
    simple_games: Games
    tips_games: Games  # as a player who follows the tips would
    effort: int = 1  # what one of its positions counts for against the bound
    # Set where `solve` only plays games out, and so proves no loss.
    search_ending: Solve | None = None
    fewest_moves: Callable[[OwnRules, Position], int] = lambda rules, start: 0  # a lower bound
    known_length: Callable[[OwnRules, Position], int | None] = lambda rules, start: None  # if cheap
    sorts_first_moves: bool = True  # into those that can still win and those that cannot
    orders: int = 1  # how many numbers it takes to deal each arrangement in every order


class FollowedRecord(NamedTuple):
    """A player's record, played as far as it goes."""

    moves: list[Move]  # the legal ones, less any taken back
    positions: list[Position]  # where they lead, and then anywhere else that they could mean
    fault: Message | None = None  # of the first illegal move
    left_over: int = 0  # moves written after the game was won
