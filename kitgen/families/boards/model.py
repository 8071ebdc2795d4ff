"""Boards, pieces and moves, as frozen values, and where a board's places lie."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from kitgen.small_puzzles.parts import SmallRules

EMPTY, WALL, ANYTHING = ".", "#", "?"
MOST_ROWS, MOST_COLUMNS, MOST_CELLS = 9, 11, 81
Vector = tuple[int, int]  # across and down. On a triangle's grid, a place is two units wide
Cells = tuple[int, ...]  # those that one piece covers, counted in reading order from 0
STRAIGHT = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
SLANTED = {"up-left": (-1, -1), "up-right": (1, -1), "down-left": (-1, 1), "down-right": (1, 1)}
KNIGHT = tuple((x, y) for y in (-2, -1, 1, 2) for x in (-2, -1, 1, 2) if abs(x) != abs(y))
LINES = {"square": STRAIGHT, "triangle": {"left": (-2, 0), "right": (2, 0), **SLANTED}}


class Board(NamedTuple):
    shape: tuple[int, ...]  # the length of each row
    cells: str  # a mark for each, in reading order


class Move(NamedTuple):
    """From one numbered place to another, or else a named piece and where it goes."""

    source: int = 0
    target: int = 0
    piece: str = ""
    direction: str = ""  # these two may be left out where the piece has no other move
    distance: int = 0


class MoveRule(NamedTuple):
    kind: str
    vectors: tuple[Vector, ...]
    is_lengthwise: bool  # a long piece may use only those along its length
    over: str
    takes: bool


class Kind(NamedTuple):
    marks: str
    picture: str
    colour: str | None
    name: str | None
    counts: range  # that a start may have
    size: range
    moves: tuple[MoveRule, ...]

    @property
    def can_slide(self) -> bool:
        return any(rule.kind == "slide" for rule in self.moves)

    @property
    def is_alike(self) -> bool:
        """See if one mark stands for many pieces, and not for one piece that has it as its name."""
        return len(self.marks) == 1 and self.size[-1] == 1


class Goal(NamedTuple):
    """Just one of these is set."""

    left: int = 0
    order: str = ""
    pattern: Board | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Rules(SmallRules):
    grid: str
    usual: Board
    rows: range
    columns: range
    allows_walls: bool
    kinds: tuple[Kind, ...]
    goal: Goal
    table: str

    @cached_property
    def kind_of(self) -> dict[str, Kind]:
        return {mark: kind for kind in self.kinds for mark in kind.marks}

    @cached_property
    def move_rules(self) -> list[MoveRule]:
        return [rule for kind in self.kinds for rule in kind.moves]

    @cached_property
    def moves_by_name(self) -> bool:
        """See if a move is written as a piece and an arrow, and not as two places."""
        vectors = {vector for rule in self.move_rules for vector in rule.vectors}
        is_straight = self.grid == "square" and vectors <= set(STRAIGHT.values())
        jumps = any(rule.kind == "jump" for rule in self.move_rules)
        are_named = not any(kind.is_alike and kind.counts[-1] > 1 for kind in self.kinds)
        return is_straight and are_named and not jumps

    @property
    def only_takes(self) -> bool:
        return all(rule.takes for rule in self.move_rules)

    @property
    def piece_count(self) -> int:
        return len(list_pieces(self, self.usual))

    @property
    def nouns(self) -> list[str]:
        return [kind.name for kind in self.kinds if kind.name]


@lru_cache(maxsize=64)
def locate_cells(grid: str, shape: tuple[int, ...]) -> tuple[Vector, ...]:
    if grid == "square":
        return tuple((x, y) for y, length in enumerate(shape) for x in range(length))
    widest = max(shape)
    return tuple(
        (widest - length + 2 * n, y) for y, length in enumerate(shape) for n in range(length)
    )


@lru_cache(maxsize=64)
def _number_points(grid: str, shape: tuple[int, ...]) -> dict[Vector, int]:
    return {point: cell for cell, point in enumerate(locate_cells(grid, shape))}


def shift_cells(
    grid: str, shape: tuple[int, ...], cells: Cells, vector: Vector, times: int
) -> Cells:
    """Give where a piece would land, or nothing if that is off the board."""
    points, cell_at = locate_cells(grid, shape), _number_points(grid, shape)
    moved = [(points[n][0] + times * vector[0], points[n][1] + times * vector[1]) for n in cells]
    return tuple(cell_at[p] for p in moved) if all(p in cell_at for p in moved) else ()


def list_pieces(rules: Rules, board: Board) -> list[tuple[str, Cells]]:
    """Give each piece's mark and cells, in reading order."""
    pieces: dict[str | int, tuple[str, Cells]] = {}
    for cell, mark in enumerate(board.cells):
        if kind := rules.kind_of.get(mark):
            name = cell if kind.is_alike else mark
            pieces[name] = mark, (*pieces.get(name, ("", ()))[1], cell)
    return list(pieces.values())


def find_form(rules: Rules, board: Board, cells: Cells) -> tuple[Vector, ...]:
    """Give the places that a piece covers, measured from its own top left corner."""
    points = [locate_cells(rules.grid, board.shape)[cell] for cell in cells]
    left, top = (min(each) for each in zip(*points, strict=True))
    return tuple((x - left, y - top) for x, y in points)


def list_places(board: Board) -> list[int]:
    """Give the cell of place 1, of place 2, and so on."""
    return [cell for cell, mark in enumerate(board.cells) if mark != WALL]


def split_board(board: Board) -> list[str]:
    rows, first = [], 0
    for length in board.shape:
        rows.append(board.cells[first : first + length])
        first += length
    return rows


def find_finish(rules: Rules, board: Board) -> Board | None:
    """Give the pattern that a start must come to, unless the goal is only to leave a few pieces."""
    if not rules.goal.order:
        return rules.goal.pattern
    marks = iter(sorted(board.cells.replace(WALL, ""), key=rules.goal.order.find))
    return board._replace(cells="".join(WALL if m == WALL else next(marks) for m in board.cells))
