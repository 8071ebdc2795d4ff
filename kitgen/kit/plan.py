"""What to print, as data: a list of parts. Files, copies and paper all follow from it."""

from collections.abc import Iterable
from typing import Any

from kitgen.kit.print_job import HOSTS_JOB, PLAYERS_JOB
from kitgen.puzzle.family import Family
from kitgen.puzzle.sheet import Occasion, Part, PrintPlan, Sheet
from kitgen.sheets.groups import GROUPS
from kitgen.sheets.guide import GUIDE
from kitgen.sheets.hints import HINTS
from kitgen.sheets.key import KEY
from kitgen.sheets.lesson_plan import LESSON
from kitgen.sheets.question_answers import CLASS_ANSWERS
from kitgen.sheets.questions import QUESTIONS
from kitgen.sheets.records import RECORDS
from kitgen.sheets.reminder import REMINDER
from kitgen.sheets.rules import RULES
from kitgen.sheets.scoreboard import SCOREBOARD
from kitgen.sheets.slides import SLIDES


def kit_sheets(family: Family) -> list[Sheet[Any]]:
    """List every sheet that a kit can have, in the order that it lists them."""
    own = family.materials.sheets
    return [
        RULES,
        REMINDER,
        *(sheet for sheet in own if sheet.audience == "players"),
        QUESTIONS,
        RECORDS,  # in a print job, this ends a table's pages
        LESSON,
        GUIDE,
        KEY,
        CLASS_ANSWERS,
        GROUPS,
        HINTS,
        SCOREBOARD,
        *(sheet for sheet in own if sheet.audience != "players"),
        SLIDES,
        PLAYERS_JOB,
        HOSTS_JOB,
    ]


def plan_parts(sheets: Iterable[Sheet[Any]], occasion: Occasion) -> PrintPlan:
    parts: list[Part] = []
    for sheet in sheets:
        if sheet.is_wanted(occasion):
            options = occasion.hosts_options if sheet.audience == "host" else occasion.options
            copies = 0 if sheet.audience == "screen" else 1
            tables = occasion.askers if sheet.is_for_each_pupil else occasion.tables
            parts += sheet.share_out(Part(sheet, tables, options, options.language, copies))
    return tuple(parts)
