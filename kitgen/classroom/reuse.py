"""Work out which of a round's rules, mats and cards the class already has."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from kitgen.classroom.classfile import Round
from kitgen.printlist import CARDS, REUSABLE
from kitgen.publish import digest

_SHAPING = ("paper", "card_size", "mono", "large_print")


class Reuse(NamedTuple):
    sets: list[int]  # the sets of cards to draw
    copies: dict[str, int]
    parts: list[str]  # those that an earlier round supplies, in whole or in part


def editions(planned: Round, example_moves: int) -> dict[str, str]:
    """Digest all that shapes each part, so that equal digests mean interchangeable paper."""
    options, source = planned.options, planned.source
    look = [options[name] for name in _SHAPING]
    backs = [bool(options["duplex"]), options["fold"]]
    shaping = {
        "rules": [source, planned.example.start, example_moves, look],
        "cards": [source["deck"], look[1:], backs],
        "mats": [source["deck"], source["piles"], source["goal"], source.get("mat"), look[1:]],
    }
    return {
        part: digest(json.dumps(facts, sort_keys=True).encode())[:16]
        for part, facts in shaping.items()
    }


def reuse(planned: Round, earlier: Sequence[Round]) -> Reuse:
    def groups(past: Round) -> set[int]:
        return {issue.group for issue in past.issues if issue.group}

    def supplying(part: str) -> list[set[int]]:
        return [
            groups(past) for past in earlier if past.editions.get(part) == planned.editions[part]
        ]

    needed = groups(planned)
    missing = needed.difference(*supplying("cards"))
    copies = {CARDS: int(bool(missing))}
    for part in "rules", "mats":
        copies[REUSABLE[part]] = max(0, len(needed) - max(map(len, supplying(part)), default=0))
    parts = [part for part in REUSABLE if supplying(part)]
    return Reuse(sorted(missing or needed), copies, parts)
