"""Judge a record of one deal: won, unfinished or illegal."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from kitgen.marking.whole_moves import follow_whole_moves
from kitgen.messages import Message, format_message, message
from kitgen.progress import Progress
from kitgen.puzzle.deal import Deal, Verdict
from kitgen.puzzle.game import Activity, Position, Rules
from kitgen.solve.solvers import can_be_won

MOST_SEARCHED = 4  # of the tables that a record of sums may have led to


@dataclass(frozen=True)
class Marked:
    subject: Message  # the deal, and the round that it is from
    verdict: Literal["won", "unfinished", "illegal"]
    legal: int  # moves, before the first fault
    why: Message
    can_still_win: bool | None

    @property
    def lines(self) -> list[Message]:
        lines = [message(f"mark.{self.verdict}", deal=self.subject, why=self.why)]
        when = "before" if self.verdict == "illegal" else "now"
        outlook = {True: "open", False: "lost", None: "unknown"}[self.can_still_win]
        return lines if self.verdict == "won" else [*lines, message(f"mark.{when}_{outlook}")]

    @property
    def json(self) -> dict[str, Any]:
        facts = {"verdict": self.verdict, "legal": self.legal, "why": format_message(self.why)}
        return facts | {"can_still_win": self.can_still_win}


def mark_deal(
    activity: Activity, deal: Deal, record: str, subject: Message, bound: int, progress: Progress
) -> Marked:
    rules, follow = activity.rules, activity.family.follow_record or follow_whole_moves
    moves, positions, fault, left_over = follow(activity.game, deal.start, record, progress)
    if activity.family.referee.won(rules, positions[0]):
        why = _compare_with_key(deal, len(moves), left_over)
        return Marked(subject, "won", len(moves), why, can_still_win=True)
    if deal.solved and list(deal.key[: len(moves)]) == moves:
        outlook: bool | None = True
    elif deal.outcome.verdict is Verdict.UNSOLVABLE:
        outlook = False
    else:
        outlook = _can_any_be_won(rules, positions, bound, progress)
    why = fault or message("mark.so_far", count=len(moves))
    return Marked(subject, "illegal" if fault else "unfinished", len(moves), why, outlook)


def _can_any_be_won(
    rules: Rules, positions: Sequence[Position], bound: int, progress: Progress
) -> bool | None:
    """Say if any table that the record may have led to can be won."""
    outlook: bool | None = False if len(positions) <= MOST_SEARCHED else None
    for position in positions[:MOST_SEARCHED]:
        found = can_be_won(rules, position, progress, bound)
        if found is not False:
            outlook = found
        if found:
            break
    return outlook


def _compare_with_key(deal: Deal, count: int, left_over: int) -> Message:
    best = len(deal.key)
    if deal.outcome.shortest:
        code = "mark.shortest" if count == best else "mark.longer"
    else:
        code = "mark.against_key" if deal.solved else "mark.no_key"
    why = message(code, count=count, best=best)
    return message("mark.left_over", why=why) if left_over else why
