"""Who may cross together, and the starts that numbers deal."""

from functools import partial
from itertools import product
from operator import add, gt, sub

from kitgen.messages import Message, message
from kitgen.puzzle.caching import cached_on_owner
from kitgen.puzzle.game import Form
from kitgen.small_puzzles.pool import Pool, choose_starts, measure_distances
from kitgen.small_puzzles.solving import list_neighbours
from .model import Party, River, Rules, has_rower, is_safe

DEALT_TRAVELLERS = range(2, 9)


def count_seats(rules: Rules, party: Party) -> int:
    return sum(count * kind.seats for kind, count in zip(rules.kinds, party, strict=True))


def _find_objection(rules: Rules, bank: Party, seats: int, party: Party) -> str | None:
    if any(map(gt, party, bank)):
        return "not_by_boat"
    if not has_rower(rules, party):
        return "no_rower"
    if count_seats(rules, party) > seats:
        return "overloaded"
    # The other bank is safe, since someone who rows arrives there.
    return None if is_safe(rules, tuple(map(sub, bank, party))) else "unwatched"


def objection(rules: Rules, river: River, party: Party) -> str | None:
    return _find_objection(
        rules, river.far if river.is_boat_far else river.near, river.seats, party
    )


@cached_on_owner
def _list_loads(rules: Rules, bank: Party, seats: int) -> list[Party]:
    parties = product(*(range(min(count, seats) + 1) for count in bank))
    return [
        party
        for party in parties
        if sum(party) <= seats and not _find_objection(rules, bank, seats, party)
    ]


def legal_moves(rules: Rules, river: River) -> list[Party]:
    return _list_loads(rules, river.far if river.is_boat_far else river.near, river.seats)


def after(rules: Rules, river: River, party: Party) -> River:
    near, far = (add, sub) if river.is_boat_far else (sub, add)
    return River(
        tuple(map(near, river.near, party)),
        tuple(map(far, river.far, party)),
        river.seats,
        not river.is_boat_far,
    )


def won(rules: Rules, river: River) -> bool:
    return not any(river.near)


def canonical_form(rules: Rules, river: River) -> Form:
    return river


def find_invariant(rules: Rules, river: River) -> Message | None:
    if not has_rower(rules, river.far if river.is_boat_far else river.near):
        return message("impossible.no_rower")
    everyone = zip(rules.kinds, river.near, river.far, strict=True)
    rower = min(kind.seats for kind, near, far in everyone if kind.rows and near + far)
    for kind, count in zip(rules.kinds, river.near, strict=True):
        if count and (needed := kind.seats + (0 if kind.rows else rower)) > river.seats:
            return message(
                "impossible.never_fits", mark=kind.mark, needed=needed, seats=river.seats
            )
    return None


def make_pool(rules: Rules) -> Pool:
    """Take each cast with each boat, and all that it comes to with the boat back at the start."""
    casts = product(*(range(kind.most + 1) for kind in rules.kinds))
    nobody = (0,) * len(rules.kinds)
    rivers = (River(cast, nobody, seats) for cast in casts for seats in rules.boats)
    whole = [r for r in rivers if sum(r.near) in DEALT_TRAVELLERS and not find_invariant(rules, r)]
    distances = measure_distances(whole, partial(list_neighbours, rules), partial(won, rules))
    starts = (river for river in distances if not river.is_boat_far)
    return Pool(choose_starts(starts, distances, rules.lengths, lambda r: str(tuple(r))), distances)
