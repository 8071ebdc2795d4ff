"""Make up the small boards that picture a rule: a move that keeps it, and moves that break it."""

from collections.abc import Iterator

from .model import (
    ANYTHING,
    EMPTY,
    LINES,
    SLANTED,
    STRAIGHT,
    WALL,
    Board,
    Kind,
    Move,
    MoveRule,
    Rules,
    Vector,
    find_finish,
    find_form,
    list_pieces,
    locate_cells,
)
from .rules.referee import may_jump, objection

_DIRECTIONS = {vector: name for name, vector in STRAIGHT.items()}
Try = tuple[Board, Move]


def _stage(rules: Rules, pieces: dict[Vector, str], offset: Vector) -> Try:
    """Find the smallest board that holds these pieces, and the move of the one at (0, 0)."""
    mark = pieces[0, 0]
    own = [
        point
        for point in pieces
        if point == (0, 0) or (pieces[point] == mark and not rules.kind_of[mark].is_alike)
    ]
    needed = [*pieces, *((x + offset[0], y + offset[1]) for x, y in own)]
    xs, ys = zip(*needed, strict=True)
    shape = (
        (1, 2, 3)
        if rules.grid == "triangle"
        else (max(xs) - min(xs) + 1,) * (max(ys) - min(ys) + 1)
    )
    if rules.grid == "triangle" and max(xs) - min(xs) + max(ys) - min(ys) > 4:
        shape = 1, 2, 3, 4
    points = locate_cells(rules.grid, shape)
    left, top = next((a, b) for a, b in points if all((a + x, b + y) in points for x, y in needed))
    board = Board(shape, "".join(pieces.get((x - left, y - top), EMPTY) for x, y in points))
    if not rules.moves_by_name:
        target = points.index((left + offset[0], top + offset[1]))
        return board, Move(points.index((left, top)) + 1, target + 1)
    distance = max(map(abs, offset))
    direction = _DIRECTIONS[offset[0] // distance, offset[1] // distance]
    slides = rules.kind_of[mark].can_slide
    return board, Move(
        piece=mark, direction=direction, distance=distance if slides or distance > 1 else 0
    )


def _choose_piece(rules: Rules, kind: Kind, but: str = "") -> tuple[str, tuple[Vector, ...]] | None:
    """Give the mark and form of a kind's smallest piece in the usual start. The goal's are last."""
    if kind.is_alike:
        return kind.marks, ((0, 0),)
    in_goal = rules.goal.pattern.cells if rules.goal.pattern else ""
    own = [
        (m, cells) for m, cells in list_pieces(rules, rules.usual) if m in kind.marks and m != but
    ]
    if not own:
        return None if but else (kind.marks[0], tuple((n, 0) for n in range(kind.size[0])))
    mark, cells = min(own, key=lambda piece: (len(piece[1]), piece[0] in in_goal, piece[0]))
    return mark, find_form(rules, rules.usual, cells)


def _place_piece(
    kind: Kind, piece: tuple[str, tuple[Vector, ...]], way: Vector, at: Vector
) -> dict[Vector, str]:
    """Lay a piece with its hindmost place at a point. One that moves lengthwise lies that way."""
    mark, form = piece
    if any(rule.is_lengthwise for rule in kind.moves):
        form = tuple((n * way[0], n * way[1]) for n in range(len(form)))
    x, y = min(form, key=lambda point: point[0] * way[0] + point[1] * way[1])
    return {(at[0] + a - x, at[1] + b - y): mark for a, b in form}


def _list_tries(rules: Rules, kind: Kind, rule: MoveRule) -> Iterator[Try]:
    """Try the move itself, and then the likely mistakes."""
    x, y = max(rule.vectors, key=lambda vector: (-abs(vector[1]), vector[0], vector[1]))
    piece = _choose_piece(rules, kind)
    assert piece
    mover = _place_piece(kind, piece, (x, y), (0, 0))
    front = max(mover, key=lambda point: point[0] * x + point[1] * y)

    def put(other: Kind, times: int) -> dict[Vector, str]:
        """Put another piece so many places ahead, lying across the way."""
        if not (chosen := _choose_piece(rules, other, but=piece[0])):
            return {}
        lies = (0, -1) if any(each.is_lengthwise for each in other.moves) else (x, y)
        return _place_piece(other, chosen, lies, (front[0] + times * x, front[1] + times * y))

    def move(times: int, *others: dict[Vector, str], way: Vector = (x, y)) -> Try:
        pieces = {point: own for other in others for point, own in other.items()} | mover
        return _stage(rules, pieces, (times * way[0], times * way[1]))

    kinds = sorted(rules.kinds, key=lambda other: (other.size[0], other is not kind))
    if rule.kind == "jump":
        jumped = [other for other in kinds if may_jump(rule, kind, other) and put(other, 1)]
        yield from (move(2, put(other, 1)) for other in jumped[:1])
        yield from (move(2, put(other, 1)) for other in kinds if other not in jumped)
        if len(jumped) == len(kinds):
            yield move(2)
        if rule.takes and (1, 1) not in rule.vectors and jumped:
            diagonal = {(1, 1): next(iter(put(jumped[0], 1).values()))}
            yield move(2, diagonal, way=(1, 1))
        elif rule.takes and jumped:
            yield move(1)
        return
    times = 2 if rule.kind == "slide" else 1
    yield move(times)
    if (-x, -y) not in rule.vectors:
        yield move(1, way=(-x, -y))
    elif rule.is_lengthwise:
        yield move(1, way=(0, 1))
    elif len(rules.usual.shape) > 1 and not rules.moves_by_name:
        wrong = (way for way in (LINES[rules.grid] | SLANTED).values() if way not in rule.vectors)
        yield from [move(1, way=way) for way in wrong][:1]
    if blocker := next(filter(None, (put(other, 1) for other in kinds)), None):
        if rule.kind == "slide":
            yield move(len(mover) + 1 if rule.is_lengthwise else 2, blocker)
        elif (-x, -y) in rule.vectors:
            yield move(2 if rules.moves_by_name else 1, blocker)


def picture_rule(rules: Rules, kind: Kind, rule: MoveRule) -> list[Try]:
    """Give the move, and up to two mistakes that no other rule allows."""
    first, *others = _list_tries(rules, kind, rule)
    return [first, *[each for each in others if objection(rules, *each)][:2]]


def picture_goal(rules: Rules) -> Board | None:
    """Give the usual start's goal. What does not matter is empty, unless some places must be."""
    if not (finish := find_finish(rules, rules.usual)):
        return None
    vague = ANYTHING if EMPTY in finish.cells else EMPTY
    pairs = zip(finish.cells, rules.usual.cells, strict=True)
    return finish._replace(
        cells="".join(
            WALL if usual == WALL else vague if m == ANYTHING else m for m, usual in pairs
        )
    )
