"""A six-week unit: one print job a week, each pupil's needs, a joiner, and a shared deal."""

import json
from pathlib import Path

import pytest
from pages import COLUMNS, images, kit_json, page_count, page_texts, snapshot, text_of
from pypdf import PdfReader
from tags import structure

NAMES = [f"Pupil {a}{b}" for a in "ABCDEFG" for b in "aeiou"]
HEADER = "name,level,group,apart,print,language\n"


def plain_list(count, **needs):
    """Write the plain list. Each keyword is a pupil's place, such as n3, with its other cells."""
    rows = [f"{name},{needs.get(f'n{n}', ',,,,')}" for n, name in enumerate(NAMES[:count])]
    Path("list.csv").write_text(HEADER + "\n".join(rows))
    return "--roster", "list.csv"


def kit(number, folder="c"):
    return kit_json(f"{folder}/round-{number:02}")


def sides(number, folder="c"):
    return sum(item["pages"] * item["copies"] for item in kit(number, folder)["print"])


def dealt(number):
    return {pupil: deal["deal"] for deal in kit(number)["deals"] for pupil in deal["players"]}


@pytest.fixture
def issue(run):
    return lambda *words, out="c", status=0: run(
        "class", COLUMNS, "--out", out, *words, status=status
    )


def test_the_weeks_come_at_once_and_a_joiner_changes_only_what_it_must(issue, run):
    needs = {f"n{n}": "hard,,,," for n in range(3)} | {
        "n3": f",,{NAMES[4]},,",
        "n5": ",x,,,",
        "n6": ",x,,,",
    }
    said = issue(*plain_list(8, **needs), "--group-size", 3, "--weeks", 3, "--one-pdf").stdout
    assert all(f"round-0{n}  {sides(n):>5} sheets" in said for n in (1, 2, 3))
    assert f"{sum(map(sides, (1, 2, 3)))} sheets in all" in said
    for number in 1, 2, 3:
        (hard,) = [deal for deal in kit(number)["deals"] if deal["level"] == "hard"]
        at = dealt(number)
        assert hard["players"] == NAMES[:3]
        assert at[NAMES[3]] != at[NAMES[4]] and at[NAMES[5]] == at[NAMES[6]]
    assert "hard" not in text_of("c/round-01/players/print-all.pdf").lower()

    first, before = snapshot("c/round-01"), [dealt(2), dealt(3)]
    Path("edited.csv").write_text(run("roster", "c", "--csv").stdout + "Newt Comer,,,,,\n")
    assert (
        "Joined: Newt Comer"
        in issue("--roster", "edited.csv", "--from-round", 2, "--no-one-pdf").stderr
    )
    assert snapshot("c/round-01") == first
    for number, was in zip((2, 3), before, strict=True):
        assert dealt(number).items() > was.items() and "Newt Comer" in dealt(number)

    assert f"{NAMES[3]},,,{NAMES[4]},," in run("roster", "c/class.json", "--csv").stdout


@pytest.mark.parametrize(
    ("duplex", "weeks"), [("none", ["RCMS RMS RCMS S"]), ("long", ["RCMS RMS RCMS S", "S S S S"])]
)
def test_one_job_holds_every_copy_table_by_table_and_nothing_reused(issue, duplex, weeks):
    pupils = "--players", 5, "--group-size", 2, "--spares", 1
    issue(*pupils, "--one-pdf", "--duplex", duplex, "--weeks", len(weeks))
    step = 2 if duplex == "long" else 1
    for number, expected in enumerate(weeks, start=1):
        job = f"c/round-0{number}/players/print-all.pdf"
        copies = {item["file"]: item["copies"] for item in kit(number)["print"] if item["copies"]}
        assert copies == {"players/print-all.pdf": 1, "host/print-all.pdf": 1}
        marks = {"How to move": "R", "Cards, sheet": "C", "Mat, sheet": "M", "Your start": "S"}
        pages = page_texts(job)
        order = [mark for page in pages[::step] for words, mark in marks.items() if words in page]
        assert "".join(order) == expected.replace(" ", "") and len(pages) == step * len(order)
        chapters = [entry.title for entry in PdfReader(job).outline if not isinstance(entry, list)]
        assert [title[:7] for title in chapters] == ["Group 1", "Group 2", "Group 3", "Spare 1"]
    assert structure(job, with_text=False).find("Table") and "Host only" not in text_of(job)
    hosts = "c/round-01/host/print-all.pdf"
    stated = f"host/print-all.pdf All that you need {page_count(hosts)} 1"
    assert stated in page_texts(hosts)[0] and "Hint slips" in text_of(hosts)


def test_a_kit_has_one_job_too(run):
    run("build", COLUMNS, "--deals", 2, "--one-pdf", "--out", "kit")
    parts = [f"kit/players/{name}.pdf" for name in ("rules", "cards", "mats", "records")]
    assert images("kit/players/print-all.pdf") == [page for pdf in parts for page in images(pdf)]


def test_large_print_is_for_one_table_and_changes_no_other(issue, run):
    issue(*plain_list(8), "--group-size", 3, out="plain")
    issue(*plain_list(8, n7=",,,large,"), "--group-size", 3, "--weeks", 2)
    assert kit(1)["deals"] == kit(1, "plain")["deals"] and 0 < sides(1) - sides(1, "plain") <= 12
    others = [p for p in page_texts("plain/round-01/players/records.pdf") if NAMES[7] not in p]
    assert page_texts("c/round-01/players/records.pdf") == others
    again = {i["file"] for i in kit(2)["print"] if i["copies"] and i["file"].startswith("players")}
    assert again == {"players/records.pdf", "players/records-large.pdf"}

    run("reprint", "c", "--player", NAMES[7], "--round", 2, "--out", "lost")
    large = images("c/round-02/players/records-large.pdf")
    assert images("lost/players/records.pdf") == large
    run("reprint", "c", "--player", NAMES[0], "--round", 2, "--large-print", "--out", "lost")
    assert page_count("lost/players/records.pdf") == len(large)


def test_a_shared_deal_has_one_key_and_a_scoreboard(issue):
    issue("--players", 4, "--group-size", 2, "--same-deal", "--weeks", 2)
    assert [len(set(dealt(n).values())) for n in (1, 2)] == [1, 1] and dealt(1) != dealt(2)
    assert text_of("c/round-01/host/key.pdf").count("The moves") == 1
    assert all(f"Player {n}" in text_of("c/round-01/host/scoreboard.pdf") for n in range(1, 5))
    shared = dealt(2)["Player 1"]
    issue("--players", 6)
    assert set(dealt(2).values()) == {shared}
    issue("--no-same-deal")
    assert len(set(dealt(2).values())) > 1 and not Path("c/round-02/host/scoreboard.pdf").exists()


def test_the_class_key_is_fit_to_mark_from_within_the_paper_allowed(issue):
    issue("--players", 31, "--group-size", 3, "--level", "hard", "--weeks", 2)
    assert sides(1) <= 50 and sides(2) <= 24
    (table,) = structure("c/round-01/host/key.pdf").find("Table")
    for row, deal in zip(table.kids, kit(1)["deals"], strict=True):
        _, start, moves, firsts = row.kids
        assert start.find("Figure") and len(moves.find("P")) == len(deal["key"])
        assert moves.find("P")[0].text.partition(" ")[2] in firsts.text


def test_an_export_gives_unmistakable_needs_and_says_what_it_left(run):
    rows = ['Ada Li,"Fox, Cy",Yes,Red,Polish', "Cy Fox,,no,Red,", 'Di Ray,"Ada Li, Cy Fox",,Blue,']
    Path("x.csv").write_text("\n".join(["Name,Keep apart from,Large print,Group,Language", *rows]))
    found = json.loads(run("roster", "x.csv", "--json").stdout)
    needs = [(p["apart"], p["print"], p["group"], p["language"]) for p in found["pupils"]]
    assert needs[0] == (["Cy Fox"], "large", None, None) and needs[2][0] == ["Ada Li", "Cy Fox"]
    group, language = found["warnings"]
    assert '"Group" was left unused' in group and '"Language" was left unused' in language
