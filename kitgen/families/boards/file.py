"""From an activity file to a board game, with the checks on it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from kitgen.activity.faults import Fault, Faults, attempt, fault_in
from kitgen.messages import message
from kitgen.puzzle.family import Family
from kitgen.puzzle.game import Game, shared_facts
from kitgen.small_puzzles.parts import suggest
from kitgen.storage.package_data import ASSETS
from kitgen.storage.toml_file import Where
from .model import (
    ANYTHING,
    EMPTY,
    KNIGHT,
    LINES,
    MOST_CELLS,
    SLANTED,
    WALL,
    Board,
    Goal,
    Kind,
    MoveRule,
    Rules,
    Vector,
    list_pieces,
)
from .notation import check_marks, layout_text, parse_layout, read_board
from .schema import BoardsFile, MoveTable, PieceTable

TABLES = ASSETS / "starts"


def resolve_game(file: BoardsFile, family: Family, faults: Faults) -> Game | None:
    known_before, grid = len(faults), file.board.grid
    kinds = tuple(
        _read_kind(grid, table, ("pieces", n), faults) for n, table in enumerate(file.pieces)
    )
    usual = attempt(("board", "layout"), faults, lambda: read_board(grid, file.board.layout))
    goal = _read_goal(file, faults)
    if not (usual and goal) or faults[known_before:]:
        return None
    if not goal.order:  # with no count, a start has no more of a kind than the usual one has
        pairs = zip(kinds, file.pieces, strict=True)
        kinds = tuple(
            kind._replace(counts=range(usual.cells.count(kind.marks) + 1))
            if kind.is_alike and not table.count
            else kind
            for kind, table in pairs
        )
    rules = Rules(
        family=family,
        lengths=file.dealing.lengths,
        grid=grid,
        usual=usual,
        rows=_to_range(file.board.rows or [len(usual.shape)] * 2),
        columns=_to_range(file.board.columns or [max(usual.shape)] * 2),
        allows_walls=file.board.walls,
        kinds=kinds,
        goal=goal,
        table=file.dealing.table,
    )
    faults.extend(_find_faults(rules))
    if not faults[known_before:]:
        usual = attempt(("board", "layout"), faults, lambda: parse_layout(rules, file.board.layout))
    if rules.table and not faults[known_before:]:
        *_, longest = read_table(rules.table)
        attempt(
            ("dealing", "table"), faults, lambda: parse_layout(rules, layout_text(rules, longest))
        )
    if not usual or faults[known_before:]:
        return None
    return Game(rules=replace(rules, usual=usual), **shared_facts(file, faults))


def _to_range(pair: list[int]) -> range:
    return range(pair[0], pair[1] + 1)


def _read_kind(grid: str, table: PieceTable, where: Where, faults: Faults) -> Kind:
    spans = re.findall(r"(\w)(?:-(\w))?", table.marks)
    codes = (code for first, last in spans for code in range(ord(first), ord(last or first) + 1))
    marks = "".join(filter(str.isalnum, map(chr, codes)))
    if not marks:
        faults.append(fault_in((*where, "marks"), message("board.no_marks")))
    size = _to_range(table.size)
    if size[0] < 1 or size[-1] > 6 or (size[-1] > 1 and grid != "square"):
        faults.append(fault_in((*where, "size"), message("board.bad_size")))
    if size[-1] > 1 and table.picture not in ("tile", "vehicle"):
        faults.append(fault_in((*where, "picture"), message("board.long_picture")))
    moves = tuple(
        _read_move(grid, size, move, (*where, "moves", n), faults)
        for n, move in enumerate(table.moves)
    )
    count = _to_range(table.count or [0, MOST_CELLS])
    return Kind(marks, table.picture, table.colour, table.name, count, size, moves)


def _read_move(grid: str, size: range, table: MoveTable, where: Where, faults: Faults) -> MoveRule:
    named: dict[str, list[Vector]] = {name: [vector] for name, vector in LINES[grid].items()}
    if grid == "square":
        named |= {name: [vector] for name, vector in SLANTED.items()}
        named |= {
            "diagonal": [*SLANTED.values()],
            "knight": [*KNIGHT],
            "along": [*LINES[grid].values()],
        }
    vectors: list[Vector] = []
    for name in table.directions or LINES[grid]:
        if name not in named:
            problem = message("board.no_direction", name=name, known=list(named))
            faults.append(fault_in((*where, "directions"), problem))
        vectors += named.get(name, [])
    wrong = {
        "board.only_jumps_take": table.kind != "jump" and (table.takes or table.over != "any"),
        "board.long_jump": table.kind == "jump" and size[-1] > 1,
        "board.knights_step": table.kind != "step" and "knight" in table.directions,
        "board.along_alone": "along" in table.directions
        and (size[0] < 2 or len(table.directions) > 1),
    }
    faults += [fault_in(where, message(code)) for code, is_wrong in wrong.items() if is_wrong]
    is_lengthwise = "along" in table.directions
    return MoveRule(
        table.kind, tuple(dict.fromkeys(vectors)), is_lengthwise, table.over, table.takes
    )


def _read_goal(file: BoardsFile, faults: Faults) -> Goal | None:
    left, order, layout = file.goal.left, file.goal.order, file.goal.layout
    if sum(map(bool, (left, order, layout))) != 1:
        faults.append(fault_in(("goal",), message("board.one_goal")))
        return None
    if not layout:
        return Goal(left or 0, "".join((order or "").split()))
    pattern = attempt(("goal", "layout"), faults, lambda: read_board(file.board.grid, layout))
    return Goal(pattern=pattern) if pattern else None


def _find_faults(rules: Rules) -> Iterator[Fault]:
    marks, goal = "".join(kind.marks for kind in rules.kinds), rules.goal
    if shared := [mark for mark in marks if marks.count(mark) > 1]:
        yield fault_in(("pieces",), message("board.shared_mark", mark=shared[0]))
    if not rules.move_rules:
        yield fault_in(("pieces",), message("board.nothing_moves"))
    if goal.left and not any(rule.takes for rule in rules.move_rules):
        yield fault_in(("goal", "left"), message("board.nothing_taken"))
    if goal.order and (
        sorted(goal.order) != sorted(marks + EMPTY) or any(k.size[-1] > 1 for k in rules.kinds)
    ):
        yield fault_in(("goal", "order"), message("board.bad_order", marks=" ".join(marks + EMPTY)))
    if any(kind.size[-1] > 1 for kind in rules.kinds) and not rules.moves_by_name:
        yield fault_in(("pieces",), message("board.long_needs_names"))
    if goal.order and any(rule.takes for rule in rules.move_rules):
        yield fault_in(("goal", "order"), message("board.order_and_takes"))
    for place, kind in enumerate(rules.kinds):
        if any(_are_rivals(*pair) for pair in combinations(kind.moves, 2)):
            yield fault_in(("pieces", place, "moves"), message("board.rival_jumps"))
    if rules.table and not (TABLES / f"{rules.table}.txt").is_file():
        yield fault_in(("dealing", "table"), message("board.no_table"))
    if goal.pattern:
        yield from _find_pattern_faults(rules, goal.pattern)


def _are_rivals(first: MoveRule, second: MoveRule) -> bool:
    """See if one written move could be two jumps, of which only one takes a piece."""
    are_jumps = first.kind == second.kind == "jump" and first.takes != second.takes
    share_a_way = not set(first.vectors).isdisjoint(second.vectors)
    return are_jumps and share_a_way and {first.over, second.over} != {"same", "other"}


def read_table(name: str) -> dict[Board, int]:
    """Give each start of a built-in table, with its fewest moves."""
    lines = (TABLES / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    rows = (line.split() for line in lines if not line.startswith("#"))
    return {Board(tuple(map(len, marks)), "".join(marks)): int(moves) for moves, *marks in rows}


def _find_pattern_faults(rules: Rules, pattern: Board) -> Faults:
    faults: Faults = []
    attempt(
        ("goal", "layout"), faults, lambda: check_marks(rules, pattern, EMPTY + WALL + ANYTHING)
    )
    pairs = zip(pattern.cells, rules.usual.cells, strict=False)
    walls_agree = all(own == ANYTHING or (own == WALL) == (usual == WALL) for own, usual in pairs)
    if (
        pattern.shape != rules.usual.shape
        or not walls_agree
        or len(rules.rows) * len(rules.columns) > 1
    ):
        faults.append(fault_in(("goal", "layout"), message("board.goal_shape")))
    elif not list_pieces(rules, pattern):
        faults.append(fault_in(("goal", "layout"), message("board.goal_empty")))
    return faults


def finish_variant(
    parent: dict[str, object], variant: dict[str, object], merged: dict[str, object]
) -> dict[str, object]:
    """A variant's goal replaces its parent's, and new rules outdate the old sizes and dealing."""
    if "goal" in variant:
        merged = merged | {"goal": variant["goal"]}
    board = variant.get("board")
    if isinstance(board, dict) and "layout" in board and isinstance(both := merged["board"], dict):
        merged = merged | {
            "board": {k: v for k, v in both.items() if k in board or k not in ("rows", "columns")}
        }
    if any(merged.get(key) != parent.get(key) for key in ("board", "pieces", "goal")):
        merged = merged | {"dealing": variant.get("dealing", {})}
    return merged


def suggest_changes(rules: Rules) -> str:
    goal = (
        f"left = {rules.goal.left}"
        if rules.goal.left
        else f'order = "{" ".join(rules.goal.order)}"'
    )
    if rules.goal.pattern:
        goal = f'layout = "{layout_text(rules, rules.goal.pattern)}"'
    board = f'layout = "{layout_text(rules, rules.usual)}"'
    return "\n# Write your own summary and [guide], or the parent's are printed." + suggest(
        "docs/boards.md explains these and [[pieces]]. For another board or goal",
        "[board]",
        board,
        "[goal]",
        goal,
    )
