"""What the rules sheet teaches from: the worked example, seen as a player would see it."""

from dataclasses import dataclass
from typing import Literal

from kitgen.activity.model import Card, Move, Position, Rules
from kitgen.play.deal_numbers import numbered
from kitgen.play.example import Example
from kitgen.play.referee import Objection, owed_instead
from kitgen.play.replay import replay
from kitgen.play.view import View, view


@dataclass(frozen=True)
class ShownMove:
    move: Move
    before: View
    refill: Card | None = None
    objection: Objection | None = None
    owed: Move | None = None


@dataclass(frozen=True)
class Lesson:
    start: View  # a whole deal, though the steps may be played with fewer pieces or start later
    finish: View
    steps: tuple[ShownMove, ...]
    solved: View | None  # where the steps reach the goal
    unlike_start: Literal["two_disks", "near_the_end"] | None


def lesson_for(rules: Rules, example: Example) -> Lesson:
    steps = replay(rules, example.deal.start, example.deal.key)
    is_late = example.deal.name is None
    start = numbered(rules, 0) if is_late else _with_every_piece(rules, steps[0].before)
    return Lesson(
        start=view(rules, start),
        unlike_start=None
        if start == steps[0].before
        else "near_the_end"
        if is_late
        else "two_disks",
        finish=view(rules, _with_every_piece(rules, steps[-1].after)),
        steps=tuple(
            ShownMove(s.move, view(rules, s.before), s.refill) for s in steps[: example.shown]
        ),
        solved=view(rules, steps[-1].after) if example.shown == len(steps) else None,
    )


def _with_every_piece(rules: Rules, position: Position) -> Position:
    """Put the large disks that an example does without beneath its first pile."""
    missing = rules.deck.cards[sum(map(len, position)) :][::-1]
    first = next(index for index, cards in enumerate(position) if cards)
    return (*position[:first], missing + position[first], *position[first + 1 :])


def refused_move(rules: Rules, position: Position, move: Move, reason: Objection) -> ShownMove:
    owed = owed_instead(rules, position, move) if reason is Objection.COMPULSORY else None
    return ShownMove(move, view(rules, position), objection=reason, owed=owed)
