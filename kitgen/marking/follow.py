"""Play a record's moves through the referee, as far as they go."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kitgen.activity.model import Move, Position, Rules
from kitgen.activity.notation import move_text
from kitgen.errors import BadInput
from kitgen.marking.written_moves import Reading, WrittenMove
from kitgen.messages import message
from kitgen.play.referee import Objection, after, objection, won

# Of the moves that some words could mean, none legal, the writer likeliest meant the nearest miss.
_NEAREST_FIRST = (
    Objection.COMPULSORY,
    Objection.WRONG_SUIT,
    Objection.CANNOT_START,
    Objection.WRONG_RANK,
    Objection.FULL,
    Objection.NOT_A_RUN,
    Objection.ONE_AT_A_TIME,
    Objection.NO_ROUTE,
    Objection.NOT_ON_TOP,
)


class Fault(NamedTuple):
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
        meant = list(dict.fromkeys(m for r in readings for m in _meant(rules, position, r)))
        if len(meant) > 1:
            options = [move_text(rules, move).strip() for move in meant[:6]]
            raise BadInput(
                message(
                    "mark.ambiguous", field="moves", number=done + 1, text=text, options=options
                )
            )
        if reason := objection(rules, position, meant[0]):
            aimed = any(reading.targets for reading in readings)
            return Followed(moves, position, Fault(text, meant[0], reason, aimed), 0)
        moves.append(meant[0])
        positions.append(after(rules, position, meant[0]))
    return Followed(moves, positions[-1], None, 0)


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
    cards, everywhere = reading.cards, range(len(position))
    holding = [n for n in everywhere if cards and cards[0] in position[n]]
    for source in reading.sources or holding:
        pile = position[source]
        lifts = [pile[-depth:] for depth in range(1, len(pile) + 1)]
        lifts = lifts[:1] if rules.piles[source].rule.hidden else lifts
        if cards:
            # A run may be named by its first card, as the key's own list names it.
            runs = rules.piles[source].rule.take == "run"
            lifts = [c for c in lifts if sorted(c) == sorted(cards) or (runs and c[:1] == cards)]
        for target in reading.targets or (n for n in everywhere if n != source):
            yield from (Move(lifted, source, target) for lifted in lifts or [cards])
