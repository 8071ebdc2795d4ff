"""Read what a host has typed for a pupil, in a form or in the maker's grid, and write it back."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from kitgen.classroom.class_file import ClassFile, Mark, StoredSheet
from kitgen.errors import bad_input
from kitgen.markbook.results import NO_TICK, find_shared
from kitgen.messages import Message, message
from kitgen.puzzle.question import LETTERS, QuestionSet
from kitgen.text import plain_text, tidy_text

CELLS = "solved", "hints", "answers", "note"
ABSENT, CLEAR = "absent", "clear"
WORDS_FOR_ABSENT = ABSENT, "abs", "away", "x"
MOST_HINTS, LONGEST_NOTE = 99, 300
# Autocorrect makes a dash of a hyphen, and a Cyrillic keyboard has letters that look like ours.
_AS_LETTERS = str.maketrans("–—−‐_авс", "-----abc", " ,;./")


class PupilRound(NamedTuple):
    """A pupil in a round, with what they were given."""

    round: int
    id: int
    name: str  # as it is now
    sheet: StoredSheet
    questions: QuestionSet


def list_pupils(stored: ClassFile, number: int) -> list[PupilRound]:
    """List a round's pupils in the order of its printed answers."""
    past, names = stored.rounds[number - 1], {pupil.id: pupil.name for pupil in stored.pupils}
    return [
        PupilRound(number, pupil, names[pupil], sheet, questions)
        for sheet in past.issues
        for pupil, questions in past.questions_of(sheet).items()
    ]


def write_cells(mark: Mark | None) -> dict[str, str]:
    values = {name: getattr(mark, name, None) for name in CELLS}
    if mark and mark.absent:
        values["solved"] = ABSENT
    return {name: "" if value is None else str(value) for name, value in values.items()}


def read_cells(entry: PupilRound, cells: Mapping[str, str], old: Mark | None) -> Mark:
    """Lay cells over a pupil's `old` mark. An empty cell changes nothing."""
    typed = {name: plain_text(text) for name in CELLS if (text := cells.get(name, "").strip())}
    changes: dict[str, Any] = {}
    is_absent = any(
        typed.get(name, "").strip(". ") in WORDS_FOR_ABSENT for name in ("solved", "answers")
    )
    for name, text in typed.items():
        if text == CLEAR:
            changes[name] = Mark.model_fields[name].default
        elif name == "note":
            changes[name] = _read_note(entry, cells[name])
        elif name == "hints":
            changes[name] = _read_number(entry, name, text, MOST_HINTS)
        elif text.strip(". ") not in WORDS_FOR_ABSENT:
            is_number = name == "solved"
            most = len(entry.sheet.deals)
            changes[name] = (
                _read_number(entry, name, text, most) if is_number else _read_letters(entry, text)
            )
    if is_absent and (
        changes.get("solved") is not None or changes.get("answers", "").strip(NO_TICK)
    ):
        raise bad_input("marks.absent_and_marked", name=entry.name)
    if is_absent:
        changes |= {"absent": True, "solved": None, "answers": ""}
    elif "solved" in changes or changes.get("answers"):
        changes["absent"] = False
    if typed.get("solved") == CLEAR:
        changes["verdicts"] = {}
    if changes.get("solved", 0) is None:
        changes["is_shared"] = False
    return (old or Mark(round=entry.round, id=entry.id)).model_copy(update=changes)


def _read_number(entry: PupilRound, column: str, text: str, most: int) -> int:
    found = re.fullmatch(rf"([0-9]{{1,3}})(?:[.,]0+| ?(?:/|of|out of) ?{most})?", text)
    if not found or int(found[1]) > most:
        raise bad_input(
            "marks.bad_hints" if column == "hints" else "marks.bad_solved",
            name=entry.name,
            text=text,
            most=most,
        )
    return int(found[1])


def _read_letters(entry: PupilRound, text: str) -> str:
    letters, count = text.removeprefix("=").translate(_AS_LETTERS).upper(), len(entry.questions)
    if not letters or set(letters) - {*LETTERS, NO_TICK}:
        raise bad_input("marks.bad_letters", name=entry.name, text=text)
    if len(letters) > count:
        code = "marks.too_many" if count else "marks.no_questions"
        raise bad_input(code, name=entry.name, given=len(letters), count=count)
    return letters


def _read_note(entry: PupilRound, text: str) -> str:
    if len(note := tidy_text(text)) > LONGEST_NOTE:
        raise bad_input("marks.long_note", name=entry.name, most=LONGEST_NOTE)
    return note


def warn_of_letters(entry: PupilRound, mark: Mark) -> Iterator[Message]:
    """Point out letters that can be kept, but look as if one was dropped."""
    if 0 < len(mark.answers) < len(entry.questions):
        facts = {"name": entry.name, "given": len(mark.answers), "count": len(entry.questions)}
        yield Message("marks.too_few", facts)
    for number, (letter, question) in enumerate(
        zip(mark.answers, entry.questions, strict=False), start=1
    ):
        if letter in LETTERS[len(question.asked.choices) :]:
            yield message("marks.no_such_choice", name=entry.name, number=number, letter=letter)


def share_number(
    sheet: StoredSheet, old: Mapping[int, Mark], new: Mapping[int, Mark]
) -> Mark | None:
    """Give the mark that is to hold a table's number, if the `new` marks leave it with none."""
    marks, before = {**old, **new}, find_shared(sheet, old)
    if find_shared(sheet, marks):
        return None
    for pupil in filter(new.__contains__, sheet.ids):
        if new[pupil].solved not in (None, old[pupil].solved if pupil in old else None):
            return new[pupil].model_copy(update={"is_shared": True})
    if not (before and marks[before.id].absent):
        return None
    for pupil in sheet.ids:  # the number was beside someone who turns out to have been absent
        mark = marks.get(pupil) or Mark(round=before.round, id=pupil)
        if not mark.absent and mark.solved is None:
            return mark.model_copy(update={"solved": before.solved, "is_shared": True})
    return None


def with_marks(stored: ClassFile, marks: Iterable[Mark]) -> ClassFile:
    """Put these marks in place of the same pupils' in the same rounds."""
    merged = {(mark.round, mark.id): mark for mark in (*stored.marks, *marks)}
    kept = [merged[place] for place in sorted(merged) if not merged[place].is_empty]
    return stored.model_copy(update={"marks": kept})
