"""Replace what an earlier run wrote in a folder, and never a file of anyone else's."""

import os
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from kitgen.errors import BadInput
from kitgen.messages import Message, message
from kitgen.progress import Progress
from kitgen.storage import journal
from kitgen.storage.lock import lock_folder
from kitgen.storage.manifest import digest, listed_files
from kitgen.storage.writing import explain_write_errors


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
    folder: Path,
    files: Mapping[str, bytes],
    manifest: str,
    progress: Progress,
    keep: Sequence[str] = (),
) -> list[Message]:
    """Store files, one of which is their manifest, and give any notices."""
    with lock_folder(folder, progress), explain_write_errors(folder):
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
            found.edited[name] = _find_free_name(folder, name)
        elif name in files:
            raise BadInput(message("folder.in_the_way", field="out", path=path))
        else:
            found.stranded.append(name)
    return found


def _find_free_name(folder: Path, name: str) -> str:
    path = PurePosixPath(name)
    names = (str(path.with_stem(f"{path.stem}-kept-{number}")) for number in count(1))
    return next(free for free in names if not os.path.lexists(folder / free))
