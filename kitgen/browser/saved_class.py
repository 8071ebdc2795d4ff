"""A class as the page keeps and saves it: a zip of its folder. This is a stored format."""

import io
import zlib
from pathlib import Path, PurePosixPath
from typing import Literal
from zipfile import ZIP_STORED, BadZipFile, ZipFile, is_zipfile

from pydantic import ValidationError

from kitgen.browser.form import Form, Reply
from kitgen.browser.marks import read_marks
from kitgen.browser.table import TableRow, read_table
from kitgen.classroom.class_file import Pupil, Stored
from kitgen.classroom.reading import read_class
from kitgen.commands.class_summary import ClassSummary, summarise_class
from kitgen.commands.roster import store_edits
from kitgen.errors import BadInput, bad_input
from kitgen.storage.files import read_folder, zip_bytes
from kitgen.storage.folders import CLASS_FILE, digest
from kitgen.storage.journal import is_inside

SAVED = "class.zip"  # the class as the page hands it over
KEPT = "kept"  # and as it gets it back, under a name that no download has
FOLDER = Path(".class")
MAX_UNPACKED = 300_000_000
MAKER_FILE = "maker.json"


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


def unpack_edited(form: Form) -> ClassSummary:
    """Lay out the class with all that the page has changed since its last round."""
    unpack_saved()
    _store_page(form)
    return summarise_class(FOLDER)


def _store_page(form: Form) -> list[Pupil]:
    """Store the page's marks, and its table unless that has a fault. Give the pupils stored."""
    try:
        pupils = read_table(form)
    except BadInput:
        pupils = []
    store_edits(FOLDER, pupils, read_marks(form, read_class(FOLDER)))
    return pupils


def pack_saved(form: Form) -> bytes:
    return zip_folder(FOLDER, form.text("file_name") or "class")


def read_maker_file() -> MakerFile:
    if not (FOLDER / MAKER_FILE).is_file():
        return MakerFile()
    try:
        found = MakerFile.model_validate_json((FOLDER / MAKER_FILE).read_bytes())
    except ValidationError:
        raise bad_input("page.damaged_zip") from None
    return found if found.class_digest == _class_digest() else MakerFile(name=found.name)


def _class_digest() -> str:
    return digest((FOLDER / CLASS_FILE).read_bytes()) if (FOLDER / CLASS_FILE).is_file() else ""


def save_with_table(form: Form) -> bytes:
    """Pack the class with its name and its table as they now are, even if that has a fault."""
    pupils = _store_page(form)
    extras = MakerFile(
        name=form.text("class_name") or "",
        table=None if pupils else form.values["pupils"],
        doubts=form.values.get("doubts", []),
        class_digest=_class_digest(),
    )
    (FOLDER / MAKER_FILE).write_text(extras.model_dump_json(indent=1), encoding="utf-8")
    return pack_saved(form)


def save_class(form: Form) -> Reply:
    unpack_saved()
    return Reply({}, {KEPT: save_with_table(form)})


def save_class_file(form: Form) -> Reply:
    unpack_saved()
    if not read_table(form):
        raise bad_input("page.no_pupils", field="roster")
    _store_page(form)
    return Reply({}, {CLASS_FILE: (FOLDER / CLASS_FILE).read_bytes()})


def zip_folder(folder: Path, name: str) -> bytes:
    """Pack a folder under this name. Its PDFs are compressed already."""
    return zip_bytes({f"{name}/{f}": data for f, data in read_folder(folder).items()}, ZIP_STORED)


def unpack_class(data: bytes, folder: Path) -> str:
    """Lay out a class from its class file, or from a zip of its folder, whose name is given."""
    if not (data.startswith(b"PK") or is_zipfile(io.BytesIO(data))):
        (folder / CLASS_FILE).write_bytes(data)
        return ""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            return _unpack(archive, folder)
    except (BadZipFile, zlib.error, RuntimeError, OSError, EOFError):
        raise bad_input("page.damaged_zip") from None


def _unpack(archive: ZipFile, folder: Path) -> str:
    files = (entry for entry in archive.infolist() if not entry.is_dir())
    entries = {PurePosixPath(entry.filename.replace("\\", "/")): entry for entry in files}
    roots = list({path.parent for path in entries if path.name in (CLASS_FILE, MAKER_FILE)})
    if len(roots) != 1:
        raise bad_input("page.several_classes" if roots else "page.no_class")
    root = roots[0]
    own = {str(p.relative_to(root)): e for p, e in entries.items() if p.is_relative_to(root)}
    if sum(entry.file_size for entry in own.values()) > MAX_UNPACKED:
        raise bad_input("page.zip_too_large", most=MAX_UNPACKED // 1_000_000)
    for name, entry in own.items():
        if is_inside(folder, name) and "__MACOSX" not in name:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(archive.read(entry))
    return root.name
