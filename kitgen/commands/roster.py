"""Read a class list."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from kitgen.progress import Progress
from kitgen.roster.read import Roster, read_roster


@dataclass(frozen=True)
class RosterRequest:
    file: Path
    name_columns: Sequence[str] = ()
    encoding: str | None = None
    sheet: str | None = None


def read_class_list(request: RosterRequest, progress: Progress) -> Roster:
    progress.step("roster")
    return read_roster(request.file, request.name_columns, request.encoding, request.sheet)
