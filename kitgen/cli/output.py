"""Progress and notices on standard error, and a kit's summary on standard output."""

import sys
import time
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, TypeVar, TypeVarTuple

import click

from kitgen.messages import Message
from kitgen.printing.plan import sheets_in_all
from kitgen.progress import Listener, reporting_to

if TYPE_CHECKING:  # a command that stores nothing need not wait for the lock to be imported
    from kitgen.commands.store_kit import WrittenKit

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")
PAUSE = 0.2  # seconds between showings of one task


class ProgressLine(Listener):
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


def with_progress(command: Callable[[*Arguments], Result], *given: *Arguments) -> Result:
    if not sys.stderr.isatty():
        return command(*given)
    line = ProgressLine()
    try:
        with reporting_to(line):
            return command(*given)
    finally:
        line.write("")


def print_notices(notices: Iterable[Message]) -> None:
    for notice in notices:
        click.echo(notice, err=True)


def print_summary(kit: "WrittenKit") -> None:
    print_notices(kit.notices)
    count = len(kit.deals)
    if kit.holds:
        held = str(kit.holds)
    else:
        held = (
            f"{count} deals, proved" if count > 1 else f"deal {kit.deals[0] or 'as typed'}, proved"
        )
    click.echo(f"Wrote {kit.folder}: {held}.")
    width = max(27, *(len(item.file) + 1 for item in kit.items))
    for item in kit.items:
        if item.copies:
            how = f"x {item.copies:<3} {item.sides.removesuffix('either')}".rstrip()
        elif item.file.endswith("slides.pdf"):
            how = "for a screen"
        elif kit.options.one_pdf:
            continue
        else:
            how = "not needed this time"
        pages = "page" if item.pages == 1 else "pages"
        click.echo(f"  {item.file:<{width}}{item.pages:>4} {pages:<5}  {how}")
    _print_closing_lines(kit, sheets_in_all(kit.items))


def print_weekly_summary(kits: Sequence["WrittenKit"]) -> None:
    click.echo(f"Wrote {len(kits)} rounds, every deal proved.")
    for kit in kits:
        click.echo(f"  {kit.folder}  {sheets_in_all(kit.items):>5} sheets")
    jobs = all(kit.options.one_pdf for kit in kits)
    what = "players/print-all.pdf and host/print-all.pdf" if jobs else "what host/guide.pdf lists"
    click.echo(f"Each week, print {what}.")
    _print_closing_lines(kits[-1], sum(sheets_in_all(kit.items) for kit in kits))


def _print_closing_lines(kit: "WrittenKit", sheets: int) -> None:
    options, flip = kit.options, kit.options.duplex
    sides = f"two-sided parts flipped on the {flip} edge" if flip else "one-sided"
    click.echo(f"{sheets} sheets in all. Keep the host folder to yourself.")
    click.echo(f"Printer settings: {options.paper.title()}, actual size (100%), {sides}.")
    if options.stapled:
        click.echo("Keep the sheets in order, fold them together, and staple the fold.")
    if options.preview:
        click.echo(f"Preview: {kit.folder / 'host' / 'preview' / 'contact-sheet.png'}")
    if kit.settings_used:
        click.echo(kit.settings_used)
