"""How a kit is to be printed."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from kitgen.errors import BadInput
from kitgen.messages import Message, choices, flag, message
from kitgen.printing.paper import PAPERS, Size, card_size, length, offset
from kitgen.storage.languages import DEFAULT_LANGUAGE, language_codes, named_codes

FLIPS = ("long", "short")
MAX_BLEED = 10
MAX_OFFSET = 10


@dataclass(frozen=True)
class PrintOptions:
    paper: str = "a4"
    card_size: str | None = None
    mono: bool = False
    large_print: bool = False
    duplex: str | None = None
    fold: bool = False
    bleed: float = 0
    back_offset: tuple[float, float] = (0, 0)
    font: str | None = None
    dealing_order: bool = False
    own_cards: bool = False
    slides: bool = False
    one_pdf: bool = False
    preview: bool = False
    language: str = DEFAULT_LANGUAGE

    def __post_init__(self) -> None:
        if self.language not in language_codes():
            raise self._wrong("language", message("choices.all", known=named_codes()))
        for name, known in ("paper", tuple(PAPERS)), ("duplex", (None, *FLIPS)):
            if (value := getattr(self, name)) not in known:
                raise self._wrong(name, choices(value, filter(None, known)))
        for name in (field.name for field in fields(self) if field.type is bool):
            if not isinstance(getattr(self, name), bool):
                raise self._wrong(name, message("value.true_or_false"))
        for name in "card_size", "font":
            if not isinstance(getattr(self, name), str | None):
                raise self._wrong(name, message("value.text"))
        if self.duplex and self.fold:
            raise BadInput(message("option.two_kinds_of_back", field="fold"))
        if self.own_cards and self.dealing_order:
            raise BadInput(message("option.own_and_printed", field="own_cards"))
        if not _within(self.bleed, 0, MAX_BLEED):
            raise self._wrong("bleed", message("option.bleed", most=MAX_BLEED))
        offset = self.back_offset
        if not (isinstance(offset, tuple) and len(offset) == 2) or not all(
            _within(shift, -MAX_OFFSET, MAX_OFFSET) for shift in offset
        ):
            raise self._wrong("back_offset", message("option.offset", most=MAX_OFFSET))
        card_size(self.card_size or "small")

    def _wrong(self, name: str, fix: Message) -> BadInput:
        value = getattr(self, name)
        return BadInput(message("value.wrong", field=name, name=name, value=value, fix=fix))

    @property
    def paper_size(self) -> Size:
        return PAPERS[self.paper]

    @property
    def card(self) -> Size:
        usual = "poker" if self.own_cards else "large" if self.large_print else "small"
        return card_size(self.card_size or usual)


OPTION_NAMES = tuple(field.name for field in fields(PrintOptions))


def in_large_print(options: PrintOptions) -> PrintOptions:
    """Turn to large print, and to large cards unless those chosen are larger still."""
    large = replace(options, large_print=True, card_size=None)
    is_larger = all(own >= usual for own, usual in zip(options.card, large.card, strict=True))
    keeps_size = is_larger or options.own_cards
    return replace(large, card_size=options.card_size) if keeps_size else large


def _within(value: object, low: float, high: float) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and low <= value <= high


def parse_option(name: str, value: object, folder: Path) -> object:
    """Read an option as it is spelt after its flag. A font's path starts from `folder`."""
    if not isinstance(value, str):
        return None if name == "duplex" and value is False else value
    word = value.strip().lower()
    if name in ("font", "duplex") and word in ("none", ""):
        return None
    if name == "font":
        return os.path.abspath(folder / os.path.expanduser(value))
    if name == "bleed":
        return length(word, name)
    return offset(word) if name == "back_offset" else word


def typed_options(values: Mapping[str, object]) -> dict[str, Any]:
    """Read the options that a host gave, so that the rest can come from elsewhere."""
    given = [name for name in OPTION_NAMES if values.get(name) is not None]
    return {name: parse_option(name, values[name], Path()) for name in given}


def merge_options(*layers: Mapping[str, Any]) -> dict[str, Any]:
    """Combine stored and typed options; a later layer wins."""
    merged: dict[str, Any] = {}
    for layer in layers:
        # Asking for one kind of back withdraws an earlier wish for the other.
        if layer.get("fold") or layer.get("duplex"):
            merged.update(fold=False, duplex=None)
        merged.update(layer)
    return merged


def resolve_options(*layers: Mapping[str, Any]) -> PrintOptions:
    merged = merge_options(*layers)
    if isinstance(merged.get("back_offset"), list):
        merged["back_offset"] = tuple(merged["back_offset"])
    return PrintOptions(**merged)


def to_flags(options: PrintOptions) -> list[str]:
    """Write the options that shape the pages as they are typed, but for the font's file."""
    typed = []
    for name in OPTION_NAMES:
        value, word = getattr(options, name), flag(name)
        if value == getattr(PrintOptions, name) or name in ("preview", "font"):
            continue
        if name == "back_offset":
            typed.append("{}={:.15g},{:.15g}".format(word, *value))
        elif name == "bleed":
            typed += [word, f"{value:.15g}"]
        else:
            typed += [word] if value is True else [word, value]
    return typed
