"""Play a record's moves through the referee, as far as they go."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from kitgen.activity.model import Lifted, Move, MoveKind, Position, Rules
from kitgen.activity.notation import move_text
from kitgen.errors import BadInput
from kitgen.marking.written_moves import Reading, WrittenMove
from kitgen.messages import message
from kitgen.play.building import Objection
from kitgen.play.effects import after
from kitgen.play.pile_roles import is_cell
from kitgen.play.referee import objection, stock_move, won

# Of the moves that some words could mean, none legal, the writer likeliest meant the nearest miss.
_NEAREST_FIRST = (
    Objection.COMPULSORY,
    Objection.WRONG_TOTAL,
    Objection.NOT_BEATEN,
    Objection.GAP,
    Objection.NO_REDEAL,
    Objection.STOCK_NOT_EMPTY,
    Objection.WRONG_SUIT,
    Objection.CANNOT_START,
    Objection.WRONG_RANK,
    Objection.FULL,
    Objection.NOT_A_RUN,
    Objection.ONE_AT_A_TIME,
    Objection.NO_ROUTE,
    Objection.COVERED,
    Objection.FACE_DOWN,
    Objection.NOT_ON_TOP,
)


class Fault(NamedTuple):
    number: int  # as the record counts its moves
    text: str
    move: Move
    objection: Objection
    aimed: bool  # the record says where the move was to go


class Followed(NamedTuple):
    moves: list[Move]  # the legal ones, less any taken back
    position: Position
    fault: Fault | None
    left_over: int  # moves written after the game was won


def follow(rules: Rules, start: Position, written: Sequence[WrittenMove]) -> Followed:
    moves, positions = list[Move](), [start]
    for done, (text, readings) in enumerate(written):
        position = positions[-1]
        if won(rules, position):
            return Followed(moves, position, None, len(written) - done)
        if not readings:
            if not moves:
                raise BadInput(message("mark.nothing_to_undo", field="moves", number=done + 1))
            del moves[-1], positions[-1]
            continue
        before = len(moves)
        while True:
            move = _only_meaning(rules, positions[-1], readings, done + 1, text)
            if reason := objection(rules, positions[-1], move):
                aimed = move.kind is not MoveKind.TRANSFER or any(r.targets for r in readings)
                return Followed(moves, positions[-1], Fault(done + 1, text, move, reason, aimed), 0)
            moves.append(move)
            positions.append(after(rules, positions[-1], move))
            wanted = readings[0].cards
            has_arrived = (
                move.kind is MoveKind.TURN and move.cards[-1:] == wanted
                if wanted
                else move.kind is MoveKind.REDEAL
            )
            if not readings[0].until or has_arrived:
                break
            if len(moves) - before > 2 * len(rules.deck.cards):
                raise BadInput(
                    message("mark.never_shows", field="moves", number=done + 1, text=text)
                )
    return Followed(moves, positions[-1], None, 0)


def _only_meaning(
    rules: Rules, position: Position, readings: Sequence[Reading], number: int, text: str
) -> Move:
    meant = list(dict.fromkeys(m for r in readings for m in _meant(rules, position, r)))
    # One empty cell is as good as another.
    to_cells = {(m.cards, m.source, rules.piles[m.target].kind) for m in meant}
    if len(meant) > 1 and not (len(to_cells) == 1 and is_cell(rules, rules.piles[meant[0].target])):
        options = [move_text(rules, move).strip() for move in meant[:6]]
        raise BadInput(
            message("mark.ambiguous", field="moves", number=number, text=text, options=options)
        )
    return meant[0]


def _meant(rules: Rules, position: Position, reading: Reading) -> list[Move]:
    """Give the legal moves that fit a reading, or if there are none, the nearest miss."""
    tried = {move: objection(rules, position, move) for move in _fitting(rules, position, reading)}
    legal = [move for move, reason in tried.items() if not reason]
    misses = {m: _NEAREST_FIRST.index(why) for m, why in tried.items() if why}
    # A pile that takes one suit refuses the rest for nothing more than that.
    wrong_pile = {
        m for m in misses if m.cards and rules.piles[m.target].suit not in (None, m.cards[0].suit)
    }
    return legal or [min(misses, key=lambda move: (move in wrong_pile, misses[move]))]


def _fitting(rules: Rules, position: Position, reading: Reading) -> Iterator[Move]:
    if MoveKind.REMOVAL in reading.kinds:
        yield from _removals(rules, position, reading)
    elif MoveKind.TRANSFER not in reading.kinds or _names_the_stocks_move(rules, reading):
        yield _stock_move_meant(rules, position, reading)
    else:
        yield from _transfers(rules, position, reading)


def _names_the_stocks_move(rules: Rules, reading: Reading) -> bool:
    """See if it is written as from the stock, or back to it, where that can only be one move."""
    stock = (rules.stock.index,) if rules.stock and (rules.waste or rules.row) else None
    return stock in (reading.sources, reading.targets)


def _stock_move_meant(rules: Rules, position: Position, reading: Reading) -> Move:
    move, stock, waste = stock_move(rules, position), rules.stock, rules.waste
    assert move and stock
    if waste and (reading.kinds == (MoveKind.REDEAL,) or reading.targets == (stock.index,)):
        return Move(position[waste.index], waste.index, stock.index, MoveKind.REDEAL)
    is_named = reading.cards and not reading.until and not set(reading.cards) <= set(move.cards)
    return move._replace(cards=reading.cards) if is_named else move


def _removals(rules: Rules, position: Position, reading: Reading) -> Iterator[Move]:
    places = reading.sources or range(len(position))
    holders = [[n for n in places if card in position[n]] or [places[0]] for card in reading.cards]
    for sources in product(*holders):
        lifted = (Lifted((card,), n) for card, n in zip(reading.cards, sources, strict=True))
        first, *also = sorted(lifted, key=lambda each: each.source)
        yield Move(*first, first.source, MoveKind.REMOVAL, tuple(also))


def _transfers(rules: Rules, position: Position, reading: Reading) -> Iterator[Move]:
    cards, everywhere = reading.cards, range(len(position))
    holding = [n for n in everywhere if cards and cards[0] in position[n]]
    for source in reading.sources or holding or everywhere:
        pile = position[source]
        lifts = [pile[-depth:] for depth in range(1, len(pile) + 1)]
        lifts = lifts[:1] if rules.piles[source].rule.hidden else lifts
        if cards:
            # A run may be named by its first card, as the key's own list names it.
            runs = rules.piles[source].rule.take != "top"
            lifts = [c for c in lifts if sorted(c) == sorted(cards) or (runs and c[:1] == cards)]
        for target in reading.targets or (n for n in everywhere if n != source):
            yield from (Move(lifted, source, target) for lifted in lifts or [cards])
