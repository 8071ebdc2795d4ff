"""Rules and positions as bytes and look-up tables. The referee's own functions fill the tables."""

from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import groupby
from typing import TypeVar

from kitgen.puzzle.caching import cached_on_owner
from ...model import Pile, Position, Rules
from ...rules.building import build_objection, landing_objection
from ...rules.pile_roles import is_cell, is_never_split
from ...rules.symmetry import pile_likeness

K = TypeVar("K")
V = TypeVar("V")

# A pile is a bytes object of card codes, which count from 1. After the piles come the redeals used.
State = tuple[bytes, ...]
# The source, the target, how many cards, and how often the stock is used first. A play of no cards
# only uses the stock. A removal's target is ~ the other card's pile, or ~ its own if it goes alone.
# For a set it is ~ a number with the bit SET << n for each pile n: see list_removal_sources.
Play = tuple[int, int, int, int]
# A set of piles, with the bit 1 << n for each pile n.
PileSet = int
# Which piles would take which cards. Shifted right by a card's code times the number of piles, it
# ends with the PileSet for that card. For the code 0 it has the piles that are empty, and for the
# code after the last card's, those that have room.
Takers = int
# A pile, how many of its cards, how far Takers must shift for the one that must fit, where they
# might go, which of those piles must not be empty, and where a run needs a closer look.
Attempt = tuple["Source", int, int, PileSet, PileSet, PileSet]
Turn = tuple[int, int, bytes]  # turns so far, how many cards the waste has, and the redeals used
SET = 64  # more than any pile's index
UNKNOWN = 127  # a card that the player has not seen
DOWN = 128  # added to a card that lies face down
MEMO_SIZE = 30_000


class Memo(dict[K, V]):
    """Computes each value when it is first asked for. A hit is quicker than an lru_cache's."""

    def __init__(self, compute: Callable[[K], V]) -> None:
        self._compute = compute

    def __missing__(self, key: K) -> V:
        if len(self) >= MEMO_SIZE:
            self.clear()
        value = self[key] = self._compute(key)
        return value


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


@dataclass(frozen=True, eq=False)
class CodedRules:
    rules: Rules
    ranks: tuple[int, ...]  # by code, and 0 where that is no known card
    may_land: tuple[Memo[int, frozenset[int]], ...]  # by pile and its top card, 0 for none
    may_follow: tuple[Memo[int, frozenset[int]], ...]  # the same, for what continues a run
    accepts: tuple[Memo[bytes, frozenset[int]], ...]  # by pile and its cards, so none if it is full
    takes: tuple[Memo[bytes, Takers], ...]  # the same, so that their sum has every pile's
    useful_takers: Memo[PileSet, Takers]  # by the empty piles: a mask, see _mask_later_gaps
    sources: tuple[Source, ...]  # by pile
    attempts: tuple[Memo[bytes, list[Attempt]], ...]  # by pile and its cards
    unsplit_attempts: tuple[Memo[bytes, list[Attempt]], ...]  # see list_plays
    talon: tuple[int, int] | None  # the stock and the waste, if the one is turned onto the other
    waste_targets: PileSet
    twins: tuple[slice, ...]  # neighbouring piles that no rule tells apart
    first_twin: tuple[int, ...]  # by pile
    covers: tuple[tuple[Pile, ...], ...]  # by pile: those that it lies on
    turns_freely: bool  # turning the stock changes nothing but the waste's top card
    turns: Memo[tuple[int, int, bytes], tuple[Turn, ...]]  # see _list_turns
    has_face_down: bool
    closes_gaps: bool
    run_ends: tuple[frozenset[int], ...]  # by pile: the cards that can finish a run which leaves
    emptying_counts: tuple[bool, ...]  # by pile: it is refilled, or it covers another
    only_tops_count: tuple[int, ...]  # piles whose covered cards can never matter again
    goal: State = ()  # where the goal is a position; its codes depend on the deal's lowest rank


@cached_on_owner
def encode_rules(rules: Rules, rows_unseen: bool = False) -> CodedRules:
    """Make the tables. To one who cannot see the rows to come, their piles are twins."""
    likeness = partial(pile_likeness, rules, rows_unseen=rows_unseen)
    groups = [list(piles) for _, piles in groupby(rules.piles, likeness)]
    may_land, may_follow, accepts, takes, sources = [], [], [], [], list[Source]()
    for group in groups:
        landing = Memo(partial(_find_cards_that_land, rules, group[0]))
        following = Memo(partial(_find_cards_that_follow, rules, group[0]))
        accepted = Memo(partial(_find_cards_accepted, group[0], landing))
        for pile in group:
            may_land.append(landing)
            may_follow.append(following)
            accepts.append(accepted)
            takes.append(_tabulate_takers(rules, pile, landing))
        sources += _make_sources(rules, group, following)
    first_twin = tuple(group[0].index for group in groups for _ in group)
    covers = tuple(tuple(p for p in rules.piles if q.index in p.covered_by) for q in rules.piles)
    waste = rules.waste.index if rules.waste else None
    ranks = {code: card.rank for code, card in enumerate(rules.deck.faces, start=1)}
    return CodedRules(
        rules=rules,
        ranks=tuple(ranks.get(code, 0) for code in range(DOWN)),
        may_land=tuple(may_land),
        may_follow=tuple(may_follow),
        accepts=tuple(accepts),
        takes=tuple(takes),
        useful_takers=Memo(partial(_mask_later_gaps, rules, first_twin)),
        sources=tuple(sources),
        attempts=tuple(_tabulate_attempts(rules, source, True) for source in sources),
        unsplit_attempts=tuple(_tabulate_attempts(rules, source, False) for source in sources),
        talon=(rules.stock.index, rules.waste.index) if rules.stock and rules.waste else None,
        waste_targets=make_pile_set(p for p in rules.piles if waste in p.sources),
        twins=tuple(slice(g[0].index, g[-1].index + 1) for g in groups if len(g) > 1),
        first_twin=first_twin,
        covers=covers,
        turns_freely=_turns_freely(rules),
        turns=Memo(partial(_list_turns, rules)),
        has_face_down=any(pile.face_down for pile in rules.piles),
        closes_gaps=bool(rules.closing_rows),
        run_ends=tuple(map(partial(_find_run_ends, rules), rules.piles, may_follow)),
        emptying_counts=tuple(p.refill is not None or bool(covers[p.index]) for p in rules.piles),
        only_tops_count=_find_piles_known_by_their_top(rules),
    )


def make_pile_set(piles: Iterable[Pile]) -> PileSet:
    return sum(1 << pile.index for pile in piles)


PILES_IN = Memo[PileSet, tuple[int, ...]](
    lambda piles: tuple(index for index in range(piles.bit_length()) if piles >> index & 1)
)


def _make_sources(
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


def _tabulate_attempts(
    rules: Rules, source: Source, split_runs: bool
) -> Memo[bytes, list[Attempt]]:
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
            doubtful = ~source.take_any_run if count > 1 else 0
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


def _tabulate_takers(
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


def _mask_later_gaps(rules: Rules, first_twin: tuple[int, ...], gaps: PileSet) -> Takers:
    """Try only the first of several empty twins."""
    first_gaps = {first_twin[index]: rules.piles[index] for index in reversed(PILES_IN[gaps])}
    return ~repeat_for_each_card(rules, gaps - make_pile_set(first_gaps.values()))


@cached_on_owner
def repeat_for_each_card(rules: Rules, piles: PileSet) -> Takers:
    """Give the Takers in which these piles take every card."""
    width = len(rules.piles)
    return sum(piles << code * width for code in range(1, len(rules.deck.faces) + 1))


def list_removal_sources(source: int, target: int) -> list[int]:
    """List the piles that a removal takes a card from, in order."""
    if ~target < SET:
        return sorted({source, ~target})
    return [index for index in range((~target // SET).bit_length()) if ~target & SET << index]


def _find_piles_known_by_their_top(rules: Rules) -> tuple[int, ...]:
    whole = [pile for pile in rules.piles if pile.rule.take == "pile"]
    stay_covered = all(is_never_split(rules, pile) and not pile.capacity for pile in whole)
    counts_no_cards = rules.goal.kind in ("empty", "all_on")
    return tuple(pile.index for pile in whole) if stay_covered and counts_no_cards else ()


def encode(rules: Rules, position: Position) -> State:
    """Code each card by its place in the order, so that one set of tables serves every deal."""
    codes, ranks, lowest = rules.deck.codes, rules.deck.ranks, position.lowest
    piles = []
    for cards, face_down in zip(position, position.face_down, strict=True):
        pile = [codes[card] - card.rank + (card.rank - lowest) % ranks + 2 for card in cards]
        pile[:face_down] = [code + DOWN for code in pile[:face_down]]
        piles.append(bytes(pile))
    return (*piles, bytes([position.redeals]))


def memo_for_each_pile(
    game: CodedRules, make: Callable[[Pile], Callable[[bytes], int]]
) -> tuple[Memo[bytes, int], ...]:
    """Tabulate the function of its cards that `make` gives for each pile. Twins share one table."""
    memos = {n: Memo(make(game.rules.piles[n])) for n in set(game.first_twin)}
    return tuple(memos[first] for first in game.first_twin)


def _find_cards_that_land(rules: Rules, pile: Pile, top: int) -> frozenset[int]:
    if top >= UNKNOWN:
        return frozenset()
    below, cards = rules.deck.faces[top - 1] if top else None, enumerate(rules.deck.faces, 1)
    return frozenset(n for n, card in cards if not landing_objection(rules, pile, below, card))


def _find_cards_that_follow(rules: Rules, pile: Pile, top: int) -> frozenset[int]:
    if top >= UNKNOWN:
        return frozenset()
    below, cards = rules.deck.faces[top - 1], enumerate(rules.deck.faces, 1)
    return frozenset(n for n, card in cards if not build_objection(rules, pile, below, card))


def _find_run_ends(
    rules: Rules, pile: Pile, may_follow: Memo[int, frozenset[int]]
) -> frozenset[int]:
    ends = frozenset(range(1, len(rules.deck.faces) + 1) if pile.rule.runs_leave else ())
    for _ in range(rules.deck.ranks - 1):
        ends = frozenset(above for below in ends for above in may_follow[below])
    return ends


def _find_cards_accepted(
    pile: Pile, may_land: Memo[int, frozenset[int]], cards: bytes
) -> frozenset[int]:
    return frozenset() if len(cards) == pile.capacity else may_land[cards[-1] if cards else 0]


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


def _list_turns(rules: Rules, talon: tuple[int, int, bytes]) -> tuple[Turn, ...]:
    """Turn until the talon repeats. Its cards keep their order, so only their numbers matter."""
    assert rules.stock
    (unturned, turned, (used,)), rule = talon, rules.stock.rule
    total, met, turns = unturned + turned, {turned}, list[Turn]()
    while turned < total or (total and used != rule.redeals):
        if turned < total:
            turned = min(total, turned + rule.turn)
        else:
            turned, used = 0, used if rule.redeals == "unlimited" else used + 1
        if turned and turned in met:
            break
        met.add(turned)
        turns.append((len(turns) + 1, turned, bytes([used])))
    return tuple(turns)


def _turns_freely(rules: Rules) -> bool:
    stock, waste, goal = rules.stock, rules.waste, rules.goal
    if not (stock and waste):
        return False
    in_goal = {stock.index, waste.index} & set(goal.piles)
    return not (
        waste.sources
        or waste.dealers
        or waste.rule.take != "top"
        or waste.rule.runs_leave
        or waste.refill is not None
        or rules.compulsory
        or any(pile.refill in (stock.index, waste.index) for pile in rules.piles)
        or any(waste.index in pile.dealers for pile in rules.piles)
        or (rules.removal and (rules.removal.beaten or rules.removal.sets))
        or (in_goal and (len(in_goal) == 1 or goal.kind != "empty"))
    )
