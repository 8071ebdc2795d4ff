"""The shape of an activity file. The published JSON Schema is exported from here."""

import re
import unicodedata
from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
)
from pydantic_core import PydanticCustomError

FORMAT = 1
MAX_CARDS = 208
MAX_PILES = 40
MAX_RANKS = 13
MAX_DEAL = 999_999_999_999

Colour = Literal["blue", "orange", "black", "red", "green", "purple"]
SuitShape = Literal["circle", "triangle", "square", "star", "club", "diamond", "heart", "spade"]
RecordColumn = Literal["move", "cards", "from", "to", "result", "undo"]

ORDINARY_SUITS = {
    "C": {"id": "C", "colour": "black", "shape": "club"},
    "D": {"id": "D", "colour": "red", "shape": "diamond"},
    "H": {"id": "H", "colour": "red", "shape": "heart"},
    "S": {"id": "S", "colour": "black", "shape": "spade"},
}


def _tidy(text: str) -> str:
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    if not text:
        raise ValueError("Write some words, or leave the line out.")
    if any(unicodedata.category(sign) == "Cc" for sign in text):
        raise ValueError("Remove the control character from it.")
    return text


def _spelled(pattern: str, fix: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(fix)
        return text

    return AfterValidator(check)


def _word_or_number(words: tuple[str, ...], low: int, high: int) -> Callable[[object], object]:
    def check(value: object) -> object:
        if value in words or (type(value) is int and low <= value <= high):
            return value
        expected = f"{', '.join(map(repr, words))} or 'a number from {low} to {high}'"
        raise PydanticCustomError("literal_error", "Unknown value", {"expected": expected})

    return check


def _rising(pair: list[int]) -> list[int]:
    if len(pair) != 2 or pair[0] > pair[1]:
        raise ValueError("Give two numbers, the smaller first, such as [1, 3].")
    return pair


def _ordinary_suit(value: object) -> object:
    if not isinstance(value, str):
        return value
    if value not in ORDINARY_SUITS:
        raise ValueError(
            'Use "C", "D", "H" or "S" for an ordinary suit, or describe your own: '
            '{ id = "A", colour = "blue", shape = "circle" }.'
        )
    return ORDINARY_SUITS[value]


Title = Annotated[str, Field(max_length=80), AfterValidator(_tidy)]
Sentence = Annotated[str, Field(max_length=300), AfterValidator(_tidy)]
Prose = Annotated[str, Field(max_length=1500), AfterValidator(_tidy)]
Layout = Annotated[str, Field(max_length=5000)]
PileName = Annotated[
    str,
    Field(max_length=16),
    _spelled(r"[^\W\d_]+([ -][^\W\d_]+)*", "Use letters only; kitgen adds the numbers."),
]
DealName = Annotated[
    str,
    Field(max_length=24),
    _spelled(r"[^\W\d_][\w-]*", "Use one word that starts with a letter."),
]
Range = Annotated[list[Annotated[int, Field(ge=0, le=10_000)]], AfterValidator(_rising)]
Names = Annotated[list[Title], Field(max_length=MAX_PILES)]
Empty = Annotated[
    str | int,
    PlainValidator(
        _word_or_number(("none", "any", "highest", "lowest"), 1, MAX_RANKS),
        json_schema_input_type=Literal["none", "any", "highest", "lowest"] | int,
    ),
]
Dealing = Annotated[
    str | int,
    PlainValidator(
        _word_or_number(("rest", "scatter", "legal"), 0, MAX_CARDS),
        json_schema_input_type=Literal["rest", "scatter", "legal"] | int,
    ),
]


class Table(BaseModel):
    # Only the whole file is ever validated, so the parts need no validators of their own.
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, defer_build=True)


class SuitTable(Table):
    id: Annotated[str, _spelled("[A-Z]", "Use one capital letter.")] = Field(
        description="The letter that names this suit's cards, as in A4."
    )
    colour: Colour = Field(description="Suits of one colour do not alternate with each other.")
    shape: SuitShape = Field(description="Each suit needs a shape of its own.")


AnySuit = Annotated[
    SuitTable,
    BeforeValidator(_ordinary_suit, json_schema_input_type=Literal["C", "D", "H", "S"] | SuitTable),
]


class DeckTable(Table):
    pieces: Literal["cards", "disks"] = Field("cards", description="Disks have a size, no suit.")
    ranks: int = Field(MAX_RANKS, ge=2, le=MAX_RANKS, description="Ranks run from 1 to this.")
    suits: list[AnySuit] | None = Field(
        None, min_length=1, max_length=6, description="The four ordinary suits if left out."
    )
    copies: int = Field(1, ge=1, le=4, description="How many decks are shuffled together.")


class BuildTable(Table):
    rank: Literal["up", "down", "adjacent", "lower", "any"] = Field(
        "any", description="The rank of an arriving card, compared with the top card."
    )
    suit: Literal["any", "same", "alternate"] = Field(
        "any", description="The suit of an arriving card, compared with the top card."
    )
    wrap: bool = Field(False, description="The highest and lowest ranks are neighbours.")


class PileTable(Table):
    name: PileName = Field(description='What the sheets call these piles, such as "column".')
    noun: PileName | None = Field(None, description="What the rules call one, if not its name.")
    count: int = Field(1, ge=0, le=MAX_PILES, description="0 drops a pile from a variant.")
    take: Literal["top", "run"] = Field("top", description="What may leave the pile in one move.")
    sources: Names = Field([], alias="from", description="The piles whose cards may come here.")
    build: BuildTable = Field(
        default_factory=dict, validate_default=True, description="What may land on the top card."
    )
    empty: Empty = Field("any", description="What may land when the pile is empty.")
    suits: Names = Field([], description="One suit id for each pile; it takes no other suit.")
    capacity: int | None = Field(None, ge=1, le=MAX_CARDS, description="The most cards it holds.")
    refill: Title | None = Field(None, description="The pile that refills it when it empties.")
    deals_onto: Names = Field([], description="Piles it deals onto whatever their build rule.")
    compulsory: bool = Field(False, description="A card that can come here must.")
    hidden: bool = Field(False, description="The pile lies face down.")
    spread: Literal["fanned", "stacked"] = Field("stacked", description="How its cards lie.")
    deal: Dealing = Field(0, description="How many cards each pile starts with.")
    pinned: Names = Field([], description="Cards that start here in every deal, bottom to top.")


class GoalTable(Table):
    empty: Names = Field([], description="The game is won when these piles are empty.")
    all_on: Title | None = Field(None, description="Won when every card is on this one pile.")
    runs: Title | None = Field(None, description="Won when these piles hold only complete runs.")


class LevelRanges(Table):
    by: Literal["moves", "wins", "tips", "cleared"] = Field(
        "moves", description="What is measured."
    )
    easy: Range
    medium: Range
    hard: Range


class LevelsTable(LevelRanges):
    for_variants: LevelRanges | None = Field(
        None, description="What a variant's own [levels] are laid over, if not these."
    )


class OddsTable(Table):
    deals: int = Field(ge=1, description="How many deals kitgen check solved or tried to.")
    solved: int = Field(ge=0)
    unknown: int = Field(0, ge=0)


class MatTable(Table):
    rows: list[
        Annotated[list[Annotated[str, Field(max_length=40)]], Field(max_length=MAX_PILES)]
    ] = Field(
        max_length=MAX_PILES, description='Rows of piles, such as "tableau 1-10"; "" is a gap.'
    )


class RecordTable(Table):
    kind: Literal["moves", "ticks", "sequence"] | None = Field(
        None, description="Chosen from the rules if left out."
    )
    columns: list[RecordColumn] = Field(
        ["move", "cards", "from", "to", "result", "undo"], min_length=1, max_length=6
    )
    rows: int | None = Field(None, ge=8, le=300, description="Follows the levels if left out.")


class StartTable(Table):
    layout: Layout | None = Field(None, description='Piles bottom to top, with "/" between.')
    number: int | None = Field(None, ge=0, le=MAX_DEAL, description="A deal number instead.")
    key: list[Title] | None = Field(
        None, max_length=2000, description='Moves such as "B1 from column 4 to column 3".'
    )


class DealTable(StartTable):
    name: DealName = Field(description="What --deal calls it.")


class GuideTable(Table):
    purpose: Prose | None = None
    running: list[Prose] = Field([], max_length=12, description="Advice on running a round.")
    adaptations: list[Prose] = Field([], max_length=12)
    provenance: Prose | None = None


class ActivityFile(Table):
    """A kitgen activity: one game's pieces, rules, deals and prose."""

    format: Literal[1] = Field(description="The version of this file format.")
    extends: str | None = Field(None, description="A built-in activity, or a file beside this.")
    title: Title
    summary: Sentence | None = Field(None, description="One line under the title.")
    skill: Title | None = Field(None, description="What the game practises.")
    players: Range | None = Field(None, description="The fewest and most players at one set.")
    minutes: Range | None = Field(None, description="The shortest and longest usual game.")
    related: Names = Field([], description="The names of similar activities.")
    tips: list[Sentence] = Field([], max_length=6, description="Printed on the rules sheet.")
    deck: DeckTable
    piles: list[PileTable] = Field(min_length=1, max_length=MAX_PILES)
    goal: GoalTable
    levels: LevelsTable | None = Field(None, description="Measured from a sample if left out.")
    odds: OddsTable | None = Field(None, description="Measured from a sample if left out.")
    mat: MatTable | None = None
    record: RecordTable = Field(default_factory=dict, validate_default=True)
    deals: list[DealTable] = Field([], max_length=100)
    example: StartTable | None = Field(None, description="The rules sheet's worked example.")
    guide: GuideTable = Field(default_factory=dict, validate_default=True)


def json_schema() -> dict[str, Any]:
    """Export the schema for editors, allowing a variant to state only what differs."""
    schema = ActivityFile.model_json_schema()
    complete = schema.pop("required")
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **schema,
        "required": ["format"],
        "if": {"not": {"required": ["extends"]}},
        "then": {"required": complete},
    }
