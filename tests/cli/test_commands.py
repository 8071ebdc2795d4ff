import json
import os
import re
import shutil
import subprocess
import sys
from itertools import groupby
from pathlib import Path

import pytest
from pages import COLUMNS, TOWER, kit_json, page_count, snapshot

import kitgen
from kitgen.cli import kitgen as command_line
from kitgen.library.load import library, unit_names

UNSOLVABLE = "A2 A1 / B3 / B2 B1 / A3 A4 B4"
CLASSIC = "A4 B3 / B4 A3 / A2 / B2 A1 B1"


def test_list_names_every_game_kind_by_kind(run):
    rows = [re.split("  +", line) for line in run("list").stdout.splitlines()]
    assert sorted(name for name, *_ in rows) == sorted([*library(), *unit_names()])
    assert [len(list(games)) for _, games in groupby(kind for _, kind, _ in rows)] == [14, 3, 13, 3]


def test_build_writes_the_contracts_files_and_a_summary(run):
    said = run("build", COLUMNS).stdout
    assert "6 sheets in all" in said and "A4, actual size (100%), one-sided" in said
    folder = Path("output", COLUMNS)
    players = [f"players/{part}.pdf" for part in ("cards", "mats", "records", "rules")]
    assert list(snapshot(folder)) == ["host/guide.pdf", "host/key.pdf", "host/kit.json", *players]
    kit = kit_json(folder)
    assert (kit["format"], kit["activity"]) == (1, COLUMNS)
    (deal,) = kit["deals"]
    move = deal.pop("key")[1]
    assert move.pop("text") == "A2 B1 from column 3 to column 1"
    assert move.pop("after") == "A4 B3 A2 B1 / B4 A3 /  / B2 A1" and deal.pop("layout") == CLASSIC
    assert move == {"cards": ["A2", "B1"], "from": "column 3", "to": "column 1"}
    assert deal.pop("start")["column 4"] == ["B2", "A1", "B1"]
    facts = {"deal": "classic", "level": "easy", "players": [], "verdict": "solved"}
    assert deal == facts | {"shortest": True, "no_peek": True}


def test_the_same_command_gives_the_same_bytes_and_so_does_python():
    words = ["build", "little-colorado", "--level", "hard", "--deals", "2", "--seed", "x"]
    environment = os.environ | {"PYTHONHASHSEED": "2", "TZ": "Asia/Tokyo"}
    command = [sys.executable, "-m", "kitgen", *words, "--out", "typed"]
    ran = subprocess.run(command, env=environment, check=True, capture_output=True)
    assert b"Proving deals" not in ran.stderr  # progress is for a terminal
    kit = kitgen.build("little-colorado", level="hard", deals=2, seed="x", out="called")
    assert snapshot("typed") == snapshot(kit.folder)


def test_another_seed_gives_other_deals():
    first, second = (kitgen.build(COLUMNS, level="easy", seed=seed).deals for seed in "xy")
    assert first != second


def test_key_gives_a_line_for_each_deal_in_order_solved_or_not(run):
    asked = ["--deal", 7579, "--layout", UNSOLVABLE, "--deal", "classic", "--layout", CLASSIC]
    lines = [
        json.loads(line)
        for line in run("key", COLUMNS, *asked, "--json", status=1).stdout.splitlines()
    ]
    expected = [("7579", "solved"), (None, "unsolvable"), ("classic", "solved"), (None, "solved")]
    assert [(line["deal"], line["verdict"]) for line in lines] == expected
    assert "7. Move disk 1 from peg 1 to peg 3." in run("key", TOWER, "--deal", "classic").stdout


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        ([COLUMNS, "--layout", UNSOLVABLE], 1, "unsolvable"),
        (["colorado", "--deal", 5, "--bound", 1], 1, "unknown"),
        ([COLUMNS, "--layout", CLASSIC[:-2]], 2, "missing: B1"),
        ([COLUMNS, "--layout", "A4 B3 A2 B1 / B4 A3 B2 A1"], 2, "already won"),
        ([TOWER, "--layout", "1 2 3"], 2, "cannot lie on"),
        ([COLUMNS, "--deal", "clasic"], 2, 'Did you mean "classic"'),
        ([COLUMNS, "--deal", 1, "--level", "easy"], 2, "only one"),
        ([COLUMNS, "--deals", 0], 2, "from 1 to"),
        ([TOWER, "--level", "easy", "--deals", 9], 2, "only 3 easy puzzles"),
        (["three-disc-tower"], 2, f'Did you mean "{TOWER}"'),
        ([COLUMNS, "--card-size", "300x400mm"], 2, "largest"),
        ([COLUMNS, "--duplex", "long", "--fold"], 2, "Choose one"),
        ([COLUMNS, "--back-offset", "3"], 2, "X,Y"),
        ([COLUMNS, "--font", "kit/host/kit.json"], 2, "not a font"),
    ],
)
def test_a_refused_build_says_why_and_leaves_the_earlier_kit(run, built, words, status, cause):
    shutil.copytree(built(TOWER), "kit")
    before = snapshot(".")
    result = run("build", *words, "--out", "kit", status=status)
    assert cause in result.stderr and not result.stdout
    assert snapshot(".") == before


def test_python_raises_where_the_command_fails():
    with pytest.raises(kitgen.NoKey):
        kitgen.build(COLUMNS, layout=UNSOLVABLE)
    with pytest.raises(kitgen.BadInput, match="paper"):
        kitgen.build(COLUMNS, paper="a5")
    with pytest.raises(kitgen.BadInput, match="not a font"):
        kitgen.build(COLUMNS, font=Path(__file__))
    with pytest.raises(TypeError, match="moon"):
        kitgen.build(COLUMNS, moon=True)


def test_settings_apply_until_a_flag_wins_and_the_summary_says_so(run):
    run("settings", "--paper", "letter", "--duplex", "long", "--back-offset", "1,-0.5")
    said = run("build", TOWER, "--out", "kit").stdout
    assert "Letter" in said and "Settings used: back_offset, duplex, paper" in said
    assert page_count("kit/players/cards.pdf") == 2
    said = run("build", TOWER, "--out", "kit", "--paper", "a4", "--duplex", "none").stdout
    assert "A4" in said and "Settings used: back_offset," in said
    assert page_count("kit/players/cards.pdf") == 1
    run("settings", "--reset")
    assert "Settings used" not in run("build", TOWER, "--out", "kit").stdout


def test_a_typed_settings_file_is_read_or_blamed_by_line(run):
    path = Path(os.environ["KITGEN_SETTINGS"])
    path.parent.mkdir()
    path.write_bytes('paper = "Letter"\r\nback-offset = "1,2"\r\n'.encode("utf-8-sig"))
    assert "back_offset = (1.0, 2.0)" in run("settings").stdout
    path.write_text("format = 1\nmoon = true\n")
    assert (
        'line 2: "moon" is not a setting. Did you mean "mono"?'
        in run("build", TOWER, status=2).stderr
    )


def test_calibrate_replaces_only_its_own_sheet(run):
    run("calibrate", "--out", "sheet.pdf")
    run("calibrate", "--out", "sheet.pdf", "--paper", "letter")
    Path("mine.pdf").write_text("my work")
    assert "in the way" in run("calibrate", "--out", "mine.pdf", status=2).stderr
    assert Path("mine.pdf").read_text() == "my work"


def test_progress_shows_on_a_terminal(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    command_line(["class", COLUMNS, "--players", "2", "--out", "class"], standalone_mode=False)
    assert "Proving deals  2/2" in capsys.readouterr().err


def test_list_keeps_to_an_age_and_gives_json(run):
    every, young = (
        json.loads(run("list", "--json", *flags).stdout) for flags in ([], ["--age", 6])
    )
    assert all(len(game["ages"]) == 2 for game in every) and every[0]["name"] == COLUMNS
    assert young == [game for game in every if game["ages"][0] <= 6 <= game["ages"][1]]
    assert 0 < len(young) < len(every)
