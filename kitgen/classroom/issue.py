"""Issue a class's round, or build its latest again."""

import json
import shlex
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kitgen.activity.load import load
from kitgen.activity.model import Activity, Level
from kitgen.api import Kit
from kitgen.classroom.classfile import (
    ClassFile,
    Pupil,
    Round,
    activity_of,
    class_bytes,
    read_class,
    restored_deal,
    round_folder,
    seat_of,
)
from kitgen.classroom.reuse import editions, reuse
from kitgen.classroom.rounds import plan
from kitgen.errors import BadInput
from kitgen.kit import MANIFEST, Order, make, teach
from kitgen.locks import locked
from kitgen.options import PrintOptions, layered, overlaid
from kitgen.printlist import RECORDS
from kitgen.publish import CLASS_FILE, digest, publish_unlocked, replacing, writing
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
    before = read_class(folder) or _new_class(request)
    latest = before.rounds[-1] if before.rounds else None
    options = layered(latest.options if latest else {}, settings, before.options, typed)
    now = _updated(before, request, typed)
    old = None if request.next else latest
    number = len(before.rounds) + (old is None)
    notices = []
    regroup = request.regroup
    if old and not regroup and (now.group_size, now.seed) != (before.group_size, before.seed):
        notices.append(
            f"The group size or seed changed, so round {number} has new groups and deals."
        )
        regroup = True
    activity = _activity(request, before, None if regroup else old, notices)
    fit(activity, options)
    if faults := unprintable([pupil.name for pupil in now.pupils], options):
        raise BadInput("\n".join(f"The name {fault}" for fault in list(faults.values())[:10]))

    planned, had, shortages = plan(
        folder, before, now, number, activity, options, regroup, progress
    )
    rules, earlier = activity.rules, before.rounds[: number - 1]
    example = restored_deal(folder, rules, planned.example)
    lesson = teach(activity, example, had)
    planned = planned.model_copy(update={"editions": editions(planned, len(lesson.steps))})
    dealt = [(seat_of(i, number), restored_deal(folder, rules, i.deal)) for i in planned.issues]
    command = shlex.join(
        [
            "kitgen",
            "reprint",
            "FOLDER",
            "--round",
            str(number),
            "--player",
            "NAME",
            "--out",
            "again",
        ]
    )
    made = make(
        Order(activity, options, dealt, example, lesson, command, *reuse(planned, earlier)),
        progress,
    )
    issues = [
        issue.model_copy(update={"pages": (pages.start, pages.stop)})
        for issue, pages in zip(planned.issues, made.record_pages, strict=True)
    ]
    planned = planned.model_copy(update={"issues": issues, "records": digest(made.files[RECORDS])})
    if old and not regroup:
        notices += _changes(old, planned)

    # The class file is written first and moved last. A kill between the round and the class
    # file leaves a round that the same command makes again.
    stored = now.model_copy(update={"rounds": [*earlier, planned]})
    with replacing(folder / CLASS_FILE, class_bytes(stored)):
        notices += publish_unlocked(round_folder(folder, number), made.files, MANIFEST)
    return Kit(
        round_folder(folder, number), made.items, made.deals, (*shortages, *notices)
    ), options


def _new_class(request: Request) -> ClassFile:
    folder = request.folder
    if round_folder(folder, 2).exists() or (request.next and round_folder(folder, 1).exists()):
        raise BadInput(
            f"{folder} has rounds but no {CLASS_FILE}, so a new class would overwrite them. "
            "Restore that file, or choose another --out."
        )
    if not request.pupils:
        raise BadInput(
            f"There is no class in {folder} yet. Start one with --roster FILE or --players N."
        )
    return ClassFile()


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


def _changes(old: Round, new: Round) -> list[str]:
    """Tell the host who came and went, and which sheets are worth printing again."""
    was, now = ({pupil: None for issue in r.issues for pupil in issue.players} for r in (old, new))
    notices = [
        f"{verb}: {', '.join(names[:20])}{' and others' * (len(names) > 20)}."
        for verb, names in (
            ("Joined", [p for p in now if p not in was]),
            ("Left", [p for p in was if p not in now]),
        )
        if names
    ]
    printed = {(i.group, i.spare, tuple(i.players), i.deal.start) for i in old.issues}
    changed = [
        i for i in new.issues if (i.group, i.spare, tuple(i.players), i.deal.start) not in printed
    ]
    if 0 < len(changed) < min(20, len(new.issues)):
        pages = ", ".join(str(page + 1) for issue in changed for page in range(*issue.pages))
        notices.append(
            f"If you have printed this round, the only new pages of records.pdf are: {pages}."
        )
    return notices
