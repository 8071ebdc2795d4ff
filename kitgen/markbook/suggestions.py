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


def list_latest_scores(level: Level, results: Sequence[Result]) -> dict[int, Score]:
    """Give the last two scores by round, or none unless both are of work at this level."""
    latest = [result for result in results if result.score][-2:]
    scores = {each.round: each.score for each in latest if each.score and each.level == level}
    return scores if len(scores) == 2 else {}


def are_mostly_wrong(scores: Mapping[int, Score]) -> bool:
    return bool(scores) and all(score.share < HALF for score in scores.values())


def _suggest(level: Level, results: Sequence[Result]) -> Suggestion | None:
    scores, place = list_latest_scores(level, results), LEVELS.index(level)
    if scores and all(s.share >= NEARLY_ALL for s in scores.values()) and level != LEVELS[-1]:
        return Suggestion(LEVELS[place + 1], True, scores)
    if are_mostly_wrong(scores) and level != LEVELS[0]:
        return Suggestion(LEVELS[place - 1], False, scores)
    return None
