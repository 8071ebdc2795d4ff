"""Find a shortest key by A*, in which the order of the tubes does not matter."""

from heapq import heappop, heappush
from itertools import count

from kitgen import progress
from kitgen.puzzle.deal import Outcome, Verdict
from kitgen.small_puzzles.solving import impossible, shortest
from .model import Move, Rules, Tubes
from .rules import after, legal_moves, won


def count_misplaced(rules: Rules, tubes: Tubes) -> int:
    """Count the counters that must move: all but each colour's longest run on a tube's floor."""
    settled: dict[str, int] = {}
    for tube in filter(None, tubes):
        settled[tube[0]] = max(settled.get(tube[0], 0), len(tube) - len(tube.lstrip(tube[0])))
    return sum(map(len, tubes)) - sum(settled.values())


def solve(rules: Rules, start: Tubes, bound: int) -> Outcome:
    order, fewest = count(), {tuple(sorted(start)): 0}
    waiting: list[tuple[int, int, int, Tubes, tuple[Move, ...]]] = [(0, 0, 0, start, ())]
    while waiting:
        progress.poll()
        *_, tubes, key = heappop(waiting)
        if won(rules, tubes):
            return shortest(key, len(fewest))
        if len(fewest) > bound:
            return Outcome(Verdict.UNKNOWN, visited=len(fewest))
        for move in legal_moves(rules, tubes):
            reached, moves = after(rules, tubes, move), len(key) + 1
            if moves < fewest.get(form := tuple(sorted(reached)), moves + 1):
                fewest[form], left = moves, count_misplaced(rules, reached)
                heappush(waiting, (moves + left, left, next(order), reached, (*key, move)))
    return impossible(len(fewest))
