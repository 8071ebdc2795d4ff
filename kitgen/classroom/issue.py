"""Issue a class's round, or build its latest again."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from kitgen.activity.load import load
from kitgen.activity.model import Activity
from kitgen.api import Kit
from kitgen.classroom.classfile import (
    ClassFile,
    Pupil,
    Round,
    activity_of,
    restored_deal,
    seat_of,
)
from kitgen.classroom.commit import commit, settled_class
from kitgen.classroom.notices import comings_and_goings, new_pages
from kitgen.classroom.reuse import editions, reuse
from kitgen.classroom.rounds import Change, plan
from kitgen.errors import BadInput
from kitgen.folders import MANIFEST, check_destination, round_folder
from kitgen.kit import Order, make, teach
from kitgen.limits import Level
from kitgen.locks import locked
from kitgen.options import PrintOptions, layered, overlaid
from kitgen.play.deal import Deal
from kitgen.printlist import RECORDS
from kitgen.publish import digest, writing
from kitgen.render.fit import fit, unprintable
from kitgen.solve.pool import Progress, quietly


@dataclass(frozen=True)
class Request:
    """What the host asked for. None leaves a choice as the class remembers it."""

    activity: str
    folder: Path
    pupils: Sequence[Pupil] | None = None
    group_size: int | None = None
    level: Level | None = None
    spares: int | None = None
    seed: str | None = None
    next: bool = False
    regroup: bool = False


def issue_round(
    request: Request, settings: dict[str, Any], typed: dict[str, Any], progress: Progress = quietly
) -> tuple[Kit, PrintOptions]:
    folder = request.folder
    check_destination(folder)
    with writing(folder):
        is_new = not folder.exists()
        folder.mkdir(parents=True, exist_ok=True)
        try:
            with locked(folder):
                return _issue(request, settings, typed, progress)
        except BaseException:
            if is_new:
                with suppress(OSError):
                    folder.rmdir()
            raise


def _issue(
    request: Request, settings: dict[str, Any], typed: dict[str, Any], progress: Progress
) -> tuple[Kit, PrintOptions]:
    folder = request.folder
    before = settled_class(folder) or ClassFile()
    if not (before.pupils or request.pupils):
        raise BadInput(
            f"There is no class in {folder} yet. Start one with --roster FILE or --players N."
        )
    old = before.rounds[-1] if before.rounds and not request.next else None
    options = layered(old.options if old else {}, settings, before.options, typed)
    now = _updated(before, request, typed)
    resized = bool(old) and (now.group_size, now.seed) != (before.group_size, before.seed)
    change = Change(folder, before, now, old, request.regroup or resized)
    notices = ["The group size or seed changed, so the round has new groups and deals."] * resized
    activity = _activity(request, before, None if request.regroup else old, notices)
    fit(activity, options)
    if faults := unprintable([pupil.name for pupil in now.pupils], options):
        raise BadInput("\n".join(f"The name {fault}" for fault in list(faults.values())[:10]))

    planned, had, shortages = plan(change, activity, options, progress)
    order, planned = _order(change, planned, had, activity, options)
    made = make(order, progress)
    issues = [
        issue.model_copy(update={"pages": (pages.start, pages.stop)})
        for issue, pages in zip(planned.issues, made.record_pages, strict=True)
    ]
    digests = {"records": digest(made.files[RECORDS]), "kit": digest(made.files[MANIFEST])}
    planned = planned.model_copy(update={"issues": issues, **digests})
    notices += [
        *shortages,
        *order.notices,
        *comings_and_goings(change),
        *new_pages(change, planned),
    ]
    stored = now.model_copy(update={"rounds": [*before.rounds[: change.number - 1], planned]})
    notices += commit(folder, stored, made.files, is_new=old is None)
    return Kit(round_folder(folder, change.number), made.items, made.deals, tuple(notices)), options


def _order(
    change: Change, planned: Round, had: list[Deal], activity: Activity, options: PrintOptions
) -> tuple[Order, Round]:
    """Order the round's sheets, and note in it which editions of the reusable parts it uses."""
    restored = partial(restored_deal, change.folder, activity.rules)
    example = restored(planned.example)
    lesson = teach(activity, example, had)
    planned = planned.model_copy(update={"editions": editions(planned, len(lesson.steps))})
    dealt = [(seat_of(issue, change.number), restored(issue.deal)) for issue in planned.issues]
    command = f"kitgen reprint CLASS-FOLDER --round {change.number} --player NAME --out NEW-FOLDER"
    supplies = reuse(planned, change.before.rounds[: change.number - 1])
    return Order(activity, options, dealt, example, lesson, command, *supplies), planned


def _updated(before: ClassFile, request: Request, typed: dict[str, Any]) -> ClassFile:
    asked = {
        name: getattr(request, name) for name in ("pupils", "group_size", "level", "spares", "seed")
    }
    remembered = overlaid(
        before.options, {name: typed[name] for name in typed if name != "preview"}
    )
    changes = {name: value for name, value in asked.items() if value is not None}
    return before.model_copy(update={**changes, "options": remembered})


def _activity(
    request: Request, before: ClassFile, kept: Round | None, notices: list[str]
) -> Activity:
    """Take the activity as it is now, but rebuild a round from the copy that it was issued from."""
    name, folder = Path(request.activity).stem, request.folder
    remembered = next((past for past in reversed(before.rounds) if past.activity == name), None)
    try:
        current = load(request.activity)
    except BadInput:
        if not remembered or (Path(request.activity).is_file() and not kept):
            raise
        notices.append(f"{request.activity} cannot be read, so the class's own copy was used.")
        current = activity_of(folder, remembered)
    if not kept:
        return current
    if current.name != kept.activity:
        raise BadInput(
            f"Round {len(before.rounds)} is of {kept.activity}. Add --next for a new round of "
            f"{current.name}, or --regroup to replace this one."
        )
    if json.loads(current.source) == kept.source:
        return current
    notices.append(
        f"{name} has changed since this round was issued. --next or --regroup takes the changes."
    )
    return activity_of(folder, kept)
