"""An activity as frozen values, with every name resolved."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from kitgen.activity.level import LEVELS, Level
from kitgen.activity.schema import GuideTable, PileTable, RecordTable


class Card(NamedTuple):
    """A card or a disk. The copies in a double deck are equal."""

    name: str
    rank: int
    suit: str
    colour: str


Cards = tuple[Card, ...]
Position = tuple[Cards, ...]  # every pile in the file's order, each bottom to top


class Move(NamedTuple):
    cards: Cards
    source: int
    target: int


Key = tuple[Move, ...]


class Suit(NamedTuple):
    id: str
    colour: str
    shape: str


@dataclass(frozen=True)
class Deck:
    pieces: Literal["cards", "disks"]
    ranks: int
    suits: tuple[Suit, ...]
    copies: int
    ordinary: bool  # aces and courts, named AS and 10H rather than A1 and B4

    def rank_name(self, rank: int) -> str:
        letters = {1: "A", 11: "J", 12: "Q", 13: "K"} if self.ordinary else {}
        return letters.get(rank, str(rank))

    def card(self, rank: int, suit: Suit) -> Card:
        sign = self.rank_name(rank)
        return Card(sign + suit.id if self.ordinary else suit.id + sign, rank, suit.id, suit.colour)

    def suit(self, suit_id: str) -> Suit:
        return next(suit for suit in self.suits if suit.id == suit_id)

    @cached_property
    def faces(self) -> Cards:
        """Each different card once: suit by suit, lowest rank first."""
        ranks = range(1, self.ranks + 1)
        return tuple(self.card(rank, suit) for suit in self.suits for rank in ranks)

    @cached_property
    def cards(self) -> Cards:
        return self.faces * self.copies


@dataclass(frozen=True, eq=False)
class Pile:
    index: int
    name: str  # its id in files, such as "column 3"; a sheet asks wording/ for its label
    number: int  # 3
    rule: PileTable  # shared by every pile of the kind
    suit: str | None
    first_rank: int | None  # the only rank that may start the pile
    pinned: Cards
    sources: frozenset[int]  # piles whose cards may come here by the build rule
    dealers: frozenset[int]  # piles whose cards may come here regardless of it
    refill: int | None

    @property
    def kind(self) -> str:
        return self.rule.name


@dataclass(frozen=True)
class Goal:
    kind: Literal["empty", "all_on", "runs"]
    piles: tuple[int, ...]


@dataclass(frozen=True)
class Levels:
    by: Literal["moves", "wins", "tips", "cleared"]
    bands: tuple[tuple[int, int], ...]  # in the order of LEVELS, both ends included

    def band(self, level: Level) -> tuple[int, int]:
        return self.bands[LEVELS.index(level)]


class Odds(NamedTuple):
    """How the first numbered deals came out."""

    deals: int
    solved: int
    unknown: int


@dataclass(frozen=True)
class NamedDeal:
    name: str
    start: Position | None
    number: int | None
    key: Key | None


@dataclass(frozen=True, eq=False)
class Rules:
    """All that decides which moves are legal."""

    deck: Deck
    piles: tuple[Pile, ...]
    goal: Goal
    cache: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def kinds(self) -> dict[str, tuple[Pile, ...]]:
        names = dict.fromkeys(pile.kind for pile in self.piles)
        return {name: tuple(pile for pile in self.piles if pile.kind == name) for name in names}

    @cached_property
    def stock(self) -> Pile | None:
        return next((pile for pile in self.piles if pile.rule.hidden), None)

    @cached_property
    def givers(self) -> frozenset[int]:
        """The piles that a move can take a card from."""
        return frozenset().union(*(pile.sources | pile.dealers for pile in self.piles))

    @cached_property
    def foundations(self) -> tuple[Pile, ...]:
        """The piles that take one suit from a given rank."""
        return tuple(pile for pile in self.piles if pile.suit and pile.first_rank)

    @cached_property
    def compulsory(self) -> tuple[Pile, ...]:
        return tuple(pile for pile in self.piles if pile.rule.compulsory)


@dataclass(frozen=True, eq=False)
class Game:
    """All of an activity that a player may see."""

    title: str
    summary: str | None
    skill: str | None
    players: tuple[int, ...]  # the least and the most; empty where the file does not say
    minutes: tuple[int, ...]
    tips: tuple[str, ...]
    rules: Rules
    mat: tuple[tuple[int | None, ...], ...]  # rows of pile indexes; None is a gap
    record: RecordTable

    @property
    def record_kind(self) -> str:
        rules = self.rules
        takers = [pile for pile in rules.piles if pile.sources or pile.dealers]
        long = rules.stock or len(rules.deck.cards) > 26  # too many moves to write down
        usual = (
            "ticks" if long and rules.foundations else "sequence" if len(takers) == 1 else "moves"
        )
        return self.record.kind or usual


@dataclass(frozen=True, eq=False)
class Activity:
    """A game with what is the host's alone. It holds keys, so no player's sheet is handed it."""

    name: str
    game: Game
    related: tuple[str, ...]
    levels: Levels | None
    odds: Odds | None
    deals: tuple[NamedDeal, ...]
    example: NamedDeal | None
    guide: GuideTable
    source: str  # the file as JSON with `extends` resolved, for a class to remember
    cache: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    @property
    def rules(self) -> Rules:
        return self.game.rules
