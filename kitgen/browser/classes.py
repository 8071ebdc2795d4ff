"""The page's actions for a class: open it, make its rounds, undo, reprint and mark."""

from pathlib import Path
from typing import Any

from kitgen.browser.archives import unpack_class
from kitgen.browser.form import Form
from kitgen.browser.kits import OUT, written_kit_reply
from kitgen.browser.replies import Reply, kit_reply, page_text, page_texts
from kitgen.browser.saved_class import (
    FOLDER,
    KEPT,
    SAVED,
    pack_saved,
    read_maker_file,
    unpack_saved,
    with_table,
)
from kitgen.browser.table import read_table, table_json
from kitgen.classroom.class_file import ClassFile, Round, on_list
from kitgen.classroom.class_folder import existing_class
from kitgen.classroom.find_sheet import round_number
from kitgen.classroom.reading import read_class
from kitgen.classroom.undo_steps import last_step
from kitgen.commands.issue_rounds import RoundsRequest, issue_rounds
from kitgen.commands.mark import MarkRequest, mark_record
from kitgen.commands.reprint import ReprintRequest, reprint
from kitgen.commands.undo import undo_change
from kitgen.errors import BadInput
from kitgen.library.load import library
from kitgen.messages import message
from kitgen.printing.options import resolve_options
from kitgen.printing.origin import Origin
from kitgen.progress import Progress
from kitgen.storage.journal import inside
from kitgen.storage.kit_folders import MANIFEST, round_name
from kitgen.storage.languages import DEFAULT_LANGUAGE
from kitgen.storage.manifest import listed_files
from kitgen.wording.captions import group_words
from kitgen.wording.language import load_language


def open_saved(form: Form, _: Progress) -> Reply:
    FOLDER.mkdir()
    folder_name = unpack_class(Path(SAVED).read_bytes(), FOLDER)
    stored, extras = read_class(FOLDER) or ClassFile(), read_maker_file()
    about = _class_json(stored)
    if extras.table is not None:
        about["pupils"] = [row.model_dump(mode="json") for row in extras.table]
    facts = {"class": about, "title": extras.name or folder_name, "doubts": extras.doubts}
    return Reply(facts, {KEPT: pack_saved(form)})


def make_rounds(form: Form, progress: Progress) -> Reply:
    before = unpack_saved()
    issued = issue_rounds(_rounds_request(form, before), progress)
    stored = existing_class(FOLDER)
    facts = {
        "class": _class_json(stored),
        "changed": stored != before,
        "notices": page_texts(issued.notices),
    }
    kept = pack_saved(form)
    offered = _offer_rounds(stored, issued.numbers, form, progress)
    return Reply(facts | offered.facts, offered.files | {KEPT: kept})


def _rounds_request(form: Form, before: ClassFile) -> RoundsRequest:
    again, pupils = form.number("round"), None
    if not again or form.ticked("use_table"):
        pupils = read_table(form)
        if not on_list(pupils):
            raise BadInput(message("page.no_pupils", field="roster"))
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
        choices = {name: value for name, value in choices.items() if value != shown[name]}
        options = {name: value for name, value in options.items() if value != shown[name]}
    return RoundsRequest(
        form.text("activity"),
        FOLDER,
        pupils=pupils,
        next=not again,
        weeks=None if again else form.number("weeks"),
        from_round=again if again and again < len(before.rounds) else None,
        regroup=bool(again) and form.ticked("regroup"),
        options=options | {"one_pdf": True, "font": form.font_path(FOLDER) or _own_font(before)},
        origin=Origin.MAKER,
        **choices,
    )


def undo_rounds(form: Form, progress: Progress) -> Reply:
    unpack_saved()
    notices = page_texts(undo_change(FOLDER, progress))
    facts = {"class": _class_json(existing_class(FOLDER)), "notices": notices}
    return Reply(facts, {KEPT: pack_saved(form)})


def issued_round(form: Form, progress: Progress) -> Reply:
    stored = unpack_saved()
    number = _chosen_round(form, stored)
    folder = FOLDER / round_name(number)
    listed = listed_files(folder, MANIFEST)
    if not listed or not all((folder / name).is_file() for name in listed):
        raise BadInput(message("page.round_not_saved", field="past_round", number=number))
    return _offer_rounds(stored, range(number, number + 1), form, progress)


def reprint_sheet(form: Form, progress: Progress) -> Reply:
    stored = unpack_saved()
    number = _chosen_round(form, stored)
    player, deal = _chosen_sheet(form, stored.rounds[number - 1])
    large, font = form.ticked("reprint_large"), form.font_path(FOLDER) or _own_font(stored)
    request = ReprintRequest(FOLDER, OUT, player, deal, number, large, font, Origin.MAKER)
    kit = reprint(request, progress)
    title = page_text(message("page.reprint", name=form.text("player"), number=number))
    return written_kit_reply(kit, f"{round_name(number)}-{kit.deals[0]}", title)


def mark_moves(form: Form, progress: Progress) -> Reply:
    stored = unpack_saved()
    number = _chosen_round(form, stored)
    player, deal = _chosen_sheet(form, stored.rounds[number - 1])
    request = MarkRequest(str(FOLDER), form.text("moves") or "", player, number, deal)
    record = mark_record(request, progress)
    heading = message("page.marked", name=form.text("player"))
    return Reply({"notices": page_texts([heading, *record.notices, *record.marked.lines])}, {})


def _chosen_round(form: Form, stored: ClassFile) -> int:
    if not (asked := form.number("past_round")):
        raise BadInput(message("page.which_round", field="past_round"))
    return round_number(stored, asked)


def _chosen_sheet(form: Form, past: Round) -> tuple[str | None, str | None]:
    """Give the player, or else the deal, that the menu of sheets names."""
    deal = _replaced_deals(past).get(form.text("player"))
    return (None, deal) if deal else (form.text("player"), None)


def _replaced_deals(past: Round) -> dict[str, str]:
    """Give each deal that the round had once, by its label in the menu of sheets."""
    now = {sheet.deal.name for sheet in past.issues}
    names = [s.deal.name for old in past.versions for s in (*old.withdrawn, *old.issues)]
    return {
        page_text(message("page.replaced_deal", name=name)): name
        for name in names
        if name and name not in now
    }


def _own_font(stored: ClassFile) -> str | None:
    """Give the font that the class keeps in its folder. Any other is on some other computer."""
    font: str | None = stored.options.get("font")
    return font if font and inside(FOLDER, font) and (FOLDER / font).is_file() else None


def _class_json(stored: ClassFile) -> dict[str, Any]:
    """Give all that the page's controls show of a class."""
    return {
        "pupils": table_json(stored.pupils),
        "rounds": [_round_json(past, stored) for past in stored.rounds],
        "font": Path(_own_font(stored) or "").name,
        "can_undo": bool(stored.rounds and last_step(FOLDER)),
    }


def _settings(past: Round, stored: ClassFile) -> dict[str, Any]:
    """Give a round's options and choices. The class's own are the latest round's."""
    is_latest = past is stored.rounds[-1]
    options = resolve_options(past.options, stored.options if is_latest else {})
    return vars(options) | (stored.choices if is_latest else past.choices).model_dump()


def _round_json(past: Round, stored: ClassFile) -> dict[str, Any]:
    values = _settings(past, stored)
    offset = values["back_offset"]
    values["back_offset"] = "{:g},{:g}".format(*offset) if any(offset) else ""
    values["bleed"] = f"{values['bleed']:g}mm" if values["bleed"] else ""
    values["seed"] = values["seed"] if values["seed"] != "0" else ""
    values["class_level"] = values.pop("level")
    language = load_language(DEFAULT_LANGUAGE)
    return {
        "activity": past.activity if past.activity in library() else f"{past.activity}.toml",
        "title": _title(past),
        "in_batch": past.in_batch,
        "players": [name for sheet in past.issues for name in sheet.players],
        "other_sheets": [
            *(group_words(language, sheet.table(0)) for sheet in past.issues),
            *_replaced_deals(past),
        ],
        "values": values,
    }


def _title(past: Round) -> str:
    return str(past.source.get("title", past.activity))


def _offer_rounds(stored: ClassFile, numbers: range, form: Form, progress: Progress) -> Reply:
    """Offer some rounds' files. Their zip is the saved class, so that taking it saves that too."""
    kits, files, whole = [], dict[str, bytes](), f"{form.text('file_name')}.zip"
    for number in numbers:
        past, folder = stored.rounds[number - 1], round_name(number)
        title = page_text(message("page.round", number=number, game=_title(past)))
        name, paper = f"{form.text('file_name')}-{folder}", resolve_options(past.options).paper
        reply = kit_reply(FOLDER / folder, name, title, paper)
        kits += reply.facts["kits"]
        files |= reply.files
    return Reply({"kits": kits, "zip": whole}, files | {whole: with_table(form, progress)})
