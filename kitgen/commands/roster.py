"""Read a class list, report on it, and take it into a class's pupils."""

import os
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from kitgen import progress
from kitgen.classroom.class_file import Mark, Pupil, on_list
from kitgen.classroom.class_folder import open_class, store_class
from kitgen.classroom.notices import pupil_notices
from kitgen.classroom.pupils import (
    apply_list,
    remembered_names,
    roster_of,
    tell_namesakes_apart,
    with_leavers,
)
from kitgen.classroom.reading import read_class
from kitgen.errors import BadInput, bad_input
from kitgen.messages import Message, format_message, message
from kitgen.roster.entries import (
    PLAIN_COLUMNS,
    Roster,
    check_count,
    check_typed_name,
    number_namesakes,
)
from kitgen.storage.files import explain_write_errors, replace_file
from kitgen.storage.folders import CLASS_FILE, check_destination
from kitgen.storage.journal import lock_folder
from kitgen.text import tidy_text

NAMES_SHOWN = 5


class RosterRequest(NamedTuple):
    file: Path  # a class list, or a class's folder
    name_columns: Sequence[str] = ()
    encoding: str | None = None
    sheet: str | None = None
    save_as: Path | None = None  # a new file, for the plain list
    remembered: Collection[str] = ()  # names that `apart` may have, though the list does not


class ClassList(NamedTuple):
    file: Path
    roster: Roster

    @property
    def names(self) -> list[str]:
        """Name the pupils as their sheets will."""
        return number_namesakes(self.roster.names)

    @property
    def warnings(self) -> list[Message]:
        return list(self.roster.warnings)

    @property
    def report(self) -> list[Message]:
        """Account for every row, with the warnings last so that they are seen."""
        file, header, names = self.file, self.roster.header, self.names
        skipped = self.roster.skipped.items()
        lines = [message("roster.skipped", file=file, row=n, why=message(c)) for n, c in skipped]
        if header:
            used = [title for titles in header.used.values() for title in titles]
            lines.append(message("roster.header", file=file, row=header.row, used=used))
        lines.sort(key=lambda line: line.row or 0)
        code = "roster.first_names" if len(names) > NAMES_SHOWN else "roster.all_names"
        first = message(code, file=file, count=len(names), names=names[:NAMES_SHOWN])
        return [*lines, first, *self.warnings]

    @property
    def json(self) -> dict[str, Any]:
        entries, header = self.roster.entries, self.roster.header
        skipped = self.roster.skipped.items()
        return {
            "names": self.roster.names,
            "skipped": [{"row": n, "why": format_message(message(code))} for n, code in skipped],
            "header": header and {"row": header.row, "columns": header.used},
            "pupils": [{name: getattr(entry, name) for name in PLAIN_COLUMNS} for entry in entries],
            "warnings": [format_message(warning) for warning in self.warnings],
            "doubts": [format_message(doubt) for doubt in self.roster.doubts],
        }

    @property
    def csv(self) -> str:
        from kitgen.roster.plain_list import plain_list_text

        return plain_list_text(self.roster.entries)


def read_class_list(request: RosterRequest) -> ClassList:
    # These are slow to import, and most rounds need no list.
    from kitgen.roster.plain_list import plain_list_file
    from kitgen.roster.read import read_roster

    progress.step("roster")
    folder = request.file.parent if request.file.name == CLASS_FILE else request.file
    if os.path.isfile(folder / CLASS_FILE):
        roster = roster_of(open_class(folder).pupils)
    else:
        roster = read_roster(
            request.file, request.name_columns, request.encoding, request.sheet, request.remembered
        )
    if out := request.save_as:
        check_destination(out)
        with explain_write_errors(out):
            if out.exists():
                raise bad_input("new.exists", field="out", path=out)
            replace_file(out, plain_list_file(roster.entries, out.suffix))
    return ClassList(request.file, roster)


class ListedPupils(NamedTuple):
    pupils: list[Pupil]
    report: list[Message]  # how the list was read, with its warnings
    changes: list[Message]
    doubts: list[Message]  # those of the report that must be settled before anything prints


def pupils_from_list(
    request: RosterRequest, known: Sequence[Pupil], *, replacing: bool = False, adding: bool = False
) -> ListedPupils:
    """Say who is in the class once a list is applied to it. This stores nothing."""
    listed = read_class_list(request._replace(remembered=remembered_names(known)))
    pupils, doubts = apply_list(listed.roster, known, replacing=replacing, adding=adding)
    changes = list(pupil_notices(known, pupils))
    return ListedPupils(pupils, listed.report + doubts, changes, listed.roster.doubts + doubts)


def refuse_doubts(listed: ListedPupils, are_accepted: bool) -> None:
    if listed.doubts and not are_accepted:
        raise BadInput(*listed.doubts, message("class.doubts", field="roster"))


def check_typed_pupils(typed: Sequence[Pupil], apart: Mapping[int, str]) -> list[Pupil]:
    """Check pupils that a host has typed in, as a plain list is checked, and drop blank ones.

    `apart` has, by each pupil's id, any names typed for them to sit apart from.
    A problem's row counts the pupils on the list, from 1.
    """
    from kitgen.roster.apart import resolve_apart  # slow to import, as a list's readers are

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
    resolved = resolve_apart([pupil.name for pupil in listed.values()], cells, ids)
    names = dict(zip(listed, resolved, strict=True))
    ids |= remembered_names(pupils)
    kept = {pupil.id for pupil in pupils}
    for place, pupil in enumerate(pupils):
        others = {*pupil.apart, *(ids[name] for name in names.get(pupil.id, ()))}
        pupils[place] = pupil.model_copy(update={"apart": tuple(sorted(others & kept))})
    return pupils


def store_edits(folder: Path, pupils: Sequence[Pupil], marks: Sequence[Mark] | None) -> None:
    """Keep any pupils for the rounds to come, and any marks. The class need have no round yet."""
    with lock_folder(folder):
        before = read_class(folder)
        edits: dict[str, Any] = {"pupils": with_leavers(pupils, before.pupils)} if pupils else {}
        if marks is not None:
            edits["marks"] = list(marks)
        if (stored := before.model_copy(update=edits)).pupils:
            store_class(folder, before, stored, {})
