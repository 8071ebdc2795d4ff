"""The page's actions for a class. The page keeps a class as a zip of its folder."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from kitgen.activity.load import library
from kitgen.browser.archives import unpack_class, zipped
from kitgen.browser.form import Form
from kitgen.browser.kits import OUT, written_kit_reply
from kitgen.browser.replies import Reply, kit_reply, page_text, page_texts
from kitgen.classroom.class_file import ClassFile, Round
from kitgen.classroom.class_folder import open_class
from kitgen.classroom.find_sheet import round_number
from kitgen.commands.issue_rounds import RoundsRequest, issue_rounds
from kitgen.commands.mark import MarkRequest, mark_record
from kitgen.commands.reprint import ReprintRequest, reprint
from kitgen.commands.roster import RosterRequest, read_class_list
from kitgen.errors import BadInput
from kitgen.messages import message
from kitgen.printing.options import resolve_options
from kitgen.progress import Progress
from kitgen.roster.entries import Entry
from kitgen.roster.plain_list import plain_list_text
from kitgen.storage.kit_folders import CLASS_FILE, MANIFEST, round_name
from kitgen.storage.manifest import listed_files

SAVED = "class.zip"  # the class as the page hands it over, and gets it back
FOLDER = Path(".class")
TABLE = Path(".pupils.csv")


def read_list(form: Form, progress: Progress) -> Reply:
    reading = form.words("name_column"), form.text("encoding"), form.text("sheet")
    try:
        found = read_class_list(RosterRequest(Path(form.text("list")), *reading), progress)
    except BadInput as error:
        raise BadInput(replace(error.problem, field="roster", file=None)) from None
    named = zip(found.roster.entries, found.names, strict=True)
    return Reply(
        {
            "pupils": [entry._replace(name=name)._asdict() for entry, name in named],
            "notices": page_texts(replace(line, file=None) for line in found.report),
            "doubts": len(found.warnings),
        },
        {},
    )


def open_saved(form: Form, progress: Progress) -> Reply:
    name = unpack_class(Path(SAVED).read_bytes(), FOLDER)
    facts, files = _class_reply(
        open_class(FOLDER, progress), form.text("file_name") or name or "class"
    )
    return Reply(facts | {"title": name}, files)


def make_rounds(form: Form, progress: Progress) -> Reply:
    before = _saved_class(progress) if Path(SAVED).exists() else ClassFile()
    again = form.number("round")
    choices: dict[str, Any] = {
        "group_size": form.number("group_size"),
        "group_by": form.text("group_by"),
        "same_deal": form.ticked("same_deal"),
        "level": form.text("class_level"),
        "spares": form.number("spares"),
        "seed": form.text("seed") or "0",
    }
    options = form.options
    if past := again and before.round(again):
        # The controls show that round. What the host left alone must not spread to later ones.
        shown = _settings(past, before)
        choices, options = (
            {n: v for n, v in d.items() if v != shown[n]} for d in (choices, options)
        )
    request = RoundsRequest(
        form.text("activity"),
        FOLDER,
        _table(form.values["pupils"]),
        next=not again,
        weeks=None if again else form.number("weeks"),
        from_round=again if again and again < len(before.rounds) else None,
        regroup=bool(again) and form.ticked("regroup"),
        options=options | {"one_pdf": True},
        **choices,
    )
    try:
        issued = issue_rounds(request, progress)
    except BadInput as error:
        if error.problem.file != str(TABLE):
            raise
        row = error.problem.row and error.problem.row - 1  # the table's rows have no header
        raise BadInput(replace(error.problem, field="pupils", file=None, row=row)) from None
    stored = open_class(FOLDER, progress)
    facts, files = _class_reply(stored, form.text("file_name"))
    rounds = [_round(stored, number, form) for number in issued.numbers]
    facts["round"] = issued.numbers[0]
    notices = page_texts(notice for notice in issued.notices if notice.file != str(TABLE))
    return Reply(
        facts | {"kits": [kit for r in rounds for kit in r.facts["kits"]], "notices": notices},
        files | {name: data for r in rounds for name, data in r.files.items()},
    )


def issued_round(form: Form, progress: Progress) -> Reply:
    stored = _saved_class(progress)
    number = round_number(stored, form.number("past_round"))
    folder = FOLDER / round_name(number)
    listed = listed_files(folder, MANIFEST)
    if not listed or not all((folder / name).is_file() for name in listed):
        raise BadInput(message("page.round_not_saved", field="past_round", number=number))
    return _round(stored, number, form)


def reprint_sheet(form: Form, progress: Progress) -> Reply:
    number, player = (
        round_number(_saved_class(progress), form.number("past_round")),
        form.text("player"),
    )
    large = form.ticked("reprint_large")
    kit = reprint(
        ReprintRequest(FOLDER, OUT, player, None, number, large, form.font_path()), progress
    )
    title = page_text(message("page.reprint", name=player, number=number))
    return written_kit_reply(kit, f"{round_name(number)}-{kit.deals[0]}", title)


def mark_moves(form: Form, progress: Progress) -> Reply:
    _saved_class(progress)
    moves, player, number = form.text("moves") or "", form.text("player"), form.number("past_round")
    marked = mark_record(MarkRequest(str(FOLDER), moves, player, number), progress)
    return Reply({"notices": page_texts([message("page.marked", name=player), *marked.lines])}, {})


def _saved_class(progress: Progress) -> ClassFile:
    unpack_class(Path(SAVED).read_bytes(), FOLDER)
    return open_class(FOLDER, progress)


def _table(pupils: list[dict[str, Any]]) -> RosterRequest:
    """Write the page's table as the plain list, so that it is checked as any list is."""
    TABLE.write_text(plain_list_text(Entry(**pupil) for pupil in pupils), encoding="utf-8-sig")
    if not any(pupil["name"].strip() for pupil in pupils):
        raise BadInput(message("page.no_pupils", field="roster"))
    return RosterRequest(TABLE)


def _class_reply(stored: ClassFile, name: str) -> Reply:
    """Give a class as the page keeps it, with all that its controls should show."""
    about = {
        "pupils": [pupil.model_dump() for pupil in stored.pupils],
        "rounds": [_round_json(past, stored) for past in stored.rounds],
    }
    files = {
        SAVED: zipped(FOLDER, name),
        CLASS_FILE: (FOLDER / CLASS_FILE).read_bytes(),
    }
    return Reply({"class": about}, files)


def _settings(past: Round, stored: ClassFile) -> dict[str, Any]:
    """Give a round's options and choices. The class's own are the latest round's."""
    is_latest = past is stored.rounds[-1]
    options = resolve_options(past.options, stored.options if is_latest else {})
    return vars(options) | (stored.choices if is_latest else past.choices).model_dump()


def _round_json(past: Round, stored: ClassFile) -> dict[str, Any]:
    values = _settings(past, stored)
    values["back_offset"] = (
        "{:g},{:g}".format(*offset) if any(offset := values["back_offset"]) else ""
    )
    values["bleed"] = f"{values['bleed']:g}mm" if values["bleed"] else ""
    values["seed"] = values["seed"] if values["seed"] != "0" else ""
    values["class_level"] = values.pop("level")
    return {
        "activity": past.activity if past.activity in library() else f"{past.activity}.toml",
        "title": _title(past),
        "players": [name for sheet in past.issues for name in sheet.players],
        "values": values,
    }


def _title(past: Round) -> str:
    return str(past.source.get("title", past.activity))


def _round(stored: ClassFile, number: int, form: Form) -> Reply:
    past, folder = stored.rounds[number - 1], round_name(number)
    title = page_text(message("page.round", number=number, game=_title(past)))
    name = f"{form.text('file_name')}-{folder}"
    return kit_reply(FOLDER / folder, name, title, resolve_options(past.options).paper)
