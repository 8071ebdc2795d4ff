"""The page's actions for a class: open it, make its rounds, undo, reprint and mark."""

from pathlib import Path
from typing import Any

from kitgen.browser.form import Form, Reply, kit_reply, page_text, page_texts
from kitgen.browser.kits import OUT, written_kit_reply
from kitgen.browser.marks import marks_json, read_marks, tables_json
from kitgen.browser.saved_class import (
    FOLDER,
    KEPT,
    SAVED,
    pack_saved,
    read_maker_file,
    save_with_table,
    unpack_class,
    unpack_edited,
    unpack_saved,
)
from kitgen.browser.table import read_table, table_json
from kitgen.classroom.class_file import on_list
from kitgen.classroom.find_sheet import check_round_number
from kitgen.classroom.reading import read_class
from kitgen.commands.class_summary import ClassSummary, RoundSummary, summarise_class
from kitgen.commands.issue_rounds import change_round, issue_rounds
from kitgen.commands.mark import MarkRequest, mark_record
from kitgen.commands.reprint import ReprintRequest, reprint
from kitgen.commands.rounds_request import RoundsRequest
from kitgen.commands.undo import undo_change
from kitgen.errors import bad_input
from kitgen.library.load import library
from kitgen.messages import message
from kitgen.printing.plan import Origin
from kitgen.storage.folders import MANIFEST, listed_files, round_name
from kitgen.storage.package_data import DEFAULT_LANGUAGE
from kitgen.wording.captions import group_words, join_with_dots
from kitgen.wording.language import load_language


def open_saved(form: Form) -> Reply:
    FOLDER.mkdir()
    folder_name = unpack_class(Path(SAVED).read_bytes(), FOLDER)
    about, extras = _class_json(summarise_class(FOLDER)), read_maker_file()
    if extras.table is not None:
        about["pupils"] = table_json(extras.table)
    facts = {"class": about, "title": extras.name or folder_name, "doubts": extras.doubts}
    return Reply(facts, {KEPT: pack_saved(form)})


def make_rounds(form: Form) -> Reply:
    before, again, pupils = unpack_saved(), form.number("round"), None
    if not again or form.is_ticked("use_table"):
        pupils = read_table(form)
        if not on_list(pupils):
            raise bad_input("page.no_pupils", field="roster")
    request = RoundsRequest(
        form.text("activity"),
        FOLDER,
        pupils=pupils,
        marks=read_marks(form, before.stored),
        group_size=form.number("group_size"),
        group_by=form.text("group_by"),
        same_deal=form.is_ticked("same_deal"),
        level=form.text("class_level"),
        ladder=_count_unless_hidden(form, "ladder"),
        questions=_count_unless_hidden(form, "questions"),
        spares=form.number("spares"),
        seed=form.text("seed") or "0",
        options=form.options | {"one_pdf": True, "font": form.font_path(FOLDER) or before.font},
        origin=Origin.MAKER,
    )
    if again:
        issued = change_round(request._replace(regroup=form.is_ticked("regroup")), again)
    else:
        issued = issue_rounds(request._replace(next=True, weeks=form.number("weeks")))
    after, kept = summarise_class(FOLDER), pack_saved(form)
    facts = {"class": _class_json(after), "changed": issued.changed}
    notices = issued.notices
    if form.is_ticked("in_brief"):  # so much has changed that a list of it would not help
        notices = [message("page.print_again", rounds=issued.numbers)]
    facts["notices"] = page_texts(notices)
    offered = _offer_rounds([after.rounds[n - 1] for n in issued.numbers], form)
    return Reply(facts | offered.facts, offered.files | {KEPT: kept})


def _count_unless_hidden(form: Form, name: str) -> int | None:
    """Read a count, of which an empty one is none. A unit hides those that its lessons set."""
    return form.number(name) or 0 if name in form.values else None


def undo_rounds(form: Form) -> Reply:
    unpack_saved()
    notices = page_texts(undo_change(FOLDER))
    facts = {"class": _class_json(summarise_class(FOLDER)), "notices": notices}
    return Reply(facts, {KEPT: pack_saved(form)})


def offer_issued_round(form: Form) -> Reply:
    past = choose_round(form, unpack_saved())
    folder = FOLDER / round_name(past.number)
    listed = listed_files(folder, MANIFEST)
    if not listed or not all((folder / name).is_file() for name in listed):
        raise bad_input("page.round_not_saved", field="past_round", number=past.number)
    return _offer_rounds([past], form)


def reprint_sheet(form: Form) -> Reply:
    saved = unpack_saved()
    past = choose_round(form, saved)
    player, deal = _chosen_sheet(form, past)
    size, font = form.number("reprint_size"), form.font_path(FOLDER) or saved.font
    request = ReprintRequest(
        FOLDER, OUT, player, deal, past.number, font=font, origin=Origin.MAKER, type_size=size
    )
    kit = reprint(request)
    title = page_text(message("page.reprint", name=form.text("player"), number=past.number))
    return written_kit_reply(kit, f"{round_name(past.number)}-{kit.deals[0]}", title)


def mark_moves(form: Form) -> Reply:
    past, keep = choose_round(form, unpack_edited(form)), form.is_ticked("keep")
    player, deal = _chosen_sheet(form, past)
    moves = form.text("moves") or ""
    record = mark_record(MarkRequest(str(FOLDER), moves, player, past.number, deal, keep=keep))
    heading = message("page.marked", name=form.text("player"))
    notices = page_texts([heading, *record.notices, *record.marked.lines])
    return Reply(
        {"notices": notices, "marks": marks_json(read_class(FOLDER)) if keep else None}, {}
    )


def choose_round(form: Form, saved: ClassSummary) -> RoundSummary:
    if not (number := form.number("past_round")):
        raise bad_input("page.which_round", field="past_round")
    check_round_number(number, len(saved.rounds))
    return saved.rounds[number - 1]


def _chosen_sheet(form: Form, past: RoundSummary) -> tuple[str | None, str | None]:
    """Give the player, or else the deal, that the menu of sheets names."""
    deal = _deals_by_label(past).get(form.text("player"))
    return (None, deal) if deal else (form.text("player"), None)


def _deals_by_label(past: RoundSummary) -> dict[str, str]:
    kinds = {"page.rung": past.rungs, "page.replaced_deal": past.replaced_deals}
    return {page_text(message(code, name=n)): n for code, names in kinds.items() for n in names}


def _class_json(summary: ClassSummary) -> dict[str, Any]:
    """Give all that the page's controls show of a class."""
    return {
        "pupils": table_json(summary.pupils),
        "rounds": [
            _round_json(past) | {"tables": tables_json(stored)}
            for past, stored in zip(summary.rounds, summary.stored.rounds, strict=True)
        ],
        "marks": marks_json(summary.stored),
        "font": Path(summary.font or "").name,
        "can_undo": summary.can_undo,
    }


def _round_json(past: RoundSummary) -> dict[str, Any]:
    options, language = past.options, load_language(DEFAULT_LANGUAGE)
    values = vars(options) | dict(past.choices)
    offset = options.back_offset
    values["back_offset"] = "{:g},{:g}".format(*offset) if any(offset) else ""
    values["bleed"] = f"{options.bleed:g}mm" if options.bleed else ""
    values["seed"] = values["seed"] if values["seed"] != "0" else ""
    values |= {name: values[name] or "" for name in ("ladder", "questions")}
    values["class_level"] = values.pop("level")
    groups = [group_words(language, table) for table in past.tables]
    return {
        "activity": past.activity if past.activity in library() else f"{past.activity}.toml",
        "title": past.title,
        "lesson": past.lesson and past.lesson.title,
        "in_batch": past.in_batch,
        "players": [name for table in past.tables for name in table.players],
        "other_sheets": [*groups, *_deals_by_label(past)],
        "values": values,
    }


def _offer_rounds(rounds: list[RoundSummary], form: Form) -> Reply:
    """Offer some rounds' files. Their zip is the saved class, so that taking it saves that too."""
    kits, files, name = [], dict[str, bytes](), form.text("file_name")
    for past in rounds:
        folder = round_name(past.number)
        what = join_with_dots(past.lesson.title if past.lesson else None, past.title)
        title = page_text(message("page.round", number=past.number, game=what))
        reply = kit_reply(FOLDER / folder, f"{name}-{folder}", title, past.options.paper)
        kits += reply.facts["kits"]
        files |= reply.files
    files[f"{name}.zip"] = save_with_table(form)
    return Reply({"kits": kits, "zip": f"{name}.zip"}, files)
