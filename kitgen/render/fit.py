"""Fit a card size to the paper, or name the largest that would fit."""

from kitgen.activity.model import Activity
from kitgen.errors import BadInput
from kitgen.geometry.grid import Grid
from kitgen.geometry.paper import CARD_SIZES, SMALLEST_CARD, Size
from kitgen.options import PrintOptions
from kitgen.render.sheets.cards import grid_for
from kitgen.render.sheets.mats import MatPlan, mat_plan


def _fit(activity: Activity, options: PrintOptions, card: Size) -> tuple[Grid, MatPlan] | None:
    grid = grid_for(activity.rules.deck, options, card)
    plan = grid and mat_plan(activity, options, card)
    return (grid, plan) if grid and plan else None


def fit(activity: Activity, options: PrintOptions) -> tuple[Grid, MatPlan]:
    card = options.card
    if found := _fit(activity, options, card):
        return found
    longest = min(int(max(card)), int(max(options.sheet)))
    smaller = (
        Size(
            max(SMALLEST_CARD.width, int(card.width * side / max(card))),
            max(SMALLEST_CARD.height, int(card.height * side / max(card))),
        )
        for side in range(longest, 0, -1)
    )
    largest = next(size for size in smaller if _fit(activity, options, size))
    named = [name for name, size in CARD_SIZES.items() if _fit(activity, options, size)]
    extras = " with the bleed and fold asked for" if options.bleed or options.fold else ""
    raise BadInput(
        f"Cards of {card.width:g}x{card.height:g}mm do not fit {options.paper.title()} paper{extras}. "
        f"The largest of that shape that fits is --card-size {largest.width}x{largest.height}mm"
        + (f", and the largest named size is {named[-1]}." if named else ".")
    )
