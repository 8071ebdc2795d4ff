"""What the page's Worker calls. Only JSON and bytes pass between them."""

import gc
import json
import sys
import time
from collections.abc import Callable, Mapping
from importlib.abc import MetaPathFinder
from pathlib import Path

from kitgen.browser import stand_ins
from kitgen.progress import Listener, reporting_to

PAUSE = 0.1  # seconds between reports


class PartNeeded(BaseException):
    """A rarer part must be fetched. It is no Exception, so that no library swallows it."""


class _AbsentParts(MetaPathFinder):
    """Comes last among the finders, and so is asked only for what is not there."""

    def __init__(self, parts: Mapping[str, str]) -> None:
        self.parts = parts

    def find_spec(self, name: str, *_: object) -> None:
        if name in self.parts:
            raise PartNeeded(self.parts[name])


class _PageProgress(Listener):
    """The page cancels by ending the Worker, whose files are only copies."""

    def __init__(self, post: Callable[[str, int, int], None]) -> None:
        self._post, self._due = post, 0.0

    def show(self) -> None:
        if (now := time.monotonic()) >= self._due:
            self._post(self.task_words, self.done, self.total)
            self._due = now + PAUSE


def start(fonts: str, parts: str) -> None:
    """Make ready. `parts` is JSON, and names the part that holds each rarer module."""
    gc.set_threshold(500_000)  # importing makes many objects and no garbage
    stand_ins.install(Path(fonts))
    sys.meta_path.append(_AbsentParts(json.loads(parts)))


def call(
    action: str, values: str, files: Mapping[str, memoryview], post: Callable[[str, int, int], None]
) -> tuple[str, dict[str, bytes]]:
    """Do one action, and give its reply as JSON, with its files."""
    from kitgen.browser.actions import answer  # only once the stand-ins are in place

    given = {name: bytes(data) for name, data in files.items()}
    try:
        with reporting_to(_PageProgress(post)):
            reply, made = answer(action, json.loads(values), given)
    except PartNeeded as needed:
        reply, made = {"needs": str(needed)}, {}
    return json.dumps(reply), made
