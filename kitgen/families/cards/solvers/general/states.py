"""Apply a play to a state, tell states apart, and know a won one."""

from functools import lru_cache
from itertools import pairwise
from operator import not_

from ...model import Rules
from .encoding import DOWN, SET, UNKNOWN, CodedRules, Play, State, list_removal_sources

Talon = tuple[bytes, bytes, bytes]  # the stock, the waste, and the redeals used


def apply_play(game: CodedRules, state: State, play: Play) -> State:
    source, target, count, turns = play
    piles, rules = list(state), game.rules
    if turns and rules.stock and rules.waste:
        talon = list_talons(rules, state)[turns] if count else next_talon(rules, state)
        assert talon
        piles[rules.stock.index], piles[rules.waste.index], piles[-1] = talon
    elif turns:
        for pile in rules.row:
            piles[pile.index] += piles[source][-1:]
            piles[source] = piles[source][:-1]
    if count:
        if target >= 0:
            piles[target] += piles[source][-count:]
        elif ~target >= SET:
            for index in list_removal_sources(source, target)[1:]:
                piles[index] = piles[index][:-1]
        elif ~target != source:
            piles[~target] = piles[~target][:-1]
        piles[source] = piles[source][:-count]
    if game.has_side_effects:
        _apply_side_effects(game, piles, play)
    return tuple(piles)


def _apply_side_effects(game: CodedRules, piles: list[bytes], play: Play) -> None:
    """Clear whole runs, refill empty piles, turn cards up and close gaps, as the referee does."""
    rules, (source, target, count, _) = game.rules, play
    ranks = rules.deck.ranks
    shrunk = [source] if target >= 0 else list_removal_sources(source, target)
    if not count and rules.waste:
        shrunk.append(target)
    if target >= 0 and rules.piles[target].rule.runs_leave:
        for index in [pile.index for pile in rules.row] if rules.row and not count else [target]:
            run = piles[index][-ranks:]
            if _is_whole_run(game, index, run) and len({(code - 1) // ranks for code in run}) == 1:
                piles[index] = piles[index][:-ranks]
                shrunk.append(index)
    for index in shrunk:
        feeder = rules.piles[index].refill
        if feeder is not None and piles[feeder] and not piles[index]:
            piles[index] = bytes([piles[feeder][-1] % DOWN])
            piles[feeder] = piles[feeder][:-1]
            shrunk.append(feeder)
    for index in shrunk:
        for pile in rules.piles[index], *game.covers[index]:
            cards = piles[pile.index]
            if cards and cards[-1] >= DOWN and not any(piles[n] for n in pile.covered_by):
                piles[pile.index] = cards[:-1] + bytes([cards[-1] - DOWN])
    for row in rules.closing_rows:
        piles[row] = sorted(piles[row], key=not_)


def _is_whole_run(game: CodedRules, index: int, cards: bytes) -> bool:
    if len(cards) != game.rules.deck.ranks or cards[0] >= UNKNOWN:
        return False
    return all(above in game.may_follow[index][below] for below, above in pairwise(cards))


def state_key(game: CodedRules, state: State, shortcuts: bool = True) -> bytes:
    """Give equal values for states that are the same up to symmetry."""
    piles = list(state)
    for index in game.only_tops_count:
        piles[index] = piles[index][-1:]
    for twins in game.twins:
        piles[twins] = sorted(piles[twins])
    if game.turns_freely and shortcuts:
        stock, waste = game.rules.stock, game.rules.waste
        assert stock and waste
        unturned, turned = piles[stock.index], piles[waste.index]
        # Going round again would come to this very point, so where it stands does not matter.
        if stock.rule.redeals == "unlimited" and not (unturned and len(turned) % stock.rule.turn):
            piles[stock.index], piles[waste.index] = b"", turned + unturned[::-1]
    return b"\0".join(piles)


def is_won(game: CodedRules, state: State) -> bool:
    goal, piles = game.rules.goal, state[:-1]
    if goal.kind == "empty":
        return not any(map(state.__getitem__, goal.piles))
    if goal.kind == "left":
        return sum(map(len, piles)) <= goal.left
    if goal.kind == "position":
        return piles == game.goal[:-1]
    return all(
        index in goal.piles and (goal.kind == "all_on" or _is_whole_run(game, index, cards))
        for index, cards in enumerate(piles)
        if cards
    )


def next_talon(rules: Rules, state: State) -> Talon | None:
    """Give the talon after one turn or redeal, if either is allowed."""
    return _turn_once(*_read_talon(rules, state))


def list_talons(rules: Rules, state: State) -> tuple[Talon, ...]:
    """List the talon after 0, 1, 2... turns, until it repeats or shows an unknown card."""
    return _turn_through(*_read_talon(rules, state))


def _read_talon(rules: Rules, state: State) -> tuple[Talon, int, int | str]:
    stock, waste = rules.stock, rules.waste
    assert stock and waste
    return (state[stock.index], state[waste.index], state[-1]), stock.rule.turn, stock.rule.redeals


def _turn_once(talon: Talon, at_a_time: int, redeals: int | str) -> Talon | None:
    stock, waste, used = talon
    if stock:
        return stock[:-at_a_time], waste + stock[-at_a_time:][::-1], used
    if not waste or used[0] == redeals:
        return None
    return waste[::-1], b"", used if redeals == "unlimited" else bytes([used[0] + 1])


@lru_cache(maxsize=2048)  # most plays leave the talon as it was
def _turn_through(first: Talon, at_a_time: int, redeals: int | str) -> tuple[Talon, ...]:
    talons, stock_sizes = [first], {len(first[0])}
    while talon := _turn_once(talons[-1], at_a_time, redeals):
        stock, waste, _ = talon
        if waste and (waste[-1] == UNKNOWN or len(stock) in stock_sizes):
            break
        stock_sizes.add(len(stock))
        talons.append(talon)
    return tuple(talons)
