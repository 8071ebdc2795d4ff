"""Choose which pile to cover in a foundation game, from what a player can see.

Everything is whole numbers, so the choice is the same on every machine.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from heapq import heappop, heappush, heapreplace
from typing import NamedTuple

# How long a foundation expects to wait for a card: on the table, or by copies still unseen.
_SEEN_WAIT, _LAST_COPY_WAIT, _ANY_COPY_WAIT = 1, 4, 3


@dataclass(frozen=True)
class Foundations:
    chains: tuple[tuple[int, ...], ...]  # by foundation: its cards in the order needed
    homes: tuple[tuple[tuple[int, int], ...], ...]  # by card: each foundation, and its depth there


@dataclass(frozen=True)
class Sight:
    """The face-up table. It says which cards are unseen, and nothing of their order."""

    piles: list[list[int]]
    heights: list[int]
    unseen: list[int]


class Weights(NamedTuple):
    """The cost of each feature of covering a pile; fitted by self-play on random shuffles."""

    delays_top: int = 171  # the card is forecast to leave after the one it covers
    delays_pile: int = 94  # the same, summed over the pile
    sooner_top: int = 369  # the first copy of the covered card is needed before this card
    blocks_outright: int = 302  # some card beneath is needed, at the latest, before this one can go
    blocks_late: int = 78  # taking the later place for each card, summed over the pile
    twin_may_help: int = -79  # such a block matters less while this card's twin is unseen
    wastes_room: int = 110  # the pile could have held a later card
    top_is_late: int = 108
    pile_is_late: int = 25
    lone_card: int = -30
    depth: int = 3
    covers_unseen_twin: int = 32
    covers_own_twin: int = -152
    above_earlier_suit_mate: int = 49
    on_later_suit_mate: int = 68


class Forecast(NamedTuple):
    slots: list[list[int]]  # by foundation and depth: when that place is reached
    cards: list[list[int]]  # by pile and depth: when that card leaves
    stuck: int  # cards that never leave, even if every unseen card comes when wanted


def forecast(game: Foundations, sight: Sight, piles: Sequence[Sequence[int]]) -> Forecast:
    """Let the foundations race, taking table cards as they come free and unseen cards on demand."""
    chains, heights, unseen = game.chains, sight.heights[:], sight.unseen[:]
    length = len(chains[0])
    left = [len(pile) for pile in piles]
    free: dict[int, list[int]] = {}
    for index, pile in enumerate(piles):
        if pile:
            free.setdefault(pile[-1], []).append(index)
    slots = [[0] * length for _ in chains]
    cards = [[0] * len(pile) for pile in piles]
    waiting: dict[int, list[int]] = {}
    queue = [(0, home) for home, height in enumerate(heights) if height < length]
    now = 0
    while queue:
        now, home = queue[0]
        height = heights[home]
        card = chains[home][height]
        woken = None
        if holders := free.get(card):
            index = holders.pop(0)
            depth = left[index] = left[index] - 1
            cards[index][depth] = now
            if depth:
                uncovered = piles[index][depth - 1]
                free.setdefault(uncovered, []).append(index)
                woken = waiting.pop(uncovered, None)
            wait = _SEEN_WAIT
        elif unseen[card]:
            wait = _ANY_COPY_WAIT if unseen[card] > 1 else _LAST_COPY_WAIT
            unseen[card] -= 1
        else:
            waiting.setdefault(card, []).append(heappop(queue)[1])
            continue
        slots[home][height] = now
        heights[home] = height + 1
        if height + 1 < length:
            heapreplace(queue, (now + wait, home))
        else:
            heappop(queue)
        for other in woken or ():
            heappush(queue, (now, other))
    never = now + 10
    for times, count in zip(cards, left, strict=True):
        times[:count] = [never] * count
    for times, height in zip(slots, heights, strict=True):
        times[height:] = [never] * (length - height)
    return Forecast(slots, cards, sum(left))


def _lateness(time: int) -> int:
    """Scale a wait to 0-1000. The stock runs out, so long waits differ less than short ones."""
    return 1000 * time // (time + 20)


def choose_pile(game: Foundations, sight: Sight, card: int, weights: Weights) -> int:
    """Cover the cheapest pile that leaves no more cards stuck than there already are."""
    piles = sight.piles
    ahead = forecast(game, sight, [*piles, [card]])
    costs = _costs(game, sight, card, ahead, weights)
    ranked = sorted(range(len(piles)), key=costs.__getitem__)
    for index in ranked:
        trial = [*piles[:index], [*piles[index], card], *piles[index + 1 :]]
        if forecast(game, sight, trial).stuck <= ahead.stuck:
            return index
    return ranked[0]


def _costs(game: Foundations, sight: Sight, card: int, ahead: Forecast, w: Weights) -> list[int]:
    def places(face: int) -> list[tuple[int, int, int]]:
        """List the places still open to a card, soonest first."""
        open_places = [
            (_lateness(ahead.slots[home][depth]), home, depth)
            for home, depth in game.homes[face]
            if depth >= sight.heights[home]
        ]
        open_places.sort()
        return open_places

    own = places(card)
    (soonest, home, depth), latest = own[0], own[-1][0]
    leaves = _lateness(ahead.cards[-1][0])
    earlier = game.chains[home][sight.heights[home] : depth]
    later = game.chains[home][depth + 1 :]
    costs = []
    for pile, times in zip(sight.piles, ahead.cards, strict=False):
        cost, room, above_mate = 0, 1000, False
        for face, time in zip(pile, times, strict=True):
            theirs = places(face)
            last = theirs[-1][0]
            delay = max(0, leaves - _lateness(time))
            room = min(room, last)
            above_mate = above_mate or (len(theirs) > 1 and face in earlier)
            cost += w.delays_pile * delay + w.blocks_late * max(0, latest - last)
        # The loop leaves `face`, `theirs`, `last` and `delay` describing the top card.
        cost += (
            w.delays_top * delay
            + w.sooner_top * max(0, soonest - theirs[0][0])
            + w.blocks_outright * max(0, soonest - room)
            + w.twin_may_help * bool(sight.unseen[card]) * max(0, latest - room)
            + w.wastes_room * max(0, room - latest)
            + w.top_is_late * last
            + w.pile_is_late * room
        )
        cost += 1000 * (
            w.lone_card * (len(pile) == 1)
            + w.depth * len(pile)
            + w.covers_unseen_twin * bool(sight.unseen[face])
            + w.covers_own_twin * (face == card)
            + w.above_earlier_suit_mate * above_mate
            + w.on_later_suit_mate * (face in later)
        )
        costs.append(cost)
    return costs
