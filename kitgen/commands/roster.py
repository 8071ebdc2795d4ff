"""Read a class list, and give it back as a report, as JSON or as a plain list."""

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kitgen.classroom.class_folder import open_class
from kitgen.classroom.pupils import roster_of
from kitgen.errors import BadInput
from kitgen.messages import Message, format_message, message
from kitgen.progress import Progress
from kitgen.roster.entries import PLAIN_COLUMNS, Roster, number_namesakes
from kitgen.storage.kit_folders import CLASS_FILE, check_destination
from kitgen.storage.writing import explain_write_errors, replace_file

NAMES_SHOWN = 5


@dataclass(frozen=True)
class RosterRequest:
    file: Path  # a class list, or a class's folder
    name_columns: Sequence[str] = ()
    encoding: str | None = None
    sheet: str | None = None
    save_as: Path | None = None  # a new file, for the plain list
    remembered: Collection[str] = ()  # names that `apart` may have, though the list does not


@dataclass(frozen=True)
class ClassList:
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


def read_class_list(request: RosterRequest, progress: Progress) -> ClassList:
    # These are slow to import, and most rounds need no list.
    from kitgen.roster.plain_list import plain_list_file
    from kitgen.roster.read import read_roster

    progress.step("roster")
    folder = request.file.parent if request.file.name == CLASS_FILE else request.file
    if os.path.isfile(folder / CLASS_FILE):
        roster = roster_of(open_class(folder, progress).pupils)
    else:
        roster = read_roster(
            request.file, request.name_columns, request.encoding, request.sheet, request.remembered
        )
    if out := request.save_as:
        check_destination(out)
        with explain_write_errors(out):
            if out.exists():
                raise BadInput(message("new.exists", field="out", path=out))
            replace_file(out, plain_list_file(roster.entries, out.suffix))
    return ClassList(request.file, roster)
