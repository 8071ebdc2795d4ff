"""Play a record's moves through the referee, as far as they go."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, product
from typing import Any, NamedTuple

from kitgen import progress
from kitgen.errors import BadInput, bad_input
from kitgen.messages import Message, message
from kitgen.puzzle.logic import FollowedRecord
from kitgen.storage.package_data import DEFAULT_LANGUAGE
from kitgen.wording.language import load_language
from ..model import Cards, Game, Lifted, Move, MoveKind, Position, Rules
from ..notation import move_text
from ..rules.building import Objection
from ..rules.effects import after
from ..rules.pile_roles import find_homes, is_cell
from ..rules.referee import make_removal, objection, stock_move, won
from ..teaching.lesson import refused_move
from ..wording.reasons import nowhere_words, reason_words
from ..wording.rule_sentences import rule_broken
from .forms import Reading
from .sums import Implied, Steps, list_ways_to_make_sum
from .written_moves import WrittenMove, read_moves

MAX_WAYS = 3000  # of playing a record's sums, which name no suits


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


def follow(rules: Rules, start: Position, written: Sequence[WrittenMove]) -> Followed:
    """Play the record. Where a sum can be made in several ways, take the way that goes furthest."""
    readings = [reading for move in written for reading in move.readings]
    implied = Implied(
        turns=not any(MoveKind.REDEAL in reading.kinds for reading in readings),
        lone_cards=not any(len(r.ranks or r.cards) == 1 and not r.until for r in readings),
        sets=not any(_names_a_set(rules, reading) for reading in readings),
    )
    has_undo = not all(move.readings for move in written)
    waiting: list[tuple[int, Steps]] = [(0, [])]  # each after a count of the written moves played
    seen = set[object]()
    dead_ends: dict[int, list[tuple[Steps, Fault | None]]] = defaultdict(list)  # by that count
    while waiting:
        progress.poll()
        done, steps = waiting.pop()
        position = steps[-1][1] if steps else start
        if (state := (done, tuple(steps) if has_undo else position)) in seen:
            continue
        seen.add(state)
        if won(rules, position):
            return Followed([move for move, _ in steps], [position], None, len(written) - done)
        if done == len(written):
            dead_ends[done].append((steps, None))
            continue
        if len(seen) > MAX_WAYS + len(written):
            raise _make_error("mark.too_many_ways", written[done])
        ways, fault = _play_written_move(rules, position, steps, written[done], implied)
        if fault:
            dead_ends[done].append((ways[0], fault))
        else:
            waiting += [(done + 1, way) for way in reversed(ways)]
    furthest = dead_ends[max(dead_ends)]
    positions = dict.fromkeys(steps[-1][1] if steps else start for steps, _ in furthest)
    steps, fault = furthest[0]
    return Followed([move for move, _ in steps], list(positions), fault, 0)


def _names_a_set(rules: Rules, reading: Reading) -> bool:
    ranks = reading.ranks or [card.rank for card in reading.cards]
    is_removal = MoveKind.REMOVAL in reading.kinds
    return bool(is_removal and rules.removal and any(map(rules.removal.is_in_a_set, ranks)))


def _make_error(code: str, move: WrittenMove, **details: Any) -> BadInput:
    return bad_input(code, field="moves", number=move.number, text=move.text, **details)


def _play_written_move(
    rules: Rules, position: Position, steps: Steps, written: WrittenMove, implied: Implied
) -> tuple[list[Steps], Fault | None]:
    """Extend the steps in each way that this move allows, or else as far as its fault."""
    number, text, readings, may_be_misplaced = written
    if not readings:
        if not steps:
            raise bad_input("mark.nothing_to_undo", field="moves", number=number)
        return [steps[:-1]], None
    ranks = readings[0].ranks
    if ranks and (ways := list(list_ways_to_make_sum(rules, position, ranks, implied))):
        return [steps + way for way in ways], None
    for _ in range(2 * len(rules.deck.cards) + 1):  # "turn until" may go right round the stock
        move = _choose_move(rules, position, written)
        if reason := objection(rules, position, move):
            if may_be_misplaced:
                raise _make_error("mark.jumbled", written)
            aimed = move.kind is not MoveKind.TRANSFER or any(r.targets for r in readings)
            return [steps], Fault(number, text, move, reason, aimed)
        position = after(rules, position, move)
        steps = [*steps, (move, position)]
        if not readings[0].until or _has_turned_to(move, readings[0].cards):
            return [steps], None
    raise _make_error("mark.never_shows", written)


def _has_turned_to(move: Move, wanted: Cards) -> bool:
    """See if the stock has been turned to the card wanted or, with none, has gone round."""
    if wanted:
        return move.kind is MoveKind.TURN and move.cards[-1:] == wanted
    return move.kind is MoveKind.REDEAL


def _choose_move(rules: Rules, position: Position, written: WrittenMove) -> Move:
    """Give the one move that the words can mean here, or ask which of several was meant."""
    found = (_list_likeliest_moves(rules, position, reading) for reading in written.readings)
    moves = list(dict.fromkeys(chain(*found)))
    if len(moves) > 1 and not _are_alike(rules, position, moves):
        options = [move_text(rules, move).strip() for move in moves[:6]]
        raise _make_error("mark.ambiguous", written, options=options)
    return moves[0]


def _are_alike(rules: Rules, position: Position, moves: Sequence[Move]) -> bool:
    """See if moves differ only in which empty cell or foundation they go to."""
    targets = [rules.piles[move.target] for move in moves]
    if len({(m.cards, m.source, pile.kind) for m, pile in zip(moves, targets, strict=True)}) > 1:
        return False
    are_unstarted = all(p.index in find_homes(rules) and not position[p.index] for p in targets)
    return is_cell(rules, targets[0]) or (are_unstarted and len({p.step for p in targets}) == 1)


def _list_likeliest_moves(rules: Rules, position: Position, reading: Reading) -> list[Move]:
    """Give the legal moves that fit a reading, or if there are none, the nearest miss."""
    misses = {}
    for move in (moves := list(_list_moves(rules, position, reading))):
        if reason := objection(rules, position, move):
            # Another suit's foundation is the least likely target, whatever its objection.
            suit = rules.piles[move.target].suit
            is_wrong_pile = bool(suit and move.cards and move.cards[0].suit != suit)
            misses[move] = is_wrong_pile, list(Objection).index(reason)
    return [move for move in moves if move not in misses] or [min(misses, key=misses.__getitem__)]


def _list_moves(rules: Rules, position: Position, reading: Reading) -> Iterator[Move]:
    """List every move that fits a reading, legal or not."""
    # A stock that is turned or dealt in rows has only one move, whatever else is written.
    stock = (rules.stock.index,) if rules.stock and (rules.waste or rules.row) else None
    if reading.ranks:
        by_rank = ([card for card in rules.deck.faces if card.rank == r] for r in reading.ranks)
        pairs = list(product(*by_rank))
        for cards in [pair for pair in pairs if len(set(pair)) == len(pair)] or pairs:
            yield from _list_removals(position, reading._replace(cards=cards))
    elif MoveKind.REMOVAL in reading.kinds:
        yield from _list_removals(position, reading)
    elif MoveKind.TRANSFER not in reading.kinds or stock in (reading.sources, reading.targets):
        yield _make_stock_move(rules, position, reading)
    else:
        yield from _list_transfers(rules, position, reading)


def _make_stock_move(rules: Rules, position: Position, reading: Reading) -> Move:
    move, stock, waste = stock_move(rules, position), rules.stock, rules.waste
    assert move and stock
    if waste and (reading.kinds == (MoveKind.REDEAL,) or reading.targets == (stock.index,)):
        return Move(position[waste.index], waste.index, stock.index, MoveKind.REDEAL)
    names_other_cards = not reading.until and not set(reading.cards) <= set(move.cards)
    return move._replace(cards=reading.cards) if names_other_cards else move


def _list_removals(position: Position, reading: Reading) -> Iterator[Move]:
    places = reading.sources or range(len(position))
    holders = [[n for n in places if card in position[n]] or [places[0]] for card in reading.cards]
    for sources in product(*holders):
        lifted = (Lifted((card,), n) for card, n in zip(reading.cards, sources, strict=True))
        yield make_removal(*sorted(lifted, key=lambda each: each.source))


def _list_transfers(rules: Rules, position: Position, reading: Reading) -> Iterator[Move]:
    cards, everywhere = reading.cards, range(len(position))
    holders = [n for n in everywhere if cards and cards[0] in position[n]]
    for source in reading.sources or holders or everywhere:
        rule = rules.piles[source].rule
        pile = position[source][-1:] if rule.hidden else position[source]
        lifts = [pile[-depth:] for depth in range(1, len(pile) + 1)]
        if rule.take == "pile":  # it is named by its top card, or by them all
            is_meant = cards in ((), pile[-1:]) or sorted(cards) == sorted(pile)
            lifts = [pile] if is_meant else []
        elif cards:
            # A run may be named by its first card, as the key's own list names it.
            runs = rule.take != "top"
            lifts = [c for c in lifts if sorted(c) == sorted(cards) or (runs and c[:1] == cards)]
        for target in reading.targets or (n for n in everywhere if n != source):
            yield from (Move(lifted, source, target) for lifted in lifts or [cards])


def follow_record(game: Game, start: Position, record: str) -> FollowedRecord:
    written = read_moves(game, record)
    moves, positions, fault, left_over = follow(game.rules, start, written)
    why = _explain_fault(game.rules, positions[0], fault) if fault else None
    return FollowedRecord(moves, positions, why, left_over)


def _explain_fault(rules: Rules, position: Position, fault: Fault) -> Message:
    language = load_language(DEFAULT_LANGUAGE)
    shown = refused_move(rules, position, fault.move, fault.objection)
    rule, reason = rule_broken(language, rules, shown), reason_words(language, rules, shown)
    if not fault.aimed and fault.objection not in (Objection.COMPULSORY, Objection.NOT_A_RUN):
        rule, reason = "", nowhere_words(language, rules, shown)
    code = "mark.fault_and_rule" if rule else "mark.fault"
    return message(code, number=fault.number, text=fault.text, reason=reason, rule=rule)
