"""Check a unit before a class depends on it, by making every lesson at every level."""

from collections.abc import Iterator
from pathlib import Path

from kitgen.activity.faults import Fault, Faults, fault_in
from kitgen.activity.level import LEVELS
from kitgen.classroom.class_file import Choices, ClassFile, Pupil
from kitgen.classroom.new_round import RoundUpdate
from kitgen.errors import BadInput
from kitgen.kit.class_kit import build_round
from kitgen.kit.contents import unprintable
from kitgen.library.load import load
from kitgen.library.units import load_unit, locate_faults
from kitgen.messages import Message, message
from kitgen.printing.options import PrintOptions
from kitgen.printing.plan import Origin
from kitgen.puzzle.game import Activity
from kitgen.puzzle.unit import LessonPlan
from kitgen.questions.sets import explain_no_kind
from kitgen.sheets.lesson_plan import LESSON
from kitgen.storage.toml_file import find_texts

TRIAL_PUPILS = [Pupil(id=n, name=level, level=level) for n, level in enumerate(LEVELS, start=1)]


def check_unit(name: str, font: str | None) -> list[Message]:
    unit = load_unit(name)
    texts = dict(find_texts(unit.source.data))
    missing = unprintable(texts.values(), font)
    faults = [fault_in(where, missing[text]) for where, text in texts.items() if text in missing]
    findings = [message("unit.summary", title=unit.file.title, count=len(unit.games))]
    for game, lesson in zip(unit.games, unit.lessons, strict=True) if not faults else ():
        try:
            findings += _try_lesson(load(game), lesson, font, faults)
        except BadInput as error:
            faults.append(fault_in(("lessons", lesson.number - 1), error.problem))
    if faults:
        raise BadInput(*locate_faults(unit.source, faults))
    return findings


def _try_lesson(
    activity: Activity, lesson: LessonPlan, font: str | None, faults: Faults
) -> Iterator[Message]:
    where, number = ("lessons", lesson.number - 1), lesson.number
    choices = Choices(ladder=lesson.ladder, questions=lesson.questions)
    options = PrintOptions(paper="letter", font=font, one_pdf=True)  # the shorter paper
    update = RoundUpdate(ClassFile(), 1, activity, options, TRIAL_PUPILS, choices, lesson)
    record, built, _ = build_round(Path(), update, Origin.COMMAND)
    yield message("unit.lesson", number=number, title=lesson.title, game=activity.game.title)
    made = {(each.asked.kind, each.asked.level) for own in record.question_sets for each in own}
    for kind in lesson.kinds[: lesson.questions]:
        lacking = [level for level in LEVELS if (kind, level) not in made]
        if len(lacking) == len(LEVELS):
            faults.append(fault_in((*where, "kinds"), explain_no_kind(activity, kind)))
        elif lacking:
            yield message("unit.lacks_kind", number=number, kind=kind, levels=lacking)
    pages = next(pdf.pages for part, pdf in built.pdfs.items() if part.sheet is LESSON)
    if pages > 1:
        faults.append(Fault(where, message("unit.long_plan", number=number, count=pages)))
