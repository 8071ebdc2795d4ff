"""The plays that a search makes. One play may stand for several of the referee's moves."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from operator import getitem

from kitgen.activity.model import Lifted, Move, MoveKind, Position, Rules
from kitgen.play.effects import after
from kitgen.play.referee import stock_move
from kitgen.solve.general.encoding import DOWN, UNKNOWN, CodedRules, Source, State

# The source, the target, how many cards, and how often the stock is used first. A play of no cards
# only uses the stock. A removal's target is ~ the other card's pile, or ~ its own if it goes alone.
Play = tuple[int, int, int, int]
Talon = tuple[bytes, bytes, bytes]  # the stock, the waste, and the redeals used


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
    return _compelled(rules, found) if rules.compulsory else found


def _is_free(game: CodedRules, state: State, index: int) -> bool:
    return not any(map(state.__getitem__, game.rules.piles[index].covered_by))


def _is_new_gap(game: CodedRules, state: State, source: int, target: int, count: int) -> bool:
    """Try only the first of like empty piles, and never swap one whole pile for another."""
    first = game.first_twin[target]
    swaps = first == game.first_twin[source] and count == len(state[source])
    # A compulsory move must be seen even where it changes nothing.
    pointless = swaps and game.rules.piles[source].refill is None and not game.rules.compulsory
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
            and count - 1 <= len(_holders(state, game, source, target))
        )
    if taker.capacity and len(state[target]) + count > taker.capacity:
        return False
    landing = game.landing[target]
    if landing is game.landing[giver.index] and not taker.suit:
        return True
    return giver.rule.take == taker.rule.take == "group" or all(
        above in landing[below] for below, above in pairwise(state[giver.index][-count:])
    )


def _holders(state: State | Position, game: CodedRules, source: Source, target: int) -> list[int]:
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
        and _turned(
            (state[stock.index], state[waste.index], state[-1]), stock.rule.turn, stock.rule.redeals
        )
    ):
        return stock.index, waste.index, 0, 1
    return None


def _turned(talon: Talon, turn: int, redeals: int | str) -> Talon | None:
    stock, waste, used = talon
    if stock:
        return stock[:-turn], waste + stock[: -turn - 1 : -1], used
    if not waste or used[0] == redeals:
        return None
    return waste[::-1], b"", bytes([used[0] + (redeals != "unlimited")])


@lru_cache(maxsize=2048)
def _turnings(first: Talon, turn: int, redeals: int | str) -> tuple[Talon, ...]:
    """List the talon after each turn or redeal, until it repeats or shows an unknown card."""
    found, met = [first], {len(first[0])}
    while (talon := _turned(found[-1], turn, redeals)) and talon[1][-1:] != b"\x7f":
        if talon[1] and len(talon[0]) in met:
            break
        met.add(len(talon[0]))
        found.append(talon)
    return tuple(found)


def _talons(rules: Rules, state: State) -> tuple[Talon, ...]:
    stock, waste = rules.stock, rules.waste
    assert stock and waste
    return _turnings(
        (state[stock.index], state[waste.index], state[-1]), stock.rule.turn, stock.rule.redeals
    )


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
    for turns, (_, cards, _) in enumerate(_talons(rules, state)):
        if turns and cards:
            if (code := cards[-1]) in welcome:
                yield from (
                    (waste, target, 1, turns) for target in takers if code in wanted[target]
                )
            for other in partners.get(ranks[code], ()):
                yield waste, ~other, 1, turns


def _compelled(rules: Rules, found: list[Play]) -> list[Play]:
    piles = rules.piles
    complying = [p for p in found if p[1] >= 0 and p[2] and piles[p[1]].rule.compulsory]
    owed = [s for s, t, count, _ in complying if count == 1 and s in piles[t].sources]
    if any(not piles[source].rule.hidden for source in owed):
        return [play for play in complying if not piles[play[0]].rule.hidden]
    return [play for play in found if play[0] not in owed or play in complying]


def played(game: CodedRules, state: State, play: Play) -> State:
    source, target, count, turns = play
    piles, rules = list(state), game.rules
    if turns:
        stock, waste = rules.stock, rules.waste
        assert stock
        if waste:
            first = state[stock.index], state[waste.index], state[-1]
            talon = (
                _talons(rules, state)[turns]
                if count
                else _turned(first, stock.rule.turn, stock.rule.redeals)
            )
            assert talon
            piles[stock.index], piles[waste.index], piles[-1] = talon
        for pile in rules.row:
            piles[pile.index] += piles[source][-1:]
            piles[source] = piles[source][:-1]
    if count:
        if target >= 0:
            piles[target] += piles[source][-count:]
        elif ~target != source:
            piles[~target] = piles[~target][:-1]
        piles[source] = piles[source][:-count]
    if game.settles:
        _settle(game, piles, play)
    return tuple(piles)


def _settle(game: CodedRules, piles: list[bytes], play: Play) -> None:
    """Do what play/effects.py does by itself."""
    rules, (source, target, count, _) = game.rules, play
    thinned = [source] if target >= 0 else [source, ~target]
    if not count and rules.waste:
        thinned.append(target)
    if target >= 0 and rules.piles[target].rule.runs_leave:
        for index in [pile.index for pile in rules.row] if rules.row and not count else [target]:
            if _ends_in_a_whole_run(game, index, piles[index]):
                piles[index] = piles[index][: -rules.deck.ranks]
                thinned.append(index)
    for index in thinned:
        pile = rules.piles[index]
        if not piles[index] and pile.refill is not None and piles[pile.refill]:
            piles[index] = bytes([piles[pile.refill][-1] % DOWN])
            piles[pile.refill] = piles[pile.refill][:-1]
            thinned.append(pile.refill)
    for index in thinned:
        for pile in rules.piles[index], *game.covers[index]:
            cards = piles[pile.index]
            if cards and cards[-1] >= DOWN and not any(piles[n] for n in pile.covered_by):
                piles[pile.index] = cards[:-1] + bytes([cards[-1] - DOWN])


def _ends_in_a_whole_run(game: CodedRules, index: int, cards: bytes) -> bool:
    ranks, running = game.rules.deck.ranks, game.running[index]
    return (
        len(cards) >= ranks
        and cards[-ranks] < UNKNOWN
        and all(above in running[below] for below, above in pairwise(cards[-ranks:]))
        and len({(code - 1) // ranks for code in cards[-ranks:]}) == 1
    )


def likeness(game: CodedRules, state: State, shortcuts: bool = True) -> bytes:
    """Give equal values for states that differ in nothing that matters."""
    piles = list(state)
    for twins in game.twins:
        piles[twins] = sorted(piles[twins])
    if game.turns_at_will and shortcuts:
        stock, waste = game.rules.stock, game.rules.waste
        assert stock and waste
        unturned, turned = piles[stock.index], piles[waste.index]
        # Going round again would come to this very point, so where it stands does not matter.
        if stock.rule.redeals == "unlimited" and not (unturned and len(turned) % stock.rule.turn):
            piles[stock.index], piles[waste.index] = b"", turned + unturned[::-1]
    return b"\0".join(piles)


def is_won(game: CodedRules, state: State, goal_state: State = ()) -> bool:
    goal, piles = game.rules.goal, state[:-1]
    if goal.kind == "empty":
        return not any(map(state.__getitem__, goal.piles))
    if goal.kind == "left":
        return sum(map(len, piles)) <= goal.left
    if goal.kind == "position":
        return piles == goal_state[:-1]
    return all(
        index in goal.piles
        and (
            goal.kind == "all_on"
            or (
                len(cards) == game.rules.deck.ranks
                and all(above in game.running[index][below] for below, above in pairwise(cards))
            )
        )
        for index, cards in enumerate(piles)
        if cards
    )


def as_moves(game: CodedRules, position: Position, line: list[Play]) -> list[Move]:
    """Spell plays out as the referee's moves."""
    rules, moves = game.rules, []
    sources = {source.pile.index: source for source in game.sources}
    for source, target, count, turns in line:
        for _ in range(turns):
            move = stock_move(rules, position)
            assert move
            moves.append(move)
            position = after(rules, position, move)
        hops = [(source, target, count)] if count else []
        if count > 1 and rules.piles[source].rule.take == "top":
            holders = _holders(position, game, sources[source], target)[: count - 1]
            hops = [(source, n, 1) for n in (*holders, target)]
            hops += [(n, target, 1) for n in reversed(holders)]
        for giver, taker, cards in hops:
            moves.append(_move(position, giver, taker, cards))
            position = after(rules, position, moves[-1])
    return moves


def _move(position: Position, source: int, target: int, count: int) -> Move:
    if target >= 0:
        return Move(position[source][-count:], source, target)
    first, *also = (Lifted(position[n][-1:], n) for n in sorted({source, ~target}))
    return Move(*first, first.source, MoveKind.REMOVAL, tuple(also))
