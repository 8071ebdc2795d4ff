"""What kitgen prints and says is true of the kit in hand."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from pages import COLUMNS, TOWER, kit_json, snapshot, text_of

import kitgen
from kitgen.library.load import load
from kitgen.solve.choose import choose_deals
from kitgen.solve.levels import narrow_measure
from kitgen.solve.prove import prove_name_or_number


@pytest.mark.parametrize(
    "layout",
    [
        "A4 B3\nB4 A3\nA2\nB2 A1 B1",
        "\r\nA4 B3\r\nB4 A3\r\nA2\r\nB2 A1 B1\r\n",
        "A4\nB3 / B4 A3 / A2 /\nB2 A1 B1",
    ],
)
def test_a_line_end_parts_piles_where_no_slash_does(run, layout):
    found = json.loads(run("key", COLUMNS, "--layout", layout, "--json").stdout)
    assert list(map(len, found["start"].values())) == [2, 2, 1, 3]


def test_a_labelled_board_is_refused_with_how_to_rewrite_it(run):
    said = run("key", "golf", "--layout", "Talon: AS 2C\nFoundations: 8C\nQH 2S", status=2).stderr
    assert '"Talon:"' in said and "column 1-7, stock, foundation" in said


def test_easy_golf_is_won_by_following_the_tips():
    golf = load("golf")
    for deal in choose_deals(golf, "easy", 4, "0"):
        assert [*narrow_measure(golf.rules, golf.levels, deal.start, ())][-1][0] >= 40


def test_no_solution_is_shorter_is_said_only_where_one_is_longer(run):
    assert "no solution is shorter" in run("key", TOWER, "--deal", "classic").stdout
    assert "Medium. 51 moves.\n" in re.sub(
        "Easy|Hard", "Medium", run("key", "black-hole", "--deal", 20).stdout
    )


def test_no_players_minutes_or_undo_that_the_file_does_not_support(run, built):
    run("new", "mine")
    text = re.sub(r"(?m)^(players|minutes).*", "", Path("mine.toml").read_text())
    Path("mine.toml").write_text(text + '[record]\ncolumns = ["move", "result"]\n')
    run("build", "mine.toml", "--out", "kit")
    words = " ".join(map(text_of, Path("kit/players").glob("*.pdf"))).lower()
    assert not re.search("minutes|\\d players?|undo", words)
    assert "Undo" not in text_of(built("black-hole") / "players/rules.pdf")
    assert "Undo" in text_of(built(COLUMNS) / "players/rules.pdf")


def test_every_deal_asked_for_is_built_or_none(run):
    run("build", COLUMNS, "--deal", 44665, "--deal", 55569, "--out", "kit")
    assert [deal["deal"] for deal in kit_json("kit")["deals"]] == ["44665", "55569"]
    before = snapshot("kit")
    game = load(COLUMNS)
    lost = next(n for n in range(9) if not prove_name_or_number(game, str(n)).key)
    run("build", COLUMNS, "--deal", lost, "--deal", 55569, "--out", "kit", status=1)
    assert snapshot("kit") == before


def test_a_rebuild_that_replaces_a_deal_says_how_to_get_its_key(run):
    run("build", COLUMNS, "--deal", 55569, "--out", "kit")
    assert "replaces" not in run("build", COLUMNS, "--deal", 55569, "--mono", "--out", "kit").stderr
    said = run("build", COLUMNS, "--out", "kit").stderr
    assert "Deal 55569: solved" in run(*shlex.split(said.partition("keys: kitgen")[2])).stdout

    run("class", COLUMNS, "--players", 2, "--out", "my class")
    first = kit_json("my class/round-01")["deals"][0]
    said = run("class", COLUMNS, "--level", "hard", "--out", "my class").stderr
    assert first["deal"] in said and "kitgen reprint finds its key by --deal" in said
    run("class", TOWER, "--regroup", "--out", "my class")  # even once the game is another
    run("reprint", "my class", "--deal", first["deal"], "--out", "again")
    assert [deal["key"] for deal in kit_json("again")["deals"]] == [first["key"]]


def test_a_level_that_the_list_overrides_is_pointed_out(run):
    Path("list.csv").write_text("Name,Level\nAda,easy\nBo,\nCy,hard\n")
    assert "not used" not in run("class", COLUMNS, "--roster", "list.csv", "--out", "c").stderr
    said = run("class", COLUMNS, "--next", "--level", "hard", "--out", "c").stderr
    assert "--level hard is not used for 1 of the 3 pupils" in said


def test_an_offset_that_leaves_a_white_strip_is_warned_of():
    def told(**options):
        return " ".join(kitgen.build(COLUMNS, duplex="long", **options).notices)

    assert "white strip 2.2 mm" in told(back_offset=(-3, 0))
    assert not told(back_offset=(-0.5, 3)) and not told(back_offset=(-3, 0), bleed=3)


@pytest.mark.parametrize(
    ("size", "advice"),
    [
        (None, "--card-size poker"),
        ("bridge", "Bridge cards fit"),
        ("large", "poker or bridge cards fit"),
    ],
)
def test_the_advice_on_shop_cards_follows_the_card_size(built, size, advice):
    words = text_of(built("little-colorado", card_size=size) / "host/guide.pdf")
    assert advice in words and ("larger than" in words) == (size is None)


def test_a_pipe_gets_utf_8_whatever_the_code_page():
    Path("list.txt").write_text("Łucja\n雨桐\n", encoding="utf-8")
    command = [sys.executable, "-m", "kitgen", "roster", "list.txt"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    said = subprocess.run(command, env=environment, capture_output=True, check=True)
    assert said.stdout.decode().split() == ["Łucja", "雨桐"]
