"""The commands for a printer: calibrate and settings."""

from pathlib import Path
from typing import Any

import click

from kitgen.cli import flags
from kitgen.cli.report import settings_used
from kitgen.errors import BadInput
from kitgen.options import layered, overlaid


@click.command()
@click.option(
    "--out", type=flags.PATH, default="output/calibration.pdf", metavar="FILE", show_default=True
)
@flags.paper
def calibrate(out: Path, **values: Any) -> None:
    """Make a sheet that shows your printer's scale, flip and offset."""
    from kitgen.publish import replace_file, writing
    from kitgen.render.readback import read_back, title_of
    from kitgen.render.sheets.calibrate import calibration_pdf
    from kitgen.settings import read_settings

    settings, typed = read_settings(), flags.typed_options(values)
    options = layered(settings, typed)
    pdf = read_back(calibration_pdf(options.sheet))
    with writing(out):
        if out.is_dir():
            out /= pdf.file
        if out.exists() and out.stat().st_size and title_of(out.read_bytes()) != title_of(pdf.data):
            raise BadInput(
                f"{out} is in the way, and is not a calibration sheet. Choose another --out."
            )
        replace_file(out, pdf.data)
    click.echo(f"Wrote {out}: one sheet.")
    click.echo(f"Printer settings: {options.paper.title()}, actual size (100%), two-sided.")
    settings_used({name: settings[name] for name in settings if name == "paper"}, options, typed)


@click.command()
@click.option("--reset", is_flag=True, help="Forget the saved settings first.")
@flags.print_options
def settings(reset: bool, **values: Any) -> None:
    """Save print options for every later kit, or show those saved."""
    from kitgen.settings import read_settings, settings_path, write_settings

    typed = flags.typed_options(values)
    if typed or reset:
        write_settings(overlaid({} if reset else read_settings(), typed))
    saved = read_settings()
    click.echo(f"{settings_path()}{'' if saved else ': nothing is saved'}")
    for name, value in saved.items():
        click.echo(f"  {name} = {value}")


COMMANDS = [calibrate, settings]
