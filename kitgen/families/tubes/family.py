"""The tubes family, as the rest of kitgen sees it."""

from kitgen.puzzle.logic import FileFormat, Solver
from kitgen.small_puzzles.family import make_family
from kitgen.small_puzzles.parts import Parts
from kitgen.small_puzzles.solving import play_wandering
from . import art, model, notation, rules, wording
from .questions import QUESTIONING
from .solvers import count_misplaced, solve

SOLVER = Solver(
    solve,
    solve,
    play_wandering,
    play_wandering,
    fewest_moves=count_misplaced,
    sorts_first_moves=False,
)
FAMILY = make_family(
    FileFormat(
        model.TubesFile, ("tubes",), model.resolve_game, suggest_changes=model.suggest_changes
    ),
    Parts(rules, notation, rules, wording, art),
    lambda rules: SOLVER,
    QUESTIONING,
)
