"""A game's own words in a language: its author's if the file has them, or else the catalogue's."""

from collections.abc import Iterator
from dataclasses import replace

from kitgen.messages import Message, message
from kitgen.messages.grammar import Entry
from kitgen.puzzle.game import Activity, Game
from kitgen.storage.package_data import DEFAULT_LANGUAGE, language_names
from kitgen.wording.language import Language, load_language

MOST_QUOTED = 4


def language_for(code: str, game: Game) -> Language:
    language = load_language(code)
    if not (own := game.translations.get(code)):
        return language
    prose, nouns = {**language.prose, **own.prose}, {**language.nouns, **own.nouns}
    return replace(language, prose=prose, nouns=nouns)


def in_language(activity: Activity, code: str) -> tuple[Activity, Language]:
    game, guide, language = activity.game, activity.guide, language_for(code, activity.game)
    if not language.prose:
        return activity, language

    translate = language.translate
    game = replace(
        game,
        title=translate(game.title),
        summary=game.summary and translate(game.summary),
        skill=game.skill and translate(game.skill),
        tips=tuple(map(translate, game.tips)),
    )
    prose = {
        key: list(map(translate, text)) if isinstance(text, list) else text and translate(text)
        for key, text in guide
    }
    return replace(activity, game=game, guide=guide.model_copy(update=prose)), language


def players_prose(game: Game) -> list[str]:
    return [*filter(None, (game.title, game.summary, game.skill)), *game.tips]


def all_prose(activity: Activity) -> list[str]:
    guide = activity.guide
    hosts = guide.purpose, *guide.running, *guide.adaptations, guide.provenance
    return [*players_prose(activity.game), *filter(None, hosts)]


def untranslated(activity: Activity, code: str, for_the_host: bool = True) -> Iterator[str]:
    """Give the author's words that would print as they were written."""
    if code == DEFAULT_LANGUAGE:
        return
    language, game = language_for(code, activity.game), activity.game
    prose = all_prose(activity) if for_the_host else players_prose(game)
    yield from (text for text in prose if text not in language.prose)
    yield from (noun for noun in game.rules.nouns if noun not in language.nouns)


def lacking_forms(language: Language, noun: Entry) -> list[str]:
    """Name what an author's noun lacks, of the forms that all of a language's own have."""
    models = [entry for entry in language.nouns.values() if not isinstance(entry, str)]
    given = {"word": noun} if isinstance(noun, str) else dict(noun)
    genders = {model["gender"].split()[0] for model in models if "gender" in model}
    if not genders & set(given.get("gender", "").split()):
        given.pop("gender", None)
    first = models[0] if models else {}
    return [form for form in first if form not in given and all(form in m for m in models)]


def translation_notices(activity: Activity, code: str, for_the_host: bool) -> Iterator[Message]:
    language, own = load_language(code), activity.game.translations.get(code)
    for name, noun in own.nouns.items() if own else ():
        if forms := lacking_forms(language, noun):
            model = next(entry for entry in language.nouns.values() if not isinstance(entry, str))
            like = ", ".join(f'{form} = "{text}"' for form, text in model.items())
            yield message("language.unbent", code=code, noun=name, forms=forms, like=like)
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
