"""Make assets/starts/car-park.txt again: python tools/make_car_parks.py

Released deal numbers rest on that table, so this must always write the same one. Each climb starts
from a nearly empty car park, and keeps any change that does not shorten its hardest position.
"""

from collections import Counter
from itertools import count

from kitgen.families.boards.file import TABLES
from kitgen.families.boards.model import Board
from kitgen.families.boards.notation import layout_text
from kitgen.families.boards.solvers.search import solve
from kitgen.families.boards.solvers.space import find_target, space_of
from kitgen.library.load import load
from kitgen.puzzle.shuffling import hash_below
from kitgen.small_puzzles.pool import measure_distances

RULES = load("car-park").rules
SPACE = space_of(RULES, RULES.usual)
TARGET = find_target(SPACE, RULES.usual)
CARS, LORRIES = "BCDEFGHIJ", "KLMN"
THIRD_ROW = set(range(12, 18))
# Only A lies along the third row, where any other would block it for good or do nothing.
PLACINGS = [
    piece
    for cells in ((0, 1), (0, 1, 2), (0, 6), (0, 6, 12))
    for piece in SPACE.list_placings(SPACE.make_piece("B", cells))
    if not THIRD_ROW.issuperset(SPACE.cells_of(piece))
]
MOST_POSITIONS = 900  # that a start may lead to, so that a class is soon solved
STEPS = 120
MOST_OF_LENGTH = dict.fromkeys(range(3, 7), 60) | dict.fromkeys(range(7, 15), 40)
HARD, MOST_HARD = range(15, 27), 240


def to_board(state):
    cells, marks = ["."] * 36, {2: iter(CARS), 3: iter(LORRIES)}
    for piece in sorted(state, key=SPACE.cells_of):
        own = SPACE.cells_of(piece)
        mark = "A" if SPACE.role_of(piece) == "A" else next(marks[len(own)], None)
        if not mark:
            return None
        for cell in own:
            cells[cell] = mark
    return Board((6,) * 6, "".join(cells))


def find_hardest(state):
    distances = measure_distances([state], SPACE.list_next, TARGET.is_met, MOST_POSITIONS)
    return max(((moves, each) for each, moves in distances.items()), default=(-1, state))


def change(state, label):
    """Add a vehicle, having perhaps taken one away."""
    pieces, others = list(state), [p for p in state if SPACE.role_of(p) != "A"]
    if len(others) > 2 and hash_below(f"{label}:remove", 12) < len(others):
        pieces.remove(others[hash_below(f"{label}:which", len(others))])
    covered = sum(pieces) & (1 << 36) - 1
    free = [piece for piece in PLACINGS if not piece & covered]
    if free:
        pieces.append(free[hash_below(f"{label}:add", len(free))])
    return tuple(sorted(pieces))


def has_no_idle_vehicle(board, moves):
    """Every vehicle moves in the key, and without any one of them the puzzle is shorter."""
    marks = set(board.cells) - {"."}
    if {move.piece for move in solve(RULES, board, 10**6).key} != marks:
        return False
    fewer = (board._replace(cells=board.cells.replace(mark, ".")) for mark in sorted(marks - {"A"}))
    return all(len(solve(RULES, each, 10**6).key) < moves for each in fewer)


def drop_idle_vehicles(state, moves):
    for piece in state:
        if SPACE.role_of(piece) != "A":
            fewer = tuple(other for other in state if other != piece)
            if len(solve(RULES, to_board(fewer), 10**6).key) == moves:
                state = fewer
    return state


def climb(number):
    """Give each harder position that one climb finds, with its number of moves."""
    state, best = TARGET.pieces, 0
    for step in range(STEPS):
        changed = change(state, f"{number}:{step}")
        if not to_board(changed):
            continue
        moves, hardest = find_hardest(changed)
        if moves > best:
            yield moves, hardest
        if moves >= best or (moves < 0 and best < 3):
            state, best = hardest, max(best, moves)


def main():
    found, counts = {}, Counter()
    for number in count():
        for moves, state in climb(number):
            hard_ones = sum(counts[n] for n in HARD)
            if (
                hard_ones < MOST_HARD
                if moves in HARD
                else counts[moves] < MOST_OF_LENGTH.get(moves, 0)
            ):
                board = to_board(drop_idle_vehicles(state, moves))
                if board not in found and has_no_idle_vehicle(board, moves):
                    found[board] = moves
                    counts[moves] += 1
        if sum(counts[n] for n in HARD) >= MOST_HARD:
            break
        print(number, sorted(counts.items()), flush=True)
    rows = sorted(
        (moves, layout_text(RULES, board).replace(" ", "").replace("/", " "))
        for board, moves in found.items()
    )
    lines = ["# Each start's fewest moves, and its rows. tools/make_car_parks.py writes this file."]
    lines += [f"{moves} {marks}" for moves, marks in rows]
    (TABLES / "car-park.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
