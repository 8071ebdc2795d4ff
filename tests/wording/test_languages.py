"""Each language's folder, held against the English one. A failure names what is lacking."""

import re
from dataclasses import replace

import pytest
from pages import ENGLISH

from kitgen.library.load import library, load
from kitgen.library.units import list_units
from kitgen.messages.grammar import GAP
from kitgen.puzzle.translated import all_prose, lacking_forms, untranslated
from kitgen.storage.package_data import language_codes
from kitgen.wording.language import load_language

OTHERS = language_codes()[1:]
GAMES = [load(name) for name in library()]
UNITS_WORDS = {
    words
    for unit in list_units()
    for lesson in unit.lessons
    for words in (lesson.unit_title, *lesson.pupils_words)
}
# Sentences of these sections are given {piece}, whether or not English needs it.
KNOW_THE_PIECE = """goal setup order lift land land_from suits run empty cell foundation remove ends
limit stock allowed refused printing reused ready running own needs""".split()  # noqa: SIM905


def texts(entry):
    return [entry] if isinstance(entry, str) else [t for k, t in entry.items() if k != "gender"]


def gaps(entry):
    return {gap[1].lower() for text in texts(entry) for gap in GAP.finditer(text)}


@pytest.mark.parametrize("code", OTHERS)
def test_it_has_every_sentence_and_no_other(code):
    own = load_language(code).sentences.keys()
    assert not ENGLISH.sentences.keys() - own, "lacking"
    assert not {name for name in own - ENGLISH.sentences.keys() if name[:5] != "rank."}, "unknown"


@pytest.mark.parametrize("code", OTHERS)
def test_it_has_every_games_words_and_no_others(code):
    assert not [words for game in GAMES for words in untranslated(game, code)], "lacking"
    prose = load_language(code).prose.keys()
    assert not UNITS_WORDS - prose, "lacking"
    assert not prose - UNITS_WORDS - {t for game in GAMES for t in all_prose(game)}


@pytest.mark.parametrize("code", OTHERS)
def test_its_sentences_have_the_facts_that_the_english_has(code):
    for name, entry in load_language(code).sentences.items():
        english = ENGLISH.sentences.get(name, "")
        given = gaps(english) | ({"count"} if isinstance(english, dict) else set())
        given |= {"piece"} if name.partition(".")[0] in KNOW_THE_PIECE else set()
        assert gaps(english) - {"piece", "rank", "count"} <= gaps(entry) <= given, name
        if isinstance(entry, dict) and "word" not in entry:
            assert entry.get("by", "count") in given and "other" in entry, name
            assert entry.keys() <= {"by", *load_language(code).grammar["numbers"]}, name


@pytest.mark.parametrize("code", language_codes())
def test_every_form_that_it_asks_for_is_one_that_it_has(code):
    language = load_language(code)
    grammar, entries = language.grammar, [*language.sentences.values(), *language.nouns.values()]
    words = [entry for entry in entries if isinstance(entry, dict) and "word" in entry]
    known = {*grammar["forms"], *grammar["spellings"], *grammar["lists"]}.union(*words)
    written = [text for entry in (*entries, *grammar["forms"].values()) for text in texts(entry)]
    asked = {form for text in written for gap in GAP.finditer(text) for form in gap[2].split(":")}
    assert not asked - known - {""}
    assert not [text for text in written if re.search("[{}]", GAP.sub("", text))]


@pytest.mark.parametrize("code", OTHERS)
def test_no_sentence_is_left_in_english(code):
    own = load_language(code).sentences
    same = [name for name, entry in ENGLISH.sentences.items() if own.get(name) == entry]
    wordy = re.compile(r"[a-z]{2,} +[a-z]{2,} +[a-z]{2,}")
    assert not [name for name in same if wordy.search(GAP.sub("", texts(own[name])[0]))]


@pytest.mark.parametrize("code", OTHERS)
def test_its_grammar_is_whole(code):
    language = load_language(code)
    grammar = language.grammar
    assert not ENGLISH.grammar.keys() - grammar.keys(), "lacking"
    assert not ENGLISH.grammar["lists"].keys() - grammar["lists"].keys(), "lacking"
    genders = {noun.get("gender", "") for noun in language.nouns.values()}
    for form, lines in grammar["forms"].items():
        for traits in (f"{gender} several other".split() for gender in genders):
            assert any(set(needs.split()) <= set(traits) for needs in lines), (form, traits)


@pytest.mark.parametrize("code", OTHERS)
def test_each_pile_has_the_forms_that_all_the_others_have(code):
    language = load_language(code)
    for name, noun in language.nouns.items():
        others = {other: entry for other, entry in language.nouns.items() if other != name}
        assert set(lacking_forms(replace(language, nouns=others), noun)) <= {"gender"}, name
        assert "gender" in noun, name
