"""The Python API: a door to the commands, as the command line is."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from kitgen.commands.build import BuildRequest, build_kit
from kitgen.kit.single_kit import DealRequest
from kitgen.messages import format_message
from kitgen.printing.plan import PrintItem, sheets_in_all
from kitgen.progress import Progress
from kitgen.solve.solvers import DEFAULT_BOUND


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


def build(
    activity: str | os.PathLike[str],
    *,
    deal: str | int | Sequence[str | int] | None = None,
    layout: str | None = None,
    level: str | None = None,
    deals: int | None = None,
    seed: str | int | None = None,
    out: str | os.PathLike[str] | None = None,
    bound: int = DEFAULT_BOUND,
    paper: str = "a4",
    card_size: str | None = None,
    mono: bool = False,
    large_print: bool = False,
    duplex: str | None = None,
    fold: bool = False,
    bleed: float = 0,
    back_offset: tuple[float, float] = (0, 0),
    font: str | os.PathLike[str] | None = None,
    dealing_order: bool = False,
    own_cards: bool = False,
    slides: bool = False,
    one_pdf: bool = False,
    preview: bool = False,
    language: str = "en",
) -> Kit:
    """Do what `kitgen build` does, with its flags as arguments and no settings file.

    Raises BadInput where the command exits 2, and NoKey where it exits 1.
    """
    options = {
        "paper": paper,
        "card_size": card_size,
        "mono": mono,
        "large_print": large_print,
        "duplex": duplex,
        "fold": fold,
        "bleed": bleed,
        "back_offset": back_offset,
        "font": None if font is None else os.fspath(font),
        "dealing_order": dealing_order,
        "own_cards": own_cards,
        "slides": slides,
        "one_pdf": one_pdf,
        "preview": preview,
        "language": language,
    }
    names = deal if isinstance(deal, list | tuple) else [] if deal is None else [deal]
    wanted = DealRequest([*map(str, names)], layout, level, deals, seed, bound)
    folder = None if out is None else Path(out)
    kit = build_kit(BuildRequest(os.fspath(activity), wanted, options, folder), Progress())
    return Kit(kit.folder, kit.items, kit.deals, tuple(map(format_message, kit.notices)))
