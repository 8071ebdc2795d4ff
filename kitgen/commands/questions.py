"""Make pencil-only questions about one puzzle or several, with the answers apart."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from kitgen.activity.level import LEVELS, Level
from kitgen.commands.booklet import ask_about, load_activities, options_for_a_book, store_book
from kitgen.commands.store_kit import WrittenKit
from kitgen.errors import bad_input, check_number
from kitgen.kit.booklet import Order
from kitgen.kit.contents import check_kit_options
from kitgen.kit.question_book import QuestionBook
from kitgen.kit.recipe import Recipe
from kitgen.messages import choices
from kitgen.printing.plan import Origin
from kitgen.printing.settings import read_kit_settings
from kitgen.puzzle.question import KINDS, Kind
from kitgen.questions.sets import MOST_QUESTIONS, check_game
from kitgen.storage.folders import check_destination
from kitgen.storage.package_data import DEFAULT_LANGUAGE
from kitgen.wording.language import load_language

USUAL_COUNT = 6  # a page


class QuestionsRequest(NamedTuple):
    activities: Sequence[str]
    out: Path
    how_many: int | None = None  # in all
    level: Level = "easy"
    kinds: Sequence[Kind] = ()
    seed: str = "0"
    options: Mapping[str, Any] = {}  # the print options that were given
    use_settings: bool = False
    origin: Origin = Origin.COMMAND


def write_questions(request: QuestionsRequest) -> WrittenKit:
    _check(request)
    settings = read_kit_settings() if request.use_settings else {}
    options, used = options_for_a_book(request.options, settings)
    check_kit_options(options)
    activities = load_activities(request.activities)
    for activity in activities.values():
        check_game(activity, "activities")
    count = request.how_many or USUAL_COUNT * len(activities)
    if count < len(activities):
        facts = {"count": count, "games": len(activities)}
        raise bad_input("questions.fewer_than_games", field="count", **facts)
    check_destination(request.out)
    kinds, games = [kind for kind in KINDS if kind in request.kinds], []
    field = "count" if request.how_many else None  # the usual count is only the most
    for place, activity in enumerate(activities.values()):
        wanted = {request.level: len(range(place, count, len(activities)))}
        games.append(ask_about(activity, wanted, kinds, request.seed, options.language, field))
    filled_in: dict[str, object] = {"count": count} if field else {}
    filled_in["level"] = request.level
    flags = [word for name, value in filled_in.items() for word in (f"--{name}", str(value))]
    flags += [word for kind in kinds for word in ("--kind", kind)]
    if kinds:
        filled_in["kind"] = ", ".join(
            load_language(DEFAULT_LANGUAGE).say(f"kind.{kind}") for kind in kinds
        )
    recipe = Recipe({typed: each.name for typed, each in activities.items()}, request.seed)
    book = QuestionBook(
        None, games, Order("questions", flags, filled_in, options, recipe, request.origin)
    )
    kit = store_book(book, activities.values(), request.options, request.out)
    return kit._replace(holds=book.summary, settings_used=used)


def _check(request: QuestionsRequest) -> None:
    check_number("count", request.how_many, 1, MOST_QUESTIONS)
    named: list[tuple[str, str, Sequence[str]]] = [("level", request.level, LEVELS)]
    named += [("kind", kind, KINDS) for kind in request.kinds]
    for field, value, known in named:
        if value not in known:
            fix = choices(value, known)
            raise bad_input("value.wrong", field=field, name=field, value=value, fix=fix)
