"""What a booklet of puzzles holds, and its two sheets: the booklet and its answers."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from kitgen.art.style import Style, players_style
from kitgen.document.blocks import Block
from kitgen.document.sections import Bundle, Chapter, Document, Section
from kitgen.kit.contents import record_rows, unprintable
from kitgen.kit.plan import plan_parts
from kitgen.kit.recipe import Recipe
from kitgen.printing.options import LARGE_PRINT, PrintOptions
from kitgen.printing.paper import PAPERS
from kitgen.printing.plan import Origin
from kitgen.puzzle.deal import Deal, Example, Lesson, deal_json, example_json, list_hints
from kitgen.puzzle.game import Activity
from kitgen.puzzle.sheet import Occasion, Part, PrintPlan, Sheet
from kitgen.sheets.answers import answers_sheet
from kitgen.sheets.cover import cover_page
from kitgen.sheets.guide import typed_lines
from kitgen.sheets.key_parts import LEAST_TYPE
from kitgen.sheets.puzzles import Puzzle, PuzzleSet, hint_pages, progress_pages, puzzle_pages
from kitgen.sheets.rules import rules_pages
from kitgen.wording.captions import join_with_dots
from kitgen.wording.language import Language, join_sentences, load_language
from kitgen.wording.maker_labels import CONTROLS

SMALL_CUT_OUTS = "30x42mm"  # a whole pack takes two pages


class Order(NamedTuple):
    """How a book was asked for, so that its answers can say how to ask again."""

    verb: str  # its command
    flags: Sequence[str]
    controls: Mapping[str, object]  # the maker's, in place of those flags
    options: PrintOptions
    recipe: Recipe
    origin: Origin


class BookletGame(NamedTuple):
    activity: Activity
    language: Language  # with this game's own words
    deals: Sequence[Deal]  # from the easiest
    example: Example

    @property
    def lesson(self) -> Lesson:
        return self.activity.family.teaching.lesson_for(self.activity.rules, self.example)


class ForReaders(NamedTuple):
    """What the booklet itself is written from. It has no key."""

    title: str
    options: PrintOptions
    style: Style
    sets: Sequence[PuzzleSet]


class ForAnswers(NamedTuple):
    booklet: ForReaders
    deals: Mapping[int, Deal]  # by the puzzle's number
    ending: Sequence[Block]


class Booklet(NamedTuple):
    title: str
    games: Sequence[BookletGame]
    order: Order

    @property
    def plan(self) -> PrintPlan:
        return plan_parts((BOOKLET, ANSWERS), Occasion((), self.order.options))

    def given_to(self, part: Part, pages: Mapping[Part, int]) -> ForReaders | ForAnswers:
        numbers, sets = count(1), []
        for each in self.games:
            game = each.activity.game
            puzzles = [_make_puzzle(next(numbers), each, deal) for deal in each.deals]
            style = players_style(self.order.options, each.language, game.look)
            sets.append(PuzzleSet(game, style, each.lesson, puzzles))
        style = sets[0].style._replace(language=load_language(self.order.options.language))
        seen = ForReaders(self.title, self.order.options, style, sets)
        if part.sheet.audience != "host":
            return seen
        deals = dict(enumerate((deal for game in self.games for deal in game.deals), start=1))
        ending = how_to_make_again(answers_style(style), self.order)
        return ForAnswers(seen, deals, ending)

    def describe(self, printed: list[dict[str, Any]]) -> dict[str, Any]:
        examples = [
            {"activity": game.activity.name, **example_json(game.activity.rules, game.example)}
            for game in self.games
        ]
        deals = [
            {"activity": game.activity.name, **deal_json(game.activity.rules, deal)}
            for game in self.games
            for deal in game.deals
        ]
        return {
            "activity": self.games[0].activity.name,
            **self.order.recipe.json,
            "print": printed,
            "example": examples[0],
            "examples": examples,
            "deals": deals,
        }


def cut_out_options(options: PrintOptions) -> PrintOptions:
    usual = "small" if options.least_type >= LARGE_PRINT else SMALL_CUT_OUTS
    return replace(options, card_size=options.card_size or usual)


def how_to_make_again(style: Style, order: Order) -> list[Block]:
    """Give the command, or say how to fill in the maker's controls."""
    say, seed, options = style.language.say, str(order.recipe.seed), order.options
    if order.origin is Origin.COMMAND:
        flags = [*order.flags, "--out", f"{order.verb}-again"]
        return typed_lines(
            style, say("guide.again"), order.recipe.command(order.verb, flags, options)
        )
    filled_in = [f"{CONTROLS[name]} {value}" for name, value in order.controls.items()]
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


def _make_puzzle(number: int, game: BookletGame, deal: Deal) -> Puzzle:
    activity, rules = game.activity, game.activity.rules
    start = activity.family.referee.view(rules, deal.start)
    lines = record_rows(activity, deal)
    gentlest, *_ = list_hints(game.language, rules, deal)
    return Puzzle(number, str(deal.name), deal.level or "easy", start, lines, gentlest)


def _write_booklet(book: ForReaders) -> Bundle:
    title, options, style, sets = book
    say, paper = style.language.say, options.paper_size

    def chapter(name: str, own: Style, *sections: Section) -> Chapter:
        return Chapter(name, [Document(title, own, paper, sections, in_a_book=True)])

    levels = [puzzle.level for each in sets for puzzle in each.puzzles]
    how_many = say("booklet.count", count=len(levels))
    chapters = [
        chapter(
            title,
            style,
            cover_page(style, paper, title, [each.game for each in sets], levels, how_many),
        ),
        chapter(
            say("booklet.progress"),
            style,
            progress_pages(style, paper, title, sets, options.own_cards),
        ),
    ]
    for each in sets:
        rules = rules_pages(each.style, each.game, each.lesson, options)
        chapters.append(chapter(each.game.title, each.style, rules, puzzle_pages(each, paper)))
    chapters.append(chapter(say("booklet.hints"), style, hint_pages(style, title, sets)))
    # These come last, so that cutting them out spoils no page that is still needed.
    if not options.own_cards:
        for game, own, *_ in sets:
            sheet = game.family.materials.cut_outs_sheet(own, game, cut_out_options(options))
            name = join_with_dots(game.title, sheet.title)
            chapters.append(Chapter(name, [sheet._replace(in_a_book=True)]))
    return Bundle(title, style, chapters)


def answers_style(style: Style) -> Style:
    return style._replace(least_type=max(style.least_type, LEAST_TYPE))


def _write_answers(answers: ForAnswers) -> Document:
    (title, options, style, sets), deals, ending = answers
    return answers_sheet(answers_style(style), PAPERS[options.paper], title, sets, deals, ending)


BOOKLET = Sheet("booklet", _write_booklet, audience="players", is_handed_round=True)
ANSWERS = Sheet("answers", _write_answers)
