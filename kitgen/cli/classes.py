"""The commands for a class: roster, class and reprint."""

import json
from pathlib import Path
from typing import Any

import click

from kitgen.cli import flags
from kitgen.cli.output import summary, tell
from kitgen.cli.progress_line import with_progress
from kitgen.printing.options import typed_options


@click.command()
@click.argument("file", type=flags.PATH)
@flags.roster_options
@flags.as_json
def roster(file: Path, as_json: bool, **reading: Any) -> None:
    """Show the names that a class list holds, and the rows skipped."""
    from kitgen.commands.roster import RosterRequest, read_class_list
    from kitgen.roster.read import told_apart

    found = with_progress(read_class_list, RosterRequest(file, **reading))
    names = [entry.name for entry in found.entries]
    tell(found.notices if as_json else found.report)
    if as_json:
        skipped = [{"row": row, "why": why} for row, why in found.skipped]
        click.echo(json.dumps({"names": names, "skipped": skipped}))
        return
    for name, entry in zip(told_apart(names), found.entries, strict=True):
        click.echo(f"{name}\t{entry.level}" if entry.level else name)


@click.command("class")
@click.argument("activity")
@click.option("--out", type=flags.PATH, required=True, metavar="DIR", help="The class's folder.")
@click.option(
    "--roster", type=flags.PATH, metavar="FILE", help="CSV, TSV, xlsx, xls, ods or a typed list."
)
@click.option("--players", type=int, metavar="N", help="Numbered sheets, with no roster.")
@click.option("--group-size", type=int, metavar="N", help="Default: 1.")
@click.option("--level", type=flags.LEVEL, help="Default: easy. A roster's level column wins.")
@click.option("--spares", type=int, metavar="N", help="Add unnamed sheets.")
@click.option(
    "--seed", metavar="S", help="Any word or number; another seed mixes and deals otherwise."
)
@click.option("--next", is_flag=True, help="Issue a new round, and leave earlier ones alone.")
@click.option("--regroup", is_flag=True, help="Start the latest round's groups and deals afresh.")
@flags.roster_options
@flags.print_options
def issue(roster: Path | None, **values: Any) -> None:
    """Give every pupil or group a named sheet with its own deal.

    Without --next this builds the latest round again. The class remembers its options.
    """
    from kitgen.commands.issue_round import RoundRequest, issue_round
    from kitgen.commands.roster import RosterRequest

    reading = flags.fields_of(RosterRequest, values)
    request = RoundRequest(
        roster=RosterRequest(roster, **reading) if roster else None,
        options=typed_options(values),
        use_settings=True,
        **flags.fields_of(RoundRequest, values),
    )
    summary(with_progress(issue_round, request))


@click.command()
@click.argument("folder", type=flags.PATH, metavar="DIR")
@click.option("--player", required=True, metavar="NAME", help='As printed, with any "(2)".')
@click.option("--round", type=int, metavar="N", help="Default: the latest.")
@click.option("--out", type=flags.PATH, required=True, metavar="DIR2", help="Where the sheet goes.")
@flags.font
def reprint(**values: Any) -> None:
    """Make one pupil's sheet again, with its key apart."""
    from kitgen.commands.reprint import ReprintRequest, reprint

    summary(with_progress(reprint, ReprintRequest(**values)))


COMMANDS = [roster, issue, reprint]
