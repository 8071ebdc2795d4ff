"""Units, as they ship and as hosts write them, and a club's stations."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest
from marks import mark_round
from pages import COLUMNS, TOWER, kit_json, page_count, page_texts, snapshot, text_of

from kitgen.library.units import list_units

OWN = """format = 1
title = "Ours <b>"
[[lessons]]
title = "One"
game = "water-jugs"
[[lessons]]
title = "Two"
game = "games/mine.toml"
questions = 2
kinds = ["fewest"]
"""


@pytest.fixture
def own_unit():
    Path("games").mkdir()
    Path("games/mine.toml").write_text(f'format = 1\nextends = "{TOWER}"\ntitle = "Mine"\n')
    Path("ours.toml").write_text(OWN)


def test_three_units_span_the_ages(run):
    listed = [each for each in json.loads(run("list", "--json").stdout) if each["kind"] == "unit"]
    assert [each["ages"] for each in listed] == [[5, 7], [7, 11], [11, 14]]
    assert {COLUMNS, TOWER} <= set(list_units()[1].games)


@pytest.mark.parametrize("unit", list_units(), ids=lambda unit: unit.name)
def test_a_unit_is_six_lessons_whose_plans_slides_and_questions_agree(run, unit):
    run("class", unit.name, "--players", 1, "--paper", "letter", "--out", "c")
    assert len(unit.lessons) == 6 and len(set(unit.games)) >= 3
    for lesson in unit.lessons:
        folder = Path(f"c/round-{lesson.number:02}")
        kit, (plan,) = kit_json(folder), page_texts(folder / "host/lesson.pdf")
        plan = " ".join(plan.split())
        for words in lesson.aim, lesson.help, "Proved", "Common Core", "England", "untried":
            assert words in plan
        starter = int(re.search(r"Starter \S+ min slide (\d+)", plan)[1])
        slide = page_texts(folder / "host/slides.pdf")[starter - 1]
        assert lesson.starter.question in " ".join(slide.split())
        assert kit["activity"] == lesson.game and len(kit["deals"]) == lesson.ladder
        assert lesson.kinds[0] in {question["kind"] for question in kit["questions"]}
        printed = [item["file"] for item in kit["print"] if item["copies"]]
        assert printed == ["players/print-all.pdf", "host/print-all.pdf"]
        sheets = sum(
            page_count(folder / f"players/{name}.pdf") for name in ("questions", "records")
        )
        assert (page_count(folder / printed[0]) > sheets) == lesson.is_new_game


def test_a_hosts_unit_is_issued_in_parts_and_again_after_its_marks(run, own_unit):
    assert "a unit of 2 lessons" in run("check", "ours.toml").stdout
    run("class", "ours.toml", "--players", 2, "--weeks", 1, "--out", "c")
    run("class", "ours.toml", "--next", "--out", "c")
    mark_round(run, "c", 1, {"Player 1": {"solved": 1}})
    marked = snapshot("c/round-01")
    Path("ours.toml").write_text(OWN.replace('"One"', '"1"').replace('"Two"', '"Second"'))
    run("class", "ours.toml", "--players", 3, "--out", "c")
    assert snapshot("c/round-01") == marked and not Path("c/round-03").exists()
    assert len(kit_json("c/round-02")["deals"]) == 3
    Path("ours.toml").unlink()
    run("class", "mine", "--from-round", 2, "--mono", "--out", "c")
    assert re.search("Ours <b>(?s:.*)Second", text_of("c/round-02/host/lesson.pdf"))


@pytest.mark.parametrize(
    ("was", "now", "said"),
    [
        ('"water-jugs"', '"water-jug"', 'line 5: .*Did you mean "water-jugs"'),
        ("questions = 2", "question = 2", 'line 9: .*Did you mean "questions"'),
        ('"games/mine.toml"', '"golf"', "line 9: Golf is a patience"),
        ('"fewest"', '"impossible"', "line 10: .*impossible"),
        ('title = "One"', 'title = "One"\nstarter = { question = "?", layout = "9" }', "line 5:"),
    ],
)
def test_a_fault_in_a_unit_is_given_its_line(run, own_unit, was, now, said):
    Path("ours.toml").write_text(OWN.replace(was, now))
    assert re.search(said, run("check", "ours.toml", status=2).stderr)


def test_a_unit_is_no_game(run, own_unit):
    for name in "ours.toml", "first-puzzles":
        assert "is a unit" in run("build", name, status=2).stderr


def test_sixteen_players_at_four_stations_take_at_most_36_sides(run):
    games = [COLUMNS, "car-park", "water-jugs", "frogs-and-toads"]
    run("stations", *games, "--players", 16, "--minutes", 12, "--out", "s")
    kit = kit_json("s")
    assert sum(item["pages"] * item["copies"] for item in kit["print"]) <= 36
    assert all(sorted(turn.values()) == sorted(games) for turn in kit["rota"])
    titles = dict(zip(games, ["Descending", "Car park", "Water jugs", "Frogs"], strict=True))
    for number, passport in enumerate(page_texts("s/players/passports.pdf"), start=1):
        route = [turn[f"Group {number}"] for turn in kit["rota"]]
        assert sorted(games, key=lambda game: passport.index(titles[game])) == route
    assert all("How to move" in sign for sign in page_texts("s/players/signs.pdf"))
    assert "36–48" in text_of("s/host/rota.pdf") and "out of 48" in text_of("s/host/scoreboard.pdf")
    for deal in kit["deals"]:
        assert f"Deal {deal['deal']}" in text_of(f"s/host/{deal['activity']}-key.pdf")


def test_more_groups_than_games_share_evenly_with_every_need_met(run):
    rows = ["Ada,,,Ben,,fr", "Ben,,,,,", *(f"{name},,,,," for name in ("Cy", "Dee", "Ed"))]
    Path("l.csv").write_text("\n".join(["name,level,group,apart,print,language", *rows]))
    words = "--roster", "l.csv", "--group-size", 2, "--one-pdf", "--out", "s"
    run("stations", TOWER, "water-jugs", *words)
    kit = kit_json("s")
    assert all(sorted(Counter(turn.values()).values()) == [1, 2] for turn in kit["rota"])
    assert not any({"Ada", "Ben"} <= set(names) for names in kit["groups"].values())
    # Two signs in two languages, three passports, and two of each game's puzzles, pieces and mat.
    assert page_count("s/players/print-all.pdf") == 4 + 3 + 2 * 2 * 3
    assert "patience" in run("stations", "golf", *words, status=2).stderr
