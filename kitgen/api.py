"""The Python API: it calls the same commands as the command line."""

import inspect
import os
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import wraps
from pathlib import Path
from typing import ParamSpec

from kitgen.commands.build import BuildRequest, build_kit
from kitgen.kit.single_kit import DealRequest
from kitgen.printing.options import OPTIONS, PrintOptions
from kitgen.printing.plan import PrintItem, sheets_in_all
from kitgen.solve.solvers import DEFAULT_BOUND

P = ParamSpec("P")


@dataclass(frozen=True)
class Kit:
    """What a build wrote."""

    folder: Path
    files: tuple[PrintItem, ...]  # each has a file, pages, copies, sides and sheets
    deals: tuple[str | None, ...]  # what `deal=` takes back; None for a typed layout
    notices: tuple[str, ...]

    @property
    def sheets(self) -> int:
        return sheets_in_all(self.files)


@dataclass(frozen=True)
class BuildArguments(PrintOptions):
    """The arguments of `build`: these, and every print option."""

    activity: str | os.PathLike[str]
    _: KW_ONLY
    deal: str | int | Sequence[str | int] | None = None
    layout: str | None = None
    level: str | None = None
    deals: int | None = None
    ladder: int | None = None
    seed: str | int | None = None
    out: str | os.PathLike[str] | None = None
    bound: int = DEFAULT_BOUND
    font: str | os.PathLike[str] | None = None  # type: ignore[assignment]  # here, a path will do

    def __post_init__(self) -> None:
        """Leave the checks to the command."""


def _take_arguments_of(
    record: Callable[P, BuildArguments],
) -> Callable[[Callable[[BuildArguments], Kit]], Callable[P, Kit]]:
    """Give a function a dataclass's fields as parameters, for type checkers and help() too."""

    def decorate(function: Callable[[BuildArguments], Kit]) -> Callable[P, Kit]:
        @wraps(function)
        def call(*args: P.args, **kwargs: P.kwargs) -> Kit:
            return function(record(*args, **kwargs))

        vars(call)["__signature__"] = inspect.signature(record).replace(return_annotation=Kit)
        return call

    return decorate


@_take_arguments_of(BuildArguments)
def build(given: BuildArguments) -> Kit:
    """Do what `kitgen build` does, with its flags as arguments and no settings file.

    Raises BadInput where the command exits 2, and NoKey where it exits 1.
    """
    options = {name: getattr(given, name) for name in OPTIONS}
    options["font"] = None if given.font is None else os.fspath(given.font)
    if isinstance(given.deal, list | tuple):
        names = list(map(str, given.deal))
    else:
        names = [] if given.deal is None else [str(given.deal)]
    wanted = DealRequest(
        names, given.layout, given.level, given.deals, given.seed, given.bound, given.ladder
    )
    folder = None if given.out is None else Path(given.out)
    kit = build_kit(BuildRequest(os.fspath(given.activity), wanted, options, folder))
    return Kit(kit.folder, kit.items, kit.deals, tuple(map(str, kit.notices)))
