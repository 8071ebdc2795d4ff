"""What the rules sheet teaches from: the worked example, seen as a player would see it."""

from dataclasses import dataclass, replace

from kitgen.families.cards.model import Move, MoveKind, Position, Rules, as_dealt
from kitgen.families.cards.rules.building import Objection
from kitgen.families.cards.rules.deal_numbers import numbered
from kitgen.families.cards.rules.effects import NOTHING, ByItself
from kitgen.families.cards.rules.referee import find_compulsory_move
from kitgen.families.cards.rules.view import View, view
from kitgen.puzzle.example import Example, Lesson
from kitgen.puzzle.replay import replay_deal


@dataclass(frozen=True)
class ShownMove:
    move: Move
    before: View
    by_itself: ByItself = NOTHING
    objection: Objection | None = None
    owed: Move | None = None

    @property
    def stays(self) -> bool:
        """See if it only points at a card, to ask if that is free or to have it turned up."""
        return self.move.kind is MoveKind.TRANSFER and self.move.source == self.move.target


def lesson_for(rules: Rules, example: Example) -> Lesson:
    steps = replay_deal(rules, example.deal)
    has_begun = any(
        isinstance(pile.deal, int) and len(cards) != pile.deal + len(pile.pinned)
        for pile, cards in zip(rules.piles, steps[0].before, strict=True)
    )
    is_late = example.deal.name is None or has_begun
    start = numbered(rules, 0) if is_late else _add_missing_disks(rules, steps[0].before)
    return Lesson(
        start=view(rules, start),
        unlike_start=None if start == steps[0].before else "part_way" if is_late else "two_disks",
        finish=view(rules, _add_missing_disks(rules, steps[-1].after)),
        steps=tuple(
            ShownMove(s.move, view(rules, s.before), s.by_itself) for s in steps[: example.shown]
        ),
        solved=view(rules, steps[-1].after) if example.shown == len(steps) else None,
    )


def _add_missing_disks(rules: Rules, position: Position) -> Position:
    """Put the large disks that an example does without beneath its first pile."""
    if rules.deck.pieces != "disks" or rules.removal:
        return position
    missing, piles = rules.deck.cards[sum(map(len, position)) :][::-1], position.piles
    first = next(index for index, cards in enumerate(piles) if cards)
    return replace(position, piles=(*piles[:first], missing + piles[first], *piles[first + 1 :]))


def refused_move(rules: Rules, position: Position, move: Move, reason: Objection) -> ShownMove:
    owed = find_compulsory_move(rules, position, move) if reason is Objection.COMPULSORY else None
    return ShownMove(move, view(rules, position), objection=reason, owed=owed)


def two_disk_start(rules: Rules) -> Position | None:
    """Teach a tower on its two smallest disks, since every path of a whole one meets the rest."""
    pegs = [p for p in rules.piles if p.deal == "legal" and p.index not in rules.goal.piles]
    if not (pegs and rules.deck.ranks > 2 and rules.goal.kind in ("empty", "all_on")):
        return None
    two_disks = rules.deck.faces[1::-1]
    return as_dealt(rules, tuple(two_disks if pile is pegs[0] else () for pile in rules.piles))
