"""Build one kit: choose and prove the deals, make the sheets, and move them into place."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from kitgen.activity.level import LEVELS
from kitgen.commands.store_kit import WrittenKit, store_kit
from kitgen.errors import bad_input, check_number
from kitgen.kit.assemble import assemble
from kitgen.kit.contents import check_fit, check_kit_options
from kitgen.kit.single_kit import DealRequest, kit_contents
from kitgen.library.load import load
from kitgen.messages import FieldName, choices
from kitgen.printing.options import resolve_options
from kitgen.printing.plan import MAX_SEATS, Origin
from kitgen.printing.settings import read_kit_settings, settings_used
from kitgen.puzzle.translated import language_for
from kitgen.solve.ladders import check_ladder
from kitgen.storage.folders import check_destination


class BuildRequest(NamedTuple):
    activity: str
    deals: DealRequest = DealRequest()
    options: Mapping[str, Any] = {}  # the print options that were given
    out: Path | None = None
    use_settings: bool = False
    origin: Origin = Origin.COMMAND


def build_kit(request: BuildRequest) -> WrittenKit:
    settings = read_kit_settings() if request.use_settings else {}
    options, activity = resolve_options(settings, request.options), load(request.activity)
    check_kit_options(options)
    check_fit(activity.game, options, language_for(options.language, activity.game))
    folder = request.out or Path("output", activity.name)
    check_destination(folder)
    _check(request.deals)
    if request.deals.ladder is not None:
        check_ladder(activity, request.deals.ladder)
    contents = kit_contents(activity, request.activity, request.deals, options, request.origin)
    built = assemble(contents)
    replaced = store_kit(folder, built.files, request.origin, contents.unusual_example)
    notices = (*contents.notices, *replaced)
    names = tuple(
        d.name for t, own in contents.deals.items() for d in contents.ladders.get(t, [own])
    )
    used = settings_used(settings, request.options, options)
    return WrittenKit(folder, built.items, names, options, notices, used)


def _check(wanted: DealRequest) -> None:
    ways = {"deal": wanted.names or None, "layout": wanted.layout, "level": wanted.level}
    stated = [name for name, value in ways.items() if value is not None]
    check_number("deal", len(wanted.names), 0, MAX_SEATS)
    if len(stated) > 1:
        first, second = map(FieldName, stated[:2])
        raise bad_input("request.two_ways", field=stated[1], first=first, second=second)
    if wanted.ladder and stated in (["deal"], ["layout"]):
        raise bad_input("ladder.with_own_deals", field="ladder", other=FieldName(stated[0]))
    if wanted.level not in (None, *LEVELS):
        fix = choices(wanted.level, LEVELS)
        raise bad_input("value.wrong", field="level", name="level", value=wanted.level, fix=fix)
    check_number("deals", wanted.deals, 1, MAX_SEATS)
    check_number("bound", wanted.bound or 0, 1)
    if stated in (["deal"], ["layout"]) and wanted.deals not in (None, len(wanted.names) or 1):
        given = FieldName(stated[0])
        raise bad_input("request.one_deal", field="deals", given=given, count=wanted.deals)
    if not isinstance(wanted.layout, str | None):
        raise bad_input("layout.not_text", field="layout")
