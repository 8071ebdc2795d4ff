"""The commands for a printer: calibrate and settings."""

from pathlib import Path
from typing import Any

import click

from kitgen.cli import flags
from kitgen.cli.output import with_progress
from kitgen.printing.options import typed_options


@click.command()
@click.option(
    "--out", type=flags.PATH, default="output/calibration.pdf", metavar="FILE", show_default=True
)
@flags.print_option("paper")
@flags.print_option("language")
def calibrate(out: Path, **values: Any) -> None:
    """Make a sheet that shows your printer's scale, flip and offset."""
    from kitgen.commands.calibrate import CalibrationRequest, calibrate

    written = with_progress(calibrate, CalibrationRequest(out, typed_options(values)))
    click.echo(f"Wrote {written.file}: one sheet.")
    click.echo(f"Printer settings: {written.paper.title()}, actual size (100%), two-sided.")
    if written.settings_used:
        click.echo(written.settings_used)


@click.command()
@click.option("--reset", is_flag=True, help="Forget the saved settings first.")
@flags.print_options
def settings(reset: bool, **values: Any) -> None:
    """Save print options for every later kit, or show those saved."""
    from kitgen.commands.settings import change_settings
    from kitgen.printing.settings import settings_path

    saved = change_settings(typed_options(values), reset)
    click.echo(settings_path() if saved else f"{settings_path()}: nothing is saved")
    for name, value in saved.items():
        click.echo(f"  {name} = {value}")


COMMANDS = [calibrate, settings]
