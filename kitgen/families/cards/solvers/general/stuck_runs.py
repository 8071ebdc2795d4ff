"""See that a game with free runs is lost, by letting cards move with no move ever spoiling another.

Sets of cards are whole numbers here, with the bit 1 << code for each card.
"""

from collections.abc import Iterable
from itertools import accumulate, pairwise
from typing import NamedTuple

from kitgen.puzzle.caching import cached_on_owner
from ...model import Rules
from .codes import DOWN, State
from .encoding import CodedRules, encode_rules
from .free_runs import FreeRuns, find_free_runs

_FACE_UP = bytes(range(DOWN)) * 2  # for bytes.translate


class _Heap(NamedTuple):
    cards: list[int]  # that have not been shown able to leave
    in_spaces: list[int]  # those taken off it that could go only to an empty column
    is_column: bool


def has_stuck_card(game: CodedRules, runs: FreeRuns, state: State) -> bool:
    hopes, before = _Hopes(game, runs, state), None
    while (now := hopes.measure()) != before:
        before = now
        hopes.uncover_heaps()
        if not any(heap.cards for heap in hopes.heaps):
            return False
        hopes.reach_talon()
        hopes.place_reachable_cards()
    return True


def _as_bits(codes: Iterable[int]) -> int:
    return sum(1 << code for code in codes)


@cached_on_owner
def _list_bases_and_rivals(rules: Rules) -> tuple[list[int], list[int]]:
    """Give, by code, what a card may lie on in a column, and what else may lie there."""
    runs = find_free_runs(rules)
    assert runs
    may_land = encode_rules(rules).may_land[runs.columns[0].index]
    rivals = [may_land[min(own)] - {code} if own else () for code, own in enumerate(runs.bases)]
    return [*map(_as_bits, runs.bases)], [*map(_as_bits, rivals)]


class _Hopes:
    """All that the cards might yet do. It only grows."""

    def __init__(self, game: CodedRules, runs: FreeRuns, state: State) -> None:
        rules, first = game.rules, runs.columns[0]
        self.ranks = game.ranks
        self.bases, self.rivals = _list_bases_and_rivals(rules)
        at_home = b"".join([state[home] for home in runs.homes])
        self.can_go_home = _as_bits(at_home)
        self.reachable = list(at_home) if runs.come_back else []
        self.on_a_base = 0  # in a column's top run
        self.riders = 0  # in a buried run, so that they can leave with their base
        self.heaps: list[_Heap] = []
        for pile in runs.heaps:
            self._add_heap(runs, state[pile.index], pile.rule is first.rule)
        self.can_be_base = self.on_a_base
        self.spaces = 0  # columns that can be emptied
        self.fit_a_space = _as_bits(game.may_land[first.index][0])
        self.refills = 0
        if first.refill is not None:
            self.refills = _as_bits(state[first.refill].translate(_FACE_UP))
        self.talon, self.at_a_time, self.yet_to_show = _read_talon_in_order(rules, state)
        self.unreached = list(enumerate(self.talon))

    def _add_heap(self, runs: FreeRuns, cards: bytes, is_column: bool) -> None:
        if is_column:
            if (length := len(runs.top_runs[cards])) > 1:
                self.reachable += cards[1 - length :]
                self.on_a_base |= _as_bits(cards[1 - length :])
                cards = cards[: 1 - length]
            for below, above in pairwise(cards):
                if below < DOWN and below in runs.bases[above]:
                    self.riders |= 1 << above
        self.heaps.append(_Heap(list(cards.translate(_FACE_UP)), [], is_column))

    def measure(self) -> tuple[int, ...]:
        sizes = len(self.reachable), len(self.unreached)
        return self.can_go_home, self.can_be_base, self.spaces, *sizes

    def _is_next_for_home(self, code: int) -> bool:
        return self.ranks[code] == 1 or bool(self.can_go_home >> code - 1 & 1)

    def _has_free_base(self, code: int) -> bool:
        staying = self.on_a_base & ~self.can_go_home & self.rivals[code]
        return (self.can_be_base & self.bases[code]).bit_count() > staying.bit_count()

    def _can_leave(self, code: int) -> bool:
        return self._is_next_for_home(code) or self._has_free_base(code)

    def _can_fill_a_space(self, code: int) -> bool:
        return bool((self.fit_a_space | self.refills) >> code & 1)

    def uncover_heaps(self) -> None:
        for cards, in_spaces, is_column in self.heaps:
            if in_spaces:
                in_spaces[:] = [code for code in in_spaces if not self._can_leave(code)]
            while cards:
                code = cards[-1]
                if code not in self.reachable:
                    self.reachable.append(code)
                if is_column:
                    self.can_be_base |= 1 << code
                if not (self.riders >> code & 1 or self._can_leave(code)):
                    if len(in_spaces) >= self.spaces or not self._can_fill_a_space(code):
                        break
                    in_spaces.append(code)
                cards.pop()
        self.spaces = sum(h.is_column and not (h.cards or h.in_spaces) for h in self.heaps)

    def reach_talon(self) -> None:
        """A card shows once enough of those before it have left, or the next one has."""
        if not self.unreached:
            return
        placed = self.can_go_home | self.can_be_base
        leaves = [placed >> code & 1 for code in self.talon] + [1]
        left_before, still_hidden = [0, *accumulate(leaves)], []
        for place, code in self.unreached:
            can_fall_in_step = left_before[place] >= (place + 1) % self.at_a_time
            if can_fall_in_step or leaves[place + 1] or place in self.yet_to_show:
                self.reachable.append(code)
            else:
                still_hidden.append((place, code))
        self.unreached = still_hidden

    def place_reachable_cards(self) -> None:
        self.reachable.sort()
        for code in self.reachable:
            if self._is_next_for_home(code):
                self.can_go_home |= 1 << code
        for code in reversed(self.reachable):
            is_known = self.can_be_base >> code & 1
            has_space = self.spaces and self._can_fill_a_space(code)
            if not is_known and (has_space or self._has_free_base(code)):
                self.can_be_base |= 1 << code


def _read_talon_in_order(rules: Rules, state: State) -> tuple[bytes, int, range]:
    """Give the talon in turning order, how many turn at a time, and the places yet to show."""
    if not (rules.stock and rules.waste):
        return b"", 1, range(0)
    turned, at_a_time = state[rules.waste.index], rules.stock.rule.turn
    talon = turned + state[rules.stock.index][::-1]
    return talon, at_a_time, range(len(turned) - 1, len(talon), at_a_time)
