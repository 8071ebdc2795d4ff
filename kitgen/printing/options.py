"""How a kit is to be printed.

To add an option, add a field to PrintOptions. Its flag, its control on the maker page, its
setting, its stored value and its keyword in Python all follow from that.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, TypeVar

from kitgen.errors import bad_input
from kitgen.printing import option_kinds as kinds
from kitgen.printing.option_kinds import Control, Option
from kitgen.printing.paper import CARD_SIZES, PAPERS, Size, card_size
from kitgen.storage.package_data import DEFAULT_LANGUAGE, language_codes, menu_name

T = TypeVar("T")
FLIPS = ("long", "short")
MAX_OFFSET = 10
LARGE_PRINT = 16  # points: the least that counts as large print
TYPE_SIZES = range(12, 29)


def option(default: T, kind: Option, control: Control | None = None) -> T:
    declared = replace(kind, default=default, control=control)
    return field(default=default, metadata={"option": declared})


@dataclass(frozen=True, kw_only=True)
class PrintOptions:
    paper: str = option(
        "a4",
        kinds.Choice(
            "Default: a4.",
            offered={name: name.title() for name in PAPERS} | {"a5": "A5, for a booklet"},
            shapes_pages=True,
        ),
        Control("main", 1, "Paper"),
    )
    card_size: str | None = option(
        None,
        kinds.CardSize(
            "small, poker, bridge, jumbo, large, or like 60x90mm.",
            offered=dict.fromkeys(CARD_SIZES, ""),
            shapes_pages=True,
        ),
        Control("more", 5, "Card size", "Choose one, or type it as 60x90mm.", "The usual"),
    )
    mono: bool = option(
        False,
        kinds.Switch("No colour, and little toner.", shapes_pages=True),
        Control("main", 3, "Black and white", "Drawn for a copier, with patterns for colours."),
    )
    large_print: bool = option(
        False,
        kinds.Switch("Players' text at 16 pt or more.", shapes_pages=True),
        Control("main", 4, "Large print", "Larger type and cards, on more sheets."),
    )
    type_size: int | None = option(
        None,
        kinds.Points(
            "The least size of players' type, from 12 to 28.",
            offered={"": "The usual"} | {str(size): f"{size} pt" for size in TYPE_SIZES},
            shapes_pages=True,
        ),
        Control("main", 5, "Type size", "No word on a player's page is smaller."),
    )
    reminder: bool = option(
        False,
        kinds.Switch("Add a one-page summary of the rules.", shapes_pages=False, in_booklets=False),
        Control("main", 6, "A reminder for the table", "The rules in short, on one page."),
    )
    stapled: bool = option(
        False,
        kinds.Switch(
            "For a booklet: two pages to a side, to fold and staple.",
            shapes_pages=False,
            in_kits=False,
        ),
        Control("main", 7, "Fold and staple", "Half-size pages, to print on both sides."),
    )
    duplex: str | None = option(
        None,
        kinds.Choice(
            "Add card backs, for a printer that flips on this edge.",
            offered={"": "No"} | {flip: f"Flip on the {flip} edge" for flip in FLIPS},
            shapes_pages=True,
        ),
        Control("more", 6, "Two-sided", "Gives the cards their backs."),
    )
    fold: bool = option(
        False,
        kinds.Switch("Put backs beside fronts, to fold.", shapes_pages=True, in_booklets=False),
        Control("more", 4, "Fold-over backs", "Card backs from a one-sided printer."),
    )
    bleed: float = option(
        0,
        kinds.Length(
            "Part the cards and add crop marks. Alone: 3.",
            most=10,
            when_alone="3",
            shapes_pages=False,
            in_booklets=False,
        ),
        Control("more", 8, "Bleed", "For a print shop, such as 3mm."),
    )
    back_offset: tuple[float, float] = option(
        (0, 0),
        kinds.Offset(
            "Move the backs right and down, in mm.",
            most=MAX_OFFSET,
            shapes_pages=False,
            in_booklets=False,
        ),
        Control("more", 7, "Shift the backs", "Millimetres across and down, such as 1.5,-2."),
    )
    font: str | None = option(
        None,
        # The guide adds it last, as a path from the working folder.
        kinds.File(
            "A font for letters that the built-in one lacks.", shapes_pages=False, in_guide=False
        ),
        Control(
            "more",
            9,
            "A font of your own",
            "Only for names in letters that the usual type lacks, such as Tamil. A class keeps it.",
        ),
    )
    dealing_order: bool = option(
        False,
        kinds.Switch(
            "Also print cards that cut and stack into the deal.",
            shapes_pages=False,
            in_booklets=False,
        ),
        Control("more", 3, "Cards in dealing order", "Cut and stack them, and the deal is set."),
    )
    own_cards: bool = option(
        False,
        kinds.Switch(
            "Play with ordinary decks: print labels in place of cards and a mat.", shapes_pages=True
        ),
        Control(
            "more", 1, "We have our own playing cards", "Prints labels in place of cards and a mat."
        ),
    )
    slides: bool = option(
        False,
        kinds.Switch("Also make slides of the rules.", shapes_pages=False, in_booklets=False),
        Control("more", 2, "Slides for the board", "They teach the rules, and show no key."),
    )
    one_pdf: bool = option(
        False,
        kinds.Switch(
            "Also gather the players' pages, and the host's, into one print job each.",
            shapes_pages=False,
            in_booklets=False,
        ),
    )
    preview: bool = option(
        False,
        kinds.Switch("Also write PNGs and a contact sheet.", shapes_pages=False, in_guide=False),
    )
    language: str = option(
        DEFAULT_LANGUAGE,
        kinds.LanguageCode(
            "Of the sheets, such as es or uk. Default: en.",
            offered={code: menu_name(code) for code in language_codes()},
            shapes_pages=True,
        ),
        Control(
            "main",
            2,
            "Language",
            "Of the sheets. The translations are model-made, and no native speaker has read them.",
        ),
    )

    def __post_init__(self) -> None:
        for name, declared in OPTIONS.items():
            value = getattr(self, name)
            if fix := declared.check(value):
                raise bad_input("value.wrong", field=name, name=name, value=value, fix=fix)
        if self.duplex and self.fold:
            raise bad_input("option.two_kinds_of_back", field="fold")
        if self.own_cards and self.dealing_order:
            raise bad_input("option.own_and_printed", field="own_cards")

    @property
    def paper_size(self) -> Size:
        """Give the size of a page, which in a stapled booklet is half of the sheet."""
        width, height = PAPERS[self.paper]
        return Size(height / 2, width) if self.stapled else Size(width, height)

    @property
    def least_type(self) -> int:
        return max(self.type_size or 0, LARGE_PRINT if self.large_print else 0)

    @property
    def card(self) -> Size:
        if self.card_size:
            return card_size(self.card_size)
        if self.own_cards:
            return card_size("poker")
        return card_size("large" if self.least_type >= LARGE_PRINT else "small")


OPTIONS: dict[str, Option] = {each.name: each.metadata["option"] for each in fields(PrintOptions)}


def changed_options(options: PrintOptions) -> dict[str, Any]:
    """Give the options that are not at their defaults."""
    return {name: value for name, value in vars(options).items() if value != OPTIONS[name].default}


def page_shaping(options: PrintOptions) -> dict[str, object]:
    """Give the options that shape the pages that a class reuses.

    Classes store digests of this, so any but the first four counts only when it is changed.
    The caller weighs the cards' backs and the language, each for its own pages.
    """
    shaping = {
        name: getattr(options, name) for name in ("paper", "card_size", "mono", "large_print")
    }
    for name, value in changed_options(options).items():
        if OPTIONS[name].shapes_pages and name not in ("duplex", "fold", "language"):
            shaping[name] = value
    return shaping


def with_larger_type(options: PrintOptions, size: int) -> PrintOptions:
    """Raise the least size of type, and the cards with it unless those chosen are larger still."""
    if size == LARGE_PRINT:
        large = replace(options, large_print=True, card_size=None)
    else:
        large = replace(options, type_size=size, card_size=None)
    is_larger = all(own >= usual for own, usual in zip(options.card, large.card, strict=True))
    keeps_size = is_larger or options.own_cards
    return replace(large, card_size=options.card_size) if keeps_size else large


def parse_option(name: str, typed: object, folder: Path = Path()) -> object:
    """Read an option as it is spelt after its flag. A file's path starts from `folder`."""
    if typed is False and "" in OPTIONS[name].offered:  # a settings file's way to say "none"
        return None
    return OPTIONS[name].parse(name, typed, folder) if isinstance(typed, str) else typed


def typed_options(values: Mapping[str, object]) -> dict[str, Any]:
    """Read the options that a host gave, so that the rest can come from elsewhere."""
    given = [name for name in OPTIONS if values.get(name) is not None]
    return {name: parse_option(name, values[name]) for name in given}


def merge_options(*layers: Mapping[str, Any]) -> dict[str, Any]:
    """Combine stored and typed options; a later layer wins."""
    merged: dict[str, Any] = {}
    for layer in layers:
        # Asking for one kind of back cancels an earlier request for the other.
        if layer.get("fold") or layer.get("duplex"):
            merged.update(fold=False, duplex=None)
        merged.update(layer)
    return merged


def resolve_options(*layers: Mapping[str, Any]) -> PrintOptions:
    merged = merge_options(*layers)
    for name, value in merged.items():
        # JSON and TOML store a pair as a list.
        if isinstance(value, list) and isinstance(OPTIONS[name].default, tuple):
            merged[name] = tuple(value)
    return PrintOptions(**merged)


def to_flags(options: PrintOptions) -> list[str]:
    """Write the options as the guide's command gives them."""
    words = []
    for name, value in changed_options(options).items():
        if OPTIONS[name].in_guide:
            words += OPTIONS[name].write(name, value)
    return words
