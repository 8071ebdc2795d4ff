"""Reasons why a board is impossible that need no search, and that a teacher can repeat."""

from itertools import combinations

from kitgen.messages import Message, message
from ..model import (
    ANYTHING,
    EMPTY,
    LINES,
    WALL,
    Board,
    Rules,
    find_finish,
    list_pieces,
    list_places,
    locate_cells,
)


def find_invariant(rules: Rules, start: Board) -> Message | None:
    return (
        _count_pairs_out_of_order(rules, start)
        or _colour_in_threes(rules, start)
        or _find_wrong_line(rules, start)
    )


def _count_pairs_out_of_order(rules: Rules, start: Board) -> Message | None:
    """With one gap, a step up or down takes a tile past one fewer others than a row has places."""
    finish, steps = find_finish(rules, start), set(LINES["square"].values())
    if not finish or rules.grid != "square" or start.cells.count(EMPTY) != 1:
        return None
    if any(rule.kind == "jump" or not steps.issuperset(rule.vectors) for rule in rules.move_rules):
        return None
    tiles, order = start.cells.replace(EMPTY, ""), finish.cells.replace(EMPTY, "")
    if WALL in tiles or len(set(tiles)) < len(tiles) or sorted(tiles) != sorted(order):
        return None
    count = sum(
        order.index(first) > order.index(second) for first, second in combinations(tiles, 2)
    )
    width, code = start.shape[0], "impossible.pairs"
    if width % 2 == 0:
        count += abs(start.cells.index(EMPTY) // width - finish.cells.index(EMPTY) // width)
        code = "impossible.pairs_and_rows"
    return message(code, count=count) if count % 2 else None


def _colour_in_threes(rules: Rules, start: Board) -> Message | None:
    """Every jump that takes a piece changes the count on each of three colours by one."""
    pattern, points = rules.goal.pattern, locate_cells(rules.grid, start.shape)
    if not rules.only_takes or any(kind.size[-1] > 1 for kind in rules.kinds):
        return None
    if pattern and ANYTHING not in pattern.cells:
        endings = [[cells[0] for _, cells in list_pieces(rules, pattern)]]
    elif rules.goal.left == 1:
        endings = [[cell] for cell in list_places(start)]
    else:
        return None
    pieces = [cells[0] for _, cells in list_pieces(rules, start)]
    vectors = [vector for rule in rules.move_rules for vector in rule.vectors]
    for slant, name in (0, "columns"), (1, "rising"), (-1, "falling"):
        if any((x + slant * y) % 3 == 0 for x, y in vectors):
            continue

        def count_colours(cells: list[int], slant: int = slant) -> list[int]:
            colours = [(points[cell][0] + slant * points[cell][1]) % 3 for cell in cells]
            return [colours.count(colour) for colour in range(3)]

        counts = count_colours(pieces)
        changes = (
            {(a - b) % 2 for a, b in zip(counts, count_colours(end), strict=True)}
            for end in endings
        )
        if all(len(change) > 1 for change in changes):
            goal = (
                message("impossible.goal_counts", counts=count_colours(endings[0]))
                if pattern
                else message("impossible.one_left")
            )
            return message(
                "impossible.colours",
                stripes=message(f"impossible.{name}"),
                counts=counts,
                goal=goal,
            )
    return None


def _find_wrong_line(rules: Rules, start: Board) -> Message | None:
    """A piece that moves only along its length never leaves its row or its column."""
    if not (pattern := rules.goal.pattern):
        return None
    points = locate_cells(rules.grid, start.shape)
    for mark, wanted in list_pieces(rules, pattern):
        moves = rules.kind_of[mark].moves
        if moves and all(rule.is_lengthwise for rule in moves):
            both = [points[n] for n, own in enumerate(start.cells) if own == mark or n in wanted]
            if len({x for x, _ in both}) > 1 and len({y for _, y in both}) > 1:
                return message("impossible.wrong_line", mark=mark)
    return None
