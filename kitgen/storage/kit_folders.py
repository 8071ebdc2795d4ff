"""How kits, classes and sites lie on disk, and which of them must be kept apart."""

import os
import re
from pathlib import Path

from kitgen.errors import bad_input
from kitgen.progress import Progress
from kitgen.storage.manifest import listed_files

MANIFEST = "host/kit.json"
CLASS_FILE = "class.json"
SITE_MANIFEST = "site.json"


def round_name(number: int) -> str:
    return f"round-{number:02}"


def check_destination(out: Path) -> None:
    """Refuse to write into a class's round, or where a key would be handed out or published."""
    for folder in _folder_and_parents(out):
        if re.fullmatch("round-[0-9]+", folder.name) and os.path.isfile(folder.parent / CLASS_FILE):
            raise bad_input("folder.is_round", field="out", path=folder)
        if folder.name == "players" and os.path.isfile(folder.parent / MANIFEST):
            raise bad_input("folder.handed_out", field="out", path=folder)
        # Other programs write a site.json too.
        if "index.html" in listed_files(folder, SITE_MANIFEST):
            raise bad_input("site.is_published", field="out", path=folder)


def check_site_destination(out: Path, progress: Progress) -> None:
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
    if os.path.isfile(folder / MANIFEST) or os.path.isfile(folder / Path(MANIFEST).name):
        raise bad_input("site.with_kit", field="out", path=folder)
