"""Whom a kit is printed for, and what each of its files comes to in paper."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, NamedTuple

from kitgen.printing.options import LARGE_PRINT, PrintOptions, with_larger_type

MAX_SEATS = 5000  # names in a class, or deals in a kit

Sides = Literal["one-sided", "two-sided", "either"]


class Origin(StrEnum):
    COMMAND = "command"  # the host has a folder of files, and a terminal
    MAKER = "maker"  # the host has the maker page, and its downloads
    SITE = "site"  # the host has only the links on an activity's page


class Table(NamedTuple):
    """Whom a record sheet is for, and the name of their deal. A player may see all of it."""

    deal: str | None
    players: tuple[str, ...] = ()
    round: int = 0  # these three are 0 where they do not apply
    group: int = 0
    spare: int = 0
    variant: str = ""  # "large" or such as "24pt", where this table alone has larger type
    languages: tuple[tuple[str, str], ...] = ()  # of each player who reads another than the rest
    step: int = 0  # in a key, where this is one puzzle of a ladder

    @property
    def readers(self) -> list[str]:
        return [code for _, code in self.languages]

    @property
    def own_language(self) -> str:
        """Give the language of a player who plays alone, where it is not everyone's."""
        return self.readers[0] if self.readers and len(self.players) == 1 else ""

    @property
    def record_variant(self) -> str:
        return joined_variant(self.variant, self.own_language)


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


def variant_name(sheet: str, variant: str) -> str:
    return f"{sheet}-{variant}" if variant else sheet


def joined_variant(size: str, language: str) -> str:
    return "-".join(filter(None, (size, language)))


def size_variant(size: int) -> str:
    """Name the variant for a table that needs this size of type."""
    return "large" if size == LARGE_PRINT else f"{size}pt"


def variant_for(size: int, options: PrintOptions) -> str:
    """Name the variant for this size of type, unless everyone has as large a size."""
    return size_variant(size) if size > options.least_type else ""


def variant_size(variant: str) -> int:
    return LARGE_PRINT if variant == "large" else int(variant.removesuffix("pt"))


def variant_options(options: PrintOptions, variant: str) -> PrintOptions:
    return with_larger_type(options, variant_size(variant)) if variant else options


def sheets_in_all(items: Iterable[PrintItem]) -> int:
    return sum(item.sheets for item in items)
