"""Find what cannot be printed before any long work starts: a card size, or a character."""

from collections.abc import Iterable

from kitgen.activity.model import Activity
from kitgen.errors import BadInput
from kitgen.geometry.grid import Grid
from kitgen.geometry.paper import CARD_SIZES, SMALLEST_CARD, Size
from kitgen.options import PrintOptions
from kitgen.render.fonts import NoGlyph
from kitgen.render.lettering import width_of
from kitgen.render.look import players_look
from kitgen.render.sheets.cards import grid_for
from kitgen.render.sheets.mats import MatPlan, mat_plan


def _fit(activity: Activity, options: PrintOptions, card: Size) -> tuple[Grid, MatPlan] | None:
    grid = grid_for(activity.rules.deck, options, card)
    plan = grid and mat_plan(activity, options, card)
    return (grid, plan) if grid and plan else None


def fit(activity: Activity, options: PrintOptions) -> tuple[Grid, MatPlan]:
    if options.font:
        from kitgen.render.shaping import hosts_font

        hosts_font(options.font)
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
        f"Cards of {card.width:g}x{card.height:g}mm, with their mat, do not fit "
        f"{options.paper.title()} paper{extras}. "
        f"The largest of that shape that fits is --card-size {largest.width}x{largest.height}mm"
        + (f", and the largest named size is {named[-1]}." if named else ".")
    )


def unprintable(texts: Iterable[str], options: PrintOptions) -> dict[str, str]:
    """Give each text that has a character with no glyph, and what to do about it."""
    faults = {}
    for words in texts:
        try:
            width_of(players_look(options), words, 10, bold=True)
        except NoGlyph as error:
            faults[words] = str(error)
    return faults
