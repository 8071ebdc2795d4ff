"""What to print, as data: a list of parts. Files, copies and paper all follow from it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal

from kitgen.printing.options import PrintOptions

MAX_SEATS = 5000  # names in a class, or deals in a kit

Sides = Literal["one-sided", "two-sided", "either"]


class SheetKind(StrEnum):
    """In the order that a kit lists them."""

    RULES = "rules"
    CARDS = "cards"
    MATS = "mats"
    RECORDS = "records"
    GUIDE = "guide"
    KEY = "key"
    SETUP = "setup"
    GROUPS = "groups"
    HINTS = "hints"
    DEALING_ORDER = "dealing-order"


REUSABLE = (SheetKind.RULES, SheetKind.CARDS, SheetKind.MATS)  # they serve every deal
FOR_PLAYERS = (*REUSABLE, SheetKind.RECORDS)
_KEPT_WHOLE = (SheetKind.RULES, SheetKind.GUIDE, SheetKind.KEY, SheetKind.SETUP, SheetKind.GROUPS)


@dataclass(frozen=True)
class Seat:
    """Whom a record sheet is for, and the name of their deal. A player may see all of it."""

    deal: str | None
    players: tuple[str, ...] = ()
    round: int = 0  # these three are 0 where they do not apply
    group: int = 0
    spare: int = 0


@dataclass(frozen=True)
class Part:
    """One PDF of a kit."""

    sheet: SheetKind
    seats: tuple[Seat, ...]  # whom it serves
    options: PrintOptions
    language: str
    copies: int = 1  # 0 for a part that is not needed
    reused: bool = False  # an earlier round supplies it, or all of it but `copies`

    @property
    def file(self) -> str:
        return f"{'players' if self.sheet in FOR_PLAYERS else 'host'}/{self.sheet}.pdf"

    @property
    def sides(self) -> Sides:
        if self.sheet in _KEPT_WHOLE:
            return "either"
        return "two-sided" if self.options.duplex else "one-sided"


PrintPlan = tuple[Part, ...]


@dataclass(frozen=True)
class PrintItem:
    """A part once it is drawn, as the guide, kit.json and the Python API list it."""

    file: str
    pages: int
    copies: int
    sides: Sides

    @property
    def sheets(self) -> int:
        return self.copies * (-(-self.pages // 2) if self.sides == "two-sided" else self.pages)


def kit_plan(seats: Sequence[Seat], options: PrintOptions, language: str) -> PrintPlan:
    """Plan a whole kit. In a class each group has a table of its own; otherwise there is one."""
    sheets = [*FOR_PLAYERS, SheetKind.GUIDE, SheetKind.KEY]
    if seats[0].round:
        sheets += [SheetKind.GROUPS, SheetKind.HINTS]
    if options.dealing_order:
        sheets.append(SheetKind.DEALING_ORDER)
    tables = tuple(seat for seat in seats if seat.group) or (seats[0],)
    copies = {
        SheetKind.RULES: len(tables),
        SheetKind.MATS: len(tables),
        # Cards cut from the dealing order are the cards to play with.
        SheetKind.CARDS: 0 if options.dealing_order else 1,
    }
    return tuple(
        Part(
            sheet,
            tables if sheet in REUSABLE else tuple(seats),
            options,
            language,
            copies.get(sheet, 1),
        )
        for sheet in sheets
    )


def without_key(plan: PrintPlan, has_stock: bool) -> PrintPlan:
    """Leave out the key. A stock must still be stacked, so that part of it gets its own sheet."""
    return tuple(
        replace(part, sheet=SheetKind.SETUP) if part.sheet is SheetKind.KEY else part
        for part in plan
        if has_stock or part.sheet is not SheetKind.KEY
    )


def print_item(part: Part, pages: int) -> PrintItem:
    return PrintItem(part.file, pages, part.copies, part.sides)


def sheets_in_all(items: Iterable[PrintItem]) -> int:
    return sum(item.sheets for item in items)
