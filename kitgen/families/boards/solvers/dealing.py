"""The starts that a board's numbers deal. docs/deals.md specifies them, so they never change."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import cycle, product

from kitgen import progress
from kitgen.puzzle.shuffling import hash_below
from kitgen.small_puzzles.pool import Pool, choose_starts, measure_distances, thin_out
from ..file import read_table
from ..model import ANYTHING, EMPTY, Board, Rules, find_finish, list_pieces, list_places
from ..rules.symmetry import name_role
from .space import Space, State, find_target, space_of

MOST_STATES = 60_000
SCATTERINGS = 300
MOST_SCATTERED = 3000  # positions that a scattered finish may lead to
Marks = dict[tuple[str, int], list[str]]  # by a role and a size


def make_pool(rules: Rules) -> Pool:
    if rules.table:
        boards = read_table(rules.table)
        return Pool(list(boards), boards)
    pattern = rules.goal.pattern
    # Such a goal does not say where, or which, all the pieces of a finish are.
    is_vague = ANYTHING in pattern.cells if pattern else rules.goal.left and len(rules.kinds) > 1
    distances = _walk_clusters(rules) if is_vague else _walk_back(rules)
    starts = choose_starts(
        filter(partial(_has_enough, rules), distances),
        distances,
        rules.lengths,
        lambda board: board.cells,
    )
    return Pool(starts or [rules.usual], {start: distances[start] for start in starts})


def _has_enough(rules: Rules, board: Board) -> bool:
    return all(
        board.cells.count(kind.marks) >= kind.counts[0] for kind in rules.kinds if kind.is_alike
    )


def _decode(space: Space, state: State, marks: Marks) -> Board:
    """Write a state as a board. Pieces that stand in for each other take `marks` by their size."""
    cells, spare = list(space.blank.cells), {role: cycle(own) for role, own in marks.items()}
    for piece in state:
        own, mark = space.cells_of(piece), space.role_of(piece)
        if spare and (mark, len(own)) in spare:
            mark = next(spare[mark, len(own)])
        for cell in own:
            cells[cell] = mark
    return Board(space.blank.shape, "".join(cells))


def _list_marks(space: Space) -> Marks:
    """Give the usual start's marks for each role and size that has several."""
    marks: Marks = {}
    for mark, cells in list_pieces(space.rules, space.rules.usual):
        if not space.rules.kind_of[mark].is_alike and mark not in space.rules.goal.order:
            marks.setdefault((name_role(space.rules, mark), len(cells)), []).append(mark)
    return marks


def _list_finishes(rules: Rules) -> Iterator[Board]:
    usual, alike = rules.usual, all(kind.is_alike for kind in rules.kinds)
    if rules.goal.order and alike and len(usual.shape) == 1 and len(rules.columns) > 1:
        # A row is as long as its pieces need.
        for counts in product(*(kind.counts[: rules.columns[-1] + 1] for kind in rules.kinds)):
            cells = "".join(k.marks * n for k, n in zip(rules.kinds, counts, strict=True))
            cells += EMPTY * usual.cells.count(EMPTY)
            if len(cells) in rules.columns and (
                finish := find_finish(rules, Board((len(cells),), cells))
            ):
                yield finish
    elif finish := find_finish(rules, usual):
        yield finish
    else:
        space, places = space_of(rules, usual), list_places(usual)
        mark = next(kind.marks[0] for kind in rules.kinds if any(rule.takes for rule in kind.moves))
        for first in range(len(places)):
            left = (places * 2)[first : first + rules.goal.left]
            yield usual._replace(
                cells="".join(mark if n in left else m for n, m in enumerate(space.blank.cells))
            )


def _walk_back(rules: Rules) -> dict[Board, int]:
    """Undo moves from every finish, a move at a time, so that each start's distance is exact."""
    layers, seen = defaultdict[Space, list[State]](list), set[tuple[Space, State]]()
    for finish in _list_finishes(rules):
        space = space_of(rules, finish)
        layers[space].append(space.encode(finish))
    distances: dict[Board, int] = {}
    for length in range(1, rules.lengths[-1] + 1):
        for space, layer in layers.items():
            progress.poll()
            seen.update((space, state) for state in layer)
            earlier = {state for later in layer for state in space.list_next(later, backwards=True)}
            marks = _list_marks(space)
            boards = {_decode(space, s, marks): s for s in earlier if (space, s) not in seen}
            kept = list(boards)
            if any(rule.takes for rule in rules.move_rules):  # undoing those puts pieces back
                kept = [board for board in kept if _has_right_counts(rules, board)]
            if rules.only_takes:  # all of a board's keys are equally long, so a sample will do
                kept = thin_out(kept, lambda board: board.cells)
            distances.update(dict.fromkeys(kept, length))
            layers[space] = [boards[board] for board in kept]
        if len(distances) > MOST_STATES:
            break
    return distances


def _has_right_counts(rules: Rules, board: Board) -> bool:
    """See that no kind has too many pieces, and that no name is on two."""
    for kind in rules.kinds:
        most = kind.counts[-1] if kind.is_alike else kind.size[-1]
        if any(board.cells.count(mark) > most for mark in kind.marks):
            return False
    return True


def _walk_clusters(rules: Rules) -> dict[Board, int]:
    """Measure all that the usual start leads to, and then what its pieces do when scattered.

    Every second scattering moves just one piece of the hardest position so far.
    """
    space = space_of(rules, rules.usual)
    marks = _list_marks(space)
    target, usual = find_target(space, rules.usual), space.encode(rules.usual)
    distances = measure_distances([usual], space.list_next, target.is_met, MOST_STATES)
    hardest = max(((moves, state) for state, moves in distances.items()), default=(0, usual))
    loose = list(usual)
    for role in map(space.role_of, target.pieces):
        loose.remove(next(piece for piece in loose if space.role_of(piece) == role))
    for attempt in range(SCATTERINGS):
        if len(distances) > MOST_STATES // 3:
            break
        fixed, lifted = list(target.pieces), loose
        if attempt % 2:
            fixed = list(hardest[1])
            lifted = [fixed.pop(hash_below(f"lift:{attempt}", len(fixed)))]
        state = _scatter(space, fixed, lifted, f"scatter:{attempt}")
        if state and state not in distances:
            found = measure_distances([state], space.list_next, target.is_met, MOST_SCATTERED)
            hardest = max([hardest, *((moves, each) for each, moves in found.items())])
            distances |= found
    return {_decode(space, state, marks): distance for state, distance in distances.items()}


def _scatter(space: Space, fixed: list[int], lifted: list[int], label: str) -> State | None:
    """Put each lifted piece down anywhere that it fits, unless one fits nowhere."""
    pieces = list(fixed)
    for number, piece in enumerate(lifted):
        covered = sum(pieces) & ((1 << space.size) - 1)
        if not (free := [each for each in space.list_placings(piece) if not each & covered]):
            return None
        pieces.append(free[hash_below(f"{label}:{number}", len(free))])
    return tuple(sorted(pieces))
