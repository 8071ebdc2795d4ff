"""A class on disk, where rounds and the class file change together, and can be changed back.

Its `undo` folder has a step for each recent change: the class file as it was, and the files of
the rounds that changed. A step's name ends in a digest of the class file that the change left,
so it is never applied to another.
"""

import re
from collections.abc import Mapping
from contextlib import nullcontext
from pathlib import Path

from kitgen.classroom.class_file import ClassFile, StoredRound, class_bytes
from kitgen.classroom.reading import parse_class, read_class
from kitgen.errors import bad_input
from kitgen.messages import Message
from kitgen.storage import journal
from kitgen.storage.files import explain_write_errors, read_folder
from kitgen.storage.folders import CLASS_FILE, MANIFEST, digest, find_old_files, round_name
from kitgen.storage.journal import lock_folder

# Release 0.1.0 left this when killed. A round that the class file does not list is then its own.
PENDING = f".{CLASS_FILE}.pending"

RoundFiles = Mapping[int, Mapping[str, bytes]]
UNDO = "undo"
BEFORE = "before.json"
MOST_STEPS = 10
MOST_BYTES = 50_000_000  # in all but the newest step, since a saved class carries them


def open_class(folder: Path) -> ClassFile:
    """Read a class that must exist. It is locked only to wait for a change to settle."""
    is_changing = (folder / journal.JOURNAL).exists()
    with lock_folder(folder) if is_changing else nullcontext():
        stored = read_class(folder)
    if not stored.pupils:
        raise bad_input("class.no_file", field="folder", folder=folder)
    return stored


def store_class(
    folder: Path, before: ClassFile, stored: ClassFile, rounds: RoundFiles
) -> list[Message]:
    """Write the class file and these rounds' files, all or none, under the class's lock."""
    with explain_write_errors(folder):
        was_killed = (folder / PENDING).is_file()
        for number in rounds:
            if not (before.round(number) or was_killed):
                _check_unlisted(folder / round_name(number), stored.rounds[number - 1])
        files, old, moved, notices = _replace_rounds(folder, rounds)
        files[CLASS_FILE] = class_bytes(stored)
        if before.pupils and files[CLASS_FILE] != class_bytes(before):
            step = new_step(folder, files[CLASS_FILE])
            files[f"{step}/{BEFORE}"] = (folder / CLASS_FILE).read_bytes()
            files |= {f"{step}/{name}": (folder / name).read_bytes() for name in moved}
            moved |= {name: f"{step}/{name}" for name in old}
            old = oldest_files(folder)
        journal.apply(folder, files, CLASS_FILE, [*old, PENDING] if was_killed else old, moved)
    return notices


def undo_last_step(folder: Path, stored: ClassFile) -> tuple[ClassFile, list[Message]]:
    """Take back the last change, under the class's lock, and give the class as it then is."""
    with explain_write_errors(folder):
        if not (step := last_step(folder)):
            raise bad_input("class.nothing_to_undo", field="undo")
        text = (step / BEFORE).read_bytes()
        before = parse_class(step, text)
        rounds = {}
        for number, past in enumerate(stored.rounds, start=1):
            if before.round(number) != past:
                rounds[number] = read_folder(step / round_name(number))
        files, old, edited, notices = _replace_rounds(folder, rounds)
        used = files_in(step, folder)
        journal.apply(folder, files | {CLASS_FILE: text}, CLASS_FILE, [*old, *used], edited)
    return before, notices


def _replace_rounds(
    folder: Path, rounds: RoundFiles
) -> tuple[dict[str, bytes], list[str], dict[str, str], list[Message]]:
    """Give, as paths from the class's folder, these rounds' files and those that give way to them.

    An old file that the host has edited comes apart, with the name to keep it under.
    """
    new, old, edited, notices = dict[str, bytes](), [], dict[str, str](), []
    for number, files in rounds.items():
        name = round_name(number)
        found = find_old_files(folder / name, files, MANIFEST)
        new |= {f"{name}/{file}": data for file, data in files.items()}
        old += [f"{name}/{file}" for file in found.unchanged]
        edited |= {f"{name}/{file}": f"{name}/{kept}" for file, kept in found.edited.items()}
        notices += found.notices
    return new, old, edited, notices


def _check_unlisted(place: Path, issued: StoredRound) -> None:
    if (place / MANIFEST).is_file() and digest((place / MANIFEST).read_bytes()) != issued.kit:
        raise bad_input("class.unlisted_round", field="out", path=place)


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
