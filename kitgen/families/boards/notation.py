"""Layouts and moves as text. A layout that the game could not have is refused at its fault."""

import re
from collections import Counter

from kitgen.errors import BadInput, bad_input
from kitgen.messages import Message, message
from kitgen.small_puzzles.reading import not_a_move, read_pair, split_rows
from kitgen.text import plain_text
from .model import (
    ANYTHING,
    EMPTY,
    MOST_CELLS,
    MOST_COLUMNS,
    MOST_ROWS,
    WALL,
    Board,
    Cells,
    Kind,
    Move,
    Rules,
    find_form,
    list_pieces,
    locate_cells,
    split_board,
)

ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}
_SPELLINGS = {text: name for name, arrow in ARROWS.items() for text in (name, name[0], arrow)}
_NAMED_MOVE = re.compile(rf"([^\W_])[ ,:-]*({'|'.join(_SPELLINGS)})?[ ,]*([1-9][0-9]?)?\.?")


def layout_text(rules: Rules, board: Board) -> str:
    return " / ".join(" ".join(row) for row in split_board(board))


def read_board(grid: str, text: str) -> Board:
    """Read rows of marks, which need no spaces between them."""
    rows = ["".join(words) for words in split_rows(text)]
    board = Board(tuple(map(len, rows)), "".join(rows))
    if len(rows) > MOST_ROWS or max(board.shape) > MOST_COLUMNS or len(board.cells) > MOST_CELLS:
        raise bad_input("board.too_large", rows=MOST_ROWS, columns=MOST_COLUMNS, cells=MOST_CELLS)
    for number, length in enumerate(board.shape, start=1):
        if not length:
            raise bad_input("board.empty_row", number=number)
        # Rows of a triangle's grid interlock only if odd and even lengths take turns.
        if grid == "triangle" and (length - board.shape[0] + number - 1) % 2:
            raise bad_input("board.no_interlock", number=number)
        if grid == "square" and length != (usual := Counter(board.shape).most_common(1)[0][0]):
            raise bad_input("board.ragged", number=number, found=length, wanted=usual)
    return board


def parse_layout(rules: Rules, text: str) -> Board:
    board = read_board(rules.grid, text)
    marks = (
        m if m in rules.kind_of or m.swapcase() not in rules.kind_of else m.swapcase()
        for m in board.cells
    )
    board = board._replace(cells="".join(marks))
    _check_shape(rules, board)
    check_marks(rules, board, EMPTY + WALL)
    _check_counts(rules, board)
    return board


def name_cell(board: Board, cell: int) -> Message:
    row = 0
    while cell >= board.shape[row]:
        cell, row = cell - board.shape[row], row + 1
    return message("board.cell", line_number=row + 1, place=cell + 1)


def say_range(numbers: range) -> str:
    return str(numbers[0]) if len(numbers) == 1 else f"{numbers[0]} to {numbers[-1]}"


def _check_shape(rules: Rules, board: Board) -> None:
    if len(board.shape) not in rules.rows:
        raise bad_input("board.rows", count=len(board.shape), wanted=say_range(rules.rows))
    if rules.grid == "square" and board.shape[0] not in rules.columns:
        raise bad_input("board.columns", count=board.shape[0], wanted=say_range(rules.columns))
    if rules.grid == "triangle":
        for number, (found, wanted) in enumerate(
            zip(board.shape, rules.usual.shape, strict=False), start=1
        ):
            if found != wanted:
                raise bad_input("board.ragged", number=number, found=found, wanted=wanted)
    for cell, mark in enumerate(board.cells):
        is_off = board.shape == rules.usual.shape and rules.usual.cells[cell] == WALL
        if is_off and mark != WALL:
            raise bad_input("board.no_place", at=name_cell(board, cell))
        if mark == WALL and not (is_off or rules.allows_walls):
            raise bad_input("board.no_walls", at=name_cell(board, cell))


def check_marks(rules: Rules, board: Board, others: str) -> None:
    """Refuse a mark that is no piece's nor among the `others`, and a piece of the wrong shape."""
    for cell, mark in enumerate(board.cells):
        if mark not in rules.kind_of and mark not in others:
            known = " ".join([*rules.kind_of, *others])
            raise bad_input("board.unknown_mark", at=name_cell(board, cell), mark=mark, known=known)
    for mark, cells in list_pieces(rules, board):
        if fault := _find_wrong_shape(rules, board, rules.kind_of[mark], cells):
            sizes, at = say_range(rules.kind_of[mark].size), name_cell(board, cells[-1])
            raise BadInput(message(fault, mark=mark, at=at, count=len(cells), wanted=sizes))


def _find_wrong_shape(rules: Rules, board: Board, kind: Kind, cells: Cells) -> str | None:
    if len(cells) > 1 and kind.size[-1] == 1:
        return "board.repeated"
    points = [locate_cells(rules.grid, board.shape)[cell] for cell in cells]
    is_straight = len({x for x, _ in points}) == 1 or len({y for _, y in points}) == 1
    if any(rule.is_lengthwise for rule in kind.moves) and not is_straight:
        return "board.bent"
    joined = points[:1]
    for x, y in joined:
        joined += [p for p in points if abs(p[0] - x) + abs(p[1] - y) == 1 and p not in joined]
    if len(joined) < len(points):
        return "board.broken"
    return None if len(cells) in kind.size else "board.wrong_size"


def _check_counts(rules: Rules, board: Board) -> None:
    pieces, order, pattern = list_pieces(rules, board), rules.goal.order, rules.goal.pattern
    if order:
        for kind in (kind for kind in rules.kinds if not kind.is_alike):
            _check_first_marks(rules, board, kind)
        gaps = [n for n, m in enumerate(board.cells) if m == EMPTY]
        wanted = rules.usual.cells.count(EMPTY)
        if len(gaps) != wanted:
            where = message("board.last_is", at=name_cell(board, gaps[-1])) if gaps else ""
            raise bad_input("board.gaps", count=len(gaps), wanted=wanted, where=where)
    for kind in rules.kinds:
        if (count := sum(mark in kind.marks for mark, _ in pieces)) not in kind.counts:
            marks = kind.marks if len(kind.marks) == 1 else f"{kind.marks[0]} to {kind.marks[-1]}"
            raise bad_input("board.count", marks=marks, count=count, wanted=say_range(kind.counts))
    if pattern:
        _check_against_goal(rules, board, pattern)


def _check_against_goal(rules: Rules, board: Board, pattern: Board) -> None:
    """Refuse a start whose pieces could never be those that the goal shows."""
    may_lose_pieces = any(rule.takes for rule in rules.move_rules)
    pieces = dict(list_pieces(rules, board))
    for mark in rules.kind_of:
        found, wanted = board.cells.count(mark), pattern.cells.count(mark)
        has_spare = found > wanted and ANYTHING not in pattern.cells and not may_lose_pieces
        if has_spare or (0 < found < wanted and rules.kind_of[mark].is_alike):
            raise bad_input("board.goal_count", mark=mark, found=found, wanted=wanted)
    for mark, cells in list_pieces(rules, pattern):
        if mark not in board.cells:
            raise bad_input("board.goal_piece", mark=mark)
        if not rules.kind_of[mark].is_alike and board.cells.count(mark) != len(cells):
            at, count = name_cell(board, board.cells.rindex(mark)), board.cells.count(mark)
            raise bad_input("board.wrong_size", mark=mark, at=at, count=count, wanted=len(cells))

        if find_form(rules, board, pieces[mark]) != find_form(rules, pattern, cells):
            raise bad_input("board.goal_form", mark=mark, at=name_cell(board, pieces[mark][-1]))


def _check_first_marks(rules: Rules, board: Board, kind: Kind) -> None:
    """Pieces that go in order must be the first so many, and fill all but the usual gaps."""
    own = sum(mark in kind.marks or mark == EMPTY for mark in board.cells)
    wanted = [m for m in rules.goal.order if m in kind.marks][
        : own - rules.usual.cells.count(EMPTY)
    ]
    if missing := [mark for mark in wanted if mark not in board.cells]:
        spare = [n for n, m in enumerate(board.cells) if m in kind.marks and m not in wanted]
        cell = spare[0] if spare else board.cells.rindex(EMPTY)
        raise bad_input(
            "board.missing", mark=missing[0], at=name_cell(board, cell), found=board.cells[cell]
        )


def move_text(rules: Rules, move: Move) -> str:
    if not move.piece:
        return f"{move.source}-{move.target}"
    return " ".join(filter(None, (move.piece, move.direction, str(move.distance or ""))))


def parse_move(rules: Rules, text: str) -> Move:
    if not rules.moves_by_name:
        if pair := read_pair(text, "[0-9]{1,2}"):
            return Move(int(pair[0]), int(pair[1]))
        raise not_a_move(text, "4-2")
    found = _NAMED_MOVE.fullmatch(plain_text(text).strip())
    if found and (found[2] or not found[3]):
        typed = text.strip()[0]
        for mark in typed, typed.swapcase(), found[1]:
            if mark in rules.kind_of:
                return Move(
                    piece=mark, direction=_SPELLINGS.get(found[2], ""), distance=int(found[3] or 0)
                )
    slides = any(kind.can_slide for kind in rules.kinds)
    raise not_a_move(text, f"{rules.kinds[-1].marks[0]} left{' 2' if slides else ''}")
