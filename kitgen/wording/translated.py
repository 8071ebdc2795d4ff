"""A game's own words in a language: its author's if the file has them, or else the catalogue's."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from kitgen.activity.model import Activity, Game
from kitgen.messages import Message, message
from kitgen.storage.languages import DEFAULT_LANGUAGE, language_names
from kitgen.wording.language import Language, load_language

MOST_QUOTED = 4


def language_for(code: str, games: Iterable[Game]) -> Language:
    language = load_language(code)
    for own in (game.translations[code] for game in games if code in game.translations):
        prose, nouns = {**language.prose, **own.prose}, {**language.nouns, **own.nouns}
        language = replace(language, prose=prose, nouns=nouns)
    return language


def in_language(activity: Activity, code: str) -> tuple[Activity, Language]:
    game, guide, language = activity.game, activity.guide, language_for(code, [activity.game])
    if not language.prose:
        return activity, language

    def said(text: str) -> str:
        return language.prose.get(text, text)

    game = replace(
        game,
        title=said(game.title),
        summary=game.summary and said(game.summary),
        skill=game.skill and said(game.skill),
        tips=tuple(map(said, game.tips)),
    )
    prose = {
        key: list(map(said, text)) if isinstance(text, list) else text and said(text)
        for key, text in guide
    }
    return replace(activity, game=game, guide=guide.model_copy(update=prose)), language


def players_prose(game: Game) -> list[str]:
    return [*filter(None, (game.title, game.summary, game.skill)), *game.tips]


def all_prose(activity: Activity) -> list[str]:
    guide = activity.guide
    hosts = guide.purpose, *guide.running, *guide.adaptations, guide.provenance
    return [*players_prose(activity.game), *filter(None, hosts)]


def pile_nouns(game: Game) -> list[str]:
    names = (name for pile in game.rules.piles for name in (pile.kind, pile.rule.noun))
    return list(dict.fromkeys(filter(None, names)))


def untranslated(activity: Activity, code: str, for_the_host: bool = True) -> Iterator[str]:
    """Give the author's words that would print as they were written."""
    if code == DEFAULT_LANGUAGE:
        return
    language, game = language_for(code, [activity.game]), activity.game
    prose = all_prose(activity) if for_the_host else players_prose(game)
    yield from (text for text in prose if text not in language.prose)
    yield from (noun for noun in pile_nouns(game) if noun not in language.nouns)


def as_written(activity: Activity, code: str, for_the_host: bool) -> Iterator[Message]:
    if texts := list(untranslated(activity, code, for_the_host)):
        left_out = len(texts) - MOST_QUOTED
        yield message(
            "language.as_written",
            activity=activity.name,
            language=language_names(code)[0],
            code=code,
            texts=texts[:MOST_QUOTED],
            more=message("language.and_more", count=left_out) if left_out > 0 else "",
        )
