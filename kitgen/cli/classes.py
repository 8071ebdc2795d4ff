"""The commands for a class: roster, class, undo, reprint, mark, markbook, report and stations."""

import json
from pathlib import Path
from typing import Any

import click

from kitgen.cli import flags
from kitgen.cli.output import print_notices, print_summary, print_weekly_summary, with_progress
from kitgen.messages import message
from kitgen.printing.options import typed_options

_WHICH_ROUND = "Default: the latest, unless it was issued together with others."
_roster = click.option(
    "--roster", type=flags.PATH, metavar="FILE", help="CSV, TSV, xlsx, xls, ods or a typed list."
)
_accept_doubts = click.option(
    "--accept-doubts", is_flag=True, help="Go on, though the list may have been misread."
)


@click.command()
@click.argument("file", type=flags.PATH)
@flags.roster_options
@flags.as_json
@click.option("--csv", "as_csv", is_flag=True, help="Write the plain list, to edit and reuse.")
@click.option(
    "--out",
    "save_as",
    type=flags.PATH,
    metavar="FILE",
    help="Save the plain list as a new .xlsx or .csv file.",
)
def roster(as_json: bool, as_csv: bool, **reading: Any) -> None:
    """Show the names that a class list holds, the rows skipped, and any doubts.

    FILE may also be a class's folder, for the list that the class remembers.
    """
    from kitgen.commands.roster import RosterRequest, read_class_list

    if as_json and as_csv:
        raise click.UsageError("Give --json or --csv, and not both.")
    found = with_progress(read_class_list, RosterRequest(**reading))
    print_notices(found.warnings if as_json else found.report)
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
@_roster
@click.option("--players", type=int, metavar="N", help="Numbered sheets, with no roster.")
@click.option(
    "--replace-pupils", is_flag=True, help="Take a list that matches under half of the class."
)
@_accept_doubts
@click.option("--group-size", type=int, metavar="N", help="Default: 1.")
@click.option(
    "--group-by",
    type=click.Choice(("auto", "level", "mixed"), case_sensitive=False),
    help="Default: auto, which is level once any pupil has a level.",
)
@click.option(
    "--same-deal/--no-same-deal", default=None, help="One deal for every table, with a scoreboard."
)
@click.option("--level", type=flags.LEVEL, help="Default: easy. A roster's level column wins.")
@click.option(
    "--ladder", type=int, metavar="N", help="2 to 8 puzzles on each sheet. 0 for one deal."
)
@click.option("--questions", type=int, metavar="N", help="Up to 12 for each pupil. 0 for none.")
@click.option("--spares", type=int, metavar="N", help="Add unnamed sheets.")
@click.option(
    "--seed", metavar="S", help="Any word or number; another seed mixes and deals otherwise."
)
@click.option("--next", is_flag=True, help="Issue a new round, and leave earlier ones alone.")
@click.option("--weeks", type=int, metavar="N", help="Issue N new rounds at once.")
@click.option("--from-round", type=int, metavar="N", help="Build round N and all later ones again.")
@click.option("--regroup", is_flag=True, help="Give the rounds written new groups and deals.")
@click.option(
    "--take-suggestions", is_flag=True, help="Give pupils the levels that the report suggests."
)
@flags.roster_options
@flags.print_options
def issue(**values: Any) -> None:
    """Give every pupil or group a named sheet with its own deal.

    ACTIVITY is a game, or a unit, whose lessons become a round each.
    Without --next this builds the latest round again. The class remembers its options.
    """
    from kitgen.commands.issue_rounds import issue_rounds
    from kitgen.commands.rounds_request import RoundsRequest

    given = flags.pick_fields(RoundsRequest, _with_roster_request(values))
    request = RoundsRequest(options=typed_options(values), use_settings=True, **given)
    written = with_progress(issue_rounds, request)
    print_notices(written.notices)
    if len(written.kits) == 1:
        print_summary(written.kits[0])
    elif written.kits:
        print_weekly_summary(written.kits)


@click.command()
@click.argument("folder", type=flags.PATH, metavar="CLASS")
def undo(folder: Path) -> None:
    """Take back the last change to a class. Run it again for the one before."""
    from kitgen.commands.undo import undo_change

    click.echo("\n".join(map(str, with_progress(undo_change, folder))))


@click.command()
@click.argument("folder", type=flags.PATH, metavar="DIR")
@click.option("--player", metavar="NAME", help='As printed, with any "(2)". Or "Group 2".')
@click.option("--deal", metavar="NUMBER", help="Or the sheet with this deal, even a replaced one.")
@click.option("--round", type=int, metavar="N", help=_WHICH_ROUND)
@click.option("--out", type=flags.PATH, required=True, metavar="DIR2", help="Where the sheet goes.")
@click.option("--large-print", is_flag=True, help="Draw the sheet again in large print.")
@click.option("--type-size", type=int, metavar="PT", help="Or in type of this size, from 12 to 28.")
@flags.font
def reprint(**values: Any) -> None:
    """Make one pupil's sheet again, with its key apart."""
    from kitgen.commands.reprint import ReprintRequest, reprint

    print_summary(with_progress(reprint, ReprintRequest(**values)))


@click.command()
@click.argument("target", metavar="ACTIVITY|CLASS-FOLDER")
@click.option("--moves", required=True, metavar="TEXT", help='Such as "B1 from 4 to 3; 3-1".')
@click.option("--player", metavar="NAME", help='Whose record it is, in a class. Or "Group 2".')
@click.option("--round", type=int, metavar="N", help=_WHICH_ROUND)
@click.option("--deal", metavar="NUMBER|NAME", help="The deal that was played.")
@click.option("--layout", metavar="TEXT", help="Or its layout.")
@click.option("--keep", is_flag=True, help="Keep the verdict in the class's markbook.")
@flags.bound
@flags.as_json
@click.pass_context
def mark(ctx: click.Context, /, as_json: bool, **values: Any) -> None:
    """Check a player's moves: won, unfinished or illegal."""
    from kitgen.commands.mark import MarkRequest, mark_record

    record = with_progress(mark_record, MarkRequest(**values))
    print_notices(record.notices)
    click.echo(json.dumps(record.json) if as_json else "\n".join(map(str, record.marked.lines)))
    ctx.exit(0 if record.marked.verdict == "won" else 1)


@click.command()
@click.argument("folder", type=flags.PATH, metavar="CLASS")
@click.option("--round", "number", type=int, required=True, metavar="N", help="The round to mark.")
@click.option("--out", type=flags.PATH, metavar="FILE", help="Write its form, as .xlsx or .csv.")
@click.option("--read", type=flags.PATH, metavar="FILE", help="Take a filled form into the class.")
def markbook(folder: Path, number: int, out: Path | None, read: Path | None) -> None:
    """Mark a whole round: one number for each table, and each pupil's letters."""
    from kitgen.commands.markbook import save_form, take_form

    if not (path := out or read) or (out and read):
        raise click.UsageError("Give --out to write the form, or --read to take it back.")
    *notices, last = with_progress(save_form if out else take_form, folder, number, path)
    print_notices(notices)
    click.echo(last)


@click.command()
@click.argument("folder", type=flags.PATH, metavar="CLASS")
@click.option("--out", type=flags.PATH, required=True, metavar="DIR", help="The reports' folder.")
@flags.as_json
def report(folder: Path, out: Path, as_json: bool) -> None:
    """Report on a class's marks, with a slip and a certificate for each pupil."""
    from kitgen.commands.report import write_report

    kit, made = with_progress(write_report, folder, out)
    if as_json:
        print_notices(kit.notices)
        click.echo(json.dumps(made.json))
    else:
        print_summary(kit)
        if advice := made.advice:
            click.echo("\n".join(map(str, [*advice.values(), message("report.how_to_accept")])))


@click.command()
@click.argument("activities", nargs=-1, required=True, metavar="ACTIVITY...")
@_roster
@click.option("--players", type=int, metavar="N", help="How many, with no roster.")
@_accept_doubts
@click.option("--group-size", type=int, metavar="N", help="Default: 4.")
@click.option("--minutes", type=int, metavar="M", help="At each station. Default: 10.")
@click.option("--level", type=flags.LEVEL, help="Of each station's last puzzle. Default: medium.")
@click.option("--ladder", type=int, metavar="N", help="2 to 8 puzzles at each station. Default: 3.")
@click.option(
    "--seed", metavar="S", help="Any word or number; another seed mixes and deals otherwise."
)
@click.option("--out", type=flags.PATH, required=True, metavar="DIR", help="The club's folder.")
@flags.roster_options
@flags.print_options
@flags.no_settings
def stations(no_settings: bool, **values: Any) -> None:
    """Run a club: a station for each game, and a rota that takes every group to each."""
    from kitgen.commands.stations import StationsRequest, write_stations

    given = flags.pick_fields(StationsRequest, _with_roster_request(values))
    request = StationsRequest(options=typed_options(values), use_settings=not no_settings, **given)
    print_summary(with_progress(write_stations, request))


def _with_roster_request(values: dict[str, Any]) -> dict[str, Any]:
    """Join --roster with the flags that say how to read it."""
    from kitgen.commands.roster import RosterRequest

    file, reading = values["roster"], flags.pick_fields(RosterRequest, values)
    return values | {"roster": file and RosterRequest(file, **reading)}


COMMANDS = [roster, issue, undo, reprint, mark, markbook, report, stations]
