"""Mark a player's record. This stores nothing: one result measures no ability."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from kitgen.activity.load import library, load
from kitgen.activity.model import Game, Position
from kitgen.classroom.class_file import activity_of, restored_deal
from kitgen.classroom.class_folder import open_class
from kitgen.classroom.find_sheet import find_sheet, round_number
from kitgen.commands.validation import check_number
from kitgen.errors import BadInput
from kitgen.marking.follow import Fault, follow
from kitgen.marking.written_moves import read_moves
from kitgen.messages import Message, message, worded
from kitgen.play.building import Objection
from kitgen.play.deal import Deal, Verdict
from kitgen.play.lesson import refused_move
from kitgen.play.referee import won
from kitgen.progress import Progress
from kitgen.solve.outlook import can_be_won
from kitgen.solve.prove import prove_layout, prove_name_or_number
from kitgen.solve.solvers import DEFAULT_BOUND
from kitgen.storage.kit_folders import CLASS_FILE
from kitgen.storage.languages import DEFAULT_LANGUAGE
from kitgen.wording.language import load_language
from kitgen.wording.reasons import nowhere_words, reason_words
from kitgen.wording.rule_sentences import rule_broken


@dataclass(frozen=True)
class MarkRequest:
    target: str  # an activity, or a class's folder
    moves: str
    player: str | None = None
    round: int | None = None
    deal: str | None = None
    layout: str | None = None
    bound: int | None = None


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
        facts = {"verdict": self.verdict, "legal": self.legal, "why": worded(self.why)}
        return facts | {"can_still_win": self.can_still_win}


def mark_record(request: MarkRequest, progress: Progress) -> Marked:
    check_number("bound", request.bound, 1)
    progress.step("solving")
    game, deal, number = _played(request, progress)
    subject = message("deal.named", name=deal.name) if deal.name else message("verdict.layout")
    if number:
        subject = message("mark.in_round", number=number, game=game.title, name=deal.name)
    rules, language = game.rules, load_language(DEFAULT_LANGUAGE)
    moves, position, fault, left_over = follow(
        rules, deal.start, read_moves(language, rules, request.moves)
    )
    if won(rules, position):
        return Marked(subject, "won", len(moves), _compared(deal, len(moves), left_over), True)
    if deal.solved and list(deal.key[: len(moves)]) == moves:
        outlook: bool | None = True
    elif deal.outcome.verdict is Verdict.UNSOLVABLE:
        outlook = False
    else:
        outlook = can_be_won(rules, position, progress, request.bound or DEFAULT_BOUND)
    if fault:
        return Marked(subject, "illegal", len(moves), _why(game, position, fault), outlook)
    return Marked(
        subject, "unfinished", len(moves), message("mark.so_far", count=len(moves)), outlook
    )


def _played(request: MarkRequest, progress: Progress) -> tuple[Game, Deal, int]:
    """Find the game, the deal and, in a class, the round's number."""
    folder = Path(request.target)
    is_class = request.target not in library() and os.path.isfile(folder / CLASS_FILE)
    if request.player is not None or request.round is not None or is_class:
        stored = open_class(folder, progress)
        if request.layout is not None:
            raise BadInput(message("class.player_or_deal", field="layout"))
        number = round_number(stored, request.round)
        language = load_language(DEFAULT_LANGUAGE)
        sheet = find_sheet(stored, number, request.player, request.deal, language)
        activity = activity_of(folder, stored.rounds[number - 1])
        return activity.game, restored_deal(folder, activity.rules, sheet.deal), number
    activity, bound = load(request.target), request.bound or DEFAULT_BOUND
    if (request.deal is None) == (request.layout is None):
        example = activity.deals[0].name if activity.deals else 1
        raise BadInput(message("request.no_deal", field="deal", example=example))
    prove = prove_layout if request.deal is None else prove_name_or_number
    return activity.game, prove(activity, request.deal or request.layout or "", progress, bound), 0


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
