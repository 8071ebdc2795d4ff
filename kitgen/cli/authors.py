"""The commands for an author: new, check, schema, site and serve."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from kitgen.cli import flags
from kitgen.cli.output import print_notices, with_progress
from kitgen.wording.command_line import command_line


@click.command()
@click.argument("name")
@click.option(
    "--from",
    "parent",
    metavar="ACTIVITY",
    help="Start a variant of this game, or a copy of this unit.",
)
def new(name: str, parent: str | None) -> None:
    """Start an activity file of your own, NAME.toml, in this folder."""
    from kitgen.commands.new_activity import new_activity

    path = new_activity(name, parent)
    click.echo(f"Wrote {path}. Edit it, then run: {command_line(['kitgen', 'check', str(path)])}")


@click.command()
@click.argument("activity")
@click.option("--deals", type=int, metavar="N", help="How many to sample. Default: up to 100.")
@flags.bound
@flags.font
def check(activity: str, deals: int | None, bound: int | None, font: str | None) -> None:
    """Find every fault in an activity or a unit, and sample how a game's deals play."""
    from kitgen.commands.check import check_activity

    report = with_progress(check_activity, activity, deals, bound, font)
    click.echo("\n".join(map(str, report.findings)))
    if report.verdict:
        raise report.verdict


@click.command()
@click.option("--family", metavar="NAME", help="Such as boards, if not cards.")
def schema(family: str | None) -> None:
    """Write the JSON Schema of activity files, for an editor."""
    from kitgen.commands.library import activity_schema

    click.echo(json.dumps(activity_schema(family), indent=2))


@click.command()
@click.argument("activities", nargs=-1)
@click.option("--out", type=flags.PATH, required=True, metavar="DIR", help="The site's folder.")
@click.option(
    "--keys/--no-keys", default=None, help="Publish the host keys. Default: only with --maker."
)
@click.option("--no-library", is_flag=True, help="Include only the activities named.")
@click.option("--maker", is_flag=True, help="Add a page on which anyone can make any kit.")
@flags.font
def site(out: Path, no_library: bool, **values: Any) -> None:
    """Write the library as a static site.

    ACTIVITIES are .toml files of your own to add to it.
    """
    from kitgen.commands.site import SiteRequest, write_site

    print_notices(with_progress(write_site, SiteRequest(out, library=not no_library, **values)))
    if values["maker"]:
        click.echo(f"Wrote the site. To try it, run: {command_line(['kitgen', 'serve', str(out)])}")
    else:
        click.echo(f"Wrote the site. Open {out / 'index.html'} in a browser.")


@click.command()
@click.argument("folder", type=flags.PATH, metavar="DIR")
@click.option("--port", type=int, default=8000, metavar="N", help="Default: 8000.")
def serve(folder: Path, port: int) -> None:
    """Show a site on this computer, until Ctrl+C is pressed."""
    from kitgen.commands.serve import HOST, open_server

    with open_server(folder, port) as server, suppress(KeyboardInterrupt):
        click.echo(f"Open http://{HOST}:{server.server_port}/ in a browser. Press Ctrl+C to stop.")
        server.serve_forever()


COMMANDS = [new, check, schema, site, serve]
