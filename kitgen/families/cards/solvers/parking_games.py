"""Solve games like Colorado, which park a stock on waste piles until the foundations want it.

They are too large to search, so whole games are played out instead.
"""

from bisect import insort
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import product
from operator import itemgetter
from random import Random
from typing import NamedTuple

from kitgen import progress
from kitgen.puzzle.caching import cached_on_owner
from kitgen.puzzle.deal import Outcome, Verdict
from ..model import Move, Pile, Position, Rules
from ..rules.building import landing_objection
from ..rules.pile_roles import features_used, takes_anything
from .parking_strategy import (
    TURNED,
    Foundations,
    HomeMove,
    Table,
    Weights,
    choose_home_move,
    choose_pile,
)

FEATURES = {"deal", "pinned", "sources", "empty", "suits", "hidden", "refill", "compulsory"}
EFFORT = 40  # a position here costs about this many of a depth-first search's
EMPTY = -1  # in place of a top card

Strategy = Callable[[Table, int], int]  # from the table and the card turned, the pile to cover
TieBreak = Callable[[Table, list[HomeMove]], HomeMove]  # among the ways to send one card home


def _split_piles(rules: Rules) -> tuple[list[Pile], list[Pile]]:
    """Give the waste piles, and the foundations."""
    face_up = [pile for pile in rules.piles if not pile.rule.hidden]
    return [pile for pile in face_up if not pile.suit], [pile for pile in face_up if pile.suit]


def _list_cards_taken(rules: Rules, home: Pile) -> tuple[int, ...]:
    """List the cards that a foundation takes, for as long as each has only one successor."""
    sequence, top = list[int](), None
    while len(sequence) < rules.deck.ranks:
        fitting = [c for c in rules.deck.faces if not landing_objection(rules, home, top, c)]
        if len(fitting) != 1:
            break
        top = fitting[0]
        sequence.append(rules.deck.codes[top])
    return tuple(sequence)


def supports(rules: Rules) -> bool:
    """Need waste piles fed only by the stock, and foundations with one place for each card."""
    waste, homes = _split_piles(rules)
    if not (rules.stock and waste and features_used(rules) <= FEATURES | {"goal.empty"}):
        return False
    deck, stock = rules.deck, rules.stock.index
    feeders = {stock, *(pile.index for pile in waste)}
    sequences = [_list_cards_taken(rules, home) for home in homes]
    cards_taken = [card for sequence in sequences for card in sequence]
    return (
        set(rules.goal.piles) == feeders
        and all(pile.refill in (None, stock) for pile in rules.piles)
        and all(pile.sources == {stock} and not pile.rule.compulsory for pile in waste)
        and all(takes_anything(pile) for pile in waste)
        and all(home.sources == feeders for home in homes)
        and all(len(sequence) == deck.ranks for sequence in sequences)
        and sorted(cards_taken) == sorted(deck.codes[card] for card in deck.cards)
    )


@cached_on_owner
def encode_foundations(rules: Rules) -> Foundations:
    sequences = tuple(_list_cards_taken(rules, home) for home in _split_piles(rules)[1])
    slots = tuple(
        tuple((home, cards.index(card)) for home, cards in enumerate(sequences) if card in cards)
        for card in rules.deck.codes.values()
    )
    by_suit = sorted(range(len(sequences)), key=lambda home: min(sequences[home]))
    return Foundations(sequences, slots, by_suit)


def play_out(
    rules: Rules, start: Position, strategy: Strategy, tie_break: TieBreak | None = None
) -> tuple[list[tuple[int, int, int]], int]:
    """Play one game. Give each move as a card, a source and a target, and count the cards left.

    Only this function holds the stock. Cards go to the foundations whenever they can.
    Without a tie-break, a card goes from its tallest pile to the first foundation that wants it.
    """
    assert rules.stock
    (waste, homes), (sequences, _, _) = _split_piles(rules), encode_foundations(rules)
    codes, stock_index = rules.deck.codes, rules.stock.index
    stock = [codes[card] for card in start[stock_index]]
    piles = [[codes[card] for card in start[pile.index]] for pile in waste]
    heights = [len(start[home.index]) for home in homes]
    tops, unseen = [pile[-1] if pile else EMPTY for pile in piles], [0] * len(codes)
    for card in stock:
        unseen[card] += 1
    table = Table(piles, heights, unseen)
    wanted: dict[int, list[int]] = {}  # by card: the foundations that it fits now, in order
    for home, (cards, height) in enumerate(zip(sequences, heights, strict=True)):
        if height < len(cards):
            wanted.setdefault(cards[height], []).append(home)
    sources, targets = [pile.index for pile in waste], [home.index for home in homes]
    length, played = rules.deck.ranks, []

    def send_home(card: int, index: int) -> int:
        """Play the card, or its twin if the tie-break prefers, and give the pile that it left."""
        takers = wanted.pop(card)
        home = takers[0]
        if tie_break:
            places = [TURNED] if index == TURNED else [n for n, c in enumerate(tops) if c == card]
            if len(moves := list(product(places, takers))) > 1:
                index, home = tie_break(table, moves)
        if len(takers) > 1:
            wanted[card] = [other for other in takers if other != home]
        heights[home] = height = heights[home] + 1
        if height < length:
            insort(wanted.setdefault(sequences[home][height], []), home)
        played.append((card, stock_index if index == TURNED else sources[index], targets[home]))
        return index

    while True:
        while not wanted.keys().isdisjoint(tops):
            # Of the cards that can go, take the one that buries most.
            depth = 0
            for place, top in enumerate(tops):
                if top in wanted and len(piles[place]) > depth:
                    index, depth = place, len(piles[place])
            index = send_home(tops[index], index)
            pile = piles[index]
            pile.pop()
            if stock and not pile and waste[index].refill is not None:
                pile.append(stock.pop())
                unseen[pile[-1]] -= 1
            tops[index] = pile[-1] if pile else EMPTY
        while stock:
            card = stock.pop()
            unseen[card] -= 1
            if card in wanted:
                send_home(card, TURNED)
                break
            index = tops.index(EMPTY) if EMPTY in tops else strategy(table, card)
            piles[index].append(card)
            tops[index] = card
            played.append((card, stock_index, sources[index]))
        else:
            return played, sum(map(len, piles))


def play_by_forecast(
    rules: Rules, start: Position, weights: Weights
) -> tuple[list[tuple[int, int, int]], int]:
    """Play one game as `play_out` does, making every choice by forecast."""
    foundations = encode_foundations(rules)
    strategy = partial(choose_pile, foundations, weights)
    return play_out(rules, start, strategy, partial(choose_home_move, foundations))


def solve(rules: Rules, start: Position, bound: int) -> Outcome:
    """Play the fixed strategy once; if it loses, play again with random weights."""
    assert rules.stock
    weights, visited, retries = Weights(), 0, 0
    while True:
        played, cards_left = play_by_forecast(rules, start, weights)
        visited += len(played) + 1
        if not cards_left:
            key = tuple(Move((rules.deck.faces[card],), a, b) for card, a, b in played)
            shortest = not start[rules.stock.index]  # every move then sends a card home
            return Outcome(Verdict.SOLVED, key, shortest, no_peek=not retries, visited=visited)
        if visited >= bound // EFFORT:
            return Outcome(Verdict.UNKNOWN, visited=visited)
        progress.poll()
        retries += 1
        chance = Random(retries)
        weights = Weights(*(int(weight * (2.5 * chance.random() - 0.25)) for weight in Weights()))


def quick_solve(rules: Rules, start: Position, bound: int) -> Outcome:
    """Play the fixed strategy alone, which uses no hindsight."""
    return solve(rules, start, 0)


class Habits(NamedTuple):
    """What a careful beginner weighs. Those that measurably help are the rules sheet's tips."""

    cover_later: int = 1
    cover_twin: int = 10
    avoid_own_suit: int = 10
    keep_piles_short: int = 2


@cached_on_owner
def make_beginner(rules: Rules, habits: Habits) -> Callable[[Random, Table, int], int]:
    """Make a strategy that weighs only the piles' sizes and top cards, with some random error."""
    ranks, slots = rules.deck.ranks, encode_foundations(rules).slots
    cards, distances = range(len(slots)), range(2 * ranks)
    # A suit's distances depend only on its own foundations' heights, so they are kept by those.
    suits = [
        (cards[first : first + ranks], itemgetter(*dict(slots[first])), dict[object, list[int]]())
        for first in cards[::ranks]
    ]

    def measure_distance(card: int, heights: list[int]) -> int:
        """Add a card's steps from its nearest foundation to those from its furthest."""
        steps = [depth - heights[home] for home, depth in slots[card] if depth >= heights[home]]
        return min(steps) + max(steps) if steps else 0

    def price_gap(gap: int) -> int:
        return habits.cover_later * (gap if gap > 0 else -3 * gap)

    def price_pair(card: int, top: int) -> int:
        if top == card:
            return -habits.cover_twin
        return habits.avoid_own_suit if top // ranks == card // ranks else 0

    gap_costs = [[price_gap(top - own) for top in distances] for own in distances]
    pair_costs = [[price_pair(card, top) for top in cards] for card in cards]

    def choose(chance: Random, table: Table, card: int) -> int:
        distance: list[int] = []  # by card
        for suit, own_heights, known in suits:
            if (heights := own_heights(table.heights)) not in known:
                known[heights] = [measure_distance(each, table.heights) for each in suit]
            distance += known[heights]
        by_gap, by_pair = gap_costs[distance[card]], pair_costs[card]
        per_card, error = habits.keep_piles_short, chance.random
        costs = [
            by_gap[distance[pile[-1]]] + per_card * len(pile) + 6 * error() + by_pair[pile[-1]]
            for pile in table.piles
        ]
        return costs.index(min(costs))

    return choose


def simple_games(rules: Rules, start: Position, chances: Iterable[Random]) -> Iterator[float]:
    for chance in chances:
        _, cards_left = play_out(rules, start, partial(make_beginner(rules, Habits()), chance))
        yield 1 - cards_left / len(rules.deck.cards)


tips_games = simple_games
