"""The page's grid of marks.

The page holds all of a class's marks, as it holds its pupils. For each round it has a row of
cells for each pupil, by id, and one for each table.
"""

from collections.abc import Iterator
from typing import Any

from kitgen.browser.form import Form
from kitgen.classroom.class_file import ClassFile, Mark, StoredRound
from kitgen.classroom.find_sheet import check_round_number
from kitgen.markbook.entries import ABSENT, list_pupils, read_cells, write_cells
from kitgen.markbook.results import find_shared
from kitgen.puzzle.question import LETTERS

Grid = dict[str, dict[str, Any]]


def _table_key(group: int) -> str:
    return f"table-{group}"


def tables_json(past: StoredRound) -> list[dict[str, Any]]:
    """Give what the grid needs of a round, in the order of its printed answers."""
    return [
        {
            "key": _table_key(sheet.group),
            "group": sheet.group,
            "puzzles": len(sheet.deals),
            "pupils": [
                {
                    "id": pupil,
                    "letters": "".join(each.letter for each in questions),
                    "last": "".join(LETTERS[len(each.asked.choices) - 1] for each in questions),
                }
                for pupil, questions in past.questions_of(sheet).items()
            ],
        }
        for sheet in past.issues
        if sheet.ids
    ]


def marks_json(stored: ClassFile) -> dict[int, Grid]:
    grids = {number: _write_grid(stored, number) for number in {m.round for m in stored.marks}}
    return {number: grid for number, grid in sorted(grids.items()) if grid}


def _write_grid(stored: ClassFile, number: int) -> Grid:
    marks, grid = stored.marks_of(number), Grid()
    for entry in list_pupils(stored, number):
        mark, shared = marks.get(entry.id), find_shared(entry.sheet, marks)
        cells: dict[str, Any] = write_cells(mark)
        if shared:
            grid[_table_key(entry.sheet.group)] = {"solved": str(shared.solved)}
        if mark and mark.absent:
            cells["answers"] = ABSENT
        if mark and (mark.absent or (shared and mark.solved == shared.solved)):
            cells["solved"] = ""
        cells["verdicts"] = mark and mark.verdicts
        if filled := {name: value for name, value in cells.items() if value}:
            grid[str(entry.id)] = filled
    return grid


def read_marks(form: Form, stored: ClassFile) -> list[Mark] | None:
    """Give all of the page's marks, or None if it sent none and the class's own stand."""
    if (grids := form.values.get("marks")) is None:
        return None
    marks = []
    for number in sorted(map(int, grids)):
        check_round_number(number, len(stored.rounds))
        marks += sorted(_read_grid(stored, number, grids[str(number)]), key=lambda mark: mark.id)
    return marks


def _read_grid(stored: ClassFile, number: int, grid: Grid) -> Iterator[Mark]:
    """Read a round. A table's number goes to its first pupil who was there, and has none."""
    unshared = dict(grid)
    for entry in list_pupils(stored, number):
        cells = dict(grid.get(str(entry.id), {}))
        mark = Mark(round=number, id=entry.id, verdicts=cells.pop("verdicts", {}))
        if cells.get("answers") == ABSENT:
            cells["solved"] = ""
        elif not cells.get("solved") and (table := unshared.pop(_table_key(entry.sheet.group), {})):
            cells, mark = cells | table, mark.model_copy(update={"is_shared": True})
        if not (mark := read_cells(entry, cells, mark)).is_empty:
            yield mark
