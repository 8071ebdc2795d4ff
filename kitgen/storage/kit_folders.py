"""How kits and classes lie on disk."""

import os
import re
from pathlib import Path

from kitgen.errors import BadInput
from kitgen.messages import message

MANIFEST = "host/kit.json"
CLASS_FILE = "class.json"


def round_name(number: int) -> str:
    return f"round-{number:02}"


def check_destination(out: Path) -> None:
    """Refuse to write into a class's round, or where a key would be handed out."""
    whole = Path(os.path.realpath(out))
    for folder in whole, *whole.parents:
        if re.fullmatch("round-[0-9]+", folder.name) and os.path.isfile(folder.parent / CLASS_FILE):
            raise BadInput(message("folder.is_round", field="out", path=folder))
        if folder.name == "players" and os.path.isfile(folder.parent / MANIFEST):
            raise BadInput(message("folder.handed_out", field="out", path=folder))
