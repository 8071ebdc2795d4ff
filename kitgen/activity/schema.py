"""The keys that every activity file has. A family adds its own."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, PlainValidator
from pydantic_core import PydanticCustomError

from kitgen.activity.look import ACCENTS, Look, Mood, load_emblems
from kitgen.text import compose_accents

FORMAT = 1
DEFAULT_FAMILY = "cards"
MAX_DEAL = 999_999_999_999


def tidy_text(text: str) -> str:
    text = compose_accents(" ".join(text.split()))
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


Skill = Literal["logic", "number", "planning", "judgement"]
SKILLS: tuple[Skill, ...] = get_args(Skill)


class TomlTable(BaseModel):
    # Only the whole file is ever validated, so the parts need no validators of their own.
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, defer_build=True)


def one_of(names: Iterable[str]) -> PlainValidator:
    known = tuple(names)

    def check(value: object) -> object:
        if value not in known:
            expected = ", ".join(map(repr, known))
            raise PydanticCustomError("literal_error", "Unknown value", {"expected": expected})
        return value

    return PlainValidator(check, json_schema_input_type=Literal[known])


class LookTable(TomlTable):
    accent: Annotated[str, one_of(ACCENTS)] = Field(
        Look().accent, description="Of headings and frames."
    )
    emblem: Annotated[str, one_of(load_emblems())] = Field(Look().emblem, description="Its badge.")
    mood: Mood = Field(Look().mood, description="Playful for a child, classic for an adult.")


class LevelRanges(TomlTable):
    by: Literal["moves", "effort", "wins", "tips", "cleared"] = Field(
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
    layout: Layout | None = Field(None, description="The start, as --layout takes it.")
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


def _check_noun_forms(value: Any) -> object:
    forms = {"word": value} if isinstance(value, str) else value
    is_table = isinstance(forms, dict) and "word" in forms
    if not (is_table and all(isinstance(text, str) and len(text) <= 40 for text in forms.values())):
        raise ValueError('Give a short name, or its forms: { word = "Spalte", gender = "f" }.')
    return {form: tidy_text(text) for form, text in forms.items()}


NounForms = Annotated[
    dict[str, str], PlainValidator(_check_noun_forms, json_schema_input_type=str | dict[str, str])
]


class TranslationTable(TomlTable):
    title: Title | None = None
    summary: Sentence | None = None
    skill: Title | None = None
    tips: list[Sentence] = Field([], max_length=6, description="One for each of the file's own.")
    guide: GuideTable = Field(default_factory=dict, validate_default=True)

    @property
    def nouns(self) -> Mapping[str, Mapping[str, str]]:
        """Give the forms of each of the author's nouns, in a family that has any."""
        return {}


class ActivityFile(TomlTable):
    """A kitgen activity: one game's pieces, rules, deals and prose."""

    format: Literal[1] = Field(description="The version of this file format.")
    extends: str | None = Field(None, description="A built-in activity, or a file beside this.")
    family: str = Field(DEFAULT_FAMILY, description="The kind of puzzle.")
    title: Title
    summary: Sentence | None = Field(None, description="One line under the title.")
    skill: Title | None = Field(None, description="What the game practises.")
    practises: list[Skill] = Field([], max_length=4, description="For the library's filter.")
    ages: Range | None = Field(None, description="The youngest and oldest that it is for.")
    players: Range | None = Field(None, description="The fewest and most players at one set.")
    minutes: Range | None = Field(None, description="The shortest and longest usual game.")
    related: list[Title] = Field([], max_length=40, description="The names of similar activities.")
    tips: list[Sentence] = Field([], max_length=6, description="Printed on the rules sheet.")
    look: LookTable = Field(default_factory=dict, validate_default=True)
    levels: LevelsTable | None = Field(None, description="Measured from a sample if left out.")
    odds: OddsTable | None = Field(None, description="Measured from a sample if left out.")
    deals: list[DealTable] = Field([], max_length=100)
    example: StartTable | None = Field(None, description="The rules sheet's worked example.")
    guide: GuideTable = Field(default_factory=dict, validate_default=True)
    translations: Mapping[str, TranslationTable] = Field({}, description="By each language's code.")


def json_schema(model: type[TomlTable]) -> dict[str, Any]:
    """Export the schema for editors, allowing a variant to state only what differs."""
    schema = model.model_json_schema()
    complete = {"required": schema.pop("required"), "properties": {}}
    for key, described in schema["properties"].items():
        for choice in described.get("anyOf", [described]):
            table = schema["$defs"].get(choice.get("$ref", "").rpartition("/")[2], {})
            if "required" in table:
                complete["properties"][key] = {"required": table.pop("required")}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **schema,
        "required": ["format"],
        "if": {"not": {"required": ["extends"]}},
        "then": complete,
    }
