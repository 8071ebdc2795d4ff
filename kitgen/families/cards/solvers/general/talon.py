"""Turn through the talon, which is the stock and the waste together."""

from functools import lru_cache

from kitgen.families.cards.model import Rules
from kitgen.families.cards.solvers.general.encoding import UNKNOWN, State

Talon = tuple[bytes, bytes, bytes]  # the stock, the waste, and the redeals used


def next_talon(rules: Rules, state: State) -> Talon | None:
    """Give the talon after one turn or redeal, if either is allowed."""
    return _turn_once(*_read_talon(rules, state))


def list_talons(rules: Rules, state: State) -> tuple[Talon, ...]:
    """List the talon after 0, 1, 2... turns, until it repeats or shows an unknown card."""
    return _turn_through(*_read_talon(rules, state))


def _read_talon(rules: Rules, state: State) -> tuple[Talon, int, int | str]:
    stock, waste = rules.stock, rules.waste
    assert stock and waste
    return (state[stock.index], state[waste.index], state[-1]), stock.rule.turn, stock.rule.redeals


def _turn_once(talon: Talon, at_a_time: int, redeals: int | str) -> Talon | None:
    stock, waste, used = talon
    if stock:
        return stock[:-at_a_time], waste + stock[-at_a_time:][::-1], used
    if not waste or used[0] == redeals:
        return None
    return waste[::-1], b"", used if redeals == "unlimited" else bytes([used[0] + 1])


@lru_cache(maxsize=2048)  # most plays leave the talon as it was
def _turn_through(first: Talon, at_a_time: int, redeals: int | str) -> tuple[Talon, ...]:
    talons, stock_sizes = [first], {len(first[0])}
    while talon := _turn_once(talons[-1], at_a_time, redeals):
        stock, waste, _ = talon
        if waste and (waste[-1] == UNKNOWN or len(stock) in stock_sizes):
            break
        stock_sizes.add(len(stock))
        talons.append(talon)
    return tuple(talons)
