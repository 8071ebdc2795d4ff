"""The moves that the rules sheet shows: of the worked example, or on a made-up table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from kitgen.puzzle.caching import cached_on_owner
from kitgen.puzzle.deal import Example, Lesson, Step, replay_deal
from ..model import Cards, Move, MoveKind, Pile, Position, Rules, View, as_dealt, view
from ..rules.building import Objection, is_run
from ..rules.deal_numbers import numbered
from ..rules.effects import NOTHING, ByItself
from ..rules.pile_roles import gets_unchecked_cards, has_transfers, max_dealt_height
from ..rules.referee import find_compulsory_move, objection

SAMPLE_LOWEST = 5  # pictured where each deal has its own


class ShownMove(NamedTuple):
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


def count_untaught(rules: Rules, steps: Sequence[Step]) -> int:
    """Where cards both move and are taken away, count which of the two these steps never do."""
    if not (rules.removal and has_transfers(rules)):
        return 0
    return len({MoveKind.TRANSFER, MoveKind.REMOVAL} - {step.move.kind for step in steps})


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


def pictured_lowest(rules: Rules) -> int:
    return rules.lowest if rules.sets_lowest is None else min(SAMPLE_LOWEST, rules.deck.ranks)


def can_show(rules: Rules, kind: Pile, cards: Cards) -> bool:
    """See if play can ever leave these cards face up on one another, in a pile of this kind."""
    if len(cards) < 2 or _can_show_any_cards(rules, kind):
        return True
    return bool(kind.sources or kind.deal == "legal") and is_run(rules, kind, cards)


@cached_on_owner
def _can_show_any_cards(rules: Rules, kind: Pile) -> bool:
    for pile in rules.kinds[kind.kind]:
        is_dealt_so = pile.deal != "legal" and max_dealt_height(rules, pile) - pile.face_down > 1
        if is_dealt_so or gets_unchecked_cards(rules, pile):
            return True
    return False


def would_hide(rules: Rules, kind: Pile, cards: Cards) -> bool:
    """See if a card that is covered as these are could only be lying face down."""
    has_face_down = any(pile.face_down for pile in rules.kinds[kind.kind])
    return has_face_down and not can_show(rules, kind, cards)


def stage_move(
    rules: Rules, piles: Mapping[int, Cards], move: Move, face_down: Mapping[int, int] | None = None
) -> ShownMove:
    """Lay out just these piles, and have the referee judge a move among them."""
    everywhere, lowest = range(len(rules.piles)), pictured_lowest(rules)
    down = tuple((face_down or {}).get(index, 0) for index in everywhere)
    position = Position(tuple(piles.get(index, ()) for index in everywhere), down, 0, lowest)
    # The stock's cards are part of the picture, so this is no player's own view.
    seen = View(tuple(cards[n:] for cards, n in zip(position, down, strict=True)), down, lowest)
    return ShownMove(move, seen, objection=objection(rules, position, move))
