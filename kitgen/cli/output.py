"""Notices on standard error, and a kit's summary on standard output."""

from collections.abc import Iterable, Sequence

import click

from kitgen.commands.written_kit import WrittenKit
from kitgen.messages import Message, format_message
from kitgen.printing.plan import sheets_in_all


def tell(notices: Iterable[Message]) -> None:
    for notice in notices:
        click.echo(format_message(notice), err=True)


def summary(kit: WrittenKit) -> None:
    tell(kit.notices)
    options, several = kit.options, len(kit.deals) > 1
    deals = f"{len(kit.deals)} deals" if several else f"deal {kit.deals[0] or 'as typed'}"
    click.echo(f"Wrote {kit.folder}: {deals}, proved.")
    for item in kit.items:
        unprinted = "for a screen" if item.file.endswith("slides.pdf") else "not needed this time"
        if options.one_pdf and not item.copies and unprinted != "for a screen":
            continue
        pages = f"{item.pages:>4} page{'s' if item.pages > 1 else ' '}"
        copies = f"x {item.copies:<3} {item.sides}" if item.copies else unprinted
        click.echo(f"  {item.file:<27}{pages}  {copies.removesuffix('either').rstrip()}")
    _closing(kit, sheets_in_all(kit.items))


def weekly_summary(kits: Sequence[WrittenKit]) -> None:
    click.echo(f"Wrote {len(kits)} rounds, every deal proved.")
    for kit in kits:
        click.echo(f"  {kit.folder}  {sheets_in_all(kit.items):>5} sheets")
    jobs = all(kit.options.one_pdf for kit in kits)
    what = "players/print-all.pdf and host/print-all.pdf" if jobs else "what host/guide.pdf lists"
    click.echo(f"Each week, print {what}.")
    _closing(kits[-1], sum(sheets_in_all(kit.items) for kit in kits))


def _closing(kit: WrittenKit, sheets: int) -> None:
    options = kit.options
    sides = (
        f"two-sided parts flipped on the {options.duplex} edge" if options.duplex else "one-sided"
    )
    click.echo(f"{sheets} sheets in all. Keep the host folder to yourself.")
    click.echo(f"Printer settings: {options.paper.title()}, actual size (100%), {sides}.")
    if options.preview:
        click.echo(f"Preview: {kit.folder / 'host' / 'preview' / 'contact-sheet.png'}")
    if kit.settings_used:
        click.echo(format_message(kit.settings_used))
