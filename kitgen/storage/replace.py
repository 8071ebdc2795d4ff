"""Replace what an earlier run wrote in a folder, and never a file of anyone else's."""

import json
import os
from collections.abc import Mapping
from hashlib import sha256
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from kitgen.errors import BadInput
from kitgen.messages import Message, message
from kitgen.progress import Progress
from kitgen.storage import journal
from kitgen.storage.lock import locked
from kitgen.storage.writing import json_bytes

FORMAT = 1  # of a manifest


class Leftovers(NamedTuple):
    """What an earlier run wrote, and is to give way."""

    unchanged: list[str]
    edited: dict[str, str]  # each with the name to keep it under

    @property
    def notices(self) -> list[Message]:
        return [message("folder.kept", old=old, new=new) for old, new in self.edited.items()]


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def with_manifest(files: Mapping[str, bytes], about: dict[str, Any], name: str) -> dict[str, bytes]:
    """Add the manifest, last. Its digests tell a later run which files are its own to replace."""
    digests = {file: digest(data) for file, data in files.items()}
    return {**files, name: json_bytes({"format": FORMAT, **about, "files": digests})}


def replace_folder(folder: Path, files: Mapping[str, bytes], progress: Progress) -> list[Message]:
    """Store files that end with their manifest, and give any notices."""
    with locked(folder, progress):
        found = leftovers(folder, files)
        journal.apply(folder, files, *found)
    return found.notices


def leftovers(folder: Path, files: Mapping[str, bytes]) -> Leftovers:
    """Find what must give way to files that end with their manifest."""
    *_, manifest = files
    listed, found = _listed(folder, manifest), Leftovers([], {})
    for name in dict.fromkeys([*listed, *files]):
        if not os.path.lexists(path := folder / name):
            continue
        held = digest(path.read_bytes()) if path.is_file() and not path.is_symlink() else None
        untouched = bool(listed) if name == manifest else held == listed.get(name)
        if held and (untouched or (name in files and held == digest(files[name]))):
            found.unchanged.append(name)
        elif name in files and name in listed:
            found.edited[name] = _kept_name(folder, name)
        elif name in files:
            raise BadInput(message("folder.in_the_way", field="out", path=path))
    return found


def _listed(folder: Path, manifest: str) -> dict[str, str]:
    try:
        files = json.loads((folder / manifest).read_bytes())["files"]
        return {n: d for n, d in files.items() if journal.inside(folder, n)} | {manifest: ""}
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return {}


def _kept_name(folder: Path, name: str) -> str:
    path = PurePosixPath(name)
    names = (str(path.with_stem(f"{path.stem}-kept-{number}")) for number in count(1))
    return next(free for free in names if not os.path.lexists(folder / free))
