"""How a variant of a card game is laid over its parent, and started."""

from typing import Any

from kitgen.puzzle.logic import Data
from kitgen.storage.toml_file import Where, merge_tables
from ..model import Rules

_SUGGESTIONS = """
# To change the pieces, take the # off these two lines and edit the number.
# [deck]
# ranks = {ranks}

# To change a kind of pile, give its name and whatever differs.
# [[piles]]
# name = "{pile}"
# count = {count}
"""


def finish_variant(parent: Data, variant: Data, merged: Data) -> Data:
    """Merge piles by name, take a goal whole, and drop a mat that no longer fits the piles."""
    merged = dict(merged)
    if "goal" in variant:
        merged["goal"] = variant["goal"]
    if (names := _pile_names(parent)) and _pile_names(variant):
        piles = merged["piles"] = list(parent["piles"])
        for name, pile in zip(_pile_names(variant), variant["piles"], strict=True):
            if name is not None and name in names:
                place = names.index(name)
                piles[place] = merge_tables(parent["piles"][place], pile)
            else:
                piles.append(pile)
    if _pile_counts(merged) != _pile_counts(parent) and "mat" not in variant:
        merged.pop("mat", None)
    return merged


def path_in_variant(file: Data, merged: Data, where: Where) -> Where:
    """Find a pile by its name, since each file lists its own piles in its own order."""
    if where[:1] != ("piles",) or len(where) < 2 or "piles" not in merged:
        return where
    pile = merged["piles"][where[1]]
    name = pile.get("name") if isinstance(pile, dict) else None
    own = _pile_names(file)
    return ("piles", own.index(name), *where[2:]) if name in own else ("piles",)


def suggest_changes(rules: Rules) -> str:
    """Write the comments with which a new variant ends."""
    rule = max(rules.kinds.values(), key=len)[0].rule
    return _SUGGESTIONS.format(ranks=rules.deck.ranks, pile=rule.name, count=rule.count).rstrip()


def _pile_names(data: dict[str, Any]) -> list[object]:
    piles = data.get("piles")
    if not isinstance(piles, list):
        return []
    return [pile.get("name") if isinstance(pile, dict) else None for pile in piles]


def _pile_counts(data: dict[str, Any]) -> list[object]:
    piles = data["piles"] if _pile_names(data) else []
    return [(pile.get("name"), pile.get("count", 1)) for pile in piles if isinstance(pile, dict)]
