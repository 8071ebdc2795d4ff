"""List the plays that a search can make. One play may stand for several of the referee's moves."""

from collections.abc import Iterator
from itertools import combinations, pairwise
from operator import getitem

from ...model import Position
from .encoding import SET, UNKNOWN, CodedRules, Play, Source, State
from .states import list_talons, next_talon

Trail = tuple[Play, "Trail"] | None  # a linked list: the last play, and those before it


def unwind_trail(trail: Trail) -> list[Play]:
    line = []
    while trail:
        play, trail = trail
        line.append(play)
    return line[::-1]


def list_plays(
    game: CodedRules,
    state: State,
    shortcuts: bool = True,
    split_runs: bool = True,
    onto: int | None = None,
) -> list[Play]:
    """List the legal plays, less those that are the same as another up to symmetry.

    With `shortcuts`, a run moves through the cells at once, and turning leads straight to a card.
    Without `split_runs`, part of a run never moves to its own kind of pile, which may miss a win.
    With `onto`, only what goes to that pile is wanted.
    """
    rules, accepted, plays = game.rules, [*map(getitem, game.accepts, state)], list[Play]()
    if onto is not None:
        accepted = [codes if n == onto else frozenset() for n, codes in enumerate(accepted)]
    for source in game.sources:
        pile, lifts, all_targets, other_kinds, dealt_onto, _ = source
        index = pile.index
        if not (cards := state[index]) or (pile.covered_by and _is_covered(game, state, index)):
            continue
        liftable = lifts[cards]
        whole_run = 0 if split_runs or pile.rule.take in ("top", "group") else len(liftable)
        for count, code in liftable:
            for target in other_kinds if count < whole_run else all_targets:
                if (
                    code in accepted[target]
                    and (state[target] or _is_useful_gap(game, state, index, target, count))
                    and (count == 1 or _run_fits(game, state, source, target, count, shortcuts))
                ):
                    plays.append((index, target, count, 0))
        for target in dealt_onto:
            if len(state[target]) != rules.piles[target].capacity:
                plays.append((index, target, 1, 0))
    if rules.removal:
        plays += _list_removals(game, state)
    if shortcuts and game.turns_freely:
        plays += _list_plays_after_turning(game, state, accepted)
    elif play := find_stock_play(game, state):
        plays.append(play)
    return _enforce_compulsory(game, state, plays) if rules.compulsory else plays


def _is_covered(game: CodedRules, state: State, index: int) -> bool:
    return any(map(state.__getitem__, game.rules.piles[index].covered_by))


def _is_useful_gap(game: CodedRules, state: State, source: int, target: int, count: int) -> bool:
    """Try only the first of several empty twins, and never move a whole pile to its twin."""
    first, rule = game.first_twin[target], game.rules.piles[source].rule
    is_swap = first == game.first_twin[source] and count == len(state[source])
    # Even such a swap counts if it is compulsory, brings a refill, or lets a whole run leave.
    if is_swap and not (rule.refill or rule.runs_leave or game.rules.compulsory):
        return False
    return b"" not in state[first:target]


def _run_fits(
    game: CodedRules, state: State, source: Source, target: int, count: int, shortcuts: bool
) -> bool:
    """See that several cards can land together, given that the first can."""
    giver, taker = source.pile, game.rules.piles[target]
    if giver.rule.take == "top":
        by_cells = shortcuts and taker.rule is giver.rule
        return by_cells and count - 1 <= len(list_spare_places(game, state, source, target))
    if taker.capacity and len(state[target]) + count > taker.capacity:
        return False
    may_land = game.may_land[target]
    if giver.rule.take == "pile" or (may_land is game.may_land[giver.index] and not taker.suit):
        return True
    return giver.rule.take == taker.rule.take == "group" or all(
        above in may_land[below] for below, above in pairwise(state[giver.index][-count:])
    )


def list_spare_places(
    game: CodedRules, state: State | Position, source: Source, target: int
) -> list[int]:
    """List the empty places that can each hold one card of a run on its way."""
    kind = game.rules.kinds[source.pile.kind] if source.pile.rule.empty == "any" else ()
    places = (*source.cells, *(pile.index for pile in kind))
    return [index for index in places if not state[index] and index != target]


def _list_removable_cards(game: CodedRules, state: State) -> list[tuple[int, int]]:
    assert game.rules.removal
    return [
        (index, state[index][-1])
        for index in sorted(game.rules.removal.sources)
        if state[index] and state[index][-1] < UNKNOWN and not _is_covered(game, state, index)
    ]


def _list_removals(game: CodedRules, state: State) -> Iterator[Play]:
    removal, ranks, free = game.rules.removal, game.ranks, _list_removable_cards(game, state)
    assert removal
    if removal.sets:
        yield from _list_sets(game, removal.sets, free)
        free = [each for each in free if removal.total and not removal.is_in_a_set(ranks[each[1]])]
    for place, (index, code) in enumerate(free):
        if not removal.total:
            highest_of_suit = code + game.rules.deck.ranks - ranks[code]
            if any(code < other <= highest_of_suit for _, other in free):
                yield index, ~index, 1, 0
        elif (lacking := removal.total - ranks[code]) == 0:
            yield index, ~index, 1, 0
        else:
            for partner, other in free[place + 1 :]:
                if ranks[other] == lacking:
                    yield index, ~partner, 1, 0


def _list_sets(
    game: CodedRules, sets: tuple[tuple[int, ...], ...], free: list[tuple[int, int]]
) -> Iterator[Play]:
    for ranks in sets:
        members = [(index, game.ranks[code]) for index, code in free if game.ranks[code] in ranks]
        for chosen in combinations(members, len(ranks)):
            if tuple(sorted(rank for _, rank in chosen)) == ranks:
                yield chosen[0][0], ~sum(SET << index for index, _ in chosen), 1, 0


def find_stock_play(game: CodedRules, state: State) -> Play | None:
    """Give the one turn, redeal or row that is allowed, if there is one."""
    stock, waste, row = game.rules.stock, game.rules.waste, game.rules.row
    if stock and row:
        has_gap = stock.rule.no_gaps and not all(state[pile.index] for pile in row)
        return (stock.index, row[0].index, 0, 1) if state[stock.index] and not has_gap else None
    if stock and waste and next_talon(game.rules, state):
        return stock.index, waste.index, 0, 1
    return None


def _list_plays_after_turning(
    game: CodedRules, state: State, accepted: list[frozenset[int]]
) -> Iterator[Play]:
    rules, removal, ranks = game.rules, game.rules.removal, game.ranks
    assert rules.waste
    waste = rules.waste.index
    takers = [pile.index for pile in rules.piles if waste in pile.sources]
    takers = [n for n in takers if state[n] or _is_useful_gap(game, state, waste, n, 0)]
    playable = frozenset[int]().union(*[accepted[target] for target in takers])
    partners: dict[int, list[int]] = {}  # by rank: the piles whose top card makes up the total
    if removal and removal.total and waste in removal.sources:
        partners[removal.total] = [waste]
        for index, code in _list_removable_cards(game, state):
            if index != waste:
                partners.setdefault(removal.total - ranks[code], []).append(index)
    for turns, (_, cards, _) in enumerate(list_talons(rules, state)):
        if turns and cards:
            if (code := cards[-1]) in playable:
                yield from [(waste, n, 1, turns) for n in takers if code in accepted[n]]
            for partner in partners.get(ranks[code], ()):
                yield waste, ~partner, 1, turns


def _enforce_compulsory(game: CodedRules, state: State, plays: list[Play]) -> list[Play]:
    """Drop the plays that are barred while a card can go to a compulsory pile."""
    piles, complying, must_move = game.rules.piles, [], []
    for play in plays:
        source, target, count, _ = play
        if target >= 0 and count and piles[target].rule.compulsory:
            complying.append(play)
            # A card that is only dealt onto such a pile, and does not fit it, need not go.
            fits = state[source][-1] in game.accepts[target][state[target]]
            if count == 1 and source in piles[target].sources and fits:
                must_move.append(source)
    if any(not piles[source].rule.hidden for source in must_move):
        return [play for play in complying if not piles[play[0]].rule.hidden]
    return [play for play in plays if play[0] not in must_move or play in complying]
