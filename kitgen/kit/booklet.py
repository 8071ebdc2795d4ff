"""What a booklet of puzzles holds, and its two sheets: the booklet and its answers."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from kitgen.activity.level import LEVELS, Level
from kitgen.art.style import Style, players_style
from kitgen.document.blocks import Block
from kitgen.document.sections import Bundle, Chapter, Document
from kitgen.kit.contents import SPARE_ROWS, record_rows, unprintable
from kitgen.kit.plan import plan_parts
from kitgen.kit.recipe import Recipe
from kitgen.printing.options import PrintOptions
from kitgen.printing.plan import Origin
from kitgen.puzzle.deal import Deal, Example, Lesson, deal_json, example_json
from kitgen.puzzle.game import Activity, Game
from kitgen.puzzle.sheet import Occasion, Part, PrintPlan, Sheet
from kitgen.sheets.answers import answers_sheet
from kitgen.sheets.cover import cover_sheet
from kitgen.sheets.guide import typed_lines
from kitgen.sheets.puzzles import Puzzle, puzzles_sheet
from kitgen.sheets.rules import rules_pages
from kitgen.solve.levels import levels_of
from kitgen.wording.captions import join_with_dots
from kitgen.wording.language import Language, join_sentences, load_language
from kitgen.wording.maker_labels import CONTROLS

SMALL_CUT_OUTS = "30x42mm"  # a whole pack takes two pages


class BookletGame(NamedTuple):
    activity: Activity
    language: Language  # with this game's own words
    deals: Mapping[Level, Sequence[Deal]]
    example: Example

    @property
    def lesson(self) -> Lesson:
        return self.activity.family.teaching.lesson_for(self.activity.rules, self.example)


class ForReaders(NamedTuple):
    """What the booklet itself is written from. It has no key."""

    title: str
    options: PrintOptions
    style: Style
    games: Sequence[tuple[Game, Language, Lesson]]
    puzzles: Sequence[Puzzle]


class ForAnswers(NamedTuple):
    booklet: ForReaders
    deals: Mapping[Puzzle, Deal]
    ending: Sequence[Block]


class Booklet(NamedTuple):
    title: str
    games: Sequence[BookletGame]
    counts: Mapping[Level, int]  # as they were asked for; empty for the usual ones
    options: PrintOptions
    recipe: Recipe
    origin: Origin

    @property
    def plan(self) -> PrintPlan:
        return plan_parts((BOOKLET, ANSWERS), Occasion((), self.options))

    @property
    def in_order(self) -> list[tuple[BookletGame, Level, Deal]]:
        sections = product(LEVELS, self.games)
        return [(game, level, d) for level, game in sections for d in game.deals.get(level, ())]

    def given_to(self, part: Part, pages: Mapping[Part, int]) -> ForReaders | ForAnswers:
        style = players_style(self.options, load_language(self.options.language))
        deals = {
            _make_puzzle(number, game, level, deal): deal
            for number, (game, level, deal) in enumerate(self.in_order, start=1)
        }
        games = [(each.activity.game, each.language, each.lesson) for each in self.games]
        seen = ForReaders(self.title, self.options, style, games, list(deals))
        if part.sheet.audience != "host":
            return seen
        return ForAnswers(seen, deals, _how_to_make_again(style, self))

    def describe(self, printed: list[dict[str, Any]]) -> dict[str, Any]:
        examples = [
            {"activity": game.activity.name, **example_json(game.activity.rules, game.example)}
            for game in self.games
        ]
        deals = [
            {"activity": game.activity.name, **deal_json(game.activity.rules, deal)}
            for game, _, deal in self.in_order
        ]
        return {
            "activity": self.games[0].activity.name,
            **self.recipe.json,
            "print": printed,
            "example": examples[0],
            "examples": examples,
            "deals": deals,
        }


def cut_out_options(options: PrintOptions) -> PrintOptions:
    usual = "small" if options.large_print else SMALL_CUT_OUTS
    return replace(options, card_size=options.card_size or usual)


def _how_to_make_again(style: Style, booklet: Booklet) -> list[Block]:
    say, seed, options = style.language.say, str(booklet.recipe.seed), booklet.options
    if booklet.origin is Origin.COMMAND:
        flags = [word for level, n in booklet.counts.items() for word in (f"--{level}", str(n))]
        if booklet.title != say("booklet.title"):
            flags.append(f"--title={booklet.title}")
        flags += ["--out", "booklet-again"]
        command = booklet.recipe.command("booklet", flags, options)
        return typed_lines(style, say("guide.again"), command)
    filled_in = [f"{CONTROLS[level]} {count}" for level, count in booklet.counts.items()]
    # The page reads no sign by its number, so a word that cannot be printed is only referred to.
    can_print = seed.isprintable() and not unprintable([seed], options.font)
    if can_print:
        filled_in.append(f"{CONTROLS['seed']} “{seed}”")
    sentences = [
        say("maker.booklet_again"),
        say("maker.fill_in", fields=filled_in) if filled_in else None,
        None if can_print else say("maker.same_seed", control=CONTROLS["seed"]),
    ]
    return typed_lines(style, join_sentences(sentences), "")


def _make_puzzle(number: int, game: BookletGame, level: Level, deal: Deal) -> Puzzle:
    activity, levels = game.activity, levels_of(game.activity)
    lines = levels.band(level)[1] + SPARE_ROWS if levels.by == "moves" else record_rows(activity)
    start = activity.family.referee.view(activity.rules, deal.start)
    return Puzzle(number, activity.game, game.language, str(deal.name), level, start, lines)


def _write_booklet(book: ForReaders) -> Bundle:
    title, options, style, games, puzzles = book
    say, paper = style.language.say, options.paper_size
    first, last = (say(f"level.{puzzle.level}") for puzzle in (puzzles[0], puzzles[-1]))
    levels = first if first == last else say("booklet.range", first=first, last=last)
    subtitle = join_with_dots(say("booklet.count", count=len(puzzles)), levels)
    lessons = {game: lesson for game, _, lesson in games}
    chapters = [_chapter(title, cover_sheet(style, paper, title, subtitle, list(lessons)))]
    for game, language, lesson in games:
        own_style, small = players_style(options, language), cut_out_options(options)
        sheets = [Document(title, own_style, paper, [rules_pages(game, lesson, options, language)])]
        if not options.own_cards:
            sheets.append(game.family.materials.cut_outs_sheet(own_style, game, small))
        chapters.append(_chapter(game.title, *sheets))
    every_puzzle = puzzles_sheet(style, paper, title, puzzles, lessons)
    return Bundle(title, style, [*chapters, _chapter(say("booklet.puzzles"), every_puzzle)])


def _chapter(name: str, *sheets: Document) -> Chapter:
    return Chapter(name, [sheet._replace(in_a_book=True) for sheet in sheets])


def _write_answers(answers: ForAnswers) -> Document:
    book, deals, ending = answers
    return answers_sheet(book.style, book.options.paper_size, book.title, deals, ending)


BOOKLET = Sheet("booklet", _write_booklet, audience="players", is_handed_round=True)
ANSWERS = Sheet("answers", _write_answers)
