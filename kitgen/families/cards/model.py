"""A card game as frozen values, with every name resolved."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Literal, NamedTuple

from kitgen.puzzle import game as shared
from .schema import PileTable, RecordTable


class Card(NamedTuple):
    """A card, a disk or a bead. The copies in a double deck are equal."""

    name: str
    rank: int
    suit: str
    colour: str


Cards = tuple[Card, ...]
Piles = tuple[Cards, ...]  # in the file's order, each bottom to top


@dataclass(frozen=True, slots=True)
class Position:
    """The whole table. Indexing it gives a pile."""

    piles: Piles
    face_down: tuple[int, ...]  # how many at the bottom of each pile; the stock is not counted
    redeals: int = 0  # used so far, where they are limited
    lowest: int = 1  # the rank that the order starts from

    def __getitem__(self, index: int) -> Cards:
        return self.piles[index]

    def __iter__(self) -> Iterator[Cards]:
        return iter(self.piles)

    def __len__(self) -> int:
        return len(self.piles)


class MoveKind(StrEnum):
    TRANSFER = "transfer"
    TURN = "turn"  # from the stock onto the waste
    REDEAL = "redeal"  # the waste back to the stock
    ROW = "row"  # from the stock, one to each pile of the target's kind
    REMOVAL = "removal"  # off the table, so its target is only its source again


class Lifted(NamedTuple):
    cards: Cards
    source: int


class Move(NamedTuple):
    cards: Cards  # bottom to top; from the stock, in the order that they are turned
    source: int
    target: int
    kind: MoveKind = MoveKind.TRANSFER
    also: tuple[Lifted, ...] = ()  # removed with them

    @property
    def lifted(self) -> tuple[Lifted, ...]:
        return Lifted(self.cards, self.source), *self.also


Key = tuple[Move, ...]


class Suit(NamedTuple):
    id: str
    colour: str
    shape: str


@dataclass(frozen=True)
class Deck:
    pieces: Literal["cards", "disks", "beads"]
    ranks: int
    suits: tuple[Suit, ...]
    copies: int
    ordinary: bool  # aces and courts, named AS and 10H rather than A1 and B4

    is_for_sums: bool = False

    @property
    def shows_letters(self) -> bool:
        """See if its cards are printed as A1 and B4. In a sum, a letter would confuse."""
        return not (self.ordinary or self.is_for_sums)

    @property
    def on_pegs(self) -> bool:
        return self.pieces != "cards"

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
    def codes(self) -> dict[Card, int]:
        """Each face's place among `faces`, for solvers."""
        return {card: code for code, card in enumerate(self.faces)}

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
    deal: int | str
    face_down: int
    capacity: int | None
    step: int
    first_rank: int | None  # the only rank that may start the pile, as a place in the order
    pinned: Cards
    sources: frozenset[int]  # piles whose cards may come here by the build rule
    dealers: frozenset[int]  # piles whose cards may come here regardless of it
    out_of_reach: frozenset[int]  # those of its sources that lie at a wrong distance
    refill: int | None
    spot: tuple[int, int] | None  # where places overlap: its row, and half cards from the left
    covered_by: tuple[int, ...]

    @property
    def kind(self) -> str:
        return self.rule.name


class Goal(NamedTuple):
    kind: Literal["empty", "all_on", "runs", "left", "position"]
    piles: tuple[int, ...] = ()
    left: int = 0
    position: Piles = ()


class Removal(NamedTuple):
    sources: frozenset[int]
    total: int | None
    sets: tuple[tuple[int, ...], ...] = ()  # ranks that go together, each lowest first

    @property
    def beaten(self) -> bool:
        """See if a card goes when a higher one of its suit is free."""
        return not (self.total or self.sets)

    @property
    def most_cards(self) -> int:
        """Count the cards that one removal can take."""
        return max([2 if self.total else 1, *map(len, self.sets)])

    def is_in_a_set(self, rank: int) -> bool:
        """See if a rank goes only in a set, and so counts for no total."""
        return any(rank in ranks for ranks in self.sets)


@dataclass(frozen=True, eq=False)
class Rules(shared.Rules):
    """A card game's deck, piles and goal."""

    deck: Deck
    piles: tuple[Pile, ...]
    goal: Goal
    removal: Removal | None = None
    lowest: int = 1  # the rank that the order starts from,
    sets_lowest: int | None = None  # unless this pile's bottom card says
    numbering: Literal["kitgen", "microsoft"] = "kitgen"

    @property
    def piece_count(self) -> int:
        return len(self.deck.cards)

    @property
    def kind(self) -> str:
        """Tell puzzles with pieces of their own from patiences, with cards hidden or not."""
        return "hidden" if self.hides_pieces else "open" if self.deck.ordinary else "puzzle"

    @property
    def place_names(self) -> list[str]:
        return list(self.kinds)

    @property
    def nouns(self) -> list[str]:
        names = (name for pile in self.piles for name in (pile.kind, pile.rule.noun) if name)
        return list(dict.fromkeys(names))

    def hides_any(self, position: Position) -> bool:
        return any(position.face_down) or bool(self.stock and position[self.stock.index])

    @cached_property
    def kinds(self) -> dict[str, tuple[Pile, ...]]:
        names = dict.fromkeys(pile.kind for pile in self.piles)
        return {name: tuple(pile for pile in self.piles if pile.kind == name) for name in names}

    @cached_property
    def stock(self) -> Pile | None:
        return next((pile for pile in self.piles if pile.rule.hidden), None)

    @cached_property
    def waste(self) -> Pile | None:
        """The pile that the stock is turned onto."""
        name = self.stock and self.stock.rule.turns_onto
        return next((pile for pile in self.piles if pile.kind == name), None)

    @cached_property
    def row(self) -> tuple[Pile, ...]:
        """The piles that the stock deals a row to."""
        name = self.stock and self.stock.rule.deals_row
        return tuple(pile for pile in self.piles if pile.kind == name)

    @cached_property
    def closing_rows(self) -> tuple[slice, ...]:
        """The piles of each kind that closes its gaps."""
        kinds = (piles for piles in self.kinds.values() if piles[0].rule.closes_gaps)
        return tuple(slice(piles[0].index, piles[-1].index + 1) for piles in kinds)

    @cached_property
    def moves_cards_by_itself(self) -> bool:
        rules = (pile.rule for pile in self.piles)
        return any(rule.runs_leave or rule.refill or rule.closes_gaps for rule in rules)

    @cached_property
    def lone_rank(self) -> int | None:
        """The rank that makes the total by itself."""
        if not (self.removal and (total := self.removal.total)):
            return None
        return total if total <= self.deck.ranks and not self.removal.is_in_a_set(total) else None

    @cached_property
    def hides_pieces(self) -> bool:
        return bool(self.stock) or any(pile.face_down for pile in self.piles)

    @cached_property
    def givers(self) -> frozenset[int]:
        """The piles that a move can take a card from."""
        found = {index for pile in self.piles for index in pile.sources | pile.dealers}
        turned = {self.stock.index} if self.stock and (self.waste or self.row) else set()
        return frozenset(found | turned | (self.removal.sources if self.removal else set()))

    @property
    def foundations(self) -> tuple[Pile, ...]:
        """The piles that are built from a known rank: of one suit, or keeping their cards."""
        if self.sets_lowest is not None:
            return ()
        in_steps = {pile for pile in self.piles if pile.rule.build.rank in ("up", "down")}
        keeping = {pile for pile in in_steps if pile.index not in self.givers}
        return tuple(p for p in self.piles if p.first_rank and (p.suit or p in keeping))

    @cached_property
    def compulsory(self) -> tuple[Pile, ...]:
        return tuple(pile for pile in self.piles if pile.rule.compulsory)


def leading_card(rules: Rules, move: Move) -> Card:
    """Give the card that must fit, and names the move: a run's first, or a whole pile's top."""
    return move.cards[-1 if rules.piles[move.source].rule.take == "pile" else 0]


def as_dealt(rules: Rules, piles: Piles) -> Position:
    """Start from these piles, with as many face down as the deal has and something covers."""
    face_down = []
    for pile, cards in zip(rules.piles, piles, strict=True):
        is_overlapped = pile.covered_by and any(piles[index] for index in pile.covered_by)
        covered = cards if is_overlapped else cards[:-1]
        face_down.append(min(pile.face_down, len(covered)))
    setter = piles[rules.sets_lowest] if rules.sets_lowest is not None else ()
    return Position(piles, tuple(face_down), lowest=setter[0].rank if setter else rules.lowest)


@dataclass(frozen=True, eq=False)
class Game(shared.Game):
    """A card game, with how its mat and its record are laid out."""

    rules: Rules
    mat: tuple[tuple[int | None, ...], ...]  # rows of pile indexes; None is a gap
    record: RecordTable

    @property
    def record_kind(self) -> str:
        rules = self.rules
        takers = [pile for pile in rules.piles if pile.sources or pile.dealers]
        if self.record.kind:
            return self.record.kind
        long = rules.hides_pieces or len(rules.deck.cards) > 26  # too many moves to write down
        if rules.removal:
            return "pairs" if rules.removal.total else "light"
        if long and rules.foundations:
            return "ticks"
        if len(takers) == 1:
            return "sequence"
        return "light" if rules.waste or rules.row else "moves"


@dataclass(frozen=True)
class View:
    """A position with its face-down cards, and the stock, reduced to counts."""

    piles: Piles  # the face-up cards
    face_down: tuple[int, ...]
    lowest: int = 1

    def __iter__(self) -> Iterator[Cards]:
        return iter(self.piles)


def view(rules: Rules, position: Position) -> View:
    down = position.face_down
    if rules.stock:
        stock = rules.stock.index
        down = (*down[:stock], len(position[stock]), *down[stock + 1 :])
    piles = tuple(cards[count:] for cards, count in zip(position, down, strict=True))
    return View(piles, down, position.lowest)
