"""Kits in other languages, opened and read."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pdfplumber
import pytest
from pages import COLUMNS, MM, TOWER, draw_sheet, images, kit_json, page_texts, snapshot, text_of
from pypdf import PdfReader
from tags import structure

from kitgen.library.load import library
from kitgen.storage.package_data import language_codes
from kitgen.wording.language import load_language

OTHERS = language_codes()[1:]
MODES = [
    {"slides": True},
    {"large_print": True, "paper": "letter", "duplex": "long"},
    {"large_print": True, "card_size": "30x40mm", "mono": True},
]
ENGLISH_WORDS = re.compile(r"\b(the|and|with|column|pile of|sheet|Allowed)\b|[{}]")
STEEPLE = f'format = 1\nextends = "{TOWER}"\ntitle = "Steeple"\n'
GERMAN = '[translations.de]\npiles.peg = {{ word = "{}", gender = "{}", plural = "Stangen" }}\n'
CLASS = "name,language\nAda Okoro,\nBen Li,\nDaryna Koval,{}\nOmar Nasser,{}\n"


# The writer refuses a page that overflows. The games go through each language in each mode.
@pytest.mark.parametrize(("place", "name"), list(enumerate(library())))
def test_every_game_prints_with_no_english_left(built, place, name):
    code = OTHERS[place % len(OTHERS)]
    folder = built(name, language=code, **MODES[place // len(OTHERS) % len(MODES)])
    for pdf in folder.rglob("*.pdf"):
        assert PdfReader(pdf).root_object["/Lang"] == code
        assert not ENGLISH_WORDS.search(re.sub("|".join(library()), "", text_of(pdf))), pdf


def test_cards_and_json_are_the_same_in_every_language(built):
    english, arabic = built(COLUMNS), built(COLUMNS, language="ar")
    assert kit_json(english)["deals"] == kit_json(arabic)["deals"]
    faces = [
        images(kit / "players/cards.pdf")[0].crop((0, 0, 420, 400)) for kit in (english, arabic)
    ]
    assert faces[0].tobytes() == faces[1].tobytes()


@pytest.mark.parametrize(
    ("code", "sentences"),
    [
        ("de", ["Der Pik-Bube kommt auf die Herz-Dame", "Auf eine leere Spalte"]),
        ("fr", ["Le valet de pique va sur la dame de cœur", "de l’as au roi"]),
        ("es", ["del as al rey"]),
        ("uk", ["52 карти", "від туза вгору до короля"]),
    ],
)
def test_words_agree(code, sentences):
    words = text_of(draw_sheet("klondike", "rules", language=code))
    assert not [sentence for sentence in sentences if sentence not in words]


def test_arabic_is_mirrored_but_for_the_table_and_can_be_searched(built):
    folder = built(COLUMNS, language="ar")
    rules, record = (folder / f"players/{name}.pdf" for name in ("rules", "records"))
    assert "طريقة اللعب" in text_of(rules)
    read = structure(rules)
    assert "طريقة اللعب" in [heading.text for heading in read.find("H2")]
    assert not [f.alt for f in read.find("Figure") if ENGLISH_WORDS.search(f.alt)]
    with pdfplumber.open(record) as document:
        page = document.pages[0]
        words = page.extract_words()
        row_number = max((w for w in words if w["text"] == "8"), key=lambda w: w["top"])
        assert row_number["x0"] > page.width - 30 * MM
        lefts = {w["text"]: w["x0"] for w in reversed(words) if w["top"] < page.height / 3}
        assert lefts["A4"] < lefts["B4"] < lefts["A2"] < lefts["B2"]  # the head of each column


def test_an_unknown_language_lists_the_known_ones(run):
    said = run("build", COLUMNS, "--language", "pl", "--out", "kit", status=2).stderr
    assert all(f"{code} (" in said for code in language_codes()) and "uk (Ukrainian)" in said


def test_a_saved_language_serves_every_command(run):
    run("settings", "--language", "fr")
    run("booklet", TOWER, "--easy", 1, "--out", "book")
    run("calibrate", "--out", "sheet.pdf")
    for pdf in *Path("book").rglob("*.pdf"), "sheet.pdf":
        assert PdfReader(pdf).root_object["/Lang"] == "fr"
    run("calibrate", "--language", "ar", "--out", "sheet.pdf")


def test_an_authors_words_are_translated_or_said_to_print_as_written(run):
    Path("game.toml").write_text(
        f'format = 1\nextends = "{TOWER}"\ntitle = "Steeple"\ntips = ["Go {{slowly}}."]\n'
        '[translations.de]\ntitle = "Kirchturm"\n'
        'piles = { peg = { word = "Stange", gender = "f", plural = "Stangen" } }\n'
    )
    said = run("build", "game.toml", "--language", "de", "--out", "kit").stderr
    assert "Go {slowly}." in said and "Steeple" not in said
    words = text_of("kit/players/rules.pdf")
    assert all(part in words for part in ("Kirchturm", "eine leere Stange", "Go {slowly}."))
    assert "Stange 3" in text_of("kit/players/mats.pdf")


def test_a_kit_in_english_opens_no_other_languages_sentences():
    script = """
import sys, kitgen
sys.addaudithook(lambda event, facts: event == "open" and print(facts[0]))
kitgen.build("three-disk-tower", out="kit")"""
    opened = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert set(re.findall(r"templates.(\w+)\W.*\.toml", opened)) == {"en"}


def test_a_pupils_language_changes_only_that_pupils_sheets(run):
    for folder, cells in ("plain", ("", "")), ("mixed", ("Ukrainian", "ar")):
        Path("list.csv").write_text(CLASS.format(*cells))
        run("class", COLUMNS, "--roster", "list.csv", "--seed", 1, "--out", folder)
    plain, mixed = (Path(folder, "round-01/players") for folder in ("plain", "mixed"))
    for name in "rules.pdf", "cards.pdf", "mats.pdf":
        assert snapshot(plain)[name] == snapshot(mixed)[name]
    assert set(page_texts(mixed / "records.pdf")) < set(page_texts(plain / "records.pdf"))
    assert "«column»" in text_of(mixed / "rules-uk.pdf")
    assert "Daryna Koval" in text_of(mixed / "records-uk.pdf")
    assert "Підказка" in text_of("mixed/round-01/host/hints-uk.pdf")
    assert "Daryna Koval (українська)" in text_of("mixed/round-01/host/groups.pdf")
    copies = {item["file"]: item["copies"] for item in kit_json("mixed/round-01")["print"]}
    assert [copies[f"players/rules{end}.pdf"] for end in ("", "-uk", "-ar")] == [2, 1, 1]

    run("reprint", "mixed", "--player", "Omar Nasser", "--out", "again")
    (again,) = Path("again/players").glob("records*.pdf")
    assert images(again)[0].tobytes() == images(mixed / "records-ar.pdf")[0].tobytes()
    assert snapshot(Path("again/players"))["rules-ar.pdf"] == snapshot(mixed)["rules-ar.pdf"]
    run("class", COLUMNS, "--next", "--out", "mixed")
    printed = {item["file"] for item in kit_json("mixed/round-02")["print"] if item["copies"]}
    assert "players/records-uk.pdf" in printed and "players/rules-uk.pdf" not in printed


def test_at_a_shared_table_the_job_holds_a_pupils_rules_and_one_record_in_both_languages(run):
    Path("list.csv").write_text(CLASS.format("uk", "Polish"))
    words = "class", COLUMNS, "--roster", "list.csv", "--group-size", 4, "--one-pdf", "--out", "c"
    assert "row 5: kitgen has no rules in that language" in run(*words).stderr
    titles = [text.split()[0] for text in page_texts("c/round-01/players/print-all.pdf")]
    assert [titles.count(word) for word in ("Rules", "Правила", "Record")] == [1, 1, 1]
    record, slips = "c/round-01/players/records.pdf", text_of("c/round-01/host/hints.pdf")
    assert all(f"{word} {n}" in slips for word in ("Hint", "Підказка") for n in (1, 2, 3))
    (page,) = page_texts(record)
    for language in map(load_language, ("en", "uk")):
        names = "start", "moves_help", "undo_help", "from", "to", "more"
        assert not [name for name in names if language.say(f"record.{name}") not in page]
    run("reprint", "c", "--player", "Ben Li", "--large-print", "--out", "again")
    assert "Ваші ходи" in text_of("again/players/records.pdf")


def test_a_name_that_cannot_bend_prints_and_is_pointed_out(run):
    Path("game.toml").write_text(STEEPLE + GERMAN.format("Stange", "w"))
    said = run("build", "game.toml", "--language", "de", "--out", "kit").stderr
    assert '"peg" lacks: gender.' in said and "Stange" in text_of("kit/players/rules.pdf")
    Path("game.toml").write_text(STEEPLE + '[translations.fr]\npiles.peg = "tour"\n')
    assert '"peg" lacks: gender, plural.' in run("check", "game.toml").stdout


def test_each_game_in_a_booklet_keeps_its_own_words(run):
    Path("game.toml").write_text(STEEPLE + GERMAN.format("Stange", "f"))
    run("booklet", TOWER, "game.toml", "--easy", 1, "--language", "de", "--out", "book")
    for pdf in "players/booklet.pdf", "host/answers.pdf":
        assert {"Stab", "Stange"} <= set(re.findall(r"\w+", text_of(f"book/{pdf}")))


def test_a_translation_is_printed_again_only_where_it_changed(run):
    def printed(number, more, *flags):
        Path("game.toml").write_text(STEEPLE + more)
        run("class", "game.toml", *flags, "--out", "c")
        items = kit_json(f"c/round-0{number}")["print"]
        return {Path(item["file"]).stem for item in items if item["copies"]} & {"rules", "mats"}

    german = GERMAN.format("Stange", "f")
    assert printed(1, german, "--players", 1, "--language", "de") == {"rules", "mats"}
    assert not printed(2, german + '[translations.uk]\ntitle = "Шпиль"\n', "--next")
    assert printed(3, GERMAN.format("Säule", "f"), "--next") == {"rules", "mats"}


def test_a_pupil_who_gains_a_language_is_named_with_the_rules_to_print(run):
    words = "class", COLUMNS, "--roster", "list.csv", "--group-size", 2, "--out", "c"
    Path("list.csv").write_text(CLASS.format("", ""))
    run(*words)
    Path("list.csv").write_text(CLASS.format("ukrainien", ""), encoding="utf-8")
    said = run(*words).stderr
    assert "rules-uk.pdf for Daryna Koval" in said


@pytest.mark.parametrize("title", ["Language", "Langue", "Sprache", "Мова"])
def test_an_exports_language_column_is_pointed_out_and_left(run, title):
    Path("x.csv").write_text(f"Name,{title}\nAda Okoro,Spanish\nBen Li,es\n", encoding="utf-8")
    found = json.loads(run("roster", "x.csv", "--json").stdout)
    assert [pupil["language"] for pupil in found["pupils"]] == [None, None]
    assert f'"{title}" was left unused' in found["warnings"][0]


def test_a_class_with_no_list_has_no_english_left_but_in_its_json(run):
    flags = "--players", 2, "--same-deal", "--one-pdf", "--language", "fr"
    run("class", COLUMNS, *flags, "--out", "c")
    for pdf in Path("c").rglob("*.pdf"):
        words = text_of(pdf).replace(COLUMNS, "")
        assert "Player" not in words and not ENGLISH_WORDS.search(words), pdf
    assert "Joueur 2" in text_of("c/round-01/players/records.pdf")
    assert [deal["players"] for deal in kit_json("c/round-01")["deals"]][1] == ["Player 2"]
