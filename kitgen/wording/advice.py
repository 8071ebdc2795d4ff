"""The prose of the host's guide: the author's own, and what follows from the rules."""

from collections.abc import Sequence
from dataclasses import dataclass

from kitgen.activity.model import Activity
from kitgen.options import PrintOptions
from kitgen.wording.names import rank_word
from kitgen.wording.phrases import label, say


@dataclass(frozen=True)
class Advice:
    purpose: list[str]
    printing: list[str]
    setup: list[str]
    tiled: bool
    running: list[str]
    adaptations: list[str]
    about: list[str]


def advice(
    activity: Activity,
    options: PrintOptions,
    *,
    mat_sheets: int,
    in_class: bool,
    reused: Sequence[str],
    topped_up: bool,
    cutting: bool,
    command: str,
) -> Advice:
    rules, guide = activity.rules, activity.guide
    dealt = [piles for piles in rules.kinds.values() if piles[0].rule.deal or piles[0].pinned]
    facts = {
        "options": options,
        "paper": options.paper.title(),
        "deck": rules.deck,
        "piece": rules.deck.pieces[:-1],
        "highest": rank_word(rules.deck, rules.deck.ranks),
        "stock": rules.stock and rules.stock.name,
        "dealing": [
            (piles[0].name, piles[-1].name, piles[0].rule.deal)
            for piles in dealt
            if piles[0] != rules.stock
        ],
        "always_solvable": all(p.rule.deal == "legal" for p in rules.piles)
        and len(rules.piles) > 2,
        "mat_sheets": mat_sheets,
        "in_class": in_class,
        "reused": reused,
        "topped_up": topped_up,
        "cutting": cutting,
    }
    related = label("guide.related", names=activity.related) if activity.related else None
    return Advice(
        purpose=list(filter(None, [guide.purpose or activity.summary])),
        printing=say("guide/printing", **facts),
        setup=say("guide/setup", **facts),
        tiled=mat_sheets > 1,
        running=[*guide.running, *say("guide/running", **facts)],
        adaptations=list(guide.adaptations),
        about=list(
            filter(
                None,
                [
                    guide.provenance,
                    related,
                    label("guide.again", command=command, in_class=in_class),
                ],
            )
        ),
    )
