"""A board as numbers, for searching. A piece is the bits of its cells, under those of its role."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from kitgen.puzzle.caching import cached_on_owner
from ..model import (
    ANYTHING,
    EMPTY,
    WALL,
    Board,
    Cells,
    Rules,
    find_finish,
    list_pieces,
    locate_cells,
)
from ..rules.referee import list_routes, may_jump
from ..rules.symmetry import name_role

State = tuple[int, ...]  # its pieces, sorted


class Option(NamedTuple):
    """One move of one piece, forwards or backwards."""

    clear: int  # the cells that must be empty
    becomes: int
    needs: int = 0  # a piece that must be there
    removes: bool = False  # that piece
    adds: int = 0


def to_bits(cells: Iterable[int]) -> int:
    return sum(1 << cell for cell in cells)


class Space:
    """The positions of one board with its walls."""

    def __init__(self, rules: Rules, blank: Board) -> None:
        self.rules, self.blank, self.size = rules, blank, len(blank.cells)
        self.walls = to_bits(cell for cell, mark in enumerate(blank.cells) if mark == WALL)
        self.cells_of = cache(self._list_cells)
        self._forwards, self._backwards = cache(self._list_options), cache(self._list_reverses)

    def make_piece(self, mark: str, cells: Iterable[int]) -> int:
        return ord(name_role(self.rules, mark)) << self.size | to_bits(cells)

    def role_of(self, piece: int) -> str:
        return chr(piece >> self.size)

    def _list_cells(self, piece: int) -> Cells:
        return tuple(cell for cell in range(self.size) if piece >> cell & 1)

    def encode(self, board: Board) -> State:
        return tuple(sorted(self.make_piece(*piece) for piece in list_pieces(self.rules, board)))

    def list_placings(self, piece: int) -> list[int]:
        """Give the same piece wherever the board has room for it."""
        points = locate_cells(self.rules.grid, self.blank.shape)
        open_cells = {point: n for n, point in enumerate(points) if not self.walls >> n & 1}
        own = [points[cell] for cell in self.cells_of(piece)]
        shifted = ([(x + a - own[0][0], y + b - own[0][1]) for a, b in own] for x, y in open_cells)
        fitting = (each for each in shifted if all(point in open_cells for point in each))
        return [
            self.make_piece(self.role_of(piece), map(open_cells.__getitem__, each))
            for each in fitting
        ]

    def _list_options(self, piece: int) -> list[Option]:
        rules, role, options = self.rules, self.role_of(piece), []
        kind = rules.kind_of[role]
        for route in list_routes(rules, self.blank.shape, kind, self.cells_of(piece)):
            plain = Option(to_bits(route.crossed), self.make_piece(role, route.landing))
            if plain.clear & self.walls:
                continue
            if route.over is None:
                options.append(plain)
                continue
            jumped = [
                mark for mark, other in rules.kind_of.items() if may_jump(route.rule, kind, other)
            ]
            for other in sorted({self.make_piece(mark, [route.over]) for mark in jumped}):
                if not other & self.walls:
                    options.append(plain._replace(needs=other, removes=route.rule.takes))
        return options

    def _list_reverses(self, piece: int) -> list[Option]:
        cells, reverses = (1 << self.size) - 1, []
        for before in self.list_placings(piece):
            for clear, becomes, needs, removes, _ in self._forwards(before):
                if becomes == piece:
                    restored = needs if removes else 0
                    clear = (clear | before | restored) & ~piece & cells
                    reverses.append(Option(clear, before, 0 if removes else needs, adds=restored))
        return reverses

    def list_next(self, state: State, backwards: bool = False) -> list[State]:
        # No two pieces share a cell, so their sum has the bits of all that they cover.
        covered, found = sum(state), []
        options_of = self._backwards if backwards else self._forwards
        for place, piece in enumerate(state):
            for clear, becomes, needs, removes, adds in options_of(piece):
                if clear & covered or (needs and needs not in state):
                    continue
                pieces = list(state)
                pieces[place] = becomes
                if removes:
                    pieces.remove(needs)
                if adds:
                    pieces.append(adds)
                pieces.sort()
                found.append(tuple(pieces))
        return found


class Target(NamedTuple):
    """A goal, as a test of a state."""

    pieces: State
    clear: int
    most: int  # pieces that may be left
    is_exact: bool  # no other state meets it

    def is_met(self, state: State) -> bool:
        if self.is_exact:
            return state == self.pieces
        are_there = all(piece in state for piece in self.pieces)
        return are_there and len(state) <= self.most and not sum(state) & self.clear


def find_target(space: Space, start: Board) -> Target:
    if not (finish := find_finish(space.rules, start)):
        return Target((), 0, space.rules.goal.left, False)
    clear = to_bits(cell for cell, mark in enumerate(finish.cells) if mark == EMPTY)
    return Target(space.encode(finish), clear, space.size, ANYTHING not in finish.cells)


def space_of(rules: Rules, board: Board) -> Space:
    cells = "".join(WALL if mark == WALL else EMPTY for mark in board.cells)
    return _make_space(rules, board._replace(cells=cells))


@cached_on_owner
def _make_space(rules: Rules, blank: Board) -> Space:
    return Space(rules, blank)
