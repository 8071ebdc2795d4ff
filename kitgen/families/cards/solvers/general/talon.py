"""Go through the stock and the waste."""

from functools import lru_cache

from kitgen.families.cards.model import Rules
from kitgen.families.cards.solvers.general.encoding import UNKNOWN, State

Talon = tuple[bytes, bytes, bytes]  # the stock, the waste, and the redeals used


def turned(talon: Talon, turn: int, redeals: int | str) -> Talon | None:
    stock, waste, used = talon
    if stock:
        return stock[:-turn], waste + stock[: -turn - 1 : -1], used
    if not waste or used[0] == redeals:
        return None
    return waste[::-1], b"", bytes([used[0] + (redeals != "unlimited")])


@lru_cache(maxsize=2048)
def _turnings(first: Talon, turn: int, redeals: int | str) -> tuple[Talon, ...]:
    """List the talon after each turn or redeal, until it repeats or shows an unknown card."""
    found, met = [first], {len(first[0])}
    while (talon := turned(found[-1], turn, redeals)) and talon[1][-1:] != bytes([UNKNOWN]):
        if talon[1] and len(talon[0]) in met:
            break
        met.add(len(talon[0]))
        found.append(talon)
    return tuple(found)


def talons(rules: Rules, state: State) -> tuple[Talon, ...]:
    stock, waste = rules.stock, rules.waste
    assert stock and waste
    return _turnings(
        (state[stock.index], state[waste.index], state[-1]), stock.rule.turn, stock.rule.redeals
    )
