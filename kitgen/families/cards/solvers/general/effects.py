"""What a play does to a state."""

from itertools import pairwise

from kitgen.families.cards.solvers.general.encoding import DOWN, UNKNOWN, CodedRules, State
from kitgen.families.cards.solvers.general.plays import Play
from kitgen.families.cards.solvers.general.talon import talons, turned


def played(game: CodedRules, state: State, play: Play) -> State:
    source, target, count, turns = play
    piles, rules = list(state), game.rules
    if turns:
        stock, waste = rules.stock, rules.waste
        assert stock
        if waste:
            first = state[stock.index], state[waste.index], state[-1]
            talon = (
                talons(rules, state)[turns]
                if count
                else turned(first, stock.rule.turn, stock.rule.redeals)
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
    thinned = [source] if target >= 0 else sorted([source, ~target])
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
