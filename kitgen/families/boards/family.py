"""The boards family, as the rest of kitgen sees it."""

from collections.abc import Iterator

from kitgen.messages import Message, message
from kitgen.puzzle.logic import FileFormat
from kitgen.small_puzzles.family import make_family
from kitgen.small_puzzles.parts import Parts
from . import art, file, notation, wording
from .model import Board, Rules
from .questions import QUESTIONING
from .rules import referee
from .schema import BoardsFile
from .solvers import dealing
from .solvers.search import solve, solver_for
from .teaching import picture_goal

USUAL_BOUND = 40_000


def find_oddities(rules: Rules) -> Iterator[Message]:
    if why := solve(rules, rules.usual, USUAL_BOUND).why:
        yield message("board.usual_impossible", why=why)


def show_ends(rules: Rules, start: Board, end: Board) -> tuple[Board, Board]:
    """Picture the usual start and its goal, unless that start is impossible."""
    goal = picture_goal(rules) or end
    if any(find_oddities(rules)):
        return start, end if rules.goal.order else goal
    return rules.usual, goal


FAMILY = make_family(
    FileFormat(
        BoardsFile,
        ("board", "pieces", "goal"),
        file.resolve_game,
        find_oddities=find_oddities,
        finish_variant=file.finish_variant,
        suggest_changes=file.suggest_changes,
    ),
    Parts(referee, notation, dealing, wording, art, art.has_flag, wording.find_pictured_goal),
    solver_for,
    QUESTIONING,
    show_ends,
)
