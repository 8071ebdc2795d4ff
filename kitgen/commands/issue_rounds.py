"""Issue a class's next rounds, or build again some that it has."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from kitgen.activity.level import Level
from kitgen.activity.model import Activity
from kitgen.classroom.class_file import (
    MAX_GROUP,
    MAX_SPARES,
    Choices,
    ClassFile,
    Pupil,
    activity_of,
    read_class,
)
from kitgen.classroom.class_folder import store_rounds
from kitgen.classroom.notices import comings_and_goings, unmet_wishes
from kitgen.classroom.pupils import pupils_in, pupils_of
from kitgen.classroom.rounds import RoundUpdate, round_activity
from kitgen.commands.roster import ClassList, RosterRequest, read_class_list
from kitgen.commands.validation import check_number
from kitgen.commands.written_kit import WrittenKit
from kitgen.errors import BadInput
from kitgen.kit.class_kit import build_round
from kitgen.messages import FieldName, Message, message, worded
from kitgen.printing.options import merge_options, resolve_options
from kitgen.printing.plan import MAX_SEATS
from kitgen.printing.settings import read_settings, settings_used
from kitgen.progress import Progress
from kitgen.storage.kit_folders import check_destination, round_name
from kitgen.storage.languages import DEFAULT_LANGUAGE
from kitgen.storage.lock import locked
from kitgen.wording.language import load_language

MAX_WEEKS = 52


@dataclass(frozen=True)
class RoundsRequest:
    """What the host asked for. None leaves a choice as the class remembers it."""

    activity: str
    out: Path
    roster: RosterRequest | None = None
    players: int | None = None
    group_size: int | None = None
    group_by: Literal["level", "mixed"] | None = None
    same_deal: bool | None = None
    level: Level | None = None
    spares: int | None = None
    seed: str | None = None
    next: bool = False
    weeks: int | None = None
    from_round: int | None = None
    regroup: bool = False
    options: Mapping[str, Any] = field(default_factory=dict)  # the print options that were given
    use_settings: bool = False

    @property
    def choices(self) -> dict[str, Any]:
        asked = {name: getattr(self, name) for name in Choices.model_fields}
        return {name: value for name, value in asked.items() if value is not None}


@dataclass(frozen=True)
class WrittenRounds:
    kits: list[WrittenKit]
    notices: list[Message]
    numbers: range


def issue_rounds(request: RoundsRequest, progress: Progress) -> WrittenRounds:
    _check(request)
    listed = read_class_list(request.roster, progress) if request.roster else None
    settings = read_settings() if request.use_settings else {}
    check_destination(request.out)
    with locked(request.out, progress):
        before = read_class(request.out) or ClassFile()
        stored, numbers = _updated(before, request, listed), _numbers(before, request)
        notices = [*(listed.report if listed else ()), *_class_notices(before, stored, request)]
        kits, files = [], {}
        for number in numbers:
            update = _round_update(stored, number, request, notices)
            # A round before the latest keeps its options, whatever the class has chosen since.
            later = [settings, before.options] if number >= len(before.rounds) else []
            options = resolve_options(
                update.old.options if update.old else {}, *later, request.options
            )
            activity = _activity(update, request, notices)
            issued, built, told = build_round(update, activity, options, progress)
            rounds = [*update.earlier, issued, *stored.rounds[number:]]
            stored, files[number] = stored.model_copy(update={"rounds": rounds}), built.files
            notices += told
            deals = tuple(dict.fromkeys(issue.deal.name for issue in issued.issues))
            used = settings_used(settings, request.options, options)
            kits.append(
                WrittenKit(request.out / round_name(number), built.items, deals, options, (), used)
            )
        notices += store_rounds(request.out, before, stored, files)
    return WrittenRounds(
        kits, list({worded(notice): notice for notice in notices}.values()), numbers
    )


def _check(request: RoundsRequest) -> None:
    check_number("players", request.players, 1, MAX_SEATS)
    check_number("group_size", request.group_size, 1, MAX_GROUP)
    check_number("spares", request.spares, 0, MAX_SPARES)
    check_number("weeks", request.weeks, 1, MAX_WEEKS)
    if request.roster and request.players:
        raise BadInput(message("class.roster_and_players", field="players"))
    if request.from_round is not None and (request.next or request.weeks):
        adding = FieldName("weeks" if request.weeks else "next")
        raise BadInput(message("class.changing_and_adding", field="from_round", adding=adding))


def _updated(before: ClassFile, request: RoundsRequest, listed: ClassList | None) -> ClassFile:
    """Take the request's pupils, choices and options into the class."""
    say = load_language(DEFAULT_LANGUAGE).say
    numbered = [Pupil(name=say("name.player", number=n + 1)) for n in range(request.players or 0)]
    pupils = pupils_of(listed.roster, before.pupils) if listed else numbered or before.pupils
    if not pupils:
        raise BadInput(message("class.none_yet", field="roster", folder=request.out))
    by_level = not before.rounds and any(pupil.level for pupil in pupils)
    lasting = {name: value for name, value in request.options.items() if name != "preview"}
    facts = {"pupils": pupils, "options": merge_options(before.options, lasting)}
    return before.model_copy(
        update=facts | ({"group_by": "level"} if by_level else {}) | request.choices
    )


def _numbers(before: ClassFile, request: RoundsRequest) -> range:
    last = len(before.rounds)
    if request.from_round is None:
        first = last + 1 if request.next or request.weeks or not last else last
        return range(first, first + (request.weeks or 1))
    if not last:
        raise BadInput(message("class.no_file", field="from_round", folder=request.out))
    check_number("from_round", request.from_round, 1, last)
    if (name := Path(request.activity).stem) not in (games := [r.activity for r in before.rounds]):
        raise BadInput(message("class.not_its_game", field="activity", name=name, game=games[-1]))
    return range(request.from_round, last + 1)


def _class_notices(before: ClassFile, stored: ClassFile, request: RoundsRequest) -> list[Message]:
    notices = [*comings_and_goings(before.pupils, stored.pupils)]
    only_the_latest = not (request.next or request.weeks or request.from_round)
    if only_the_latest and len(before.rounds) > 1 and before.pupils != stored.pupils:
        notices.append(message("class.only_the_latest", number=len(before.rounds)))
    return [*notices, *unmet_wishes(stored.pupils, request.level)]


def _round_update(
    stored: ClassFile, number: int, request: RoundsRequest, notices: list[Message]
) -> RoundUpdate:
    if number > len(stored.rounds):
        return RoundUpdate(request.out, stored, number, stored.choices, regroup=False)
    past = stored.rounds[number - 1]
    if number < len(stored.rounds) and not (request.roster or request.players):
        stored = stored.model_copy(update={"pupils": pupils_in(past, stored.pupils)})
    was = past.choices
    now = was.model_copy(update=request.choices)
    reshuffled = any(getattr(was, n) != getattr(now, n) for n in ("group_size", "group_by", "seed"))
    notices += [message("class.reshuffled")] if reshuffled else []
    return RoundUpdate(request.out, stored, number, now, request.regroup or reshuffled)


def _activity(update: RoundUpdate, request: RoundsRequest, notices: list[Message]) -> Activity:
    if request.from_round and update.old and update.old.activity != Path(request.activity).stem:
        return activity_of(update.folder, update.old)  # each round keeps its own game
    return round_activity(update, request.activity, request.regroup, notices)
