"""How kits and classes lie on disk."""

import os
import re
from pathlib import Path

from kitgen.errors import BadInput

MANIFEST = "host/kit.json"
CLASS_FILE = "class.json"


def round_folder(folder: Path, number: int) -> Path:
    return folder / f"round-{number:02}"


def check_destination(out: Path) -> None:
    """Refuse to write into a class's round, or where a key would be handed out."""
    whole = Path(os.path.realpath(out))
    for folder in whole, *whole.parents:
        if re.fullmatch("round-[0-9]+", folder.name) and os.path.isfile(folder.parent / CLASS_FILE):
            raise BadInput(
                f"{folder} is a round of a class, which must not change. Choose another --out."
            )
        if folder.name == "players" and os.path.isfile(folder.parent / MANIFEST):
            raise BadInput(
                f"{folder} gets handed out, so no key may go in it. Choose another --out."
            )
