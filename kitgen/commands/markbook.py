"""Write a round's form, take a filled one into the class, and keep a record's verdict."""

from collections.abc import Iterable
from pathlib import Path

from kitgen.classroom.class_file import ClassFile
from kitgen.classroom.class_folder import open_class, store_class
from kitgen.classroom.find_sheet import check_round_number
from kitgen.classroom.reading import read_class
from kitgen.errors import bad_input
from kitgen.markbook.entries import with_marks
from kitgen.markbook.form import read_form, write_form
from kitgen.markbook.results import list_results
from kitgen.messages import Message, message
from kitgen.storage.files import explain_write_errors, rename, replace_file
from kitgen.storage.folders import check_destination, find_free_name
from kitgen.storage.journal import lock_folder


def save_form(folder: Path, number: int, out: Path) -> list[Message]:
    stored = open_class(folder)
    check_round_number(number, len(stored.rounds))
    if out.suffix.lower() not in (".csv", ".xlsx"):
        raise bad_input("marks.bad_ending", field="out", path=out)
    check_destination(out)
    form, notices = write_form(stored, number, out.suffix), []
    with explain_write_errors(out):
        if out.is_file() and out.read_bytes() != form:  # it may hold marks that are not read yet
            aside = out.with_name(find_free_name(out.parent, out.name))
            rename(out, aside)
            notices.append(message("marks.form_kept", old=out, new=aside))
        replace_file(out, form)
    return [*notices, message("marks.form_written", path=out, number=number)]


def take_form(folder: Path, number: int, path: Path) -> list[Message]:
    open_class(folder)  # a folder that holds no class is not even locked
    with lock_folder(folder):
        before = read_class(folder)
        check_round_number(number, len(before.rounds))
        marks, notices = read_form(before, number, path)
        stored = with_marks(before, marks)
        store_class(folder, before, stored, {})
    return [*notices, *_describe_marks(before, stored, number)]


def _describe_marks(before: ClassFile, stored: ClassFile, number: int) -> Iterable[Message]:
    was, now = before.marks_of(number), stored.marks_of(number)
    if corrected := [p.name for p in stored.pupils if p.id in was and was[p.id] != now.get(p.id)]:
        yield message("marks.corrected", names=corrected)
    results = [
        each for own in list_results(stored).values() for each in own if each.round == number
    ]
    absent = sum(each.absent for each in results)
    left = len(stored.rounds[number - 1].ids) - len(results)
    code = "marks.taken" if was != now else "marks.unchanged"
    yield message(code, number=number, marked=len(results) - absent, absent=absent, left=left)
