"""Questions with no kit: loose sheets, or with a title, a booklet that needs only a pencil."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from kitgen.art.style import Style, players_style
from kitgen.document.blocks import Block
from kitgen.document.elements import Heading, Paragraph, Space
from kitgen.document.page_frame import text_width
from kitgen.document.sections import Bundle, Chapter, Document, Flow, Masthead
from kitgen.kit.booklet import Order, answers_style, how_to_make_again
from kitgen.kit.plan import plan_parts
from kitgen.messages import Message, message
from kitgen.printing.options import PrintOptions
from kitgen.printing.paper import PAPERS
from kitgen.printing.plan import Table
from kitgen.puzzle.game import Activity, Game
from kitgen.puzzle.question import Asked, QuestionSet
from kitgen.puzzle.sheet import Occasion, Part, PrintPlan, Sheet
from kitgen.sheets.cover import cover_page
from kitgen.sheets.key_parts import LEAST_TYPE
from kitgen.sheets.question_answers import question_json, write_reasons, write_strip
from kitgen.sheets.questions import list_ways_to_ask, make_question_flow
from kitgen.wording.language import Language, load_language


class QuestionedGame(NamedTuple):
    activity: Activity
    language: Language  # with this game's own words
    questions: QuestionSet


class AskedGame(NamedTuple):
    game: Game
    style: Style
    asked: Sequence[Asked]
    first: int  # its first question's number


class ForAskers(NamedTuple):
    """What the questions are written from. It has no answer."""

    title: str | None
    options: PrintOptions
    style: Style
    games: Sequence[AskedGame]


class ForMarker(NamedTuple):
    seen: ForAskers
    questions: Sequence[QuestionSet]  # of each game
    ending: Sequence[Block]


class QuestionBook(NamedTuple):
    title: str | None  # loose sheets have none
    games: Sequence[QuestionedGame]
    order: Order

    @property
    def plan(self) -> PrintPlan:
        return plan_parts(
            (BOOKLET if self.title else SHEETS, ANSWERS), Occasion((), self.order.options)
        )

    @property
    def summary(self) -> Message:
        return message("questions.proved", count=sum(len(game.questions) for game in self.games))

    def given_to(self, part: Part, pages: Mapping[Part, int]) -> ForAskers | ForMarker:
        games, first = [], 1
        for activity, language, questions in self.games:
            style = players_style(self.order.options, language, activity.game.look)
            games.append(AskedGame(activity.game, style, [q.asked for q in questions], first))
            first += len(questions)
        style = games[0].style._replace(language=load_language(self.order.options.language))
        seen = ForAskers(self.title, self.order.options, style, games)
        if part.sheet.audience != "host":
            return seen
        ending = how_to_make_again(answers_style(style), self.order)
        return ForMarker(seen, [game.questions for game in self.games], ending)

    def describe(self, printed: list[dict[str, Any]]) -> dict[str, Any]:
        return {
            "activity": self.games[0].activity.name,
            **self.order.recipe.json,
            "print": printed,
            "deals": [],
            "questions": [
                {"activity": activity.name, "players": [], **question_json(activity.rules, each)}
                for activity, _, questions in self.games
                for each in questions
            ],
        }


def _write_questions(book: ForAskers) -> Bundle:
    style, paper, chapters = book.style, book.options.paper_size, []
    title = book.title or style.language.say("sheet.questions")
    if book.title:
        levels = [asked.level for each in book.games for asked in each.asked]
        count = style.language.say("ask.count", count=len(levels))
        cover = cover_page(style, paper, title, [each.game for each in book.games], levels, count)
        chapters.append(Chapter(title, [Document(title, style, paper, [cover], in_a_book=True)]))
    for game, own, asked, first in book.games:
        ways = list_ways_to_ask(own, game, paper, asked, first)
        # A booklet has its owner's name on the cover.
        flow = make_question_flow(own, game, paper, None if book.title else Table(None), ways)
        chapters.append(Chapter(game.title, [Document(title, own, paper, [flow], in_a_book=True)]))
    return Bundle(title, style, chapters)


def _write_answers(given: ForMarker) -> Document:
    (title, options, style, games), sets, ending = given
    say, paper, style = style.language.say, PAPERS[options.paper], answers_style(style)
    width, kind, title = text_width(paper), say("sheet.answers"), title or say("sheet.questions")
    blocks = write_strip(style, [question for each in sets for question in each], width)
    blocks.append(Paragraph(say("because.help"), LEAST_TYPE, "quiet"))
    for (game, own, _, first), questions in zip(games, sets, strict=True):
        blocks.append(Heading(game.title, LEAST_TYPE))
        blocks += write_reasons(answers_style(own), game, questions, width, first)
    flow = Flow(Masthead(title, kind, host=True), [*blocks, Space(3), *ending], kind)
    return Document(say("sheet.title", game=title, sheet=kind), style, paper, [flow])


SHEETS = Sheet("questions", _write_questions, audience="players", is_handed_round=True)
BOOKLET = Sheet("booklet", _write_questions, audience="players", is_handed_round=True)
ANSWERS = Sheet("answers", _write_answers)
