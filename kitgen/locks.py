"""Keep two runs from writing one folder at once. A lock dies with its process."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from hashlib import sha256
from pathlib import Path


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Wait for the folder's lock, and hold it."""
    with ExitStack() as stack:
        try:
            import fcntl

            handle = os.open(folder, os.O_RDONLY)
            stack.callback(os.close, handle)
            fcntl.flock(handle, fcntl.LOCK_EX)
        except (ImportError, OSError):
            # Windows and some network drives cannot lock a folder, so a file stands in for it.
            from filelock import FileLock

            name = sha256(os.fsencode(folder.resolve())).hexdigest()[:24]
            stack.enter_context(FileLock(Path(tempfile.gettempdir(), f"kitgen-{name}.lock")))
        yield
