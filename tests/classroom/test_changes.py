"""Changing a class that has rounds, taking a change back, and finding a sheet afterwards."""

import json
import random
from pathlib import Path

import pytest
from pages import COLUMNS, TOWER, kit_json, snapshot, text_of

NAMES = ["Ada Okoro", "Ben Li", "Cy Young", "Di Ng", "Ed Roy", "Flo Diaz"]


def listed(*rows, header="Name"):
    Path("list.csv").write_text("\n".join([header, *rows]), encoding="utf-8")
    return "--roster", "list.csv"


def with_levels(hard, names=NAMES):
    rows = [f"{name},{'hard' if name in hard else 'easy'}" for name in names]
    return listed(*rows, header="Name,Level")


def tables(number):
    return kit_json(f"c/round-{number:02}")["deals"]


def deal_of(name, number):
    return next(deal for deal in tables(number) if name in deal["players"])


def moves(deal):
    return "; ".join(
        f"{move['cards'][0]} from {move['from']} to {move['to']}" for move in deal["key"]
    )


@pytest.fixture
def issue(run):
    return lambda *words, game=COLUMNS, status=0: run(
        "class", game, "--out", "c", *words, status=status
    )


def test_undo_takes_back_any_change_byte_for_byte(issue, run):
    changes = [
        lambda: issue("--next"),
        lambda: issue("--regroup", game=TOWER),
        lambda: issue("--from-round", 1, "--mono", game=kit_json("c/round-01")["activity"]),
        lambda: issue(*listed("Gil Moor"), "--replace-pupils", "--next"),
    ]
    issue(*listed(*NAMES[:2]), "--group-size", 2)
    states = [snapshot("c")]
    assert "no change" in run("undo", "c", status=2).stderr
    for change in random.Random(1).sample(changes, len(changes)):
        change()
        states.append(snapshot("c"))
    issue(game=kit_json("c/round-03")["activity"])  # the same again is no change
    while len(states) > 1:
        assert snapshot("c") == states.pop()
        assert run("undo", "c").stdout.startswith("Took back the last change: re")
    assert snapshot("c") == states[0] and not Path("c/round-02").exists()


def test_undo_keeps_few_steps_an_edited_file_and_off_another_class_file(issue, run, monkeypatch):
    monkeypatch.setattr("kitgen.classroom.class_folder.MOST_STEPS", 2)
    issue("--players", 1)
    backup = Path("c/class.json").read_bytes()
    for seed in "a", "b", "c":
        issue("--seed", seed)
    assert len(list(Path("c/undo").iterdir())) == 2
    Path("c/round-01/host/key.pdf").write_text("my notes")
    assert "key-kept-1.pdf" in run("undo", "c").stdout
    assert Path("c/round-01/host/key-kept-1.pdf").read_text() == "my notes"
    Path("c/class.json").write_bytes(backup)
    assert "no change" in run("undo", "c", status=2).stderr
    assert "no class.json" in run("undo", "elsewhere", status=2).stderr


def test_a_doubt_or_another_classs_list_stops_the_run(issue):
    doubtful = listed(*NAMES[:3], "Fay Wong low ability")
    assert "--accept-doubts" in issue(*doubtful, status=2).stderr and not Path("c").exists()
    issue(*doubtful, "--accept-doubts")
    before = snapshot("c")
    for other in listed("Gil Moor", "Ada Okoro"), ("--players", 2):
        assert "--replace-pupils" in issue(*other, status=2).stderr and snapshot("c") == before


def test_a_renamed_pupil_keeps_their_deals_and_is_found_by_either_name(issue, run):
    issue(*listed(*NAMES[:2]), "--weeks", 2)
    run("roster", "c", "--out", "plain.xlsx")
    text = run("roster", "plain.xlsx", "--csv").stdout
    Path("plain.csv").write_text(text.replace("Ada Okoro", "Adaeze Nwosu"))
    was = [deal["deal"] for deal in tables(2)]
    said = issue("--roster", "plain.csv", "--from-round", 2).stderr
    assert "Ada Okoro is now Adaeze Nwosu" in said and "Joined" not in said
    assert [deal["deal"] for deal in tables(2)] == was and "records.pdf page 1 (Group 1)." in said
    for name, number in ("Adaeze Nwosu", 1), ("Ada Okoro", 2):
        record = moves(tables(number)[0])
        run("mark", "c", "--player", name, "--round", number, "--moves", record)


def test_after_several_weeks_the_round_must_be_named_and_a_replaced_deal_is_tried(issue, run):
    issue(*with_levels(NAMES[:3]), "--group-size", 3, "--weeks", 2, "--spares", 1)
    handed_out = deal_of("Ada Okoro", 2)
    for command in ("mark", "--moves", "1-2"), ("reprint", "--out", "x"):
        said = run(*command, "c", "--player", "Ada Okoro", status=2).stderr
        assert "Give --round from 1 to 2" in said
    mark = "mark", "c", "--json", "--moves"
    run(*mark, moves(tables(1)[0]), "--deal", f"Deal {tables(1)[0]['deal']}")
    for table, place in ("Group 2", 1), ("grupo 1", 0), ("Spare 1", 2):
        run(*mark, moves(tables(1)[place]), "--player", table, "--round", 1)

    # Her old table keeps its deal, so nothing is withdrawn but her own place at it.
    issue(*with_levels(NAMES[1:3]), "--from-round", 2)
    now = deal_of("Ada Okoro", 2)
    assert deal_of("Ben Li", 2)["deal"] == handed_out["deal"] != now["deal"]
    issue("--regroup", game=TOWER)
    for deal in handed_out, now, deal_of("Ada Okoro", 2):
        said = run(*mark, moves(deal), "--player", "Ada Okoro", "--round", 2)
        assert json.loads(said.stdout)["deal"] == deal["deal"] and "replaced" in said.stderr
    run("reprint", "c", "--deal", now["deal"], "--out", "x")
    assert f"Deal {now['deal']}" in text_of("x/host/key.pdf")


def test_changed_levels_rebalance_the_tables_and_are_told_once(issue):
    names = [*NAMES, "Gil Moor", "Hal Webb", "Ivy Chen"]
    issue(*with_levels(names[:3], names), "--group-size", 3, "--weeks", 3)
    said = issue(*with_levels(names[:4], names), "--from-round", 2).stderr
    assert said.count("If you have printed rounds 2, 3") == 1 and len(said.splitlines()) <= 5
    for number in 2, 3:
        sizes = sorted((deal["level"], len(deal["players"])) for deal in tables(number))
        assert sizes == [("easy", 2), ("easy", 3), ("hard", 2), ("hard", 2)]


def test_levels_first_set_in_week_two_raise_deals_unless_the_host_chose_to_mix(issue):
    issue(*listed(*NAMES[:4]), "--group-size", 2)
    issue(*with_levels(tables(1)[0]["players"][:1] + tables(1)[1]["players"][:1], NAMES[:4]))
    assert sorted(deal["level"] for deal in tables(1)) == ["easy", "hard"]
    issue("--next", "--group-by", "mixed")
    assert {deal["level"] for deal in tables(2)} == {"easy"}


def test_a_fixed_team_keeps_its_number(issue):
    def teams(*labels):
        rows = [f"{name},,{label},,," for name, label in zip(NAMES, labels, strict=True)]
        return listed(*rows, header="name,level,group,apart,print,language")

    def numbers(name, rounds):
        return {tables(number).index(deal_of(name, number)) for number in rounds}

    issue(*teams("a", "a", "", "", "", ""), "--group-size", 2, "--weeks", 3)
    issue(*teams("a", "a", "b", "b", "", ""), "--from-round", 2)
    assert len(numbers("Ada Okoro", (1, 2, 3))) == len(numbers("Cy Young", (2, 3))) == 1
