"""What a kit holds, and what each of its sheets is given. Only here do keys and players meet."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from math import ceil
from typing import Any

from kitgen import progress
from kitgen.art.fonts import is_plain
from kitgen.art.shaping import NoGlyph, load_hosts_font, shape_text
from kitgen.errors import BadInput, bad_input
from kitgen.kit.recipe import Recipe
from kitgen.messages import FieldName, Message, message
from kitgen.printing.options import PrintOptions
from kitgen.printing.plan import Origin, Table
from kitgen.puzzle.deal import Deal, Example, Ladder, Lesson, deal_json, example_json
from kitgen.puzzle.game import Activity, Game
from kitgen.puzzle.question import QuestionSet
from kitgen.puzzle.sheet import ForHost, ForPlayers, Part, PrintPlan, Rung
from kitgen.puzzle.translated import in_language, translation_notices
from kitgen.puzzle.unit import LessonPlan
from kitgen.sheets.question_answers import question_json
from kitgen.solve.levels import levels_of
from kitgen.wording.language import Language

SPARE_ROWS = 2


@dataclass(frozen=True)
class KitContents:
    activity: Activity
    plan: PrintPlan
    deals: Mapping[Table, Deal]
    example: Example
    command: str  # makes the same sheets again
    unusual_example: bool = False  # the usual one would have given one of these keys away
    is_reprint: bool = False
    origin: Origin = Origin.COMMAND
    recipe: Recipe | None = None  # a class has its own file for that
    ladders: Mapping[Table, Ladder] = field(default_factory=dict)  # each holds its table's deal
    questions: Mapping[Table, QuestionSet] = field(default_factory=dict)  # by asker
    lesson_plan: LessonPlan | None = None

    @cached_property
    def lesson(self) -> Lesson:
        return self.activity.family.teaching.lesson_for(self.activity.rules, self.example)

    @cached_property
    def translated(self) -> dict[str, tuple[Activity, Language]]:
        codes = {code for part in self.plan for code in (part.language, part.options.language)}
        codes |= {code for table in self.deals for code in table.readers}
        return {code: in_language(self.activity, code) for code in sorted(codes)}

    @property
    def notices(self) -> Iterator[Message]:
        for code in self.translated:
            is_the_hosts = code == self.plan[0].options.language
            yield from translation_notices(self.activity, code, is_the_hosts)
        if not all(deal.outcome.no_peek for deal in self.deals.values()):
            yield message("deal.hindsight")
        if self.unusual_example:
            yield message("deal.unusual_example")
        game = self.activity.game
        yield from game.family.page_choices(game).print_notices(self.plan)

    def given_to(self, part: Part, pages: Mapping[Part, int]) -> ForPlayers:
        activity, rules = self.translated[part.language][0], self.activity.rules
        deals = {table: self.deals[table] for table in part.tables if table in self.deals}
        ladders = {table: self.ladders[table] for table in deals if table in self.ladders}
        view = partial(rules.family.referee.view, rules)
        seen = ForPlayers(
            part=part,
            game=activity.game,
            languages={code: language for code, (_, language) in self.translated.items()},
            lesson=self.lesson,
            lesson_plan=self.lesson_plan,
            starts={t: view(deal.start) for t, deal in deals.items()},
            record_rows={t: record_rows(self.activity, deal) for t, deal in deals.items()},
            rungs={
                table: tuple(
                    Rung(str(deal.name), view(deal.start), len(deal.key)) for deal in ladder
                )
                for table, ladder in ladders.items()
            },
            asked={
                t: tuple(q.asked for q in self.questions[t])
                for t in part.tables
                if t in self.questions
            },
        )
        if part.sheet.audience != "host":
            return seen
        return ForHost(
            **vars(seen),
            activity=activity,
            deals=deals,
            is_for_all=len(deals) == len(self.deals),
            ladders=ladders,
            questions=self.questions,
            pages=dict(pages),
            origin=self.origin,
            command=self.command,
            unusual_example=self.unusual_example,
        )

    def describe(self, printed: list[dict[str, Any]]) -> dict[str, Any]:
        rules = self.activity.rules
        described = {
            "activity": self.activity.name,
            **(self.recipe.json if self.recipe else {}),
            "print": printed,
            "example": example_json(rules, self.example),
            "deals": list(self._describe_deals()),
        }
        if lesson := self.lesson_plan:
            described["lesson"] = lesson.model_dump(include={"unit", "number", "title"})
        if self.questions:
            described["questions"] = list(self._describe_questions())
        return described | {"reprint": True} if self.is_reprint else described

    def _describe_deals(self) -> Iterator[dict[str, Any]]:
        describe = cache(partial(deal_json, self.activity.rules))
        for table, deal in self.deals.items():
            players = {"players": list(table.players)}
            if table not in self.ladders:
                yield describe(deal) | players
            for step, rung in enumerate(self.ladders.get(table, ()), start=1):
                yield describe(rung) | players | {"step": step}

    def _describe_questions(self) -> Iterator[dict[str, Any]]:
        describe = cache(partial(question_json, self.activity.rules))
        for table in (t for part in self.plan if part.sheet.is_for_each_pupil for t in part.tables):
            whose = {"activity": self.activity.name, "players": list(table.players)}
            yield from (whose | describe(question) for question in self.questions[table])


def record_rows(activity: Activity, deal: Deal) -> int:
    """Allow for the longest deal of a level, so that the count says nothing more of this one."""
    choices, levels = activity.family.page_choices(activity.game), levels_of(activity)
    if choices.record_rows:
        return choices.record_rows
    if not levels.rest_on_keys:
        return choices.longest_game
    longest = (levels.band(deal.level) if deal.level else max(levels.bands))[1]
    if choices.has_short_moves:
        longest = min(longest, choices.longest_game)
        if len(deal.key) > longest:  # a typed layout may be far longer than any numbered deal
            longest = 10 * ceil(len(deal.key) / 10)
    return longest + SPARE_ROWS


def check_fit(game: Game, options: PrintOptions, language: Language) -> None:
    """Refuse a font that is none, and pieces that do not fit the paper."""
    if options.font:
        load_hosts_font(options.font)
    game.family.materials.check_fit(game, options, language)


def unprintable(texts: Iterable[str], font: str | None) -> dict[str, Message]:
    """Give each text that has a character with no glyph, and what to do about it."""
    faults = {}
    for words in texts:
        progress.poll()
        try:
            if not is_plain(words):
                shape_text(words, True, font)
        except NoGlyph as error:
            faults[words] = error.problem
    return faults


def check_names(names: Iterable[str], font: str | None) -> None:
    faults = unprintable(names, font).values()
    if problems := [message("class.name_fault", field="font", cause=fault) for fault in faults]:
        raise BadInput(*problems[:10])


def check_kit_options(options: PrintOptions) -> None:
    """Refuse what only a booklet can have."""
    if options.paper == "a5":
        raise bad_input("option.a5_kit", field="paper")
    if options.stapled:
        raise bad_input("option.booklets_only", field="stapled", name=FieldName("stapled"))
