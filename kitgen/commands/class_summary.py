"""Say what a class holds: its pupils, and each round's game, settings and sheets."""

from pathlib import Path
from typing import NamedTuple

from kitgen.classroom.class_file import Choices, ClassFile, Pupil
from kitgen.classroom.class_folder import last_step
from kitgen.classroom.reading import read_class
from kitgen.printing.options import PrintOptions, resolve_options
from kitgen.printing.plan import Table
from kitgen.puzzle.unit import LessonPlan
from kitgen.storage.journal import is_inside


class RoundSummary(NamedTuple):
    number: int
    activity: str
    title: str
    in_batch: bool
    options: PrintOptions
    choices: Choices
    tables: list[Table]
    replaced_deals: list[str]  # the names of those that it had once, and has no longer
    rungs: list[str]  # and of those in its ladders
    lesson: LessonPlan | None


class ClassSummary(NamedTuple):
    pupils: list[Pupil]
    rounds: list[RoundSummary]
    font: str | None  # one that the class keeps in its folder, as a path from there
    can_undo: bool
    stored: ClassFile


def summarise_class(folder: Path) -> ClassSummary:
    stored = read_class(folder)
    rounds = [_summarise_round(stored, n) for n in range(1, len(stored.rounds) + 1)]
    font = stored.options.get("font")
    if not (font and is_inside(folder, font) and (folder / font).is_file()):
        font = None
    return ClassSummary(stored.pupils, rounds, font, bool(rounds and last_step(folder)), stored)


def _summarise_round(stored: ClassFile, number: int) -> RoundSummary:
    past = stored.rounds[number - 1]
    options, choices = resolve_options(past.options), past.choices
    if number == len(stored.rounds):  # the latest round goes on with the class's own settings
        options, choices = resolve_options(past.options, stored.options), stored.choices
        if past.lesson:
            choices = choices.model_copy(
                update=past.choices.model_dump(include={"ladder", "questions"})
            )
    tables = [sheet.table(number) for sheet in past.issues]
    now = {deal.name for sheet in past.issues for deal in sheet.deals}
    rungs = dict.fromkeys(str(deal.name) for sheet in past.issues for deal in sheet.ladder)
    sheets = (sheet for old in past.versions for sheet in (*old.withdrawn, *old.issues))
    ever = (deal.name for sheet in sheets for deal in sheet.deals)
    replaced = [name for name in dict.fromkeys(ever) if name and name not in now]
    name, title = past.activity, str(past.source.get("title", past.activity))
    return RoundSummary(
        number,
        name,
        title,
        past.in_batch,
        options,
        choices,
        tables,
        replaced,
        list(rungs),
        past.lesson,
    )
