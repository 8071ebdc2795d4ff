"""Issue a class's next rounds, or build again some that it has."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from kitgen.activity.level import Level
from kitgen.classroom.class_file import ClassFile, Pupil, on_list
from kitgen.classroom.class_folder import store_class
from kitgen.classroom.new_round import RoundUpdate
from kitgen.classroom.notices import merge_notices, pupil_notices
from kitgen.classroom.pupils import apply_list, numbered_roster, with_leavers
from kitgen.classroom.reading import naming_class_file, read_class
from kitgen.classroom.round import restore_activity, restore_options
from kitgen.commands.class_summary import summarise_class
from kitgen.commands.roster import pupils_from_list, refuse_doubts
from kitgen.commands.rounds_request import RoundsRequest, RoundToWrite, check_request, choose_rounds
from kitgen.commands.store_kit import WrittenKit
from kitgen.errors import BadInput, bad_input
from kitgen.kit.class_kit import build_round
from kitgen.library.load import load
from kitgen.library.units import Unit, is_unit, load_unit
from kitgen.markbook.results import list_results
from kitgen.markbook.suggestions import suggest_levels
from kitgen.messages import Message, message
from kitgen.printing.options import merge_options
from kitgen.printing.settings import read_kit_settings, settings_used
from kitgen.puzzle.game import Activity
from kitgen.puzzle.unit import LessonPlan
from kitgen.storage.folders import check_destination, round_name
from kitgen.storage.journal import lock_folder

Layers = Sequence[Mapping[str, Any]]  # of print options, of which a later one wins


class WrittenRounds(NamedTuple):
    kits: list[WrittenKit]
    notices: list[Message]
    numbers: list[int]
    changed: bool  # or else the class is as it was


def issue_rounds(request: RoundsRequest) -> WrittenRounds:
    check_request(request)
    settings = read_kit_settings() if request.use_settings else {}
    unit = load_unit(request.activity) if is_unit(request.activity) else None
    check_destination(request.out)
    with lock_folder(request.out), naming_class_file(request.out):
        before = read_class(request.out)
        pupils, notices = _find_pupils(before, request)
        stored = _update_class(before, request, pupils, unit)
        weeks = choose_rounds(stored, request, unit)
        notices += _list_notices(before, stored, request, weeks)
        if request.take_suggestions:
            stored = _accept_suggestions(stored, notices)
        kits, files, games = [], {}, dict[tuple[str, str], Activity]()
        for week in weeks:
            # A round before the latest keeps its options, whatever the class has chosen since.
            later = [settings, before.options] if week.number >= len(before.rounds) else []
            if week.number in stored.marked_rounds:
                update = _marked_update(stored, week, request, notices)
            else:
                update = _round_update(stored, week, request, later, notices)
            # Weeks of one game share one Activity, and so all that has been worked out from it.
            game = games.setdefault((update.activity.name, update.activity.source), update.activity)
            in_batch = update.old.in_batch if update.old else len(weeks) > 1
            update = update._replace(activity=game, in_batch=in_batch)
            record, built, told = build_round(request.out, update, request.origin)
            rounds = [*update.earlier, record, *stored.rounds[week.number :]]
            stored, files[week.number] = stored.model_copy(update={"rounds": rounds}), built.files
            notices += told
            folder = request.out / round_name(week.number)
            deals = tuple(
                dict.fromkeys(deal.name for sheet in record.issues for deal in sheet.deals)
            )
            used = settings_used(settings, request.options, update.options)
            kits.append(WrittenKit(folder, built.items, deals, update.options, (), used))
        notices += store_class(request.out, before, stored, files)
    changed = stored.model_dump(mode="json") != before.model_dump(mode="json")
    return WrittenRounds(kits, merge_notices(notices), list(files), changed)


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


def _find_pupils(before: ClassFile, request: RoundsRequest) -> tuple[list[Pupil], list[Message]]:
    """Give all whom the class will know, and an account of any list that was read."""
    replacing = request.replace_pupils
    if request.roster:
        listed = pupils_from_list(request.roster, before.pupils, replacing=replacing)
        refuse_doubts(listed, request.accept_doubts)
        return listed.pupils, [*listed.report, *listed.changes]
    if request.players:
        numbered = numbered_roster(request.players)
        pupils, _ = apply_list(numbered, before.pupils, replacing=replacing)
        return pupils, list(pupil_notices(before.pupils, pupils))
    return with_leavers(request.pupils, before.pupils) if request.pupils else before.pupils, []


def _update_class(
    before: ClassFile, request: RoundsRequest, pupils: list[Pupil], unit: Unit | None
) -> ClassFile:
    """Take the request's pupils, marks, choices and options into the class."""
    if not (pupils and (before.rounds or on_list(pupils))):
        if request.from_round is not None:
            raise bad_input("class.no_file", field="from_round", folder=request.out)
        raise bad_input("class.none_yet", field="roster", folder=request.out)
    lasting = {name: value for name, value in request.options.items() if name != "preview"}
    facts: dict[str, Any] = {"pupils": pupils, "options": merge_options(before.options, lasting)}
    if request.marks is not None:
        facts["marks"] = list(request.marks)
    if unit and not before.rounds:
        facts |= unit.choices
    return before.model_copy(update=facts | request.choices)


def _accept_suggestions(stored: ClassFile, notices: list[Message]) -> ClassFile:
    levels = {n: each.level for n, each in suggest_levels(stored, list_results(stored)).items()}
    names = [
        message("class.new_level", name=pupil.name, level=levels[pupil.id])
        for pupil in stored.pupils
        if pupil.id in levels
    ]
    notices.append(
        message("class.took_suggestions" if names else "class.no_suggestions", names=names)
    )
    return stored.model_copy(update={"pupils": _with_levels(stored.pupils, levels)})


def _with_levels(pupils: Sequence[Pupil], levels: Mapping[int, Level]) -> list[Pupil]:
    return [p.model_copy(update={"level": levels[p.id]}) if p.id in levels else p for p in pupils]


def _list_notices(
    before: ClassFile, stored: ClassFile, request: RoundsRequest, weeks: Sequence[RoundToWrite]
) -> Iterator[Message]:
    pupils, level = on_list(stored.pupils), request.level
    if level and (count := sum(pupil.level not in (None, level) for pupil in pupils)):
        yield message("class.level_overridden", level=level, count=count, total=len(pupils))
    if not weeks:
        yield message("class.no_round_left")
    elif (lesson := weeks[0].lesson) and 0 < len(before.rounds) < weeks[0].number:
        yield message("class.unit_added", title=lesson.unit_title, rounds=[w.number for w in weeks])
    only_the_latest = [week.number for week in weeks] == [
        len(before.rounds)
    ] and not request.from_round
    if only_the_latest and len(before.rounds) > 1 and before.pupils != stored.pupils:
        yield message("class.only_the_latest", number=len(before.rounds))


def _marked_update(
    stored: ClassFile, week: RoundToWrite, request: RoundsRequest, notices: list[Message]
) -> RoundUpdate:
    """Ask for a marked round just as it was, which puts back any of its files that are lost."""
    number, past = week.number, stored.rounds[week.number - 1]
    if request.regroup and not request.from_round:
        raise bad_input("class.marked_regroup", field="regroup", number=number)
    notices.append(message("class.marked_stay", rounds=[number]))
    activity = _choose_activity(
        stored, week._replace(game=None) if week.lesson else week, False, notices
    )
    options = restore_options(request.out, past.options)
    return RoundUpdate(stored, number, activity, options, past.pupils, past.choices, past.lesson)


def _round_update(
    stored: ClassFile,
    week: RoundToWrite,
    request: RoundsRequest,
    later: Layers,
    notices: list[Message],
) -> RoundUpdate:
    number, past = week.number, stored.round(week.number)
    earlier_options = past.options if past else {"one_pdf": True} if week.lesson else {}
    options = restore_options(request.out, earlier_options, *later, request.options)
    pupils = past.pupils if past and not request.gives_pupils else on_list(stored.pupils)
    if request.take_suggestions:
        pupils = _with_levels(pupils, {p.id: p.level for p in stored.pupils if p.level})
    if not pupils:
        raise bad_input("class.nobody", field="roster")
    activity = _choose_activity(stored, week, request.regroup, notices)
    had = past.lesson if past and past.activity == activity.name else None
    choices = past.choices if past else stored.choices
    choices = choices.model_copy(update=_lesson_choices(week.lesson, had) | request.choices)
    regroup = False
    if past:
        ways = {(c.group_size, c.seed, c.separates_levels(pupils)) for c in (past.choices, choices)}
        if len(ways) > 1:
            notices.append(message("class.reshuffled", rounds=[number]))
        regroup = request.regroup or len(ways) > 1
    lesson = week.lesson or had
    return RoundUpdate(stored, number, activity, options, pupils, choices, lesson, regroup)


def _lesson_choices(lesson: LessonPlan | None, had: LessonPlan | None) -> dict[str, Any]:
    """Give a lesson's ladder and questions. The host's own stay, until the unit's file changes."""
    names = ("ladder", "questions") if lesson else ()
    return {n: getattr(lesson, n) for n in names if getattr(lesson, n) != getattr(had, n, None)}


def _choose_activity(
    stored: ClassFile, week: RoundToWrite, regroup: bool, notices: list[Message]
) -> Activity:
    """Take the activity as it is now, but rebuild a round from the copy that it was issued from."""
    if not week.game:
        return restore_activity(stored.rounds[week.number - 1])
    name, kept = Path(week.game).stem, None if regroup else stored.round(week.number)
    try:
        current = load(week.game)
    except BadInput:
        copies = [old for old in stored.rounds if old.activity == name]
        if not copies or (Path(week.game).is_file() and not kept):
            raise
        notices.append(message("class.own_copy", activity=week.game))
        current = restore_activity(copies[-1])
    if kept and current.name != kept.activity:
        facts = {"number": week.number, "was": kept.activity, "now": current.name}
        raise BadInput(Message("class.other_game", facts, "activity"))
    if not kept or json.loads(current.source) == kept.source:
        return current
    notices.append(message("class.activity_changed", activity=name))
    return restore_activity(kept)
