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
U = TypeVar("U")


def _worth_forking() -> bool:
    # A fork copies only this thread, and could freeze on a lock that another holds.
    return (os.cpu_count() or 1) > 1 and threading.active_count() == 1


def both(mine: Callable[[], T], theirs: Callable[[], U]) -> tuple[T, U]:
    """Run two jobs that write nothing. If the helper fails, its job is run again here."""
    if sys.platform != "linux" or not _worth_forking():
        # Elsewhere a second process must import everything again, which costs more than it saves.
        return mine(), theirs()
    reading, writing = os.pipe()
    try:
        helper = os.fork()
    except OSError:
        os.close(reading)
        os.close(writing)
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
