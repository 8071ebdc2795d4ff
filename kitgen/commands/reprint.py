"""Make one pupil's sheet again, exactly as it was issued."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from kitgen.classroom.class_file import Issue, Round, activity_of, restored_deal, seat_of
from kitgen.classroom.class_folder import open_class
from kitgen.classroom.find_sheet import find_sheet, round_number
from kitgen.commands.common import WrittenKit
from kitgen.errors import BadInput
from kitgen.kit.assemble import assemble
from kitgen.kit.contents import KitContents
from kitgen.messages import message
from kitgen.play.view import view
from kitgen.printing.options import layered
from kitgen.printing.plan import Part, SheetKind
from kitgen.progress import Progress
from kitgen.render.copy_pages import copy_pages
from kitgen.render.writer import Pdf
from kitgen.solve.example import lesson_for
from kitgen.storage.kit_folders import MANIFEST, check_destination, round_name
from kitgen.storage.replace import digest, replace_folder
from kitgen.wording.alt_text import position_alt
from kitgen.wording.captions import bookmark_words
from kitgen.wording.language import DEFAULT_LANGUAGE, load_language


@dataclass(frozen=True)
class ReprintRequest:
    folder: Path  # the class's
    player: str
    out: Path
    round: int | None = None  # the latest
    font: str | None = None


def reprint(request: ReprintRequest, progress: Progress) -> WrittenKit:
    folder, language = request.folder, load_language(DEFAULT_LANGUAGE)
    stored = open_class(folder, progress)
    number = round_number(stored, request.round)
    _check_out(request.out)
    past, issue = stored.rounds[number - 1], find_sheet(stored, number, request.player, language)
    activity, seat = activity_of(folder, past), seat_of(issue, number)
    rules = activity.rules
    options = layered(past.options, {"font": request.font} if request.font else {})
    deal, example = (restored_deal(folder, rules, d) for d in (issue.deal, past.example))
    record, key = (
        Part(s, (seat,), options, language.code) for s in (SheetKind.RECORDS, SheetKind.KEY)
    )
    lesson = lesson_for(rules, example, ())
    contents = KitContents(activity, (record, key), {seat: deal}, example, lesson, command="")

    start = position_alt(language, rules, view(rules, deal.start))
    alt = f"{bookmark_words(language, seat)}. {start}"
    copy = _issued_pages(folder / round_name(number), record, past, issue, alt)
    notices = [] if copy else [message("class.drawn_again", number=number)]
    built = assemble(contents, progress, {record: copy} if copy else None, reprint=True)
    notices += replace_folder(request.out, built.files, progress)
    return WrittenKit(request.out, built.items, (seat.deal,), options, tuple(notices))


def _issued_pages(folder: Path, part: Part, past: Round, issue: Issue, alt: str) -> Pdf | None:
    """Copy the pages from the round's own PDF, if that is still as it was written."""
    with suppress(OSError, IndexError):
        data = (folder / part.file).read_bytes()
        if digest(data) == past.records and range(*issue.pages):
            return copy_pages(part.file, data, range(*issue.pages), alt)
    return None


def _check_out(out: Path) -> None:
    check_destination(out)
    with suppress(OSError, ValueError, AttributeError):
        if not json.loads((out / MANIFEST).read_bytes()).get("reprint"):
            raise BadInput(message("folder.holds_a_kit", field="out", path=out))
