"""Check a start, and play a key from it move by move."""

from collections.abc import Sequence
from typing import NamedTuple

from kitgen.activity.caching import cached_on_owner
from kitgen.activity.model import Card, Cards, Move, MoveKind, Pile, Position, Rules
from kitgen.activity.notation import move_text, pile_order
from kitgen.errors import BadInput
from kitgen.messages import Message, message
from kitgen.play.building import in_order, landing_objection
from kitgen.play.deal import Deal, Outcome
from kitgen.play.effects import ByItself, made
from kitgen.play.referee import objection, won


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


def check_start(rules: Rules, start: Position) -> None:
    """Refuse a typed position that the game could never be in."""
    for pile, cards in zip(rules.piles, start, strict=True):
        if cause := _impossible(rules, start, pile, cards):
            raise BadInput(message("start.impossible", cause=cause, order=pile_order(rules)))


def _impossible(rules: Rules, start: Position, pile: Pile, cards: Cards) -> Message | None:
    if pile.capacity and len(cards) > pile.capacity:
        return message("start.overfull", pile=pile.name, most=pile.capacity)
    if not cards and pile.refill is not None and start[pile.refill]:
        return message("start.not_refilled", pile=pile.name, stock=rules.piles[pile.refill].name)
    if not cards and pile.pinned and pile.index not in rules.givers:
        return message("start.not_pinned", pile=pile.name, card=pile.pinned[0].name)
    if not cards and pile.index == rules.sets_lowest:
        return message("start.no_lowest", pile=pile.name)
    if pile.spot and len(cards) > 1:
        return message("start.overfull", pile=pile.name, most=1)
    is_fed = pile.dealers or pile in (rules.waste, *rules.row) or pile.rule.take == "group"
    is_built = pile.deal in (0, "legal") or pile.index == rules.sets_lowest
    if is_built and not (is_fed or pile.pinned or pile.rule.hidden):
        ordered = in_order(rules, start, cards)
        for below, card in zip((None, *ordered), ordered, strict=False):
            if landing_objection(rules, pile, below, card):
                code = "start.cannot_lie" if below else "start.cannot_start"
                return message(code, card=card.name, below=below and below.name, pile=pile.name)
    return None


def folded(steps: Sequence[Step]) -> list[Step]:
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
