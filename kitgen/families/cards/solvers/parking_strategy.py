"""Choose the moves of a game like Colorado, from what a player can see.

Everything is whole numbers, so the choice is the same on every machine.
"""

from functools import cache
from heapq import heappop, heappush, heapreplace
from typing import NamedTuple

# How long a foundation expects to wait for a card: on the table, or by copies still unseen.
_SEEN_WAIT, _LAST_COPY_WAIT, _ANY_COPY_WAIT = 1, 6, 3
TURNED = -1  # in place of a waste pile, for the card just turned from the stock

HomeMove = tuple[int, int]  # a waste pile, and the foundation that takes its top card


class Foundations(NamedTuple):
    sequences: tuple[tuple[int, ...], ...]  # by foundation: its cards in the order needed
    slots: tuple[tuple[tuple[int, int], ...], ...]  # by card: each foundation, and its depth there
    by_suit: list[int]  # the foundations, with those of one suit side by side


class Table(NamedTuple):
    """What lies face up. It says which cards are unseen, and nothing of their order."""

    piles: list[list[int]]  # the waste piles
    heights: list[int]  # by foundation
    unseen: list[int]  # by card: its copies in the stock


class Weights(NamedTuple):
    """The cost of each feature of covering a pile; fitted by tools/fit_weights.py."""

    delays_pile: int = 594  # how much later the card leaves than each one beneath, summed
    sooner_top: int = 399  # the first copy of the covered card is needed before this card
    blocks_outright: int = 209  # some card beneath is needed, at the latest, before this one can go
    blocks_unless_twin: int = 86  # the same, if this card's unseen twin goes first
    top_is_late: int = 403  # a top card that is needed late is worth saving for a late card
    covers_unseen_twin: int = 36
    covers_own_twin: int = -358
    suit_mates: int = -19  # for each other card of this suit in the pile
    earlier_suit_mates: int = 95  # for each of those that a foundation needs before this card


class Forecast(NamedTuple):
    need_times: list[list[int]]  # by card: when each foundation takes it, soonest first
    card_times: list[list[int]]  # by pile and depth: when that card leaves


def _index_tops(foundations: Foundations, piles: list[list[int]]) -> list[list[int]]:
    """List, for each card, the piles that have it on top."""
    piles_by_top: list[list[int]] = [[] for _ in foundations.slots]
    for index, pile in enumerate(piles):
        if pile:
            piles_by_top[pile[-1]].append(index)
    return piles_by_top


def _forecast(foundations: Foundations, table: Table) -> Forecast:
    """Simulate the foundations taking table cards as they come free, and unseen cards on demand."""
    sequences, piles = foundations.sequences, table.piles
    heights, unseen, length = table.heights[:], table.unseen[:], len(sequences[0])
    cards_left = [len(pile) for pile in piles]
    piles_by_top = _index_tops(foundations, piles)
    need_times: list[list[int]] = [[] for _ in unseen]
    card_times = [[0] * len(pile) for pile in piles]
    blocked: dict[int, list[int]] = {}  # foundations, by the buried card that they wait for
    queue = [(0, home) for home, height in enumerate(heights) if height < length]
    now = 0
    while queue:
        now, home = queue[0]
        height = heights[home]
        card = sequences[home][height]
        unblocked = None
        if holders := piles_by_top[card]:
            index = holders.pop(0)
            depth = cards_left[index] = cards_left[index] - 1
            card_times[index][depth] = now
            if depth:
                uncovered = piles[index][depth - 1]
                piles_by_top[uncovered].append(index)
                unblocked = blocked.pop(uncovered, None)
            wait = _SEEN_WAIT
        elif unseen[card]:
            wait = _ANY_COPY_WAIT if unseen[card] > 1 else _LAST_COPY_WAIT
            unseen[card] -= 1
        else:
            heappop(queue)
            blocked.setdefault(card, []).append(home)
            continue
        need_times[card].append(now)
        heights[home] = height + 1
        if height + 1 < length:
            heapreplace(queue, (now + wait, home))
        else:
            heappop(queue)
        if unblocked:
            for other in unblocked:
                heappush(queue, (now, other))
    never = now + 10
    for times, count in zip(card_times, cards_left, strict=True):
        if count:
            times[:count] = [never] * count
    for sequence, height in zip(sequences, heights, strict=True):
        for card in sequence[height:]:
            need_times[card].append(never)
    return Forecast(need_times, card_times)


def _gets_stuck(foundations: Foundations, table: Table, order: list[int]) -> bool:
    """See if cards are left when the foundations, in turn, each take all that they can."""
    piles, unseen = table.piles, table.unseen[:]
    cards_left = [len(pile) for pile in piles]
    piles_by_top = _index_tops(foundations, piles)
    needs = [foundations.sequences[home][table.heights[home] :] for home in order]
    while needs:
        unmet = []
        for cards in needs:
            for card in cards:
                if holders := piles_by_top[card]:
                    index = holders.pop()
                    depth = cards_left[index] = cards_left[index] - 1
                    if depth:
                        piles_by_top[piles[index][depth - 1]].append(index)
                elif unseen[card]:
                    unseen[card] -= 1
                else:
                    unmet.append(cards[cards.index(card) :])
                    break
        if unmet == needs:
            return True
        needs = unmet
    return False


def _count_risks(foundations: Foundations, table: Table, enough: int = 2) -> int:
    """Count how many of two opposite orders of the foundations get stuck, up to `enough`.

    The stock decides which foundation reaches a card first, so a safe table must suit both.
    """
    order = foundations.by_suit
    risks = int(_gets_stuck(foundations, table, order))
    if risks < enough:
        risks += _gets_stuck(foundations, table, order[::-1])
    return risks


def choose_pile(foundations: Foundations, weights: Weights, table: Table, card: int) -> int:
    """Cover the cheapest of the piles that run fewest risks of getting stuck."""
    costs = _price_piles(foundations, weights, table, card)
    cheapest_first = sorted(range(len(costs)), key=costs.__getitem__)
    best, fewest = cheapest_first[0], 2
    for index in cheapest_first:
        piles = table.piles[:]
        piles[index] = [*piles[index], card]
        risks = _count_risks(foundations, Table(piles, table.heights, table.unseen), fewest)
        if risks < fewest:
            best, fewest = index, risks
        if not fewest:
            break
    return best


def choose_home_move(foundations: Foundations, table: Table, moves: list[HomeMove]) -> HomeMove:
    """Take the move that runs fewest risks, and then the one that clears the table soonest."""

    def judge(move: HomeMove) -> tuple[int, int]:
        index, home = move
        after = Table(table.piles[:], table.heights[:], table.unseen)
        if index != TURNED:
            after.piles[index] = after.piles[index][:-1]
        after.heights[home] += 1
        waiting = sum(map(sum, _forecast(foundations, after).card_times))
        return _count_risks(foundations, after), waiting

    return min(moves, key=judge)


@cache
def _scale_time(time: int) -> int:
    """Scale a wait to 0-1000. The stock runs out, so long waits differ less than short ones."""
    return 1000 * time // (time + 25)


def _price_piles(foundations: Foundations, weights: Weights, table: Table, card: int) -> list[int]:
    """Give the cost of laying the card on each pile."""
    piles, heights, unseen = table
    need_times, card_times = _forecast(foundations, Table([*piles, [card]], heights, unseen))
    soonest, latest = _scale_time(need_times[card][0]), _scale_time(need_times[card][-1])
    leaves_at = _scale_time(card_times[-1][0])
    mates, earlier = set[int](), set[int]()
    for home, depth in foundations.slots[card]:
        mates.update(foundations.sequences[home])
        earlier.update(foundations.sequences[home][heights[home] : depth])
    mates.remove(card)
    costs = []
    for pile, times in zip(piles, card_times, strict=False):
        top = pile[-1]
        # By when some card of the pile is needed, at the latest.
        deadline = _scale_time(min([need_times[face][-1] for face in pile]))
        cost = (
            weights.sooner_top * max(0, soonest - _scale_time(need_times[top][0]))
            + weights.blocks_outright * max(0, soonest - deadline)
            + weights.blocks_unless_twin * bool(unseen[card]) * max(0, latest - deadline)
            + weights.top_is_late * _scale_time(need_times[top][-1])
            + 1000 * weights.covers_unseen_twin * bool(unseen[top])
            + 1000 * weights.covers_own_twin * (top == card)
        )
        for face, time in zip(pile, times, strict=True):
            cost += weights.delays_pile * max(0, leaves_at - _scale_time(time))
            if face in mates:
                cost += 1000 * (weights.suit_mates + weights.earlier_suit_mates * (face in earlier))
        costs.append(cost)
    return costs
