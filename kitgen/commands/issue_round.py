"""Issue a class's round, or build its latest again."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from kitgen.activity.level import Level
from kitgen.activity.model import Activity
from kitgen.classroom.class_file import MAX_GROUP, MAX_SPARES, ClassFile, Pupil, Round, read_class
from kitgen.classroom.class_folder import store_round
from kitgen.classroom.notices import comings_and_goings, new_pages, overridden_level, replaced_deals
from kitgen.classroom.reuse import editions, without_reused
from kitgen.classroom.rounds import ClassUpdate, DealtRound, deal_round, round_activity
from kitgen.commands.roster import RosterRequest, read_class_list
from kitgen.commands.validation import check_number
from kitgen.commands.written_kit import WrittenKit
from kitgen.errors import BadInput
from kitgen.kit.assemble import BuiltFiles, assemble
from kitgen.kit.contents import KitContents
from kitgen.kit.preflight import check_fit, unprintable
from kitgen.messages import Message, message
from kitgen.printing.options import PrintOptions, merge_options, resolve_options
from kitgen.printing.plan import MAX_SEATS, SheetKind, kit_plan
from kitgen.printing.settings import read_settings, settings_used
from kitgen.progress import Progress
from kitgen.storage.kit_folders import MANIFEST, check_destination, round_name
from kitgen.storage.lock import locked
from kitgen.storage.manifest import digest
from kitgen.wording.language import DEFAULT_LANGUAGE, load_language


@dataclass(frozen=True)
class RoundRequest:
    """What the host asked for. None leaves a choice as the class remembers it."""

    activity: str
    out: Path
    roster: RosterRequest | None = None
    players: int | None = None
    group_size: int | None = None
    level: Level | None = None
    spares: int | None = None
    seed: str | None = None
    next: bool = False
    regroup: bool = False
    options: Mapping[str, Any] = field(default_factory=dict)  # the print options that were given
    use_settings: bool = False


def issue_round(request: RoundRequest, progress: Progress) -> WrittenKit:
    check_number("players", request.players, 1, MAX_SEATS)
    check_number("group_size", request.group_size, 1, MAX_GROUP)
    check_number("spares", request.spares, 0, MAX_SPARES)
    pupils, notices = _pupils(request, progress)
    settings = read_settings() if request.use_settings else {}
    check_destination(request.out)
    with locked(request.out, progress):
        update = _update(request, pupils, notices)
        kept = update.old.options if update.old else {}
        options = resolve_options(kept, settings, update.before.options, request.options)
        activity = round_activity(update, request.activity, request.regroup, notices)
        _check_printable(activity, update.now, options, progress)

        dealt = deal_round(update, activity, options, progress)
        contents, issued = _contents(update, dealt, activity, options)
        built = assemble(contents, progress)
        issued = _with_pages(issued, built)
        notices += [
            *dealt.notices,
            *overridden_level(update.now.pupils, request.level),
            *contents.notices,
        ]
        notices += [*comings_and_goings(update), *replaced_deals(update, issued)]
        notices += new_pages(update, issued)
        notices += store_round(update, issued, built.files)
    return WrittenKit(
        request.out / round_name(update.number),
        built.items,
        tuple(seat.deal for seat in contents.deals),
        options,
        tuple(notices),
        settings_used(settings, request.options, options),
    )


def _pupils(request: RoundRequest, progress: Progress) -> tuple[list[Pupil] | None, list[Message]]:
    if request.roster and request.players:
        raise BadInput(message("class.roster_and_players", field="players"))
    if request.roster:
        found = read_class_list(request.roster, progress)
        named = zip(found.names, found.roster.entries, strict=True)
        return [Pupil(name=name, level=entry.level) for name, entry in named], found.report
    say = load_language(DEFAULT_LANGUAGE).say
    numbered = [Pupil(name=say("name.player", number=n + 1)) for n in range(request.players or 0)]
    return numbered or None, []


def _update(
    request: RoundRequest, pupils: list[Pupil] | None, notices: list[Message]
) -> ClassUpdate:
    before = read_class(request.out) or ClassFile()
    if not (before.pupils or pupils):
        raise BadInput(message("class.none_yet", field="roster", folder=request.out))
    asked = {name: getattr(request, name) for name in ("group_size", "level", "spares", "seed")}
    given = {
        name: value for name, value in (asked | {"pupils": pupils}).items() if value is not None
    }
    lasting = {name: value for name, value in request.options.items() if name != "preview"}
    now = before.model_copy(update=given | {"options": merge_options(before.options, lasting)})
    old = before.rounds[-1] if before.rounds and not request.next else None
    reshuffled = bool(old) and (now.group_size, now.seed) != (before.group_size, before.seed)
    notices += [message("class.reshuffled")] if reshuffled else []
    return ClassUpdate(request.out, before, now, old, request.regroup or reshuffled)


def _check_printable(
    activity: Activity, stored: ClassFile, options: PrintOptions, progress: Progress
) -> None:
    check_fit(activity.game, options, load_language(DEFAULT_LANGUAGE))
    faults = unprintable([pupil.name for pupil in stored.pupils], options.font, progress)
    if problems := [message("class.name_fault", field="font", cause=f) for f in faults.values()]:
        raise BadInput(*problems[:10])


def _contents(
    update: ClassUpdate, dealt: DealtRound, activity: Activity, options: PrintOptions
) -> tuple[KitContents, Round]:
    """Plan the round's sheets, and note in it which editions of the reusable parts it uses."""
    issued = dealt.round.model_copy(update={"editions": editions(dealt.round)})
    plan = kit_plan(list(dealt.deals), options, DEFAULT_LANGUAGE)
    plan = without_reused(plan, issued, update.earlier)
    command = f"kitgen reprint CLASS-FOLDER --round {update.number} --player NAME --out NEW-FOLDER"
    return KitContents(activity, plan, dealt.deals, dealt.example, command), issued


def _with_pages(issued: Round, built: BuiltFiles) -> Round:
    """Note where each record sheet is, so that a reprint can copy it."""
    (records,) = (pdf for part, pdf in built.pdfs.items() if part.sheet is SheetKind.RECORDS)
    issues = [
        issue.model_copy(update={"pages": (pages.start, pages.stop)})
        for issue, pages in zip(issued.issues, records.spans, strict=True)
    ]
    digests = {"records": digest(records.data), "kit": digest(built.files[MANIFEST])}
    return issued.model_copy(update={"issues": issues, **digests})
