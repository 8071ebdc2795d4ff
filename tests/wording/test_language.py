import re
import shutil
from pathlib import Path

import pytest
from pages import ENGLISH

import kitgen
from kitgen.messages.grammar import with_trait
from kitgen.wording import language
from kitgen.wording.language import Language

SOURCE = "\n".join(
    p.read_text(encoding="utf-8") for p in Path(kitgen.__file__).parent.rglob("*.py")
)


def said(sentence, **facts):
    return Language("en", {"a.b": sentence}, ENGLISH.grammar).say("a.b", **facts)


@pytest.mark.parametrize(
    ("sentence", "fact", "expected"),
    [
        ("{It:a}", "ace", "An ace"),
        ("{it:a}", "8", "an 8"),
        ("{it:a}", "1", "a 1"),
        ("{it:plural}", "box", "boxes"),
        ("{it:one}", with_trait("stock", "only"), "the stock"),
        (
            "{it:one:or}",
            [with_trait("“up” pile", "several"), with_trait("cell", "several")],
            "an “up” pile or a cell",
        ),
        ("{it:plural:and}", ["club", "star", "heart"], "clubs, stars and hearts"),
        ("{it} stays", "{it:a} \\1", "{it:a} \\1 stays"),
    ],
)
def test_gaps_take_their_forms(sentence, fact, expected):
    assert said(sentence, it=fact) == expected


def test_a_count_chooses_the_sentence():
    lengths = [ENGLISH.say("key.length", count=count) for count in (1, 11, 21)]
    assert lengths == ["1 move.", "11 moves.", "21 moves."]


def test_a_corrected_games_file_may_name_a_pile_in_plain_text_and_add_a_game(monkeypatch):
    shutil.copytree(language.TEMPLATES / "de", "de")
    Path("de/games.toml").write_text('[mine]\n"My game" = "Meins"\n[piles]\ncell = "Fach"\n')
    monkeypatch.setattr(language, "TEMPLATES", Path())
    german = language.load_language.__wrapped__("de")
    assert (german.noun("cell"), german.prose["My game"]) == ("Fach", "Meins")


def test_every_sentence_that_the_source_names_is_in_the_catalogue():
    assert set(re.findall(r'say\(\s*"([\w.-]+)"', SOURCE)) <= set(ENGLISH.sentences)
