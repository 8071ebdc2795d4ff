"""Mark a player's record. The verdict is stored only if the host asks to keep it."""

import os
from pathlib import Path
from typing import Any, NamedTuple

from kitgen import progress
from kitgen.classroom.class_file import Mark
from kitgen.classroom.class_folder import open_class, store_class
from kitgen.classroom.find_sheet import FoundSheet, find_sheets
from kitgen.classroom.reading import naming_class_file, read_class
from kitgen.classroom.round import restore_round
from kitgen.errors import BadInput, bad_input, check_number
from kitgen.library.load import library, load
from kitgen.markbook.entries import with_marks
from kitgen.marking.verdicts import Marked, follow_record, judge_record, mark_deal
from kitgen.messages import Message, format_message, message
from kitgen.solve.prove import find_start, prove_start, read_layout
from kitgen.solve.solvers import DEFAULT_BOUND
from kitgen.storage.folders import CLASS_FILE
from kitgen.storage.journal import lock_folder
from kitgen.wording.captions import read_deal_name


class MarkRequest(NamedTuple):
    target: str  # an activity, or a class's folder
    moves: str
    player: str | None = None
    round: int | None = None
    deal: str | None = None
    layout: str | None = None
    bound: int | None = None
    keep: bool = False


class MarkedRecord(NamedTuple):
    marked: Marked
    deal: str | None  # the one that the verdict is of
    notices: list[Message]

    @property
    def json(self) -> dict[str, Any]:
        notices = [format_message(notice) for notice in self.notices]
        return self.marked.json | {"deal": self.deal, "notices": notices}


def mark_record(request: MarkRequest) -> MarkedRecord:
    check_number("bound", request.bound, 1)
    progress.step("solving")
    folder = Path(request.target)
    is_class = request.target not in library() and os.path.isfile(folder / CLASS_FILE)
    if is_class or request.player is not None or request.round is not None or request.keep:
        return _mark_in_class(folder, request)
    activity, bound = load(request.target), request.bound or DEFAULT_BOUND
    if (request.deal is None) == (request.layout is None):
        example = activity.deals[0].name if activity.deals else 1
        raise bad_input("request.no_deal", field="deal", example=example)
    if request.deal is None:
        found = read_layout(activity, request.layout or "")
    else:
        found = find_start(activity, read_deal_name(request.deal))
    # Moves that cannot be read are refused before any time goes on solving.
    followed = follow_record(activity, found.start, request.moves)
    deal = prove_start(activity.rules, found, bound)
    subject = message("deal.named", name=deal.name) if deal.name else message("verdict.layout")
    marked = judge_record(activity, deal, followed, subject, bound)
    return MarkedRecord(marked, deal.name, [])


def _mark_in_class(folder: Path, request: MarkRequest) -> MarkedRecord:
    """Mark against each deal that the pupil may have been handed, and take the one that fits."""
    stored, bound = open_class(folder), request.bound or DEFAULT_BOUND
    if request.layout is not None:
        raise bad_input("class.player_or_deal", field="layout")
    # Beside a player, a deal only picks one puzzle of their ladder.
    by_deal = request.deal if request.player is None else None
    sheets = find_sheets(stored, request.round, request.player, by_deal)
    verdicts, refusals, typed = [], [], (request.deal or "").strip()
    for found in sheets:
        with naming_class_file(folder):
            past = restore_round(folder, found.number, found.round, only=found.sheet)
        deals, title = past.sheets[0].deals, past.activity.game.title
        named = [deal for deal in deals if deal.name in (typed, read_deal_name(typed))]
        for deal in deals if request.deal is None else named:
            subject = message("mark.in_round", number=found.number, game=title, name=deal.name)
            try:
                marked = mark_deal(past.activity, deal, request.moves, subject, bound)
            except BadInput as unreadable:
                refusals.append(unreadable)
            else:
                verdicts.append((marked, deal.name, found))
    if not (verdicts or refusals):
        known = [deal.name for deal in sheets[0].sheet.deals]
        facts = {"number": sheets[0].number, "name": request.deal, "known": known}
        raise BadInput(Message("class.no_deal", facts, "deal"))
    if not verdicts:
        raise refusals[0]
    marked, name, found = max(verdicts, key=lambda verdict: _goodness_of_fit(verdict[0]))
    notices, names = _replacement_notices(sheets, found), [deal.name for deal in found.sheet.ladder]
    if names and request.deal is None:
        notices.append(message("ladder.best_fit", step=names.index(name) + 1, names=names))
    if request.keep:
        if sum(_goodness_of_fit(each[0]) == _goodness_of_fit(marked) for each in verdicts) > 1:
            raise bad_input(
                "marks.which_puzzle", field="deal", names=[each[1] for each in verdicts]
            )
        notices.append(_keep_verdict(request, found, str(name), marked))
    return MarkedRecord(marked, name, notices)


def _keep_verdict(request: MarkRequest, found: FoundSheet, deal: str, marked: Marked) -> Message:
    """Keep a verdict for the whole table, whose record it is."""
    with lock_folder(folder := Path(request.target)):
        before = read_class(folder)
        past = before.round(found.number)
        sheets = past.issues if past else []
        if found.sheet not in sheets or not found.sheet.ids:
            raise bad_input("marks.no_table", field="keep")
        holders = [sheet for sheet in sheets if any(each.name == deal for each in sheet.deals)]
        if request.player is None and holders[1:]:
            raise bad_input("marks.shared_deal", field="keep", name=deal)
        first = found.sheet.ids[0]
        mark = before.marks_of(found.number).get(first) or Mark(round=found.number, id=first)
        if request.deal is None and mark.verdicts.get(deal) == "won" != marked.verdict:
            raise bad_input("marks.was_won", field="keep", name=deal)
        mark = mark.model_copy(update={"verdicts": mark.verdicts | {deal: marked.verdict}})
        store_class(folder, before, with_marks(before, [mark]), {})
    return message("marks.verdict_kept", number=found.number, group=found.sheet.group)


def _goodness_of_fit(marked: Marked) -> tuple[bool, bool, int]:
    return marked.verdict == "won", marked.verdict != "illegal", marked.legal


def _replacement_notices(sheets: list[FoundSheet], marked: FoundSheet) -> list[Message]:
    number, name = marked.number, marked.sheet.deal.name
    if len(sheets) > 1:
        earlier = [found.sheet.deal.name for found in sheets[1:]]
        now = sheets[0].sheet.deal.name
        return [message("class.tried_replaced", number=number, now=now, names=earlier)]
    return [message("class.replaced_sheet", number=number, name=name)] if marked.is_replaced else []
