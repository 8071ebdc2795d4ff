"""Keep two runs from writing one folder at once. A lock dies with its process."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from kitgen.progress import Progress
from kitgen.storage.journal import recover
from kitgen.storage.writing import explain_write_errors

LOCK = ".kitgen-lock"


@contextmanager
def lock_folder(folder: Path, progress: Progress) -> Iterator[None]:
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
