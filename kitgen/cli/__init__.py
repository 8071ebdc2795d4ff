"""The command line: parse, call, report. Each command imports what it needs when it runs."""

from typing import Any

import click

from kitgen.cli import authors, classes, kits
from kitgen.errors import Cancelled, KitgenError
from kitgen.wording.command_line import unescape_signs


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, list(map(unescape_signs, args)))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KitgenError as error:
            click.echo(str(error), err=True)
            ctx.exit(error.exit_status)
        except KeyboardInterrupt:
            click.echo(f"\n{Cancelled()}", err=True)
            ctx.exit(Cancelled.exit_status)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(
    cls=_Commands,
    commands=[*kits.COMMANDS, *classes.COMMANDS, *authors.COMMANDS],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="kitgen")
def kitgen() -> None:
    """Make printable tabletop kits whose deals are proved solvable.

    Start with: kitgen build descending-colour-columns
    """
