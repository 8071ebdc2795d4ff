"""What release 0.1.0 wrote still opens, builds again, goes on and reprints.

That release made every file in the folder of its name. They are never edited. The class has
four rounds of three games. Its third round's folder is gone, and only records are left of two.
"""

import json
import os
import shutil
from pathlib import Path

import pytest
from pages import COLUMNS, TOWER, images, kit_json, snapshot, text_of

from kitgen.library.load import load
from kitgen.puzzle.game import Levels

RELEASED = Path(__file__).with_name("0.1.0")
KEYS = json.loads((RELEASED / "keys.json").read_text(encoding="utf-8"))
ROUNDS = json.loads((RELEASED / "class/class.json").read_text(encoding="utf-8"))["rounds"]


@pytest.fixture(autouse=True)
def _copies(_own_folder):
    shutil.copytree(RELEASED, ".", dirs_exist_ok=True)


@pytest.mark.parametrize("file", KEYS)
def test_an_activity_file_gives_the_same_deals_and_a_kit(run, file):
    status = int(any(deal["verdict"] != "solved" for deal in KEYS[file]))
    said = run("key", f"activities/{file}", "--deal", 1, "--deal", 2, "--json", status=status)
    for line, released in zip(said.stdout.splitlines(), KEYS[file], strict=True):
        deal = json.loads(line)
        assert deal.keys() >= released.keys()
        assert (deal["start"], deal["verdict"]) == (released["start"], released["verdict"])
    run("build", f"activities/{file}", "--out", "new")
    assert kit_json("new")["deals"][0]["verdict"] == "solved"


def test_the_settings_are_all_used(run):
    Path("config").mkdir()
    shutil.copy("settings.toml", os.environ["KITGEN_SETTINGS"])
    said = run("build", TOWER).stdout
    assert "Settings used: back_offset, bleed, card_size, duplex, mono, paper" in said
    assert "Letter" in said and "long edge" in said


def as_released(deals):
    """Leave out the fields that deals and moves have gained since."""
    for deal in deals:
        del deal["layout"]
        for move in deal["key"]:
            del move["text"], move["after"]
    return deals


def test_a_kit_is_built_again_in_its_own_folder(run):
    before, files = kit_json("kit"), list(snapshot("kit"))
    run("build", TOWER, "--deal", 7, "--out", "kit")
    after = kit_json("kit")
    assert as_released(after["deals"]) == before["deals"] and after.keys() >= before.keys()
    assert list(snapshot("kit")) == files


def test_the_latest_round_is_built_again_with_its_groups_deals_and_copies(run):
    before = kit_json("class/round-04")
    run("class", COLUMNS, "--out", "class")
    after = kit_json("class/round-04")
    assert as_released(after["deals"]) == before["deals"]
    assert [item["copies"] for item in after["print"]] == [i["copies"] for i in before["print"]]
    rounds = json.loads(Path("class/class.json").read_text(encoding="utf-8"))["rounds"]
    for now, then in zip(rounds[:3], ROUNDS, strict=False):
        assert holds(now, then)


def holds(now, then):
    """See that all of some JSON is still there, though fields may have been added to it."""
    if isinstance(then, dict):
        return all(holds(now[field], then[field]) for field in then)
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_the_class_goes_on_with_new_deals_and_its_old_cards(run):
    before = snapshot("class")
    del before["class.json"]
    run("class", COLUMNS, "--out", "class", "--next")
    assert before.items() <= snapshot("class").items()
    kit = kit_json("class/round-05")
    had = {i["deal"]["name"] for past in ROUNDS for i in past["issues"] + past["withdrawn"]}
    assert len(kit["deals"]) == 4 and not had & {deal["deal"] for deal in kit["deals"]}
    copies = {item["file"]: item["copies"] for item in kit["print"]}
    assert copies["players/cards.pdf"] == copies["players/mats.pdf"] == 0


@pytest.mark.parametrize(
    ("number", "player"),
    [(1, "Sam Quill (2)"), (1, "Spare 1"), (2, "ليان"), (3, "ليان"), (4, "Sam Quill (2)")],
)
def test_a_reprint_is_the_page_that_was_issued(run, number, player):
    issue = next(
        issue
        for issue in ROUNDS[number - 1]["issues"]
        if player in issue["players"] or player == f"Spare {issue['spare']}"
    )
    run("reprint", "class", "--player", player, "--round", number, "--out", "lost")
    words = text_of("lost/players/records.pdf")
    assert player in words and f"Deal {issue['deal']['name']}" in words
    assert len(kit_json("lost")["deals"][0]["key"]) == len(issue["deal"]["key"])
    if number != 3:
        issued = images(f"class/round-0{number}/players/records.pdf")[slice(*issue["pages"])]
        assert images("lost/players/records.pdf") == issued


def test_a_round_left_by_a_killed_run_gives_way(run):
    shutil.copytree("class/round-04", "class/round-05")
    assert "does not list" in run("class", COLUMNS, "--out", "class", "--next", status=2).stderr
    shutil.copy("class/class.json", "class/.class.json.pending")
    run("class", COLUMNS, "--out", "class", "--next")
    assert not Path("class/.class.json.pending").exists()


def test_a_golf_variants_own_levels_keep_their_meaning(run):
    Path("mine.toml").write_text('format = 1\nextends = "golf"\n[levels]\neasy = [92, 100]\n')
    assert load("mine.toml").levels == Levels("cleared", ((92, 100), (83, 88), (0, 82)))


def test_every_round_is_built_again_with_its_own_game_pupils_and_deals(run):
    for partial in "round-01", "round-02":
        shutil.rmtree(f"class/{partial}")
    run("class", COLUMNS, "--out", "class", "--from-round", 1)
    rounds = json.loads(Path("class/class.json").read_text(encoding="utf-8"))["rounds"]
    for now, then in zip(rounds, ROUNDS, strict=True):
        sheets = [[(i["players"], i["deal"]) for i in past["issues"]] for past in (now, then)]
        assert now["activity"] == then["activity"] and sheets[0] == sheets[1]
