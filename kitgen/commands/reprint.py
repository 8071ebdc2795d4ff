"""Make one pupil's sheet again, exactly as it was issued."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from kitgen.classroom.class_file import (
    Round,
    activity_of,
    restored_deal,
    restored_examples,
    seat_of,
)
from kitgen.classroom.class_folder import open_class
from kitgen.classroom.find_sheet import find_deal, find_sheet, round_number
from kitgen.commands.written_kit import WrittenKit
from kitgen.errors import BadInput
from kitgen.kit.assemble import assemble
from kitgen.kit.contents import KitContents
from kitgen.messages import message
from kitgen.play.view import view
from kitgen.printing.options import resolve_options
from kitgen.printing.plan import Part, SheetKind
from kitgen.progress import Progress
from kitgen.render.copy_pages import copy_pages
from kitgen.storage.kit_folders import MANIFEST, check_destination, round_name
from kitgen.storage.manifest import digest, read_manifest
from kitgen.storage.replace import replace_folder
from kitgen.wording.alt_text import position_alt
from kitgen.wording.captions import bookmark_words
from kitgen.wording.language import DEFAULT_LANGUAGE, load_language


@dataclass(frozen=True)
class ReprintRequest:
    folder: Path  # the class's
    out: Path
    player: str | None = None
    deal: str | None = None
    round: int | None = None  # the latest
    font: str | None = None


def reprint(request: ReprintRequest, progress: Progress) -> WrittenKit:
    folder, language = request.folder, load_language(DEFAULT_LANGUAGE)
    stored = open_class(folder, progress)
    number = round_number(stored, request.round)
    _check_out(request.out)
    past = stored.rounds[number - 1]
    if (request.player is None) == (request.deal is None):
        raise BadInput(message("class.player_or_deal", field="player"))
    if request.player is None:
        issue = find_deal(past, number, request.deal or "")
    else:
        issue = find_sheet(stored, number, request.player, language)
    activity, seat = activity_of(folder, past), seat_of(issue, number)
    rules = activity.rules
    options = resolve_options(past.options, {"font": request.font} if request.font else {})
    deal = restored_deal(folder, rules, issue.deal)
    record, key = (
        Part(s, (seat,), options, language.code) for s in (SheetKind.RECORDS, SheetKind.KEY)
    )
    example = restored_examples(folder, rules, past)[0]
    contents = KitContents(activity, (record, key), {seat: deal}, example, "", is_reprint=True)

    copy = None
    in_use = issue in past.issues
    if in_use and (data := _issued_records(folder / round_name(number) / record.file, past)):
        start = position_alt(language, rules, view(rules, deal.start))
        alt = f"{bookmark_words(language, seat)}. {start}"
        copy = copy_pages(record.file, data, range(*issue.pages), alt, options.duplex, progress)
    notices = [] if copy or not in_use else [message("class.drawn_again", number=number)]
    built = assemble(contents, progress, {record: copy} if copy else None)
    notices += replace_folder(request.out, built.files, MANIFEST, progress)
    return WrittenKit(request.out, built.items, (seat.deal,), options, tuple(notices))


def _issued_records(path: Path, past: Round) -> bytes | None:
    """Read the round's own PDF, if that is still as it was written."""
    with suppress(OSError):
        if digest(data := path.read_bytes()) == past.records:
            return data
    return None


def _check_out(out: Path) -> None:
    check_destination(out)
    if (held := read_manifest(out / MANIFEST)) and not held.get("reprint"):
        raise BadInput(message("folder.holds_a_kit", field="out", path=out))
