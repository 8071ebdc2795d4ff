"""Play a record's moves through the referee, as far as they go."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from kitgen.errors import BadInput
from kitgen.families.cards.marking.forms import Reading
from kitgen.families.cards.marking.sums import Line, lines_for_sum
from kitgen.families.cards.marking.written_moves import WrittenMove
from kitgen.families.cards.model import Cards, Lifted, Move, MoveKind, Position, Rules
from kitgen.families.cards.notation import move_text
from kitgen.families.cards.rules.building import Objection
from kitgen.families.cards.rules.effects import after
from kitgen.families.cards.rules.pile_roles import homes, is_cell
from kitgen.families.cards.rules.referee import objection, stock_move, won
from kitgen.messages import message
from kitgen.progress import Progress

MOST_WAYS = 3000  # of playing a record's sums, which name no suits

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
    positions: list[Position]  # where they lead, and then where the record's sums could also lead
    fault: Fault | None
    left_over: int  # moves written after the game was won


def follow(
    rules: Rules, start: Position, written: Sequence[WrittenMove], progress: Progress
) -> Followed:
    """Play the record. Where a sum can be made in several ways, take the way that goes furthest."""
    readings = [reading for move in written for reading in move.readings]
    unwritten = {
        "turning": not any(MoveKind.REDEAL in reading.kinds for reading in readings),
        "clearing": not any(len(r.ranks or r.cards) == 1 and not r.until for r in readings),
    }
    has_undo = not all(move.readings for move in written)
    waiting: list[tuple[int, Line]] = [(0, [])]
    seen = set[object]()
    furthest, ends = 0, list[tuple[Line, Fault | None]]()
    while waiting:
        progress.poll()
        done, line = waiting.pop()
        position = line[-1][1] if line else start
        if (state := (done, tuple(line) if has_undo else position)) in seen:
            continue
        seen.add(state)
        if won(rules, position):
            return Followed([move for move, _ in line], [position], None, len(written) - done)
        fault = None
        if done < len(written):
            number, text, *_ = move = written[done]
            if len(seen) > MOST_WAYS + len(written):
                raise BadInput(
                    message("mark.too_many_ways", field="moves", number=number, text=text)
                )
            ways, line, fault = _ways_on(rules, position, line, move, unwritten)
            waiting += [(done + 1, way) for way in reversed(ways)]
            if ways:
                continue
        if done > furthest:
            furthest, ends = done, []
        if done == furthest:
            ends.append((line, fault))
    line, fault = ends[0]
    positions = dict.fromkeys(end[-1][1] if end else start for end, _ in ends)
    return Followed([move for move, _ in line], list(positions), fault, 0)


def _ways_on(
    rules: Rules, position: Position, line: Line, written: WrittenMove, unwritten: dict[str, bool]
) -> tuple[list[Line], Line, Fault | None]:
    """Give each way to play one more move, or else the line as far as it goes and its fault."""
    number, text, readings, may_be_misplaced = written
    if not readings:
        if not line:
            raise BadInput(message("mark.nothing_to_undo", field="moves", number=number))
        return [line[:-1]], line, None
    ranks = readings[0].ranks
    if ranks and (ways := list(lines_for_sum(rules, position, ranks, **unwritten))):
        return [line + way for way in ways], line, None
    for _ in range(2 * len(rules.deck.cards) + 1):
        move = _only_meaning(rules, position, readings, number, text)
        if reason := objection(rules, position, move):
            if may_be_misplaced:
                raise BadInput(message("mark.jumbled", field="moves", number=number, text=text))
            aimed = move.kind is not MoveKind.TRANSFER or any(r.targets for r in readings)
            return [], line, Fault(number, text, move, reason, aimed)
        position = after(rules, position, move)
        line = [*line, (move, position)]
        if not readings[0].until or _has_arrived(move, readings[0].cards):
            return [line], line, None
    raise BadInput(message("mark.never_shows", field="moves", number=number, text=text))


def _has_arrived(move: Move, wanted: Cards) -> bool:
    """See if the stock has been turned to the card wanted or, with none, has gone round."""
    if wanted:
        return move.kind is MoveKind.TURN and move.cards[-1:] == wanted
    return move.kind is MoveKind.REDEAL


def _only_meaning(
    rules: Rules, position: Position, readings: Sequence[Reading], number: int, text: str
) -> Move:
    meant = list(dict.fromkeys(m for r in readings for m in _meant(rules, position, r)))
    if len(meant) > 1 and not _are_alike(rules, position, meant):
        options = [move_text(rules, move).strip() for move in meant[:6]]
        raise BadInput(
            message("mark.ambiguous", field="moves", number=number, text=text, options=options)
        )
    return meant[0]


def _are_alike(rules: Rules, position: Position, moves: Sequence[Move]) -> bool:
    """See if moves differ only in which empty cell or foundation they go to."""
    targets = [rules.piles[move.target] for move in moves]
    if len({(m.cards, m.source, pile.kind) for m, pile in zip(moves, targets, strict=True)}) > 1:
        return False
    are_unstarted = all(p.index in homes(rules) and not position[p.index] for p in targets)
    return is_cell(rules, targets[0]) or (are_unstarted and len({p.step for p in targets}) == 1)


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
    if reading.ranks:
        faces = ([card for card in rules.deck.faces if card.rank == r] for r in reading.ranks)
        choices = [*product(*faces)]
        for cards in [pair for pair in choices if len(set(pair)) == len(pair)] or choices:
            yield from _removals(rules, position, reading._replace(cards=cards))
    elif MoveKind.REMOVAL in reading.kinds:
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
