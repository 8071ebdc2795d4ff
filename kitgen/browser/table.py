"""The page's table of pupils. A row is a pupil, and any names in `apart` that fit nobody yet."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from kitgen.browser.form import Form
from kitgen.browser.replies import Reply, page_texts
from kitgen.classroom.class_file import Pupil
from kitgen.classroom.pupils import remembered_names, roster_of, tell_namesakes_apart
from kitgen.commands.pupils import ListRequest, pupils_from_list
from kitgen.commands.roster import RosterRequest
from kitgen.errors import BadInput
from kitgen.messages import Message
from kitgen.progress import Progress
from kitgen.roster.plain_list import checked_entries, plain_list_workbook


class TableRow(Pupil):
    unknown: str = ""


def table_json(pupils: Sequence[Pupil]) -> list[dict[str, Any]]:
    return [TableRow(**dict(pupil)).model_dump(mode="json") for pupil in pupils]


def table_pupils(table: Sequence[Mapping[str, Any]]) -> list[Pupil]:
    """Check the table as a plain list is checked. A row that was never filled in is left out."""
    rows = {row.id: row for row in map(TableRow.model_validate, table)}
    pupils = {n: Pupil(**row.model_dump(exclude={"unknown"})) for n, row in rows.items()}
    names = remembered_names(list(pupils.values()))
    try:
        entries = checked_entries([_cells(row) for row in rows.values() if row.on_list], names)
    except BadInput as error:
        raise BadInput(replace(error.problem, field="pupils")) from None
    listed = {e.id: e for e in entries if e.id}
    tidy = [
        pupil.model_copy(update={"name": listed[n].name, "group": listed[n].group})
        if n in listed
        else pupil
        for n, pupil in pupils.items()
        if n in listed or not pupil.on_list
    ]
    tidy = tell_namesakes_apart(tidy, [])
    names |= remembered_names(tidy)
    ids = {pupil.id for pupil in tidy}
    late = {n: {names[name] for name in entry.apart} for n, entry in listed.items()}
    return [
        pupil.model_copy(
            update={"apart": tuple(sorted(ids & {*pupil.apart, *late.get(pupil.id, ())}))}
        )
        for pupil in tidy
    ]


def _cells(row: TableRow) -> dict[str, str]:
    typed = {"name": row.name, "group": row.group or "", "apart": row.unknown}
    is_filled = any(map(str.strip, typed.values())) or row.listed_as or row.level or row.apart
    return typed | {"id": str(row.id)} if is_filled else {}


def read_list(form: Form, progress: Progress) -> Reply:
    """Bring a class list into the table."""
    reading = form.words("name_column"), form.text("encoding"), form.text("sheet")
    request = ListRequest(
        RosterRequest(Path(form.text("list")), *reading),
        table_pupils(form.values["pupils"]),
        form.ticked("replace_pupils"),
        form.ticked("adding"),
    )
    try:
        listed = pupils_from_list(request, progress)
    except BadInput as error:
        if error.problem.code == "class.other_list":  # the page offers ways on from this
            return Reply({"other_class": True, "notices": page_texts(error.problems)}, {})
        raise BadInput(replace(error.problem, field="roster", file=None)) from None

    def lines(notices: list[Message]) -> list[str]:
        return page_texts(replace(notice, file=None) for notice in notices)

    notes = [notice for notice in listed.report if notice not in listed.doubts]
    facts = {
        "notices": lines(notes),
        "changes": lines(listed.changes),
        "doubts": lines(listed.doubts),
    }
    return Reply(facts | {"pupils": table_json(listed.pupils)}, {})


def table_workbook(form: Form, _: Progress) -> Reply:
    entries = roster_of(table_pupils(form.values["pupils"])).entries
    return Reply({}, {"list.xlsx": plain_list_workbook(entries)})
