"""A sheet declares itself once, with how tables share it. A plan lists a kit's parts of each."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from kitgen.art.style import Style, players_style
from kitgen.document.sections import BlankBacks, Bundle, Document, Section
from kitgen.printing.options import PrintOptions
from kitgen.printing.plan import (
    Origin,
    PrintItem,
    Sides,
    Table,
    joined_variant,
    variant_name,
    variant_options,
)
from kitgen.puzzle.deal import Deal, Ladder, Lesson
from kitgen.puzzle.game import Activity, OwnGame, View
from kitgen.puzzle.question import Asked, QuestionSet
from kitgen.puzzle.unit import LessonPlan
from kitgen.wording.language import Language

Given = TypeVar("Given")


class Occasion(NamedTuple):
    """What a kit is for, which decides its parts."""

    tables: tuple[Table, ...]
    options: PrintOptions
    hides_pieces: bool = False
    same_deal: bool = False
    origin: Origin = Origin.COMMAND
    with_key: bool = True
    askers: tuple[Table, ...] = ()  # one for each pupil who has questions
    is_a_lesson: bool = False

    @property
    def is_a_class(self) -> bool:
        return bool(self.tables[0].round)

    @property
    def hosts_options(self) -> PrintOptions:
        """Leave a site's pages for the host ungathered, since it offers the key apart."""
        return replace(self.options, one_pdf=False) if self.origin is Origin.SITE else self.options


class Edition(NamedTuple):
    """All that can shape a sheet that a class keeps from round to round."""

    source: Mapping[str, Any]  # the activity file, without its translations
    example: list[object]
    shaping: Mapping[str, object]  # the options that do
    options: PrintOptions
    wording: list[object]


class Reuse(NamedTuple):
    # What a later round may be short of: a table's copy, a reader's, or a numbered set.
    counted_by: Literal["tables", "readers", "sets"]
    # Rounds for which this gives the same can share the paper. Classes store a digest of it.
    shaped_by: Callable[[Edition], list[object]]


@dataclass(frozen=True, eq=False)
class Sheet(Generic[Given]):
    """A kind of PDF. Its `name` is its file's, and its key under [sheet] and [part]."""

    name: str
    write: Callable[[Given], Document | Bundle]
    # From one part for all of a kit's tables, to those that they need. The ways are below.
    share_out: Callable[["Part"], Iterable["Part"]] = lambda whole: [whole]
    is_wanted: Callable[[Occasion], bool] = lambda occasion: True
    # Only a sheet for the host is given ForHost, which has the keys. The rest get ForPlayers.
    audience: Literal["players", "host", "screen"] = "host"
    is_handed_round: bool = False  # its pages part company, so no other may be on a back
    is_cut_out: bool = False  # at true size
    reaches_players: bool = False  # though it is the host's, so it is set as theirs are
    least_type: float = 0  # points, on a host's sheet
    reuse: Reuse | None = None
    # If its pages are not copies of each other: whose each is, as a place among its tables.
    page_owners: Callable[[Given], Sequence[int]] | None = None
    is_for_each_pupil: bool = False  # its tables are the occasion's askers
    lists_parts: bool = False  # it states every part's pages, its own too
    is_job: bool = False  # it holds all else of its folder

    @property
    def folder(self) -> str:
        return "players" if self.audience == "players" else "host"


class Part(NamedTuple):
    """One PDF of a kit."""

    sheet: Sheet[Any]
    tables: tuple[Table, ...]  # whom it serves
    options: PrintOptions
    language: str
    copies: int = 1  # 0 for a part that is not needed
    variant: str = ""
    reused: bool = False  # an earlier round supplies it, or all of it but `copies`
    game: str = ""  # its name, in a folder that has the parts of several

    @property
    def name(self) -> str:
        return "print-all" if self.sheet.is_job else variant_name(self.sheet.name, self.variant)

    @property
    def is_for_a_class(self) -> bool:
        return bool(self.tables[0].round)

    @property
    def is_in_own_language(self) -> bool:
        """See if it is for pupils who read another language than their class."""
        return self.language != self.options.language

    @property
    def file(self) -> str:
        name = f"{self.game}-{self.name}" if self.game else self.name
        return f"{self.sheet.folder}/{name}.pdf"

    @property
    def sides(self) -> Sides:
        if not self.sheet.is_handed_round:
            return "either"
        return "two-sided" if self.options.duplex else "one-sided"


PrintPlan = tuple[Part, ...]


def parts_within(job: Part, plan: Iterable[Part]) -> list[Part]:
    printed = [part for part in plan if part.copies and not part.sheet.is_job]
    return [part for part in printed if part.sheet.folder == job.sheet.folder]


def print_item(part: Part, pages: int) -> PrintItem:
    is_in_a_job = part.options.one_pdf and not part.sheet.is_job
    return PrintItem(part.file, pages, 0 if is_in_a_job else part.copies, part.sides)


class Rung(NamedTuple):
    """What a player sees of one puzzle of a ladder."""

    deal: str
    start: View
    moves: int


@dataclass(frozen=True)
class ForPlayers:
    """What a player's sheet is written from. It has no key and nothing that is hidden."""

    part: Part
    game: OwnGame  # in the part's language
    languages: Mapping[str, Language]  # each that anyone reads
    lesson: Lesson
    lesson_plan: LessonPlan | None
    starts: Mapping[Table, View]
    record_rows: Mapping[Table, int]  # they follow from its level, and not from its key
    rungs: Mapping[Table, tuple[Rung, ...]]
    asked: Mapping[Table, tuple[Asked, ...]]

    @property
    def options(self) -> PrintOptions:
        return self.part.options

    @property
    def language(self) -> Language:
        return self.languages[self.part.language]

    @property
    def style(self) -> Style:
        is_theirs = self.part.sheet.audience == "players" or self.part.sheet.reaches_players
        style = players_style(self.options, self.language, self.game.look)
        return style if is_theirs else style._replace(least_type=self.part.sheet.least_type)

    @property
    def sheet_name(self) -> str:
        return self.language.say(f"sheet.{self.part.sheet.name}")

    def make_document(self, sections: Iterable[Section], backs: BlankBacks = None) -> Document:
        """Title the sheet's pages. It gets blank `backs` only if it is printed on both sides."""
        title = self.language.say("sheet.title", game=self.game.title, sheet=self.sheet_name)
        backs = backs if self.options.duplex else None
        return Document(title, self.style, self.options.paper_size, sections, backs)


@dataclass(frozen=True)
class ForHost(ForPlayers):
    activity: Activity  # in the part's language
    deals: Mapping[Table, Deal]  # of the part's tables
    is_for_all: bool  # and those are all that the kit has
    ladders: Mapping[Table, Ladder]
    questions: Mapping[Table, QuestionSet]  # of every asker
    pages: Mapping[Part, int]  # of every part of the plan, as far as they are known
    origin: Origin
    command: str  # makes the same sheets again
    unusual_example: bool  # the usual one would have given one of these keys away

    def has_sheet(self, sheet: Sheet[Any]) -> bool:
        return any(part.sheet is sheet for part in self.pages)


def one_for_each_size(whole: Part) -> Iterator[Part]:
    """Give the tables that have large print a file of their own."""
    for size in sorted({table.variant for table in whole.tables}):
        tables = tuple(table for table in whole.tables if table.variant == size)
        options = variant_options(whole.options, size)
        yield whole._replace(tables=tables, options=options, variant=size)


def a_copy_for_each_table(whole: Part) -> Iterator[Part]:
    """In a class each group has a table, and a spare sheet has none. Otherwise there is one."""
    for part in one_for_each_size(whole):
        in_use = tuple(table for table in part.tables if table.group)
        if tables := in_use if whole.is_for_a_class else part.tables[:1]:
            yield part._replace(tables=tables, copies=len(tables))


def a_copy_for_each_reader(whole: Part) -> Iterator[Part]:
    """Give each table a copy, and each pupil with another language one in that."""
    for part in a_copy_for_each_table(whole):
        if sharing := tuple(table for table in part.tables if not table.own_language):
            yield part._replace(tables=sharing, copies=len(sharing))
        for code in sorted({code for table in part.tables for code in table.readers}):
            each = tuple(table for table in part.tables for read in table.readers if read == code)
            yield _in_language(part, each, code)._replace(copies=len(each))


def one_for_each_language(whole: Part) -> Iterator[Part]:
    """Give those who play alone in another language a file of their own."""
    for part in one_for_each_size(whole):
        for code in sorted({table.own_language for table in part.tables}):
            alike = tuple(table for table in part.tables if table.own_language == code)
            yield _in_language(part, alike, code)


def _in_language(part: Part, tables: tuple[Table, ...], code: str) -> Part:
    variant = joined_variant(part.variant, code)
    return part._replace(tables=tables, language=code or part.language, variant=variant)
