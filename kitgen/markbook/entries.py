"""Read what a host has typed for a pupil, in a form or in the maker's grid, and write it back."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from kitgen.classroom.class_file import ClassFile, Mark, StoredSheet
from kitgen.errors import bad_input
from kitgen.markbook.results import NO_TICK
from kitgen.messages import Message, message
from kitgen.puzzle.question import LETTERS, QuestionSet
from kitgen.text import plain_text, tidy_text

CELLS = "solved", "hints", "answers", "note"
ABSENT, CLEAR = "absent", "clear"
WORDS_FOR_ABSENT = ABSENT, "abs", "away", "x"
MOST_HINTS, LONGEST_NOTE = 99, 300
# Autocorrect makes a dash of a hyphen, and a Cyrillic keyboard has letters that look like ours.
_AS_LETTERS = str.maketrans("–—−‐_авс", "-----abc", " ,;./")


class Seat(NamedTuple):
    """A pupil in a round, with what they were given."""

    round: int
    id: int
    name: str  # as it is now
    sheet: StoredSheet
    questions: QuestionSet


def list_seats(stored: ClassFile, number: int) -> list[Seat]:
    """List a round's pupils in the order of its printed answers."""
    past, names = stored.rounds[number - 1], {pupil.id: pupil.name for pupil in stored.pupils}
    return [
        Seat(number, pupil, names[pupil], sheet, questions)
        for sheet in past.issues
        for pupil, questions in past.questions_of(sheet).items()
    ]


def write_cells(mark: Mark | None) -> dict[str, str]:
    values = {name: getattr(mark, name, None) for name in CELLS}
    if mark and mark.absent:
        values["solved"] = ABSENT
    return {name: "" if value is None else str(value) for name, value in values.items()}


def read_cells(seat: Seat, cells: Mapping[str, str], old: Mark | None) -> Mark:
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
            changes[name] = _read_note(seat, cells[name])
        elif name == "hints":
            changes[name] = _read_number(seat, name, text, MOST_HINTS)
        elif text.strip(". ") not in WORDS_FOR_ABSENT:
            is_number = name == "solved"
            most = len(seat.sheet.deals)
            changes[name] = (
                _read_number(seat, name, text, most) if is_number else _read_letters(seat, text)
            )
    if is_absent and (
        changes.get("solved") is not None or changes.get("answers", "").strip(NO_TICK)
    ):
        raise bad_input("marks.absent_and_marked", name=seat.name)
    if is_absent:
        changes |= {"absent": True, "solved": None, "answers": ""}
    elif "solved" in changes or changes.get("answers"):
        changes["absent"] = False
    if typed.get("solved") == CLEAR:
        changes["verdicts"] = {}
    return (old or Mark(round=seat.round, id=seat.id)).model_copy(update=changes)


def _read_number(seat: Seat, column: str, text: str, most: int) -> int:
    found = re.fullmatch(rf"([0-9]{{1,3}})(?:[.,]0+| ?(?:/|of|out of) ?{most})?", text)
    if not found or int(found[1]) > most:
        raise bad_input(
            "marks.bad_hints" if column == "hints" else "marks.bad_solved",
            name=seat.name,
            text=text,
            most=most,
        )
    return int(found[1])


def _read_letters(seat: Seat, text: str) -> str:
    letters, count = text.removeprefix("=").translate(_AS_LETTERS).upper(), len(seat.questions)
    if not letters or set(letters) - {*LETTERS, NO_TICK}:
        raise bad_input("marks.bad_letters", name=seat.name, text=text)
    if len(letters) > count:
        code = "marks.too_many" if count else "marks.no_questions"
        raise bad_input(code, name=seat.name, given=len(letters), count=count)
    return letters


def _read_note(seat: Seat, text: str) -> str:
    if len(note := tidy_text(text)) > LONGEST_NOTE:
        raise bad_input("marks.long_note", name=seat.name, most=LONGEST_NOTE)
    return note


def doubt_letters(seat: Seat, mark: Mark) -> Iterator[Message]:
    """Point out letters that can be kept, but look as if one was dropped."""
    if 0 < len(mark.answers) < len(seat.questions):
        facts = {"name": seat.name, "given": len(mark.answers), "count": len(seat.questions)}
        yield Message("marks.too_few", facts)
    for number, (letter, question) in enumerate(
        zip(mark.answers, seat.questions, strict=False), start=1
    ):
        if letter in LETTERS[len(question.asked.choices) :]:
            yield message("marks.no_such_choice", name=seat.name, number=number, letter=letter)


def with_marks(stored: ClassFile, marks: Iterable[Mark]) -> ClassFile:
    """Put these marks in place of the same pupils' in the same rounds."""
    merged = {(mark.round, mark.id): mark for mark in (*stored.marks, *marks)}
    kept = [merged[place] for place in sorted(merged) if not merged[place].is_empty]
    return stored.model_copy(update={"marks": kept})
