"""Work out which of a round's rules, mats and cards the class already has."""

import json
from collections.abc import Sequence
from dataclasses import replace

from kitgen.classroom.class_file import Round
from kitgen.printing.plan import REUSABLE, Part, PrintPlan, SheetKind
from kitgen.storage.manifest import digest

_SHAPING = ("paper", "card_size", "mono", "large_print")


def editions(issued: Round) -> dict[str, str]:
    """Digest all that shapes each part, so that equal digests mean interchangeable paper."""
    options, source = issued.options, issued.source
    look = [options[name] for name in _SHAPING]
    backs = [bool(options["duplex"]), options["fold"]]
    shaping = {
        "rules": [source, issued.example.start, issued.shown, look],
        "cards": [source["deck"], look[1:], backs],
        "mats": [source["deck"], source["piles"], source["goal"], source.get("mat"), look[1:]],
    }
    return {
        part: digest(json.dumps(facts, sort_keys=True).encode())[:16]
        for part, facts in shaping.items()
    }


def without_reused(plan: PrintPlan, issued: Round, earlier: Sequence[Round]) -> PrintPlan:
    def topped_up(part: Part) -> Part:
        supplied = [
            {issue.group for issue in past.issues if issue.group}
            for past in earlier
            if past.editions.get(part.sheet) == issued.editions[part.sheet]
        ]
        if not supplied:
            return part
        if part.sheet is not SheetKind.CARDS:
            return replace(part, copies=max(0, part.copies - max(map(len, supplied))), reused=True)
        # A set of cards carries its group's number, so only the missing numbers will do.
        had = set().union(*supplied)
        missing = tuple(seat for seat in part.seats if seat.group not in had)
        copies = part.copies if missing else 0
        return replace(part, seats=missing or part.seats, copies=copies, reused=True)

    return tuple(topped_up(part) if part.sheet in REUSABLE else part for part in plan)
