"""The boards family, as the rest of kitgen sees it."""

from kitgen.puzzle.logic import FileFormat
from kitgen.small_puzzles.family import make_family
from kitgen.small_puzzles.parts import Parts
from . import art, file, notation, wording
from .rules import referee
from .schema import BoardsFile
from .solvers import dealing
from .solvers.search import solver_for
from .teaching import show_ends

FAMILY = make_family(
    FileFormat(
        BoardsFile,
        ("board", "pieces", "goal"),
        file.resolve_game,
        finish_variant=file.finish_variant,
        suggest_changes=file.suggest_changes,
    ),
    Parts(referee, notation, dealing, wording, art, art.has_flag),
    solver_for,
    show_ends,
)
