"""Write a short, commented activity file that builds as it stands."""

import json
import os
import re
from pathlib import Path
from string import Template

from kitgen.errors import bad_input
from kitgen.library.load import LIBRARY, load, locate
from kitgen.library.units import is_unit, load_unit
from kitgen.storage.files import explain_write_errors, replace_file
from kitgen.storage.package_data import TEMPLATES


def new_activity(name: str, parent: str | None) -> Path:
    """Start a game, a variant of a `parent`, or a copy of one that is a unit."""
    name = name.removesuffix(".toml")
    if not re.fullmatch(r"\w[\w -]{0,59}", name):
        raise bad_input("new.bad_name", field="name", name=name)
    path = Path(f"{name}.toml")
    if os.path.lexists(path):
        raise bad_input("new.exists", field="name", path=path)
    if parent is not None and is_unit(parent):
        text = load_unit(parent).source.text
    else:
        text = _fill_template(name, path, parent)
    with explain_write_errors(path):
        replace_file(path, text.encode())
    return path


def _fill_template(name: str, path: Path, parent: str | None) -> str:
    words = " ".join(re.split(r"[-_ ]+", name)).strip() or name
    facts: dict[str, object] = {"file": path.name, "title": _toml(words[0].upper() + words[1:])}
    if parent is not None:
        rules = load(parent).rules
        suggestions = rules.family.file.suggest_changes(rules)
        facts |= {"extends": _toml(_reference(parent)), "suggestions": suggestions}
    template = TEMPLATES / "new" / ("game.toml" if parent is None else "variant.toml")
    return Template(template.read_text(encoding="utf-8")).substitute(facts)


def _toml(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)  # for text, the two are spelt alike


def _reference(parent: str) -> str:
    path = locate(parent)
    if path.parent == LIBRARY:
        return path.stem
    if not path.resolve().is_relative_to(Path.cwd()):
        raise bad_input("new.parent_outside", field="from", path=path)
    return path.resolve().relative_to(Path.cwd()).as_posix()
