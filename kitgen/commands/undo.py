"""Take back the last change to a class."""

from collections.abc import Iterator
from pathlib import Path

from kitgen.classroom.class_file import ClassFile
from kitgen.classroom.class_folder import open_class, undo_last_step
from kitgen.classroom.reading import read_class
from kitgen.messages import Message, message
from kitgen.storage.journal import lock_folder


def undo_change(folder: Path) -> list[Message]:
    """Put the class back as it was, and say what that changed."""
    open_class(folder)  # a folder that holds no class is not even locked
    with lock_folder(folder):
        changed = read_class(folder)
        restored, notices = undo_last_step(folder, changed)
    return [message("class.undone", parts=list(_describe_differences(changed, restored))), *notices]


def _describe_differences(changed: ClassFile, restored: ClassFile) -> Iterator[Message]:
    numbers = range(1, len(changed.rounds) + 1)
    if gone := [n for n in numbers if not restored.round(n)]:
        yield message("class.undone_new", rounds=gone)
    if back := [n for n in numbers if restored.round(n) not in (None, changed.round(n))]:
        yield message("class.undone_rounds", rounds=back)
    if changed.pupils != restored.pupils:
        yield message("class.undone_pupils")
    if marked := [n for n in numbers if changed.marks_of(n) != restored.marks_of(n)]:
        yield message("class.undone_marks", rounds=marked)
    if (changed.choices, changed.options) != (restored.choices, restored.options):
        yield message("class.undone_options")
