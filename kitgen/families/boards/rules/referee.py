"""The rules of a board: where a piece could go, and what stops it."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from kitgen.puzzle.caching import cached_on_owner
from ..model import (
    ANYTHING,
    EMPTY,
    STRAIGHT,
    WALL,
    Board,
    Cells,
    Kind,
    Move,
    MoveRule,
    Rules,
    Vector,
    find_finish,
    list_pieces,
    list_places,
    locate_cells,
    shift_cells,
)
from .symmetry import canonical_form

__all__ = ["after", "canonical_form", "legal_moves", "objection", "won"]
_DIRECTIONS = {vector: name for name, vector in STRAIGHT.items()}


class Route(NamedTuple):
    """A move that a piece could make on an empty board."""

    rule: MoveRule
    vector: Vector
    distance: int
    landing: Cells
    crossed: Cells  # these must be empty
    over: int | None  # and this must hold a piece


@cached_on_owner
def list_routes(rules: Rules, shape: tuple[int, ...], kind: Kind, cells: Cells) -> list[Route]:
    points = locate_cells(rules.grid, shape)
    is_level = points[cells[0]][1] == points[cells[-1]][1]
    shift = partial(shift_cells, rules.grid, shape, cells)

    routes = []
    for rule in kind.moves:
        for vector in rule.vectors:
            if rule.is_lengthwise and is_level != (vector[1] == 0):
                continue
            if rule.kind == "jump":
                if (over := shift(vector, 1)) and (landing := shift(vector, 2)):
                    routes.append(Route(rule, vector, 2, landing, landing, over[0]))
                continue
            crossed: Cells = ()
            for distance in range(1, len(points) if rule.kind == "slide" else 2):
                if not (landing := shift(vector, distance)):
                    break
                crossed += tuple(cell for cell in landing if cell not in cells + crossed)
                routes.append(Route(rule, vector, distance, landing, crossed, None))
    return routes


def may_jump(rule: MoveRule, jumper: Kind, jumped: Kind | None) -> bool:
    if not jumped or (rule.takes and jumped.size[-1] > 1):
        return False
    return rule.over == "any" or (rule.over == "same") == (jumper is jumped)


def _find_obstacle(rules: Rules, board: Board, mark: str, route: Route) -> str | None:
    if any(board.cells[cell] != EMPTY for cell in route.crossed):
        return "blocked"
    if route.over is None:
        return None
    jumped = rules.kind_of.get(board.cells[route.over])
    return None if may_jump(route.rule, rules.kind_of[mark], jumped) else "nothing_to_jump"


def legal_moves(rules: Rules, board: Board) -> list[Move]:
    numbers = {cell: number for number, cell in enumerate(list_places(board), start=1)}
    moves = []
    for mark, cells in list_pieces(rules, board):
        for route in list_routes(rules, board.shape, rules.kind_of[mark], cells):
            if _find_obstacle(rules, board, mark, route):
                continue
            if rules.moves_by_name:
                distance = route.distance if rules.kind_of[mark].can_slide else 0
                moves.append(
                    Move(piece=mark, direction=_DIRECTIONS[route.vector], distance=distance)
                )
            else:
                moves.append(Move(numbers[cells[0]], numbers[route.landing[0]]))
    return list(dict.fromkeys(moves))


def find_piece(rules: Rules, board: Board, move: Move) -> Cells:
    """Give the cells of the piece that a move names, or none."""
    if move.piece:
        return tuple(cell for cell, mark in enumerate(board.cells) if mark == move.piece)
    source = list_places(board)[move.source - 1]
    if not (kind := rules.kind_of.get(mark := board.cells[source])):
        return ()
    return (source,) if kind.is_alike else find_piece(rules, board, Move(piece=mark))


def _match_routes(rules: Rules, board: Board, move: Move, cells: Cells) -> Iterator[Route]:
    """Give the routes that a move could mean, whether or not they are open."""
    places = list_places(board)
    for route in list_routes(rules, board.shape, rules.kind_of[board.cells[cells[0]]], cells):
        if not move.piece:
            if route.landing[cells.index(places[move.source - 1])] == places[move.target - 1]:
                yield route
        elif move.direction in ("", _DIRECTIONS[route.vector]) and move.distance in (
            0,
            route.distance,
        ):
            yield route


def judge(rules: Rules, board: Board, move: Move) -> Route | str:
    """Give a move's route, or the objection to it."""
    places = len(board.cells) - board.cells.count(WALL)
    if not move.piece and not (0 < move.source <= places and 0 < move.target <= places):
        return "no_place"
    if not (cells := find_piece(rules, board, move)):
        return "no_piece"
    routes = list(_match_routes(rules, board, move, cells))
    obstacles = [_find_obstacle(rules, board, board.cells[cells[0]], route) for route in routes]
    open_routes = [route for route, obstacle in zip(routes, obstacles, strict=True) if not obstacle]
    if len({route.landing for route in open_routes}) > 1:
        return "unclear"
    return open_routes[0] if open_routes else next(filter(None, obstacles), "wrong_way")


def objection(rules: Rules, board: Board, move: Move) -> str | None:
    judged = judge(rules, board, move)
    return judged if isinstance(judged, str) else None


def after(rules: Rules, board: Board, move: Move) -> Board:
    route = judge(rules, board, move)
    assert isinstance(route, Route)
    lifted = find_piece(rules, board, move)
    cells = list(board.cells)
    for cell in lifted:
        cells[cell] = EMPTY
    for cell in route.landing:
        cells[cell] = board.cells[lifted[0]]
    if route.over is not None and route.rule.takes:
        cells[route.over] = EMPTY
    return board._replace(cells="".join(cells))


def won(rules: Rules, board: Board) -> bool:
    if not (finish := find_finish(rules, board)):
        return len(list_pieces(rules, board)) <= rules.goal.left
    # A wall has no piece on it, so it does for an empty place.
    pairs = zip(*(each.cells.replace(WALL, EMPTY) for each in (finish, board)), strict=False)
    return finish.shape == board.shape and all(wanted in (mark, ANYTHING) for wanted, mark in pairs)
