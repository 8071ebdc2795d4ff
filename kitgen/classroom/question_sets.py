"""Give each pupil of a round a set of questions at their own level, unlike their neighbours'."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

from kitgen import progress
from kitgen.activity.level import Level
from kitgen.classroom.round import DealtSheet, Round
from kitgen.puzzle.game import Form
from kitgen.puzzle.question import QuestionSet, read_layout
from kitgen.questions.explorer import Explorer
from kitgen.questions.sets import QuestionWriter

# Of each level. Few sets keep the host's reasons to a few pages.
FEWEST_SETS, MOST_SETS = 3, 6


def list_kept_sets(kept: Round | None, count: int) -> list[QuestionSet]:
    sheets = kept.sheets if kept and kept.choices.questions == count else []
    return list(dict.fromkeys(each for sheet in sheets for each in sheet.questions))


def list_asked_positions(issued: Round, sets: Sequence[QuestionSet]) -> Iterator[Form]:
    """Give the positions that questions move from, through which no new deal's key may pass."""
    rules = issued.activity.rules
    for question in (question for each in sets for question in each):
        yield rules.family.referee.canonical_form(rules, read_layout(rules, question.asked.layout))


def hand_out_questions(issued: Round, kept: Round | None, taught: set[Form], seed: str) -> Round:
    """Add questions to a round's sheets. A pupil keeps the set that they had, if it still suits."""
    count, levels = issued.choices.questions, issued.choices.levels_of(issued.pupils)
    sets, uses = list_kept_sets(kept, count), Counter[QuestionSet]()
    had = {
        holder: each
        for sheet in (kept.sheets if kept and sets else [])
        for holder, each in zip(_list_holders(sheet), sheet.questions, strict=True)
    }
    most = min(MOST_SETS, max(FEWEST_SETS, *(len(sheet.ids) for sheet in issued.sheets)))

    @cache
    def start_writer() -> QuestionWriter:
        deals = list({id(deal): deal for s in issued.sheets for deal in s.deals}.values())
        return QuestionWriter(Explorer(issued.activity, deals, taught, seed), seed)

    def choose(level: Level, neighbours: Sequence[QuestionSet]) -> QuestionSet:
        alike = [each for each in sets if each[0].asked.level == level]
        if len(alike) >= most:
            return min(alike, key=lambda each: (neighbours.count(each), uses[each]))
        sets.append(start_writer().write_exactly({level: count}, "questions"))
        return sets[-1]

    sheets: list[DealtSheet] = []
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
