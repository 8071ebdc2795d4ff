"""Picture the rules that are not about one card landing on another."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import cycle, islice, permutations

from ..model import Cards, Lifted, Move, MoveKind, Pile, Rules
from ..rules.building import Objection
from ..rules.pile_roles import holds_one_card
from ..rules.referee import make_removal
from .lesson import ShownMove, pictured_lowest, stage_move, would_hide


def show_row(rules: Rules, faces: Cards) -> Iterator[ShownMove]:
    assert rules.stock
    stock, row = rules.stock, rules.row
    coming = tuple(islice(cycle(mix_cards(faces)), len(row)))
    move = Move(coming, stock.index, row[0].index, MoveKind.ROW)
    table: dict[int, Cards] = {pile.index: (faces[7 * pile.number % len(faces)],) for pile in row}
    table[stock.index] = coming[::-1]
    yield stage_move(rules, table, move)
    if stock.rule.no_gaps:
        gap = row[min(1, len(row) - 1)]
        yield stage_move(rules, table | {gap.index: ()}, move)


def show_turn(rules: Rules, faces: Cards, is_redeal: bool) -> Iterator[ShownMove]:
    assert rules.stock and rules.waste
    stock, waste, cards = rules.stock.index, rules.waste.index, mix_cards(faces)
    if is_redeal:
        yield stage_move(rules, {waste: cards[:3]}, Move(cards[:3], waste, stock, MoveKind.REDEAL))
    else:
        turned = cards[: rules.stock.rule.turn]
        yield stage_move(rules, {stock: turned[::-1]}, Move(turned, stock, waste, MoveKind.TURN))


def mix_cards(faces: Cards) -> Cards:
    """Give the cards in an order in which neighbours have nothing to do with each other."""
    return tuple(card for first in range(11) for card in faces[first::11])


def show_removals(rules: Rules, faces: Cards) -> Iterator[ShownMove]:
    assert rules.removal
    free = [n for n in sorted(rules.removal.sources) if not rules.piles[n].covered_by]
    if len(free) < 2:
        return
    faces = tuple(card for card in faces if not rules.removal.is_in_a_set(card.rank))
    total, pairs = rules.removal.total, list(permutations(faces, 2))

    def show_first(wanted: Objection | None, tables: Iterable[Cards]) -> Iterator[ShownMove]:
        """Lay out one card or two. Remove all of them to make a total, or else the first."""
        for cards in tables:
            lifted = [Lifted((card,), index) for card, index in zip(cards, free, strict=False)]
            move = make_removal(*lifted) if total else make_removal(lifted[0])
            shown = stage_move(rules, {each.source: each.cards for each in lifted}, move)
            if shown.objection is wanted:
                yield shown
                return

    if not total:
        yield from show_first(None, pairs[:200])
        two_suits = [(a, b) for a, b in pairs[:200] if a.suit != b.suit]
        yield from show_first(Objection.NOT_BEATEN, two_suits)
        return
    unlike = [(a, b) for a, b in pairs if a.rank != b.rank and a.suit != b.suit] or pairs
    near_misses = [(a, b) for a, b in unlike if abs(a.rank + b.rank - total) == 1]
    yield from show_first(None, [(a, b) for a, b in unlike if a.rank + b.rank == total])
    yield from show_first(None, [(card,) for card in faces if card.rank == total])
    yield from show_first(Objection.WRONG_TOTAL, near_misses)


def show_sets(rules: Rules, faces: Cards) -> Iterator[ShownMove]:
    """Show the first set in mixed suits, and then with a wrong card for its last."""
    removal, deck = rules.removal, rules.deck
    assert removal
    free = [n for n in sorted(removal.sources) if not rules.piles[n].covered_by]
    ranks = removal.sets[0]
    if len(free) < len(ranks):
        return
    cards = tuple(deck.card(rank, suit) for rank, suit in zip(ranks, cycle(deck.suits)))

    def show(cards: Cards) -> ShownMove:
        lifted = [Lifted((card,), index) for card, index in zip(cards, free, strict=False)]
        table = {each.source: each.cards for each in lifted}
        return stage_move(rules, table, make_removal(*lifted))

    yield show(cards)
    others = sorted(faces, key=lambda card: (card.rank not in ranks, abs(card.rank - ranks[-1])))
    misses = (show((*cards[:-1], card)) for card in others if card not in cards)
    yield from islice((miss for miss in misses if miss.objection is Objection.NOT_A_SET), 1)


def show_overlap(rules: Rules, kind: Pile, faces: Cards) -> list[ShownMove]:
    """Show a card that lies on another being picked, and then the one beneath."""
    under = next((p for p in reversed(rules.kinds[kind.kind]) if p.covered_by), None)
    if not under:
        return []
    over, (low, high, *_) = under.covered_by[0], mix_cards(faces)
    table = {under.index: (low,), over: (high,)}
    down = {under.index: under.face_down}
    return [_stage_pick(rules, table, down, table[index], index) for index in (over, under.index)]


def show_covered_card(rules: Rules, pile: Pile, faces: Cards) -> list[ShownMove]:
    """Show the same of two cards in one pile, the lower face down if that is how it would lie."""
    low, high, *_ = mix_cards(faces)
    if holds_one_card(rules, pile):
        return [_stage_pick(rules, {pile.index: (high,)}, {}, (high,), pile.index)]
    table, down = {pile.index: (low, high)}, {pile.index: int(would_hide(rules, pile, (low, high)))}
    return [_stage_pick(rules, table, down, (card,), pile.index) for card in (high, low)]


def _stage_pick(
    rules: Rules, table: Mapping[int, Cards], down: Mapping[int, int], cards: Cards, source: int
) -> ShownMove:
    """Ask only whether a card is free, and not what could be done with it."""
    shown = stage_move(rules, table, Move(cards, source, source), down)
    is_free = shown.objection not in (Objection.COVERED, Objection.NOT_ON_TOP, Objection.FACE_DOWN)
    return shown._replace(objection=None) if is_free else shown


def show_turning_up(rules: Rules, kind: Pile, faces: Cards) -> Iterator[ShownMove]:
    """Show a face-down card with nothing on it. Its "move" is from its pile to the same pile."""
    index = next((pile.index for pile in rules.kinds[kind.kind] if pile.face_down), None)
    if index is not None:
        shown = stage_move(rules, {index: faces[:1]}, Move(faces[:1], index, index), {index: 1})
        yield shown._replace(objection=None)


def show_run_leaving(rules: Rules, pile: Pile) -> Iterator[ShownMove]:
    lowest, suit = pictured_lowest(rules), rules.deck.faces[-rules.deck.ranks :]
    rising = suit[lowest - 1 :] + suit[: lowest - 1]
    run = rising if pile.rule.build.rank == "up" else rising[::-1]
    shown = stage_move(rules, {pile.index: run}, make_removal(Lifted(run, pile.index)))
    yield shown._replace(objection=None)
