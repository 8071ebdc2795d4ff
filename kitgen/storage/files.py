"""Read a file within a limit, write one safely, and say plainly why either fails."""

import errno
import io
import json
import os
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from kitgen.errors import bad_input
from kitgen.messages import message

CHUNK = 1 << 20  # asking for the whole limit at once would set that much memory aside
WORK = ".kitgen-work"  # ends the name of whatever is half written
RETRY_PAUSES = (0.05, 0.1, 0.2, 0.4, 0.8)  # seconds


def read_bytes(path: Path, limit: int) -> bytes:
    data = bytearray()
    try:
        with path.open("rb") as file:
            # A pipe or a device states no size, so what has been read counts too.
            while max(len(data), path.stat().st_size) <= limit:
                if not (chunk := file.read(CHUNK)):
                    return bytes(data)
                data += chunk
    except OSError as error:
        if path.is_dir():
            raise bad_input("file.is_folder", file=path) from None
        cause = (error.strerror or "").lower()
        raise bad_input("file.unreadable", file=path, cause=cause) from None
    size = f"{limit // 1_000_000} MB" if limit >= 1_000_000 else f"{limit // 1000} kB"
    raise bad_input("file.too_large", file=path, size=size)


@contextmanager
def explain_write_errors(place: Path) -> Iterator[None]:
    """Turn the system's write errors into plain messages."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EFBIG, getattr(errno, "EDQUOT", None)):
            cause = message("write.disk_full")
        elif error.errno in (errno.EEXIST, errno.ENOTDIR):
            cause = message("write.file_for_folder")
        elif error.errno in (errno.EACCES, errno.EPERM, errno.EBUSY):
            cause = message("write.denied")
        else:
            cause = message("write.other", cause=(error.strerror or str(error)).lower())
        raise bad_input("write.failed", field="out", file=place, cause=cause) from None


def write_file(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def rename(source: Path, target: Path) -> None:
    """Move a file over another. A virus scanner may hold a new file for a moment."""
    for pause in RETRY_PAUSES:
        with suppress(PermissionError):
            return os.replace(source, target)
        time.sleep(pause)
    os.replace(source, target)


def replace_file(path: Path, data: bytes) -> None:
    """Write one file whole, or not at all."""
    aside = path.with_name(f".{path.name}{WORK}")
    try:
        write_file(aside, data)
        rename(aside, path)
    finally:
        with suppress(OSError):
            aside.unlink()


def json_bytes(data: dict[str, Any]) -> bytes:
    """Write a line for each key and for each entry of a list: readable, and quick for a class."""

    def value(item: object) -> str:
        if isinstance(item, list) and item and isinstance(item[0], dict):
            return "[\n  " + ",\n  ".join(json.dumps(e, ensure_ascii=False) for e in item) + "\n ]"
        return json.dumps(item, ensure_ascii=False)

    lines = ",\n".join(f" {json.dumps(key)}: {value(item)}" for key, item in data.items())
    return f"{{\n{lines}\n}}\n".encode(errors="backslashreplace")


def zip_bytes(files: Mapping[str, bytes], compression: int = ZIP_DEFLATED) -> bytes:
    """Pack files with no dates, so that the same ones always give the same bytes."""
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        for name, data in files.items():
            archive.writestr(ZipInfo(name), data, compression)
    return file.getvalue()


def read_folder(folder: Path) -> dict[str, bytes]:
    paths = sorted(filter(Path.is_file, folder.rglob("*")))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
