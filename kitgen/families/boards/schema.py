"""The keys of a board puzzle's activity file."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from kitgen.activity.look import ACCENTS, load_emblems
from kitgen.activity.schema import (
    ActivityFile,
    Layout,
    NounForms,
    Range,
    Title,
    TomlTable,
    TranslationTable,
    one_of,
    spelt_as,
)
from kitgen.small_puzzles.parts import DealingTable

PLAIN_PICTURES = "peg", "tile", "vehicle"
SHADES = "black", "white"
Direction = Literal[
    "up",
    "down",
    "left",
    "right",
    "up-left",
    "up-right",
    "down-left",
    "down-right",
    "diagonal",
    "knight",
    "along",
]
Marks = Annotated[
    str,
    Field(max_length=70),
    spelt_as(
        r"(?:[A-Za-z0-9](?:-[A-Za-z0-9])?(?: |$))+",
        'Give single letters or digits, such as "F", "1-8" or "1-9 A B".',
    ),
]


class BoardTable(TomlTable):
    layout: Layout = Field(description="A usual start, which gives the board its shape.")
    grid: Literal["square", "triangle"] = Field(
        "square", description="A triangle's rows are centred."
    )
    rows: Range | None = Field(None, description="How many a typed layout may have.")
    columns: Range | None = Field(None, description="Likewise.")
    walls: bool = Field(False, description="A typed layout may block places with #.")


class MoveTable(TomlTable):
    kind: Literal["step", "jump", "slide"]
    directions: list[Direction] = Field(
        [], max_length=11, description="Along the grid's lines if left out."
    )
    over: Literal["any", "same", "other"] = Field(
        "any", description="The kind of piece that it jumps."
    )
    takes: bool = Field(False, description="The piece that is jumped leaves the board.")


class PieceTable(TomlTable):
    marks: Marks = Field(description="One mark for pieces that are alike, or one for each piece.")
    picture: Annotated[str, one_of([*PLAIN_PICTURES, *load_emblems()])] = "tile"
    colour: Annotated[str, one_of([*ACCENTS, *SHADES])] | None = None
    name: Title | None = Field(None, description="What the rules call one.")
    count: Range | None = Field(None, description="How many a start may have.")
    size: Range = Field([1, 1], description="How many places each one covers.")
    moves: list[MoveTable] = Field([], max_length=4)


class BoardGoalTable(TomlTable):
    left: int | None = Field(
        None, ge=1, le=60, description="Won when only so many pieces are left."
    )
    order: Layout | None = Field(None, description="Won when the marks read in this order.")
    layout: Layout | None = Field(None, description="Won when the board is this. ? is anything.")


class BoardDealingTable(DealingTable):
    table: Annotated[str, spelt_as(r"[a-z-]{0,40}", "Name a built-in table of starts.")] = ""


class BoardsTranslation(TranslationTable):
    pieces: dict[str, NounForms] = Field(
        {}, description="Each piece's name, or a table of its forms."
    )

    @property
    def nouns(self) -> Mapping[str, Mapping[str, str]]:
        return self.pieces


class BoardsFile(ActivityFile):
    """A kitgen activity: a puzzle on a board."""

    board: BoardTable
    pieces: list[PieceTable] = Field(min_length=1, max_length=6)
    goal: BoardGoalTable
    dealing: BoardDealingTable = Field(default_factory=dict, validate_default=True)
    translations: Mapping[str, BoardsTranslation] = Field(
        {}, description="By each language's code."
    )
