"""Judge a record of one deal: won, unfinished or illegal."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from kitgen.families.cards.marking.follow import Fault, follow
from kitgen.families.cards.marking.written_moves import read_moves
from kitgen.families.cards.model import Activity, Game, Position, Rules
from kitgen.families.cards.rules.building import Objection
from kitgen.families.cards.rules.referee import won
from kitgen.families.cards.teaching.lesson import refused_move
from kitgen.families.cards.wording.reasons import nowhere_words, reason_words
from kitgen.families.cards.wording.rule_sentences import rule_broken
from kitgen.messages import Message, format_message, message
from kitgen.progress import Progress
from kitgen.puzzle.deal import Deal, Verdict
from kitgen.solve.outlook import can_be_won
from kitgen.storage.languages import DEFAULT_LANGUAGE
from kitgen.wording.language import load_language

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
    game = activity.game
    rules = game.rules
    moves, positions, fault, left_over = follow(
        rules, deal.start, read_moves(game, record), progress
    )
    position = positions[0]
    if won(rules, position):
        return Marked(subject, "won", len(moves), _compared(deal, len(moves), left_over), True)
    if deal.solved and list(deal.key[: len(moves)]) == moves:
        outlook: bool | None = True
    elif deal.outcome.verdict is Verdict.UNSOLVABLE:
        outlook = False
    else:
        outlook = _outlook(rules, positions, bound, progress)
    if fault:
        return Marked(subject, "illegal", len(moves), _why(game, position, fault), outlook)
    return Marked(
        subject, "unfinished", len(moves), message("mark.so_far", count=len(moves)), outlook
    )


def _outlook(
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


def _compared(deal: Deal, count: int, left_over: int) -> Message:
    best = len(deal.key)
    if deal.outcome.shortest:
        code = "mark.shortest" if count == best else "mark.longer"
    else:
        code = "mark.against_key" if deal.solved else "mark.no_key"
    why = message(code, count=count, best=best)
    return message("mark.left_over", why=why) if left_over else why


def _why(game: Game, position: Position, fault: Fault) -> Message:
    rules, language = game.rules, load_language(DEFAULT_LANGUAGE)
    shown = refused_move(rules, position, fault.move, fault.objection)
    rule, reason = rule_broken(language, rules, shown), reason_words(language, rules, shown)
    if not fault.aimed and fault.objection not in (Objection.COMPULSORY, Objection.NOT_A_RUN):
        rule, reason = "", nowhere_words(language, rules, shown)
    code = "mark.fault_and_rule" if rule else "mark.fault"
    return message(code, number=fault.number, text=fault.text, reason=reason, rule=rule)
