"""The commands for a class: roster, class and reprint."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from kitgen.cli import flags
from kitgen.cli.report import progress_bars, settings_used, summary, tell
from kitgen.errors import BadInput
from kitgen.limits import MAX_GROUP, MAX_SHEETS, MAX_SPARES

if TYPE_CHECKING:
    from kitgen.classroom.roster import Roster


def _read(file: Path, values: dict[str, Any], list_skipped: bool) -> "Roster":
    from kitgen.classroom.roster import read_roster

    found = read_roster(file, values["name_columns"], values["encoding"], values["sheet"])
    tell(found.notices)
    tell(f"{file}, row {row}: skipped: {why}." for row, why in found.skipped if list_skipped)
    tell([f"{file}: {len(found.entries)} names."] if list_skipped else [])
    return found


@click.command()
@click.argument("file", type=flags.PATH)
@flags.roster_options
@flags.as_json
def roster(file: Path, as_json: bool, **values: Any) -> None:
    """Show the names that a class list holds, and the rows skipped."""
    from kitgen.classroom.roster import told_apart

    found = _read(file, values, list_skipped=not as_json)
    names = [entry.name for entry in found.entries]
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
    "--roster",
    "file",
    type=flags.PATH,
    metavar="FILE",
    help="CSV, TSV, xlsx, xls, ods or a typed list.",
)
@click.option(
    "--players",
    type=click.IntRange(1, MAX_SHEETS),
    metavar="N",
    help="Numbered sheets, with no roster.",
)
@click.option("--group-size", type=click.IntRange(1, MAX_GROUP), metavar="N", help="Default: 1.")
@click.option("--level", type=flags.LEVEL, help="Default: easy. A roster's level column wins.")
@click.option(
    "--spares", type=click.IntRange(0, MAX_SPARES), metavar="N", help="Add unnamed sheets."
)
@click.option(
    "--seed", metavar="S", help="Any word or number; another seed mixes and deals otherwise."
)
@click.option(
    "--next", "next_round", is_flag=True, help="Issue a new round, and leave earlier ones alone."
)
@click.option("--regroup", is_flag=True, help="Start the latest round's groups and deals afresh.")
@flags.roster_options
@flags.print_options
def issue(activity: str, out: Path, file: Path | None, players: int | None, **values: Any) -> None:
    """Give every pupil or group a named sheet with its own deal.

    Without --next this builds the latest round again. The class remembers its options.
    """
    from kitgen.classroom.classfile import Pupil
    from kitgen.classroom.issue import Request, issue_round
    from kitgen.classroom.roster import told_apart
    from kitgen.settings import read_settings
    from kitgen.wording.phrases import label

    if file and players:
        raise BadInput("--roster and --players each say who plays. Give only one.")
    pupils = None
    if file:
        entries = _read(file, values, list_skipped=True).entries
        names = told_apart([entry.name for entry in entries])
        pupils = [Pupil(name=name, level=e.level) for name, e in zip(names, entries, strict=True)]
    elif players:
        pupils = [Pupil(name=label("record.player", number=n + 1)) for n in range(players)]
    choices = {name: values[name] for name in ("group_size", "level", "spares", "seed", "regroup")}
    request = Request(activity, out, pupils, next=values["next_round"], **choices)
    settings, typed = read_settings(), flags.typed_options(values)
    with progress_bars() as progress:
        kit, options = issue_round(request, settings, typed, progress)
    summary(kit, options)
    settings_used(settings, options, typed)


@click.command()
@click.argument("folder", type=flags.PATH, metavar="DIR")
@click.option("--player", required=True, metavar="NAME", help='As printed, with any "(2)".')
@click.option("--round", "number", type=int, metavar="N", help="Default: the latest.")
@click.option("--out", type=flags.PATH, required=True, metavar="DIR2", help="Where the sheet goes.")
@flags.font
def reprint(folder: Path, player: str, number: int | None, out: Path, font: str | None) -> None:
    """Make one pupil's sheet again, with its key apart."""
    from kitgen.classroom.reprint import reprint

    summary(*reprint(folder, player, number, out, font))


COMMANDS = [roster, issue, reprint]
