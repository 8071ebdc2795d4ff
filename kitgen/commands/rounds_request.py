"""What a host asks of a class, and the rounds that are then to be written."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from kitgen.activity.level import Level
from kitgen.classroom.class_file import (
    MAX_GROUP,
    MAX_SPARES,
    Choices,
    ClassFile,
    GroupBy,
    Mark,
    Pupil,
)
from kitgen.commands.roster import RosterRequest
from kitgen.errors import bad_input, check_number
from kitgen.library.units import Unit
from kitgen.messages import FieldName
from kitgen.printing.plan import MAX_SEATS, Origin
from kitgen.puzzle.question import MOST_ON_A_SHEET
from kitgen.puzzle.unit import LessonPlan
from kitgen.solve.ladders import FEWEST_RUNGS, MOST_RUNGS

MAX_WEEKS = 52


class RoundsRequest(NamedTuple):
    """What the host asked for. None leaves a choice as the class remembers it."""

    activity: str  # a game or a unit
    out: Path
    roster: RosterRequest | None = None
    players: int | None = None
    pupils: Sequence[Pupil] | None = None  # in place of either of those
    marks: Sequence[Mark] | None = None  # in place of all that the class has
    replace_pupils: bool = False
    accept_doubts: bool = False
    group_size: int | None = None
    group_by: GroupBy | None = None
    same_deal: bool | None = None
    ladder: int | None = None
    questions: int | None = None
    level: Level | None = None
    spares: int | None = None
    seed: str | None = None
    next: bool = False
    weeks: int | None = None
    from_round: int | None = None
    regroup: bool = False
    take_suggestions: bool = False
    options: Mapping[str, Any] = {}  # the print options that were given
    use_settings: bool = False
    origin: Origin = Origin.COMMAND

    @property
    def choices(self) -> dict[str, Any]:
        asked = {name: getattr(self, name) for name in Choices.model_fields}
        return {name: value for name, value in asked.items() if value is not None}

    @property
    def gives_pupils(self) -> bool:
        return bool(self.roster or self.players or self.pupils)

    @property
    def adds_rounds(self) -> bool:
        return bool(self.next or self.weeks)


class RoundToWrite(NamedTuple):
    number: int
    game: str | None  # as `load` takes it, or None where the round keeps its own
    lesson: LessonPlan | None = None  # as its unit's file now has it


def check_request(request: RoundsRequest) -> None:
    check_number("players", request.players, 1, MAX_SEATS)
    check_number("group_size", request.group_size, 1, MAX_GROUP)
    check_number("spares", request.spares, 0, MAX_SPARES)
    check_number("ladder", request.ladder or None, FEWEST_RUNGS, MOST_RUNGS)
    check_number("questions", request.questions, 0, MOST_ON_A_SHEET)
    check_number("weeks", request.weeks, 1, MAX_WEEKS)
    if request.roster and request.players:
        raise bad_input("class.roster_and_players", field="players")
    if request.from_round is not None and request.adds_rounds:
        adding = FieldName("weeks" if request.weeks else "next")
        raise bad_input("class.changing_and_adding", field="from_round", adding=adding)


def choose_rounds(
    stored: ClassFile, request: RoundsRequest, unit: Unit | None
) -> list[RoundToWrite]:
    name, last = Path(request.activity).stem, len(stored.rounds)
    lessons = {
        number: past.lesson.number
        for number, past in enumerate(stored.rounds, start=1)
        if past.lesson and past.lesson.unit == name
    }
    names_rounds = request.from_round is not None or (request.take_suggestions and last)
    if not request.adds_rounds and (names_rounds or (unit and lessons)):
        numbers = _choose_to_rewrite(stored, request, lessons)
        return [_find_source(stored, n, request.activity, unit, lessons.get(n)) for n in numbers]
    if unit:
        return _list_new_lessons(unit, lessons[max(lessons)] if lessons else 0, last, request.weeks)
    first = last + 1 if request.adds_rounds or not last else last
    return [RoundToWrite(n, request.activity) for n in range(first, first + (request.weeks or 1))]


def _choose_to_rewrite(
    stored: ClassFile, request: RoundsRequest, lessons: Mapping[int, int]
) -> range:
    """`lessons` has, for each round that is of the unit named, its lesson's number."""
    name, last = Path(request.activity).stem, len(stored.rounds)
    if not last:
        raise bad_input("class.no_file", field="from_round", folder=request.out)
    check_number("from_round", request.from_round, 1, last)
    if not lessons and name not in (games := [past.activity for past in stored.rounds]):
        raise bad_input("class.not_its_game", field="activity", name=name, game=games[-1])
    unmarked = max(stored.marked_rounds, default=0) + 1
    if request.from_round or request.take_suggestions:
        return range(request.from_round or unmarked, last + 1)
    opening = max((number for number, lesson in lessons.items() if lesson == 1), default=1)
    return range(min(max(opening, unmarked), max(lessons)), max(lessons) + 1)


def _find_source(
    stored: ClassFile, number: int, named: str, unit: Unit | None, lesson: int | None
) -> RoundToWrite:
    """Take a round from the game or the unit that is named, if it came from that."""
    if unit and lesson and lesson <= len(unit.games):
        return RoundToWrite(number, unit.games[lesson - 1], unit.lessons[lesson - 1])
    is_named = not unit and stored.rounds[number - 1].activity == Path(named).stem
    return RoundToWrite(number, named if is_named else None)


def _list_new_lessons(unit: Unit, done: int, last: int, count: int | None) -> list[RoundToWrite]:
    """Give the lessons that follow those `done`. A unit that is finished starts again."""
    left = list(zip(unit.games, unit.lessons, strict=True))[done if done < len(unit.games) else 0 :]
    if count and count > len(left):
        raise bad_input("unit.too_few_left", field="weeks", name=unit.name, left=len(left))
    return [RoundToWrite(number, *each) for number, each in enumerate(left[:count], start=last + 1)]
