"""Choose a solver by the features of the rules."""

from math import factorial

from kitgen.puzzle.caching import cached_on_owner
from kitgen.puzzle.logic import Solver
from ..model import Rules
from ..rules.symmetry import interchangeable_piles
from . import chain_games, parking_games
from .general import solver as general
from .general.encoding import encode
from .general.scores import fewest_moves


@cached_on_owner
def solver_for(rules: Rules) -> Solver:
    own = next(each for each in (parking_games, chain_games, general) if each.supports(rules))
    piles = tuple(pile.index for pile in rules.piles if pile.deal == "scatter")
    return Solver(
        own.solve,
        own.quick_solve,
        own.simple_games,
        own.tips_games,
        own.EFFORT,
        search_ending=None if own is general else general.solve,
        fewest_moves=lambda rules, start: fewest_moves(rules, encode(rules, start)),
        orders=1 if piles in interchangeable_piles(rules) else factorial(len(piles)),
    )
