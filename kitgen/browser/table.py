"""The page's table of pupils. A row is a pupil, and any names in `apart` that fit nobody yet."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from kitgen.browser.form import Form, Reply, page_texts
from kitgen.classroom.class_file import Pupil
from kitgen.classroom.pupils import roster_of
from kitgen.commands.roster import RosterRequest, check_typed_pupils, pupils_from_list
from kitgen.errors import BadInput
from kitgen.roster.plain_list import plain_list_file


class TableRow(Pupil):
    unknown: str = ""


def table_json(pupils: Sequence[Pupil]) -> list[dict[str, Any]]:
    return [TableRow(**dict(pupil)).model_dump(mode="json") for pupil in pupils]


def read_table(form: Form) -> list[Pupil]:
    rows = {row.id: row for row in map(TableRow.model_validate, form.values["pupils"])}
    pupils = [Pupil(**row.model_dump(exclude={"unknown"})) for row in rows.values()]
    try:
        return check_typed_pupils(pupils, {row.id: row.unknown for row in rows.values()})
    except BadInput as error:
        raise BadInput(replace(error.problem, field="pupils")) from None


def read_list(form: Form) -> Reply:
    """Bring a class list into the table."""
    file, columns = Path(form.text("list")), form.words("name_column")
    request = RosterRequest(file, columns, form.text("encoding"), form.text("sheet"))
    replacing, adding = form.is_ticked("replace_pupils"), form.is_ticked("adding")
    known = read_table(form)
    try:
        listed = pupils_from_list(request, known, replacing=replacing, adding=adding)
    except BadInput as error:
        if error.problem.code == "class.other_list":  # the page offers ways on from this
            return Reply({"other_class": True, "notices": page_texts(error.problems)}, {})
        raise BadInput(replace(error.problem, field="roster", file=None)) from None
    notes = [notice for notice in listed.report if notice not in listed.doubts]
    told = {"notices": notes, "changes": listed.changes, "doubts": listed.doubts}
    facts = {kind: page_texts(replace(m, file=None) for m in told[kind]) for kind in told}
    return Reply(facts | {"pupils": table_json(listed.pupils)}, {})


def download_table(form: Form) -> Reply:
    return Reply({}, {"list.xlsx": plain_list_file(roster_of(read_table(form)).entries, ".xlsx")})
