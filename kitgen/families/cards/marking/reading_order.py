"""List the orders that a line from a right-to-left page may be meant in.

A PDF viewer may copy its parts from left to right, or only those between its Arabic words.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, product

from kitgen.families.cards.marking.words import ARABIC

FEW_PARTS = 3

_ARABIC_WORD = re.compile(f"[{ARABIC}]")
_RIGHT_TO_LEFT = re.compile(f"[{ARABIC}←؛،]")
_PUNCTUATION_FIRST = re.compile(r"(?:^| )[.:؛،]\w")


def list_reading_orders(tokens: list[str]) -> Iterator[Sequence[str]]:
    """Give each order that a line may be meant in, the likeliest first."""
    text = "".join(tokens)
    if not _RIGHT_TO_LEFT.search(text):
        yield tokens
        return
    spaced = [f"{token.strip()} " for token in tokens]
    parts = [list(part) for _, part in groupby(spaced, key=_is_arabic)]
    latin_reversed = [part if _is_arabic(part[0]) else part[::-1] for part in parts]
    # A full stop before its word, or an arrow among Latin letters, has been copied as it looks.
    if _PUNCTUATION_FIRST.search(text) or not _ARABIC_WORD.search(text):
        yield list(chain(*latin_reversed))
    yield tokens
    for order in latin_reversed, latin_reversed[::-1], parts[::-1]:
        yield list(chain(*order))
    yield spaced[::-1]
    if len(parts) <= FEW_PARTS:
        either_way = ([part] if _is_arabic(part[0]) else [part, part[::-1]] for part in parts)
        yield from (list(chain(*order)) for order in product(*either_way))


def _is_arabic(token: str) -> bool:
    return bool(_ARABIC_WORD.match(token))
