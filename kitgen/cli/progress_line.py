"""Show progress as one line that is rewritten, on a terminal only."""

import sys
import time
from collections.abc import Callable
from typing import TypeVar

import click

from kitgen.progress import Progress

Request = TypeVar("Request")
Result = TypeVar("Result")
PAUSE = 0.2  # seconds between showings of one task


class ProgressLine(Progress):
    def __init__(self) -> None:
        self._began = self._due = time.monotonic()
        self._task, self._done, self._line = "", 0, ""

    def show(self) -> None:
        now = time.monotonic()
        has_just_finished = self.done == self.total and self.done not in (0, self._done)
        if now >= self._due or self.task != self._task or has_just_finished:
            count = f"  {self.done}/{self.total}" if self.total > 1 else ""
            self.write(f"{self.task_words}{count}  {now - self._began:.0f} s")
            self._due, self._task, self._done = now + PAUSE, self.task, self.done

    def write(self, line: str) -> None:
        click.echo(f"\r{line.ljust(len(self._line))}\r{line}", err=True, nl=False)
        self._line = line


def with_progress(command: Callable[[Request, Progress], Result], request: Request) -> Result:
    if not sys.stderr.isatty():
        return command(request, Progress())
    line = ProgressLine()
    try:
        return command(request, line)
    finally:
        line.write("")
