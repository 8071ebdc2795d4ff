"""Make a booklet of puzzles from one game or several, with its answers apart."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from kitgen.activity.level import LEVELS, Level
from kitgen.commands.store_kit import WrittenKit, store_kit
from kitgen.errors import BadInput, bad_input, check_number
from kitgen.kit.assemble import assemble
from kitgen.kit.booklet import Booklet, BookletGame, cut_out_options
from kitgen.kit.contents import check_fit, unprintable
from kitgen.kit.recipe import Recipe
from kitgen.library.load import load
from kitgen.messages import FieldName, message
from kitgen.printing.options import OPTIONS, resolve_options
from kitgen.printing.plan import Origin
from kitgen.printing.settings import read_settings, settings_used
from kitgen.puzzle.game import Activity
from kitgen.puzzle.translated import in_language, language_for, translation_notices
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


def write_booklet(request: BookletRequest) -> WrittenKit:
    counts = _read_counts(request)
    settings = read_settings() if request.use_settings else {}
    options = resolve_options(settings, request.options, _NOT_FOR_BOOKLETS)
    if options.stapled:  # A5 pages are printed on A4, which is turned over like a book's page
        options = replace(options, paper=options.paper.replace("a5", "a4"), duplex="short")
    activities = _load_activities(request.activities)
    language = load_language(options.language)
    title = tidy_text(request.title or "") or language.say("booklet.title")
    if len(title) > MAX_TITLE:
        raise bad_input("booklet.long_title", field="title", most=MAX_TITLE)
    if faults := unprintable([title], options.font):
        raise BadInput(replace(faults[title], field="title"))
    for activity in activities.values():
        own_words = language_for(language.code, activity.game)
        check_fit(activity.game, cut_out_options(options), own_words)
    check_destination(request.out)
    games = [
        _choose_puzzles(each, counts, request.seed, language.code) for each in activities.values()
    ]
    recipe = Recipe({typed: each.name for typed, each in activities.items()}, request.seed)
    booklet = Booklet(title, games, counts or {}, options, recipe, request.origin)
    built = assemble(booklet)
    given = {name: request.options.get(name) or usual for name, usual in _NOT_FOR_BOOKLETS.items()}
    unused = [FieldName(name) for name in given if given[name] != _NOT_FOR_BOOKLETS[name]]
    notices = [message("booklet.unused", names=unused)] if unused else []
    for activity in activities.values():
        notices += translation_notices(activity, language.code, for_the_host=False)
    notices += store_kit(request.out, built.files, request.origin)
    deals = tuple(deal.name for game in games for deal in game.deals)
    used = settings_used(settings, request.options, options)
    return WrittenKit(request.out, built.items, deals, options, tuple(notices), used)


def _read_counts(request: BookletRequest) -> dict[Level, int] | None:
    asked = {level: getattr(request, level) for level in LEVELS}
    for level, count in asked.items():
        check_number(level, count, 0, MAX_COUNT)
    if set(asked.values()) == {None}:
        return None
    if not any(asked.values()):
        raise bad_input("booklet.empty", field="easy")
    return {level: count for level, count in asked.items() if count}


def _load_activities(names: Sequence[str]) -> dict[str, Activity]:
    if not 1 <= len(set(names)) <= MAX_GAMES:
        raise bad_input("booklet.games", field="activities", most=MAX_GAMES)
    activities = {name: load(name) for name in dict.fromkeys(names)}
    for activity in activities.values():
        if activity.rules.hides_pieces:
            title = activity.game.title
            raise bad_input("booklet.needs_a_host", field="activities", title=title)
    return activities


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
