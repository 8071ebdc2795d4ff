"""Write a short, commented activity file that builds as it stands."""

import json
import os
import re
from pathlib import Path

from kitgen.activity.load import LIBRARY, load, locate
from kitgen.errors import BadInput, quoted
from kitgen.publish import replace_file, writing
from kitgen.wording.phrases import rendered


def new_activity(name: str, parent: str | None) -> Path:
    name = name.removesuffix(".toml")
    if not re.fullmatch(r"\w[\w -]{0,59}", name):
        raise BadInput(
            f"{quoted(name)} cannot name a file in this folder. "
            "Use up to 60 letters, digits and hyphens, such as my-game."
        )
    path = Path(f"{name}.toml")
    if os.path.lexists(path):
        raise BadInput(f"{path} is already there, and has been left alone. Choose another name.")
    words = " ".join(re.split(r"[-_ ]+", name)).strip() or name
    facts = {
        "file": path.name,
        "title": json.dumps(words[0].upper() + words[1:], ensure_ascii=False),
    }
    if parent is None:
        text = rendered("new/game", **facts)
    else:
        rules = load(parent).rules
        piles = max(rules.kinds.values(), key=len)
        extends = json.dumps(_reference(parent), ensure_ascii=False)
        text = rendered(
            "new/variant", extends=extends, deck=rules.deck, rule=piles[0].rule, **facts
        )
    with writing(path):
        replace_file(path, text.encode())
    return path


def _reference(parent: str) -> str:
    path = locate(parent)
    if path.parent == LIBRARY:
        return path.stem
    if not path.resolve().is_relative_to(Path.cwd()):
        raise BadInput(
            f"{path} is outside this folder, so a file here cannot extend it. Copy it here first."
        )
    return path.resolve().relative_to(Path.cwd()).as_posix()
