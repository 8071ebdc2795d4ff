"""A class on disk, where a round and the class file change together."""

from collections.abc import Mapping
from pathlib import Path

from kitgen.classroom.class_file import ClassFile, Round, class_bytes, read_class
from kitgen.classroom.rounds import ClassUpdate
from kitgen.errors import BadInput
from kitgen.messages import Message, message
from kitgen.progress import Progress
from kitgen.storage import journal
from kitgen.storage.kit_folders import CLASS_FILE, MANIFEST, round_name
from kitgen.storage.lock import locked
from kitgen.storage.manifest import digest
from kitgen.storage.replace import old_files
from kitgen.storage.writing import explain_write_errors

# Release 0.1.0 left this when killed. A round that the class file does not list is then its own.
PENDING = f".{CLASS_FILE}.pending"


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


def store_round(update: ClassUpdate, issued: Round, files: Mapping[str, bytes]) -> list[Message]:
    """Write a round and the class file, under the class's lock, and give any notices."""
    name = round_name(update.number)
    place, manifest = update.folder / name, update.folder / name / MANIFEST
    stored = update.now.model_copy(update={"rounds": [*update.earlier, issued]})
    with explain_write_errors(update.folder):
        pending = [PENDING] if (update.folder / PENDING).is_file() else []
        unlisted = not (update.old or pending) and manifest.is_file()
        if unlisted and digest(manifest.read_bytes()) != issued.kit:
            raise BadInput(message("class.unlisted_round", field="out", path=place))
        # With other rules, the class file no longer holds the old keys, so their PDF must stay.
        regamed = update.old and not issued.withdrawn and update.old.source != issued.source
        found = old_files(place, files, MANIFEST, keep=["host/key.pdf"] if regamed else [])
        journal.apply(
            update.folder,
            {f"{name}/{file}": data for file, data in files.items()}
            | {CLASS_FILE: class_bytes(stored)},
            CLASS_FILE,
            [*pending, *(f"{name}/{file}" for file in found.unchanged)],
            {f"{name}/{old}": f"{name}/{new}" for old, new in found.edited.items()},
        )
    return found.notices
