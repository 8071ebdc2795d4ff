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
@click.option(
    "--csv", "as_csv", is_flag=True, help="Write the plain list, to correct and read back."
)
@click.option(
    "--out", "save_as", type=flags.PATH, metavar="FILE", help="Save the plain list as a new file."
)
def roster(as_json: bool, as_csv: bool, **reading: Any) -> None:
    """Show the names that a class list holds, the rows skipped, and any doubts."""
    from kitgen.commands.roster import RosterRequest, read_class_list

    if as_json and as_csv:
        raise click.UsageError("Give --json or --csv, and not both.")
    found = with_progress(read_class_list, RosterRequest(**reading))
    tell(found.warnings if as_json else found.report)
    if as_json:
        click.echo(json.dumps(found.json))
    elif reading["save_as"]:
        click.echo(f"Wrote {reading['save_as']}.")
    elif as_csv:
        click.echo(found.csv, nl=False)
    else:
        for name, entry in zip(found.names, found.roster.entries, strict=True):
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
@click.option("--player", metavar="NAME", help='As printed, with any "(2)".')
@click.option("--deal", metavar="NUMBER", help="Or the sheet with this deal, even a replaced one.")
@click.option("--round", type=int, metavar="N", help="Default: the latest.")
@click.option("--out", type=flags.PATH, required=True, metavar="DIR2", help="Where the sheet goes.")
@flags.font
def reprint(**values: Any) -> None:
    """Make one pupil's sheet again, with its key apart."""
    from kitgen.commands.reprint import ReprintRequest, reprint

    summary(with_progress(reprint, ReprintRequest(**values)))


COMMANDS = [roster, issue, reprint]
