"""Find an activity, follow `extends`, and report every fault with its file and line."""

import json
import tomllib
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from kitgen.activity.faults import Fault, Faults, attempt, dotted, validate_file
from kitgen.activity.schema import DEFAULT_FAMILY, FORMAT, ActivityFile, StartTable
from kitgen.errors import BadInput, bad_input
from kitgen.families import FAMILIES, load_family
from kitgen.messages import Message, choices, format_message, message
from kitgen.puzzle.family import Family
from kitgen.puzzle.game import GAME_KINDS, Activity, Levels, NamedDeal, Rules
from kitgen.storage.package_data import ASSETS
from kitgen.storage.toml_file import TomlFile, Where, merge_tables, read_toml

MAX_EXTENDS = 8
MAX_FAULTS = 50
LIBRARY, UNITS = ASSETS / "activities", ASSETS / "units"

FIRST_GAME = tomllib.loads((ASSETS / "library.toml").read_text(encoding="utf-8"))["first"]

# These describe one set of rules, and would be false of a variant that changes them.
_TIED_TO_RULES = ("deals", "example", "levels", "odds", "tips")


class LoadResult(NamedTuple):
    """An activity with its faults. A faulty one is fit only for finding more faults."""

    activity: Activity | None
    faults: tuple[Fault, ...]
    files: tuple[TomlFile, ...]  # the file itself, then those it extends
    data: dict[str, Any]
    family: Family

    def locate_faults(self, faults: Iterable[Fault]) -> list[Message]:
        """Give each fault's problem its file and line, in the order of the file."""
        found = {(*self._locate(f.where), format_message(f.problem)): f.problem for f in faults}
        problems = [replace(found[at], file=at[0], line=at[1]) for at in sorted(found)]
        if len(problems) > MAX_FAULTS:
            problems[MAX_FAULTS:] = [message("activity.more", count=len(problems) - MAX_FAULTS)]
        return problems

    def _locate(self, where: Where) -> tuple[str, int]:
        """Blame the file that states most of the path; a variant before its parent."""
        found, path_in = [], self.family.file.path_in_variant
        for file in self.files:
            own_path = path_in(file.data, self.data, where) if len(self.files) > 1 else where
            found.append((file.name, *file.line_of(own_path)))
        # Most lists replace their parent's whole, so what the parent has inside does not count.
        merged = [(key,) for key in self.family.file.merged_lists]
        items = (n for n, step in enumerate(where) if type(step) is int and where[:n] not in merged)
        most = next(items, len(where))
        name, line, _ = max(found, key=lambda place: min(place[2], most))
        return name, line


def library() -> list[str]:
    return sorted(path.stem for path in LIBRARY.glob("*.toml"))


def unit_names() -> list[str]:
    return sorted(path.stem for path in UNITS.glob("*.toml"))


def holds_lessons(file: TomlFile) -> bool:
    return not file.data.keys().isdisjoint(("lessons", "lesson"))


def locate(activity: str | Path) -> Path:
    if isinstance(activity, str) and activity in library():
        return LIBRARY / f"{activity}.toml"
    path = Path(activity)
    if path.suffix.lower() == ".toml":
        return path
    if activity in unit_names():
        raise bad_input("unit.is_no_game", field="activity", name=activity)
    code = "activity.no_suffix" if Path(f"{activity}.toml").is_file() else "activity.unknown"
    known = choices(activity, [*library(), *unit_names()])
    raise bad_input(code, field="activity", name=str(activity), choices=known)


def load(activity: str | Path) -> Activity:
    loaded = load_with_faults(activity)
    if loaded.faults or not loaded.activity:
        raise BadInput(*loaded.locate_faults(loaded.faults))
    return loaded.activity


def load_with_faults(activity: str | Path) -> LoadResult:
    path = locate(activity)
    files = _read_with_parents(path)
    if holds_lessons(files[0]):
        raise bad_input("unit.is_no_game", field="activity", name=str(activity))
    data, family = files[-1].data, _family_of(files)
    for file in reversed(files[:-1]):
        data = _extend(family, data, file.data)
    # A file named "...toml" must not become a folder named "..".
    found, faults = _interpret(path.stem.strip(". ") or "activity", family, data)
    return LoadResult(found, tuple(faults), tuple(files), data, family)


def restore(name: str, data: dict[str, Any]) -> Activity:
    """Bring back an activity from its `source`."""
    family = load_family(data.get("family", DEFAULT_FAMILY))
    activity, faults = _interpret(name, family, data)
    if faults or not activity:
        raise bad_input("activity.faulty_copy", name=name, cause=faults[0].problem)
    return activity


def _interpret(name: str, family: Family, data: dict[str, Any]) -> tuple[Activity | None, Faults]:
    file, faults = validate_file(family.file.model, data)
    source = json.dumps(data, sort_keys=True, default=str)
    later: Faults = []
    activity = resolve_activity(name, file, family, source, later) if file else None
    # What follows from a wild guess is no fault of the author's.
    doubtful = {part for fault in faults if fault.guessed for part in _parts_named(fault)}
    return activity, faults + [fault for fault in later if not doubtful & _parts_named(fault)]


def _parts_named(fault: Fault) -> set[Where]:
    """Give the table that a fault is in, and its own key."""
    keys = tuple(step for step in fault.where if isinstance(step, str))
    return {fault.where[:2], keys[-1:]}


def _read_with_parents(path: Path) -> list[TomlFile]:
    folder = path.parent.resolve()
    files = [read_file(path)]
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
        files.append(read_file(path))
    return files


def read_file(path: Path) -> TomlFile:
    file = read_toml(path)
    version = file.data.get("format")
    if type(version) is int and version > FORMAT:
        line, _ = file.line_of(("format",))
        raise bad_input("file.newer", file=path, line=line, found=version, known=FORMAT)
    return file


def _family_of(files: list[TomlFile]) -> Family:
    """Load the family that the first ancestor names. A variant cannot change it."""
    name = files[-1].data.get("family", DEFAULT_FAMILY)
    for file in reversed(files):
        stated = file.data.get("family", name)
        known = list(FAMILIES) if file is files[-1] else [name]
        if stated not in known:
            line, _ = file.line_of(("family",))
            facts = {"name": "family", "value": stated, "fix": choices(stated, known)}
            raise BadInput(Message("value.wrong", facts, file=file.name, line=line))
    return load_family(name)


def _extend(family: Family, parent: dict[str, Any], variant: dict[str, Any]) -> dict[str, Any]:
    """Lay a variant over its parent: tables merge, and the rest replaces."""
    levels = parent.get("levels")
    if "levels" in variant and isinstance(levels, dict):
        parent = parent | {"levels": levels.get("for_variants", levels)}
    # A parent's translations are of its own words, which a variant may have changed.
    inherited = {key: parent[key] for key in parent if key not in ("format", "translations")}
    merged = merge_tables(inherited, variant)
    del merged["extends"]
    if "example" in variant:
        merged["example"] = variant["example"]
    merged = family.file.finish_variant(parent, variant, merged)
    if any(merged.get(key) != parent.get(key) for key in family.file.rule_keys):
        stale = set(_TIED_TO_RULES) - variant.keys()
        merged = {key: value for key, value in merged.items() if key not in stale}
    return merged


def resolve_activity(
    name: str, file: ActivityFile, family: Family, source: str, faults: Faults
) -> Activity | None:
    if not (game := family.file.resolve_game(file, family, faults)):
        return None
    deals: list[NamedDeal] = []
    for index, deal in enumerate(file.deals):
        if deal.name in (earlier.name for earlier in deals):
            problem = message("activity.same_deal_name", name=deal.name)
            faults.append(Fault(("deals", index, "name"), problem))
        deals.append(_read_start(game.rules, deal.name, deal, ("deals", index), faults))
    example = None
    if file.example:
        example = _read_start(game.rules, "example", file.example, ("example",), faults)
    if file.odds and file.odds.solved + file.odds.unknown > file.odds.deals:
        faults.append(Fault(("odds",), message("activity.odds_over")))
    return Activity(
        name=name,
        game=game,
        related=tuple(file.related),
        levels=_read_levels(file, faults),
        odds=file.odds,
        deals=tuple(deals),
        example=example,
        guide=file.guide,
        source=source,
    )


def _read_levels(file: ActivityFile, faults: Faults) -> Levels | None:
    if not (table := file.levels):
        return None
    bands = tuple((low, high) for low, high in (table.easy, table.medium, table.hard))
    ordered = sorted(bands)
    if ordered[0][1] >= ordered[1][0] or ordered[1][1] >= ordered[2][0]:
        faults.append(Fault(("levels",), message("activity.levels_overlap")))
    return Levels(table.by, bands, table.games)


def _read_start(
    rules: Rules, name: str, table: StartTable, where: Where, faults: Faults
) -> NamedDeal:
    if (table.layout is None) == (table.number is None):
        faults.append(Fault(where, message("activity.layout_or_number", name=dotted(where))))
    layout, lines, notation = table.layout, table.key, rules.family.notation
    start = key = None
    if layout is not None:
        start = attempt((*where, "layout"), faults, lambda: notation.parse_layout(rules, layout))
    if lines is not None:
        moves = [
            attempt((*where, "key", item), faults, partial(notation.parse_move, rules, line))
            for item, line in enumerate(lines)
        ]
        key = None if None in moves else tuple(moves)
    return NamedDeal(name, start, table.number, key)


def place_in_library(activity: Activity) -> tuple[bool, int, tuple[int, ...]]:
    """Order games for a list: the one to try first, then kind by kind, from the youngest's."""
    game = activity.game
    return activity.name != FIRST_GAME, GAME_KINDS.index(game.rules.kind), game.ages[:1]
