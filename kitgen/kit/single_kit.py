"""Choose what a kit for one table holds: its deals, its example and its plan."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kitgen import progress
from kitgen.activity.level import level_named
from kitgen.kit.contents import KitContents
from kitgen.kit.plan import kit_sheets, plan_parts
from kitgen.kit.recipe import Recipe
from kitgen.printing.options import PrintOptions
from kitgen.printing.plan import Origin, Table
from kitgen.puzzle.deal import Deal, Ladder
from kitgen.puzzle.game import Activity, Rules
from kitgen.puzzle.sheet import Occasion
from kitgen.solve.choose import choose_deals
from kitgen.solve.example import example_for, positions_played, safe_moves, taught_positions
from kitgen.solve.ladders import choose_ladder
from kitgen.solve.prove import prove_layout, prove_name_or_number, require_playable
from kitgen.solve.solvers import DEFAULT_BOUND
from kitgen.wording.captions import read_deal_name

MOST_NAMED = 20  # deals in the guide's command


class DealRequest(NamedTuple):
    names: Sequence[str] = ()  # or numbers
    layout: str | None = None
    level: str | None = None
    deals: int | None = None
    seed: str | int | None = None
    bound: int = DEFAULT_BOUND
    ladder: int | None = None


def kit_contents(
    activity: Activity,
    name: str,
    wanted: DealRequest,
    options: PrintOptions,
    origin: Origin = Origin.COMMAND,
    with_key: bool = True,
) -> KitContents:
    """Choose what a single kit holds. `name` is how the host named the activity."""
    progress.step("solving")
    names = _named_deals(activity, wanted)
    is_by_seed = not names and wanted.layout is None
    if is_by_seed:
        level, seed = (
            level_named(wanted.level or ("medium" if wanted.ladder else None)),
            str(wanted.seed or 0),
        )
        chosen = choose_deals(activity, level, wanted.deals or 1, seed)
    else:
        chosen = _prove_deals(activity, wanted, names)
    deals = {Table(deal.name): deal for deal in chosen}
    usual, ladders = example_for(activity, ()), {}
    if wanted.ladder:
        ladders = _choose_ladders(activity, deals, wanted.ladder, str(wanted.seed or 0))
        chosen = [rung for ladder in ladders.values() for rung in ladder]
    is_safe = safe_moves(activity.rules, usual.deal, chosen) == usual.shown
    example = usual if is_safe else example_for(activity, chosen)
    hides_pieces = activity.rules.hides_pieces
    occasion = Occasion(tuple(deals), options, hides_pieces, origin=origin, with_key=with_key)
    plan = plan_parts(kit_sheets(activity.family), occasion)
    bound = None if is_by_seed or wanted.bound == DEFAULT_BOUND else wanted.bound
    recipe = Recipe({name: activity.name}, None if wanted.seed is None else str(wanted.seed), bound)
    command = recipe.command("build", _deal_flags(activity.rules, wanted, chosen), options)
    return KitContents(
        activity,
        plan,
        deals,
        example,
        command,
        not is_safe,
        origin=origin,
        recipe=recipe,
        ladders=ladders,
    )


def _choose_ladders(
    activity: Activity, deals: Mapping[Table, Deal], count: int, seed: str
) -> dict[Table, Ladder]:
    rules, ladders = activity.rules, {}
    taught = taught_positions(rules, [example_for(activity, (), lasting=True)])
    had = {form for deal in deals.values() for form in positions_played(rules, deal, 1)}
    for table, top in deals.items():
        ladders[table] = choose_ladder(activity, top, count, seed, taught, had)
        had.update(form for rung in ladders[table] for form in positions_played(rules, rung, 1))
    return ladders


def _named_deals(activity: Activity, wanted: DealRequest) -> list[str]:
    """Give the deals that were named. With nothing asked for, that is the game's first."""
    if (
        wanted.names
        or wanted.level
        or (wanted.deals or 1) > 1
        or wanted.seed is not None
        or wanted.ladder
    ):
        return [read_deal_name(name) for name in wanted.names]
    return [deal.name for deal in activity.deals[:1]]


def _prove_deals(activity: Activity, wanted: DealRequest, names: Sequence[str]) -> list[Deal]:
    if wanted.layout is not None:
        return [require_playable(prove_layout(activity, wanted.layout, wanted.bound))]
    proved = (prove_name_or_number(activity, name, wanted.bound) for name in names)
    return list({deal.name: require_playable(deal) for deal in proved}.values())


def _deal_flags(rules: Rules, wanted: DealRequest, chosen: Sequence[Deal]) -> list[str]:
    """Write the flags that give these deals again."""
    level = ["--level", wanted.level] if wanted.level else []
    if wanted.ladder:
        return [*level, "--deals", str(wanted.deals or 1), "--ladder", str(wanted.ladder)]
    if len(chosen) > MOST_NAMED and not wanted.names:
        return [*level, "--deals", str(len(chosen))]
    flags = []
    for deal in chosen:
        layout = rules.family.notation.layout_text(rules, deal.start)
        flags += ["--deal", deal.name] if deal.name else ["--layout", layout]
    return flags
