"""Change a round and the class file together.

The new class file is written aside, then the round is swapped in, then the class file. Whatever
stops that halfway, the file left aside tells the next run how far it got.
"""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from kitgen.classroom.classfile import ClassFile, class_bytes, read_class
from kitgen.errors import BadInput
from kitgen.folders import CLASS_FILE, MANIFEST, round_folder
from kitgen.publish import digest, publish_unlocked, write_file

PENDING = f".{CLASS_FILE}.pending"


def commit(folder: Path, stored: ClassFile, files: Mapping[str, bytes], is_new: bool) -> list[str]:
    """Write the latest round and the class file, under the class's lock. Give any notices."""
    place = round_folder(folder, len(stored.rounds))
    if is_new and _on_disk(place) not in (None, stored.rounds[-1].kit):
        raise BadInput(
            f"{place} holds a round that {CLASS_FILE} does not list, and would be overwritten. "
            f"Restore the latest {CLASS_FILE}, or move that round away."
        )
    try:
        write_file(folder / PENDING, class_bytes(stored))
        return publish_unlocked(place, files, MANIFEST)
    finally:
        _settle(folder, len(stored.rounds))


def settled_class(folder: Path) -> ClassFile | None:
    """Read the class, under its lock, after finishing what a killed run left."""
    stored = read_class(folder)
    if (folder / PENDING).exists():
        _settle(folder, len(stored.rounds) if stored else 0)
        return read_class(folder)
    return stored


def _settle(folder: Path, rounds: int) -> None:
    """Take up a pending class file of this many rounds if its round landed, or else drop it.

    A killed run's new round is not taken up: the host never heard of it, and asks for it again.
    """
    pending, landed = folder / PENDING, False
    if not pending.exists():
        return
    with suppress(ValueError, LookupError, TypeError):
        listed = json.loads(pending.read_bytes())["rounds"]
        landed = len(listed) == rounds and listed[-1]["kit"] == _on_disk(
            round_folder(folder, rounds)
        )
    if not landed:
        pending.unlink()
        return
    try:
        os.replace(pending, folder / CLASS_FILE)
    except OSError as error:
        raise BadInput(
            f"Round {rounds} is written, but {folder / CLASS_FILE} cannot be replaced: "
            f"{error.strerror}. Close whatever has it open, and run the same command again."
        ) from None


def _on_disk(place: Path) -> str | None:
    manifest = place / MANIFEST
    return digest(manifest.read_bytes()) if manifest.is_file() else None
