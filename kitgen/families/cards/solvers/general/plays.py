"""List the plays that a search can make. One play may stand for several of the referee's moves."""

from collections.abc import Iterator
from itertools import chain, combinations, pairwise
from operator import getitem

from ...model import Pile, Position
from .codes import PILES_IN, SET, UNKNOWN, PileSet, Play, State, make_pile_set
from .encoding import CodedRules
from .states import next_talon, read_talon
from .transfers import Source, Takers, mask_other_piles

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
    draws: bool = True,
) -> list[Play]:
    """List the legal plays, less those that are the same as another up to symmetry.

    With `shortcuts`, a run moves through the cells at once, and turning leads straight to a card.
    Without `split_runs`, part of a run never moves to its own kind of pile, which may miss a win.
    With `onto`, only what goes to that pile is wanted.
    Without `draws`, no play has the stock as its source.
    """
    rules, plays, width = game.rules, [], len(game.takes)
    takers = sum(map(getitem, game.takes, state))
    gaps = takers & ((1 << width) - 1)
    takers &= game.useful_takers[gaps]
    if onto is not None:
        takers &= mask_other_piles(rules, onto)
    attempts = map(getitem, game.attempts if split_runs else game.unsplit_attempts, state)
    for source, count, shift, targets, swaps, doubtful in chain.from_iterable(attempts):
        if found := (takers >> shift) & targets:
            index, found = source.pile.index, found & ~(swaps & gaps)
            if source.pile.covered_by and _is_covered(game, state, index):
                continue
            if found & doubtful:
                found = _keep_where_run_fits(game, state, source, count, found, gaps, shortcuts)
            for target in PILES_IN[found]:
                plays.append((index, target, count, 0))
    if rules.removal:
        plays += _list_removals(game, state)
    if shortcuts and game.turns_freely:
        plays += _list_plays_after_turning(game, state, takers)
    elif draws and rules.stock and (play := find_stock_play(game, state)):
        plays.append(play)
    if rules.compulsory:
        plays = _enforce_compulsory(game, state, plays)
    # A stock whose cards are placed loses its plays last, since they may have barred others.
    if not draws and rules.stock and not (rules.waste or rules.row):
        plays = [play for play in plays if play[0] != rules.stock.index]
    return plays


def _is_covered(game: CodedRules, state: State, index: int) -> bool:
    return any(map(state.__getitem__, game.rules.piles[index].covered_by))


def _keep_where_run_fits(
    game: CodedRules,
    state: State,
    source: Source,
    count: int,
    targets: PileSet,
    gaps: PileSet,
    shortcuts: bool,
) -> PileSet:
    """Find where several cards can land together, among piles on which the first can."""
    giver, piles = source.pile, game.rules.piles
    if giver.rule.take != "top":
        takers = (piles[index] for index in PILES_IN[targets])
        return make_pile_set(p for p in takers if _run_fits(game, state, giver, p, count))
    spares = source.spares & gaps
    left_over = spares.bit_count() - (count - 1)
    if left_over < 0 or not shortcuts:
        return 0
    return targets if left_over else targets & ~spares  # the target cannot be a spare place too


def _run_fits(game: CodedRules, state: State, giver: Pile, taker: Pile, count: int) -> bool:
    if taker.capacity and len(state[taker.index]) + count > taker.capacity:
        return False
    may_land = game.may_land[taker.index]
    if giver.rule.take == "pile" or (may_land is game.may_land[giver.index] and not taker.suit):
        return True
    return giver.rule.take == taker.rule.take == "group" or all(
        above in may_land[below] for below, above in pairwise(state[giver.index][-count:])
    )


def list_spare_places(position: Position, source: Source, target: int) -> list[int]:
    """List the empty places that can each hold one card of a run on its way."""
    places = dict.fromkeys((*source.cells, *PILES_IN[source.spares]))  # the cells first
    return [index for index in places if not position[index] and index != target]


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
        has_gap = stock.rule.no_gaps and not all(state[row[0].index : row[-1].index + 1])
        return (stock.index, row[0].index, 0, 1) if state[stock.index] and not has_gap else None
    if stock and waste and next_talon(game.rules, state):
        return stock.index, waste.index, 0, 1
    return None


def _list_plays_after_turning(game: CodedRules, state: State, takers: Takers) -> list[Play]:
    assert game.talon
    (_, waste), targets, width, plays = game.talon, game.waste_targets, len(game.takes), []
    partners = _find_partners(game, state, waste) if game.rules.removal else None
    row, ways = read_talon(game, state)
    for turns, turned, _ in ways:
        if not turned:
            continue
        if (code := row[turned - 1]) == UNKNOWN:
            break
        if found := (takers >> code * width) & targets:
            for target in PILES_IN[found]:
                plays.append((waste, target, 1, turns))
        if partners:
            plays += [(waste, ~other, 1, turns) for other in partners.get(game.ranks[code], ())]
    return plays


def _find_partners(game: CodedRules, state: State, waste: int) -> dict[int, list[int]]:
    """Give, by the rank that the waste shows, the piles whose top card makes up the total."""
    removal, partners = game.rules.removal, {}
    if removal and removal.total and waste in removal.sources:
        partners[removal.total] = [waste]
        for index, code in _list_removable_cards(game, state):
            if index != waste:
                partners.setdefault(removal.total - game.ranks[code], []).append(index)
    return partners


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
