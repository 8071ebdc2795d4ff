"""Check a start, and play a key from it move by move."""

from collections.abc import Sequence
from typing import NamedTuple

from kitgen.errors import BadInput
from kitgen.families.cards.model import Card, Move, MoveKind, Position, Rules
from kitgen.families.cards.notation import move_text
from kitgen.families.cards.rules.effects import ByItself, made
from kitgen.families.cards.rules.referee import objection, won
from kitgen.messages import message
from kitgen.puzzle.caching import cached_on_owner
from kitgen.puzzle.deal import Deal, Outcome


class BadKey(BadInput):
    """A key breaks a rule, or stops short of the goal."""


class Step(NamedTuple):
    number: int
    move: Move
    before: Position
    after: Position
    by_itself: ByItself

    @property
    def only_looks(self) -> bool:
        """See if a folded line goes right round the stock, and changes nothing."""
        return self.move.kind is MoveKind.REDEAL and self.before == self.after


def replay(rules: Rules, start: Position, moves: Sequence[Move]) -> tuple[Step, ...]:
    """Play the moves in order, refusing the first that breaks a rule, and a key that fails."""
    position = start
    steps = []
    for number, move in enumerate(moves, start=1):
        if reason := objection(rules, position, move):
            text, why = move_text(rules, move), message(f"objection.{reason}")
            raise BadKey(message("move.illegal", number=number, move=text, why=why))
        reached, by_itself = made(rules, position, move)
        steps.append(Step(number, move, position, reached, by_itself))
        position = reached
    if not won(rules, position):
        raise BadKey(message("move.not_won", moves=len(moves)))
    return tuple(steps)


@cached_on_owner
def replay_once(outcome: Outcome, rules: Rules, start: Position) -> tuple[Step, ...]:
    """Keep a replay, which then serves the solver's check and every sheet that prints the key."""
    return replay(rules, start, outcome.key)


def replayed(rules: Rules, deal: Deal) -> tuple[Step, ...]:
    return replay_once(deal.outcome, rules, deal.start)


def merge_stock_turns(steps: Sequence[Step]) -> list[Step]:
    """Take turns of the stock together, up to a redeal or a card that is used, and renumber."""
    lines: list[Step] = []
    shown = set[Card]()
    for step in steps:
        goes_on = lines and lines[-1].move.kind is MoveKind.TURN
        # "Until this card shows" would stop too soon at its twin.
        is_clear = step.move.kind is MoveKind.REDEAL or (
            step.move.kind is MoveKind.TURN and step.move.cards[-1] not in shown
        )
        if goes_on and is_clear:
            lines[-1] = step._replace(number=len(lines), before=lines[-1].before)
        else:
            lines.append(step._replace(number=len(lines) + 1))
            shown.clear()
        shown.add(step.move.cards[-1])
    return lines
