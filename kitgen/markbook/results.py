"""Work out what the marks come to, for each pupil and round. No stored key is replayed for this."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from kitgen.activity.level import Level
from kitgen.classroom.class_file import ClassFile, Mark, StoredRound, StoredSheet
from kitgen.puzzle.question import LETTERS, Kind, Question, QuestionSet

NO_TICK = "-"


class Tick(NamedTuple):
    question: Question
    letter: str

    @property
    def is_right(self) -> bool:
        return self.letter == self.question.letter

    @property
    def belief(self) -> str:
        """Give what a wrong tick suggests, if anything."""
        return dict(zip(LETTERS, self.question.beliefs, strict=False)).get(self.letter, "")


class Score(NamedTuple):
    right: int
    of: int

    @property
    def share(self) -> float:
        return self.right / self.of


class Result(NamedTuple):
    """One pupil's marked round."""

    round: int
    level: Level  # of the work that its `score` is of
    absent: bool
    solved: int | None
    of: int
    ticks: Sequence[Tick]  # one for each question, or none if those are not marked
    asked: int
    hints: int | None = None
    is_partly_checked: bool = False  # `solved` rests on verdicts, and some puzzles have none

    @property
    def right(self) -> int | None:
        return sum(tick.is_right for tick in self.ticks) if self.ticks else None

    @property
    def score(self) -> Score | None:
        """Give the pupil's own answers, or failing those, their table's puzzles."""
        if self.right is not None:
            return Score(self.right, self.asked)
        is_known = self.solved is not None and not self.is_partly_checked
        return Score(self.solved or 0, self.of) if is_known else None


def list_results(stored: ClassFile) -> dict[int, list[Result]]:
    """Give each pupil's results by their id, from the earliest."""
    by_round, results = defaultdict[int, dict[int, Mark]](dict), defaultdict(list)
    for mark in stored.marks:
        by_round[mark.round][mark.id] = mark
    for number, marks in sorted(by_round.items()):
        past = stored.rounds[number - 1]
        for sheet in past.issues:
            for pupil, result in _list_table(number, past, sheet, marks):
                results[pupil].append(result)
    return dict(results)


def find_shared(sheet: StoredSheet, marks: Mapping[int, Mark]) -> Mark | None:
    """Find the mark whose number solved counts for the whole table."""
    return next((marks[n] for n in sheet.ids if n in marks and marks[n].is_shared), None)


def _list_table(
    number: int, past: StoredRound, sheet: StoredSheet, marks: Mapping[int, Mark]
) -> Iterator[tuple[int, Result]]:
    own_marks = [marks[pupil] for pupil in sheet.ids if pupil in marks]
    hints = next((mark.hints for mark in own_marks if mark.hints is not None), None)
    verdicts = {deal: verdict for mark in own_marks for deal, verdict in mark.verdicts.items()}
    shared, puzzles = find_shared(sheet, marks), len(sheet.deals)
    solved = shared.solved if shared else [*verdicts.values()].count("won") if verdicts else None
    for pupil, questions in past.questions_of(sheet).items():
        mark = marks.get(pupil) or Mark(round=number, id=pupil)
        if not (mark.absent or mark.shows_play or solved is not None):
            continue
        result = Result(
            round=number,
            level=questions[0].asked.level if mark.answers else sheet.deal.level or "easy",
            absent=mark.absent,
            solved=solved if mark.solved is None else mark.solved,
            of=puzzles,
            ticks=_list_ticks(questions, mark.answers),
            asked=len(questions),
            hints=hints if mark.hints is None else mark.hints,
            is_partly_checked=not shared and mark.solved is None and len(verdicts) < puzzles,
        )
        yield pupil, result._replace(solved=None, hints=None) if mark.absent else result


def _list_ticks(questions: QuestionSet, letters: str) -> list[Tick]:
    return [*map(Tick, questions, letters.ljust(len(questions), NO_TICK))] if letters else []


def score_kinds(results: Sequence[Result]) -> dict[Kind, Score]:
    """Score each kind of question that was marked, from the best."""
    ticks = [tick for result in results for tick in result.ticks]
    asked = Counter(tick.question.asked.kind for tick in ticks)
    right = Counter(tick.question.asked.kind for tick in ticks if tick.is_right)
    scores = {kind: Score(right[kind], count) for kind, count in asked.items()}
    return dict(sorted(scores.items(), key=lambda item: (-item[1].share, item[0])))
