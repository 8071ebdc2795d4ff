"""Find an activity, follow `extends`, and report every fault with its file and line."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from kitgen.activity.faults import Fault, validated
from kitgen.activity.schema import FORMAT
from kitgen.errors import BadInput
from kitgen.families.cards.file.resolve import resolve
from kitgen.families.cards.model import Activity
from kitgen.messages import Message, choices, format_message, message
from kitgen.storage.package_data import ASSETS
from kitgen.storage.toml_file import TomlFile, Where, read_toml

MAX_EXTENDS = 8
MAX_FAULTS = 50
LIBRARY = ASSETS / "activities"

RULE_KEYS = ("deck", "piles", "remove", "goal")
# These describe one set of rules, and would be false of a variant that changes them.
_TIED_TO_RULES = ("deals", "example", "levels", "odds", "tips")


@dataclass(frozen=True)
class LoadResult:
    """An activity with its faults. A faulty one is fit only for finding more faults."""

    activity: Activity | None
    faults: tuple[Fault, ...]
    files: tuple[TomlFile, ...]  # the file itself, then those it extends
    data: dict[str, Any]

    def located(self, faults: Iterable[Fault]) -> list[Message]:
        """Give each fault's problem its file and line, in the order of the file."""
        found = {(*self._locate(f.where), format_message(f.problem)): f.problem for f in faults}
        problems = [replace(found[at], file=at[0], line=at[1]) for at in sorted(found)]
        if len(problems) > MAX_FAULTS:
            problems[MAX_FAULTS:] = [message("activity.more", count=len(problems) - MAX_FAULTS)]
        return problems

    def _locate(self, where: Where) -> tuple[str, int]:
        """Blame the file that states most of the path; a variant before its parent."""
        found = [(file.name, *file.line_of(self._path_in(file, where))) for file in self.files]
        # A list replaces its parent's whole, so what the parent has inside it does not count.
        items = (
            n for n, step in enumerate(where) if isinstance(step, int) and where[:n] != ("piles",)
        )
        most = next(items, len(where))
        name, line, _ = max(found, key=lambda place: min(place[2], most))
        return name, line

    def _path_in(self, file: TomlFile, where: Where) -> Where:
        if where[:1] != ("piles",) or len(where) < 2 or len(self.files) == 1:
            return where
        pile = self.data["piles"][where[1]]
        name = pile.get("name") if isinstance(pile, dict) else None
        own = _pile_names(file.data)
        return ("piles", own.index(name), *where[2:]) if name in own else ("piles",)


def library() -> list[str]:
    return sorted(path.stem for path in LIBRARY.glob("*.toml"))


def locate(activity: str | Path) -> Path:
    if isinstance(activity, str) and activity in library():
        return LIBRARY / f"{activity}.toml"
    path = Path(activity)
    if path.suffix.lower() == ".toml":
        return path
    code = "activity.no_suffix" if Path(f"{activity}.toml").is_file() else "activity.unknown"
    known = choices(activity, library())
    raise BadInput(message(code, field="activity", name=str(activity), choices=known))


def load(activity: str | Path) -> Activity:
    loaded = load_with_faults(activity)
    if loaded.faults or not loaded.activity:
        raise BadInput(*loaded.located(loaded.faults))
    return loaded.activity


def load_with_faults(activity: str | Path) -> LoadResult:
    path = locate(activity)
    files = _ancestry(path)
    data = files[-1].data
    for file in reversed(files[:-1]):
        data = _extend(data, file.data)
    # A file named "...toml" must not become a folder named "..".
    found, faults = _interpret(path.stem.strip(". ") or "activity", data)
    return LoadResult(found, tuple(faults), tuple(files), data)


def restore(name: str, data: dict[str, Any]) -> Activity:
    """Bring back an activity from its `source`."""
    activity, faults = _interpret(name, data)
    if faults or not activity:
        raise BadInput(message("activity.faulty_copy", name=name, cause=faults[0].problem))
    return activity


def _interpret(name: str, data: dict[str, Any]) -> tuple[Activity | None, list[Fault]]:
    file, faults = validated(data)
    source = json.dumps(data, sort_keys=True, default=str)
    later: list[Fault] = []
    activity = resolve(name, file, source, later) if file else None
    # What follows from a wild guess is no fault of the author's.
    doubtful = {part for fault in faults if fault.guessed for part in _parts_named(fault)}
    return activity, faults + [fault for fault in later if not doubtful & _parts_named(fault)]


def _parts_named(fault: Fault) -> set[Where]:
    """Give the table that a fault is in, and its own key."""
    keys = tuple(step for step in fault.where if isinstance(step, str))
    return {fault.where[:2], keys[-1:]}


def _ancestry(path: Path) -> list[TomlFile]:
    folder = path.parent.resolve()
    files = [_versioned(path)]
    seen = [path.resolve()]
    while (parent := files[-1].data.get("extends")) is not None:
        line, _ = files[-1].line_of(("extends",))
        fault = partial(message, file=files[-1].name, line=line, parent=parent)
        if isinstance(parent, str) and parent in library():
            path = LIBRARY / f"{parent}.toml"
        elif isinstance(parent, str) and parent.lower().endswith(".toml") and parent.isprintable():
            path = path.parent / parent
            try:
                inside, exists = path.resolve().is_relative_to(folder), path.is_file()
            except (OSError, RuntimeError):
                inside, exists = True, False
            if not inside:
                raise BadInput(fault("extends.outside"))
            if not exists:
                raise BadInput(fault("extends.missing"))
        else:
            raise BadInput(fault("extends.unknown", choices=choices(parent, library())))
        if path.resolve() in seen:
            raise BadInput(fault("extends.circle"))
        if len(files) > MAX_EXTENDS:
            raise BadInput(fault("extends.too_deep", most=MAX_EXTENDS))
        seen.append(path.resolve())
        files.append(_versioned(path))
    return files


def _versioned(path: Path) -> TomlFile:
    file = read_toml(path)
    version = file.data.get("format")
    if type(version) is int and version > FORMAT:
        line, _ = file.line_of(("format",))
        raise BadInput(message("file.newer", file=path, line=line, found=version, known=FORMAT))
    return file


def _pile_names(data: dict[str, Any]) -> list[object]:
    piles = data.get("piles")
    if not isinstance(piles, list):
        return []
    return [pile.get("name") if isinstance(pile, dict) else None for pile in piles]


def _extend(parent: dict[str, Any], variant: dict[str, Any]) -> dict[str, Any]:
    """Lay a variant over its parent: tables merge, piles merge by name, the rest replaces."""
    levels = parent.get("levels")
    if "levels" in variant and isinstance(levels, dict):
        parent = parent | {"levels": levels.get("for_variants", levels)}
    # A parent's translations are of its own words, which a variant may have changed.
    merged = _merge({k: parent[k] for k in parent if k not in ("format", "translations")}, variant)
    del merged["extends"]
    merged.update({key: variant[key] for key in ("goal", "example") if key in variant})
    if (names := _pile_names(parent)) and _pile_names(variant):
        merged["piles"] = list(parent["piles"])
        for name, pile in zip(_pile_names(variant), variant["piles"], strict=True):
            if name is not None and name in names:
                merged["piles"][names.index(name)] = _merge(
                    parent["piles"][names.index(name)], pile
                )
            else:
                merged["piles"].append(pile)
    stale: list[str] = []
    if any(merged.get(key) != parent.get(key) for key in RULE_KEYS):
        stale += _TIED_TO_RULES
    if _pile_counts(merged) != _pile_counts(parent):
        stale.append("mat")
    return {key: value for key, value in merged.items() if key in variant or key not in stale}


def _pile_counts(data: dict[str, Any]) -> list[object]:
    piles = data["piles"] if _pile_names(data) else []
    return [(pile.get("name"), pile.get("count", 1)) for pile in piles if isinstance(pile, dict)]


def _merge(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    merged = dict(under)
    for key, value in over.items():
        both_tables = isinstance(value, dict) and isinstance(under.get(key), dict)
        merged[key] = _merge(under[key], value) if both_tables else value
    return merged
