"""The command line: parse, call, report. Each command imports what it needs when it runs."""

import gc
import io
import os
import sys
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


def main() -> None:
    # Importing makes many objects and no garbage, so collecting less often starts a fifth sooner.
    gc.set_threshold(500_000)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # finding them reads every package
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            # A pipe would otherwise get the system's code page, which may lack a pupil's letters.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        kitgen(prog_name="kitgen")
    finally:
        gc.freeze()  # or the interpreter sweeps them all again on its way out
