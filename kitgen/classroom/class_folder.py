"""A class on disk, where a round and the class file change together."""

from collections.abc import Mapping
from pathlib import Path

from kitgen.classroom.class_file import ClassFile, Round, class_bytes, read_class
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


def store_rounds(
    folder: Path, before: ClassFile, stored: ClassFile, rounds: Mapping[int, Mapping[str, bytes]]
) -> list[Message]:
    """Write these rounds' files and the class file, all or none, under the class's lock."""
    files, old, kept, notices = {CLASS_FILE: class_bytes(stored)}, [], dict[str, str](), []
    with explain_write_errors(folder):
        if was_killed := (folder / PENDING).is_file():
            old.append(PENDING)
        for number, own in rounds.items():
            name, issued = round_name(number), stored.rounds[number - 1]
            replaced = before.round(number)
            if not (replaced or was_killed):
                _check_unlisted(folder / name, issued)
            # With other rules, the class file no longer holds the old keys, so their PDF must stay.
            regamed = replaced and not issued.withdrawn and replaced.source != issued.source
            found = old_files(folder / name, own, MANIFEST, ["host/key.pdf"] if regamed else [])
            files |= {f"{name}/{file}": data for file, data in own.items()}
            old += [f"{name}/{file}" for file in found.unchanged]
            kept |= {f"{name}/{file}": f"{name}/{new}" for file, new in found.edited.items()}
            notices += found.notices
        journal.apply(folder, files, CLASS_FILE, old, kept)
    return notices


def _check_unlisted(place: Path, issued: Round) -> None:
    if (place / MANIFEST).is_file() and digest((place / MANIFEST).read_bytes()) != issued.kit:
        raise BadInput(message("class.unlisted_round", field="out", path=place))
