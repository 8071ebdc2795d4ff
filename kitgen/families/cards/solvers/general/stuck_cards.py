"""See that a state is lost, because some card can never leave even under kinder rules."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import accumulate

from kitgen.puzzle.caching import cached_on_owner
from ...model import Rules
from ...rules.pile_roles import features_used, has_transfers, is_parking_pile
from .encoding import DOWN, CodedRules, State, encode_rules
from .free_runs import FreeRuns, find_free_runs
from .likeness import make_summariser
from .plays import list_plays
from .states import apply_play, is_won

MOST_KNOWN = 100_000  # states of a kinder game
_FACE_UP = bytes(range(DOWN)) * 2  # for bytes.translate
PARKING_FEATURES = {"deal", "sources", "empty", "hidden", "goal.empty"}


def make_loss_test(game: CodedRules) -> Callable[[State], bool]:
    """Give a test for one search. It may miss a lost state, but never takes one that can be won."""
    rules = game.rules
    if runs := find_free_runs(rules):
        return partial(_has_stuck_card, game, runs)
    if _only_parks(rules):
        return partial(_has_buried_rank, game)
    if not has_transfers(rules) and (kinder := with_open_talon(rules)):
        return partial(_is_lost_with_open_talon, encode_rules(kinder), {})
    return lambda state: False


@cached_on_owner
def _list_bases(rules: Rules) -> tuple[list[int], list[int]]:
    """Give, by code and as sets of bits, what a card may lie on in a column, and its rivals."""
    runs, codes = find_free_runs(rules), range(1, len(rules.deck.faces) + 1)
    assert runs
    may_land = encode_rules(rules).may_land[runs.columns[0].index]
    bases = [[base for base in codes if code in may_land[base]] for code in (0, *codes)]
    rivals = [may_land[own[0]] - {code} if own else () for code, own in enumerate(bases)]
    return [*map(_as_bits, bases)], [*map(_as_bits, rivals)]


def _as_bits(codes: Iterable[int]) -> int:
    return sum(1 << code for code in codes)


def _has_stuck_card(game: CodedRules, runs: FreeRuns, state: State) -> bool:
    """Let cards move with no move ever spoiling another, and see if some pile still stays."""
    ranks, (bases, rivals) = game.ranks, _list_bases(game.rules)
    starts_column = game.may_land[runs.columns[0].index][0]
    at_home = b"".join([state[home] for home in runs.homes])
    loose = list(at_home) if runs.come_back else []  # can be got at, and may yet do more
    heaps, resting = [], 0  # those that lie on a base now
    for pile in runs.heaps:
        cards, is_column = state[pile.index], pile.rule is runs.columns[0].rule
        if is_column and (length := len(runs.lifts[cards])) > 1:
            loose += cards[1 - length :]
            resting |= _as_bits(cards[1 - length :])
            cards = cards[: 1 - length]
        heaps.append((list(cards.translate(_FACE_UP)), list[int](), is_column))
    gone, tabled = _as_bits(at_home), resting  # what can go home, and what can be in a column
    talon, turn, shown = _read_talon(game.rules, state)
    unreached = list(enumerate(talon))
    spaces, before = 0, None

    def can_leave(code: int) -> bool:
        if ranks[code] == 1 or gone >> code - 1 & 1:
            return True
        return (tabled & bases[code]).bit_count() > (resting & ~gone & rivals[code]).bit_count()

    while (now := (gone, tabled, spaces, len(loose), len(unreached))) != before:
        before = now
        for heap, parked, is_column in heaps:
            if parked:
                parked[:] = [code for code in parked if not can_leave(code)]
            while heap:
                code = heap[-1]
                if code not in loose:
                    loose.append(code)
                is_dealt = runs.refills and not is_column
                if is_column or (is_dealt and spaces):
                    tabled |= 1 << code
                if not can_leave(code):
                    if len(parked) >= spaces or not (is_dealt or code in starts_column):
                        break
                    parked.append(code)
                heap.pop()
        if not any(heap for heap, _, _ in heaps):
            return False
        spaces = sum(is_column and not (heap or parked) for heap, parked, is_column in heaps)
        if unreached:
            # A card shows once enough of those before it have left, or the next one has.
            leaves = [(gone | tabled) >> code & 1 for code in talon] + [1]
            taken, hidden = [0, *accumulate(leaves)], []
            for place, code in unreached:
                if place in shown or taken[place] >= (place + 1) % turn or leaves[place + 1]:
                    loose.append(code)
                else:
                    hidden.append((place, code))
            unreached = hidden
        loose.sort()
        for code in loose:
            if ranks[code] == 1 or gone >> code - 1 & 1:
                gone |= 1 << code
        for code in reversed(loose):
            free = (tabled & bases[code]).bit_count()
            if free > (resting & ~gone & rivals[code]).bit_count() or (
                spaces and code in starts_column
            ):
                tabled |= 1 << code
    return True


def _read_talon(rules: Rules, state: State) -> tuple[bytes, int, range]:
    """Give the talon in turning order, how many turn at a time, and the places yet to show."""
    if not (rules.stock and rules.waste):
        return b"", 1, range(0)
    turned, turn = state[rules.waste.index], rules.stock.rule.turn
    talon = turned + state[rules.stock.index][::-1]
    return talon, turn, range(len(turned) - 1, len(talon), turn)


@cached_on_owner
def _only_parks(rules: Rules) -> bool:
    """See if cards only wait in piles for homes that rise from the lowest rank, in any suit."""
    homes = [pile for pile in rules.piles if pile.index not in rules.goal.piles]
    waiting = [pile for pile in rules.piles if pile not in homes and pile is not rules.stock]
    return (
        bool(rules.stock and homes and features_used(rules) <= PARKING_FEATURES)
        and all(is_parking_pile(rules, pile) for pile in waiting)
        and not any(home.index in rules.givers or home.deal for home in homes)
        and {(h.rule.build.rank, h.rule.build.wrap, h.first_rank) for h in homes}
        == {("up", False, 1)}
    )


def _has_buried_rank(game: CodedRules, state: State) -> bool:
    """Count how many of each rank could go home, if the stock's cards came just when wanted."""
    rules, ranks = game.rules, game.ranks
    assert rules.stock
    home, within_reach = [0] * (rules.deck.ranks + 1), [0] * (rules.deck.ranks + 1)
    parked, homes = [], 0
    for index, cards in enumerate(state[:-1]):
        if index == rules.stock.index:
            for code in cards:
                within_reach[ranks[code]] += 1
        elif index not in rules.goal.piles:
            homes += 1
            for rank in range(1, len(cards) + 1):
                home[rank] += 1
        elif cards:
            parked.append([ranks[code] for code in cards])
            within_reach[ranks[cards[-1]]] += 1
    heaps = [(heap, home[:]) for heap in parked]
    has_moved = True
    while has_moved:
        has_moved, most = False, [homes]
        for rank in range(1, len(home)):
            most.append(min(most[-1], home[rank] + within_reach[rank]))
        for heap, used in heaps:  # each may use all that there are, but no place twice
            while heap and used[heap[-1]] < most[heap[-1]]:
                used[heap.pop()] += 1
                has_moved = True
                if heap:
                    within_reach[heap[-1]] += 1
    return any(heap for heap, _ in heaps)


@cached_on_owner
def with_open_talon(rules: Rules) -> Rules | None:
    """Give the same game, but with any card of its talon always to be had."""
    stock = rules.stock
    if not (stock and encode_rules(rules).turns_freely):
        return None
    changes = {"turn": 1, "redeals": "unlimited"}
    if stock.rule.model_dump(include=set(changes)) == changes:
        return None
    opened = replace(stock, rule=stock.rule.model_copy(update=changes))
    return replace(rules, piles=tuple(opened if pile is stock else pile for pile in rules.piles))


def _is_lost_with_open_talon(kinder: CodedRules, known: dict[bytes, bool], state: State) -> bool:
    """Search the kinder game, which is far smaller, and in which no state comes round again."""
    key, _ = make_summariser(kinder.rules)((*state[:-1], b"\0"))
    if key not in known:
        if len(known) > MOST_KNOWN:
            return False
        reached = (apply_play(kinder, state, play) for play in list_plays(kinder, state))
        known[key] = not is_won(kinder, state) and all(
            _is_lost_with_open_talon(kinder, known, each) for each in reached
        )
    return known[key]
