"""Marks going in, staying put, and what they come to."""

import json
import random
import re
import shutil
from pathlib import Path

import openpyxl
import pytest
from marks import fill_form, mark_round, read_rows, right_letters, spoil, write_rows
from pages import kit_json, page_count, page_texts, snapshot, text_of

from kitgen.browser.form import Form
from kitgen.browser.marks import marks_json, read_marks
from kitgen.classroom.reading import read_class
from kitgen.commands.issue_rounds import issue_rounds
from kitgen.commands.roster import RosterRequest
from kitgen.commands.rounds_request import RoundsRequest
from kitgen.markbook.report import make_report
from kitgen.printing.options import PrintOptions

GAME = "water-jugs"
ADA, BEN, CY, DEE = NAMES = "Ada Okoro", "Ben Li", "Cy Young", "=Dée Roy"
LIST = f"""name,level,group,apart,print,language
{ADA},,a,,,
{BEN},,a,,,
{CY},medium,b,,,uk
{DEE},medium,b,,,
"""


@pytest.fixture(scope="module")
def issued(tmp_path_factory):
    folder = tmp_path_factory.mktemp("issued")
    (folder / "list.csv").write_text(LIST, encoding="utf-8")
    roster = RosterRequest(folder / "list.csv")
    issue_rounds(
        RoundsRequest(GAME, folder / "c", roster, group_size=2, ladder=3, questions=3, weeks=4)
    )
    return folder / "c"


@pytest.fixture(autouse=True)
def _own_class(issued, _own_folder):
    shutil.copytree(issued, "c")


def results():
    report = make_report(read_class(Path("c")), PrintOptions()).json
    return {pupil["name"]: pupil for pupil in report["pupils"]}


def first_round(name, *fields):
    return tuple(results()[name]["rounds"][0][field] for field in fields)


def answer(run, number, **how):
    """Mark a round in which each pupil is right, wrong or absent, by their given name."""
    letters, cells = right_letters("c", number), {}
    for name in letters:
        if way := how.get(name.split()[0]):
            ticked = letters[name] if way == "right" else spoil(letters[name])
            cells[name] = {"solved": way} if way == "absent" else {"answers": ticked}
    mark_round(run, "c", number, cells)


def test_a_number_counts_for_its_table_and_empty_is_not_zero(run):
    letters = right_letters("c", 1)
    cells = {
        ADA: {"solved": 2, "answers": letters[ADA][:2].lower() + "-"},
        CY: {"solved": "Absent"},
    }
    assert "2 marked, 1 absent, 1 not marked" in mark_round(run, "c", 1, cells).stdout
    printed = text_of("c/round-01/host/answers.pdf")
    assert [row["name"].lstrip("'") for row in read_rows()] == sorted(NAMES, key=printed.index)
    fields = "absent", "solved", "of", "right", "asked"
    assert first_round(ADA, *fields) == (False, 2, 3, 2, 3)
    assert first_round(BEN, *fields) == (False, 2, 3, None, 3)
    assert first_round(CY, *fields) == (True, None, 3, None, 3)
    assert results()[DEE]["rounds"] == []


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"answers": "ABCA"}, "4 letters, but had 3"),
        ({"answers": "AEB"}, "letters from A to D"),
        ({"answers": "#NAME?"}, "shows an error"),
        ({"solved": "4"}, "from 0 to 3"),
        ({"solved": "03-Feb"}, "from 0 to 3"),
        ({"solved": "absent", "answers": "ABC"}, "absent, but has marks"),
        ({"id": "", "name": "Zed"}, 'no pupil "Zed"'),
        ({"id": "99"}, "no pupil"),
        ({"name": "Zed"}, 'and not "Zed"'),
        ({"round": "2"}, "for round 2"),
        ({"table": "7", "answers": "AAA"}, "was changed after"),
    ],
)
def test_a_faulty_row_is_named_and_nothing_changes(run, cells, cause):
    before = snapshot("c")
    said = mark_round(run, "c", 1, {ADA: {"solved": 1}, BEN: cells}, status=2).stderr
    row = 2 + list(right_letters("c", 1)).index(BEN)
    assert f"row {row}:" in said and cause in said and snapshot("c") == before


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("id,name,solved,hints,answers,note\n1,Ada Okoro,3,1,{},\n4,=Dée Roy,absent,,,\n", "utf-8"),
        (
            "sep=;\r\nPupil;Answers;Puzzles solved\r\n\r\nOKORO Ada; {} ;3,0\r\n=Dee Roy;x;\r\n",
            "cp1252",
        ),
        ("Marks\n\nID\tName\tSolved\tAnswers\n1.0\t\t3/3\t{}\n4\t=D?e Roy\taway\t\n", "utf-16"),
    ],
)
def test_a_form_reads_as_people_save_it(run, text, encoding):
    Path("f.csv").write_bytes(text.format(" ".join(right_letters("c", 1)[ADA])).encode(encoding))
    run("markbook", "c", "--round", 1, "--read", "f.csv")
    assert first_round(ADA, "solved", "right") == (3, 3) and first_round(DEE, "absent") == (True,)


def test_a_workbook_keeps_text_as_text_and_a_filled_one_is_not_overwritten(run):
    run("markbook", "c", "--round", 1, "--out", "f.xlsx")
    book = openpyxl.load_workbook("f.xlsx")
    row = next(row for row in book.active.rows if row[1].value == DEE)
    assert row[1].data_type == "s"
    row[2].value, row[4].value = 0, "---"
    book.save("f.xlsx")
    assert "f-kept-1.xlsx" in run("markbook", "c", "--round", 1, "--out", "f.xlsx").stderr
    run("markbook", "c", "--round", 1, "--read", "f-kept-1.xlsx")
    assert first_round(DEE, "solved", "right") == (0, 0)


def test_marks_are_corrected_cleared_and_undone_and_a_blank_form_loses_none(run):
    files = snapshot("c/round-01")
    fill_form(run, "c", 1, {})
    blank = read_rows()
    mark_round(run, "c", 1, {ADA: {"solved": 3}, CY: {"solved": "absent"}})
    write_rows(blank)
    assert "Nothing new" in run("markbook", "c", "--round", 1, "--read", "form.csv").stdout
    mark_round(run, "c", 1, {ADA: {"solved": 1}, CY: {"solved": "clear"}})
    assert first_round(BEN, "solved") == (1,) and results()[CY]["rounds"] == []
    assert "marks of round 1" in run("undo", "c").stdout
    assert first_round(BEN, "solved") == (3,) and snapshot("c/round-01") == files


def test_a_marked_round_is_not_dealt_again_and_its_marks_follow_a_new_name(run):
    answer(run, 1, Ada="right")
    answer(run, 4, Ada="wrong")
    was = kit_json("c/round-01")
    Path("new.csv").write_text(run("roster", "c", "--csv").stdout.replace(ADA, "Ada Obi"), "utf-8")
    run(
        "class", GAME, "--out", "c", "--roster", "new.csv", "--from-round", 1, "--regroup", "--mono"
    )
    now = kit_json("c/round-01")
    assert [now[part] == was[part] for part in ("deals", "questions", "files")] == [
        True,
        True,
        True,
    ]
    assert "Ada Obi" in right_letters("c", 2)
    assert [each["right"] for each in results()["Ada Obi"]["rounds"]] == [3, 0]
    assert "is marked" in run("class", GAME, "--out", "c", "--regroup", status=2).stderr


def test_only_two_results_running_suggest_a_level_and_only_the_host_takes_it(run):
    def suggested():
        return {name: own["suggested"] for name, own in results().items() if own["suggested"]}

    answer(run, 1, Ada="right", Ben="right", Cy="wrong")
    assert suggested() == {}
    answer(run, 2, Ada="absent", Ben="wrong", Cy="wrong")
    assert suggested() == {CY: "easy"}
    answer(run, 3, Ada="right", Ben="right")
    assert suggested() == {ADA: "medium", CY: "easy"} and results()[ADA]["level"] == "easy"
    marked = snapshot("c/round-03")
    run("class", GAME, "--out", "c", "--take-suggestions", "--group-by", "mixed")
    levels = {q["players"][0]: q["level"] for q in kit_json("c/round-04")["questions"]}
    assert levels == {ADA: "medium", BEN: "easy", CY: "easy", DEE: "medium"}
    assert suggested() == {} and snapshot("c/round-03") == marked


def test_a_form_for_questions_that_were_since_replaced_is_refused(run):
    fill_form(run, "c", 4, {ADA: {"answers": right_letters("c", 4)[ADA]}})
    run("class", GAME, "--out", "c", "--regroup")
    assert (
        "other sheets" in run("markbook", "c", "--round", 4, "--read", "form.csv", status=2).stderr
    )


def test_a_tables_number_outlasts_the_absence_of_the_pupil_beside_it(run):
    mark_round(run, "c", 1, {ADA: {"solved": 2}})
    mark_round(run, "c", 1, {ADA: {"solved": "absent"}})
    assert first_round(BEN, "solved") == (2,)


def test_the_grid_gives_back_what_was_typed_in_it():
    stored = read_class(Path("c"))
    tables = [f"table-{sheet.group}" for sheet in stored.rounds[0].issues]
    first, third = (str(sheet.ids[0]) for sheet in stored.rounds[0].issues)
    grid = {key: {"solved": "3"} for key in tables}
    grid |= {first: {"solved": "1", "note": "Tired"}, third: {"answers": "absent"}}
    marks = read_marks(Form({"marks": {"1": grid}}), stored)
    assert marks_json(stored.model_copy(update={"marks": marks})) == {1: grid}


def test_an_absence_entered_ahead_does_not_fix_its_round(run):
    mark_round(run, "c", 4, {ADA: {"solved": "absent"}})
    run("class", GAME, "--out", "c", "--questions", 2)
    assert first_round(ADA, "round", "absent", "asked") == (4, True, 2)


def test_a_verdict_is_kept_only_when_asked(run):
    deal = next(each for each in kit_json("c/round-01")["deals"] if ADA in each["players"])
    words = "mark", "c", "--round", 1, "--player", BEN, "--moves"
    run(*words, moves := "; ".join(move["text"] for move in deal["key"]))
    assert results()[ADA]["rounds"] == []
    run(*words, moves, "--keep")
    wrong = *words, "empty A; empty A", "--keep"
    assert re.search("not clear|won already|cannot", run(*wrong, status=2).stderr)
    assert first_round(ADA, "solved", "of") == first_round(BEN, "solved", "of") == (1, 3)


def test_the_reports_tell_the_host_all_and_each_pupil_only_their_own(run):
    for number in 1, 2:
        answer(run, number, Ada="right", Ben="wrong", Cy="wrong")
    mark_round(run, "c", 1, {ADA: {"solved": 2, "note": "Copied from Ben"}})
    before = snapshot("c")
    told = json.loads(run("report", "c", "--out", "r", "--json").stdout)
    assert told["pupils"] == list(results().values()) and snapshot("c") == before
    (page,) = page_texts("r/host/class-report.pdf")
    assert all(words in page for words in (*NAMES, "Up to medium?", "3/3, 3/3", "Try this"))
    slips, certificates = text_of("r/host/slips.pdf"), page_texts("r/players/certificates.pdf")
    assert [slips.count(name) for name in NAMES] == [1] * 4 and "helped to solve 2" in slips
    assert not any(word in slips for word in ("easy", "medium", "right", "Copied"))
    (own,) = [page for page in page_texts("r/host/slips.pdf") if CY in page]
    assert "You played" not in own and ADA not in own
    assert sorted(n for page in certificates for n in NAMES if n in page) == sorted(NAMES)
    assert page_count("r/players/certificates.pdf") == 4


@pytest.mark.parametrize("seed", range(3))
def test_no_sequence_of_changes_loses_a_mark_or_changes_its_score(run, seed):
    chance, history = random.Random(seed), [{}]
    for turn in range(7):
        expected, was = dict(history[-1]), Path("c/class.json").read_bytes()
        number, move = chance.randint(1, 4), chance.choice(["mark", "mark", "reissue", "undo"])
        if move == "mark":
            answer(run, number, Ben=(way := chance.choice(["right", "wrong"])))
            expected[number] = 3 if way == "right" else 0
        elif move == "reissue":
            run("class", GAME, "--out", "c", "--from-round", max(number, 3), "--seed", turn)
        if move == "undo" and history[1:]:
            run("undo", "c")
            history.pop()
        elif Path("c/class.json").read_bytes() != was:
            history.append(expected)
        assert {each["round"]: each["right"] for each in results()[BEN]["rounds"]} == history[-1]
