"""Issue a class's next rounds, or build again some that it has."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from kitgen.activity.level import Level
from kitgen.classroom.class_file import (
    MAX_GROUP,
    MAX_SPARES,
    MOST_QUESTIONS,
    Choices,
    ClassFile,
    GroupBy,
    Pupil,
    on_list,
)
from kitgen.classroom.class_folder import store_class
from kitgen.classroom.new_round import RoundUpdate
from kitgen.classroom.notices import merge_notices, pupil_notices
from kitgen.classroom.pupils import apply_list, numbered_roster, with_leavers
from kitgen.classroom.reading import naming_class_file, read_class
from kitgen.classroom.round import restore_activity, restore_options
from kitgen.commands.class_summary import summarise_class
from kitgen.commands.roster import RosterRequest, pupils_from_list
from kitgen.commands.store_kit import WrittenKit
from kitgen.errors import BadInput, bad_input, check_number
from kitgen.kit.class_kit import build_round
from kitgen.library.load import load
from kitgen.messages import FieldName, Message, message
from kitgen.printing.options import merge_options
from kitgen.printing.plan import MAX_SEATS, Origin
from kitgen.printing.settings import read_kit_settings, settings_used
from kitgen.puzzle.game import Activity
from kitgen.solve.ladders import FEWEST_RUNGS, MOST_RUNGS
from kitgen.storage.folders import check_destination, round_name
from kitgen.storage.journal import lock_folder

MAX_WEEKS = 52

Layers = Sequence[Mapping[str, Any]]  # of print options, of which a later one wins


class RoundsRequest(NamedTuple):
    """What the host asked for. None leaves a choice as the class remembers it."""

    activity: str
    out: Path
    roster: RosterRequest | None = None
    players: int | None = None
    pupils: Sequence[Pupil] | None = None  # in place of either of those
    replace_pupils: bool = False
    accept_doubts: bool = False
    group_size: int | None = None
    group_by: GroupBy | None = None
    same_deal: bool | None = None
    ladder: int | None = None
    questions: int | None = None
    level: Level | None = None
    spares: int | None = None
    seed: str | None = None
    next: bool = False
    weeks: int | None = None
    from_round: int | None = None
    regroup: bool = False
    options: Mapping[str, Any] = {}  # the print options that were given
    use_settings: bool = False
    origin: Origin = Origin.COMMAND

    @property
    def choices(self) -> dict[str, Any]:
        asked = {name: getattr(self, name) for name in Choices.model_fields}
        return {name: value for name, value in asked.items() if value is not None}

    @property
    def gives_pupils(self) -> bool:
        return bool(self.roster or self.players or self.pupils)


class WrittenRounds(NamedTuple):
    kits: list[WrittenKit]
    notices: list[Message]
    numbers: range
    changed: bool  # or else the class is as it was


def issue_rounds(request: RoundsRequest) -> WrittenRounds:
    _check_request(request)
    settings = read_kit_settings() if request.use_settings else {}
    check_destination(request.out)
    with lock_folder(request.out), naming_class_file(request.out):
        before = read_class(request.out)
        numbers = _round_numbers(before, request)
        pupils, notices = _find_pupils(before, request)
        stored = _update_class(before, request, pupils)
        notices += _list_notices(before, stored, request)
        kits, files = [], {}
        for number in numbers:
            # A round before the latest keeps its options, whatever the class has chosen since.
            later = [settings, before.options] if number >= len(before.rounds) else []
            update = _round_update(stored, number, request, later, notices)
            record, built, told = build_round(request.out, update, request.origin)
            rounds = [*update.earlier, record, *stored.rounds[number:]]
            stored, files[number] = stored.model_copy(update={"rounds": rounds}), built.files
            notices += told
            folder = request.out / round_name(number)
            deals = tuple(
                dict.fromkeys(deal.name for sheet in record.issues for deal in sheet.deals)
            )
            used = settings_used(settings, request.options, update.options)
            kits.append(WrittenKit(folder, built.items, deals, update.options, (), used))
        notices += store_class(request.out, before, stored, files)
    changed = stored.model_dump(mode="json") != before.model_dump(mode="json")
    return WrittenRounds(kits, merge_notices(notices), numbers, changed)


def change_round(request: RoundsRequest, number: int) -> WrittenRounds:
    """Build a round and all later ones again, from a request that has every setting of that round.

    Only the settings that differ from the round's are taken, so the rest spread to no later one.
    """
    rounds = summarise_class(request.out).rounds
    if number <= len(rounds):
        past, options = rounds[number - 1], dict(request.options)
        for name in options.keys() - {"one_pdf", "font"}:  # those two are the whole class's
            if options[name] == getattr(past.options, name):
                del options[name]
        same: dict[str, Any] = {n: None for n, was in past.choices if getattr(request, n) == was}
        first = number if number < len(rounds) else None
        request = request._replace(from_round=first, options=options, **same)
    return issue_rounds(request)


def _check_request(request: RoundsRequest) -> None:
    check_number("players", request.players, 1, MAX_SEATS)
    check_number("group_size", request.group_size, 1, MAX_GROUP)
    check_number("spares", request.spares, 0, MAX_SPARES)
    check_number("ladder", request.ladder or None, FEWEST_RUNGS, MOST_RUNGS)
    check_number("questions", request.questions, 0, MOST_QUESTIONS)
    check_number("weeks", request.weeks, 1, MAX_WEEKS)
    if request.roster and request.players:
        raise bad_input("class.roster_and_players", field="players")
    if request.from_round is not None and (request.next or request.weeks):
        adding = FieldName("weeks" if request.weeks else "next")
        raise bad_input("class.changing_and_adding", field="from_round", adding=adding)


def _find_pupils(before: ClassFile, request: RoundsRequest) -> tuple[list[Pupil], list[Message]]:
    """Give all whom the class will know, and an account of any list that was read."""
    replacing = request.replace_pupils
    if request.roster:
        listed = pupils_from_list(request.roster, before.pupils, replacing=replacing)
        if listed.doubts and not request.accept_doubts:
            raise BadInput(*listed.doubts, message("class.doubts", field="roster"))
        return listed.pupils, [*listed.report, *listed.changes]
    if request.players:
        numbered = numbered_roster(request.players)
        pupils, _ = apply_list(numbered, before.pupils, replacing=replacing)
        return pupils, list(pupil_notices(before.pupils, pupils))
    return with_leavers(request.pupils, before.pupils) if request.pupils else before.pupils, []


def _update_class(before: ClassFile, request: RoundsRequest, pupils: list[Pupil]) -> ClassFile:
    """Take the request's pupils, choices and options into the class."""
    if not (pupils and (before.rounds or on_list(pupils))):
        raise bad_input("class.none_yet", field="roster", folder=request.out)
    lasting = {name: value for name, value in request.options.items() if name != "preview"}
    facts = {"pupils": pupils, "options": merge_options(before.options, lasting)}
    return before.model_copy(update=facts | request.choices)


def _round_numbers(before: ClassFile, request: RoundsRequest) -> range:
    last = len(before.rounds)
    if request.from_round is None:
        first = last + 1 if request.next or request.weeks or not last else last
        return range(first, first + (request.weeks or 1))
    if not last:
        raise bad_input("class.no_file", field="from_round", folder=request.out)
    check_number("from_round", request.from_round, 1, last)
    if (name := Path(request.activity).stem) not in (games := [r.activity for r in before.rounds]):
        raise bad_input("class.not_its_game", field="activity", name=name, game=games[-1])
    return range(request.from_round, last + 1)


def _list_notices(
    before: ClassFile, stored: ClassFile, request: RoundsRequest
) -> Iterator[Message]:
    pupils, level = on_list(stored.pupils), request.level
    if level and (count := sum(pupil.level not in (None, level) for pupil in pupils)):
        yield message("class.level_overridden", level=level, count=count, total=len(pupils))
    only_the_latest = not (request.next or request.weeks or request.from_round)
    if only_the_latest and len(before.rounds) > 1 and before.pupils != stored.pupils:
        yield message("class.only_the_latest", number=len(before.rounds))


def _round_update(
    stored: ClassFile, number: int, request: RoundsRequest, later: Layers, notices: list[Message]
) -> RoundUpdate:
    past = stored.round(number)
    options = restore_options(request.out, past.options if past else {}, *later, request.options)
    pupils = past.pupils if past and not request.gives_pupils else on_list(stored.pupils)
    if not pupils:
        raise bad_input("class.nobody", field="roster")
    choices, regroup, in_batch = stored.choices, False, (request.weeks or 1) > 1
    if past:
        choices, in_batch = past.choices.model_copy(update=request.choices), past.in_batch
        ways = {(c.group_size, c.seed, c.separates_levels(pupils)) for c in (past.choices, choices)}
        if len(ways) > 1:
            notices.append(message("class.reshuffled", rounds=[number]))
        regroup = request.regroup or len(ways) > 1
    activity = _choose_activity(stored, number, request, notices)
    return RoundUpdate(stored, number, activity, options, pupils, choices, regroup, in_batch)


def _choose_activity(
    stored: ClassFile, number: int, request: RoundsRequest, notices: list[Message]
) -> Activity:
    """Take the activity as it is now, but rebuild a round from the copy that it was issued from."""
    name, past = Path(request.activity).stem, stored.round(number)
    if past and request.from_round and past.activity != name:
        return restore_activity(past)  # each round keeps its own game
    kept = None if request.regroup else past
    try:
        current = load(request.activity)
    except BadInput:
        copies = [old for old in stored.rounds if old.activity == name]
        if not copies or (Path(request.activity).is_file() and not kept):
            raise
        notices.append(message("class.own_copy", activity=request.activity))
        current = restore_activity(copies[-1])
    if kept and current.name != kept.activity:
        facts = {"number": number, "was": kept.activity, "now": current.name}
        raise BadInput(Message("class.other_game", facts, "activity"))
    if not kept or json.loads(current.source) == kept.source:
        return current
    notices.append(message("class.activity_changed", activity=name))
    return restore_activity(kept)
