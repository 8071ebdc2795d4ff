"""What the rules sheet teaches from: the worked example, seen as a player would see it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kitgen.activity.model import Card, Move, Position, Rules
from kitgen.play.example import Example
from kitgen.play.referee import Objection, attempts, objection, owed_instead
from kitgen.play.replay import replay
from kitgen.play.view import View, view

# The slips that players make most, first.
_TELLING = (
    Objection.COMPULSORY,
    Objection.WRONG_SUIT,
    Objection.WRONG_RANK,
    Objection.NOT_A_RUN,
    Objection.CANNOT_START,
    Objection.ONE_AT_A_TIME,
    Objection.NO_ROUTE,
    Objection.FULL,
)


@dataclass(frozen=True)
class ShownMove:
    move: Move
    before: View
    after: View | None = None
    refill: Card | None = None
    objection: Objection | None = None
    owed: Move | None = None

    def turned_too_soon(self, rules: Rules) -> bool:
        """See if the move turns the stock while another is owed. Its card is then not shown."""
        return bool(self.owed) and rules.piles[self.move.source].rule.hidden


@dataclass(frozen=True)
class Lesson:
    start: View  # these two have every piece, though the steps may be played with fewer
    finish: View
    steps: tuple[ShownMove, ...]
    complete: bool
    legal: ShownMove
    illegal: tuple[ShownMove, ...]


def lesson_for(rules: Rules, example: Example) -> Lesson:
    steps = replay(rules, example.deal.start, example.deal.key)
    told = steps[: example.shown]
    shown = tuple(
        ShownMove(s.move, view(rules, s.before), view(rules, s.after), s.refill) for s in told
    )
    on_a_card = [step for step in shown if step.before.piles[step.move.target]]
    by_the_rule = [s for s in on_a_card if rules.piles[s.move.target].rule.build.rank != "any"]
    by_the_rule = [s for s in by_the_rule if s.move.source in rules.piles[s.move.target].sources]
    return Lesson(
        start=view(rules, _with_every_piece(rules, steps[0].before)),
        finish=view(rules, _with_every_piece(rules, steps[-1].after)),
        steps=shown,
        complete=len(told) == len(steps),
        legal=max(by_the_rule or on_a_card or shown, key=lambda step: len(step.move.cards)),
        illegal=_slips(rules, [step.before for step in told]),
    )


def _with_every_piece(rules: Rules, position: Position) -> Position:
    """Put the large disks that an example does without beneath its first pile."""
    missing = rules.deck.cards[sum(map(len, position)) :][::-1]
    first = next(index for index, cards in enumerate(position) if cards)
    return (*position[:first], missing + position[first], *position[first + 1 :])


def _slips(rules: Rules, positions: Sequence[Position]) -> tuple[ShownMove, ...]:
    """Pick two illegal moves that break different rules, each as nearly legal as can be."""
    best: dict[Objection, tuple[tuple[int, ...], Position, Move]] = {}
    for position, move, reason in _refusals(rules, positions):
        held = position[move.target]
        gap = abs(abs(held[-1].rank - move.cards[0].rank) - 1) if held else rules.deck.ranks
        stock = rules.stock is not None and rules.stock.index in (move.source, move.target)
        # The card that should have moved instead must be in the picture.
        owed = reason is Objection.COMPULSORY and owed_instead(rules, position, move)
        unshown = bool(owed and owed.source != move.target)
        clumsiness = (unshown, len(move.cards), stock, gap)
        if reason not in best or clumsiness < best[reason][0]:
            best[reason] = clumsiness, position, move
    # Where cards wait on piles that they cannot leave for each other, that is the rule to show.
    parks = any(pile.refill is not None for pile in rules.piles)
    order = (Objection.NO_ROUTE, *_TELLING) if parks else _TELLING
    slips = []
    for reason in [reason for reason in dict.fromkeys(order) if reason in best][:2]:
        _, position, move = best[reason]
        slips.append(refused_move(rules, position, move, reason))
    return tuple(slips)


def refused_move(rules: Rules, position: Position, move: Move, reason: Objection) -> ShownMove:
    owed = owed_instead(rules, position, move) if reason is Objection.COMPULSORY else None
    return ShownMove(move, view(rules, position), objection=reason, owed=owed)


def _refusals(
    rules: Rules, positions: Sequence[Position]
) -> Iterator[tuple[Position, Move, Objection]]:
    for position in positions:
        for move in attempts(rules, position):
            if reason := objection(rules, position, move):
                yield position, move, reason
