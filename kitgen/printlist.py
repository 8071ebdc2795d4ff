"""What to print, and how many sheets of paper that takes."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from kitgen.options import PrintOptions

RULES = "players/rules.pdf"
CARDS = "players/cards.pdf"
MATS = "players/mats.pdf"
RECORDS = "players/records.pdf"
GUIDE = "host/guide.pdf"
KEY = "host/key.pdf"
GROUPS = "host/groups.pdf"
HINTS = "host/hints.pdf"
DEALING_ORDER = "host/dealing-order.pdf"
FILES = (RULES, CARDS, MATS, RECORDS, GUIDE, KEY, GROUPS, HINTS, DEALING_ORDER)
REUSABLE = {"rules": RULES, "cards": CARDS, "mats": MATS}  # by the name that a class file stores

Sides = Literal["one-sided", "two-sided", "either"]


@dataclass(frozen=True)
class PrintItem:
    file: str
    pages: int
    copies: int  # 0 for a part that is not needed, such as one kept from an earlier round
    sides: Sides

    @property
    def sheets(self) -> int:
        return self.copies * (-(-self.pages // 2) if self.sides == "two-sided" else self.pages)


def print_item(options: PrintOptions, file: str, pages: int, copies: int) -> PrintItem:
    if file in (RULES, GUIDE, KEY, GROUPS):
        return PrintItem(file, pages, copies, "either")
    return PrintItem(file, pages, copies, "two-sided" if options.duplex else "one-sided")


def sheets_in_all(items: Iterable[PrintItem]) -> int:
    return sum(item.sheets for item in items)
