"""class.json: the pupils, the options, and all that was issued. This is a stored format."""

import json
from collections.abc import Sequence
from typing import Annotated, Any, Final, Literal

from pydantic import BaseModel, ConfigDict, Field

from kitgen.activity.level import Level
from kitgen.activity.schema import DEFAULT_FAMILY
from kitgen.printing.plan import Table, size_variant
from kitgen.puzzle.deal import MOST_SHOWN
from kitgen.puzzle.game import Activity
from kitgen.puzzle.question import MOST_ON_A_SHEET, QuestionSet
from kitgen.puzzle.unit import LessonPlan
from kitgen.roster.needs import PupilDetails, TypeSize
from kitgen.solve.ladders import MOST_RUNGS
from kitgen.storage.files import json_bytes

FORMAT: Final = 3
MAX_GROUP = 40
MAX_SPARES = 1000

Count = Annotated[int, Field(ge=0)]
GroupBy = Literal["auto", "level", "mixed"]


class Stored(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Pupil(PupilDetails):
    """Someone whom a class knows. Their name is as printed, with any "(2)"."""

    id: int = Field(ge=1)  # never changes, and is never given to another
    apart: tuple[int, ...] = ()  # ids, whether or not those pupils are on the list
    on_list: bool = True
    returned: bool = False  # they came back, and the lists since have lacked some of their needs
    school_id: str | None = None
    listed_as: str | None = None  # the school's spelling, by which a corrected name is still known


class Choices(Stored):
    """How pupils are grouped and dealt. The class has the latest, and each round its own."""

    seed: str = "0"
    group_size: int = Field(default=1, ge=1, le=MAX_GROUP)
    level: Level = "easy"
    spares: int = Field(default=0, ge=0, le=MAX_SPARES)
    group_by: GroupBy = "auto"
    same_deal: bool = False
    ladder: int = Field(default=0, ge=0, le=MOST_RUNGS)  # puzzles on a sheet, or 0 for one deal
    questions: int = Field(default=0, ge=0, le=MOST_ON_A_SHEET)  # for each pupil

    def levels_of(self, pupils: Sequence[Pupil]) -> dict[int, Level]:
        return {pupil.id: pupil.level or self.level for pupil in pupils}

    def separates_levels(self, pupils: Sequence[Pupil]) -> bool:
        """See if each table is to have one level. Unless the host says, it is once any are set."""
        if self.group_by == "auto":
            return any(pupil.level for pupil in pupils)
        return self.group_by == "level"


class StoredDeal(Stored):
    """A deal with its key, so that a reprint never depends on what a later solver finds."""

    name: str | None
    level: Level | None
    start: str
    key: tuple[str, ...]
    shortest: bool
    no_peek: bool


class StoredSheet(Stored):
    group: Count = 0
    spare: Count = 0
    ids: list[int] = []
    players: list[str] = []  # their names, as printed
    large_print: bool = False  # where the rest of the round is not
    type_size: TypeSize | None = None  # in place of that, for any other size
    languages: dict[str, str] = {}  # by name, where it is not the round's own
    deal: StoredDeal
    ladder: list[StoredDeal] = []  # the deal is one of these
    questions: list[Count] = []  # each player's, or the spare's, as a place in `question_sets`
    pages: tuple[Count, Count] = (0, 0)  # in records.pdf, counted from 0, the second excluded

    @property
    def deals(self) -> list[StoredDeal]:
        return self.ladder or [self.deal]

    @property
    def variant(self) -> str:
        return (
            "large" if self.large_print else size_variant(self.type_size) if self.type_size else ""
        )

    def table(self, number: int) -> Table:
        """Give whom this sheet is for, in the round of this number."""
        players, readers = tuple(self.players), tuple(self.languages.items())
        return Table(self.deal.name, players, number, self.group, self.spare, self.variant, readers)


class StoredRound(Stored):
    activity: str
    source: dict[str, Any]  # the activity file as it was, with `extends` resolved
    options: dict[str, Any]
    choices: Choices
    pupils: list[Pupil] = Field(min_length=1)  # as they were when it was issued
    in_batch: bool = False  # it was issued with others, so being the latest says little
    lesson: LessonPlan | None = None
    example: StoredDeal
    shown: int = Field(default=MOST_SHOWN, ge=1)  # the most of its moves that were printed
    issues: list[StoredSheet] = Field(min_length=1)
    question_sets: list[QuestionSet] = []  # all that its sheets have had
    # A rebuild replaced these, but they may have been handed out.
    withdrawn: list[StoredSheet] = []
    withdrawn_examples: list[StoredDeal] = []
    superseded: list["StoredRound"] = []  # the round as it was under other rules
    shuffles: Count = 0  # how often its groups were started afresh
    editions: dict[str, str] = {}  # for each reusable part, a digest of all that shapes it
    records: str = ""  # the digests of records.pdf and of kit.json
    kit: str = ""
    variant_records: dict[str, str] = {}  # the digest of each variant's records.pdf

    @property
    def versions(self) -> list["StoredRound"]:
        return [*self.superseded, self]

    @property
    def ids(self) -> list[int]:
        return [pupil.id for pupil in self.pupils]

    def questions_of(self, sheet: StoredSheet) -> dict[int, QuestionSet]:
        """Give the questions of each pupil at a table, which may be none."""
        sets = [self.question_sets[place] for place in sheet.questions] or [()] * len(sheet.ids)
        return dict(zip(sheet.ids, sets, strict=False))

    def has_rules_of(self, activity: Activity) -> bool:
        source = json.loads(activity.source)
        rule_keys = activity.family.file.rule_keys
        families = {each.get("family", DEFAULT_FAMILY) for each in (self.source, source)}
        return len(families) == 1 and all(self.source.get(k) == source.get(k) for k in rule_keys)


RecordVerdict = Literal["won", "unfinished", "illegal"]


class Mark(Stored):
    """What the host has entered for one pupil in one round. Empty is not marked."""

    round: int = Field(ge=1)
    id: int
    absent: bool = False
    solved: Count | None = None
    is_shared: bool = False  # that number counts for all at the table who have none
    hints: Count | None = None  # the table's first counts likewise
    answers: str = Field(default="", pattern="^[A-D-]*$")
    note: str = ""
    verdicts: dict[str, RecordVerdict] = {}  # on the table's records, by deal

    @property
    def shows_play(self) -> bool:
        """See if the round has been played. An absence or a note may be entered ahead."""
        return self.solved is not None or bool(self.answers or self.verdicts)

    @property
    def is_empty(self) -> bool:
        return self == Mark(round=self.round, id=self.id)


class ClassFile(Choices):
    format: Literal[3] = 3
    options: dict[str, Any] = {}  # the print options that the host typed
    pupils: list[Pupil] = []  # everyone who has ever been on the list
    rounds: list[StoredRound] = []
    marks: list[Mark] = []  # by round, and then by id

    @property
    def marked_rounds(self) -> set[int]:
        return {mark.round for mark in self.marks if mark.shows_play}

    def marks_of(self, number: int) -> dict[int, Mark]:
        return {mark.id: mark for mark in self.marks if mark.round == number}

    def round(self, number: int) -> StoredRound | None:
        return self.rounds[number - 1] if number <= len(self.rounds) else None

    @property
    def choices(self) -> Choices:
        return Choices(**{name: getattr(self, name) for name in Choices.model_fields})


def on_list(pupils: Sequence[Pupil]) -> list[Pupil]:
    return [pupil for pupil in pupils if pupil.on_list]


def class_bytes(stored: ClassFile) -> bytes:
    return json_bytes({"format": FORMAT} | stored.model_dump(mode="json"))
