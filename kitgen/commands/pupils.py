"""Change a class's pupils, without issuing a round."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from kitgen.classroom.class_file import Pupil, on_list
from kitgen.classroom.class_folder import store_class
from kitgen.classroom.notices import pupil_notices
from kitgen.classroom.pupils import apply_list, remembered_names, tell_namesakes_apart, with_leavers
from kitgen.classroom.reading import read_class
from kitgen.commands.roster import RosterRequest, read_class_list
from kitgen.messages import Message
from kitgen.progress import Progress
from kitgen.roster.apart import resolve_apart
from kitgen.roster.entries import check_count, check_typed_name
from kitgen.roster.names import tidy_text
from kitgen.storage.lock import lock_folder


class ListedPupils(NamedTuple):
    pupils: list[Pupil]
    report: list[Message]  # how the list was read, with its warnings
    changes: list[Message]
    doubts: list[Message]  # those of the report that must be settled before anything prints


def pupils_from_list(
    request: RosterRequest,
    known: Sequence[Pupil],
    progress: Progress,
    *,
    replacing: bool = False,
    adding: bool = False,
) -> ListedPupils:
    """Say who is in the class once a list is applied to it. This stores nothing."""
    listed = read_class_list(replace(request, remembered=remembered_names(known)), progress)
    pupils, doubts = apply_list(listed.roster, known, replacing=replacing, adding=adding)
    changes = list(pupil_notices(known, pupils))
    return ListedPupils(pupils, listed.report + doubts, changes, listed.roster.doubts + doubts)


def check_typed_pupils(typed: Sequence[Pupil], apart: Mapping[int, str]) -> list[Pupil]:
    """Check pupils that a host has typed in, as a plain list is checked, and drop blank ones.

    `apart` has, by each pupil's id, any names typed for them to sit apart from.
    A problem's row counts the pupils on the list, from 1.
    """
    rows = {}
    for row, pupil in enumerate(on_list(typed), start=1):
        texts = pupil.name, pupil.group or "", apart[pupil.id]
        if "".join(texts).strip() or pupil.listed_as or pupil.level or pupil.apart:
            tidy = {"name": tidy_text(pupil.name), "group": tidy_text(pupil.group or "") or None}
            rows[row] = pupil.model_copy(update=tidy)
    check_count(len(rows))
    for row, pupil in rows.items():
        check_typed_name(row, pupil.name)
    listed = {pupil.id: pupil for pupil in rows.values()}
    pupils = [listed.get(p.id, p) for p in typed if p.id in listed or not p.on_list]
    pupils = tell_namesakes_apart(pupils, [])

    ids = remembered_names(typed)
    cells = [(row, tidy_text(apart[pupil.id])) for row, pupil in rows.items()]
    names = dict(
        zip(listed, resolve_apart([p.name for p in listed.values()], cells, ids), strict=True)
    )
    ids |= remembered_names(pupils)
    kept = {pupil.id for pupil in pupils}
    for place, pupil in enumerate(pupils):
        others = {*pupil.apart, *(ids[name] for name in names.get(pupil.id, ()))}
        pupils[place] = pupil.model_copy(update={"apart": tuple(sorted(others & kept))})
    return pupils


def store_pupils(folder: Path, pupils: Sequence[Pupil], progress: Progress) -> None:
    """Keep these pupils for the rounds to come. The class need have no round yet."""
    with lock_folder(folder, progress):
        before = read_class(folder)
        stored = before.model_copy(update={"pupils": with_leavers(pupils, before.pupils)})
        store_class(folder, before, stored, {})
