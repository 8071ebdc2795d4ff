"""Choose what a kit for one table holds: its deals, its example and its plan."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from kitgen.activity.level import level_named
from kitgen.activity.model import Activity
from kitgen.activity.notation import layout_text
from kitgen.kit.contents import KitContents
from kitgen.play.deal import Deal
from kitgen.printing.options import PrintOptions, to_flags
from kitgen.printing.origin import Origin
from kitgen.printing.plan import Seat, kit_plan, without_key
from kitgen.progress import Progress
from kitgen.solve.choose import choose_deals
from kitgen.solve.example import example_for, safe_moves
from kitgen.solve.prove import prove_layout, prove_name_or_number, require_playable
from kitgen.solve.solvers import DEFAULT_BOUND
from kitgen.wording.command_line import command_line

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
    chosen = _chosen(activity, wanted, progress)
    deals = {Seat(deal.name): deal for deal in chosen}
    usual = example_for(activity, (), progress)
    is_safe = safe_moves(activity.rules, usual.deal, chosen, progress) == usual.shown
    example = usual if is_safe else example_for(activity, chosen, progress)
    again = ["kitgen", "build", Path(name).name, *_flags(wanted, chosen), *to_flags(options)]
    plan = kit_plan(list(deals), options)
    if not with_key:
        plan = without_key(plan, has_stock=activity.rules.hides_cards)
    command = command_line(again)
    return KitContents(activity, plan, deals, example, command, not is_safe, origin=origin)


def _chosen(activity: Activity, wanted: DealRequest, progress: Progress) -> list[Deal]:
    count, names = wanted.deals or 1, wanted.names
    if wanted.layout is not None:
        return [require_playable(prove_layout(activity, wanted.layout, progress, wanted.bound))]
    if not names and activity.deals and not wanted.level and count == 1 and wanted.seed is None:
        names = [activity.deals[0].name]
    if not names:
        level = level_named(wanted.level)
        return choose_deals(activity, level, count, str(wanted.seed or 0), progress)
    proved = (prove_name_or_number(activity, name, progress, wanted.bound) for name in names)
    return list({deal.name: require_playable(deal) for deal in proved}.values())


def _flags(wanted: DealRequest, chosen: Sequence[Deal]) -> list[str]:
    """Write the flags that give these deals again."""
    bound = ["--bound", str(wanted.bound)] if wanted.bound > DEFAULT_BOUND else []
    if len(chosen) > MOST_NAMED and not wanted.names:
        level = ["--level", wanted.level] if wanted.level else []
        return [*level, "--deals", str(len(chosen)), f"--seed={wanted.seed or 0}"]
    ways = (("--deal", d.name) if d.name else ("--layout", layout_text(d.start)) for d in chosen)
    return [*(word for way in ways for word in way), *bound]
