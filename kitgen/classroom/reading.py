"""Read a class file of any format, and refuse one that is damaged or too new."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from kitgen.classroom.class_file import FORMAT, ClassFile, Pupil, StoredRound, on_list
from kitgen.classroom.migrations import migrate_class
from kitgen.errors import BadInput, bad_input
from kitgen.messages import message
from kitgen.printing.options import OPTIONS, resolve_options
from kitgen.storage.files import read_bytes
from kitgen.storage.folders import CLASS_FILE

MAX_BYTES = 500_000_000


class DamagedClass(BadInput):
    """A class file holds something impossible. `naming_class_file` says which file."""


@contextmanager
def naming_class_file(folder: Path) -> Iterator[None]:
    try:
        yield
    except DamagedClass as error:
        path = folder / CLASS_FILE
        raise bad_input("class_file.damaged", path=path, cause=error.problem) from None


def read_class(folder: Path) -> ClassFile:
    """Read a folder's class. If it has none, give one with no pupils."""
    path = folder / CLASS_FILE
    return parse_class(folder, read_bytes(path, MAX_BYTES)) if path.exists() else ClassFile()


def parse_class(folder: Path, text: bytes) -> ClassFile:
    with naming_class_file(folder):
        try:
            data = json.loads(text)
        except json.JSONDecodeError as error:
            raise DamagedClass(message("class_file.not_json_at", number=error.lineno)) from None
        except (ValueError, RecursionError):
            raise DamagedClass(message("class_file.not_json")) from None
        version = data.get("format") if isinstance(data, dict) else None
        if type(version) is int and version > FORMAT:
            path = folder / CLASS_FILE
            raise bad_input("class_file.newer", path=path, found=version, known=FORMAT)
        try:
            stored = migrate_class(data) if version in (1, 2) else ClassFile.model_validate(data)
            _check_class(stored)
        except ValidationError as invalid:
            fault = invalid.errors()[0]
            where, cause = ".".join(map(str, fault["loc"])), fault["msg"]
            raise DamagedClass(message("class_file.invalid", where=where, cause=cause)) from None
        except BadInput as error:
            raise DamagedClass(error.problem) from None
    return stored


def _check_class(stored: ClassFile) -> None:
    if missing := set(ClassFile.model_fields) - {"marks"} - stored.model_fields_set:
        raise bad_input("class_file.missing", part=min(missing))
    if not stored.pupils:
        raise bad_input("class_file.missing", part="pupils")
    _check_pupils(stored.pupils)
    _check_options(stored.options)
    known = {pupil.id for pupil in stored.pupils}
    for past in stored.rounds:
        for version in past.versions:
            _check_round(version, known)
    if not all(stored.round(mark.round) and mark.id in known for mark in stored.marks):
        raise bad_input("class_file.stray_marks")


def _check_round(past: StoredRound, known: set[int]) -> None:
    _check_pupils(past.pupils)
    _check_options(past.options)
    seated = sorted(pupil for sheet in past.issues for pupil in sheet.ids)
    sheets = [*past.issues, *past.withdrawn]
    all_named = all(len(sheet.ids) == len(sheet.players) for sheet in sheets)
    if not (all_named and seated == sorted(past.ids) and known.issuperset(seated)):
        raise bad_input("class_file.strangers")
    if any(place >= len(past.question_sets) for sheet in sheets for place in sheet.questions):
        raise bad_input("class_file.bad_questions")
    _check_languages(code for sheet in sheets for code in sheet.languages.values())


def _check_pupils(pupils: list[Pupil]) -> None:
    ids, names = [pupil.id for pupil in pupils], [pupil.name for pupil in on_list(pupils)]
    if len(set(ids)) < len(ids) or len(set(names)) < len(names):
        raise bad_input("class_file.namesakes")
    _check_languages(pupil.language for pupil in pupils if pupil.language)


def _check_languages(codes: Iterable[str]) -> None:
    for code in set(codes):
        resolve_options({"language": code})


def _check_options(options: dict[str, Any]) -> None:
    if unknown := set(options) - set(OPTIONS):
        raise bad_input("class_file.unknown_option", name=min(unknown))
    resolve_options(options)
