"""All that a class's reports say, worked out from its marks."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from kitgen.activity.level import Level
from kitgen.activity.look import Look
from kitgen.classroom.class_file import ClassFile, Pupil, on_list
from kitgen.classroom.round import restore_activity
from kitgen.markbook.results import Result, list_results
from kitgen.markbook.suggestions import Suggestion, suggest_levels
from kitgen.messages import Message, message
from kitgen.printing.options import PrintOptions
from kitgen.puzzle.game import Game
from kitgen.puzzle.translated import language_for
from kitgen.puzzle.unit import LessonPlan
from kitgen.wording.language import Language


class MarkedRound(NamedTuple):
    game: Game
    lesson: LessonPlan | None

    def game_title(self, language: Language) -> str:
        return language_for(language.code, self.game).translate(self.game.title)

    def title(self, language: Language) -> str:
        return language.translate(self.lesson.title) if self.lesson else self.game_title(language)


class PupilReport(NamedTuple):
    pupil: Pupil
    level: Level
    results: Sequence[Result]
    suggestion: Suggestion | None

    @property
    def attended(self) -> list[Result]:
        return [result for result in self.results if not result.absent]

    @property
    def json(self) -> dict[str, Any]:
        names = "round", "absent", "solved", "of", "right", "asked", "hints"
        return {
            "id": self.pupil.id,
            "name": self.pupil.name,
            "level": self.level,
            "suggested": self.suggestion and self.suggestion.level,
            "rounds": [{name: getattr(each, name) for name in names} for each in self.results],
        }


class Mistake(NamedTuple):
    belief: str
    ticks: int
    pupils: int


class Report(NamedTuple):
    pupils: Sequence[PupilReport]  # those on the list, in its order
    rounds: Mapping[int, MarkedRound]
    options: PrintOptions

    @property
    def json(self) -> dict[str, Any]:
        return {"pupils": [each.json for each in self.pupils]}

    @property
    def look(self) -> Look:
        return self.rounds[max(self.rounds)].game.look if self.rounds else Look()

    @property
    def commonest_mistake(self) -> Mistake | None:
        made = [
            (tick.belief, each.pupil.id)
            for each in self.pupils
            for result in each.results
            for tick in result.ticks
            if tick.belief
        ]
        for belief, ticks in Counter(belief for belief, _ in made).most_common(1):
            return Mistake(belief, ticks, len({each for each in made if each[0] == belief}))
        return None

    @property
    def advice(self) -> dict[int, Message]:
        """Give each suggestion with its reason, by the pupil's id."""
        return {p.pupil.id: _explain(p.pupil, p.suggestion) for p in self.pupils if p.suggestion}

    def unit_title(self, language: Language) -> str | None:
        """Name the unit, if every marked round is of one."""
        titles = {r.lesson.unit_title if r.lesson else None for r in self.rounds.values()}
        only = titles.pop() if len(titles) == 1 else None
        return only and language.translate(only)


def make_report(stored: ClassFile, options: PrintOptions) -> Report:
    results, listed = list_results(stored), on_list(stored.pupils)
    suggestions, levels = suggest_levels(stored, results), stored.levels_of(listed)
    pupils = [
        PupilReport(each, levels[each.id], results.get(each.id, []), suggestions.get(each.id))
        for each in listed
    ]
    numbers = sorted({result.round for own in results.values() for result in own})
    marked = {number: stored.rounds[number - 1] for number in numbers}
    rounds = {
        n: MarkedRound(restore_activity(past).game, past.lesson) for n, past in marked.items()
    }
    return Report(pupils, rounds, options)


def _explain(pupil: Pupil, suggestion: Suggestion) -> Message:
    scores = [
        message("report.score", number=number, right=score.right, of=score.of)
        for number, score in suggestion.scores.items()
    ]
    code = "report.up" if suggestion.is_up else "report.down"
    return message(code, name=pupil.name, level=suggestion.level, scores=scores)
