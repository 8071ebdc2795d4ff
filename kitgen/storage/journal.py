"""Change many files of a folder, all or none.

New files are written aside, and a journal lists the renames to come. The last rename replaces
one file in one step, and decides: until it is made, this run or the next undoes the others.
"""

import json
import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from filelock import FileLock, Timeout

from kitgen import progress
from kitgen.storage.files import WORK, explain_write_errors, rename, replace_file, write_file

JOURNAL = f"{WORK}/journal"
LOCK = ".kitgen-lock"


def is_inside(folder: Path, name: str) -> bool:
    """See that a name read from a file does not lead out of the folder."""
    climbs = ".." in PurePosixPath(name).parts or "\0" in name
    return not climbs and (folder / name).resolve().is_relative_to(folder.resolve())


def apply(
    folder: Path,
    files: Mapping[str, bytes],
    deciding: str,
    old: Iterable[str],
    kept: Mapping[str, str],
) -> None:
    """Write `files` with `deciding` last, remove `old` and rename `kept`, under the lock."""
    in_order = sorted(files, key=lambda name: name == deciding)
    moves = [(name, f"{WORK}/old/{name}") for name in old if name != deciding]
    moves += [*kept.items(), *((f"{WORK}/new/{name}", name) for name in in_order)]
    try:
        for name, data in files.items():
            write_file(folder / WORK / "new" / name, data)
        replace_file(folder / JOURNAL, json.dumps(moves).encode())
        for source, target in moves:
            (folder / target).parent.mkdir(parents=True, exist_ok=True)
            rename(folder / source, folder / target)
    finally:
        recover(folder)


def recover(folder: Path) -> None:
    """Undo a change that stopped short of its last rename, and clear away the work."""
    try:
        listed = json.loads((folder / JOURNAL).read_bytes())
        moves = [(a, b) for a, b in listed if is_inside(folder, a) and is_inside(folder, b)]
    except (FileNotFoundError, ValueError, TypeError):
        moves = []
    if moves and os.path.lexists(folder / moves[-1][0]):
        for source, target in reversed(moves):
            if os.path.lexists(folder / target) and not os.path.lexists(folder / source):
                rename(folder / target, folder / source)
    (folder / JOURNAL).unlink(missing_ok=True)
    shutil.rmtree(folder / WORK, ignore_errors=True)
    touched = {parent for move in moves for name in move for parent in Path(name).parents[:-1]}
    for emptied in sorted(touched, reverse=True):
        with suppress(OSError):
            (folder / emptied).rmdir()


@contextmanager
def lock_folder(folder: Path) -> Iterator[None]:
    """Wait for a folder, make it if need be, and put right what a killed run left in it."""
    lock = FileLock(folder / LOCK)
    new_folders = [path for path in (folder, *folder.parents) if not os.path.lexists(path)]
    try:
        with explain_write_errors(folder):
            while not lock.is_locked:
                folder.mkdir(parents=True, exist_ok=True)
                try:
                    lock.acquire(timeout=0.2)
                except Timeout:
                    progress.step("waiting")
            recover(folder)
        yield
    finally:
        if lock.is_locked:
            # The file goes while it is held, so whoever waits on it starts again with a new one.
            # Windows refuses that, and there the release removes it.
            with suppress(OSError):
                (folder / LOCK).unlink()
            lock.release()
        for path in new_folders:
            with suppress(OSError):
                path.rmdir()
