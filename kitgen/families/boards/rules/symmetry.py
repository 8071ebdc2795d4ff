"""Two boards are one puzzle if a turn, a reflection or a change of names makes one the other."""

from collections.abc import Callable, Iterator
from functools import partial

from kitgen.puzzle.caching import cached_on_owner
from kitgen.puzzle.game import Form
from ..model import WALL, Board, Cells, Rules, Vector, list_pieces, locate_cells


def name_role(rules: Rules, mark: str) -> str:
    """Give one mark for all the pieces that could stand in for each other."""
    pattern = rules.goal.pattern
    is_in_goal = mark in rules.goal.order or (pattern and mark in pattern.cells)
    if is_in_goal:
        return mark
    return next(
        other for other in rules.kind_of[mark].marks if not (pattern and other in pattern.cells)
    )


def _list_turns(grid: str) -> Iterator[Callable[[Vector], Vector]]:
    def turn(vector: Vector, times: int, is_mirrored: bool) -> Vector:
        x, y = vector
        for _ in range(times):
            x, y = (-y, x) if grid == "square" else ((x - 3 * y) // 2, (x + y) // 2)
        return -x if is_mirrored else x, y

    for times in range(4 if grid == "square" else 6):
        yield from (partial(turn, times=times, is_mirrored=each) for each in (False, True))


@cached_on_owner
def list_symmetries(rules: Rules, shape: tuple[int, ...]) -> list[Cells]:
    """Give where each cell goes, under each turn that changes neither the moves nor the goal."""
    points, pattern = locate_cells(rules.grid, shape), rules.goal.pattern
    found = [tuple(range(len(points)))]
    if rules.goal.order:
        return found
    for turn in _list_turns(rules.grid):
        turned = [turn((x - points[0][0], y)) for x, y in points]
        left, top = (min(each) for each in zip(*turned, strict=True))
        moved = [(x - left, y - top) for x, y in turned]
        keeps_moves = all(
            set(map(turn, rule.vectors)) == set(rule.vectors) for rule in rules.move_rules
        )
        if keeps_moves and set(moved) == set(points):
            cells = tuple(map(points.index, moved))
            if not pattern or all(
                pattern.cells[n] == m for n, m in zip(cells, pattern.cells, strict=True)
            ):
                found.append(cells)
    return list(dict.fromkeys(found))


def canonical_form(rules: Rules, board: Board) -> Form:
    symmetries = list_symmetries(rules, board.shape)
    if all(kind.is_alike for kind in rules.kinds):
        return board.shape, min("".join(map(board.cells.__getitem__, goes)) for goes in symmetries)
    pieces = [(name_role(rules, mark), cells) for mark, cells in list_pieces(rules, board)]
    pieces += [(WALL, (cell,)) for cell, mark in enumerate(board.cells) if mark == WALL]
    forms = (
        tuple(sorted((role, tuple(sorted(goes[cell] for cell in cells))) for role, cells in pieces))
        for goes in symmetries
    )
    return board.shape, min(forms)
