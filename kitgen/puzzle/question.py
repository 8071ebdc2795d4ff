"""A question as a value, and what a family may add so that more kinds can be asked of it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, get_args

from kitgen.activity.level import Level
from kitgen.messages import Message
from kitgen.puzzle.caching import cached_on_owner
from kitgen.puzzle.game import Form, Move, OwnRules, Position, Rules
from kitgen.wording.language import Language

Kind = Literal["allowed", "mistake", "result", "best", "fewest", "impossible", "pattern"]
KINDS: tuple[Kind, ...] = get_args(Kind)
PICTURED: tuple[Kind, ...] = "result", "impossible"  # their choices are layouts
COUNTED: tuple[Kind, ...] = "fewest", "pattern"  # and theirs numbers; the rest have moves
LETTERS = "ABCD"
MOST_ON_A_SHEET = 12  # of a pupil in a class


@dataclass(frozen=True)
class Asked:
    """All that a player sees of a question. Positions and moves are text, as classes store them."""

    kind: Kind
    level: Level
    layout: str
    choices: tuple[str, ...]
    moves: tuple[str, ...] = ()
    growth: str = ""  # a pattern's name
    table: tuple[tuple[int, int], ...] = ()  # its sizes so far, and the fewest moves of each


@dataclass(frozen=True)
class Question:
    """A question with its answer, so it is never handed to a player's sheet."""

    asked: Asked
    answer: int  # its place among the choices
    afters: tuple[str | None, ...]  # the layout of each choice
    beliefs: tuple[str, ...]  # what each wrong choice suggests, as a key of [belief]
    key: tuple[str, ...] = ()  # a shortest way to win, where that is the proof
    proof: str = ""  # a key of [proof], where a position is impossible
    facts: Mapping[str, int | str] = field(default_factory=dict, hash=False)  # for that

    @property
    def letter(self) -> str:
        return LETTERS[self.answer]


QuestionSet = tuple[Question, ...]  # those of one sheet


@cached_on_owner
def read_layout(rules: Rules, layout: str) -> Position:
    return rules.family.notation.parse_layout(rules, layout, is_whole=False)


class Slip(NamedTuple):
    """A move that breaks just one rule, and what it would make if nobody noticed."""

    move: Move
    after: Position
    belief: str


class Misplay(NamedTuple):
    """What a legal move makes for someone who has misunderstood it."""

    after: Position
    belief: str


class Growth(NamedTuple):
    """One puzzle at each of several sizes."""

    name: str
    label: Callable[[Language], str]  # of the sizes
    # From size 1: the tables of the activity file that change, and the layout.
    sizes: Sequence[tuple[Mapping[str, Any], str]]
    pictured: str  # the layout of one size, under the game's own rules


class Questioning(NamedTuple):
    """With none of these, a family gets questions on results, best moves, and fewest moves."""

    list_slips: Callable[[OwnRules, Position], Iterable[Slip]] = lambda rules, position: ()
    list_misplays: Callable[[OwnRules, Position, Move], Iterable[Misplay]] = (
        lambda rules, position, move: ()
    )
    # Positions that look like a solvable one, and may be impossible though no move leads to them.
    list_suspects: Callable[[OwnRules, Position], Iterable[Position]] = lambda rules, position: ()
    list_growths: Callable[[OwnRules], Sequence[Growth]] = lambda rules: ()
    lengths_vary: Callable[[OwnRules], bool] = lambda rules: True  # among one start's solutions
    # A reason why a position is impossible that needs no search.
    find_invariant: Callable[[OwnRules, Position], Message | None] = lambda rules, position: None
    # A move in words that do not tell whether it is legal, if not as the key has it in short.
    write_move: Callable[[Language, OwnRules, Move], str] | None = None
    explain_slip: Callable[[Language, OwnRules, Position, Move], str] | None = None


def list_asked_positions(rules: Rules, sets: Iterable[QuestionSet]) -> Iterator[Form]:
    for question in (question for each in sets for question in each):
        yield rules.family.referee.canonical_form(rules, read_layout(rules, question.asked.layout))


def find_growth(rules: Rules, name: str) -> Growth:
    return next(each for each in rules.family.questioning.list_growths(rules) if each.name == name)
