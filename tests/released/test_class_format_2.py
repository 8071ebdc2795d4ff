"""A class of format 2 opens whole. The release that had that format wrote these files.

The class was issued for three weeks. From round 2, Flo left and Cy's level changed.
"""

import json
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest
from pages import COLUMNS, images, kit_json

from kitgen.browser.actions import answer
from kitgen.classroom.reading import read_class
from kitgen.classroom.round import Printed, restore_round, store_round
from kitgen.printing.options import PrintOptions

RELEASED = Path(__file__).with_name("class-format-2")
STORED = (RELEASED / "class/class.json").read_bytes()
ROUNDS = json.loads(STORED)["rounds"]


@pytest.fixture(autouse=True)
def _copies(_own_folder):
    shutil.copytree(RELEASED, ".", dirs_exist_ok=True)


def test_the_pupils_get_ids_and_a_leaver_is_remembered(run):
    lines = run("roster", "class", "--csv").stdout.splitlines()
    assert lines[1:5] == [
        "Ada Okoro,hard,,Ben Li,,,1",
        "Ben Li,hard,,,,uk,2",
        "Cy Young,medium,,,,,3",
        "Di Ng,,red,,large,,4",
    ]
    Path("back.csv").write_text("\n".join([*lines, "Flo Diaz"]), encoding="utf-8")
    run("class", COLUMNS, "--out", "class", "--roster", "back.csv", "--next")
    assert "Flo Diaz,medium,,,,fr,8" in run("roster", "class", "--csv").stdout
    run("undo", "class")
    assert Path("class/class.json").read_bytes() == STORED


@pytest.mark.parametrize(("player", "file"), [("Flo Diaz", "fr"), ("Ed Roy", "large")])
def test_a_reprint_is_the_page_that_was_issued(run, player, file):
    assert "--round" in run("reprint", "class", "--player", player, "--out", "x", status=2).stderr
    run("reprint", "class", "--player", player, "--round", 1, "--out", "x")
    assert images("x/players/records.pdf") == images(f"class/round-01/players/records-{file}.pdf")


def test_every_round_is_built_again_with_its_own_pupils_needs_and_deals(run):
    shutil.rmtree("class/round-01")
    said = run("class", COLUMNS, "--out", "class", "--from-round", 1).stderr
    assert "print" not in said and "replaces" not in said
    for number, then in enumerate(ROUNDS, start=1):
        now = kit_json(f"class/round-0{number}")["deals"]
        expected = [(sheet["players"], sheet["deal"]["name"]) for sheet in then["issues"]]
        assert [(deal["players"], deal["deal"]) for deal in now] == expected
    assert Path("class/round-01/players/records-large.pdf").exists()


def test_a_class_that_the_maker_saved_opens_with_its_pages():
    saved = {"class.zip": Path("7B.zip").read_bytes()}
    opened = answer("open", {}, saved).facts
    pupils = opened["class"]["pupils"]
    assert (opened["title"], [pupil["name"] for pupil in pupils]) == ("7B", ["Ada Okoro", "Ben Li"])
    again = answer("issued", {"past_round": "1", "pupils": pupils, "file_name": "7B"}, saved)
    assert again.files["7B-round-01-players.pdf"].startswith(b"%PDF")


def test_a_restored_round_is_stored_as_it_was():
    folder = Path("class")
    for number, record in enumerate(read_class(folder).rounds, start=1):
        pages = {sheet.table(number): range(*sheet.pages) for sheet in record.issues}
        digests = {"": record.records} | record.variant_records
        printed = Printed(record.editions, pages, digests, record.kit)
        again = store_round(folder, restore_round(folder, number, record), printed, record)
        stored = record.model_dump(mode="json")
        stored["options"] = json.loads(json.dumps(asdict(PrintOptions()))) | stored["options"]
        assert again.model_dump(mode="json") == stored
