"""Which moves are allowed, and when the game is won."""

from collections.abc import Iterator
from itertools import combinations

from kitgen.families.cards.model import Card, Cards, Lifted, Move, MoveKind, Position, Rules
from kitgen.families.cards.rules.building import (
    Objection,
    can_lift_together,
    is_run,
    landing_objection,
    renumber_ranks,
)
from kitgen.puzzle.caching import cached_on_owner


def objection(rules: Rules, position: Position, move: Move) -> Objection | None:
    """Give the reason that a move is illegal, or None if it is legal."""
    if reason := _JUDGES[move.kind](rules, position, move):
        return reason
    return (
        Objection.COMPULSORY
        if rules.compulsory and find_compulsory_move(rules, position, move)
        else None
    )


def _lifting_objection(
    rules: Rules, position: Position, cards: Cards, source: int
) -> Objection | None:
    held, down = position[source], position.face_down[source]
    if not cards or held[-len(cards) :] != cards:
        is_unseen = cards and cards[0] in held[:down] and cards[0] not in held[down:]
        return Objection.FACE_DOWN if is_unseen else Objection.NOT_ON_TOP
    if len(held) - len(cards) < down:
        return Objection.FACE_DOWN
    if any(position[other] for other in rules.piles[source].covered_by):
        return Objection.COVERED
    return None


def _transfer_objection(rules: Rules, position: Position, move: Move) -> Objection | None:
    source, target = rules.piles[move.source], rules.piles[move.target]
    if reason := _lifting_objection(rules, position, move.cards, move.source):
        return reason
    dealt = move.source in target.dealers
    if not dealt and move.source not in target.sources:
        return Objection.NO_ROUTE
    cards, held = renumber_ranks(rules, position, move.cards), position[move.target]
    if len(cards) > 1 and (dealt or source.rule.take == "top"):
        return Objection.ONE_AT_A_TIME
    if len(cards) > 1 and not can_lift_together(rules, source, cards):
        return Objection.NOT_A_RUN
    if target.capacity and len(held) + len(cards) > target.capacity:
        return Objection.FULL
    if dealt:
        return None
    # A run must obey the pile that it joins, card by card. Among piles that move groups, only
    # the first card must.
    checked = cards[:1] if source.rule.take == target.rule.take == "group" else cards
    beneath = renumber_ranks(rules, position, held[-1:]) or (None,)
    for top, card in zip((*beneath, *cards), checked, strict=False):
        if reason := landing_objection(rules, target, top, card):
            return reason
    return None


def _removal_objection(rules: Rules, position: Position, move: Move) -> Objection | None:
    removal, sources = rules.removal, {lifted.source for lifted in move.lifted}
    for cards, source in move.lifted:
        if reason := _lifting_objection(rules, position, cards, source):
            return reason
    if not removal or not sources <= removal.sources:
        return Objection.NO_ROUTE
    taken = [card for lifted in move.lifted for card in lifted.cards]
    if len(taken) > min(len(sources), 2 if removal.total else 1):
        return Objection.ONE_AT_A_TIME
    if removal.total:
        return None if sum(card.rank for card in taken) == removal.total else Objection.WRONG_TOTAL
    (own,) = renumber_ranks(rules, position, move.cards)
    rivals = renumber_ranks(
        rules, position, tuple(free.cards[0] for free in _list_removable_cards(rules, position))
    )
    beaten = any(rival.suit == own.suit and rival.rank > own.rank for rival in rivals)
    return None if beaten else Objection.NOT_BEATEN


def _list_removable_cards(rules: Rules, position: Position) -> list[Lifted]:
    tops = (
        Lifted(position[n][-1:], n) for n in sorted(rules.removal.sources if rules.removal else ())
    )
    return [top for top in tops if not _lifting_objection(rules, position, *top)]


def _turn_or_row(rules: Rules, position: Position, move: Move) -> Objection | None:
    if not move.cards or move != stock_move(rules, position):
        return Objection.NOT_ON_TOP
    if rules.piles[move.source].rule.no_gaps and not all(position[p.index] for p in rules.row):
        return Objection.GAP
    return None


def _redeal(rules: Rules, position: Position, move: Move) -> Objection | None:
    if position[move.target]:
        return Objection.STOCK_NOT_EMPTY
    if not move.cards or move != stock_move(rules, position):
        return Objection.NOT_ON_TOP
    return (
        Objection.NO_REDEAL if position.redeals == rules.piles[move.target].rule.redeals else None
    )


_JUDGES = {
    MoveKind.TRANSFER: _transfer_objection,
    MoveKind.REMOVAL: _removal_objection,
    MoveKind.TURN: _turn_or_row,
    MoveKind.ROW: _turn_or_row,
    MoveKind.REDEAL: _redeal,
}


def stock_move(rules: Rules, position: Position) -> Move | None:
    """Give the turn, redeal or row that would come next, whether or not it is allowed."""
    stock, waste = rules.stock, rules.waste
    if not stock:
        return None
    coming = position[stock.index][::-1]
    if rules.row:
        return Move(coming[: len(rules.row)], stock.index, rules.row[0].index, MoveKind.ROW)
    if waste and coming:
        return Move(coming[: stock.rule.turn], stock.index, waste.index, MoveKind.TURN)
    return Move(position[waste.index], waste.index, stock.index, MoveKind.REDEAL) if waste else None


def find_compulsory_move(rules: Rules, position: Position, move: Move) -> Move | None:
    """Find a compulsory move that must come before this one.

    Face-up cards come first. A hidden card is bound only once the player turns it.
    """
    is_transfer = move.kind is MoveKind.TRANSFER
    turning = is_transfer and rules.piles[move.source].rule.hidden
    complies = is_transfer and rules.piles[move.target].rule.compulsory
    if complies and not turning:
        return None
    piles, stock = position.piles, rules.stock.index if rules.stock else None
    takers = [
        (t, _find_cards_that_land(rules, t.index, piles[t.index][-1:], position.lowest))
        for t in rules.compulsory
    ]
    wanted = frozenset[Card]().union(*[cards for _, cards in takers])
    bound = [n for n, cards in enumerate(piles) if cards and cards[-1] in wanted and n != stock]
    for source in [*bound, move.source] if turning and not complies else bound:
        for target, cards in takers:
            if piles[source] and piles[source][-1] in cards and source in target.sources:
                owed = Move(piles[source][-1:], source, target.index)
                if not _transfer_objection(rules, position, owed):
                    return owed
    return None


@cached_on_owner
def _find_cards_that_land(rules: Rules, index: int, top: Cards, lowest: int) -> frozenset[Card]:
    """Remember what may land on a pile's top card, since every move asks it."""
    pile, faces, table = rules.piles[index], rules.deck.faces, Position((), (), 0, lowest)
    beneath = next(iter(renumber_ranks(rules, table, top)), None)
    ordered = zip(faces, renumber_ranks(rules, table, faces), strict=True)
    return frozenset(
        card for card, own in ordered if not landing_objection(rules, pile, beneath, own)
    )


def _list_attempts(rules: Rules, position: Position) -> Iterator[Move]:
    """List every move that a player might try, legal or not."""
    for source, cards in enumerate(position):
        deepest = 1 if rules.piles[source].rule.hidden else len(cards)
        for count in range(1, min(deepest, len(cards)) + 1):
            for target in range(len(position)):
                if target != source:
                    yield Move(cards[-count:], source, target)
    yield from list_removals(rules, position)
    if move := stock_move(rules, position):
        yield move


def list_removals(rules: Rules, position: Position) -> Iterator[Move]:
    """List each free card and each pair of them, as a removal that may or may not be legal."""
    free = _list_removable_cards(rules, position)
    for first, *also in (*combinations(free, 1), *combinations(free, 2)):
        yield Move(*first, first.source, MoveKind.REMOVAL, tuple(also))


def legal_moves(rules: Rules, position: Position) -> list[Move]:
    return [
        move for move in _list_attempts(rules, position) if not objection(rules, position, move)
    ]


def won(rules: Rules, position: Position) -> bool:
    goal = rules.goal
    if goal.kind == "left":
        return sum(map(len, position)) <= goal.left
    if goal.kind == "position":
        return position.piles == goal.position
    if goal.kind == "empty":
        return not any(position[index] for index in goal.piles)
    if any(cards for index, cards in enumerate(position) if index not in goal.piles):
        return False
    return goal.kind == "all_on" or all(
        len(cards) == rules.deck.ranks
        and not position.face_down[index]
        and is_run(rules, rules.piles[index], renumber_ranks(rules, position, cards))
        for index, cards in enumerate(position)
        if cards
    )
