"""Make one round of a class into a kit, and into the record that the class stores of it."""

from pathlib import Path

from kitgen.classroom.class_file import StoredRound
from kitgen.classroom.new_round import RoundUpdate, deal_round
from kitgen.classroom.notices import round_notices
from kitgen.classroom.reuse import digest_editions, leave_out_reused
from kitgen.classroom.round import Printed, restore_history, restore_round, store_round
from kitgen.kit.assemble import BuiltFiles, assemble
from kitgen.kit.contents import KitContents, check_fit, check_kit_options, check_names
from kitgen.kit.plan import kit_sheets, plan_parts
from kitgen.messages import Message
from kitgen.printing.options import with_larger_type
from kitgen.printing.plan import Origin
from kitgen.puzzle.sheet import Occasion
from kitgen.puzzle.translated import language_for
from kitgen.questions.sets import check_game
from kitgen.sheets.records import RECORDS
from kitgen.solve.ladders import check_ladder
from kitgen.storage.folders import MANIFEST, digest


def build_round(
    folder: Path, update: RoundUpdate, origin: Origin
) -> tuple[StoredRound, BuiltFiles, list[Message]]:
    _check_printable(update)
    activity, old = update.activity, update.old
    kept = restore_round(folder, update.number, old) if old and not update.regroup else None
    if kept and update.number in update.stored.marked_rounds:
        issued, notices = kept, list[Message]()
    else:
        issued, notices = deal_round(update, kept, restore_history(update.stored.rounds, activity))

    tables, hides_pieces = tuple(issued.deals), activity.rules.hides_pieces
    occasion = Occasion(tables, issued.options, hides_pieces, issued.choices.same_deal, origin)
    occasion = occasion._replace(askers=tuple(issued.questions), is_a_lesson=bool(issued.lesson))
    plan = plan_parts(kit_sheets(activity.family), occasion)
    editions = digest_editions(issued, plan)
    plan = tuple(leave_out_reused(part, editions, update.earlier) for part in plan)
    command = f"kitgen reprint CLASS-FOLDER --round {update.number} --player NAME --out NEW-FOLDER"
    contents = KitContents(
        activity,
        plan,
        issued.deals,
        issued.example,
        command,
        origin=origin,
        ladders=issued.ladders,
        questions=issued.questions,
        lesson_plan=issued.lesson_as_issued,
    )
    built = assemble(contents)

    record = store_round(folder, issued, _describe_files(built, editions), old)
    notices += [*contents.notices, *round_notices(update.number, old, record, plan)]
    return record, built, notices


def _check_printable(update: RoundUpdate) -> None:
    game, options = update.activity.game, update.options
    language = language_for(options.language, game)
    check_kit_options(options)
    if update.choices.ladder:
        check_ladder(update.activity, update.choices.ladder)
    if update.choices.questions:
        check_game(update.activity, "questions")
    check_fit(game, options, language)
    for size in {pupil.type_size for pupil in update.pupils}:
        if size > options.least_type:
            check_fit(game, with_larger_type(options, size), language)
    check_names([pupil.name for pupil in update.pupils], options.font)


def _describe_files(built: BuiltFiles, editions: dict[str, str]) -> Printed:
    """Note where each record sheet is, so that a reprint can copy it."""
    printed = Printed(editions, {}, {}, digest(built.files[MANIFEST]))
    for part, pdf in built.pdfs.items():
        if part.sheet is RECORDS:
            printed.pages.update(zip(part.tables, pdf.spans, strict=True))
            printed.records[part.variant] = digest(pdf.data)
    return printed
