"""Suggest a level for a pupil, where two marked rounds running agree."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kitgen.activity.level import LEVELS, Level
from kitgen.classroom.class_file import ClassFile, on_list
from kitgen.markbook.results import Result, Score

NEARLY_ALL, HALF = 0.8, 0.5


class Suggestion(NamedTuple):
    level: Level
    is_up: bool
    scores: Mapping[int, Score]  # by round: the reason for it


def suggest_levels(
    stored: ClassFile, results: Mapping[int, Sequence[Result]]
) -> dict[int, Suggestion]:
    levels = stored.levels_of(on_list(stored.pupils))
    found = {pupil: _suggest(level, results.get(pupil, ())) for pupil, level in levels.items()}
    return {pupil: suggestion for pupil, suggestion in found.items() if suggestion}


def _suggest(level: Level, results: Sequence[Result]) -> Suggestion | None:
    latest = [result for result in results if result.score][-2:]
    # Work at another level says nothing of this one, so a move is never suggested twice.
    scores = {each.round: each.score for each in latest if each.score and each.level == level}
    shares, place = [score.share for score in scores.values()], LEVELS.index(level)
    if len(shares) == 2 and min(shares) >= NEARLY_ALL and level != LEVELS[-1]:
        return Suggestion(LEVELS[place + 1], True, scores)
    if len(shares) == 2 and max(shares) < HALF and level != LEVELS[0]:
        return Suggestion(LEVELS[place - 1], False, scores)
    return None
