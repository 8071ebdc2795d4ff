"""Choose what a kit for one table holds: its deals, its example and its plan."""

from collections.abc import Sequence
from dataclasses import dataclass

from kitgen.activity.level import level_named
from kitgen.families.cards.model import Activity
from kitgen.families.cards.notation import layout_text
from kitgen.kit.contents import KitContents
from kitgen.kit.recipe import Recipe
from kitgen.printing.options import PrintOptions
from kitgen.printing.origin import Origin
from kitgen.printing.plan import Table, kit_plan, with_setup_sheet, without_key
from kitgen.progress import Progress
from kitgen.puzzle.deal import Deal
from kitgen.solve.choose import choose_deals
from kitgen.solve.example import example_for, safe_moves
from kitgen.solve.prove import prove_layout, prove_name_or_number, require_playable
from kitgen.solve.solvers import DEFAULT_BOUND
from kitgen.wording.deal_names import typed_deal

MOST_NAMED = 20  # deals in the guide's command


@dataclass(frozen=True)
class DealRequest:
    names: Sequence[str] = ()  # or numbers
    layout: str | None = None
    level: str | None = None
    deals: int | None = None
    seed: str | int | None = None
    bound: int = DEFAULT_BOUND


def kit_contents(
    activity: Activity,
    name: str,
    wanted: DealRequest,
    options: PrintOptions,
    progress: Progress,
    *,
    with_key: bool = True,
    origin: Origin = Origin.COMMAND,
) -> KitContents:
    """Choose what a single kit holds. `name` is how the host named the activity."""
    progress.step("solving")
    names = _names(activity, wanted)
    is_by_seed = not names and wanted.layout is None
    if is_by_seed:
        level, seed = level_named(wanted.level), str(wanted.seed or 0)
        chosen = choose_deals(activity, level, wanted.deals or 1, seed, progress)
    else:
        chosen = _proved(activity, wanted, names, progress)
    deals = {Table(deal.name): deal for deal in chosen}
    usual = example_for(activity, (), progress)
    is_safe = safe_moves(activity.rules, usual.deal, chosen, progress) == usual.shown
    example = usual if is_safe else example_for(activity, chosen, progress)
    plan = kit_plan(list(deals), options)
    # A site shows its key apart from its downloads, if at all, and they must do without it.
    if activity.rules.hides_cards and (origin is Origin.SITE or not with_key):
        plan = with_setup_sheet(plan)
    if not with_key:
        plan = without_key(plan)
    bound = None if is_by_seed or wanted.bound == DEFAULT_BOUND else wanted.bound
    recipe = Recipe({name: activity.name}, None if wanted.seed is None else str(wanted.seed), bound)
    command = recipe.command("build", _flags(wanted, chosen), options)
    return KitContents(
        activity, plan, deals, example, command, not is_safe, origin=origin, recipe=recipe
    )


def _names(activity: Activity, wanted: DealRequest) -> list[str]:
    """Give the deals that were named. With nothing asked for, that is the game's first."""
    if wanted.names or wanted.level or (wanted.deals or 1) > 1 or wanted.seed is not None:
        return [typed_deal(name) for name in wanted.names]
    return [deal.name for deal in activity.deals[:1]]


def _proved(
    activity: Activity, wanted: DealRequest, names: Sequence[str], progress: Progress
) -> list[Deal]:
    if wanted.layout is not None:
        return [require_playable(prove_layout(activity, wanted.layout, progress, wanted.bound))]
    proved = (prove_name_or_number(activity, name, progress, wanted.bound) for name in names)
    return list({deal.name: require_playable(deal) for deal in proved}.values())


def _flags(wanted: DealRequest, chosen: Sequence[Deal]) -> list[str]:
    """Write the flags that give these deals again."""
    if len(chosen) > MOST_NAMED and not wanted.names:
        level = ["--level", wanted.level] if wanted.level else []
        return [*level, "--deals", str(len(chosen))]
    ways = (("--deal", d.name) if d.name else ("--layout", layout_text(d.start)) for d in chosen)
    return [word for way in ways for word in way]
