"""Turn a deal number into an arrangement.

This is a stored format, specified in docs/deals.md: no change may alter what it returns.
"""

from math import comb, factorial, perm

from kitgen.puzzle.caching import cached_on_owner
from kitgen.puzzle.shuffling import hash_below, scramble
from ..model import Card, Cards, Pile, Piles, Position, Rules, as_dealt


@cached_on_owner
def _plan_deal(rules: Rules) -> tuple[Cards, int, tuple[Pile, ...]]:
    """Give the unpinned cards, how many are dealt one by one, and the piles that share the rest."""
    loose = list(rules.deck.cards)
    for pile in rules.piles:
        for card in pile.pinned:
            loose.remove(card)
    sharing = tuple(pile for pile in rules.piles if pile.deal in ("scatter", "legal", "any"))
    counted = sum(pile.deal for pile in rules.piles if isinstance(pile.deal, int))
    return tuple(loose), counted if sharing else len(loose), sharing


def _find_won_index(rules: Rules, piles: tuple[Pile, ...]) -> int | None:
    """Find the legal arrangement that is already won, which no number deals."""
    indexes = [pile.index for pile in piles]
    if rules.goal.kind != "all_on" or rules.goal.piles[0] not in indexes:
        return None
    goal_place = indexes.index(rules.goal.piles[0])
    return sum(goal_place * int(len(piles) ** digit) for digit in range(rules.deck.ranks))


@cached_on_owner
def arrangements(rules: Rules) -> int:
    """Count the arrangements, ignoring the order of scattered piles."""
    loose, counted, sharing = _plan_deal(rules)
    left, piles = len(loose) - counted, len(sharing)
    if not sharing:
        return factorial(counted)
    if sharing[0].deal == "any":
        return factorial(left) * _count_size_lists(rules, 0, left)
    if sharing[0].deal == "legal":
        return int(piles**left) - (_find_won_index(rules, sharing) is not None)
    return perm(len(loose), counted) * comb(left, piles) * perm(left - 1, left - piles)


@cached_on_owner
def _count_size_lists(rules: Rules, first: int, cards: int) -> int:
    """Count the ways that so many cards can be shared out, by size alone, from this pile on."""
    sharing = _plan_deal(rules)[2]
    if first == len(sharing):
        return int(not cards)
    most = min(cards, sharing[first].capacity or cards)
    return sum(_count_size_lists(rules, first + 1, cards - size) for size in range(most + 1))


def numbered(rules: Rules, number: int) -> Position:
    if rules.numbering == "microsoft" and number < 2**31:
        return as_dealt(rules, _deal_microsoft(rules, number))
    return as_dealt(rules, _deal_kitgen(rules, number))


def _deal_microsoft(rules: Rules, state: int) -> Piles:
    cards = sorted(rules.deck.cards, key=lambda card: (card.rank, card.suit))
    piles: list[Cards] = [()] * len(rules.piles)
    while cards:
        for pile in rules.piles:
            if len(piles[pile.index]) != pile.deal:
                state = (214013 * state + 2531011) % 2**31
                pick = (state >> 16) % len(cards)
                cards[pick], cards[-1] = cards[-1], cards[pick]
                piles[pile.index] += (cards.pop(),)
    return tuple(piles)


def _deal_kitgen(rules: Rules, number: int) -> Piles:
    (loose, counted, sharing), total = _plan_deal(rules), arrangements(rules)
    lap, place = divmod(number, total)
    index = scramble(place, total, "deal")
    cards, piles = list(loose), [pile.pinned for pile in rules.piles]

    def deal(pile: Pile, size: int) -> None:
        nonlocal index
        for _ in range(size):
            index, pick = divmod(index, len(cards))
            piles[pile.index] += (cards.pop(pick),)

    for pile in rules.piles:
        if isinstance(pile.deal, int):
            deal(pile, pile.deal)
        elif pile.deal == "rest":
            deal(pile, counted - sum(p.deal for p in rules.piles if isinstance(p.deal, int)))
    way = sharing[0].deal if sharing else None
    if way == "any":
        index, sizes = divmod(index, _count_size_lists(rules, 0, len(cards)))
        for later, pile in enumerate(sharing, start=1):
            size = 0
            while sizes >= (skipped := _count_size_lists(rules, later, len(cards) - size)):
                sizes, size = sizes - skipped, size + 1
            deal(pile, size)
    elif way == "legal":
        if (won_index := _find_won_index(rules, sharing)) is not None and index >= won_index:
            index += 1
        for card in reversed(cards):
            index, pick = divmod(index, len(sharing))
            piles[sharing[pick].index] += (card,)
    elif way == "scatter":
        heaps = _scatter_cards(cards, len(sharing), index)
        order = hash_below(f"order:{place}", factorial(len(heaps))) + lap
        for pile in sharing:
            order, pick = divmod(order, len(heaps))
            piles[pile.index] += tuple(heaps.pop(pick))
    return tuple(piles)


def _scatter_cards(cards: list[Card], piles: int, index: int) -> list[list[Card]]:
    """Choose the bottom cards, then slip each other card in above one already placed."""
    index, choice = divmod(index, comb(len(cards), piles))
    heaps: list[list[Card]] = []
    others = []
    for place, card in enumerate(cards):
        wanted = piles - len(heaps)
        with_it = comb(len(cards) - place - 1, wanted - 1) if wanted else 0
        if choice < with_it:
            heaps.append([card])
        else:
            choice -= with_it
            others.append(card)
    for placed, card in enumerate(others, start=piles):
        index, pick = divmod(index, placed)
        for heap in heaps:
            if pick < len(heap):
                heap.insert(pick + 1, card)
                break
            pick -= len(heap)
    return heaps
