"""Which moves are allowed, when the game is won, and which starts it could have."""

from collections.abc import Iterator
from itertools import combinations, starmap

from kitgen.errors import bad_input
from kitgen.messages import Message, message
from kitgen.puzzle.caching import cached_on_owner
from ..model import Card, Cards, Lifted, Move, MoveKind, Pile, Position, Rules
from ..notation import pile_order
from .building import Objection, can_lift, is_run, landing_objection, renumber_ranks
from .pile_roles import gets_unchecked_cards


def objection(rules: Rules, position: Position, move: Move) -> Objection | None:
    """Give the reason that a move is illegal, or None if it is legal."""
    if move.kind is MoveKind.TRANSFER:
        reason = _transfer_objection(rules, position, move)
    elif move.kind is MoveKind.REMOVAL:
        reason = _removal_objection(rules, position, move)
    else:
        reason = _stock_objection(rules, position, move)
    if not reason and rules.compulsory and find_compulsory_move(rules, position, move):
        return Objection.COMPULSORY
    return reason


def _lifting_objection(position: Position, cards: Cards, source: Pile) -> Objection | None:
    held, down = position.piles[source.index], position.face_down[source.index]
    if not cards or held[-len(cards) :] != cards:
        is_unseen = cards and cards[0] in held[:down] and cards[0] not in held[down:]
        return Objection.FACE_DOWN if is_unseen else Objection.NOT_ON_TOP
    if len(held) - len(cards) < down:
        return Objection.FACE_DOWN
    if source.covered_by and any(position[other] for other in source.covered_by):
        return Objection.COVERED
    return None


def _transfer_objection(rules: Rules, position: Position, move: Move) -> Objection | None:
    source, target = rules.piles[move.source], rules.piles[move.target]
    if reason := _lifting_objection(position, move.cards, source):
        return reason
    dealt = move.source in target.dealers
    if not dealt and move.source not in target.sources:
        return Objection.NO_ROUTE
    if not dealt and move.source in target.out_of_reach:
        return Objection.OUT_OF_REACH
    if source.rule.take == "pile" and move.cards != position[move.source]:
        return Objection.PART_OF_A_PILE
    cards, held = renumber_ranks(rules, position, move.cards), position.piles[move.target]
    if len(cards) > 1 and (dealt or source.rule.take == "top"):
        return Objection.ONE_AT_A_TIME
    if len(cards) > 1 and not can_lift(rules, source, cards):
        return Objection.NOT_A_RUN
    if target.capacity and len(held) + len(cards) > target.capacity:
        return Objection.FULL
    if dealt:
        return None
    # A run must obey the pile that it joins, card by card. Among piles that move groups, only
    # the first card must, and of a whole pile only the top one.
    checked = cards[:1] if source.rule.take == target.rule.take == "group" else cards
    if source.rule.take == "pile":
        checked = cards[-1:]
    beneath = renumber_ranks(rules, position, held[-1:]) or (None,)
    for top, card in zip((*beneath, *cards), checked, strict=False):
        if reason := landing_objection(rules, target, top, card):
            return reason
    return None


def _removal_objection(rules: Rules, position: Position, move: Move) -> Objection | None:
    removal, sources = rules.removal, {lifted.source for lifted in move.lifted}
    for cards, source in move.lifted:
        if reason := _lifting_objection(position, cards, rules.piles[source]):
            return reason
    if not removal or not sources <= removal.sources:
        return Objection.NO_ROUTE
    taken = [card for lifted in move.lifted for card in lifted.cards]
    if len(taken) > min(len(sources), removal.most_cards):
        return Objection.ONE_AT_A_TIME
    ranks = tuple(sorted(card.rank for card in taken))
    if removal.sets and (
        len(ranks) > 2 or not removal.total or any(map(removal.is_in_a_set, ranks))
    ):
        return None if ranks in removal.sets else Objection.NOT_A_SET
    if removal.total:
        return None if sum(ranks) == removal.total else Objection.WRONG_TOTAL
    tops = tuple(free.cards[0] for free in _list_removable_cards(rules, position))
    own, *rivals = renumber_ranks(rules, position, move.cards + tops)
    beaten = any(rival.suit == own.suit and rival.rank > own.rank for rival in rivals)
    return None if beaten else Objection.NOT_BEATEN


def _list_removable_cards(rules: Rules, position: Position) -> Iterator[Lifted]:
    for index in sorted(rules.removal.sources) if rules.removal else ():
        if not _lifting_objection(position, position[index][-1:], rules.piles[index]):
            yield Lifted(position[index][-1:], index)


def _stock_objection(rules: Rules, position: Position, move: Move) -> Objection | None:
    is_redeal = move.kind is MoveKind.REDEAL
    if is_redeal and position[move.target]:
        return Objection.STOCK_NOT_EMPTY
    if not move.cards or move != stock_move(rules, position):
        return Objection.NOT_ON_TOP
    if is_redeal and position.redeals == rules.piles[move.target].rule.redeals:
        return Objection.NO_REDEAL
    if rules.piles[move.source].rule.no_gaps and not all(position[p.index] for p in rules.row):
        return Objection.GAP
    return None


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

    Face-up cards come first. The stock's top card must move only once the player has turned it.
    """
    is_transfer = move.kind is MoveKind.TRANSFER
    is_from_stock = is_transfer and rules.piles[move.source].rule.hidden
    complies = is_transfer and rules.piles[move.target].rule.compulsory
    if complies and not is_from_stock:
        return None
    piles, stock = position.piles, rules.stock.index if rules.stock else None
    wanted = [
        _find_cards_that_land(rules, target, piles[target.index][-1:], position.lowest)
        for target in rules.compulsory
    ]
    any_wanted = frozenset[Card]().union(*wanted)
    sources = [
        n for n, cards in enumerate(piles) if cards and cards[-1] in any_wanted and n != stock
    ]
    if is_from_stock and not complies:
        sources.append(move.source)
    for source in sources:
        for target, cards in zip(rules.compulsory, wanted, strict=True):
            if piles[source] and piles[source][-1] in cards and source in target.sources:
                compulsory = Move(piles[source][-1:], source, target.index)
                if not _transfer_objection(rules, position, compulsory):
                    return compulsory
    return None


@cached_on_owner  # every move asks it
def _find_cards_that_land(rules: Rules, pile: Pile, top: Cards, lowest: int) -> frozenset[Card]:
    faces, position = rules.deck.faces, Position((), (), lowest=lowest)
    below = renumber_ranks(rules, position, top)[0] if top else None
    cards = zip(faces, renumber_ranks(rules, position, faces), strict=True)
    return frozenset(own for own, card in cards if not landing_objection(rules, pile, below, card))


@cached_on_owner
def _list_routes(rules: Rules, source: Pile) -> list[int]:
    takers = (pile for pile in rules.piles if source.index in pile.sources | pile.dealers)
    return [pile.index for pile in takers if pile is not source]


def _list_attempts(rules: Rules, position: Position) -> Iterator[Move]:
    """List each move that has a route and lifts no more than its pile may give, legal or not."""
    for source, cards, down in zip(rules.piles, position, position.face_down, strict=True):
        in_sight = len(cards) - down
        gives_one = source.rule.hidden or source.rule.take == "top"
        for count in range(1, 1 + (min(1, in_sight) if gives_one else in_sight)):
            for target in _list_routes(rules, source):
                yield Move(cards[-count:], source.index, target)
    yield from list_removals(rules, position)
    if move := stock_move(rules, position):
        yield move


def list_removals(rules: Rules, position: Position) -> Iterator[Move]:
    """List each free card, each pair and each likely set, as a removal that may not be legal."""
    free = list(_list_removable_cards(rules, position))
    groups: list[tuple[Lifted, ...]] = [*combinations(free, 1), *combinations(free, 2)]
    for ranks in rules.removal.sets if rules.removal else ():
        members = [each for each in free if each.cards[0].rank in ranks]
        groups += combinations(members, len(ranks))
    return starmap(make_removal, dict.fromkeys(groups))


def make_removal(first: Lifted, *others: Lifted) -> Move:
    return Move(first.cards, first.source, first.source, MoveKind.REMOVAL, others)


def legal_moves(rules: Rules, position: Position) -> list[Move]:
    attempts = _list_attempts(rules, position)
    return [move for move in attempts if not objection(rules, position, move)]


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


def check_start(rules: Rules, start: Position) -> None:
    for pile in rules.piles:
        if cause := _explain_impossible_pile(rules, start, pile):
            raise bad_input("start.impossible", cause=cause, order=pile_order(rules))


def _explain_impossible_pile(rules: Rules, start: Position, pile: Pile) -> Message | None:
    cards = start[pile.index]
    if pile.capacity and len(cards) > pile.capacity:
        return message("start.overfull", pile=pile.name, most=pile.capacity)
    if not cards and pile.refill is not None and start[pile.refill]:
        return message("start.not_refilled", pile=pile.name, stock=rules.piles[pile.refill].name)
    if cards and pile.rule.closes_gaps and pile.number > 1 and not start[pile.index - 1]:
        return message("start.gap", pile=rules.piles[pile.index - 1].name)
    if not cards and pile.pinned and pile.index not in rules.givers:
        return message("start.not_pinned", pile=pile.name, card=pile.pinned[0].name)
    if not cards and pile.index == rules.sets_lowest:
        return message("start.no_lowest", pile=pile.name)
    if pile.spot and len(cards) > 1:
        return message("start.overfull", pile=pile.name, most=1)
    is_built = pile.deal in (0, "legal") or pile.index == rules.sets_lowest
    if is_built and not (gets_unchecked_cards(rules, pile) or pile.pinned or pile.rule.hidden):
        ordered = renumber_ranks(rules, start, cards)
        for below, card in zip((None, *ordered), ordered, strict=False):
            if landing_objection(rules, pile, below, card):
                code = "start.cannot_lie" if below else "start.cannot_start"
                return message(code, card=card.name, below=below and below.name, pile=pile.name)
    return None
