"""Solve games that chain neighbouring ranks onto one pile, with or without a stock."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from kitgen.families.cards.model import Key, Move, Pile, Position, Rules
from kitgen.families.cards.rules.building import landing_objection
from kitgen.families.cards.rules.effects import after
from kitgen.families.cards.solvers.features import features
from kitgen.progress import Progress
from kitgen.puzzle.caching import cached_on_owner
from kitgen.puzzle.deal import Outcome, Verdict

FEATURES = {"deal", "pinned", "sources", "empty", "hidden", "deals_onto", "goal.empty"}
EFFORT = 1  # its positions are the unit of the bound
HASTE = 10  # most deals fall at once or hardly at all, so sifting does better to try the next
POLL_EVERY = 4096  # positions
DRAW = -1  # in a list of columns played: deal from the stock instead
LOOKAHEAD = 2000  # chains that the no-peek strategy weighs before each draw

Columns = Sequence[Sequence[int]]  # ranks, bottom to top


def supports(rules: Rules) -> bool:
    """Need one pile that takes every column's top card by rank alone, and nothing else."""
    targets = [pile for pile in rules.piles if pile.sources or pile.dealers]
    if len(targets) != 1 or not features(rules) <= FEATURES:
        return False
    (home,) = targets
    stock = {rules.stock.index} if rules.stock else set()
    return (
        home.sources == set(rules.goal.piles)
        and home.dealers == stock
        and not home.sources & stock
        and home.rule.build.suit == "any"
    )


@dataclass(frozen=True)
class _Game:
    home: Pile
    next_ranks: tuple[tuple[int, ...], ...]  # by the rank on top, 0 for none


@cached_on_owner
def _game(rules: Rules) -> _Game:
    home = next(pile for pile in rules.piles if pile.sources)
    suit = rules.deck.faces[: rules.deck.ranks]
    return _Game(
        home,
        tuple(
            tuple(c.rank for c in suit if not landing_objection(rules, home, t, c))
            for t in (None, *suit)
        ),
    )


def _ranks(rules: Rules, start: Position) -> tuple[list[list[int]], int, list[int]]:
    """Give the columns, the rank to play on, and the stock."""
    home = start[_game(rules).home.index]
    stock = start[rules.stock.index] if rules.stock else ()
    columns = [[card.rank for card in start[index]] for index in rules.goal.piles]
    return columns, home[-1].rank if home else 0, [card.rank for card in stock]


def solve(rules: Rules, start: Position, bound: int, progress: Progress) -> Outcome:
    columns, top, stock = _ranks(rules, start)
    if stock and (played := _play_fairly(rules, columns, top, stock)) is not None:
        return Outcome(Verdict.SOLVED, _key(rules, start, played), DRAW not in played, True)
    verdict, played, visited = _search(rules, columns, top, stock, bound, progress)
    if verdict is not Verdict.SOLVED:
        return Outcome(verdict, visited=visited)
    # With no draws, each move clears one card, so no key is shorter.
    return Outcome(verdict, _key(rules, start, played), DRAW not in played, not stock, visited)


def quick_solve(rules: Rules, start: Position, bound: int, progress: Progress) -> Outcome:
    """Solve without hindsight: where there is a stock, by the no-peek strategy alone."""
    return solve(rules, start, 0 if rules.stock else bound // HASTE, progress)


def _key(rules: Rules, position: Position, played: list[int]) -> Key:
    moves = []
    for column in played:
        source = rules.stock.index if rules.stock and column == DRAW else rules.goal.piles[column]
        moves.append(Move(position[source][-1:], source, _game(rules).home.index))
        position = after(rules, position, moves[-1])
    return tuple(moves)


def _play_fairly(rules: Rules, columns: Columns, top: int, stock: list[int]) -> list[int] | None:
    """Deal for the strategy, which is shown the columns and the top card only."""
    left = [list(column) for column in columns]
    played: list[int] = []
    for turned in (top, *reversed(stock)):
        chain = best_chain(_game(rules).next_ranks, left, turned)
        for column in chain:
            left[column].pop()
        played += chain
        if not any(left):
            return played
        played.append(DRAW)
    return None


def best_chain(next_ranks: Sequence[Sequence[int]], columns: Columns, top: int) -> list[int]:
    """Choose the chain that leaves the fewest, shortest and most varied columns."""
    heights = [len(column) for column in columns]
    best: tuple[int, list[int]] = (1 << 30, [])
    waiting: list[tuple[list[int], int, list[int]]] = [(heights, top, [])]
    for _ in range(LOOKAHEAD):
        if not waiting:
            break
        heights, top, chain = waiting.pop()
        tops = [(i, columns[i][height - 1]) for i, height in enumerate(heights) if height]
        welcome = {near for _, rank in tops for near in next_ranks[rank]}
        # The end ranks of a game that does not wrap have one neighbour, so they are harder to shed.
        burden = sum(
            height * height + sum(24 if len(next_ranks[r]) < 2 else 12 for r in column[:height])
            for column, height in zip(columns, heights, strict=True)
        )
        best = min(best, (burden - 2 * len(welcome), chain))
        for i, rank in tops:
            if rank in next_ranks[top]:
                waiting.append(
                    ([*heights[:i], heights[i] - 1, *heights[i + 1 :]], rank, [*chain, i])
                )
    return best[1]


def _search(
    rules: Rules, columns: Columns, top: int, stock: list[int], bound: int, progress: Progress
) -> tuple[Verdict, list[int], int]:
    """Search depth first, remembering each position as one integer."""
    next_ranks = _game(rules).next_ranks
    heights = [len(column) for column in columns]
    weights, weight = [], 16
    for column in (*columns, stock):
        weights.append(weight)
        weight *= len(column) + 1
    showing: list[list[int]] = [[] for _ in next_ranks]  # by rank: the columns it lies on top of
    counts = [0] * len(next_ranks)
    for index, column in enumerate(columns):
        showing[column[-1] if column else 0].append(index)
        for rank in column:
            counts[rank] += 1
    before = [
        [r for r, near in enumerate(next_ranks) if rank in near] for rank in range(len(counts))
    ]
    spare = [stock.count(rank) for rank in range(len(counts))]
    seen: set[int] = set()
    played: list[int] = []

    def starved(spent: int, top: int) -> bool:
        """See if a neighbour of the rank just covered has too few cards left to follow."""
        for rank in next_ranks[spent]:
            supply = 0
            for near in before[rank]:
                supply += counts[near] + spare[near] + (near == top)
            if counts[rank] > supply:
                return True
        return False

    def clears(code: int, top: int, left: int, drawable: int) -> bool:
        if not left:
            return True
        if code + top in seen or len(seen) >= bound:
            return False
        seen.add(code + top)
        if not len(seen) % POLL_EVERY:
            progress.poll()
        options = [(heights[i], counts[r], i, r) for r in next_ranks[top] for i in showing[r]]
        options.sort(reverse=True)
        for height, _, index, rank in options:
            counts[rank] -= 1
            if not starved(top, rank):
                uncovered = columns[index][height - 2] if height > 1 else 0
                heights[index] -= 1
                showing[rank].remove(index)
                showing[uncovered].append(index)
                played.append(index)
                if clears(code + weights[index], rank, left - 1, drawable):
                    return True
                played.pop()
                showing[uncovered].remove(index)
                showing[rank].append(index)
                heights[index] += 1
            counts[rank] += 1
        if drawable:
            rank = stock[drawable - 1]
            spare[rank] -= 1
            played.append(DRAW)
            if not starved(top, rank) and clears(code + weights[-1], rank, left, drawable - 1):
                return True
            played.pop()
            spare[rank] += 1
        return False

    if clears(0, top, sum(heights), len(stock)):
        return Verdict.SOLVED, played, len(seen)
    return Verdict.UNKNOWN if len(seen) >= bound else Verdict.UNSOLVABLE, [], len(seen)


def simple_games(rules: Rules, start: Position, chances: Iterable[Random]) -> Iterator[float]:
    return (_simple_game(rules, start, chance) for chance in chances)


def tips_games(rules: Rules, start: Position, chances: Iterable[Random]) -> Iterator[float]:
    # With no stock, the longest chain would be the whole solution.
    play = _tips_game if rules.stock else _simple_game
    return (play(rules, start, chance) for chance in chances)


def _simple_game(rules: Rules, start: Position, chance: Random) -> float:
    """Play any card that fits, draw when none does, and give the share of cards cleared."""
    columns, top, stock = _ranks(rules, start)
    total = max(1, sum(map(len, columns)))
    next_ranks = _game(rules).next_ranks
    while True:
        if options := [column for column in columns if column and column[-1] in next_ranks[top]]:
            top = options[int(chance.random() * len(options))].pop()
        elif stock:
            top = stock.pop()
        else:
            return 1 - sum(map(len, columns)) / total


def _tips_game(rules: Rules, start: Position, chance: Random) -> float:
    """Open with an ace or a king if one fits, play the longest chain, and then draw."""
    piles, top, stock = _ranks(rules, start)
    columns, next_ranks = tuple(map(tuple, piles)), _game(rules).next_ranks
    total = max(1, sum(map(len, columns)))
    for turned in top, *reversed(stock):
        options = _longest_chains(next_ranks, columns, turned, opening=True)[1]
        columns = options[int(chance.random() * len(options))]
    return 1 - sum(map(len, columns)) / total


_Table = tuple[tuple[int, ...], ...]


@lru_cache(maxsize=20_000)  # a deal's trial games go over much the same ground
def _longest_chains(
    next_ranks: _Table, columns: _Table, top: int, opening: bool = False
) -> tuple[int, tuple[_Table, ...]]:
    """Give the length of the longest chain, and each table that such a chain leaves."""
    fitting = [n for n, column in enumerate(columns) if column and column[-1] in next_ranks[top]]
    ends = [n for n in fitting if opening and len(next_ranks[columns[n][-1]]) < 2]
    longest, left = 0, {columns: None}
    for index in ends or fitting:
        shorter = (*columns[:index], columns[index][:-1], *columns[index + 1 :])
        length, tables = _longest_chains(next_ranks, shorter, columns[index][-1])
        if length + 1 > longest:
            longest, left = length + 1, {}
        if length + 1 == longest:
            left |= dict.fromkeys(tables)
    return longest, tuple(left)
