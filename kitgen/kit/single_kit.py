"""Choose what a kit for one table holds: its deals, its example and its plan."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from kitgen.activity.level import level_named
from kitgen.activity.model import Activity
from kitgen.activity.notation import layout_text
from kitgen.kit.contents import KitContents
from kitgen.play.deal import Deal
from kitgen.printing.options import PrintOptions, to_flags
from kitgen.printing.plan import Seat, kit_plan
from kitgen.progress import Progress
from kitgen.solve.choose import choose_deals
from kitgen.solve.example import example_for, lesson_for
from kitgen.solve.prove import prove_layout, prove_name_or_number, require_playable
from kitgen.solve.solvers import DEFAULT_BOUND
from kitgen.wording.language import DEFAULT_LANGUAGE


@dataclass(frozen=True)
class DealRequest:
    deal: str | int | None = None
    layout: str | None = None
    level: str | None = None
    deals: int | None = None
    seed: str | int | None = None
    bound: int = DEFAULT_BOUND


def kit_contents(
    activity: Activity, name: str, wanted: DealRequest, options: PrintOptions, progress: Progress
) -> KitContents:
    """Choose what a single kit holds. `name` is how the host named the activity."""
    progress.step("solving")
    chosen = _chosen(activity, wanted, progress)
    deals = {Seat(deal.name): deal for deal in chosen}
    example = example_for(activity, chosen, progress)
    again = ["kitgen", "build", Path(name).name, *_flags(wanted, chosen), *to_flags(options)]
    plan = kit_plan(list(deals), options, DEFAULT_LANGUAGE)
    lesson = lesson_for(activity.rules, example, chosen)
    return KitContents(activity, plan, deals, example, lesson, shlex.join(again))


def _chosen(activity: Activity, wanted: DealRequest, progress: Progress) -> list[Deal]:
    count = wanted.deals or 1
    if wanted.layout is not None:
        return [require_playable(prove_layout(activity, wanted.layout, progress, wanted.bound))]
    if wanted.deal is not None:
        return [
            require_playable(
                prove_name_or_number(activity, str(wanted.deal), progress, wanted.bound)
            )
        ]
    if activity.deals and not wanted.level and count == 1 and wanted.seed is None:
        return [
            require_playable(
                prove_name_or_number(activity, activity.deals[0].name, progress, wanted.bound)
            )
        ]
    return choose_deals(activity, level_named(wanted.level), count, str(wanted.seed or 0), progress)


def _flags(wanted: DealRequest, chosen: Sequence[Deal]) -> list[str]:
    """Write the flags that give these deals again."""
    bound = ["--bound", str(wanted.bound)] if wanted.bound > DEFAULT_BOUND else []
    if len(chosen) > 1:
        level = ["--level", wanted.level] if wanted.level else []
        return [*level, "--deals", str(len(chosen)), "--seed", str(wanted.seed or 0)]
    name, start = chosen[0].name, chosen[0].start
    return [*(["--deal", name] if name else ["--layout", layout_text(start)]), *bound]
