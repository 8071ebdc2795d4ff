"""Apply a play to a state, tell states apart, and know a won one."""

from collections.abc import Sequence
from operator import contains, not_

from ...model import Rules
from .codes import DOWN, UNKNOWN, Play, State, Turn, list_removal_sources
from .encoding import CodedRules

Talon = tuple[bytes, bytes, bytes]  # the stock, the waste, and the redeals used


def apply_play(game: CodedRules, state: State, play: Play) -> State:
    source, target, count, turns = play
    piles, rules = list(state), game.rules
    if turns and game.talon:
        talon = _turn_talon(game, state, turns) if count else next_talon(rules, state)
        assert talon
        piles[game.talon[0]], piles[game.talon[1]], piles[-1] = talon
    elif turns:
        for pile in rules.row:
            piles[pile.index] += piles[source][-1:]
            piles[source] = piles[source][:-1]
    if count and target >= 0:
        if pair := transfer_alone(game, piles, source, target, count):
            piles[source], piles[target] = pair
            return tuple(piles)
        piles[target] += piles[source][-count:]
        piles[source] = piles[source][:-count]
    elif count:
        for index in list_removal_sources(source, target):
            piles[index] = piles[index][:-1]
    _apply_side_effects(game, piles, play)
    return tuple(piles)


def transfer_alone(
    game: CodedRules, piles: Sequence[bytes], source: int, target: int, count: int
) -> tuple[bytes, bytes] | None:
    """Give the source and the target after a transfer, unless more may follow than a turning up."""
    cards = piles[source]
    left, built = cards[:-count], piles[target] + cards[-count:]
    if game.closes_gaps:
        return None
    may_leave = built[-1] in game.run_ends[target] and len(built) >= game.rules.deck.ranks
    if may_leave and _is_whole_run(game, target, built[-game.rules.deck.ranks :]):
        return None
    if not left:
        if game.emptying_counts[source]:
            return None
    elif left[-1] >= DOWN:
        left = left[:-1] + bytes([left[-1] - DOWN])
    return left, built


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
            if cards and cards[-1] >= DOWN and not any(map(piles.__getitem__, pile.covered_by)):
                piles[pile.index] = cards[:-1] + bytes([cards[-1] - DOWN])
    for row in rules.closing_rows:
        piles[row] = sorted(piles[row], key=not_)


def _is_whole_run(game: CodedRules, index: int, cards: bytes) -> bool:
    if len(cards) != game.rules.deck.ranks or cards[0] >= UNKNOWN:
        return False
    return all(map(contains, map(game.may_follow[index].__getitem__, cards), cards[1:]))


def state_key(game: CodedRules, state: State) -> bytes:
    """Give equal values for states that are the same up to symmetry."""
    piles = list(state)
    for index in game.only_tops_count:
        piles[index] = piles[index][-1:]
    for twins in game.twins:
        piles[twins] = sorted(piles[twins])
    return b"\0".join(piles)


def is_won(game: CodedRules, state: State) -> bool:
    goal = game.rules.goal
    if goal.kind == "empty":
        return not (state[goal.piles[0]] or any(map(state.__getitem__, goal.piles)))
    piles = state[:-1]
    if goal.kind == "left":
        return len(b"".join(piles)) <= goal.left
    if goal.kind == "position":
        return piles == game.goal[:-1]
    return all(
        index in goal.piles and (goal.kind == "all_on" or _is_whole_run(game, index, cards))
        for index, cards in enumerate(piles)
        if cards
    )


def next_talon(rules: Rules, state: State) -> Talon | None:
    """Give the talon after one turn or redeal, if either is allowed."""
    assert rules.stock and rules.waste
    stock, waste, used = state[rules.stock.index], state[rules.waste.index], state[-1]
    at_a_time, redeals = rules.stock.rule.turn, rules.stock.rule.redeals
    if stock:
        return stock[:-at_a_time], waste + stock[-at_a_time:][::-1], used
    if not waste or used[0] == redeals:
        return None
    return waste[::-1], b"", used if redeals == "unlimited" else bytes([used[0] + 1])


def _turn_talon(game: CodedRules, state: State, turns: int) -> Talon:
    row, ways = read_talon(game, state)
    _, turned, used = ways[turns - 1]
    return row[turned:][::-1], row[:turned], used


def read_talon(game: CodedRules, state: State) -> tuple[bytes, tuple[Turn, ...]]:
    """Give the waste and then the stock as one row, and how it stands after 1, 2, 3... turns."""
    assert game.talon
    stock, waste = state[game.talon[0]], state[game.talon[1]]
    return waste + stock[::-1], game.turns[len(stock), len(waste), state[-1]]
