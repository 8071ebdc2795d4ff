"""Give each pupil of a round a set of questions at their own level, unlike their neighbours'."""

from collections import Counter
from collections.abc import Sequence

from kitgen import progress
from kitgen.activity.level import Level
from kitgen.classroom.round import DealtSheet, Round
from kitgen.puzzle.game import Form
from kitgen.puzzle.question import QuestionSet
from kitgen.puzzle.unit import LessonPlan
from kitgen.questions.explorer import Explorer
from kitgen.questions.sets import QuestionWriter
from kitgen.solve.example import taught_positions

# Of each level. Few sets keep the host's reasons to a few pages.
FEWEST_SETS, MOST_SETS = 3, 6


def list_kept_sets(kept: Round | None, count: int, lesson: LessonPlan | None) -> list[QuestionSet]:
    wanted = count, lesson.kinds if lesson else []
    sheets = kept.sheets if kept and (kept.choices.questions, kept.kinds) == wanted else []
    return list(dict.fromkeys(each for sheet in sheets for each in sheet.questions))


def hand_out_questions(issued: Round, kept: Round | None, asked: set[Form], seed: str) -> Round:
    """Add questions to a round's sheets. A pupil keeps the set that they had, if it still fits."""
    activity, count = issued.activity, issued.choices.questions
    deals = list({deal.start: deal for sheet in issued.sheets for deal in sheet.deals}.values())
    explorer = Explorer(activity, deals, taught_positions(activity.rules, [issued.example]), seed)
    writer, levels = QuestionWriter(explorer, seed, asked), issued.choices.levels_of(issued.pupils)
    kept_sets = list_kept_sets(kept, count, issued.lesson)
    sets = [each for each in kept_sets if not any(map(explorer.clashes, each))]
    had = {
        holder: each
        for sheet in (kept.sheets if kept else [])
        for holder, each in zip(_list_holders(sheet), sheet.questions, strict=False)
        if each in sets
    }
    most = min(MOST_SETS, max(FEWEST_SETS, *(len(sheet.ids) for sheet in issued.sheets)))
    sheets, uses = list[DealtSheet](), Counter[QuestionSet]()

    def choose(level: Level, neighbours: Sequence[QuestionSet]) -> QuestionSet:
        alike = [each for each in sets if each[0].asked.level == level]
        if len(alike) >= most:
            return min(alike, key=lambda each: (neighbours.count(each), uses[each]))
        sets.append(writer.write_for_a_class(level, count, issued.kinds))
        return sets[-1]

    for sheet in issued.sheets:
        progress.step("questions", len(sheets), len(issued.sheets))
        wanted = {n: levels.get(n, issued.choices.level) for n in _list_holders(sheet)}
        given = {n: had[n] for n in wanted if n in had and had[n][0].asked.level == wanted[n]}
        next_door = sheets[-1].questions[-1:] if sheets else ()
        for holder, level in wanted.items():
            if holder not in given:
                given[holder] = choose(level, [*given.values()] or next_door)
            uses[given[holder]] += 1
        sheets.append(sheet._replace(questions=tuple(given[holder] for holder in wanted)))
    return issued._replace(sheets=sheets)


def _list_holders(sheet: DealtSheet) -> list[int]:
    """Give a sheet's pupils, or a number for the spare that no pupil has."""
    return sheet.ids or [-sheet.table.spare]
