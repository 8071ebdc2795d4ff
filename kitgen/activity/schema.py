"""The keys that every activity file has. A family adds its own."""

import re
import unicodedata
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from kitgen.storage.text import composed

FORMAT = 1
MAX_DEAL = 999_999_999_999


def tidy_text(text: str) -> str:
    text = composed(" ".join(text.split()))
    if not text:
        raise ValueError("Write some words, or leave the line out.")
    if any(unicodedata.category(sign) == "Cc" for sign in text):
        raise ValueError("Remove the control character from it.")
    return text


def spelt_as(pattern: str, fix: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(fix)
        return text

    return AfterValidator(check)


def _rising(pair: list[int]) -> list[int]:
    if len(pair) != 2 or pair[0] > pair[1]:
        raise ValueError("Give two numbers, the smaller first, such as [1, 3].")
    return pair


Title = Annotated[str, Field(max_length=80), AfterValidator(tidy_text)]
Sentence = Annotated[str, Field(max_length=300), AfterValidator(tidy_text)]
Prose = Annotated[str, Field(max_length=1500), AfterValidator(tidy_text)]
Layout = Annotated[str, Field(max_length=5000)]
DealName = Annotated[
    str,
    Field(max_length=24),
    spelt_as(r"[^\W\d_][\w-]*", "Use one word that starts with a letter."),
]
Range = Annotated[list[Annotated[int, Field(ge=0, le=10_000)]], AfterValidator(_rising)]


class TomlTable(BaseModel):
    # Only the whole file is ever validated, so the parts need no validators of their own.
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, defer_build=True)


class LevelRanges(TomlTable):
    by: Literal["moves", "wins", "tips", "cleared"] = Field(
        "moves", description="What is measured."
    )
    games: int | None = Field(None, ge=5, le=100, description="How many games measure a deal.")
    easy: Range
    medium: Range
    hard: Range


class LevelsTable(LevelRanges):
    for_variants: LevelRanges | None = Field(
        None, description="What a variant's own [levels] are laid over, if not these."
    )


class OddsTable(TomlTable):
    deals: int = Field(ge=1, description="How many deals kitgen check solved or tried to.")
    solved: int = Field(ge=0)
    unknown: int = Field(0, ge=0)


class StartTable(TomlTable):
    layout: Layout | None = Field(None, description='Piles bottom to top, with "/" between.')
    number: int | None = Field(None, ge=0, le=MAX_DEAL, description="A deal number instead.")
    key: list[Annotated[str, Field(max_length=1000), AfterValidator(tidy_text)]] | None = Field(
        None, max_length=2000, description='Moves such as "B1 from column 4 to column 3".'
    )


class DealTable(StartTable):
    name: DealName = Field(description="What --deal calls it.")


class GuideTable(TomlTable):
    purpose: Prose | None = None
    running: list[Prose] = Field([], max_length=12, description="Advice on running a round.")
    adaptations: list[Prose] = Field([], max_length=12)
    provenance: Prose | None = None
