"""Flags that several commands share."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from kitgen.activity.level import LEVELS
from kitgen.messages import flag
from kitgen.printing.option_kinds import Choice, Switch
from kitgen.printing.options import OPTIONS

F = TypeVar("F", bound=Callable[..., Any])
LEVEL = click.Choice(LEVELS, case_sensitive=False)
PATH = click.Path(path_type=Path, readable=False)


def print_option(name: str) -> Callable[[F], F]:
    """Make an option's flag. It gives None unless it is typed, so that a setting can apply."""
    option = OPTIONS[name]
    details: dict[str, Any] = {"help": option.help, "metavar": option.metavar}
    if isinstance(option, Switch):
        return click.option(f"{flag(name)}/{flag(f'no_{name}')}", default=None, **details)
    if isinstance(option, Choice):
        words = [word for word in option.offered if word]
        if "" in option.offered:
            words.append("none")
        details["type"] = click.Choice(words, case_sensitive=False)
    if option.when_alone:
        details |= {"is_flag": False, "flag_value": option.when_alone}
    return click.option(flag(name), **details)


def print_options(command: F) -> F:
    # The help starts with the two that most hosts need, and lists the last flag added first.
    for name in reversed(dict.fromkeys(["paper", "language", *OPTIONS])):
        command = print_option(name)(command)
    return command


font = print_option("font")
bound = click.option(
    "--bound", type=int, metavar="N", help="How many positions the solver may spend on a deal."
)
no_settings = click.option("--no-settings", is_flag=True, help="Ignore the saved settings.")
as_json = click.option("--json", "as_json", is_flag=True, help="Write JSON.")


def roster_options(command: F) -> F:
    name_column = click.option(
        "--name-column",
        "name_columns",
        multiple=True,
        metavar="COLUMN",
        help="A header or a number. Twice for a split name, given name first.",
    )
    encoding = click.option("--encoding", metavar="NAME", help="Of a text file, such as cp1250.")
    sheet = click.option("--sheet", metavar="NAME", help="The sheet of a workbook to read.")
    return name_column(encoding(sheet(command)))


def pick_fields(request: Any, values: dict[str, Any]) -> dict[str, Any]:
    """Pick out the flags that were given, and that a kind of request has fields for."""
    names = inspect.signature(request).parameters
    return {name: values[name] for name in names if values.get(name) is not None}
