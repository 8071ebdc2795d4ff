"""Mark a player's record. This stores nothing: one result measures no ability."""

import os
from dataclasses import dataclass
from pathlib import Path

from kitgen.activity.load import library, load
from kitgen.activity.model import Activity
from kitgen.classroom.class_file import activity_of, restored_deal
from kitgen.classroom.class_folder import open_class
from kitgen.classroom.find_sheet import find_sheet, round_number
from kitgen.commands.validation import check_number
from kitgen.errors import BadInput
from kitgen.marking.verdicts import Marked, mark_deal
from kitgen.messages import message
from kitgen.play.deal import Deal
from kitgen.progress import Progress
from kitgen.solve.prove import prove_layout, prove_name_or_number
from kitgen.solve.solvers import DEFAULT_BOUND
from kitgen.storage.kit_folders import CLASS_FILE
from kitgen.storage.languages import DEFAULT_LANGUAGE
from kitgen.wording.language import load_language


@dataclass(frozen=True)
class MarkRequest:
    target: str  # an activity, or a class's folder
    moves: str
    player: str | None = None
    round: int | None = None
    deal: str | None = None
    layout: str | None = None
    bound: int | None = None


def mark_record(request: MarkRequest, progress: Progress) -> Marked:
    check_number("bound", request.bound, 1)
    progress.step("solving")
    activity, deal, number = _played(request, progress)
    subject = message("deal.named", name=deal.name) if deal.name else message("verdict.layout")
    if number:
        subject = message("mark.in_round", number=number, game=activity.game.title, name=deal.name)
    bound = request.bound or DEFAULT_BOUND
    return mark_deal(activity, deal, request.moves, subject, bound, progress)


def _played(request: MarkRequest, progress: Progress) -> tuple[Activity, Deal, int]:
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
        return activity, restored_deal(folder, activity.rules, sheet.deal), number
    activity, bound = load(request.target), request.bound or DEFAULT_BOUND
    if (request.deal is None) == (request.layout is None):
        example = activity.deals[0].name if activity.deals else 1
        raise BadInput(message("request.no_deal", field="deal", example=example))
    prove = prove_layout if request.deal is None else prove_name_or_number
    return activity, prove(activity, request.deal or request.layout or "", progress, bound), 0
