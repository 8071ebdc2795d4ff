"""Recognise a game like Klondike, in which any part of a run can move and many moves can wait.

Part of a run need move only to let the card beneath it go home (Blake and Gent prove this).
A card of a stock that can be gone through at will need come out only to have another put on it.
"""

from typing import NamedTuple

from kitgen.puzzle.caching import cached_on_owner
from ...model import Pile, Rules
from ...rules.pile_roles import features_used
from .codes import Memo
from .encoding import encode_rules

# A game with any other feature gets none of this.
FEATURES = {
    *("deal", "face_down", "take", "sources", "empty", "suits", "refill", "lowest", "goal.empty"),
    *("hidden", "turns_onto", "turn", "redeals"),
}
MOST_CHAINS = 2**13  # of talon cards that may come out one on another, as in Klondike


class FreeRuns(NamedTuple):
    columns: tuple[Pile, ...]
    homes: tuple[int, ...]
    heaps: tuple[Pile, ...]  # the columns and the reserves
    top_runs: Memo[bytes, bytes]  # by a column's cards: those that can move together
    bases: tuple[frozenset[int], ...]  # by code: the cards that it may lie on in a column
    open_waste: int | None  # the waste, if each card of the talon can wait there until it is needed
    come_back: bool  # from the homes
    order_is_free: bool  # two states with the same runs' bottom cards win or lose alike


@cached_on_owner
def find_free_runs(rules: Rules) -> FreeRuns | None:
    game = encode_rules(rules)
    homes = [pile for pile in rules.piles if pile.index not in rules.goal.piles]
    columns = tuple(pile for pile in rules.piles if pile.sources and pile not in homes)
    if not (columns and features_used(rules) <= FEATURES and rules.deck.copies == 1):
        return None
    if rules.stock and not game.turns_freely:
        return None
    others = [pile for pile in rules.piles if pile not in columns]
    if any(pile.rule.take != "top" or pile.refill is not None for pile in others):
        return None
    if not (_are_plain_columns(rules, columns) and all(_is_plain_home(h, columns) for h in homes)):
        return None
    may_land, codes = game.may_land[columns[0].index], range(1, len(rules.deck.faces) + 1)
    bases = tuple(frozenset(b for b in codes if code in may_land[b]) for code in (0, *codes))
    # The proof swaps two cards' places, so cards that share one base must share them all.
    if sum(map(len, set(bases))) != len(frozenset[int]().union(*bases)):
        return None
    come_back = any(home.index in rules.givers for home in homes)
    has_few_chains = max(map(len, bases)) ** rules.deck.ranks <= MOST_CHAINS
    return FreeRuns(
        columns=columns,
        homes=tuple(home.index for home in homes),
        heaps=tuple(p for p in rules.piles if p not in (*homes, rules.stock, rules.waste)),
        top_runs=Memo(game.sources[columns[0].index].find_run),
        bases=bases,
        open_waste=_find_open_waste(rules, [*columns, *homes]) if has_few_chains else None,
        come_back=come_back,
        order_is_free=not (come_back and columns[0].rule.empty == "any"),
    )


def _are_plain_columns(rules: Rules, columns: tuple[Pile, ...]) -> bool:
    """See that they are of one kind, swap falling runs, and are refilled only by a reserve."""
    rule, refill = columns[0].rule, columns[0].refill
    return (
        columns == rules.kinds[rule.name]
        and (rule.take, rule.build.rank, rule.build.wrap) == ("run", "down", False)
        and rule.name in rule.sources
        and not rule.suits
        and (refill is None or not rules.piles[refill].sources)
    )


def _is_plain_home(home: Pile, columns: tuple[Pile, ...]) -> bool:
    """See that it takes one suit in order, from every column."""
    build = home.rule.build
    in_order = (build.rank, build.suit, build.wrap, home.first_rank) == ("up", "same", False, 1)
    return in_order and not home.face_down and all(c.index in home.sources for c in columns)


def _find_open_waste(rules: Rules, takers: list[Pile]) -> int | None:
    """Need each card of the talon always to be had, and to reach any pile straight from there."""
    stock, waste = rules.stock, rules.waste
    if not (stock and waste and (stock.rule.turn, stock.rule.redeals) == (1, "unlimited")):
        return None
    return waste.index if all(waste.index in pile.sources for pile in takers) else None
