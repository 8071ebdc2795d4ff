"""The tables that a card game adds to an activity file."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, PlainValidator
from pydantic_core import PydanticCustomError

from kitgen.activity.schema import (
    ActivityFile,
    Layout,
    NounForms,
    Title,
    TomlTable,
    TranslationTable,
    spelt_as,
)

MAX_CARDS = 208
MAX_PILES = 60
ORDINARY_RANKS = 13
MAX_RANKS = 20
MAX_SET = 4  # cards that are removed together
MAX_REACH = 6  # a rule's picture shows every pile on the way
RANK_LETTERS = {"A": 1, "J": 11, "Q": 12, "K": 13}

Colour = Literal["blue", "orange", "black", "red", "green", "purple"]
SuitShape = Literal["circle", "triangle", "square", "star", "club", "diamond", "heart", "spade"]
ColumnName = Literal["move", "cards", "from", "to", "result", "undo"]

ORDINARY_SUITS = {
    "C": {"id": "C", "colour": "black", "shape": "club"},
    "D": {"id": "D", "colour": "red", "shape": "diamond"},
    "H": {"id": "H", "colour": "red", "shape": "heart"},
    "S": {"id": "S", "colour": "black", "shape": "spade"},
}


def _check_value(value: object, words: tuple[str, ...], low: int, high: int, **item: int) -> object:
    """Take one of the words, or a number in range. In a list, `item` says which it is."""
    if value in words or (type(value) is int and low <= value <= high):
        return value
    expected = ", ".join([*map(repr, words), f"'a number from {low} to {high}'"])
    raise PydanticCustomError("literal_error", "Unknown value", {"expected": expected, **item})


def _word_or_number(words: tuple[str, ...], low: int, high: int) -> PlainValidator:
    return PlainValidator(
        lambda value: _check_value(value, words, low, high),
        json_schema_input_type=Literal[words] | int,
    )


def _for_each_pile(low: int, high: int, words: tuple[str, ...] = ()) -> PlainValidator:
    """Take one value for every pile of a kind, or a list with a number for each."""

    def check(value: object) -> object:
        if not isinstance(value, list):
            return _check_value(value, words, low, high)
        if not value:
            raise ValueError("Give a number for each pile.")
        return tuple(_check_value(each, (), low, high, item=n) for n, each in enumerate(value))

    shapes = Literal[words] | int | list[int] if words else int | list[int]
    return PlainValidator(check, json_schema_input_type=shapes)


def _check_lowest(value: object) -> object:
    return value if isinstance(value, str) else _check_value(value, (), 1, MAX_RANKS)


def _expand_ordinary_suit(value: object) -> object:
    if not isinstance(value, str):
        return value
    if value not in ORDINARY_SUITS:
        raise ValueError(
            'Use "C", "D", "H" or "S" for an ordinary suit, or describe your own: '
            '{ id = "A", colour = "blue", shape = "circle" }.'
        )
    return ORDINARY_SUITS[value]


PileName = Annotated[
    str,
    Field(max_length=16),
    spelt_as(r"[^\W\d_]+([ -][^\W\d_]+)*", "Use letters only; kitgen adds the numbers."),
]
Names = Annotated[list[Title], Field(max_length=MAX_PILES)]
Empty = Annotated[str | int, _word_or_number(("none", "any", "highest", "lowest"), 1, MAX_RANKS)]
Dealing = Annotated[
    str | int | tuple[int, ...], _for_each_pile(0, MAX_CARDS, ("rest", "scatter", "legal", "any"))
]
Redeals = Annotated[str | int, _word_or_number(("unlimited",), 0, 99)]
Lowest = Annotated[str | int, PlainValidator(_check_lowest, json_schema_input_type=str | int)]
OverlapRow = Annotated[
    str, spelt_as("[.x]{0,39}x[.x]{0,39}", 'Write x for a place and "." for a gap.')
]
OverlapRows = Annotated[list[OverlapRow], Field(max_length=12)]
Rank = Annotated[str | int, _word_or_number(tuple(RANK_LETTERS), 1, MAX_RANKS)]
RankSet = Annotated[list[Rank], Field(min_length=2, max_length=MAX_SET)]
Distances = Annotated[list[Annotated[int, Field(ge=1, le=MAX_REACH)]], Field(max_length=MAX_REACH)]
MatRow = Annotated[list[Annotated[str, Field(max_length=40)]], Field(max_length=MAX_PILES)]


class SuitTable(TomlTable):
    id: Annotated[str, spelt_as("[A-Z]", "Use one capital letter.")] = Field(
        description="The letter that names this suit's cards, as in A4."
    )
    colour: Colour = Field(description="Suits of one colour do not alternate with each other.")
    shape: SuitShape = Field(description="Each suit needs a shape of its own.")


AnySuit = Annotated[
    SuitTable,
    BeforeValidator(
        _expand_ordinary_suit, json_schema_input_type=Literal["C", "D", "H", "S"] | SuitTable
    ),
]


class DeckTable(TomlTable):
    pieces: Literal["cards", "disks", "beads"] = Field(
        "cards", description="Disks have a size and beads a pattern. Neither has a suit."
    )
    ranks: int = Field(ORDINARY_RANKS, ge=2, le=MAX_RANKS, description="From 1 to this.")
    lowest: Lowest = Field(
        1, description="The rank that the order starts from, or the pile whose dealt card sets it."
    )
    suits: list[AnySuit] | None = Field(
        None, min_length=1, max_length=6, description="The four ordinary suits if left out."
    )
    copies: int = Field(1, ge=1, le=8, description="How many decks are shuffled together.")
    numbering: Literal["kitgen", "microsoft"] = Field(
        "kitgen", description="Whose shuffle a deal number names."
    )


class BuildTable(TomlTable):
    rank: Literal["up", "down", "adjacent", "lower", "same", "any", "none"] = Field(
        "any", description="The rank of an arriving card, compared with the top card."
    )
    suit: Literal["any", "same", "alternate"] = Field(
        "any", description="The suit of an arriving card, compared with the top card."
    )
    step: Annotated[int | tuple[int, ...], _for_each_pile(1, MAX_RANKS - 1)] = Field(
        1, description='How far "up", "down" and "adjacent" go.'
    )
    wrap: bool = Field(False, description="The highest and lowest ranks are neighbours.")
    either: bool = Field(False, description="The same rank or the same suit is enough.")


class ReachTable(TomlTable):
    left: Distances = Field([], description="How many places a card may go towards the first.")
    right: Distances = Field([], description="How many places a card may go towards the last.")


class PileTable(TomlTable):
    name: PileName = Field(description='What the sheets call these piles, such as "column".')
    noun: PileName | None = Field(None, description="What the rules call one, if not its name.")
    count: int = Field(1, ge=0, le=MAX_PILES, description="0 drops a pile from a variant.")
    take: Literal["top", "run", "suited run", "group", "pile"] = Field(
        "top", description="What may leave the pile in one move."
    )
    runs_leave: bool = Field(False, description="A whole run of one suit leaves the table.")
    sources: Names = Field([], alias="from", description="The piles whose cards may come here.")
    reach: ReachTable | None = Field(None, description="How far cards go among these piles.")
    closes_gaps: bool = Field(False, description="When one empties, those after it move up.")
    build: BuildTable = Field(
        default_factory=dict, validate_default=True, description="What may land on the top card."
    )
    empty: Empty = Field("any", description="What may land when the pile is empty.")
    suits: Names = Field([], description="One suit id for each pile; it takes no other suit.")
    capacity: Annotated[int | tuple[int, ...] | None, _for_each_pile(1, MAX_CARDS)] = Field(
        None, description="The most cards it holds."
    )
    refill: Title | None = Field(None, description="The pile that refills it when it empties.")
    deals_onto: Names = Field([], description="Piles it deals onto whatever their build rule.")
    compulsory: bool = Field(False, description="A card that can come here must.")
    hidden: bool = Field(False, description="The pile lies face down.")
    turns_onto: Title | None = Field(None, description="The pile that the stock is turned onto.")
    turn: int = Field(1, ge=1, le=9, description="How many cards the stock turns at a time.")
    redeals: Redeals = Field(0, description="How often the turned cards may go back to the stock.")
    deals_row: Title | None = Field(None, description="Piles that the stock deals one each to.")
    no_gaps: bool = Field(False, description="No row is dealt while one of those piles is empty.")
    overlap: OverlapRows = Field(
        [], description="Rows of places, each covering those that it touches."
    )
    spread: Literal["fanned", "sideways", "stacked"] = Field(
        "stacked", description="How its cards lie."
    )
    deal: Dealing = Field(0, description="How many cards each pile starts with.")
    face_down: Annotated[int | tuple[int, ...], _for_each_pile(0, MAX_CARDS)] = Field(
        0, description="How many of those lie face down until they are uncovered."
    )
    pinned: Names = Field([], description="Cards that start here in every deal.")

    @property
    def is_fanned(self) -> bool:
        """See if all its cards show, whichever way they spread."""
        return self.spread != "stacked"


class RemoveTable(TomlTable):
    sources: Names = Field(alias="from", description="The piles whose free cards may be removed.")
    total: int | None = Field(
        None, ge=2, le=2 * MAX_RANKS, description="Two cards, or one, that make this total."
    )
    sets: list[RankSet] = Field(
        [], max_length=MAX_RANKS, description="Ranks that go together, and count for no total."
    )
    beaten: bool = Field(False, description="A card goes if a higher one of its suit is free.")


class GoalTable(TomlTable):
    empty: Names = Field([], description="The game is won when these piles are empty.")
    all_on: Title | None = Field(None, description="Won when every card is on this one pile.")
    runs: Title | None = Field(None, description="Won when these piles hold only complete runs.")
    left: int | None = Field(None, ge=0, description="Won when only so many cards are left.")
    position: Layout | None = Field(None, description="Won when the table is this layout.")


class MatTable(TomlTable):
    rows: list[MatRow] = Field(
        max_length=MAX_PILES, description='Rows of piles, such as "tableau 1-10"; "" is a gap.'
    )


class RecordTable(TomlTable):
    kind: Literal["moves", "ticks", "sequence", "pairs", "light"] | None = Field(
        None, description="Chosen from the rules if left out."
    )
    columns: list[ColumnName] = Field(
        ["move", "cards", "from", "to", "result", "undo"], min_length=1, max_length=6
    )
    rows: int | None = Field(None, ge=8, le=300, description="Follows the levels if left out.")


class CardsTranslation(TranslationTable):
    piles: dict[str, NounForms] = Field(
        {}, description="Each kind of pile's name, or a table of its forms."
    )

    @property
    def nouns(self) -> Mapping[str, Mapping[str, str]]:
        return self.piles


class CardsFile(ActivityFile):
    """A kitgen activity: one game's pieces, rules, deals and prose."""

    deck: DeckTable
    piles: list[PileTable] = Field(min_length=1, max_length=MAX_PILES)
    remove: RemoveTable | None = Field(None, description="How cards are taken off the table.")
    goal: GoalTable
    mat: MatTable | None = None
    record: RecordTable = Field(default_factory=dict, validate_default=True)
    translations: dict[str, CardsTranslation] = Field({}, description="By each language's code.")
