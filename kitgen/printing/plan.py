"""What to print, as data: a list of parts. Files, copies and paper all follow from it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal

from kitgen.printing.options import PrintOptions, in_large_print

MAX_SEATS = 5000  # names in a class, or deals in a kit

Sides = Literal["one-sided", "two-sided", "either"]


class SheetKind(StrEnum):
    """In the order that a kit lists them."""

    RULES = "rules"
    CARDS = "cards"
    MATS = "mats"
    LABELS = "labels"
    RECORDS = "records"
    GUIDE = "guide"
    KEY = "key"
    SETUP = "setup"
    GROUPS = "groups"
    HINTS = "hints"
    SCOREBOARD = "scoreboard"
    DEALING_ORDER = "dealing-order"
    SLIDES = "slides"
    PLAYERS_JOB = "players-job"
    HOSTS_JOB = "hosts-job"


# These serve every deal.
REUSABLE = (SheetKind.RULES, SheetKind.CARDS, SheetKind.MATS, SheetKind.LABELS)
FOR_PLAYERS = (*REUSABLE, SheetKind.RECORDS, SheetKind.PLAYERS_JOB)
JOBS = (SheetKind.PLAYERS_JOB, SheetKind.HOSTS_JOB)  # each holds all else of its folder
_CUT_OR_SHARED_OUT = (
    SheetKind.CARDS,
    SheetKind.MATS,
    SheetKind.LABELS,
    SheetKind.RECORDS,
    SheetKind.HINTS,
    SheetKind.DEALING_ORDER,
    *JOBS,
)


@dataclass(frozen=True)
class Table:
    """Whom a record sheet is for, and the name of their deal. A player may see all of it."""

    deal: str | None
    players: tuple[str, ...] = ()
    round: int = 0  # these three are 0 where they do not apply
    group: int = 0
    spare: int = 0
    variant: str = ""  # "large" where this table alone has large print
    languages: tuple[
        tuple[str, str], ...
    ] = ()  # each player who reads another than the rest, and it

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
class Part:
    """One PDF of a kit."""

    sheet: SheetKind
    tables: tuple[Table, ...]  # whom it serves
    options: PrintOptions
    language: str
    copies: int = 1  # 0 for a part that is not needed
    reused: bool = False  # an earlier round supplies it, or all of it but `copies`
    variant: str = ""

    @property
    def name(self) -> str:
        return "print-all" if self.sheet in JOBS else variant_name(self.sheet, self.variant)

    @property
    def is_in_own_language(self) -> bool:
        """See if it is for pupils who read another language than their class."""
        return self.language != self.options.language

    @property
    def folder(self) -> str:
        return "players" if self.sheet in FOR_PLAYERS else "host"

    @property
    def file(self) -> str:
        return f"{self.folder}/{self.name}.pdf"

    @property
    def sides(self) -> Sides:
        if self.sheet not in _CUT_OR_SHARED_OUT:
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


def variant_name(sheet: SheetKind, variant: str) -> str:
    return f"{sheet}-{variant}" if variant else sheet.value


def joined_variant(size: str, language: str) -> str:
    return "-".join(filter(None, (size, language)))


def variant_options(options: PrintOptions, variant: str) -> PrintOptions:
    return in_large_print(options) if variant == "large" else options


def kit_plan(tables: Sequence[Table], options: PrintOptions, same_deal: bool = False) -> PrintPlan:
    """Plan a whole kit. In a class each group has a table of its own; otherwise there is one."""
    first, everyone, language = tables[0], tuple(tables), options.language
    parts = [
        Part(SheetKind.GUIDE, everyone, options, language),
        Part(SheetKind.KEY, everyone[:1] if same_deal else everyone, options, language),
    ]
    if first.round:
        parts.append(Part(SheetKind.GROUPS, everyone, options, language))
    if options.slides:  # they are for a screen
        parts.append(Part(SheetKind.SLIDES, everyone, options, language, copies=0))
    if same_deal:
        parts.append(Part(SheetKind.SCOREBOARD, everyone, options, language))
    parts += [Part(job, everyone, options, language) for job in JOBS if options.one_pdf]
    for variant in sorted({table.variant for table in tables}):
        served = tuple(table for table in tables if table.variant == variant)
        parts += _players_parts(served, variant_options(options, variant))
    return _in_order(parts)


def _in_order(parts: Iterable[Part]) -> PrintPlan:
    return tuple(sorted(parts, key=lambda part: list(SheetKind).index(part.sheet)))


def _players_parts(seats: tuple[Table, ...], options: PrintOptions) -> Iterator[Part]:
    """Plan all that the players at some tables will read."""

    def part(sheet: SheetKind, served: tuple[Table, ...], copies: int = 1, own: str = "") -> Part:
        variant = joined_variant(seats[0].variant, own)
        return Part(sheet, served, options, own or options.language, copies, variant=variant)

    if tables := tuple(seat for seat in seats if seat.group) if seats[0].round else seats[:1]:
        if sharing := tuple(seat for seat in tables if not seat.own_language):
            yield part(SheetKind.RULES, sharing, len(sharing))
        for own in sorted({code for seat in tables for code in seat.readers}):
            each = tuple(seat for seat in tables for code in seat.readers if code == own)
            yield part(SheetKind.RULES, each, len(each), own)
        yield part(SheetKind.LABELS if options.own_cards else SheetKind.MATS, tables, len(tables))
        if not options.own_cards:
            # Cards cut from the dealing order are the cards to play with.
            yield part(SheetKind.CARDS, tables, 0 if options.dealing_order else 1)
    for own in sorted({seat.own_language for seat in seats}):
        alike = tuple(seat for seat in seats if seat.own_language == own)
        yield part(SheetKind.RECORDS, alike, own=own)
        if seats[0].round:
            yield part(SheetKind.HINTS, alike, own=own)
    if options.dealing_order:
        yield part(SheetKind.DEALING_ORDER, seats)


def with_setup_sheet(plan: PrintPlan) -> PrintPlan:
    """Give the stacking of hidden cards, which is part of the key, a sheet of its own too."""
    (key,) = (part for part in plan if part.sheet is SheetKind.KEY)
    return _in_order([*plan, replace(key, sheet=SheetKind.SETUP)])


def without_key(plan: PrintPlan) -> PrintPlan:
    return tuple(part for part in plan if part.sheet is not SheetKind.KEY)


def parts_within(job: Part, plan: PrintPlan) -> list[Part]:
    return [p for p in plan if p.folder == job.folder and p.copies and p.sheet not in JOBS]


def print_item(part: Part, pages: int) -> PrintItem:
    is_in_a_job = part.options.one_pdf and part.sheet not in JOBS
    return PrintItem(part.file, pages, 0 if is_in_a_job else part.copies, part.sides)


def sheets_in_all(items: Iterable[PrintItem]) -> int:
    return sum(item.sheets for item in items)
