"""Shuffle alike on every platform. Deal numbers rest on this, so its results never change."""

from collections.abc import Iterator
from functools import lru_cache
from hashlib import shake_256
from itertools import count


@lru_cache(maxsize=4096)  # scrambling a small pool asks for the same few again and again
def hash_below(label: str, size: int) -> int:
    """Derive a number below `size` from a label, the same on every platform."""
    length = (size.bit_length() + 7) // 8 + 8
    return int.from_bytes(shake_256(label.encode(errors="replace")).digest(length), "big") % size


def scramble(index: int, size: int, label: str) -> int:
    """Map the numbers below `size` one to one onto themselves, with a Feistel network."""
    half = 1 << ((size - 1).bit_length() + 1) // 2
    while True:
        left, right = divmod(index, half)
        for turn in range(4):
            left, right = right, left ^ hash_below(f"{label}:{turn}:{right}", half)
        index = left * half + right
        if index < size:
            return index


def shuffled(size: int, label: str) -> Iterator[int]:
    """Yield every number below `size` once, in an order that the label fixes."""
    moved: dict[int, int] = {}
    for place in count():
        if place == size:
            return
        pick = place + hash_below(f"{label}:{place}", size - place)
        yield moved.get(pick, pick)
        moved[pick] = moved.pop(place, place)
