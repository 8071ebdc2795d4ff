"""Play a key from its start, move by move."""

from collections.abc import Sequence

from kitgen.errors import BadInput
from kitgen.messages import message
from kitgen.puzzle.caching import cached_on_owner
from kitgen.puzzle.deal import Deal, Outcome, Step
from kitgen.puzzle.game import Move, Position, Rules


class BadKey(BadInput):
    """A key breaks a rule, or stops short of the goal."""


def replay(rules: Rules, start: Position, moves: Sequence[Move]) -> tuple[Step, ...]:
    """Play the moves in order, refusing the first that breaks a rule, and a key that fails."""
    family, position, steps = rules.family, start, []
    for number, move in enumerate(moves, start=1):
        if reason := family.referee.objection(rules, position, move):
            text, why = family.notation.move_text(rules, move), message(f"objection.{reason}")
            raise BadKey(message("move.illegal", number=number, move=text, why=why))
        if family.make_move:
            reached, by_itself = family.make_move(rules, position, move)
        else:
            reached, by_itself = family.referee.after(rules, position, move), None
        steps.append(Step(number, move, position, reached, by_itself))
        position = reached
    if not family.referee.won(rules, position):
        raise BadKey(message("move.not_won", moves=len(moves)))
    return tuple(steps)


@cached_on_owner
def replay_once(outcome: Outcome, rules: Rules, start: Position) -> tuple[Step, ...]:
    """Keep a replay, which then serves the solver's check and every sheet that prints the key."""
    return replay(rules, start, outcome.key)


def replay_deal(rules: Rules, deal: Deal) -> tuple[Step, ...]:
    return replay_once(deal.outcome, rules, deal.start)


def printed_lines(rules: Rules, deal: Deal) -> Sequence[Step]:
    return rules.family.key_lines(replay_deal(rules, deal))
