"""The jugs family, as the rest of kitgen sees it."""

from kitgen.puzzle.logic import FileFormat
from kitgen.small_puzzles.family import make_family
from kitgen.small_puzzles.parts import Parts
from kitgen.small_puzzles.solving import make_plain_solver
from . import art, model, notation, rules, wording
from .questions import QUESTIONING

SOLVER = make_plain_solver(rules, rules.find_invariant)
FAMILY = make_family(
    FileFormat(
        model.JugsFile, ("jugs",), model.resolve_game, suggest_changes=model.suggest_changes
    ),
    Parts(rules, notation, rules, wording, art, has_flag=lambda rules: True),
    lambda rules: SOLVER,
    QUESTIONING,
)
