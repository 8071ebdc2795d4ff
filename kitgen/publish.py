"""Move a set of files into a folder: all of them or none, and never at the cost of another's."""

import ctypes
import errno
import json
import os
import shutil
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from hashlib import sha256
from itertools import count
from pathlib import Path, PurePosixPath

from kitgen.errors import BadInput
from kitgen.locks import locked

WORK = ".kitgen-work"


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def digests(files: Mapping[str, bytes]) -> dict[str, str]:
    return {name: digest(data) for name, data in files.items()}


@contextmanager
def writing(place: Path) -> Iterator[None]:
    """Turn the system's complaints about writing into plain ones."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EFBIG, getattr(errno, "EDQUOT", None)):
            cause = "the disk is full, or a size limit was reached. Free some space"
        elif error.errno in (errno.EEXIST, errno.ENOTDIR):
            cause = "a file stands where a folder is needed. Move it"
        elif error.errno in (errno.EACCES, errno.EPERM, errno.EBUSY):
            cause = "permission denied. Check that you may write there and no file in it is open"
        else:
            cause = f"{(error.strerror or 'it failed').lower()}. Check the path"
        raise BadInput(
            f"{place}: cannot be written: {cause}, or choose another place. "
            "What was there is unchanged."
        ) from None


def write_file(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def replace_file(path: Path, data: bytes) -> None:
    """Write one file whole, or not at all."""
    aside = path.with_name(f".{path.name}{WORK}")
    try:
        write_file(aside, data)
        os.replace(aside, path)
    finally:
        with suppress(OSError):
            aside.unlink()


def publish(folder: Path, files: Mapping[str, bytes], manifest: str) -> list[str]:
    """Replace what an earlier run wrote, and give notices. `manifest` is the file that lists it."""
    with writing(folder):
        folder.resolve().parent.mkdir(parents=True, exist_ok=True)
        with locked(folder.resolve().parent):
            return publish_unlocked(folder, files, manifest)


def publish_unlocked(folder: Path, files: Mapping[str, bytes], manifest: str) -> list[str]:
    """Publish for a caller that holds the lock on the folder's parent."""
    folder = folder.resolve()
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(errno.ENOTDIR, "")
    _undo(folder)
    listed = _listed(folder, manifest)
    ours, edited = [], []
    for name in dict.fromkeys([*listed, *files]):
        if not os.path.lexists(path := folder / name):
            continue
        found = digest(path.read_bytes()) if path.is_file() and not path.is_symlink() else None
        untouched = bool(listed) if name == manifest else found == listed.get(name)
        if found and (untouched or (name in files and found == digest(files[name]))):
            ours.append(name)
        elif name in files and name in listed:
            edited.append(name)
        elif name in files:
            raise BadInput(
                f"{path} is in the way, and is not kitgen's. Move it, or choose another --out."
            )
    if not _holds_more(folder, set(ours)) and _swap_folder(folder, files):
        return []
    kept = {name: _kept_name(folder, name) for name in edited}
    _swap_files(folder, files, ours, kept)
    return [f"{name} had been changed, so it is kept as {new}." for name, new in kept.items()]


def _listed(folder: Path, manifest: str) -> dict[str, str]:
    """Read which files an earlier run wrote. A name that leads out of the folder is none."""
    try:
        files = json.loads((folder / manifest).read_bytes())["files"]
        return {n: d for n, d in files.items() if _inside(folder, n)} | {manifest: ""}
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return {}


def _inside(folder: Path, name: str) -> bool:
    return ".." not in PurePosixPath(name).parts and (folder / name).resolve().is_relative_to(
        folder
    )


def _holds_more(folder: Path, ours: set[str]) -> bool:
    known = ours | {str(parent) for name in ours for parent in PurePosixPath(name).parents}
    return any(
        p.is_symlink() or p.relative_to(folder).as_posix() not in known for p in folder.rglob("*")
    )


def _kept_name(folder: Path, name: str) -> str:
    path = PurePosixPath(name)
    names = (str(path.with_stem(f"{path.stem}-kept-{number}")) for number in count(1))
    return next(free for free in names if not os.path.lexists(folder / free))


def _exchange(first: Path, second: Path) -> bool:
    """Swap two folders in one step, where the system can."""
    if sys.platform not in ("linux", "darwin"):
        return False
    system, a, b = ctypes.CDLL(None), os.fsencode(first), os.fsencode(second)
    here, swap = -100, 2  # AT_FDCWD, and both RENAME_EXCHANGE and RENAME_SWAP
    if hasattr(system, "renameat2"):
        return bool(system.renameat2(here, a, here, b, swap) == 0)
    return hasattr(system, "renamex_np") and bool(system.renamex_np(a, b, swap) == 0)


def _swap_folder(folder: Path, files: Mapping[str, bytes]) -> bool:
    """Build the new folder beside the old and swap them, so that not even a kill can mix them."""
    if folder.exists():
        # A shell standing in the folder would be left in a deleted one.
        writable = all(os.access(p, os.W_OK) for p in (folder.parent, folder, *folder.glob("*/")))
        if Path.cwd().is_relative_to(folder) or os.path.ismount(folder) or not writable:
            return False
    stage = folder.with_name(f".{folder.name[:60]}{WORK}")
    shutil.rmtree(stage, ignore_errors=True)
    try:
        for name, data in files.items():
            write_file(stage / name, data)
        if not folder.exists():
            os.rename(stage, folder)
            return True
        for old in folder, *folder.glob("*/"):
            with suppress(FileNotFoundError):
                shutil.copymode(old, stage / old.relative_to(folder))  # a private host/ stays so
        return _exchange(stage, folder)
    finally:
        shutil.rmtree(stage, ignore_errors=True)


def _swap_files(
    folder: Path, files: Mapping[str, bytes], ours: list[str], kept: dict[str, str]
) -> None:
    """Swap file by file under a journal, which lets this run or the next undo a half-done swap."""
    work = folder / WORK
    moves = [(name, f"{WORK}/old/{name}") for name in ours] + list(kept.items())
    moves += [(f"{WORK}/new/{name}", name) for name in files]
    try:
        for name, data in files.items():
            write_file(work / "new" / name, data)
        replace_file(work / "journal", json.dumps(moves).encode())
        for source, target in moves:
            (folder / target).parent.mkdir(parents=True, exist_ok=True)
            os.replace(folder / source, folder / target)
        (work / "journal").unlink()
    finally:
        _undo(folder)
    for parent in {(folder / name).parent for name in ours if name not in files} - {folder}:
        with suppress(OSError):
            parent.rmdir()


def _undo(folder: Path) -> None:
    journal = folder / WORK / "journal"
    with suppress(FileNotFoundError, ValueError):
        for source, target in reversed(json.loads(journal.read_bytes())):
            done = os.path.lexists(folder / target) and not os.path.lexists(folder / source)
            if done and _inside(folder, source) and _inside(folder, target):
                os.replace(folder / target, folder / source)
        journal.unlink()
    shutil.rmtree(folder / WORK, ignore_errors=True)
