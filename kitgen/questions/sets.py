"""Make up a sheet's questions: of several kinds, and about different positions."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import cycle, islice

from kitgen import progress
from kitgen.activity.level import Level
from kitgen.errors import BadInput, bad_input
from kitgen.messages import Message, message
from kitgen.puzzle.game import Activity, Form
from kitgen.puzzle.question import KINDS, PICTURED, Kind, Question, QuestionSet
from kitgen.questions.checking import check_question
from kitgen.questions.explorer import Chance, Explorer
from kitgen.questions.kinds import MAKERS, Wish
from kitgen.questions.patterns import ask_pattern

MOST_QUESTIONS = 60
MOST_TRIES = 40  # positions, for one question


def check_game(activity: Activity, field: str) -> None:
    """Refuse a game whose positions cannot all be seen and searched."""
    if activity.rules.kind != "puzzle":
        code = "questions.hidden" if activity.rules.hides_pieces else "questions.too_large"
        raise bad_input(code, field=field, title=activity.game.title)


def explain_no_kind(activity: Activity, kind: Kind) -> Message:
    return message(
        "questions.no_kind",
        field="kind",
        title=activity.game.title,
        kind=kind,
        why=message(f"no_kind.{kind}"),
    )


def _measure_share(questions: Sequence[Question], kind: Kind) -> int:
    """Measure how much of a sheet a kind has. Pictures to choose from take twice the room."""
    return sum(q.asked.kind == kind for q in questions) * (2 if kind in PICTURED else 1)


def _in_order(questions: Iterable[Question]) -> QuestionSet:
    """Put last those with pictures to choose from, since they take a whole row."""
    return tuple(
        sorted(questions, key=lambda q: (q.asked.kind in PICTURED, KINDS.index(q.asked.kind)))
    )


class QuestionWriter:
    """Writes sheets for one game, each with new positions as far as there are any."""

    def __init__(self, explorer: Explorer, seed: str, asked: Iterable[Form] = ()) -> None:
        self._explorer, self._chance = (
            explorer,
            Chance(f"questions:{explorer.activity.name}:{seed}"),
        )
        self._used, self._growths = set(asked), set[str]()
        self._failed: set[tuple[Kind, Level, int]] = set()  # with the way of avoiding that failed

    def write_exactly(
        self, wanted: Mapping[Level, int], field: str | None, kinds: Sequence[Kind] = ()
    ) -> QuestionSet:
        """Write one sheet. Too few is the fault of a request's `field`, or with None, no fault."""
        activity, questions, on_sheet = self._explorer.activity, list[Question](), set[Form]()
        growths: set[str] = set()
        for level, count in wanted.items():
            questions += self._write_level(level, count, kinds or KINDS, on_sheet, growths)
        self._used |= on_sheet
        self._growths |= growths
        written = {question.asked.kind for question in questions}
        for kind in kinds:
            if kind not in written and any(failed[0] == kind for failed in self._failed):
                raise BadInput(explain_no_kind(activity, kind))
        if not questions or (field and len(questions) < sum(wanted.values())):
            title = activity.game.title
            raise bad_input("questions.too_few", field=field, title=title, count=len(questions))
        return tuple(questions)

    def write_for_a_class(self, level: Level, count: int, kinds: Sequence[Kind]) -> QuestionSet:
        """Write a sheet of a lesson's kinds, and of others where the level has too few of those."""
        if not kinds:
            return self.write_exactly({level: count}, "questions")
        # A game has few patterns, so every sheet of a lesson on them may use any.
        on_sheet, growths = set[Form](), set[str]()
        questions = self._write_level(level, count, kinds, on_sheet, growths)
        others = [kind for kind in KINDS if kind not in (*kinds, "pattern")]  # it is another lesson
        questions += self._write_level(level, count - len(questions), others, on_sheet, growths)
        self._used |= on_sheet
        if len(questions) < count:
            title = self._explorer.activity.game.title
            raise bad_input(
                "questions.too_few", field="questions", title=title, count=len(questions)
            )
        return _in_order(questions)

    def _write_level(
        self,
        level: Level,
        count: int,
        kinds: Sequence[Kind],
        on_sheet: set[Form],
        growths: set[str],
    ) -> list[Question]:
        questions = list[Question]()
        # First keep clear of every key and earlier sheet. A tiny game can only shun their moves.
        ways = [self._explorer.dealt | self._used, self._explorer.dealt, set()]
        for way, avoided in enumerate(ways):
            waiting = self._chance.shuffle(k for k in kinds if (k, level, way) not in self._failed)
            while waiting and len(questions) < count:
                progress.poll()
                waiting.sort(key=partial(_measure_share, questions))
                self._explorer.avoided = avoided | on_sheet
                kind = waiting[0]
                if question := self._write(kind, level, on_sheet, growths):
                    questions.append(check_question(self._explorer.activity, question))
                else:
                    waiting.remove(kind)
                    if not any(q.asked.kind == kind for q in questions):
                        self._failed.add((kind, level, way))
        return [*_in_order(questions)]

    def _write(
        self, kind: Kind, level: Level, on_sheet: set[Form], growths: set[str]
    ) -> Question | None:
        explorer = self._explorer
        if kind == "fewest" and not explorer.family.questioning.lengths_vary(explorer.rules):
            return None
        has_four = level != "easy" and kind in ("allowed", "mistake", "best", "pattern")
        for size in (4, 3) if has_four else (3,):
            first = self._chance.below(size)
            # Where the drawn letter cannot be right, as no start is that short, the next one is.
            for answer in islice(
                cycle(range(size)), first, first + (size if kind in ("fewest", "pattern") else 1)
            ):
                wish = Wish(kind, level, answer, size, self._chance)
                if kind == "pattern":
                    if question := ask_pattern(explorer.activity, wish, growths | self._growths):
                        growths.add(question.asked.growth)
                        return question
                elif question := self._search(wish, on_sheet):
                    return question
        return None

    def _search(self, wish: Wish, on_sheet: set[Form]) -> Question | None:
        explorer, (ask, distances) = self._explorer, MAKERS[wish.kind]
        positions = islice(explorer.list_positions(distances(wish), wish.chance), 3 * MOST_TRIES)
        for position in islice(filter(explorer.is_free, positions), MOST_TRIES):
            made = ask(explorer, wish, position)
            if (
                made
                and all(map(explorer.is_free, made.shown))
                and not explorer.clashes(made.question)
            ):
                on_sheet.update(map(explorer.form, made.shown))
                return made.question
        return None
