"""Tables of what each pile can give and take, from which a state's transfers are read off."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial

from kitgen.puzzle.caching import cached_on_owner
from ...model import Pile, Rules
from ...rules.pile_roles import is_cell
from .codes import DOWN, MEMO_SIZE, PILES_IN, UNKNOWN, Memo, PileSet, make_pile_set

# Which piles would take which cards. Shifted right by a card's code times the number of piles, it
# ends with the PileSet for that card. For the code 0 it has the piles that are empty, and for the
# code after the last card's, those that have room.
Takers = int
# Some cards that a pile might give. A bare tuple unpacks much sooner than a named one.
Attempt = tuple[
    "Source",
    int,  # how many cards
    int,  # how far Takers must shift for the one that must fit
    PileSet,  # where they might go
    PileSet,  # where it would change nothing to go, if that pile is empty
    PileSet,  # where the whole run must be seen to fit
]


@dataclass(frozen=True, slots=True)
class Source:
    """A pile, and where its cards can go."""

    pile: Pile
    find_run: Callable[[bytes], bytes]  # the most of its cards that can move at once
    targets: PileSet  # by their build rule
    run_targets: PileSet  # those of them that might take several cards at once
    take_any_run: PileSet  # those on which a run fits if its first card does
    dealt_onto: PileSet
    swaps: PileSet  # its twins, if to move all its cards to an empty one would change nothing
    spares: PileSet  # through which it can move a run one card at a time
    cells: tuple[int, ...]  # those of them that are not of its own kind


def make_sources(
    rules: Rules, twins: list[Pile], may_follow: Memo[int, frozenset[int]]
) -> Iterator[Source]:
    """Describe some twins, which share their tables."""
    first, rule, cells = twins[0], twins[0].rule, _find_cells(rules, twins[0])
    take = "run" if cells else rule.take
    carries = Memo(partial(_find_cards_carried, rules, take, may_follow))
    find_run = partial(_find_run, carries)
    # Even a swap counts if it is compulsory, brings a refill, or lets a whole run leave.
    swaps = 0 if rule.refill or rule.runs_leave or rules.compulsory else make_pile_set(twins)
    spares = make_pile_set(rules.piles[cell] for cell in cells)
    if rule.empty == "any":
        spares |= make_pile_set(rules.kinds[first.kind])
    for pile in twins:
        targets = [p for p in rules.piles if pile.index in p.sources - p.dealers - p.out_of_reach]
        yield Source(
            pile=pile,
            find_run=find_run,
            targets=make_pile_set(targets),
            run_targets=make_pile_set(p for p in targets if _may_take_a_run(pile, p)),
            take_any_run=make_pile_set(p for p in targets if _takes_any_run(twins, p)),
            dealt_onto=make_pile_set(p for p in rules.piles if pile.index in p.dealers),
            swaps=swaps,
            spares=spares,
            cells=cells,
        )


def _may_take_a_run(giver: Pile, taker: Pile) -> bool:
    if giver.rule.take == "top":  # it goes through the cells
        return taker.rule is giver.rule
    builds = giver.rule.build, taker.rule.build
    is_opposite = {build.rank for build in builds if not build.wrap} == {"up", "down"}
    return giver.rule.take in ("pile", "group") or not is_opposite


def _takes_any_run(givers: list[Pile], taker: Pile) -> bool:
    take = givers[0].rule.take
    if take == "top" or taker.capacity:
        return False
    is_twin = taker in givers and not taker.suit
    return take == "pile" or is_twin or take == taker.rule.take == "group"


def tabulate_attempts(rules: Rules, source: Source, split_runs: bool) -> Memo[bytes, list[Attempt]]:
    pile, width = source.pile, len(rules.piles)
    keeps_runs = not split_runs and pile.rule.take not in ("top", "group")
    not_for_part_of_a_run = make_pile_set(rules.kinds[pile.kind]) if keeps_runs else 0

    @lru_cache(MEMO_SIZE)  # many piles end alike
    def list_attempts(run: bytes, is_all: bool) -> list[Attempt]:
        attempts: list[Attempt] = []
        lifts = list(enumerate(reversed(run), start=1))
        if pile.rule.take == "pile" and run:  # it is the top card that must fit
            lifts = [(len(run), run[-1])]
        for count, code in lifts:
            targets = source.targets if count == 1 else source.run_targets
            if count < len(run):
                targets &= ~not_for_part_of_a_run
            swaps = source.swaps if is_all and count == len(run) else 0
            doubtful = targets & ~source.take_any_run if count > 1 else 0
            if targets:
                attempts.append((source, count, code * width, targets, swaps, doubtful))
        if source.dealt_onto:
            attempts.append((source, 1, _shift_for_room(rules), source.dealt_onto, 0, 0))
        return attempts

    def look_up(cards: bytes) -> list[Attempt]:
        run = source.find_run(cards)
        return list_attempts(run, run == cards) if cards else []

    return Memo(look_up)


def _shift_for_room(rules: Rules) -> int:
    return (len(rules.deck.faces) + 1) * len(rules.piles)


def tabulate_takers(
    rules: Rules, pile: Pile, may_land: Memo[int, frozenset[int]]
) -> Memo[bytes, Takers]:
    width, bit = len(rules.piles), 1 << pile.index
    room = bit << _shift_for_room(rules) if pile.dealers else 0
    by_top = Memo[int, Takers](
        lambda top: room + sum(bit << code * width for code in may_land[top])
    )

    def find_bits(cards: bytes) -> Takers:
        if not cards:
            return by_top[0] | bit
        return 0 if len(cards) == pile.capacity else by_top[cards[-1]]

    return Memo(find_bits)


def mask_later_gaps(rules: Rules, first_twin: tuple[int, ...], gaps: PileSet) -> Takers:
    """Try only the first of several empty twins."""
    first_gaps = {first_twin[index]: rules.piles[index] for index in reversed(PILES_IN[gaps])}
    return ~_repeat_for_each_card(rules, gaps - make_pile_set(first_gaps.values()))


@cached_on_owner
def mask_other_piles(rules: Rules, index: int) -> Takers:
    return _repeat_for_each_card(rules, 1 << index) | 1 << index << _shift_for_room(rules)


def _repeat_for_each_card(rules: Rules, piles: PileSet) -> Takers:
    """Give the Takers in which these piles take every card."""
    width = len(rules.piles)
    return sum(piles << code * width for code in range(1, len(rules.deck.faces) + 1))


def _find_run(carries: Memo[int, Container[int]], cards: bytes) -> bytes:
    start = len(cards) - 1
    if start < 0 or cards[start] >= UNKNOWN:
        return b""
    while start and cards[start] in carries[cards[start - 1]]:
        start -= 1
    return cards[start:]


def _find_cards_carried(
    rules: Rules, take: str, may_follow: Memo[int, frozenset[int]], code: int
) -> Container[int]:
    """Find the cards that, lying on this one, can be lifted with it."""
    if take == "pile":
        return range(2 * DOWN)
    if take == "top" or code >= UNKNOWN:
        return ()
    if take == "suited run":
        faces = rules.deck.faces
        return {n for n in may_follow[code] if faces[n - 1].suit == faces[code - 1].suit}
    return range(UNKNOWN) if take == "group" else may_follow[code]


def _find_cells(rules: Rules, pile: Pile) -> tuple[int, ...]:
    """Find the cells that can hold a run's cards while it moves to another pile of its kind."""
    rule = pile.rule
    if rule.capacity or rule.refill or rule.runs_leave or rule.suits or rules.compulsory:
        return ()
    if rule.reach or rules.closing_rows:
        return ()
    if rule.take != "top" or pile.kind not in rule.sources or rule.build.step != 1:
        return ()
    cells = [cell for cell in rules.piles if is_cell(rules, cell) and cell.refill is None]
    first = rules.kinds[pile.kind][0].index
    return tuple(
        cell.index for cell in cells if first in cell.sources and cell.index in pile.sources
    )
