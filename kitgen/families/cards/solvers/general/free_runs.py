"""Leave out moves that can wait, in games like Klondike where any part of a run can move.

Part of a run need move only to let the card beneath it go home (Blake and Gent prove this).
A card of a stock that can be gone through at will need come down only to have another put on it.
"""

from typing import NamedTuple

from kitgen.puzzle.caching import cached_on_owner
from ...model import Pile, Rules
from ...rules.pile_roles import features_used
from .encoding import Memo, encode_rules

# A game with any other feature gets none of this.
FEATURES = {
    *("deal", "face_down", "take", "sources", "empty", "suits", "refill", "lowest", "goal.empty"),
    *("hidden", "turns_onto", "turn", "redeals"),
}


class FreeRuns(NamedTuple):
    columns: tuple[Pile, ...]
    homes: tuple[int, ...]
    heaps: tuple[Pile, ...]  # all but the homes and the talon
    lifts: Memo[bytes, tuple[tuple[int, int], ...]]
    store: int | None  # the waste, if each of the talon's cards can always be turned to
    come_back: bool  # from the homes
    refills: bool
    order_is_free: bool  # two states with the same runs' bottom cards win or lose alike


@cached_on_owner
def find_free_runs(rules: Rules) -> FreeRuns | None:
    game, stock, waste = encode_rules(rules), rules.stock, rules.waste
    takers = [pile for pile in rules.piles if pile.sources]
    columns = tuple(pile for pile in takers if pile.index in rules.goal.piles)
    homes = [pile for pile in takers if pile not in columns]
    if not (columns and features_used(rules) <= FEATURES and rules.deck.copies == 1):
        return None
    rule, on_table = columns[0].rule, {pile.index for pile in columns}
    if not (
        columns == rules.kinds[rule.name]
        and (rule.take, rule.build.rank, rule.build.wrap) == ("run", "down", False)
        and rule.name in rule.sources
        and not rule.suits
        and all(_is_plain_home(home, on_table) for home in homes)
        and all(pile in homes or pile.index in rules.goal.piles for pile in rules.piles)
        and not any(pile.refill in on_table for pile in rules.piles)
        and all(p.rule.take == "top" for p in rules.piles if p not in columns)
        and (not stock or game.turns_freely)
    ):
        return None
    is_store = stock and waste and (stock.rule.turn, stock.rule.redeals) == (1, "unlimited")
    come_back = any(home.index in rules.givers for home in homes)
    lifts = next(source.lifts for source in game.sources if source.pile is columns[0])
    return FreeRuns(
        columns,
        tuple(home.index for home in homes),
        tuple(pile for pile in rules.piles if pile not in (*homes, stock, waste)),
        lifts,
        waste.index if waste and is_store else None,
        come_back,
        refills=rule.refill is not None,
        order_is_free=not (come_back and rule.empty == "any"),
    )


def _is_plain_home(home: Pile, on_table: set[int]) -> bool:
    build = home.rule.build
    in_order = (build.rank, build.suit, build.wrap, home.first_rank) == ("up", "same", False, 1)
    return in_order and home.sources >= on_table and home.refill is None
