"""Solve games that park a hidden stock on waste piles until the foundations want it.

Exact search does not reach these, so whole games are played out instead.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from operator import itemgetter
from random import Random
from typing import NamedTuple

from kitgen.families.cards.model import Move, Pile, Position, Rules
from kitgen.families.cards.rules.building import landing_objection
from kitgen.families.cards.solvers.features import features
from kitgen.families.cards.solvers.parking_strategy import Foundations, Sight, Weights, choose_pile
from kitgen.progress import Progress
from kitgen.puzzle.caching import cached_on_owner
from kitgen.puzzle.deal import Outcome, Verdict

FEATURES = {
    "deal",
    "pinned",
    "sources",
    "empty",
    "suits",
    "hidden",
    "refill",
    "compulsory",
    "goal.empty",
}
EFFORT = 40  # a position here costs about this many of a depth-first search's
EMPTY = -1  # in place of a top card

Strategy = Callable[[Sight, int], int]  # from the table and the card turned, the pile to cover
_Played = list[tuple[int, int, int]]  # card, source pile, target pile


def _split(rules: Rules) -> tuple[list[Pile], list[Pile]]:
    face_up = [pile for pile in rules.piles if not pile.rule.hidden]
    return [p for p in face_up if not p.suit], [p for p in face_up if p.suit]


def _chain(rules: Rules, home: Pile) -> tuple[int, ...]:
    """List the cards that a foundation takes, for as long as each has only one successor."""
    chain: list[int] = []
    faces = rules.deck.faces
    while len(chain) < rules.deck.ranks:
        top = faces[chain[-1]] if chain else None
        fitting = [
            code for code, card in enumerate(faces) if not landing_objection(rules, home, top, card)
        ]
        if len(fitting) != 1:
            break
        chain += fitting
    return tuple(chain)


def supports(rules: Rules) -> bool:
    """Need waste piles fed only by the stock, and one fixed chain for each suit of each deck."""
    waste, homes = _split(rules)
    if not (rules.stock and waste and features(rules) <= FEATURES):
        return False
    stock = rules.stock.index
    feeders = {stock, *(pile.index for pile in waste)}
    chains = [_chain(rules, home) for home in homes]
    return (
        set(rules.goal.piles) == feeders
        and all(pile.refill in (None, stock) for pile in rules.piles)
        and all(pile.sources == {stock} and not pile.rule.compulsory for pile in waste)
        and all(p.rule.build.rank == p.rule.build.suit == p.rule.empty == "any" for p in waste)
        and all(home.sources == feeders for home in homes)
        and all(len(chain) == rules.deck.ranks for chain in chains)
        and sorted(code for chain in chains for code in chain)
        == sorted(list(range(len(rules.deck.faces))) * rules.deck.copies)
    )


@dataclass(frozen=True)
class _Game:
    foundations: Foundations
    waste: list[int]
    refills: list[bool]  # by waste pile
    homes: list[int]
    stock: int
    # For each suit: its cards, how to pick out its foundations, and its distances by their heights.
    suits: list[tuple[range, Callable[[list[int]], object], dict[object, list[int]]]]


@cached_on_owner
def _game(rules: Rules) -> _Game:
    assert rules.stock
    waste, homes = _split(rules)
    chains = tuple(_chain(rules, home) for home in homes)
    places = tuple(
        tuple((home, chain.index(code)) for home, chain in enumerate(chains) if code in chain)
        for code in range(len(rules.deck.faces))
    )
    ranks = rules.deck.ranks
    suits = (range(first, first + ranks) for first in range(0, len(places), ranks))
    return _Game(
        Foundations(chains, places),
        [pile.index for pile in waste],
        [pile.refill is not None for pile in waste],
        [home.index for home in homes],
        rules.stock.index,
        [(s, itemgetter(*(home for home, _ in places[s[0]])), {}) for s in suits],
    )


def play_out(rules: Rules, start: Position, strategy: Strategy) -> tuple[_Played, int]:
    """Deal one game for a strategy, and give its moves and the cards left over.

    Only this function holds the stock. Cards go to the foundations whenever they can.
    """
    game = _game(rules)
    chains, places, codes = game.foundations.chains, game.foundations.homes, rules.deck.codes
    stock = [codes[card] for card in start[game.stock]]
    piles = [[codes[card] for card in start[index]] for index in game.waste]
    heights = [len(start[index]) for index in game.homes]
    tops, unseen = [pile[-1] if pile else EMPTY for pile in piles], [0] * len(codes)
    for code in stock:
        unseen[code] += 1
    sight = Sight(piles, heights, unseen)
    wanted = {chain[h] for chain, h in zip(chains, heights, strict=True) if h < len(chain)}
    played: _Played = []

    def send_home(card: int, source: int) -> None:
        takers = [home for home, depth in places[card] if heights[home] == depth]
        home = takers[0]
        heights[home] = height = heights[home] + 1
        if len(takers) == 1:
            wanted.remove(card)
        wanted.update(chains[home][height : height + 1])
        played.append((card, source, game.homes[home]))

    while True:
        while not wanted.isdisjoint(tops):
            # Of the cards that can go, take the one that buries most.
            depth = 0
            for place, top in enumerate(tops):
                if top in wanted and len(piles[place]) > depth:
                    index, depth = place, len(piles[place])
            pile = piles[index]
            send_home(pile.pop(), game.waste[index])
            if stock and not pile and game.refills[index]:
                pile.append(stock.pop())
                unseen[pile[-1]] -= 1
            tops[index] = pile[-1] if pile else EMPTY
        while stock:
            card = stock.pop()
            unseen[card] -= 1
            if card in wanted:
                send_home(card, game.stock)
                break
            index = tops.index(EMPTY) if EMPTY in tops else strategy(sight, card)
            piles[index].append(card)
            tops[index] = card
            played.append((card, game.stock, game.waste[index]))
        else:
            return played, sum(map(len, piles))


def solve(rules: Rules, start: Position, bound: int, progress: Progress) -> Outcome:
    """Play the fixed strategy once; if it loses, play again with its weights shaken."""
    foundations = _game(rules).foundations
    weights, visited, attempt = Weights(), 0, 0
    while True:
        played, left = play_out(rules, start, partial(choose_pile, foundations, weights=weights))
        visited += len(played) + 1
        if not left:
            key = tuple(Move((rules.deck.faces[card],), a, b) for card, a, b in played)
            # With nothing buried by choice, every move sends a card home, and none can be spared.
            shortest = not start[_game(rules).stock]
            return Outcome(Verdict.SOLVED, key, shortest, no_peek=not attempt, visited=visited)
        if visited >= bound // EFFORT:
            return Outcome(Verdict.UNKNOWN, visited=visited)
        progress.poll()
        attempt += 1
        chance = Random(attempt)
        weights = Weights(*(int(w * (2.5 * chance.random() - 0.25)) for w in Weights()))


def quick_solve(rules: Rules, start: Position, bound: int, progress: Progress) -> Outcome:
    """Play the fixed strategy alone, which uses no hindsight."""
    return solve(rules, start, 0, progress)


class Habits(NamedTuple):
    """What a careful beginner weighs. Those that measurably help are the rules sheet's tips."""

    cover_later: int = 1
    cover_twin: int = 10
    avoid_own_suit: int = 10
    keep_piles_short: int = 2


def _distances(game: _Game, heights: list[int]) -> list[int]:
    """Give each card's steps from its nearest foundation, added to those from its furthest."""
    found = []
    for suit, heights_of, known in game.suits:
        if (own := heights_of(heights)) not in known:
            places = game.foundations.homes
            steps = ([d - heights[h] for h, d in places[face] if d >= heights[h]] for face in suit)
            known[own] = [min(s) + max(s) if s else 0 for s in steps]
        found += known[own]
    return found


@cached_on_owner
def _cover_costs(rules: Rules, habits: Habits) -> tuple[list[list[int]], list[list[int]]]:
    """Price laying one card on another: by the two distances, and by the two faces."""
    ranks, faces = rules.deck.ranks, range(len(rules.deck.faces))
    distances = range(2 * ranks)

    def by_distance(gap: int) -> int:
        return habits.cover_later * (gap if gap > 0 else -3 * gap)

    def by_face(card: int, top: int) -> int:
        if top == card:
            return -habits.cover_twin
        return habits.avoid_own_suit if top // ranks == card // ranks else 0

    return (
        [[by_distance(top - own) for top in distances] for own in distances],
        [[by_face(card, top) for top in faces] for card in faces],
    )


def beginner(rules: Rules, habits: Habits, chance: Random) -> Strategy:
    """Look only at top cards, count only how far each is from its foundations, and waver a bit."""
    game, (by_distances, by_faces) = _game(rules), _cover_costs(rules, habits)
    per_card, waver = habits.keep_piles_short, chance.random

    def choose(sight: Sight, card: int) -> int:
        distances = _distances(game, sight.heights)
        by_distance, by_face = by_distances[distances[card]], by_faces[card]
        costs = [
            by_distance[distances[pile[-1]]]
            + per_card * len(pile)
            + 6 * waver()
            + by_face[pile[-1]]
            for pile in sight.piles
        ]
        return costs.index(min(costs))

    return choose


def simple_games(rules: Rules, start: Position, chances: Iterable[Random]) -> Iterator[float]:
    for chance in chances:
        _, left = play_out(rules, start, beginner(rules, Habits(), chance))
        yield 1 - left / len(rules.deck.cards)


tips_games = simple_games
