"""Make one round of a class into a kit, and note in the round what a later run must know of it."""

from typing import NamedTuple

from kitgen.classroom.class_file import Round
from kitgen.classroom.notices import round_notices
from kitgen.classroom.reuse import editions, without_reused
from kitgen.classroom.rounds import RoundUpdate, deal_round
from kitgen.errors import BadInput
from kitgen.kit.assemble import BuiltFiles, assemble
from kitgen.kit.contents import KitContents
from kitgen.kit.plan import kit_sheets, plan_parts
from kitgen.kit.preflight import check_fit, unprintable
from kitgen.messages import Message, message
from kitgen.printing.options import PrintOptions, in_large_print
from kitgen.printing.origin import Origin
from kitgen.printing.plan import Table
from kitgen.progress import Progress
from kitgen.puzzle.game import Activity
from kitgen.puzzle.sheet import Occasion
from kitgen.puzzle.translated import language_for
from kitgen.sheets.records import RECORDS
from kitgen.storage.kit_folders import MANIFEST
from kitgen.storage.manifest import digest


class BuiltRound(NamedTuple):
    round: Round
    built: BuiltFiles
    notices: list[Message]


def build_round(
    update: RoundUpdate,
    activity: Activity,
    options: PrintOptions,
    origin: Origin,
    progress: Progress,
) -> BuiltRound:
    _check_printable(update, activity, options, progress)
    dealt = deal_round(update, activity, options, progress)
    occasion = Occasion(
        tuple(dealt.deals), options, activity.rules.hides_pieces, update.choices.same_deal, origin
    )
    plan = plan_parts(kit_sheets(activity.family), occasion)
    issued = dealt.round.model_copy(update={"editions": editions(dealt.round, plan)})
    plan = without_reused(plan, issued, update.earlier)
    command = f"kitgen reprint CLASS-FOLDER --round {update.number} --player NAME --out NEW-FOLDER"
    contents = KitContents(activity, plan, dealt.deals, dealt.example, command, origin=origin)
    built = assemble(contents, progress)
    issued = _with_pages(issued, update.number, built)
    notices = [*dealt.notices, *contents.notices, *round_notices(update, issued, plan)]
    return BuiltRound(issued, built, notices)


def _check_printable(
    update: RoundUpdate, activity: Activity, options: PrintOptions, progress: Progress
) -> None:
    pupils, language = update.pupils, language_for(options.language, activity.game)
    check_fit(activity.game, options, language)
    if any(pupil.print for pupil in pupils):
        check_fit(activity.game, in_large_print(options), language)
    faults = unprintable([pupil.name for pupil in pupils], options.font, progress)
    if problems := [message("class.name_fault", field="font", cause=f) for f in faults.values()]:
        raise BadInput(*problems[:10])


def _with_pages(issued: Round, number: int, built: BuiltFiles) -> Round:
    """Note where each record sheet is, so that a reprint can copy it."""
    pages, digests = dict[Table, tuple[int, int]](), {}
    for part, pdf in built.pdfs.items():
        if part.sheet is RECORDS:
            pages |= {
                table: (s.start, s.stop) for table, s in zip(part.tables, pdf.spans, strict=True)
            }
            digests[part.variant] = digest(pdf.data)
    return issued.model_copy(
        update={
            "issues": [
                issue.model_copy(update={"pages": pages[issue.table(number)]})
                for issue in issued.issues
            ],
            "records": digests.pop("", ""),
            "variant_records": digests,
            "kit": digest(built.files[MANIFEST]),
        }
    )
