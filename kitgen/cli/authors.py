"""The commands for an author: new, check, schema and site."""

import json
from pathlib import Path

import click

from kitgen.cli import flags
from kitgen.cli.output import tell
from kitgen.cli.progress_line import with_progress
from kitgen.messages import worded
from kitgen.wording.command_line import command_line


@click.command()
@click.argument("name")
@click.option("--from", "parent", metavar="ACTIVITY", help="Start a variant of this activity.")
def new(name: str, parent: str | None) -> None:
    """Start an activity file of your own, NAME.toml, in this folder."""
    from kitgen.commands.new_activity import NewActivityRequest, new_activity

    path = new_activity(NewActivityRequest(name, parent))
    click.echo(f"Wrote {path}. Edit it, then run: {command_line(['kitgen', 'check', str(path)])}")


@click.command()
@click.argument("activity")
@click.option("--deals", type=int, metavar="N", help="How many to sample. Default: up to 100.")
@flags.bound
@flags.font
def check(activity: str, deals: int | None, bound: int | None, font: str | None) -> None:
    """Find every fault in an activity, and sample how its deals play."""
    from kitgen.commands.check import CheckRequest, check_activity

    report = with_progress(check_activity, CheckRequest(activity, deals, bound, font))
    click.echo("\n".join(map(worded, report.findings)))
    if report.verdict:
        raise report.verdict


@click.command()
def schema() -> None:
    """Write the JSON Schema of activity files, for an editor."""
    from kitgen.commands.library import activity_schema

    click.echo(json.dumps(activity_schema(), indent=2))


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
    from kitgen.commands.site import SiteRequest, write_site

    written = with_progress(
        write_site, SiteRequest(out, activities, not no_library, not no_keys, font)
    )
    tell(written.notices)
    click.echo(f"Wrote the site. Open {written.index} in a browser.")


COMMANDS = [new, check, schema, site]
