"""What to print, and how many sheets of paper that takes."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Sides = Literal["one-sided", "two-sided", "either"]


@dataclass(frozen=True)
class PrintItem:
    file: str
    pages: int
    copies: int  # 0 for a part kept from an earlier round
    sides: Sides

    @property
    def sheets(self) -> int:
        return self.copies * (-(-self.pages // 2) if self.sides == "two-sided" else self.pages)


def sheets_in_all(items: Iterable[PrintItem]) -> int:
    return sum(item.sheets for item in items)
