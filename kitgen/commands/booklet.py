"""Make a booklet of puzzles from one game or several, with its answers apart."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from kitgen import progress
from kitgen.activity.level import LEVELS, Level
from kitgen.commands.store_kit import WrittenKit, store_kit
from kitgen.errors import BadInput, bad_input, check_number
from kitgen.kit.assemble import assemble
from kitgen.kit.booklet import Booklet, BookletGame, Order, cut_out_options
from kitgen.kit.contents import check_fit, unprintable
from kitgen.kit.question_book import QuestionBook, QuestionedGame
from kitgen.kit.recipe import Recipe
from kitgen.library.load import load
from kitgen.messages import FieldName, Message, message
from kitgen.printing.options import OPTIONS, PrintOptions, resolve_options
from kitgen.printing.plan import Origin
from kitgen.printing.settings import read_settings, settings_used
from kitgen.puzzle.game import Activity
from kitgen.puzzle.question import Kind
from kitgen.puzzle.translated import in_language, language_for, translation_notices
from kitgen.questions.explorer import Explorer
from kitgen.questions.sets import QuestionWriter, check_game
from kitgen.solve.choose import choose_deals
from kitgen.solve.example import example_for
from kitgen.solve.levels import sort_by_difficulty
from kitgen.storage.folders import check_destination
from kitgen.text import tidy_text
from kitgen.wording.language import load_language

USUAL_COUNT = 4  # of each level, or as many as the game has
MAX_COUNT = 200
MAX_GAMES = 20
MAX_TITLE = 80
_NOT_FOR_BOOKLETS = {name: each.default for name, each in OPTIONS.items() if not each.in_booklets}


class BookletRequest(NamedTuple):
    activities: Sequence[str]
    out: Path
    easy: int | None = None  # of each game
    medium: int | None = None
    hard: int | None = None
    title: str | None = None
    seed: str = "0"
    options: Mapping[str, Any] = {}  # the print options that were given
    use_settings: bool = False
    origin: Origin = Origin.COMMAND
    pencil: bool = False  # questions, in place of puzzles to lay out


def write_booklet(request: BookletRequest) -> WrittenKit:
    counts = _read_counts(request)
    settings = read_settings() if request.use_settings else {}
    options, used = options_for_a_book(request.options, settings)
    activities = load_activities(request.activities)
    title, code = _read_title(request, options), options.language
    for activity in activities.values():
        if request.pencil:
            check_game(activity, "activities")
        elif activity.rules.hides_pieces:
            raise bad_input("booklet.needs_a_host", field="activities", title=activity.game.title)
        else:
            check_fit(activity.game, cut_out_options(options), language_for(code, activity.game))
    check_destination(request.out)
    recipe = Recipe({typed: each.name for typed, each in activities.items()}, request.seed)
    filled_in: dict[str, object] = {str(level): count for level, count in (counts or {}).items()}
    flags = [word for level, count in filled_in.items() for word in (f"--{level}", str(count))]
    if title != load_language(code).say("booklet.title"):
        flags.append(f"--title={title}")
    order = Order("booklet", flags, filled_in, options, recipe, request.origin)
    if request.pencil:
        wanted, field = counts or dict.fromkeys(LEVELS, USUAL_COUNT), next(iter(filled_in), None)
        asked = [ask_about(a, wanted, (), request.seed, code, field) for a in activities.values()]
        book = QuestionBook(title, asked, order._replace(flags=[*flags, "--pencil"]))
        kit = store_book(book, activities.values(), request.options, request.out)
        return kit._replace(holds=book.summary, settings_used=used)
    games = [_choose_puzzles(each, counts, request.seed, code) for each in activities.values()]
    booklet = Booklet(title, games, order)
    kit = store_book(booklet, activities.values(), request.options, request.out)
    return kit._replace(
        deals=tuple(d.name for game in games for d in game.deals), settings_used=used
    )


def options_for_a_book(
    given: Mapping[str, Any], settings: Mapping[str, Any]
) -> tuple[PrintOptions, Message | None]:
    """Give the options, and say which came from saved settings."""
    options = resolve_options(settings, given, _NOT_FOR_BOOKLETS)
    if options.stapled:  # A5 pages are printed on A4, which is turned over like a book's page
        options = replace(options, paper=options.paper.replace("a5", "a4"), duplex="short")
    return options, settings_used(settings, given, options)


def store_book(
    book: Booklet | QuestionBook,
    activities: Iterable[Activity],
    given: Mapping[str, Any],
    out: Path,
) -> WrittenKit:
    built = assemble(book)
    unused = [
        FieldName(n) for n, usual in _NOT_FOR_BOOKLETS.items() if (given.get(n) or usual) != usual
    ]
    notices = [message("booklet.unused", names=unused)] if unused else []
    for activity in activities:
        notices += translation_notices(activity, book.order.options.language, for_the_host=False)
    notices += store_kit(out, built.files, book.order.origin)
    return WrittenKit(out, built.items, (), book.order.options, tuple(notices))


def ask_about(
    activity: Activity,
    wanted: Mapping[Level, int],
    kinds: Sequence[Kind],
    seed: str,
    code: str,
    field: str | None,
) -> QuestionedGame:
    """Write a game's questions. Too few is the fault of a `field`, or with None, no fault."""
    progress.step("questions")
    writer = QuestionWriter(Explorer(activity, (), set(), seed), seed)
    return QuestionedGame(*in_language(activity, code), writer.write_exactly(wanted, field, kinds))


def _read_title(request: BookletRequest, options: PrintOptions) -> str:
    title = tidy_text(request.title or "") or load_language(options.language).say("booklet.title")
    if len(title) > MAX_TITLE:
        raise bad_input("booklet.long_title", field="title", most=MAX_TITLE)
    if faults := unprintable([title], options.font):
        raise BadInput(replace(faults[title], field="title"))
    return title


def _read_counts(request: BookletRequest) -> dict[Level, int] | None:
    asked = {level: getattr(request, level) for level in LEVELS}
    for level, count in asked.items():
        check_number(level, count, 0, MAX_COUNT)
    if set(asked.values()) == {None}:
        return None
    if not any(asked.values()):
        raise bad_input("booklet.empty", field="easy")
    return {level: count for level, count in asked.items() if count}


def load_activities(names: Sequence[str]) -> dict[str, Activity]:
    if not 1 <= len(set(names)) <= MAX_GAMES:
        raise bad_input("booklet.games", field="activities", most=MAX_GAMES)
    return {name: load(name) for name in dict.fromkeys(names)}


def _choose_puzzles(
    activity: Activity, counts: Mapping[Level, int] | None, seed: str, code: str
) -> BookletGame:
    deals = {
        level: choose_deals(activity, level, count, f"{seed}:{level}", level if counts else None)
        for level, count in (counts or dict.fromkeys(LEVELS, USUAL_COUNT)).items()
    }
    every = [deal for alike in deals.values() for deal in sort_by_difficulty(activity, alike)]
    if not every:
        raise bad_input("booklet.no_puzzles", field="activities", activity=activity.name)
    return BookletGame(*in_language(activity, code), every, example_for(activity, every))
