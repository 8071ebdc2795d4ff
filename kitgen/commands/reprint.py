"""Make one pupil's sheet again, exactly as it was issued."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from kitgen.classroom.class_folder import open_class
from kitgen.classroom.find_sheet import find_sheets
from kitgen.classroom.restoring import (
    activity_of,
    restored_deal,
    restored_examples,
    restored_options,
)
from kitgen.commands.written_kit import WrittenKit
from kitgen.errors import BadInput
from kitgen.kit.assemble import assemble
from kitgen.kit.contents import KitContents
from kitgen.messages import message
from kitgen.printing.options import in_large_print
from kitgen.printing.origin import Origin
from kitgen.printing.plan import variant_options
from kitgen.progress import Progress
from kitgen.puzzle.sheet import Part
from kitgen.render.stored_pdfs import copy_pages
from kitgen.sheets.key import KEY
from kitgen.sheets.records import RECORDS
from kitgen.sheets.rules import RULES
from kitgen.storage.kit_folders import MANIFEST, check_destination, round_name
from kitgen.storage.languages import DEFAULT_LANGUAGE
from kitgen.storage.manifest import digest, read_manifest
from kitgen.storage.replace import replace_folder
from kitgen.wording.captions import bookmark_words
from kitgen.wording.language import load_language


@dataclass(frozen=True)
class ReprintRequest:
    folder: Path  # the class's
    out: Path
    player: str | None = None
    deal: str | None = None
    round: int | None = None
    large_print: bool = False
    font: str | None = None
    origin: Origin = Origin.COMMAND


def reprint(request: ReprintRequest, progress: Progress) -> WrittenKit:
    folder, language = request.folder, load_language(DEFAULT_LANGUAGE)
    stored = open_class(folder, progress)
    _check_out(request.out)
    found = find_sheets(stored, request.round, request.player, request.deal)[0]
    number, past, issue, is_replaced = found
    activity, table = activity_of(folder, past), issue.table(number)
    rules = activity.rules
    typed = {"one_pdf": False} | ({"font": request.font} if request.font else {})
    as_issued = variant_options(restored_options(folder, past.options, typed), table.variant)
    enlarged = request.large_print and not as_issued.large_print
    options = in_large_print(as_issued) if enlarged else as_issued
    deal = restored_deal(folder, rules, issue.deal)
    record = Part(RECORDS, (table,), options, table.own_language or options.language)
    key = Part(KEY, (table,), options, options.language)
    example = restored_examples(folder, rules, past)[0]
    # Rules in a pupil's own language are that pupil's sheet too, though only a record was lost.
    own_rules = (
        Part(RULES, (table,), options, code, int(enlarged), variant=code)
        for code in sorted(set(table.readers))
    )
    plan = *own_rules, record, key
    contents = KitContents(
        activity, plan, {table: deal}, example, "", is_reprint=True, origin=request.origin
    )

    copy = None
    was_printed = not is_replaced and not enlarged
    path = folder / round_name(number) / replace(record, variant=table.record_variant).file
    if was_printed and (
        data := _unchanged(path, past.variant_records.get(table.record_variant, past.records))
    ):
        seen = rules.family.referee.view(rules, deal.start)
        start = rules.family.sentences.position_alt(language, rules, seen)
        alt = f"{bookmark_words(language, table)}. {start}"
        copy = copy_pages(record.file, data, range(*issue.pages), alt, options.duplex, progress)
    notices = [] if copy or not was_printed else [message("class.drawn_again", number=number)]
    if is_replaced:
        notices.append(message("class.replaced_sheet", number=number, name=table.deal))
    built = assemble(contents, progress, {record: copy} if copy else None)
    notices += replace_folder(request.out, built.files, MANIFEST, progress)
    return WrittenKit(request.out, built.items, (table.deal,), options, tuple(notices))


def _unchanged(path: Path, written: str) -> bytes | None:
    """Read the round's own PDF, if that is still as it was written."""
    with suppress(OSError):
        if digest(data := path.read_bytes()) == written:
            return data
    return None


def _check_out(out: Path) -> None:
    check_destination(out)
    if (held := read_manifest(out / MANIFEST)) and not held.get("reprint"):
        raise BadInput(message("folder.holds_a_kit", field="out", path=out))
