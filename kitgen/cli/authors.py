"""The commands for an author: new, check, schema and site."""

import json
import shlex
from pathlib import Path

import click

from kitgen.cli import flags
from kitgen.cli.report import progress_bars, tell
from kitgen.errors import BadInput
from kitgen.options import PrintOptions


@click.command()
@click.argument("name")
@click.option("--from", "parent", metavar="ACTIVITY", help="Start a variant of this activity.")
def new(name: str, parent: str | None) -> None:
    """Start an activity file of your own, NAME.toml, in this folder."""
    from kitgen.authoring.new import new_activity

    path = new_activity(name, parent)
    click.echo(f"Wrote {path}. Edit it, then run: kitgen check {shlex.quote(str(path))}")


@click.command()
@click.argument("activity")
@click.option(
    "--deals",
    type=click.IntRange(1, 100_000),
    metavar="N",
    help="How many to sample. Default: up to 100.",
)
@flags.bound
@flags.font
def check(activity: str, deals: int | None, bound: int | None, font: str | None) -> None:
    """Find every fault in an activity, and sample how its deals play."""
    from kitgen.authoring.check import check

    with progress_bars() as progress:
        report = check(activity, deals, bound, PrintOptions(font=font), progress)
    click.echo("\n".join(report.lines))
    if report.verdict:
        raise report.verdict


@click.command()
def schema() -> None:
    """Write the JSON Schema of activity files, for an editor."""
    from kitgen.activity.schema import json_schema

    click.echo(json.dumps(json_schema(), indent=2))


@click.command()
@click.argument("activities", nargs=-1)
@click.option("--out", type=flags.PATH, required=True, metavar="DIR", help="The site's folder.")
@click.option("--no-keys", is_flag=True, help="Leave out the host keys altogether.")
@click.option("--no-library", is_flag=True, help="Include only the activities named.")
@flags.font
def site(
    activities: tuple[str, ...], out: Path, no_keys: bool, no_library: bool, font: str | None
) -> None:
    """Write the library as a static site.

    ACTIVITIES are .toml files of your own to add to it.
    """
    from kitgen.activity.load import library
    from kitgen.site.pages import write_site

    names = list(dict.fromkeys([*([] if no_library else library()), *activities]))
    if not names:
        raise BadInput("--no-library leaves nothing to show. Name an activity or a .toml file.")
    with progress_bars() as progress:
        notices = write_site(names, out, not no_keys, font, progress)
    tell(notices)
    click.echo(f"Wrote the site. Open {out / 'index.html'} in a browser.")


COMMANDS = [new, check, schema, site]
