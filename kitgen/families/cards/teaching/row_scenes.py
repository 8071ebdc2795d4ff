"""Picture the rules of piles that lie in a row: how far a card goes, and how a gap closes."""

from collections.abc import Iterator
from itertools import cycle, islice, permutations

from ..model import Cards, Move, Pile, Rules
from ..rules.building import Objection
from .lesson import ShownMove, stage_move
from .stock_and_removal_scenes import mix_cards

MOST_SHOWN = 2  # of the distances that are allowed
MAX_PAIRS = 400  # that are tried for one picture


def list_shifts(pile: Pile) -> list[int]:
    """List how far a card may go, nearest first. To the left is below 0."""
    reach = pile.rule.reach
    assert reach
    return sorted({*(-places for places in reach.left), *reach.right}, key=lambda n: (abs(n), n))


def find_piles_apart(rules: Rules, kind: Pile, shift: int) -> tuple[Pile, Pile]:
    """Find the first source and target of a kind that lie this far apart."""
    piles = rules.kinds[kind.kind]
    return piles[max(0, -shift)], piles[max(0, shift)]


def show_reach(rules: Rules, kind: Pile, faces: Cards) -> Iterator[ShownMove]:
    """Show one pair of cards at distances that are allowed, and at the nearest that is not."""
    shifts = list_shifts(kind)
    way = 1 if shifts[0] > 0 else -1
    others = [side * places for places in range(1, kind.rule.count) for side in (way, -way)]
    # A distance that is skipped teaches more than the wrong direction.
    others.sort(key=lambda shift: not min(shifts) < shift < max(shifts))
    refused = [shift for shift in others if shift not in shifts][:1]
    for card, top in islice(permutations(faces, 2), MAX_PAIRS):
        between = [other for other in mix_cards(faces) if other not in (card, top)] or [top]
        shown = []
        for shift in *shifts[:MOST_SHOWN], *refused:
            source, target = (pile.index for pile in find_piles_apart(rules, kind, shift))
            passed = range(min(source, target) + 1, max(source, target))
            table: dict[int, Cards] = {n: (own,) for n, own in zip(passed, cycle(between))}
            table[source] = (card,)
            table[target] = () if kind.rule.build.rank == "none" else (top,)
            shown.append(stage_move(rules, table, Move((card,), source, target)))
        if all(each.objection in (None, Objection.OUT_OF_REACH) for each in shown):
            yield from shown
            return


def show_gap_closing(rules: Rules, kind: Pile, faces: Cards) -> ShownMove:
    """Show a card that moves up into the gap before it."""
    *before, gap, last = rules.kinds[kind.kind][:3]
    first, second, *_ = mix_cards(faces)
    table: dict[int, Cards] = {pile.index: (first,) for pile in before}
    table[last.index] = (second,)
    shown = stage_move(rules, table, Move((second,), last.index, gap.index))
    return shown._replace(objection=None)
