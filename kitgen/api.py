"""Build one kit: choose and prove the deals, make the sheets, and move them into place."""

import os
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from kitgen.activity.load import load
from kitgen.activity.model import Activity
from kitgen.activity.notation import layout_text
from kitgen.errors import BadInput, choose_from, quoted
from kitgen.folders import MANIFEST, check_destination
from kitgen.kit import Order, make, teach
from kitgen.limits import LEVELS, MAX_SHEETS
from kitgen.options import PrintOptions, flags
from kitgen.play.deal import Deal, Seat
from kitgen.printlist import PrintItem, sheets_in_all
from kitgen.publish import publish
from kitgen.render.fit import fit
from kitgen.solve.deals import from_layout, from_name, playable
from kitgen.solve.pool import Progress, choose, example_for, quietly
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


@dataclass(frozen=True)
class Wish:
    """Which deals a host asked for."""

    deal: str | int | None = None
    layout: str | None = None
    level: str | None = None
    deals: int | None = None
    seed: str | int | None = None
    bound: int = DEFAULT_BOUND


def build(
    activity: str | os.PathLike[str],
    *,
    deal: str | int | None = None,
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
    preview: bool = False,
) -> Kit:
    """Do what `kitgen build` does, with its flags as arguments and no settings file.

    Raises BadInput where the command exits 2, and NoKey where it exits 1.
    """
    options = PrintOptions(
        paper=paper,
        card_size=card_size,
        mono=mono,
        large_print=large_print,
        duplex=duplex,
        fold=fold,
        bleed=bleed,
        back_offset=back_offset,
        font=None if font is None else os.fspath(font),
        dealing_order=dealing_order,
        preview=preview,
    )
    wish = Wish(deal, layout, level, deals, seed, bound)
    return build_kit(os.fspath(activity), wish, options, None if out is None else Path(out))


def build_kit(
    name: str, wish: Wish, options: PrintOptions, out: Path | None, progress: Progress = quietly
) -> Kit:
    activity = load(name)
    fit(activity, options)  # a size that cannot fit is refused before any long search
    folder = out or Path("output", activity.name)
    check_destination(folder)
    order = order_for(activity, name, wish, options, progress)
    made = make(order, progress)
    return Kit(
        folder, made.items, made.deals, (*order.notices, *publish(folder, made.files, MANIFEST))
    )


def order_for(
    activity: Activity, name: str, wish: Wish, options: PrintOptions, progress: Progress = quietly
) -> Order:
    chosen = _chosen(activity, wish, progress)
    command = shlex.join(
        ["kitgen", "build", Path(name).name, *_again(wish, chosen), *flags(options)]
    )
    dealt = [(Seat(deal.name), deal) for deal in chosen]
    example = example_for(activity, chosen)
    return Order(activity, options, dealt, example, teach(activity, example, chosen), command)


def _chosen(activity: Activity, wish: Wish, progress: Progress) -> list[Deal]:
    stated = [name for name in ("deal", "layout", "level") if getattr(wish, name) is not None]
    if len(stated) > 1:
        raise BadInput(f"--{stated[0]} and --{stated[1]} each choose the deal. Give only one.")
    if wish.level not in (None, *LEVELS):
        raise BadInput(f"level is {quoted(wish.level)}. {choose_from(str(wish.level), LEVELS)}")
    count = 1 if wish.deals is None else wish.deals
    if type(count) is not int or not 1 <= count <= MAX_SHEETS:
        raise BadInput(f"--deals is {quoted(count)}. Give a number from 1 to {MAX_SHEETS}.")
    if type(wish.bound) is not int or wish.bound < 1:
        raise BadInput(f"--bound is {quoted(wish.bound)}. Give a whole number of positions.")
    if stated in (["deal"], ["layout"]) and count > 1:
        raise BadInput(f"--{stated[0]} gives one deal. For {count}, use --level with --deals.")
    if not isinstance(wish.layout, str | None):
        raise BadInput('layout must be text, with "/" between the piles.')
    if wish.layout is not None:
        return [playable(from_layout(activity, wish.layout, wish.bound))]
    if wish.deal is not None:
        return [playable(from_name(activity, str(wish.deal), wish.bound))]
    if activity.deals and not stated and count == 1 and wish.seed is None:
        return [playable(from_name(activity, activity.deals[0].name, wish.bound))]
    level = next((level for level in LEVELS if level == wish.level), None)
    return choose(activity, level, count, str(wish.seed or 0), progress)


def _again(wish: Wish, chosen: Sequence[Deal]) -> list[str]:
    bound = ["--bound", str(wish.bound)] if wish.bound > DEFAULT_BOUND else []
    if len(chosen) > 1:
        level = ["--level", wish.level] if wish.level else []
        return [*level, "--deals", str(len(chosen)), "--seed", str(wish.seed or 0)]
    name, start = chosen[0].name, chosen[0].start
    return [*(["--deal", name] if name else ["--layout", layout_text(start)]), *bound]
