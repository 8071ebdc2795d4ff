"""A unit's file, which lists lessons, and one lesson as a class stores it."""

from typing import Annotated, Literal

from pydantic import Field

from kitgen.activity.level import Level
from kitgen.activity.schema import Layout, Range, Sentence, Title, TomlTable
from kitgen.puzzle.question import MOST_ON_A_SHEET, Kind

MOST_LESSONS = 52
Minutes = Annotated[int, Field(ge=0, le=120)]
Aim = Literal["fluency", "reasoning", "problem-solving"]  # of England's maths curriculum


class Prompt(TomlTable):
    question: Sentence
    listen: Sentence | None = None  # what a good answer has in it


class Starter(Prompt):
    layout: Layout | None = None  # for the slides to picture, and the plan to solve


class Timings(TomlTable):
    rules: Minutes = 8
    starter: Minutes = 5
    play: Minutes = 20
    questions: Minutes = 7
    closing: Minutes = 5


class LessonTable(TomlTable):
    title: Title
    game: str
    ladder: int = Field(0, ge=0)
    questions: int = Field(0, ge=0, le=MOST_ON_A_SHEET)
    kinds: list[Kind] = Field([], max_length=7)
    aim: Sentence | None = None
    today: Sentence | None = None  # the aim in a pupil's words
    bring: Sentence | None = None
    minutes: Timings = Field(default_factory=dict, validate_default=True)
    starter: Starter | None = None
    play: Sentence | None = None
    task: list[Sentence] = Field([], max_length=4)  # the steps of that, in a pupil's words
    alone: Sentence | None = None  # on the questions
    ask: list[Prompt] = Field([], max_length=4)
    mistakes: list[Sentence] = Field([], max_length=3)
    help: Sentence | None = None
    stretch: Sentence | None = None
    closing: list[Prompt] = Field([], max_length=2)
    england: list[Aim] = Field([], max_length=3)
    practices: list[Annotated[int, Field(ge=1, le=8)]] = Field([], max_length=8)

    @property
    def pupils_words(self) -> list[str]:
        """Give the words that pupils see, on the slides and on their slips."""
        prompts = [prompt.question for prompt in (self.starter, *self.closing) if prompt]
        return [*filter(None, (self.title, self.today)), *self.task, *prompts]


class UnitFile(TomlTable):
    format: Literal[1]
    title: Title
    ages: Range | None = None
    level: Level | None = None  # these two start a new class, unless the host gives others
    group_size: int | None = Field(None, ge=1, le=8)
    provenance: Sentence | None = None
    lessons: list[LessonTable] = Field(min_length=1, max_length=MOST_LESSONS)


class LessonPlan(LessonTable):
    """A lesson with its place in its unit. A class keeps a copy, so this is a stored format."""

    unit: str  # its name
    unit_title: str
    number: int
    of: int
    is_new_game: bool
    provenance: str | None = None
