"""Change a class's pupils, without issuing a round."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from kitgen.classroom.class_file import ClassFile, Pupil
from kitgen.classroom.class_folder import store_class
from kitgen.classroom.notices import pupil_notices
from kitgen.classroom.pupils import apply_list, remembered_names, with_forgotten
from kitgen.classroom.reading import read_class
from kitgen.commands.roster import RosterRequest, read_class_list
from kitgen.messages import Message
from kitgen.progress import Progress
from kitgen.storage.lock import locked


@dataclass(frozen=True)
class ListRequest:
    roster: RosterRequest
    pupils: Sequence[Pupil]  # all whom the class knows
    replace_pupils: bool = False
    adding: bool = False  # the list is only a part of the class


class ListedPupils(NamedTuple):
    pupils: list[Pupil]
    report: list[Message]  # how the list was read, with its warnings
    changes: list[Message]
    doubts: list[Message]  # those of the report that must be settled before anything prints


def pupils_from_list(request: ListRequest, progress: Progress) -> ListedPupils:
    """Say who is in the class once a list is applied to it. This stores nothing."""
    reading = replace(request.roster, remembered=remembered_names(request.pupils).keys())
    listed = read_class_list(reading, progress)
    pupils, doubts = apply_list(
        listed.roster, request.pupils, replacing=request.replace_pupils, adding=request.adding
    )
    changes = list(pupil_notices(request.pupils, pupils))
    return ListedPupils(pupils, [*listed.report, *doubts], changes, [*listed.doubts, *doubts])


def store_pupils(folder: Path, pupils: Sequence[Pupil], progress: Progress) -> None:
    """Keep these pupils for the rounds to come. The class need have no round yet."""
    with locked(folder, progress):
        before = read_class(folder) or ClassFile()
        stored = before.model_copy(update={"pupils": with_forgotten(pupils, before.pupils)})
        store_class(folder, before, stored, {})
