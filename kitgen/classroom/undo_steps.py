"""A class's `undo` folder, which holds what each of the last changes replaced.

A step is a folder with the class file as it was, and the files of the rounds that changed. Its
name ends in a digest of the class file that the change left, so it is never applied to another.
"""

import re
from pathlib import Path

from kitgen.storage.kit_folders import CLASS_FILE
from kitgen.storage.manifest import digest

UNDO = "undo"
BEFORE = "before.json"
MOST_STEPS = 10
MOST_BYTES = 50_000_000  # in all but the newest step, since a saved class carries them


def _steps(folder: Path) -> list[Path]:
    found = [p for p in (folder / UNDO).glob("*") if re.fullmatch(r"\d+-[0-9a-f]{8}", p.name)]
    return sorted(found, key=_step_number)


def _step_number(step: Path) -> int:
    return int(step.name.partition("-")[0])


def new_step(folder: Path, after: bytes) -> str:
    number = max(map(_step_number, _steps(folder)), default=0) + 1
    return f"{UNDO}/{number}-{digest(after)[:8]}"


def last_step(folder: Path) -> Path | None:
    """Find the step that led to the class as it now is."""
    steps, ending = _steps(folder), digest((folder / CLASS_FILE).read_bytes())[:8]
    if steps and steps[-1].name.endswith(ending) and (steps[-1] / BEFORE).is_file():
        return steps[-1]
    return None


def oldest_files(folder: Path) -> list[str]:
    """List the files of the steps that must go, to make room for one more."""
    going: list[str] = []
    size = 0
    for age, step in enumerate(reversed(_steps(folder)), start=1):
        files = files_in(step, folder)
        size += sum((folder / name).stat().st_size for name in files)
        if age >= MOST_STEPS or size > MOST_BYTES:
            going += files
    return going


def files_in(place: Path, root: Path) -> list[str]:
    return [p.relative_to(root).as_posix() for p in sorted(place.rglob("*")) if p.is_file()]
