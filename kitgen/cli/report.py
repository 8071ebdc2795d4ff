"""Progress and notices on standard error; the summary on standard output."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

import click

from kitgen.options import PrintOptions, layered

if TYPE_CHECKING:
    from kitgen.api import Kit


def tell(notices: Iterable[str]) -> None:
    for notice in notices:
        click.echo(notice, err=True)


@contextmanager
def progress_bars() -> Iterator[Callable[[str, int, int], None]]:
    """Show a bar for each task in turn, on a terminal only."""
    bars: dict[str, Any] = {}
    with ExitStack() as showing:

        def advance(task: str, done: int, total: int) -> None:
            if total > 1 and sys.stderr.isatty():
                if task not in bars:
                    showing.close()
                    bar = click.progressbar(
                        length=total, label=task, file=sys.stderr, show_pos=True
                    )
                    bars[task] = showing.enter_context(bar)
                bars[task].update(done - bars[task].pos)

        yield advance


def settings_used(settings: dict[str, Any], options: PrintOptions, typed: dict[str, Any]) -> None:
    from kitgen.settings import settings_path

    wished = layered(settings)
    used = [n for n in settings if n not in typed and getattr(options, n) == getattr(wished, n)]
    if used:
        click.echo(f"Settings used: {', '.join(sorted(used))}, from {settings_path()}")


def summary(kit: "Kit", options: PrintOptions) -> None:
    tell(kit.notices)
    deals = (
        f"{len(kit.deals)} deals" if len(kit.deals) > 1 else f"deal {kit.deals[0] or 'as typed'}"
    )
    click.echo(f"Wrote {kit.folder}: {deals}, proved.")
    for item in kit.files:
        pages = f"{item.pages:>4} page{'s' if item.pages > 1 else ' '}"
        copies = f"x {item.copies:<3} {item.sides}" if item.copies else "not needed this time"
        click.echo(f"  {item.file:<24}{pages}  {copies.removesuffix('either').rstrip()}")
    sides = (
        f"two-sided parts flipped on the {options.duplex} edge" if options.duplex else "one-sided"
    )
    click.echo(f"{kit.sheets} sheets in all. Keep the host folder to yourself.")
    click.echo(f"Printer settings: {options.paper.title()}, actual size (100%), {sides}.")
    if options.preview:
        click.echo(f"Preview: {kit.folder / 'host' / 'preview' / 'contact-sheet.png'}")
