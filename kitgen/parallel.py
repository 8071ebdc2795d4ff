"""Share independent jobs with a second process, where one can be had for nothing."""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")


def _can_fork() -> bool:
    # Elsewhere a second process must import everything again, which costs more than it saves.
    if sys.platform != "linux":
        return False
    return len(os.sched_getaffinity(0)) > 1 and threading.active_count() == 1


def both(mine: Callable[[], T], theirs: Callable[[], T]) -> tuple[T, T]:
    """Run two jobs that write nothing. If the helper fails, its job is run again here."""
    try:
        if not _can_fork():
            raise OSError
        reading, writing = os.pipe()
        helper = os.fork()
    except OSError:
        return mine(), theirs()
    if not helper:
        try:
            os.close(reading)
            with open(writing, "wb") as pipe:
                pickle.dump(theirs(), pipe)
        finally:
            os._exit(0)
    os.close(writing)
    try:
        with open(reading, "rb") as pipe:
            first, answer = mine(), pipe.read()
    finally:
        with suppress(OSError):
            os.kill(helper, signal.SIGKILL)
            os.waitpid(helper, 0)
    try:
        return first, pickle.loads(answer)
    except (EOFError, pickle.UnpicklingError):
        return first, theirs()
