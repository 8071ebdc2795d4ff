"""The kinds of value that a print option can have: how each is read, checked and written."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from kitgen.messages import Message, choices, flag, message
from kitgen.printing import paper
from kitgen.storage.languages import language_codes, language_names, named_codes


class Text:
    """A word, or nothing. Each other kind says how it differs from this one."""

    metavar: str | None = None  # stands for the value in a command's help
    choices: tuple[str, ...] = ()  # all that may follow the flag, if they are few
    when_alone: str | None = None  # what the flag means with no value after it
    widget = "text"  # a macro of templates/site/controls.html
    offered: Mapping[str, str] = {}  # the values that the widget lists, with their words

    def parse(self, name: str, typed: object, folder: Path) -> object:
        """Read a value as it was typed. Whatever is not text is left for `check`."""
        return typed.strip().lower() if isinstance(typed, str) else typed

    def check(self, value: Any) -> Message | None:
        """Say how to mend a value that is wrong."""
        return None if isinstance(value, str | None) else message("value.text")

    def write(self, name: str, value: Any) -> list[str]:
        """Give the words of a command that set this value."""
        return [flag(name), value]


class Switch(Text):
    widget = "tick"

    def check(self, value: Any) -> Message | None:
        return None if isinstance(value, bool) else message("value.true_or_false")

    def write(self, name: str, value: Any) -> list[str]:
        return [flag(name if value else f"no_{name}")]


class Choice(Text):
    """One of a few words. If `none` is given, the option can be off, and the menu says that."""

    widget = "menu"

    def __init__(self, words: Mapping[str, str], none: str | None = None) -> None:
        self.values, self.can_be_off = tuple(words), bool(none)
        self.choices = (*words, "none") if none else self.values
        self.offered = {"": none, **words} if none else words

    def parse(self, name: str, typed: object, folder: Path) -> object:
        word = super().parse(name, typed, folder)
        return None if self.can_be_off and (word is False or word in ("none", "")) else word

    def check(self, value: Any) -> Message | None:
        is_known = value in self.values or (value is None and self.can_be_off)
        return None if is_known else choices(value, self.values)


class LanguageCode(Text):
    metavar, widget = "CODE", "menu"

    def __init__(self) -> None:
        names = {code: dict.fromkeys(language_names(code)[:2]) for code in language_codes()}
        self.offered = {code: " · ".join(names[code]) for code in names}

    def check(self, value: Any) -> Message | None:
        return None if value in language_codes() else message("choices.all", known=named_codes())


class CardSize(Text):
    metavar = "SIZE"
    offered = dict.fromkeys(paper.CARD_SIZES, "")

    def check(self, value: Any) -> Message | None:
        if value and isinstance(value, str):
            paper.card_size(value)  # raises a fuller message than ours
        return super().check(value)


class Length(Text):
    metavar = "[MM]"

    def __init__(self, most: float, when_alone: str) -> None:
        self.most, self.when_alone = most, when_alone

    def parse(self, name: str, typed: object, folder: Path) -> object:
        return paper.length(typed.strip().lower(), name) if isinstance(typed, str) else typed

    def check(self, value: Any) -> Message | None:
        return None if _is_within(value, 0, self.most) else message("option.length", most=self.most)

    def write(self, name: str, value: Any) -> list[str]:
        return [flag(name), f"{value:.15g}"]


class Offset(Text):
    metavar = "X,Y"

    def __init__(self, most: float) -> None:
        self.most = most

    def parse(self, name: str, typed: object, folder: Path) -> object:
        return paper.offset(typed.strip().lower(), name) if isinstance(typed, str) else typed

    def check(self, value: Any) -> Message | None:
        is_pair = isinstance(value, tuple) and len(value) == 2
        if is_pair and all(_is_within(shift, -self.most, self.most) for shift in value):
            return None
        return message("option.offset", most=self.most)

    def write(self, name: str, value: Any) -> list[str]:
        # With no "=", a value that starts with a minus would be taken for a flag.
        return [f"{flag(name)}={value[0]:.15g},{value[1]:.15g}"]


class FontFile(Text):
    metavar, widget = "FILE", "file"

    def parse(self, name: str, typed: object, folder: Path) -> object:
        if not isinstance(typed, str):
            return typed
        if typed.strip().lower() in ("none", ""):
            return None
        return os.path.abspath(folder / os.path.expanduser(typed))


def _is_within(value: object, low: float, high: float) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and low <= value <= high
