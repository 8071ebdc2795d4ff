"""Find a unit, and load it with its lessons' games."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from kitgen.activity.faults import Fault, Faults, attempt, validate_file
from kitgen.errors import BadInput
from kitgen.library.load import UNITS, holds_lessons, library, load, read_file, unit_names
from kitgen.messages import Message, format_message, message
from kitgen.puzzle.question import read_layout
from kitgen.puzzle.unit import LessonPlan, LessonTable, UnitFile
from kitgen.solve.ladders import FEWEST_RUNGS, MOST_RUNGS
from kitgen.storage.toml_file import TomlFile, read_toml
from kitgen.wording.captions import range_words


class Unit(NamedTuple):
    name: str
    file: UnitFile
    games: list[str]  # each lesson's, as `load` takes it
    source: TomlFile

    @property
    def choices(self) -> dict[str, object]:
        """Give any choices with which the unit starts a class."""
        return self.file.model_dump(include={"level", "group_size"}, exclude_none=True)

    @property
    def settings(self) -> dict[str, object]:
        """Give what the maker's controls are set to for it."""
        return self.choices | {"weeks": len(self.games)}

    @property
    def lessons(self) -> list[LessonPlan]:
        file = self.file
        return [
            LessonPlan(
                **dict(lesson),
                unit=self.name,
                unit_title=file.title,
                provenance=file.provenance,
                number=place + 1,
                of=len(file.lessons),
                is_new_game=self.games[place] not in self.games[:place],
            )
            for place, lesson in enumerate(file.lessons)
        ]


def is_unit(name: str) -> bool:
    if name.lower().endswith(".toml"):
        with suppress(BadInput):  # loading it as a game will give the fault
            return holds_lessons(read_toml(Path(name)))
    return name in unit_names()


def locate_unit(name: str) -> Path:
    return UNITS / f"{name}.toml" if name in unit_names() else Path(name)


def load_unit(name: str) -> Unit:
    path = locate_unit(name)
    source = read_file(path)
    file, faults = validate_file(UnitFile, source.data)
    games = []
    for place, lesson in enumerate(file.lessons if file else ()):
        is_file = lesson.game.lower().endswith(".toml") and lesson.game not in library()
        games.append(str(path.parent / lesson.game) if is_file else lesson.game)
        _check_lesson(place, lesson, games[-1], faults)
    if faults or not file:
        raise BadInput(*locate_faults(source, faults))
    return Unit(path.stem, file, games, source)


def locate_faults(source: TomlFile, faults: Faults) -> Iterator[Message]:
    for fault in sorted(faults, key=lambda fault: source.line_of(fault.where)):
        line, _ = source.line_of(fault.where)
        yield replace(fault.problem, file=source.name, line=line, field=None)


def _check_lesson(place: int, lesson: LessonTable, game: str, faults: Faults) -> None:
    where = "lessons", place
    if lesson.ladder and not FEWEST_RUNGS <= lesson.ladder <= MOST_RUNGS:
        problem = message("unit.ladder", least=FEWEST_RUNGS, most=MOST_RUNGS)
        faults.append(Fault((*where, "ladder"), problem))
    if lesson.kinds and not lesson.questions:
        faults.append(Fault((*where, "kinds"), message("unit.kinds_alone")))
    if not (activity := attempt((*where, "game"), faults, lambda: load(game))):
        return
    for key in "ladder", "questions":
        if getattr(lesson, key) and activity.rules.kind != "puzzle":
            problem = message("unit.no_puzzle", name=key, title=activity.game.title)
            faults.append(Fault((*where, key), problem))
    if lesson.starter and (layout := lesson.starter.layout):
        attempt((*where, "starter", "layout"), faults, lambda: read_layout(activity.rules, layout))


def list_units() -> list[Unit]:
    """Load the built-in units, from the youngest's."""
    return sorted(map(load_unit, unit_names()), key=lambda unit: unit.file.ages or [])


def describe_unit(unit: Unit) -> str:
    ages, count = range_words(tuple(unit.file.ages or ())), len(unit.games)
    return format_message(message("unit.facts", ages=ages, count=count, title=unit.file.title))
