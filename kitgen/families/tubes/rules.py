"""Moving a top counter, and the starts that numbers deal."""

from itertools import permutations

from kitgen.puzzle.game import Form
from kitgen.puzzle.shuffling import shuffled
from kitgen.small_puzzles.pool import Pool
from .model import COLOURS, Move, Rules, Tubes, measure_height

STARTS = 3000


def _find_objection(tubes: Tubes, height: int, source: int, target: int) -> str | None:
    if not tubes[source]:
        return "no_piece"
    if len(tubes[target]) == height:
        return "no_room"
    return "wrong_colour" if tubes[target] and tubes[target][-1] != tubes[source][-1] else None


def objection(rules: Rules, tubes: Tubes, move: Move) -> str | None:
    if min(move) < 0 or max(move) >= len(tubes):
        return "no_place"
    return (
        "no_change"
        if move.source == move.target
        else _find_objection(tubes, measure_height(tubes), *move)
    )


def legal_moves(rules: Rules, tubes: Tubes) -> list[Move]:
    height, pairs = measure_height(tubes), permutations(range(len(tubes)), 2)
    return [Move(*pair) for pair in pairs if not _find_objection(tubes, height, *pair)]


def after(rules: Rules, tubes: Tubes, move: Move) -> Tubes:
    moved = list(tubes)
    moved[move.target] += tubes[move.source][-1]
    moved[move.source] = tubes[move.source][:-1]
    return tuple(moved)


def won(rules: Rules, tubes: Tubes) -> bool:
    height = measure_height(tubes)
    return all(tube == tube[:1] * height for tube in tubes)


def canonical_form(rules: Rules, tubes: Tubes) -> Form:
    """Neither the order of the tubes nor the names of the colours make another puzzle."""
    text = " ".join(tubes)
    used = "".join(sorted(set(text) - {" "}))
    renamed = (
        text.translate(str.maketrans(used, "".join(order)))
        for order in permutations(COLOURS[: len(used)])
    )
    return min(tuple(sorted(each.split(" "))) for each in renamed)


def _deal(rules: Rules, number: int) -> Tubes:
    """Shuffle the counters into full tubes or, for every second round of sizes, into any."""
    turn, size = divmod(number, len(rules.colours))
    colours, height = rules.colours[size], rules.height
    count = colours + (2 if colours > 3 else 1)
    places = "".join(colour * height for colour in COLOURS[:colours]).ljust(
        height * (count if turn % 2 else colours)
    )
    mixed = "".join(places[place] for place in shuffled(len(places), f"tubes:{number}"))
    return tuple(mixed[n * height : (n + 1) * height].replace(" ", "") for n in range(count))


def make_pool(rules: Rules) -> Pool:
    return Pool(list(dict.fromkeys(_deal(rules, number) for number in range(STARTS))), {})
