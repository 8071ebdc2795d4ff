"""Make one pupil's sheet again, exactly as it was issued."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from kitgen.classroom.class_folder import open_class
from kitgen.classroom.find_sheet import FoundSheet, find_sheets
from kitgen.classroom.reading import naming_class_file
from kitgen.classroom.round import Round, restore_round
from kitgen.commands.store_kit import WrittenKit
from kitgen.errors import bad_input, check_number
from kitgen.kit.assemble import assemble
from kitgen.kit.contents import KitContents
from kitgen.kit.plan import plan_parts
from kitgen.messages import message
from kitgen.printing.options import LARGE_PRINT, TYPE_SIZES, with_larger_type
from kitgen.printing.plan import Origin, Table, variant_options
from kitgen.puzzle.question import QuestionSet
from kitgen.puzzle.sheet import Occasion, Part
from kitgen.render.stored_pdfs import copy_pages
from kitgen.render.writer import Pdf
from kitgen.sheets.key import KEY
from kitgen.sheets.question_answers import CLASS_ANSWERS
from kitgen.sheets.questions import QUESTIONS
from kitgen.sheets.records import RECORDS
from kitgen.sheets.rules import RULES
from kitgen.storage.folders import (
    MANIFEST,
    check_destination,
    digest,
    read_manifest,
    replace_folder,
    round_name,
)
from kitgen.storage.package_data import DEFAULT_LANGUAGE
from kitgen.text import normalise
from kitgen.wording.captions import bookmark_words
from kitgen.wording.language import load_language


class ReprintRequest(NamedTuple):
    folder: Path  # the class's
    out: Path
    player: str | None = None
    deal: str | None = None
    round: int | None = None
    large_print: bool = False
    font: str | None = None
    origin: Origin = Origin.COMMAND
    type_size: int | None = None


def reprint(request: ReprintRequest) -> WrittenKit:
    check_number("type_size", request.type_size, TYPE_SIZES[0], TYPE_SIZES[-1])
    stored = open_class(request.folder)
    _check_out(request.out)
    found = find_sheets(stored, request.round, request.player, request.deal)[0]
    with naming_class_file(request.folder):
        past = restore_round(request.folder, found.number, found.round, only=found.sheet)
    table = past.sheets[0].table
    font = str(request.folder.absolute() / request.font) if request.font else past.options.font
    as_issued = variant_options(replace(past.options, one_pdf=False, font=font), table.variant)
    wanted = max(request.type_size or 0, LARGE_PRINT if request.large_print else 0)
    enlarged = wanted > as_issued.least_type
    options = with_larger_type(as_issued, wanted) if enlarged else as_issued
    record = Part(RECORDS, (table,), options, table.own_language or options.language)
    # Rules in a pupil's own language are that pupil's sheet too, though only a record was lost.
    own_rules = (
        Part(RULES, (table,), options, code, 1 if enlarged else 0, variant=code)
        for code in sorted(set(table.readers))
    )
    plan = *own_rules, record, Part(KEY, (table,), options, options.language)
    questions = _find_questions(past, request.player)
    if questions:
        usual = replace(past.options, one_pdf=False, font=font)
        usual = with_larger_type(usual, wanted) if wanted > usual.least_type else usual
        plan += plan_parts(
            (QUESTIONS, CLASS_ANSWERS), Occasion((table,), usual, askers=(*questions,))
        )
    contents = KitContents(
        past.activity,
        plan,
        past.deals,
        past.example,
        "",
        is_reprint=True,
        origin=request.origin,
        ladders=past.ladders,
        questions=questions,
    )

    copied, notices = {}, []
    if wanted and not enlarged:
        notices.append(message("class.large_already", size=as_issued.least_type))
    if found.is_replaced:
        notices.append(message("class.replaced_sheet", number=found.number, name=table.deal))
    elif not enlarged:
        if pdf := _copy_record(request.folder, found, past, record):
            copied[record] = pdf
        else:
            notices.append(message("class.drawn_again", number=found.number))
    built = assemble(contents, copied)
    notices += replace_folder(request.out, built.files, MANIFEST)
    return WrittenKit(request.out, built.items, (table.deal,), options, tuple(notices))


def _find_questions(past: Round, player: str | None) -> dict[Table, QuestionSet]:
    """Give the questions of the pupil who is named, or else of all at the table."""
    wanted = [normalise(player or "")]
    own = {t: each for t, each in past.questions.items() if [*map(normalise, t.players)] == wanted}
    return own or past.questions


def _copy_record(folder: Path, found: FoundSheet, past: Round, record: Part) -> Pdf | None:
    """Copy a record's pages from the round's own PDF, if that is still as it was written."""
    table, rules, language = record.tables[0], past.activity.rules, load_language(DEFAULT_LANGUAGE)
    file = record._replace(variant=table.record_variant).file
    try:
        data = (folder / round_name(found.number) / file).read_bytes()
    except OSError:
        return None
    if digest(data) != found.round.variant_records.get(table.record_variant, found.round.records):
        return None
    seen = rules.family.referee.view(rules, past.deals[table].start)
    start = rules.family.sentences.position_alt(language, rules, seen)
    alt, pages = f"{bookmark_words(language, table)}. {start}", range(*found.sheet.pages)
    return copy_pages(record.file, data, pages, alt, record.options.duplex)


def _check_out(out: Path) -> None:
    check_destination(out)
    if (held := read_manifest(out / MANIFEST)) and not held.get("reprint"):
        raise bad_input("folder.holds_a_kit", field="out", path=out)
