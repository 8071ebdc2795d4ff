"""A folder as one zip file, which is how the page keeps a class and offers a whole kit."""

import io
import zlib
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile, ZipInfo, is_zipfile

from kitgen.errors import BadInput
from kitgen.messages import message
from kitgen.storage.journal import is_inside
from kitgen.storage.kit_folders import CLASS_FILE

MAX_UNPACKED = 300_000_000
MAKER_FILE = "maker.json"


def zip_folder(folder: Path, name: str) -> bytes:
    """Pack a folder under this name. Its PDFs are compressed already."""
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        for path in sorted(filter(Path.is_file, folder.rglob("*"))):
            entry = ZipInfo(f"{name}/{path.relative_to(folder).as_posix()}")
            archive.writestr(entry, path.read_bytes())
    return file.getvalue()


def unpack_class(data: bytes, folder: Path) -> str:
    """Lay out a class from its class file, or from a zip of its folder, whose name is given."""
    if not (data.startswith(b"PK") or is_zipfile(io.BytesIO(data))):
        (folder / CLASS_FILE).write_bytes(data)
        return ""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            return _unpack(archive, folder)
    except (BadZipFile, zlib.error, RuntimeError, OSError, EOFError):
        raise BadInput(message("page.damaged_zip")) from None


def _unpack(archive: ZipFile, folder: Path) -> str:
    entries = {
        PurePosixPath(entry.filename.replace("\\", "/")): entry
        for entry in archive.infolist()
        if not entry.is_dir()
    }
    roots = list({path.parent for path in entries if path.name in (CLASS_FILE, MAKER_FILE)})
    if len(roots) != 1:
        raise BadInput(message("page.several_classes" if roots else "page.no_class"))
    root = roots[0]
    own = {str(p.relative_to(root)): e for p, e in entries.items() if p.is_relative_to(root)}
    if sum(entry.file_size for entry in own.values()) > MAX_UNPACKED:
        raise BadInput(message("page.zip_too_large", most=MAX_UNPACKED // 1_000_000))
    for name, entry in own.items():
        if is_inside(folder, name) and "__MACOSX" not in name:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(archive.read(entry))
    return root.name
