"""The page's actions on a class's marks: its form, the suggested levels and the reports."""

from pathlib import Path

from kitgen.browser.classes import choose_round
from kitgen.browser.form import Form, Reply, page_text, page_texts
from kitgen.browser.kits import OUT, written_kit_reply
from kitgen.browser.marks import marks_json
from kitgen.browser.saved_class import FOLDER, unpack_edited
from kitgen.browser.table import read_table
from kitgen.classroom.reading import read_class
from kitgen.commands.markbook import take_form
from kitgen.commands.report import write_report
from kitgen.markbook.form import write_form
from kitgen.markbook.report import make_report
from kitgen.messages import message
from kitgen.printing.options import PrintOptions
from kitgen.storage.folders import REPORT_MANIFEST


def download_form(form: Form) -> Reply:
    number = choose_round(form, unpack_edited(form)).number
    return Reply({}, {"form.xlsx": write_form(read_class(FOLDER), number, ".xlsx")})


def read_filled_form(form: Form) -> Reply:
    number = choose_round(form, unpack_edited(form)).number
    notices = take_form(FOLDER, number, Path(form.text("filled_form")))
    return Reply({"notices": page_texts(notices), "marks": marks_json(read_class(FOLDER))}, {})


def list_suggestions(form: Form) -> Reply:
    unpack_edited(form)
    report = make_report(read_class(FOLDER), PrintOptions())
    reasons = report.advice
    suggestions = [
        {
            "id": each.pupil.id,
            "level": each.suggestion.level,
            "text": page_text(reasons[each.pupil.id]),
        }
        for each in report.pupils
        if each.suggestion
    ]
    return Reply({"suggestions": suggestions}, {})


def make_reports(form: Form) -> Reply:
    read_table(form)  # a faulty name must not go home on a certificate
    unpack_edited(form)
    kit, _ = write_report(FOLDER, OUT)
    name, title = f"{form.text('file_name')}-report", page_text(message("page.reports"))
    return written_kit_reply(kit, name, title, REPORT_MANIFEST)
