"""The compact values that a search works with."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from ...model import Pile

K = TypeVar("K")
V = TypeVar("V")

# A pile is a bytes object of card codes, which count from 1. After the piles come the redeals used.
State = tuple[bytes, ...]
# The source, the target, how many cards, and how often the stock is used first. A play of no cards
# only uses the stock. A removal's target is ~ the other card's pile, or ~ its own if it goes alone.
# For a set it is ~ a number with the bit SET << n for each pile n: see list_removal_sources.
Play = tuple[int, int, int, int]
# A set of piles, with the bit 1 << n for each pile n.
PileSet = int
Turn = tuple[int, int, bytes]  # turns so far, how many cards the waste has, and the redeals used
SET = 64  # more than any pile's index
UNKNOWN = 127  # a card that the player has not seen
DOWN = 128  # added to a card that lies face down
MEMO_SIZE = 30_000


class Memo(dict[K, V]):
    """Computes each value when it is first asked for. A hit is quicker than an lru_cache's."""

    def __init__(self, compute: Callable[[K], V]) -> None:
        self._compute = compute

    def __missing__(self, key: K) -> V:
        if len(self) >= MEMO_SIZE:
            self.clear()
        value = self[key] = self._compute(key)
        return value


def make_pile_set(piles: Iterable[Pile]) -> PileSet:
    return sum(1 << pile.index for pile in piles)


PILES_IN = Memo[PileSet, tuple[int, ...]](
    lambda piles: tuple(index for index in range(piles.bit_length()) if piles >> index & 1)
)


def list_removal_sources(source: int, target: int) -> list[int]:
    """List the piles that a removal takes a card from, in order."""
    if ~target < SET:
        return sorted({source, ~target})
    return [index for index in range((~target // SET).bit_length()) if ~target & SET << index]
