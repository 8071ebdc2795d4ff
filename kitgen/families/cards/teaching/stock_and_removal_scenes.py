"""Picture the rules that are not about one card landing on another."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import permutations

from kitgen.families.cards.model import Card, Cards, Lifted, Move, MoveKind, Pile, Rules
from kitgen.families.cards.rules.building import Objection
from kitgen.families.cards.teaching.lesson import ShownMove
from kitgen.families.cards.teaching.rule_list import Topic
from kitgen.families.cards.teaching.staging import (
    can_show,
    has_face_down,
    pictured_lowest,
    stage_move,
)


def show_stock(rules: Rules, topic: Topic, faces: Cards) -> list[ShownMove]:
    assert rules.stock
    stock, cards = rules.stock, _mix_cards(faces)
    if topic is Topic.ROW:
        row = rules.row
        coming = tuple(cards[n % len(cards)] for n in range(len(row)))
        move = Move(coming, stock.index, row[0].index, MoveKind.ROW)
        table = {p.index: (faces[(7 * p.number) % len(faces)],) for p in row} | {
            stock.index: coming[::-1]
        }
        gap = [stage_move(rules, table | {row[-1 if len(row) < 3 else 1].index: ()}, move)]
        return [stage_move(rules, table, move), *(gap if stock.rule.no_gaps else [])]
    assert rules.waste
    waste = rules.waste.index
    if topic is Topic.REDEAL:
        return [
            stage_move(
                rules, {waste: cards[:3]}, Move(cards[:3], waste, stock.index, MoveKind.REDEAL)
            )
        ]
    turned = cards[: stock.rule.turn]
    return [
        stage_move(
            rules, {stock.index: turned[::-1]}, Move(turned, stock.index, waste, MoveKind.TURN)
        )
    ]


def _mix_cards(faces: Cards) -> Cards:
    """Give the cards in an order in which neighbours have nothing to do with each other."""
    return tuple(card for first in range(11) for card in faces[first::11])


def show_removals(rules: Rules, faces: Cards) -> list[ShownMove]:
    assert rules.removal
    free = [n for n in sorted(rules.removal.sources) if not rules.piles[n].covered_by]
    if len(free) < 2:
        return []
    one, other, total = free[0], free[1], rules.removal.total
    pairs = list(permutations(faces, 2))

    def taken(first: Card, second: Card | None, together: bool) -> ShownMove:
        also = (Lifted((second,), other),) if second and together else ()
        table = {one: (first,), other: (second,) if second else ()}
        return stage_move(rules, table, Move((first,), one, one, MoveKind.REMOVAL, also))

    if not total:
        tries = [taken(a, b, False) for a, b in pairs[:200]]
        other_suit = (s for s in tries if len({c.suit for p in s.before.piles for c in p}) > 1)
        return [*_find_first(tries, None), *_find_first(other_suit, Objection.NOT_BEATEN)]
    unlike = [(a, b) for a, b in pairs if a.rank != b.rank and a.suit != b.suit] or pairs
    near_miss = (taken(a, b, True) for a, b in unlike if abs(a.rank + b.rank - total) == 1)
    return [
        *_find_first((taken(a, b, True) for a, b in unlike if a.rank + b.rank == total), None),
        *_find_first((taken(card, None, False) for card in faces if card.rank == total), None),
        *_find_first(near_miss, Objection.WRONG_TOTAL),
    ]


def _find_first(tries: Iterable[ShownMove], wanted: Objection | None) -> Iterator[ShownMove]:
    for shown in tries:
        if shown.objection is wanted:
            yield shown
            return


def show_overlap(rules: Rules, kind: Pile, faces: Cards) -> list[ShownMove]:
    """Show a card that lies on another being picked, and then the one beneath."""
    under = next((p for p in reversed(rules.kinds[kind.kind]) if p.covered_by), None)
    if not under:
        return []
    over, (low, high, *_) = under.covered_by[0], _mix_cards(faces)
    table = {under.index: (low,), over: (high,)}
    down = {under.index: under.face_down}
    return [_stage_pick(rules, table, down, table[index], index) for index in (over, under.index)]


def show_covered_card(rules: Rules, pile: Pile, faces: Cards) -> list[ShownMove]:
    """Show the same of two cards in one pile, the lower face down if that is how it would lie."""
    low, high, *_ = _mix_cards(faces)
    is_hidden = has_face_down(rules, pile) and not can_show(rules, pile, (low, high))
    table, down = {pile.index: (low, high)}, {pile.index: int(is_hidden)}
    return [_stage_pick(rules, table, down, (card,), pile.index) for card in (high, low)]


def _stage_pick(
    rules: Rules, table: Mapping[int, Cards], down: Mapping[int, int], cards: Cards, source: int
) -> ShownMove:
    """Ask only whether a card is free, and not what could be done with it."""
    shown = stage_move(rules, table, Move(cards, source, source), down)
    is_free = shown.objection not in (Objection.COVERED, Objection.NOT_ON_TOP, Objection.FACE_DOWN)
    return replace(shown, objection=None) if is_free else shown


def show_turning_up(rules: Rules, kind: Pile, faces: Cards) -> list[ShownMove]:
    """Show a face-down card with nothing on it. Its "move" is from its pile to the same pile."""
    pile = next((p for p in rules.kinds[kind.kind] if p.face_down), None)
    if not pile:
        return []
    move = Move(faces[:1], pile.index, pile.index)
    return [
        replace(stage_move(rules, {pile.index: faces[:1]}, move, {pile.index: 1}), objection=None)
    ]


def show_run_leaving(rules: Rules, pile: Pile) -> list[ShownMove]:
    lowest, suit = pictured_lowest(rules), rules.deck.faces[-rules.deck.ranks :]
    run = (suit[lowest - 1 :] + suit[: lowest - 1])[:: 1 if pile.rule.build.rank == "up" else -1]
    move = Move(run, pile.index, pile.index, MoveKind.REMOVAL)
    return [replace(stage_move(rules, {pile.index: run}, move), objection=None)]
