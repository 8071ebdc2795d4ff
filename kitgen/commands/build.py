"""Build one kit: choose and prove the deals, make the sheets, and move them into place."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from kitgen.activity.level import LEVELS
from kitgen.activity.load import load
from kitgen.commands.validation import check_number
from kitgen.commands.written_kit import WrittenKit
from kitgen.errors import BadInput
from kitgen.kit.assemble import assemble
from kitgen.kit.contents import KitContents
from kitgen.kit.preflight import check_fit
from kitgen.kit.single_kit import DealRequest, kit_contents
from kitgen.messages import FieldName, Message, choices, message
from kitgen.play.deal_json import start_and_key_json
from kitgen.printing.options import resolve_options
from kitgen.printing.origin import Origin
from kitgen.printing.plan import MAX_SEATS
from kitgen.printing.settings import read_settings, settings_used
from kitgen.progress import Progress
from kitgen.storage.kit_folders import MANIFEST, check_destination
from kitgen.storage.manifest import read_manifest
from kitgen.storage.replace import replace_folder
from kitgen.wording.command_line import command_line
from kitgen.wording.translated import language_for


@dataclass(frozen=True)
class BuildRequest:
    activity: str
    deals: DealRequest = field(default_factory=DealRequest)
    options: Mapping[str, Any] = field(default_factory=dict)  # the print options that were given
    out: Path | None = None
    use_settings: bool = False
    origin: Origin = Origin.COMMAND


def build_kit(request: BuildRequest, progress: Progress) -> WrittenKit:
    settings = read_settings() if request.use_settings else {}
    options, activity = resolve_options(settings, request.options), load(request.activity)
    check_fit(activity.game, options, language_for(options.language, activity.game))
    folder = request.out or Path("output", activity.name)
    check_destination(folder)
    _check(request.deals)
    contents = kit_contents(
        activity, request.activity, request.deals, options, progress, origin=request.origin
    )
    built = assemble(contents, progress)
    replaced = list(_replaced_deals(folder, request.activity, contents))
    kept = replace_folder(folder, built.files, MANIFEST, progress)
    notices = (*contents.notices, *replaced, *kept)
    names = tuple(seat.deal for seat in contents.deals)
    used = settings_used(settings, request.options, options)
    return WrittenKit(folder, built.items, names, options, notices, used)


def _replaced_deals(folder: Path, name: str, contents: KitContents) -> Iterator[Message]:
    """Say how to get the keys of the kit that was in the folder, whose sheets may be in use."""
    old, activity = read_manifest(folder / MANIFEST), contents.activity
    same_game = old.get("activity") == activity.name
    staying = [start_and_key_json(activity.rules, d)["start"] for d in contents.deals.values()]
    with suppress(LookupError, TypeError, AttributeError):  # a damaged manifest tells nothing
        gone = [deal for deal in old["deals"] if not (same_game and deal["start"] in staying)]
        words = ["kitgen", "key", Path(name).as_posix() if same_game else old["activity"]]
        for deal in gone:
            layout = " / ".join(map(" ".join, deal["start"].values()))
            words += ["--deal", deal["deal"]] if deal["deal"] else ["--layout", layout]
        example = old["example"]["start"]
        if (
            same_game
            and example != start_and_key_json(activity.rules, contents.example.deal)["start"]
        ):
            yield from [] if contents.unusual_example else [message("deal.example_changed")]
        if gone:
            names = [deal["deal"] or message("deal.as_typed") for deal in gone]
            yield message("deal.replaced", names=names, command=command_line(words))


def _check(wanted: DealRequest) -> None:
    ways = {"deal": wanted.names or None, "layout": wanted.layout, "level": wanted.level}
    stated = [name for name, value in ways.items() if value is not None]
    check_number("deal", len(wanted.names), 0, MAX_SEATS)
    if len(stated) > 1:
        first, second = map(FieldName, stated[:2])
        raise BadInput(message("request.two_ways", field=stated[1], first=first, second=second))
    if wanted.level not in (None, *LEVELS):
        fix = choices(wanted.level, LEVELS)
        raise BadInput(
            message("value.wrong", field="level", name="level", value=wanted.level, fix=fix)
        )
    check_number("deals", wanted.deals, 1, MAX_SEATS)
    check_number("bound", wanted.bound or 0, 1)
    if stated in (["deal"], ["layout"]) and wanted.deals not in (None, len(wanted.names) or 1):
        given = FieldName(stated[0])
        raise BadInput(message("request.one_deal", field="deals", given=given, count=wanted.deals))
    if not isinstance(wanted.layout, str | None):
        raise BadInput(message("layout.not_text", field="layout"))
