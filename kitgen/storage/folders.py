"""Folders of output: which must be kept apart, and how a run replaces only its own files there."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from hashlib import sha256
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from kitgen import progress
from kitgen.errors import bad_input
from kitgen.messages import Message, message
from kitgen.storage import journal
from kitgen.storage.files import explain_write_errors, json_bytes
from kitgen.storage.journal import is_inside, lock_folder

FORMAT = 1


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def add_manifest(files: Mapping[str, bytes], about: dict[str, Any], name: str) -> dict[str, bytes]:
    digests = {file: digest(data) for file, data in files.items()}
    return {**files, name: json_bytes({"format": FORMAT, **about, "files": digests})}


def read_manifest(path: Path) -> dict[str, Any]:
    """Read what an earlier run said of a folder. A missing or damaged manifest says nothing."""
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError, RecursionError):
        return {}


def listed_files(folder: Path, manifest: str) -> dict[str, str]:
    """Give the digest of each file that an earlier run wrote, and "" for the manifest's own."""
    files = read_manifest(folder / manifest).get("files")
    if not isinstance(files, dict):
        return {}
    return {name: held for name, held in files.items() if is_inside(folder, name)} | {manifest: ""}


class OldFiles(NamedTuple):
    """What an earlier run wrote, and is to give way."""

    unchanged: list[str]
    edited: dict[str, str]  # each with the name to keep it under
    stranded: list[str]  # edited, and with no successor, so they stay where they are
    needed: Sequence[str]  # kept as if they were edited

    @property
    def notices(self) -> list[Message]:
        kept = [
            message("folder.needed" if old in self.needed else "folder.kept", old=old, new=new)
            for old, new in self.edited.items()
        ]
        return [*kept, *(message("folder.stranded", name=name) for name in self.stranded)]


def replace_folder(
    folder: Path, files: Mapping[str, bytes], manifest: str, keep: Sequence[str] = ()
) -> list[Message]:
    """Store files, one of which is their manifest, and give any notices."""
    with lock_folder(folder), explain_write_errors(folder):
        found = find_old_files(folder, files, manifest, keep)
        journal.apply(folder, files, manifest, found.unchanged, found.edited)
    return found.notices


def find_old_files(
    folder: Path, files: Mapping[str, bytes], manifest: str, keep: Sequence[str] = ()
) -> OldFiles:
    """Find what must give way to these files."""
    listed = listed_files(folder, manifest)
    found = OldFiles([], {}, [], keep)
    for name in dict.fromkeys([*listed, *files]):
        if not os.path.lexists(path := folder / name):
            continue
        on_disk = digest(path.read_bytes()) if path.is_file() and not path.is_symlink() else None
        is_as_written = bool(listed) if name == manifest else on_disk == listed.get(name)
        is_like_new = name in files and on_disk == digest(files[name])
        if is_like_new or (on_disk and is_as_written and name not in keep):
            found.unchanged.append(name)
        elif name in listed and (name in files or name in keep):
            found.edited[name] = find_free_name(folder, name)
        elif name in files:
            raise bad_input("folder.in_the_way", field="out", path=path)
        else:
            found.stranded.append(name)
    return found


def find_free_name(folder: Path, name: str) -> str:
    path = PurePosixPath(name)
    names = (str(path.with_stem(f"{path.stem}-kept-{number}")) for number in count(1))
    return next(free for free in names if not os.path.lexists(folder / free))


MANIFEST = "host/kit.json"
REPORT_MANIFEST = "host/report.json"
CLASS_FILE = "class.json"
SITE_MANIFEST = "site.json"


def round_name(number: int) -> str:
    return f"round-{number:02}"


def check_destination(out: Path) -> None:
    """Refuse to write into a class's round, or where a key would be handed out or published."""
    for folder in _folder_and_parents(out):
        if re.fullmatch("round-[0-9]+", folder.name) and os.path.isfile(folder.parent / CLASS_FILE):
            raise bad_input("folder.is_round", field="out", path=folder)
        manifests = (folder.parent / name for name in (MANIFEST, REPORT_MANIFEST))
        if folder.name == "players" and any(map(os.path.isfile, manifests)):
            raise bad_input("folder.handed_out", field="out", path=folder)
        # Other programs write a site.json too.
        if "index.html" in listed_files(folder, SITE_MANIFEST):
            raise bad_input("site.is_published", field="out", path=folder)


def check_site_destination(out: Path) -> None:
    """Refuse to write a site inside a class or a kit, or around one."""
    for folder in reversed(_folder_and_parents(out)):
        _refuse_names_and_keys(folder)
    seen = set()
    for name, inner, _ in os.walk(out, followlinks=True):  # as a copy to a web host may
        progress.poll()
        if (real := os.path.realpath(name)) in seen:
            inner.clear()
        seen.add(real)
        _refuse_names_and_keys(Path(name))


def _folder_and_parents(out: Path) -> list[Path]:
    whole = Path(os.path.realpath(out))
    return [whole, *whole.parents]


def _refuse_names_and_keys(folder: Path) -> None:
    if os.path.isfile(folder / CLASS_FILE):
        raise bad_input("site.with_class", field="out", path=folder)
    # A host's folder may have been copied on its own, under any name.
    names = (name for each in (MANIFEST, REPORT_MANIFEST) for name in (each, Path(each).name))
    if any(os.path.isfile(folder / name) for name in names):
        raise bad_input("site.with_kit", field="out", path=folder)
