"""A class as the page keeps and saves it: a zip of its folder. This is a stored format."""

from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from kitgen.browser.archives import MAKER_FILE, unpack_class, zip_folder
from kitgen.browser.form import Form
from kitgen.browser.replies import Reply
from kitgen.browser.table import TableRow, read_table
from kitgen.classroom.class_file import Stored
from kitgen.commands.class_summary import ClassSummary, summarise_class
from kitgen.commands.pupils import store_pupils
from kitgen.errors import BadInput
from kitgen.messages import message
from kitgen.progress import Progress
from kitgen.storage.kit_folders import CLASS_FILE
from kitgen.storage.manifest import digest

SAVED = "class.zip"  # the class as the page hands it over
KEPT = "kept"  # and as it gets it back, under a name that no download has
FOLDER = Path(".class")


class MakerFile(Stored):
    """What the page knows of a class, and the class file has no place for."""

    format: Literal[1] = 1
    name: str = ""
    # These two hold only while the class file is the one that was saved with them.
    table: list[TableRow] | None = None  # one with a fault, which the class file cannot take
    doubts: tuple[str, ...] = ()
    class_digest: str = ""


def unpack_saved() -> ClassSummary:
    """Lay out the class that the page sent. One that is new has nothing to send."""
    FOLDER.mkdir()
    if Path(SAVED).exists():
        unpack_class(Path(SAVED).read_bytes(), FOLDER)
    return summarise_class(FOLDER)


def pack_saved(form: Form) -> bytes:
    return zip_folder(FOLDER, form.text("file_name") or "class")


def read_maker_file() -> MakerFile:
    if not (FOLDER / MAKER_FILE).is_file():
        return MakerFile()
    try:
        found = MakerFile.model_validate_json((FOLDER / MAKER_FILE).read_bytes())
    except ValidationError:
        raise BadInput(message("page.damaged_zip")) from None
    return found if found.class_digest == _class_digest() else MakerFile(name=found.name)


def _class_digest() -> str:
    return digest((FOLDER / CLASS_FILE).read_bytes()) if (FOLDER / CLASS_FILE).is_file() else ""


def save_with_table(form: Form, progress: Progress) -> bytes:
    """Pack the class with its name and its table as they now are, even if that has a fault."""
    try:
        pupils = read_table(form)
    except BadInput:
        pupils = []
    if pupils:
        store_pupils(FOLDER, pupils, progress)
    extras = MakerFile(
        name=form.text("class_name") or "",
        table=None if pupils else form.values["pupils"],
        doubts=form.values.get("doubts", []),
        class_digest=_class_digest(),
    )
    (FOLDER / MAKER_FILE).write_text(extras.model_dump_json(indent=1), encoding="utf-8")
    return pack_saved(form)


def save_class(form: Form, progress: Progress) -> Reply:
    unpack_saved()
    return Reply({}, {KEPT: save_with_table(form, progress)})


def save_class_file(form: Form, progress: Progress) -> Reply:
    unpack_saved()
    if not (pupils := read_table(form)):
        raise BadInput(message("page.no_pupils", field="roster"))
    store_pupils(FOLDER, pupils, progress)
    return Reply({}, {CLASS_FILE: (FOLDER / CLASS_FILE).read_bytes()})
