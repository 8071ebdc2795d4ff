"""Choose which pile to cover in a game like Colorado, from what a player can see.

Everything is whole numbers, so the choice is the same on every machine.
"""

from heapq import heappop, heappush, heapreplace
from typing import NamedTuple

# How long a foundation expects to wait for a card: on the table, or by copies still unseen.
_SEEN_WAIT, _LAST_COPY_WAIT, _ANY_COPY_WAIT = 1, 4, 3


class Foundations(NamedTuple):
    sequences: tuple[tuple[int, ...], ...]  # by foundation: its cards in the order needed
    slots: tuple[tuple[tuple[int, int], ...], ...]  # by card: each foundation, and its depth there


class Table(NamedTuple):
    """What lies face up. It says which cards are unseen, and nothing of their order."""

    piles: list[list[int]]  # the waste piles
    heights: list[int]  # by foundation
    unseen: list[int]  # by card: its copies in the stock


class Weights(NamedTuple):
    """The cost of each feature of covering a pile; fitted by self-play on random shuffles."""

    delays_top: int = 171  # the card is forecast to leave after the one it covers
    delays_pile: int = 94  # the same, summed over the pile
    sooner_top: int = 369  # the first copy of the covered card is needed before this card
    blocks_outright: int = 302  # some card beneath is needed, at the latest, before this one can go
    blocks_late: int = 78  # taking each card's latest slot, summed over the pile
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
    slot_times: list[list[int]]  # by foundation and depth: when that slot is filled
    card_times: list[list[int]]  # by pile and depth: when that card leaves
    stuck: int  # cards that never leave, even if every unseen card comes when wanted


def _forecast(foundations: Foundations, table: Table, piles: list[list[int]]) -> Forecast:
    """Simulate the foundations taking table cards as they come free, and unseen cards on demand."""
    sequences, heights, unseen = foundations.sequences, table.heights[:], table.unseen[:]
    length = len(sequences[0])
    cards_left = [len(pile) for pile in piles]
    piles_by_top: dict[int, list[int]] = {}
    for index, pile in enumerate(piles):
        if pile:
            piles_by_top.setdefault(pile[-1], []).append(index)
    slot_times = [[0] * length for _ in sequences]
    card_times = [[0] * len(pile) for pile in piles]
    blocked: dict[int, list[int]] = {}  # foundations, by the buried card that they wait for
    queue = [(0, home) for home, height in enumerate(heights) if height < length]
    now = 0
    while queue:
        now, home = queue[0]
        height = heights[home]
        card = sequences[home][height]
        unblocked = None
        if holders := piles_by_top.get(card):
            index = holders.pop(0)
            depth = cards_left[index] = cards_left[index] - 1
            card_times[index][depth] = now
            if depth:
                uncovered = piles[index][depth - 1]
                piles_by_top.setdefault(uncovered, []).append(index)
                unblocked = blocked.pop(uncovered, None)
            wait = _SEEN_WAIT
        elif unseen[card]:
            wait = _ANY_COPY_WAIT if unseen[card] > 1 else _LAST_COPY_WAIT
            unseen[card] -= 1
        else:
            heappop(queue)
            blocked.setdefault(card, []).append(home)
            continue
        slot_times[home][height] = now
        heights[home] = height + 1
        if height + 1 < length:
            heapreplace(queue, (now + wait, home))
        else:
            heappop(queue)
        for other in unblocked or ():
            heappush(queue, (now, other))
    never = now + 10
    for times, count in zip(card_times, cards_left, strict=True):
        times[:count] = [never] * count
    for times, height in zip(slot_times, heights, strict=True):
        times[height:] = [never] * (length - height)
    return Forecast(slot_times, card_times, sum(cards_left))


def _scale_time(time: int) -> int:
    """Scale a wait to 0-1000. The stock runs out, so long waits differ less than short ones."""
    return 1000 * time // (time + 20)


def choose_pile(foundations: Foundations, weights: Weights, table: Table, card: int) -> int:
    """Cover the cheapest pile that leaves no more cards stuck than there already are."""
    piles = table.piles
    forecast = _forecast(foundations, table, [*piles, [card]])
    costs = _price_piles(foundations, weights, table, card, forecast)
    cheapest_first = sorted(range(len(piles)), key=costs.__getitem__)
    for index in cheapest_first:
        trial = [*piles[:index], [*piles[index], card], *piles[index + 1 :]]
        if _forecast(foundations, table, trial).stuck <= forecast.stuck:
            return index
    return cheapest_first[0]


def _price_piles(
    foundations: Foundations, weights: Weights, table: Table, card: int, forecast: Forecast
) -> list[int]:
    """Give the cost of laying the card on each pile."""
    heights, slots_by_card, slot_times = table.heights, foundations.slots, forecast.slot_times

    def list_open_slots(face: int) -> list[tuple[int, int, int]]:
        """List when and where a card is still needed, soonest first."""
        slots = [
            (_scale_time(slot_times[home][depth]), home, depth)
            for home, depth in slots_by_card[face]
            if depth >= heights[home]
        ]
        slots.sort()
        return slots

    own_slots = list_open_slots(card)
    (soonest, home, depth), latest = own_slots[0], own_slots[-1][0]
    leaves_at = _scale_time(forecast.card_times[-1][0])
    earlier_cards = foundations.sequences[home][heights[home] : depth]
    later_cards = foundations.sequences[home][depth + 1 :]
    costs = []
    for pile, times in zip(table.piles, forecast.card_times, strict=False):
        cost, above_mate = 0, False
        deadline = 1000  # by when some card of the pile is needed, at the latest
        for face, time in zip(pile, times, strict=True):
            slots = list_open_slots(face)
            last = slots[-1][0]
            delay = max(0, leaves_at - _scale_time(time))
            deadline = min(deadline, last)
            above_mate = above_mate or (len(slots) > 1 and face in earlier_cards)
            cost += weights.delays_pile * delay + weights.blocks_late * max(0, latest - last)
        # The loop leaves `face`, `slots`, `last` and `delay` describing the top card.
        cost += (
            weights.delays_top * delay
            + weights.sooner_top * max(0, soonest - slots[0][0])
            + weights.blocks_outright * max(0, soonest - deadline)
            + weights.twin_may_help * bool(table.unseen[card]) * max(0, latest - deadline)
            + weights.wastes_room * max(0, deadline - latest)
            + weights.top_is_late * last
            + weights.pile_is_late * deadline
        )
        cost += 1000 * (
            weights.lone_card * (len(pile) == 1)
            + weights.depth * len(pile)
            + weights.covers_unseen_twin * bool(table.unseen[face])
            + weights.covers_own_twin * (face == card)
            + weights.above_earlier_suit_mate * above_mate
            + weights.on_later_suit_mate * (face in later_cards)
        )
        costs.append(cost)
    return costs
