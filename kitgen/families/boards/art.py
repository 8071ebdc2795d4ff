"""Draw a board, its pieces and a move. Lengths are in ems unless they are named otherwise."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from math import hypot, prod, sqrt
from typing import NamedTuple

from kitgen.art.lettering import centred_bold, centred_text
from kitgen.art.marks import Point, draw_finish_flag, draw_stripes
from kitgen.art.paths import circle, enclose_boxes, lines, rect
from kitgen.art.picture import POINT, Colour, Inset, Mark, Picture, Shape, centre_at
from kitgen.art.style import WHITE, Style, Tone
from kitgen.printing.paper import Box
from kitgen.small_puzzles.drawing import PLACE, add_margin, draw_icon, draw_move_arrow, in_colour
from kitgen.small_puzzles.parts import Piece
from .model import (
    ANYTHING,
    EMPTY,
    KNIGHT,
    STRAIGHT,
    WALL,
    Board,
    Move,
    Rules,
    Vector,
    find_form,
    list_places,
    locate_cells,
)
from .model import list_pieces as find_pieces
from .rules.referee import find_piece, judge
from .schema import PLAIN_PICTURES, SHADES
from .wording import name_kind, shows_mark

EDGE = 0.25  # round the board
NUMBER_STRIP = 0.95  # under a place, where its piece would hide its number
LARGEST_SOLID = 20  # points: a larger peg is striped, to spare toner
_OTHER_COLOURS = "blue", "green", "ochre", "purple", "teal", "brown"


class Grid(NamedTuple):
    """Where a board's cells are drawn, in millimetres."""

    centres: list[Point]
    frame: Box
    width: float
    height: float
    flag: Point | None


def _is_numbered_within(rules: Rules) -> bool:
    return all(kind.picture == "peg" and not shows_mark(rules, kind) for kind in rules.kinds)


def _list_goal_cells(rules: Rules, shape: tuple[int, ...]) -> list[int]:
    """Give the few cells on which the goal wants a piece, where that is all that a player needs."""
    pattern = rules.goal.pattern
    pieces = find_pieces(rules, pattern) if pattern and pattern.shape == shape else []
    return list(pieces[0][1]) if len(pieces) == 1 else []


def _lay_out(rules: Rules, shape: tuple[int, ...], em: float, has_arrow_room: bool = True) -> Grid:
    points, is_triangle = locate_cells(rules.grid, shape), rules.grid == "triangle"
    strip = 0 if rules.moves_by_name or _is_numbered_within(rules) else NUMBER_STRIP
    across, down = (PLACE / 2, PLACE * sqrt(0.75)) if is_triangle else (PLACE, PLACE)
    down = PLACE + strip if strip else down
    width = max(x for x, _ in points) * across + PLACE + 2 * EDGE
    height = (len(shape) - 1) * down + PLACE + strip + 2 * EDGE
    left, top = 0.0, 1.0 if len(shape) == 1 and has_arrow_room and not rules.moves_by_name else 0.0
    right = bottom = 0.0
    flag = None
    if rules.moves_by_name and (goal := [points[n] for n in _list_goal_cells(rules, shape)]):
        xs, ys = zip(*goal, strict=True)
        x, y = (EDGE + PLACE * (sum(each) / len(goal) + 0.5) for each in (xs, ys))
        if max(xs) == shape[0] - 1:
            flag, right = (width + 0.8, y), 1.5
        elif max(ys) == len(shape) - 1:
            flag, bottom = (x, height + 0.9), 1.7
        elif min(xs) == 0:
            flag, left = (0.7, y), 1.5
        elif min(ys) == 0:
            flag, top = (x, 0.8), 1.7
    centres = [
        ((left + EDGE + PLACE / 2 + x * across) * em, (top + EDGE + PLACE / 2 + y * down) * em)
        for x, y in points
    ]
    frame = Box(left * em, top * em, (left + width) * em, (top + height) * em)
    return Grid(
        centres,
        frame,
        frame.right + right * em,
        frame.bottom + bottom * em,
        flag and (flag[0] * em, flag[1] * em),
    )


@lru_cache(maxsize=64)
def _draw_places(
    style: Style, rules: Rules, blank: Board, size: float, has_arrow_room: bool
) -> Picture:
    """Draw a board with nothing on it, and without the numbers that its pieces would hide."""
    em = size * POINT
    grid = _lay_out(rules, blank.shape, em, has_arrow_room)
    goal = _list_goal_cells(rules, blank.shape)
    marks: list[Mark] = []
    if rules.moves_by_name:
        marks.append(
            Shape(
                rect(grid.frame.grown(-0.06 * em), 0.35 * em),
                style.panel,
                style.accent,
                min(0.8, 0.1 * em),
            )
        )
    elif _is_numbered_within(rules) and (links := _list_links(rules, blank, grid)):
        marks.append(Shape(lines(links), None, style.rule, min(0.6, 0.07 * em)))
    for number, cell in enumerate(list_places(blank), start=1):
        x, y = grid.centres[cell]
        fill = style.wash((1.0, 0.92, 0.68)) if cell in goal else WHITE
        if rules.moves_by_name:
            place = rect(Box(x, y, x, y).grown(0.93 * em), 0.15 * em)
            marks.append(
                Shape(
                    place,
                    fill,
                    style.ink if cell in goal else style.rule,
                    0.15,
                    dashed=cell in goal,
                )
            )
            continue
        is_within = _is_numbered_within(rules)
        marks.append(
            Shape(
                circle(x, y, (0.8 if is_within else 0.97) * em),
                fill if is_within or cell in goal else style.panel,
                style.rule,
                0.2,
            )
        )
        if cell in goal:
            marks.append(Shape(circle(x, y, 0.98 * em), None, style.accent, min(0.7, 0.09 * em)))
        if not is_within:
            marks.append(centred_text(style, str(number), x, y + 1.5 * em, 0.7 * size, style.quiet))
    if grid.flag:
        marks.append(_draw_way_out(grid, len(goal) // 2 or 1, em))
        marks.append(centre_at(draw_finish_flag(style, 1.4 * em), *grid.flag))
    return Picture(grid.width, grid.height, marks, shared=True)


def _list_links(rules: Rules, blank: Board, grid: Grid) -> list[tuple[float, float, float, float]]:
    """Give a line between each two neighbours that a piece may pass between."""
    points = locate_cells(rules.grid, blank.shape)
    vectors = {vector for rule in rules.move_rules for vector in rule.vectors} - set(KNIGHT)
    links = []
    for a, b in combinations(list_places(blank), 2):
        x, y = points[b][0] - points[a][0], points[b][1] - points[a][1]
        if (x, y) in vectors or (-x, -y) in vectors:
            links.append((*grid.centres[a], *grid.centres[b]))
    return links


def _draw_way_out(grid: Grid, places: int, em: float) -> Shape:
    """Break the board's frame beside the flag, for so many places."""
    assert grid.flag
    (x, y), frame, half = grid.flag, grid.frame.grown(-0.06 * em), 0.45 * PLACE * places * em
    if frame.top < y < frame.bottom:
        x = frame.right if x > frame.right else frame.left
        return Shape(rect(Box(x - 0.1 * em, y - half, x + 0.1 * em, y + half)), WHITE)
    y = frame.bottom if y > frame.bottom else frame.top
    return Shape(rect(Box(x - half, y - 0.1 * em, x + half, y + 0.1 * em)), WHITE)


def _colour_piece(style: Style, rules: Rules, mark: str) -> Style:
    kind, pattern = rules.kind_of[mark], rules.goal.pattern
    if kind.colour in SHADES:
        return in_colour(style, "slate")
    if kind.colour or not (pattern and ANYTHING in pattern.cells) or mark in pattern.cells:
        place = rules.kinds.index(kind)
        return in_colour(style, kind.colour or (_OTHER_COLOURS[place - 1] if place else None))
    return in_colour(style, _OTHER_COLOURS[ord(mark) % len(_OTHER_COLOURS)])


@lru_cache(maxsize=512)
def draw_piece(
    style: Style, rules: Rules, mark: str, form: tuple[Vector, ...], size: float, number: int = 0
) -> Picture:
    """Draw a piece over the places of its `form`. A peg may carry its place's `number`."""
    em, kind, style = size * POINT, rules.kind_of[mark], _colour_piece(style, rules, mark)
    side, pattern = PLACE * em, rules.goal.pattern
    whole = Box(0, 0, side * (max(x for x, _ in form) + 1), side * (max(y for _, y in form) + 1))
    x, y = whole.centre
    # In black and white, the piece that must get home, or every second kind, is the dark one.
    is_dark = bool(pattern and ANYTHING in pattern.cells and mark in pattern.cells)
    is_dark |= kind.picture == "peg" and rules.kinds.index(kind) % 2 == 0
    is_dark = {"black": True, "white": False}.get(kind.colour or "", is_dark)
    fill, ink = (style.accent, WHITE) if is_dark else (style.tint(0.2), style.ink)
    fill = WHITE if kind.colour == "white" else fill
    weight, marks = min(0.6, 0.08 * em), list[Mark]()
    if kind.picture not in PLAIN_PICTURES:
        marks.append(
            centre_at(
                draw_icon(style, kind.picture, 1.75 * em, fill if kind.colour in SHADES else None),
                x,
                y,
            )
        )
        if shows_mark(rules, kind):
            x, y, ink = x + 0.45 * em, y + 0.45 * em, style.ink
            marks.append(Shape(circle(x, y, 0.52 * em), WHITE, style.accent, 0.15))
            size *= 0.7
    elif kind.picture == "peg":
        disc = circle(x, y, 0.8 * em)
        if is_dark and size > LARGEST_SOLID:
            fill, ink = style.tint(0.3), style.ink
            stripes = draw_stripes(disc, style.accent, min(1.6, 0.2 * em), 0.5)
            marks += [Shape(disc, fill), stripes, Shape(circle(x, y, 0.52 * em), WHITE)]
            marks.append(Shape(disc, None, style.accent, min(1.5, 0.16 * em)))
        else:
            marks.append(Shape(disc, fill, style.accent, weight))
    elif len(form) * side * side < whole.width * whole.height - 0.01:
        x, y = ((n + 0.5) * side for n in form[len(form) // 2])
        marks += _draw_bent_piece(style, form, side, fill, weight)
    else:
        body = whole.grown(-0.14 * em)
        marks.append(
            Shape(
                rect(body, (0.55 if kind.picture == "vehicle" else 0.25) * em),
                fill,
                style.accent,
                weight,
            )
        )
        if kind.picture == "vehicle" and len(form) > 1:
            marks += _draw_windows(style, body, em, len(form) > 2)
    if words := mark if shows_mark(rules, kind) else str(number or ""):
        marks.append(centred_bold(style, words, x, y, 0.72 * size if number else size, ink))
    return Picture(whole.width, whole.height, marks, shared=True, keeps_order=True)


def _draw_bent_piece(
    style: Style, form: tuple[Vector, ...], side: float, fill: Colour, weight: float
) -> list[Mark]:
    """Draw the squares a little in the edge's colour, and then a little smaller in the fill's."""
    boxes = [Box(x * side, y * side, (x + 1) * side, (y + 1) * side) for x, y in form]
    pairs = [
        enclose_boxes([a, b])
        for a in boxes
        for b in boxes
        if 0 < hypot(a.left - b.left, a.top - b.top) < 1.1 * side
    ]
    edges = [Shape(rect(box.grown(-0.07 * side)), style.accent) for box in pairs]
    return [*edges, *(Shape(rect(box.grown(-0.07 * side - weight)), fill) for box in pairs)]


def _draw_windows(style: Style, body: Box, em: float, is_lorry: bool) -> list[Mark]:
    """Draw a vehicle from above: a car's two windows, or a lorry's one and its cab."""
    is_level, length = body.width > body.height, max(body.width, body.height)

    def span(start: float, end: float, inset: float) -> Box:
        """Give a strip across it, measured from its back."""
        if is_level:
            return Box(body.left + start, body.top + inset, body.left + end, body.bottom - inset)
        return Box(body.left + inset, body.top + start, body.right - inset, body.top + end)

    windows = [span(length - 1.2 * em, length - 0.7 * em, 0.22 * em)]
    if is_lorry:
        windows = [span(length - 0.85 * em, length - 0.4 * em, 0.22 * em)]
    else:
        windows.append(span(0.55 * em, 0.9 * em, 0.28 * em))
    marks: list[Mark] = [Shape(rect(box, 0.15 * em), WHITE, style.accent, 0.15) for box in windows]
    if is_lorry:
        marks.append(
            Shape(
                rect(span(0.2 * em, length - 1.3 * em, 0.18 * em), 0.1 * em),
                None,
                style.accent,
                0.15,
            )
        )
    for start in 0.5 * em, length - 1.2 * em:
        wheels = span(start, start + 0.7 * em, -0.06 * em)
        marks.insert(
            0,
            Shape(
                lines(_list_long_sides(wheels.grown(-0.05 * em), is_level)),
                None,
                style.ink,
                0.14 * em,
            ),
        )
    return marks


def _list_long_sides(box: Box, is_level: bool) -> list[tuple[float, float, float, float]]:
    if is_level:
        return [(box.left, y, box.right, y) for y in (box.top, box.bottom)]
    return [(x, box.top, x, box.bottom) for x in (box.left, box.right)]


def _draw_wall(style: Style, em: float) -> Picture:
    box = Box(0, 0, PLACE * em, PLACE * em).grown(-0.1 * em)
    courses = [(box.left, y, box.right, y) for y in (box.top + n * box.height / 3 for n in (1, 2))]
    joints = [(0.5, 0), (0.25, 1), (0.75, 1), (0.5, 2)]
    for share, course in joints:
        x, y = box.left + share * box.width, box.top + course * box.height / 3
        courses.append((x, y, x, y + box.height / 3))
    bricks = [
        Shape(rect(box), style.wash((0.85, 0.85, 0.87)), style.ink, 0.3),
        Shape(lines(courses), None, style.ink, 0.2),
    ]
    return Picture(PLACE * em, PLACE * em, bricks)


def _clear_board(rules: Rules, board: Board) -> Board:
    """Leave only the walls that are part of the board's own shape."""
    own = rules.usual.cells if board.shape == rules.usual.shape else EMPTY * len(board.cells)
    pairs = zip(board.cells, own, strict=True)
    return board._replace(
        cells="".join(
            WALL if m == WALL and (u == WALL or not rules.moves_by_name) else EMPTY
            for m, u in pairs
        )
    )


def draw_position(
    style: Style, rules: Rules, board: Board, size: float, move: Move | None, tone: Tone
) -> Picture:
    em, blank, places = size * POINT, _clear_board(rules, board), list_places(board)
    grid = _lay_out(rules, board.shape, em)
    is_within = _is_numbered_within(rules) and not rules.moves_by_name
    marks: list[Mark] = [Inset(_draw_places(style, rules, blank, size, True), 0, 0)]
    for cell, mark in enumerate(board.cells):
        if mark == WALL and rules.moves_by_name:
            marks.append(centre_at(_draw_wall(style, em), *grid.centres[cell]))
        elif mark == ANYTHING:
            marks.append(centred_bold(style, mark, *grid.centres[cell], size, style.quiet))
        elif mark == EMPTY and is_within:
            marks.append(
                centred_text(
                    style, str(places.index(cell) + 1), *grid.centres[cell], 0.7 * size, style.quiet
                )
            )
    for mark, cells in find_pieces(rules, board):
        number = places.index(cells[0]) + 1 if is_within else 0
        piece = draw_piece(style, rules, mark, find_form(rules, board, cells), size, number)
        left, top = (
            min(each) for each in zip(*(grid.centres[cell] for cell in cells), strict=True)
        )
        marks.append(Inset(piece, left - PLACE * em / 2, top - PLACE * em / 2))
    if move:
        marks += _draw_move(style, rules, board, move, grid, tone, em)
    return Picture(grid.width, grid.height, marks, keeps_order=True)


def _draw_move(
    style: Style, rules: Rules, board: Board, move: Move, grid: Grid, tone: Tone, em: float
) -> list[Mark]:
    if move.piece:
        dx, dy = map(float, STRAIGHT[move.direction])
        centres = [grid.centres[cell] for cell in find_piece(rules, board, move)]
        front = max(x * dx + y * dy for x, y in centres)
        leading = [(x, y) for x, y in centres if x * dx + y * dy > front - 0.01]
        x, y = (sum(each) / len(leading) for each in zip(*leading, strict=True))
        if tone == "no":  # so that its cross hides no letter
            x, y = x + 0.6 * em * abs(dy), y + 0.6 * em * abs(dx)
        near, far = 0.6 * em, (PLACE * (move.distance or 1) + 0.6) * em
        return draw_move_arrow(
            style, (x + dx * near, y + dy * near), (x + dx * far, y + dy * far), 0, tone, em
        )
    places = list_places(board)
    (x, y), (tip_x, tip_y) = (grid.centres[places[number - 1]] for number in move[:2])
    if len(board.shape) == 1:
        inset = 0.2 * em * (1 if tip_x > x else -1)
        return draw_move_arrow(
            style, (x + inset, y - 0.85 * em), (tip_x - inset, y - 0.85 * em), 0.85 * em, tone, em
        )
    length = hypot(tip_x - x, tip_y - y)
    dx, dy = (tip_x - x) / length * 0.55 * em, (tip_y - y) / length * 0.55 * em
    route = judge(rules, board, move)
    bow = 0.95 * em if isinstance(route, str) or route.over is not None else 0
    # It bows towards the middle of the board, so that it stays within the picture.
    way = -1 if dx < 0 else 1
    inward = way * (dy * (grid.width / 2 - x) - dx * (grid.height / 2 - y)) >= 0
    return draw_move_arrow(
        style, (x + dx, y + dy), (tip_x - dx, tip_y - dy), bow if inward else -bow, tone, em
    )


def draw_mat(style: Style, rules: Rules, starts: Sequence[Board], size: float) -> Picture:
    blank = _clear_board(rules, max(starts, key=lambda board: len(board.cells)))
    places = _draw_places(style, rules, blank, size, False)
    if rules.moves_by_name or not _is_numbered_within(rules):
        return places
    centres = _lay_out(rules, blank.shape, size * POINT, False).centres
    numbered = enumerate(list_places(blank), start=1)
    numbers = [
        centred_text(style, str(n), *centres[cell], 0.55 * size, style.quiet)
        for n, cell in numbered
    ]
    return Picture(places.width, places.height, [Inset(places, 0, 0), *numbers])


def list_pieces(style: Style, rules: Rules, starts: Sequence[Board], size: float) -> list[Piece]:
    """Cut each piece a little smaller than its places, so that it moves freely."""
    needed, walls = Counter[tuple[str, tuple[Vector, ...]]](), 0
    # Starts with the same marks need the same pieces, and a pool has thousands of those.
    for board in {"".join(sorted(board.cells)): board for board in starts}.values():
        forms = (
            (mark, find_form(rules, board, cells)) for mark, cells in find_pieces(rules, board)
        )
        needed |= Counter((mark, _lay_flat(form)) for mark, form in forms)
        walls = max(walls, board.cells.count(WALL) - _clear_board(rules, board).cells.count(WALL))
    pieces, gap = [], 0.1 * size * POINT
    for mark, form in sorted(needed.elements()):
        picture, kind = draw_piece(style, rules, mark, form, size), rules.kind_of[mark]
        name = mark if shows_mark(rules, kind) else name_kind(style.language, kind)
        is_oblong = len(form) == prod(max(each) + 1 for each in zip(*form, strict=True))
        cut = add_margin(picture, picture.width - gap, picture.height - gap)
        pieces.append(Piece(cut if is_oblong else picture, name, is_oblong))
    wall = _draw_wall(style, size * POINT)
    return (
        pieces
        + [
            Piece(
                add_margin(wall, wall.width - gap, wall.height - gap),
                style.language.say("board.wall"),
            )
        ]
        * walls
    )


def _lay_flat(form: tuple[Vector, ...]) -> tuple[Vector, ...]:
    """Turn an upright piece on its side, since one cut-out serves both ways."""
    return tuple((y, x) for x, y in form) if all(x == 0 for x, _ in form) else form


def largest_start(rules: Rules) -> Board:
    if rules.grid == "triangle" or (len(rules.usual.shape), rules.usual.shape[0]) == (
        rules.rows[-1],
        rules.columns[-1],
    ):
        return rules.usual
    return Board((rules.columns[-1],) * rules.rows[-1], EMPTY * rules.columns[-1] * rules.rows[-1])


def has_flag(rules: Rules) -> bool:
    return bool(_lay_out(rules, rules.usual.shape, 1).flag)
