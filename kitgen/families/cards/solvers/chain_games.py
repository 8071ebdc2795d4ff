"""Solve games like Golf, which chain neighbouring ranks onto one pile, with or without a stock."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from random import Random
from typing import NamedTuple

from kitgen import progress
from kitgen.puzzle.caching import cached_on_owner
from kitgen.puzzle.deal import Outcome, Verdict
from ..model import Key, Move, Pile, Position, Rules
from ..rules.building import landing_objection
from ..rules.pile_roles import features_used

FEATURES = {"deal", "pinned", "sources", "empty", "hidden", "deals_onto", "goal.empty"}
EFFORT = 1  # its positions are the unit of the bound
QUICK_DIVISOR = 10  # of the bound: most deals are solved at once or not for a long time
POLL_EVERY = 4096  # positions
DRAW = -1  # in a list of columns played: deal from the stock instead
LOOKAHEAD = 2000  # chains that the fixed strategy compares before each draw

RankLists = tuple[tuple[int, ...], ...]


class _Deal(NamedTuple):
    """A start, by its ranks alone."""

    next_ranks: RankLists  # what may be played on each rank, and at 0, on an empty pile
    columns: RankLists  # each bottom to top
    top: int  # the rank to play on
    stock: tuple[int, ...]


def supports(rules: Rules) -> bool:
    """Need one pile that takes every column's top card by rank alone, and nothing else."""
    targets = [pile for pile in rules.piles if pile.sources or pile.dealers]
    if len(targets) != 1 or not features_used(rules) <= FEATURES:
        return False
    (home,) = targets
    stock = {rules.stock.index} if rules.stock else set()
    return (
        home.sources == set(rules.goal.piles)
        and home.dealers == stock
        and not home.sources & stock
        and home.rule.build.suit == "any"
    )


def _find_home(rules: Rules) -> Pile:
    return next(pile for pile in rules.piles if pile.sources)


@cached_on_owner
def _list_next_ranks(rules: Rules) -> RankLists:
    home, suit = _find_home(rules), rules.deck.faces[: rules.deck.ranks]
    return tuple(
        tuple(card.rank for card in suit if not landing_objection(rules, home, top, card))
        for top in (None, *suit)
    )


def _encode_deal(rules: Rules, start: Position) -> _Deal:
    ranks = [tuple(card.rank for card in cards) for cards in start]
    home = ranks[_find_home(rules).index]
    columns = tuple(ranks[index] for index in rules.goal.piles)
    stock = ranks[rules.stock.index] if rules.stock else ()
    return _Deal(_list_next_ranks(rules), columns, home[-1] if home else 0, stock)


def solve(rules: Rules, start: Position, bound: int) -> Outcome:
    deal, visited = _encode_deal(rules, start), 0
    played = _play_without_peeking(deal) if deal.stock else None
    no_peek = played is not None or not deal.stock
    if played is None:
        played, visited = _depth_first_search(deal, bound)
    if played is None:
        return Outcome(Verdict.UNKNOWN if visited >= bound else Verdict.UNSOLVABLE, visited=visited)
    shortest = DRAW not in played  # every other move clears a card
    return Outcome(Verdict.SOLVED, _make_key(rules, start, played), shortest, no_peek, visited)


def quick_solve(rules: Rules, start: Position, bound: int) -> Outcome:
    """Solve without hindsight: where there is a stock, by the fixed strategy alone."""
    return solve(rules, start, 0 if rules.stock else bound // QUICK_DIVISOR)


def _make_key(rules: Rules, start: Position, played: list[int]) -> Key:
    piles, home, moves = [list(cards) for cards in start], _find_home(rules), []
    for column in played:
        source = rules.stock.index if rules.stock and column == DRAW else rules.goal.piles[column]
        moves.append(Move((piles[source].pop(),), source, home.index))
    return tuple(moves)


def _play_without_peeking(deal: _Deal) -> list[int] | None:
    """Play the fixed strategy, which is shown no more of the stock than the card just turned."""
    columns = [list(column) for column in deal.columns]
    played: list[int] = []
    for top in deal.top, *reversed(deal.stock):
        for index in _choose_chain(deal.next_ranks, columns, top):
            columns[index].pop()
            played.append(index)
        if not any(columns):
            return played
        played.append(DRAW)
    return None


def _choose_chain(next_ranks: RankLists, columns: list[list[int]], top: int) -> list[int]:
    """Choose the chain that leaves the fewest, shortest and most varied columns."""
    # The end ranks of a game that does not wrap have one neighbour, so they are harder to clear.
    rank_costs = [24 if len(neighbours) < 2 else 12 for neighbours in next_ranks]
    waiting = [([len(column) for column in columns], top, list[int]())]
    chains: list[tuple[int, list[int]]] = []  # each after its cost
    while waiting and len(chains) < LOOKAHEAD:
        heights, top, chain = waiting.pop()
        cost, helpful_draws = 0, set[int]()
        for index, height in enumerate(heights):
            if not height:
                continue
            rank = columns[index][height - 1]
            cost += height * height + sum(rank_costs[left] for left in columns[index][:height])
            helpful_draws.update(next_ranks[rank])
            if rank in next_ranks[top]:
                lowered = [*heights[:index], height - 1, *heights[index + 1 :]]
                waiting.append((lowered, rank, [*chain, index]))
        chains.append((cost - 2 * len(helpful_draws), chain))
    return min(chains)[1]


def _depth_first_search(deal: _Deal, bound: int) -> tuple[list[int] | None, int]:
    """Give the columns played in a win, if one is found, and the count of positions visited."""
    next_ranks, columns, top, stock = deal
    ranks = range(len(next_ranks))
    # A position is one integer: the top rank, then a digit for the cards gone from each pile.
    place_values = [16]
    for column in columns:
        place_values.append(place_values[-1] * (len(column) + 1))
    # These are changed in place by each move, and changed back when it fails.
    heights = [len(column) for column in columns]
    in_columns = [sum(column.count(rank) for column in columns) for rank in ranks]
    # How many more cards each rank could yet be played on than it has cards to play.
    slack = [-count for count in in_columns]
    for rank in top, *stock, *(rank for column in columns for rank in column):
        for neighbour in next_ranks[rank]:
            slack[neighbour] += 1
    columns_by_top: list[list[int]] = [[] for _ in ranks]
    for index, column in enumerate(columns):
        columns_by_top[column[-1] if column else 0].append(index)
    played: list[int] = []
    seen: set[int] = set()

    def can_win(gone: int, top: int, cards_left: int, stock_left: int) -> bool:
        if not cards_left:
            return True
        if gone + top in seen or len(seen) >= bound:
            return False
        seen.add(gone + top)
        if len(seen) % POLL_EVERY == 0:
            progress.poll()
        # Any move covers the top card. A rank that cannot spare it must be played now.
        playable, lacking = next_ranks[top], 0
        for rank in next_ranks[top]:
            slack[rank] -= 1
            if slack[rank] < 0:
                playable, lacking = (rank,), lacking - slack[rank]
        options = []
        for rank in playable if lacking < 2 else ():
            for index in columns_by_top[rank]:
                if gone + place_values[index] + rank not in seen:
                    options.append((heights[index], in_columns[rank], index, rank))
        options.sort(reverse=True)  # the tallest column first, and then the commonest rank
        for height, _, index, rank in options:
            uncovered = columns[index][height - 2] if height > 1 else 0
            in_columns[rank] -= 1
            slack[rank] += 1
            heights[index] -= 1
            columns_by_top[rank].remove(index)
            columns_by_top[uncovered].append(index)
            played.append(index)
            if can_win(gone + place_values[index], rank, cards_left - 1, stock_left):
                return True
            played.pop()
            columns_by_top[uncovered].remove(index)
            columns_by_top[rank].append(index)
            heights[index] += 1
            slack[rank] -= 1
            in_columns[rank] += 1
        if stock_left and not lacking:
            played.append(DRAW)
            if can_win(gone + place_values[-1], stock[stock_left - 1], cards_left, stock_left - 1):
                return True
            played.pop()
        for rank in next_ranks[top]:
            slack[rank] += 1
        return False

    is_solved = can_win(0, top, sum(heights), len(stock))
    return played if is_solved else None, len(seen)


def simple_games(rules: Rules, start: Position, chances: Iterable[Random]) -> Iterator[float]:
    """Play any card that fits, and draw when none does. Give each game's share of cards cleared."""
    deal = _encode_deal(rules, start)
    for chance in chances:
        columns = [list(column) for column in deal.columns]
        for top in deal.top, *reversed(deal.stock):
            while fitting := [c for c in columns if c and c[-1] in deal.next_ranks[top]]:
                top = fitting[int(chance.random() * len(fitting))].pop()
        yield _share_cleared(deal, sum(map(len, columns)))


def tips_games(rules: Rules, start: Position, chances: Iterable[Random]) -> Iterator[float]:
    """Open with an ace or a king if one fits, play the longest chain, and then draw."""
    if not rules.stock:  # the longest chain would be the whole solution
        yield from simple_games(rules, start, chances)
        return
    deal = _encode_deal(rules, start)
    for chance in chances:
        columns = deal.columns
        for top in deal.top, *reversed(deal.stock):
            _, options = _find_longest_chains(deal.next_ranks, columns, top, ends_first=True)
            columns = options[int(chance.random() * len(options))]
        yield _share_cleared(deal, sum(map(len, columns)))


def _share_cleared(deal: _Deal, cards_left: int) -> float:
    return 1 - cards_left / max(1, sum(map(len, deal.columns)))


@lru_cache(maxsize=20_000)  # a deal's trial games meet mostly the same positions
def _find_longest_chains(
    next_ranks: RankLists, columns: RankLists, top: int, ends_first: bool = False
) -> tuple[int, tuple[RankLists, ...]]:
    """Give the length of the longest chain, and the columns that each such chain leaves."""
    fitting = [n for n, column in enumerate(columns) if column and column[-1] in next_ranks[top]]
    if ends_first:
        fitting = [n for n in fitting if len(next_ranks[columns[n][-1]]) < 2] or fitting
    longest, results = 0, [columns]
    for index in fitting:
        shorter = (*columns[:index], columns[index][:-1], *columns[index + 1 :])
        length, endings = _find_longest_chains(next_ranks, shorter, columns[index][-1])
        if length + 1 > longest:
            longest, results = length + 1, []
        if length + 1 == longest:
            results += endings
    return longest, tuple(dict.fromkeys(results))
