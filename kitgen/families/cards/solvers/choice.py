"""Choose a solver by the features of the rules."""

from math import factorial

from kitgen.families.cards.model import Rules
from kitgen.families.cards.rules.symmetry import interchangeable_piles
from kitgen.families.cards.solvers import chain_games, parking_games
from kitgen.families.cards.solvers.general import solver as general
from kitgen.families.cards.solvers.general.encoding import encode
from kitgen.families.cards.solvers.general.scores import fewest_moves
from kitgen.puzzle.caching import cached_on_owner
from kitgen.puzzle.logic import Solver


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
