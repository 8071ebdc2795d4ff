"""A class on disk, where a round and the class file change together."""

from collections.abc import Mapping
from pathlib import Path

from kitgen.classroom.class_file import ClassFile, Round, class_bytes, read_class
from kitgen.classroom.rounds import Change
from kitgen.errors import BadInput
from kitgen.messages import Message, message
from kitgen.progress import Progress
from kitgen.storage import journal
from kitgen.storage.kit_folders import CLASS_FILE, MANIFEST, round_name
from kitgen.storage.lock import locked
from kitgen.storage.replace import digest, leftovers


def open_class(folder: Path, progress: Progress) -> ClassFile:
    """Read a class that is not to be changed. It is locked only to wait for a change to settle."""
    if (folder / journal.JOURNAL).exists():
        with locked(folder, progress):
            stored = read_class(folder)
    else:
        stored = read_class(folder)
    if not stored:
        raise BadInput(message("class.no_file", field="folder", folder=folder))
    return stored


def store_round(change: Change, issued: Round, files: Mapping[str, bytes]) -> list[Message]:
    """Write a round and the class file, under the class's lock, and give any notices."""
    name = round_name(change.number)
    place, manifest = change.folder / name, change.folder / name / MANIFEST
    if not change.old and manifest.is_file() and digest(manifest.read_bytes()) != issued.kit:
        raise BadInput(message("class.unlisted_round", field="out", path=place))
    found = leftovers(place, files)
    stored = change.now.model_copy(update={"rounds": [*change.earlier, issued]})
    journal.apply(
        change.folder,
        {f"{name}/{file}": data for file, data in files.items()}
        | {CLASS_FILE: class_bytes(stored)},
        [f"{name}/{file}" for file in found.unchanged],
        {f"{name}/{old}": f"{name}/{new}" for old, new in found.edited.items()},
    )
    return found.notices
