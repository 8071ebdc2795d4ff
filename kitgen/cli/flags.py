"""Flags that several commands share."""

from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

import click

from kitgen.activity.level import LEVELS
from kitgen.printing.options import FLIPS
from kitgen.printing.paper import PAPERS

F = TypeVar("F", bound=Callable[..., Any])
LEVEL = click.Choice(LEVELS, case_sensitive=False)
PATH = click.Path(path_type=Path, readable=False)

paper = click.option(
    "--paper", type=click.Choice(tuple(PAPERS), case_sensitive=False), help="Default: a4."
)
language = click.option(
    "--language", metavar="CODE", help="Of the sheets, such as es or uk. Default: en."
)
font = click.option(
    "--font", metavar="FILE", help="A font for letters that the built-in one lacks."
)
bound = click.option(
    "--bound",
    type=int,
    metavar="N",
    help="How many positions the solver may spend on a deal.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Write JSON.")


def _together(*options: Callable[[F], F]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def print_options(command: F) -> F:
    return _together(
        paper,
        language,
        click.option(
            "--card-size",
            metavar="SIZE",
            help="small, poker, bridge, jumbo, large, or like 60x90mm.",
        ),
        click.option("--mono/--no-mono", default=None, help="No colour, and little toner."),
        click.option(
            "--large-print/--no-large-print", default=None, help="Players' text at 16 pt or more."
        ),
        click.option(
            "--duplex",
            type=click.Choice((*FLIPS, "none"), case_sensitive=False),
            help="Add card backs, for a printer that flips on this edge.",
        ),
        click.option(
            "--fold/--no-fold", default=None, help="Put each back beside its front, to fold."
        ),
        click.option(
            "--bleed",
            is_flag=False,
            flag_value="3",
            metavar="[MM]",
            help="Part the cards and add crop marks. Alone: 3.",
        ),
        click.option("--back-offset", metavar="X,Y", help="Move the backs right and down, in mm."),
        font,
        click.option(
            "--dealing-order/--no-dealing-order",
            default=None,
            help="Also print cards that cut and stack into the deal.",
        ),
        click.option(
            "--own-cards/--no-own-cards",
            default=None,
            help="Play with ordinary decks: print pile labels in place of cards and a mat.",
        ),
        click.option("--slides/--no-slides", default=None, help="Also make slides of the rules."),
        click.option(
            "--one-pdf/--no-one-pdf",
            default=None,
            help="Also gather the players' pages, and the host's, into one print job each.",
        ),
        click.option(
            "--preview/--no-preview", default=None, help="Also write PNGs and a contact sheet."
        ),
    )(command)


def roster_options(command: F) -> F:
    return _together(
        click.option(
            "--name-column",
            "name_columns",
            multiple=True,
            metavar="COLUMN",
            help="A header or a number. Twice for a split name, given name first.",
        ),
        click.option("--encoding", metavar="NAME", help="A text file's encoding, such as cp1250."),
        click.option("--sheet", metavar="NAME", help="The sheet of a workbook to read."),
    )(command)


def fields_of(request: Any, values: dict[str, Any]) -> dict[str, Any]:
    """Pick out the flags that were given, and that a kind of request has fields for."""
    names = [field.name for field in fields(request)]
    return {name: values[name] for name in names if values.get(name) is not None}
