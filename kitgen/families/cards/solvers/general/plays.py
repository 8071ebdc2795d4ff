"""The plays that a search makes. One play may stand for several of the referee's moves."""

from collections.abc import Iterator
from itertools import pairwise
from operator import getitem

from kitgen.families.cards.model import Position
from kitgen.families.cards.solvers.general.encoding import UNKNOWN, CodedRules, Source, State
from kitgen.families.cards.solvers.general.talon import talons, turned

# The source, the target, how many cards, and how often the stock is used first. A play of no cards
# only uses the stock. A removal's target is ~ the other card's pile, or ~ its own if it goes alone.
Play = tuple[int, int, int, int]


def plays(
    game: CodedRules, state: State, shortcuts: bool = True, part_runs: bool = True
) -> list[Play]:
    """List the legal plays, less those that only mirror another.

    With `shortcuts`, a run shifts through the cells at once, and turning leads straight to a card.
    Without `part_runs`, a run is not split only to lie elsewhere, which may miss a win.
    """
    rules, wanted, found = game.rules, [*map(getitem, game.wanted, state)], list[Play]()
    for source in game.sources:
        pile, lifts, all_targets, other_kinds, dealt_onto, _ = source
        index = pile.index
        if not (cards := state[index]) or (pile.covered_by and not _is_free(game, state, index)):
            continue
        liftable = lifts[cards]
        whole = 0 if part_runs or pile.rule.take in ("top", "group") else len(liftable)
        for count, code in liftable:
            for target in other_kinds if count < whole else all_targets:
                if (
                    code in wanted[target]
                    and (state[target] or _is_new_gap(game, state, index, target, count))
                    and (count == 1 or _fits(game, state, source, target, count, shortcuts))
                ):
                    found.append((index, target, count, 0))
        for target in dealt_onto:
            if len(state[target]) != rules.piles[target].capacity:
                found.append((index, target, 1, 0))
    if rules.removal:
        found += _removals(game, state)
    if shortcuts and game.turns_at_will:
        found += _after_turning(game, state, wanted)
    elif play := stock_play(game, state):
        found.append(play)
    return _compelled(game, state, found) if rules.compulsory else found


def _is_free(game: CodedRules, state: State, index: int) -> bool:
    return not any(map(state.__getitem__, game.rules.piles[index].covered_by))


def _is_new_gap(game: CodedRules, state: State, source: int, target: int, count: int) -> bool:
    """Try only the first of like empty piles, and never swap one whole pile for another."""
    first = game.first_twin[target]
    swaps = first == game.first_twin[source] and count == len(state[source])
    rule = game.rules.piles[source].rule
    # Even such a swap counts if it is compulsory, brings a refill, or lets a whole run leave.
    pointless = swaps and not (rule.refill or rule.runs_leave or game.rules.compulsory)
    return not pointless and b"" not in state[first:target]


def _fits(
    game: CodedRules, state: State, source: Source, target: int, count: int, shortcuts: bool
) -> bool:
    """See that several cards can land together, given that the first can."""
    giver, taker = source.pile, game.rules.piles[target]
    if giver.rule.take == "top":
        return (
            shortcuts
            and taker.rule is giver.rule
            and count - 1 <= len(holders(state, game, source, target))
        )
    if taker.capacity and len(state[target]) + count > taker.capacity:
        return False
    landing = game.landing[target]
    if landing is game.landing[giver.index] and not taker.suit:
        return True
    return giver.rule.take == taker.rule.take == "group" or all(
        above in landing[below] for below, above in pairwise(state[giver.index][-count:])
    )


def holders(state: State | Position, game: CodedRules, source: Source, target: int) -> list[int]:
    """List the empty places that can each hold one card of a run on its way."""
    kind = game.rules.kinds[source.pile.kind] if source.pile.rule.empty == "any" else ()
    places = (*source.cells, *(pile.index for pile in kind))
    return [index for index in places if not state[index] and index != target]


def _free_cards(game: CodedRules, state: State) -> list[tuple[int, int]]:
    assert game.rules.removal
    return [
        (index, state[index][-1])
        for index in sorted(game.rules.removal.sources)
        if state[index] and state[index][-1] < UNKNOWN and _is_free(game, state, index)
    ]


def _removals(game: CodedRules, state: State) -> Iterator[Play]:
    removal, ranks, free = game.rules.removal, game.ranks, _free_cards(game, state)
    assert removal
    for place, (index, code) in enumerate(free):
        if not removal.total:
            # The codes of a suit's higher cards follow straight on from this one's.
            if any(code < other <= code + game.rules.deck.ranks - ranks[code] for _, other in free):
                yield index, ~index, 1, 0
        elif (lacking := removal.total - ranks[code]) == 0:
            yield index, ~index, 1, 0
        else:
            yield from (
                (index, ~n, 1, 0) for n, other in free[place + 1 :] if ranks[other] == lacking
            )


def stock_play(game: CodedRules, state: State) -> Play | None:
    """Give the one turn, redeal or row that is allowed, if there is one."""
    stock, waste, row = game.rules.stock, game.rules.waste, game.rules.row
    if stock and row:
        gap = stock.rule.no_gaps and not all(state[pile.index] for pile in row)
        return (stock.index, row[0].index, 0, 1) if state[stock.index] and not gap else None
    if (
        stock
        and waste
        and turned(
            (state[stock.index], state[waste.index], state[-1]), stock.rule.turn, stock.rule.redeals
        )
    ):
        return stock.index, waste.index, 0, 1
    return None


def _after_turning(game: CodedRules, state: State, wanted: list[frozenset[int]]) -> Iterator[Play]:
    rules, removal, ranks = game.rules, game.rules.removal, game.ranks
    assert rules.waste
    waste = rules.waste.index
    takers = [
        pile.index
        for pile in rules.piles
        if waste in pile.sources
        and (state[pile.index] or _is_new_gap(game, state, waste, pile.index, 0))
    ]
    welcome = frozenset[int]().union(*[wanted[target] for target in takers])
    partners: dict[int, list[int]] = {}
    if removal and removal.total and waste in removal.sources:
        partners[removal.total] = [waste]
        for index, code in _free_cards(game, state):
            if index != waste:
                partners.setdefault(removal.total - ranks[code], []).append(index)
    for turns, (_, cards, _) in enumerate(talons(rules, state)):
        if turns and cards:
            if (code := cards[-1]) in welcome:
                yield from (
                    (waste, target, 1, turns) for target in takers if code in wanted[target]
                )
            for other in partners.get(ranks[code], ()):
                yield waste, ~other, 1, turns


def _compelled(game: CodedRules, state: State, found: list[Play]) -> list[Play]:
    piles = game.rules.piles
    complying = [
        (source, target, count, turns)
        for source, target, count, turns in found
        if target >= 0 and count and piles[target].rule.compulsory
    ]
    # A card that is only dealt onto such a pile, and does not fit it, is not owed.
    owed = [
        source
        for source, target, count, _ in complying
        if count == 1
        and source in piles[target].sources
        and state[source][-1] in game.wanted[target][state[target]]
    ]
    if any(not piles[source].rule.hidden for source in owed):
        return [play for play in complying if not piles[play[0]].rule.hidden]
    return [play for play in found if play[0] not in owed or play in complying]
