"""The kinds of print option: how a value of each is read, checked and written."""

import os
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import Any, ClassVar, Literal, NamedTuple

from kitgen.messages import Message, choices, flag, message
from kitgen.printing import paper
from kitgen.storage.package_data import language_codes, list_languages


class Control(NamedTuple):
    """How the maker page shows an option."""

    section: Literal["main", "more"]
    place: int  # the lowest comes first in its section
    label: str
    help: str = ""
    placeholder: str = ""


@dataclass(frozen=True)
class Option:
    """An option that is a word, or nothing. Each other kind says how it differs."""

    help: str  # of its flag
    _: KW_ONLY
    shapes_pages: bool  # with another value, a class needs its rules, cards or mats afresh
    in_guide: bool = True  # the command in the guide repeats it
    in_booklets: bool = True  # if not, a booklet ignores it, and the maker hides it there
    in_kits: bool = True  # likewise
    when_alone: str | None = None  # what its flag means with no value after it
    offered: Mapping[str, str] = field(default_factory=dict)  # values for the maker to list
    default: object = None  # `option` fills in these two
    control: Control | None = None

    metavar: ClassVar[str | None] = None  # stands for the value in a command's help
    widget = "text"  # a macro of templates/site/controls.html

    def parse(self, name: str, text: str, folder: Path) -> object:
        return text.strip().lower()

    def check(self, value: Any) -> Message | None:
        """Say how to mend a value that is wrong."""
        return None if isinstance(value, str | None) else message("value.text")

    def write(self, name: str, value: Any) -> list[str]:
        """Give the words of a command that set this value."""
        return [flag(name), value]


class Switch(Option):
    widget = "tick"

    def check(self, value: Any) -> Message | None:
        return None if isinstance(value, bool) else message("value.true_or_false")

    def write(self, name: str, value: Any) -> list[str]:
        return [flag(name if value else f"no_{name}")]


class Choice(Option):
    """One of the words offered. If "" is among them, the option can be switched off."""

    widget = "menu"

    def parse(self, name: str, text: str, folder: Path) -> object:
        word = super().parse(name, text, folder)
        return None if "" in self.offered and word in ("none", "") else word

    def check(self, value: Any) -> Message | None:
        known = [word or None for word in self.offered]
        return None if value in known else choices(value, filter(None, known))


class Points(Option):
    """A size of type among those offered, or none."""

    metavar, widget = "PT", "menu"

    def parse(self, name: str, text: str, folder: Path) -> object:
        word = text.strip().lower().removesuffix("pt").strip()
        return None if word in ("none", "") else int(word) if word in self.offered else text

    def check(self, value: Any) -> Message | None:
        if value is None or (type(value) is int and str(value) in self.offered):
            return None
        sizes = [int(size) for size in self.offered if size]
        return message("option.points", least=min(sizes), most=max(sizes))

    def write(self, name: str, value: Any) -> list[str]:
        return [flag(name), str(value)]


class LanguageCode(Option):
    metavar, widget = "CODE", "menu"

    def check(self, value: Any) -> Message | None:
        return None if value in language_codes() else message("choices.all", known=list_languages())


class CardSize(Option):
    metavar = "SIZE"

    def check(self, value: Any) -> Message | None:
        if value and isinstance(value, str):
            paper.card_size(value)  # raises an error that says more than a fix could
        return super().check(value)


@dataclass(frozen=True, kw_only=True)
class Length(Option):
    most: float
    metavar = "[MM]"

    def parse(self, name: str, text: str, folder: Path) -> object:
        return paper.length(text.strip().lower(), name)

    def check(self, value: Any) -> Message | None:
        return None if _is_within(value, 0, self.most) else message("option.length", most=self.most)

    def write(self, name: str, value: Any) -> list[str]:
        return [flag(name), f"{value:.15g}"]


class Offset(Length):
    metavar = "X,Y"

    def parse(self, name: str, text: str, folder: Path) -> object:
        return paper.offset(text.strip().lower(), name)

    def check(self, value: Any) -> Message | None:
        is_pair = isinstance(value, tuple) and len(value) == 2
        if is_pair and all(_is_within(shift, -self.most, self.most) for shift in value):
            return None
        return message("option.offset", most=self.most)

    def write(self, name: str, value: Any) -> list[str]:
        # With no "=", a value that starts with a minus would be taken for a flag.
        return [f"{flag(name)}={value[0]:.15g},{value[1]:.15g}"]


class File(Option):
    metavar, widget = "FILE", "file"

    def parse(self, name: str, text: str, folder: Path) -> object:
        if text.strip().lower() in ("none", ""):
            return None
        return os.path.abspath(folder / os.path.expanduser(text))


def _is_within(value: object, low: float, high: float) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and low <= value <= high
