"""Build one kit: choose and prove the deals, make the sheets, and move them into place."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from kitgen.activity.level import LEVELS, level_named
from kitgen.activity.load import load
from kitgen.activity.model import Activity
from kitgen.activity.notation import layout_text
from kitgen.commands.common import WrittenKit, check_number
from kitgen.errors import BadInput
from kitgen.kit.assemble import assemble
from kitgen.kit.contents import KitContents
from kitgen.kit.preflight import check_options
from kitgen.messages import FieldName, choices, message
from kitgen.play.deal import Deal
from kitgen.printing.options import PrintOptions, flags, layered
from kitgen.printing.plan import MAX_SEATS, Seat, kit_plan
from kitgen.printing.settings import read_settings, settings_used
from kitgen.progress import Progress
from kitgen.solve.choose import choose
from kitgen.solve.example import example_for, lesson_for
from kitgen.solve.prove import from_layout, from_name, playable
from kitgen.solve.solvers import DEFAULT_BOUND
from kitgen.storage.kit_folders import check_destination
from kitgen.storage.replace import replace_folder
from kitgen.wording.language import DEFAULT_LANGUAGE, load_language


@dataclass(frozen=True)
class DealRequest:
    deal: str | int | None = None
    layout: str | None = None
    level: str | None = None
    deals: int | None = None
    seed: str | int | None = None
    bound: int = DEFAULT_BOUND


@dataclass(frozen=True)
class BuildRequest:
    activity: str
    deals: DealRequest = DealRequest()
    options: Mapping[str, Any] = field(default_factory=dict)  # the print options that were given
    out: Path | None = None
    use_settings: bool = False


def build_kit(request: BuildRequest, progress: Progress) -> WrittenKit:
    settings = read_settings() if request.use_settings else {}
    options, activity = layered(settings, request.options), load(request.activity)
    check_options(activity.game, options, load_language(DEFAULT_LANGUAGE))
    folder = request.out or Path("output", activity.name)
    check_destination(folder)
    contents = kit_contents(activity, request.activity, request.deals, options, progress)
    built = assemble(contents, progress)
    notices = (*contents.notices, *replace_folder(folder, built.files, progress))
    names = tuple(seat.deal for seat in contents.deals)
    used = settings_used(settings, request.options, options)
    return WrittenKit(folder, built.items, names, options, notices, used)


def kit_contents(
    activity: Activity, name: str, wanted: DealRequest, options: PrintOptions, progress: Progress
) -> KitContents:
    """Choose what a single kit holds. `name` is how the host named the activity."""
    _check(wanted)
    progress.step("solving")
    chosen = _chosen(activity, wanted, progress)
    deals = {Seat(deal.name): deal for deal in chosen}
    example = example_for(activity, chosen, progress)
    again = ["kitgen", "build", Path(name).name, *_flags(wanted, chosen), *flags(options)]
    plan = kit_plan(list(deals), options, DEFAULT_LANGUAGE)
    lesson = lesson_for(activity.rules, example, chosen)
    return KitContents(activity, plan, deals, example, lesson, shlex.join(again))


def _check(wanted: DealRequest) -> None:
    stated = [name for name in ("deal", "layout", "level") if getattr(wanted, name) is not None]
    if len(stated) > 1:
        first, second = map(FieldName, stated[:2])
        raise BadInput(message("request.two_ways", field=stated[1], first=first, second=second))
    if wanted.level not in (None, *LEVELS):
        fix = choices(wanted.level, LEVELS)
        raise BadInput(
            message("value.wrong", field="level", name="level", value=wanted.level, fix=fix)
        )
    check_number("deals", wanted.deals, 1, MAX_SEATS)
    check_number("bound", wanted.bound, 1)
    if stated in (["deal"], ["layout"]) and (wanted.deals or 1) > 1:
        given = FieldName(stated[0])
        raise BadInput(message("request.one_deal", field="deals", given=given, count=wanted.deals))
    if not isinstance(wanted.layout, str | None):
        raise BadInput(message("layout.not_text", field="layout"))


def _chosen(activity: Activity, wanted: DealRequest, progress: Progress) -> list[Deal]:
    count = wanted.deals or 1
    if wanted.layout is not None:
        return [playable(from_layout(activity, wanted.layout, progress, wanted.bound))]
    if wanted.deal is not None:
        return [playable(from_name(activity, str(wanted.deal), progress, wanted.bound))]
    if activity.deals and not wanted.level and count == 1 and wanted.seed is None:
        return [playable(from_name(activity, activity.deals[0].name, progress, wanted.bound))]
    return choose(activity, level_named(wanted.level), count, str(wanted.seed or 0), progress)


def _flags(wanted: DealRequest, chosen: Sequence[Deal]) -> list[str]:
    """Write the flags that give these deals again."""
    bound = ["--bound", str(wanted.bound)] if wanted.bound > DEFAULT_BOUND else []
    if len(chosen) > 1:
        level = ["--level", wanted.level] if wanted.level else []
        return [*level, "--deals", str(len(chosen)), "--seed", str(wanted.seed or 0)]
    name, start = chosen[0].name, chosen[0].start
    return [*(["--deal", name] if name else ["--layout", layout_text(start)]), *bound]
