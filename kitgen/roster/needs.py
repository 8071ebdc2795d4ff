"""What a pupil can have. A new need is one field of `PupilDetails`, with its column's reader."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from kitgen.activity.level import LEVELS, Level, level_named
from kitgen.errors import BadInput, bad_input
from kitgen.messages import Message, choices, message
from kitgen.printing.options import LARGE_PRINT, TYPE_SIZES
from kitgen.storage.package_data import language_codes, language_names, list_languages
from kitgen.text import normalise

TypeSize = Annotated[int, Field(ge=TYPE_SIZES[0], le=TYPE_SIZES[-1])]
_USUAL_PRINTS = ["large", *map(str, TYPE_SIZES)]


class Column(NamedTuple):
    """A need's column in a class list."""

    read: Callable[[int, str], object]  # takes a row's number and its cell, which is not empty
    offered: Sequence[str] = ()  # in a workbook's drop-down


def bad_value(row: int, column: str, word: str, fix: Message) -> BadInput:
    return bad_input("roster.bad_value", row=row, column=column, word=word, fix=fix)


def find_language(word: str) -> str | None:
    """Give the code of a language, from its code or any of its names."""
    for code in language_codes():
        if normalise(word) in map(normalise, (code, *language_names(code))):
            return code
    return None


def _read_level(row: int, word: str) -> Level:
    if level := level_named(word.lower()):
        return level
    raise bad_value(row, "level", word, choices(word, LEVELS))


def _read_print(row: int, word: str) -> str | int:
    if word.lower() == "large":
        return "large"
    found = re.fullmatch(r"([0-9]{2})(?:[.,]0+)? ?(?:pt|point|points)?", word.lower())
    if found and int(found[1]) in TYPE_SIZES:
        return int(found[1])
    raise bad_value(row, "print", word, message("roster.large_or_empty"))


def _read_language(row: int, word: str) -> str:
    if code := find_language(word):
        return code
    raise bad_value(row, "language", word, message("choices.all", known=list_languages()))


class PupilDetails(BaseModel):
    """What a class list and a class both hold of a pupil, in the order that both write it."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    id: int | None = None
    name: str
    level: Annotated[Level | None, Column(_read_level, LEVELS)] = None  # else the class's holds
    group: Annotated[str | None, Column(lambda row, word: word)] = None  # these sit together
    apart: tuple[str | int, ...] = ()  # this names other pupils, so the whole list resolves it
    print: Annotated[Literal["large"] | TypeSize | None, Column(_read_print, _USUAL_PRINTS)] = None
    language: Annotated[str | None, Column(_read_language, language_codes())] = None

    @property
    def type_size(self) -> int:
        return LARGE_PRINT if self.print == "large" else self.print or 0


NEEDS = tuple(name for name in PupilDetails.model_fields if name not in ("id", "name"))
# The needs that are of one pupil alone.
OWN_NEEDS: Mapping[str, Column] = {
    name: column for name, field in PupilDetails.model_fields.items() for column in field.metadata
}


def read_needs(row: int, cells: Mapping[str, str]) -> dict[str, Any]:
    """Read the needs that a row's cells give, by their columns' titles."""
    filled = [need for need in OWN_NEEDS if cells.get(need)]
    return {need: OWN_NEEDS[need].read(row, cells[need]) for need in filled}


def own_needs(pupil: PupilDetails) -> dict[str, Any]:
    return {need: getattr(pupil, need) for need in OWN_NEEDS}
