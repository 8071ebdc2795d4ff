"""The mistakes that people make on a board, and how a row of pieces grows."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise, product

from kitgen.puzzle.question import Growth, Misplay, Questioning, Slip
from kitgen.wording.language import Language, join_sentences
from .model import (
    EMPTY,
    LINES,
    STRAIGHT,
    WALL,
    Board,
    Move,
    Rules,
    list_pieces,
    list_places,
    shift_cells,
)
from .rules.referee import Route, after, find_piece, judge, objection
from .solvers.invariants import find_invariant
from .wording import name_kind, say_named_move, say_rule

BELIEFS = {"wrong_way": "any_way", "nothing_to_jump": "jumps_anything", "blocked": "through"}
FARTHEST = 3  # places that a mistaken slide goes


def _change(board: Board, marks: dict[int, str]) -> Board:
    return board._replace(cells="".join(marks.get(n, mark) for n, mark in enumerate(board.cells)))


def list_slips(rules: Rules, board: Board) -> Iterator[Slip]:
    """Move each piece in a straight line in ways that it may not."""
    places, ways = list_places(board), STRAIGHT if rules.moves_by_name else LINES[rules.grid]
    is_all_single = all(kind.size[-1] == 1 for kind in rules.kinds)
    for mark, cells in list_pieces(rules, board):
        kind = rules.kind_of[mark]
        is_leaper = any(rule.kind == "jump" for rule in kind.moves)
        farthest = FARTHEST if kind.can_slide else 2 if is_leaper else 1
        for (name, vector), times in product(ways.items(), range(1, farthest + 1)):
            landing = shift_cells(rules.grid, board.shape, cells, vector, times)
            in_the_way = {board.cells[n] for n in landing if n not in cells} - {EMPTY}
            # Only a lone tile can be pictured as having pushed past another.
            can_swap = rules.moves_by_name and not kind.can_slide and is_all_single
            if not landing or WALL in in_the_way or (in_the_way and not can_swap):
                continue
            if rules.moves_by_name:
                move = Move(piece=mark, direction=name, distance=times if kind.can_slide else 0)
            else:
                move = Move(places.index(cells[0]) + 1, places.index(landing[0]) + 1)
            reason = objection(rules, board, move)
            # A long move the wrong way may break a second rule too.
            if reason in BELIEFS and (reason != "wrong_way" or times == 1):
                marks = dict.fromkeys(cells, min(in_the_way, default=EMPTY)) | dict.fromkeys(
                    landing, mark
                )
                yield Slip(move, _change(board, marks), BELIEFS[reason])


def list_misplays(rules: Rules, board: Board, move: Move) -> Iterator[Misplay]:
    route, reached = judge(rules, board, move), after(rules, board, move)
    assert isinstance(route, Route)
    if route.over is not None and route.rule.takes:
        yield Misplay(_change(reached, {route.over: board.cells[route.over]}), "keeps_jumped")
    if not move.piece:
        source = list_places(board)[move.source - 1]
        yield Misplay(_change(reached, {source: board.cells[source]}), "copies")
    for distance in (move.distance - 1, move.distance + 1) if move.distance else ():
        if distance and not objection(rules, board, other := move._replace(distance=distance)):
            yield Misplay(after(rules, board, other), "miscounts")


def list_suspects(rules: Rules, board: Board) -> Iterator[Board]:
    """Make a slip, or let two neighbours that are each one place change places."""
    yield from (slip.after for slip in list_slips(rules, board))
    single = [(mark, cells[0]) for mark, cells in list_pieces(rules, board) if len(cells) == 1]
    for (mark, cell), (other, next_cell) in pairwise(single):
        if mark != other:
            yield _change(board, {cell: other, next_cell: mark})


def _label_growth(rules: Rules, against: int, language: Language) -> str:
    piece, other = (name_kind(language, rules.kind_of[m]) for m in rules.goal.order[::-2])
    if against:
        return language.say("growth.against", piece=piece, other=other, count=against)
    return language.say("growth.each_side", piece=language.say("piece.piece"))


def list_growths(rules: Rules) -> list[Growth]:
    """Where two kinds in a row change sides, add to both kinds, or to one."""
    order = rules.goal.order
    if len(rules.usual.shape) > 1 or len(order) != 3 or order[1] != EMPTY:
        return []
    growths = []
    for against in 0, 1, 2:
        rows = [order[2] * n + EMPTY + order[0] * (against or n) for n in range(1, 6)]
        sizes: list[tuple[dict[str, object], str]] = [({}, " ".join(row)) for row in rows]
        label = partial(_label_growth, rules, against)
        growths.append(Growth(f"against {against}", label, sizes, sizes[2 if against else 1][1]))
    return growths


def write_move(language: Language, rules: Rules, move: Move) -> str:
    """Call no move a jump, which would tell that it is one."""
    if move.piece:
        return say_named_move(language, rules, move).rstrip(".")
    return language.say("ask.from_to", source=move.source, target=move.target)


def explain_slip(language: Language, rules: Rules, board: Board, move: Move) -> str:
    """Give the objection, and how that piece does move."""
    kind = rules.kind_of[board.cells[find_piece(rules, board, move)[0]]]
    ways = [say_rule(language, rules, [kind], rule) for rule in kind.moves]
    return join_sentences([language.say(f"why.{objection(rules, board, move)}"), *ways])


QUESTIONING = Questioning(
    list_slips,
    list_misplays,
    list_suspects,
    list_growths,
    lambda rules: not rules.only_takes,
    find_invariant,
    write_move,
    explain_slip,
)
