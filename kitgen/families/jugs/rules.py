"""Filling, emptying and pouring, and the starts that numbers deal."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import combinations, permutations, product
from math import gcd

from kitgen.messages import Message, message
from kitgen.puzzle.game import Form
from kitgen.small_puzzles.pool import Pool, choose_starts, measure_distances
from kitgen.small_puzzles.solving import list_neighbours
from .model import DRAIN, LARGEST_DEALT, TAP, Jugs, Pour, Rules
from .notation import layout_text


def objection(rules: Rules, jugs: Jugs, move: Pour) -> str | None:
    source, target = move
    if max(move) >= len(jugs.sizes):
        return "no_place"
    if source == TAP and not rules.has_tap:
        return "no_tap"
    if target == DRAIN and not rules.has_drain:
        return "no_drain"
    if source != TAP and not jugs.held[source]:
        return "no_change"
    return "no_room" if target != DRAIN and jugs.held[target] == jugs.sizes[target] else None


def legal_moves(rules: Rules, jugs: Jugs) -> list[Pour]:
    return [move for move in _list_pours(len(jugs.sizes)) if not objection(rules, jugs, move)]


@lru_cache
def _list_pours(count: int) -> list[Pour]:
    return [Pour(*ends) for ends in permutations([TAP, *range(count)], 2)]


def after(rules: Rules, jugs: Jugs, move: Pour) -> Jugs:
    held, (source, target) = list(jugs.held), move
    if source == TAP:
        held[target] = jugs.sizes[target]
    elif target == DRAIN:
        held[source] = 0
    else:
        poured = min(held[source], jugs.sizes[target] - held[target])
        held[source] -= poured
        held[target] += poured
    return Jugs(tuple(held), jugs.sizes, jugs.wanted)


def won(rules: Rules, jugs: Jugs) -> bool:
    return jugs.wanted in jugs.held


def canonical_form(rules: Rules, jugs: Jugs) -> Form:
    return tuple(sorted(zip(jugs.sizes, jugs.held, strict=True))), jugs.wanted


def find_invariant(rules: Rules, jugs: Jugs) -> Message | None:
    if jugs.wanted > max(jugs.sizes):
        return message("impossible.too_much", wanted=jugs.wanted, most=max(jugs.sizes))
    if not rules.has_tap and jugs.wanted > sum(jugs.held):
        return message("impossible.too_little", wanted=jugs.wanted, total=sum(jugs.held))
    if jugs.wanted % (divisor := gcd(*jugs.sizes, *jugs.held)):
        return message("impossible.multiples", divisor=divisor, wanted=jugs.wanted)
    return None


def _list_starts(rules: Rules) -> Iterator[Jugs]:
    """Of two jugs, the larger has any amount. Of three, it is full, and about the others' sum."""
    for sizes in combinations(range(LARGEST_DEALT, 1, -1), rules.count):
        if rules.count == 3 and not sizes[0] <= sum(sizes[1:]) <= sizes[0] + 1:
            continue
        amounts = range(sizes[0] + 1) if rules.count == 2 else [sizes[0]]
        for amount, wanted in product(amounts, range(1, sizes[0])):
            yield Jugs((amount, *[0] * (rules.count - 1)), sizes, wanted)


def make_pool(rules: Rules) -> Pool:
    starts = [jugs for jugs in _list_starts(rules) if not find_invariant(rules, jugs)]
    distances = measure_distances(starts, partial(list_neighbours, rules), partial(won, rules))
    chosen = choose_starts(starts, distances, rules.lengths, partial(layout_text, rules))
    return Pool(chosen, distances)
