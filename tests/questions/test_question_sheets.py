"""Sheets of questions, pencil books and ladders, alone and in a class."""

import json
import re
from pathlib import Path
from random import Random

import pytest
from pages import COLUMNS, TOWER, kit_json, page_count, page_texts, snapshot, text_of

from kitgen.activity.level import LEVELS
from kitgen.puzzle.question import KINDS, LETTERS
from kitgen.storage.package_data import language_codes

FROGS = "frogs-and-toads"
PUPILS = (
    "name,level,print,language\nAda,easy,,\nBo,easy,large,\nCy,easy,,es\nDi,hard,,\nEd,hard,,\n"
)


@pytest.mark.parametrize(
    ("name", "table", "following"),
    [
        (TOWER, [1, 3, 7, 15], "31"),
        (FROGS, [3, 8, 15, 24], "35"),
        ("river-crossing", [5, 9, 13, 17], "21"),
    ],
)
def test_patterns_are_the_known_ones(run, name, table, following):
    run("questions", name, "--kind", "pattern", "--count", 1, "--level", "hard", "--out", "q")
    (question,) = kit_json("q")["questions"]
    assert [moves for _, moves in question["table"]] == table
    assert question["choices"][LETTERS.index(question["answer"])]["text"] == following


@pytest.mark.parametrize("code", language_codes())
def test_every_kind_prints_in_every_language(run, code):
    games = FROGS, TOWER, "water-jugs", "river-crossing"
    run(
        "questions", *games, "--language", code, "--type-size", 12 + 4 * (code < "es"), "--out", "q"
    )
    assert {question["kind"] for question in kit_json("q")["questions"]} == set(KINDS)
    assert "{" not in text_of("q/players/questions.pdf") + text_of("q/host/answers.pdf")


def test_a_sheet_has_its_answers_apart_and_its_command_makes_it_again(run):
    assert "6 questions, proved" in run("questions", COLUMNS, "--seed", "x", "--out", "q").stdout
    questions, answers = kit_json("q")["questions"], text_of("q/host/answers.pdf")
    assert page_count("q/players/questions.pdf") == 1
    assert "1 2 3 4 5 6 " + " ".join(q["answer"] for q in questions) in answers
    assert not [q for q in questions if q["why"] in text_of("q/players/questions.pdf")]
    run(*re.search("kitgen (questions .*--no-settings)", answers)[1].split())
    assert snapshot("q") == snapshot("questions-again")
    old = Path("q/host/answers.pdf").read_bytes()
    run("questions", COLUMNS, "--out", "q")
    assert old in snapshot("q").values()


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("questions golf", "hides some of its cards"),
        ("questions freecell", "is a patience"),
        ("questions pancakes --kind impossible", 'no question of the kind "impossible"'),
        ("questions pancakes --kind bets", "best"),
        ("questions pancakes --count 61", "60"),
        (f"questions {TOWER} --kind pattern --count 2", "Only 1"),
        ("booklet golf --pencil", "hides some of its cards"),
        ("build golf --ladder 3", "too long a game"),
        ("build pancakes --ladder 1", "2 to 8"),
        ("build pancakes --ladder 3 --deal 5", "chooses its own"),
        ("class golf --players 2 --questions 2", "hides some of its cards"),
    ],
)
def test_what_cannot_work_says_why(run, words, said):
    assert said in run(*words.split(), "--out", "no", status=2).stderr
    assert not snapshot("no")


def test_a_pencil_booklet_has_nothing_to_cut_out(run):
    run(
        "booklet",
        "pancakes",
        TOWER,
        "--pencil",
        "--easy",
        2,
        "--hard",
        1,
        "--stapled",
        "--out",
        "b",
    )
    described = kit_json("b")
    assert [q["level"] for q in described["questions"]] == ["easy", "easy", "hard"] * 2
    printed = text_of("b/players/booklet.pdf")
    assert "6 questions" in printed and "Cut " not in printed


@pytest.mark.parametrize(("name", "count"), [(COLUMNS, 5), ("water-jugs", 8), ("pancakes", 2)])
def test_a_ladder_rises_on_one_page(run, name, count):
    run("build", name, "--ladder", count, "--out", "k")
    deals, (page,) = kit_json("k")["deals"], page_texts("k/players/records.pdf")
    lengths = [len(deal["key"]) for deal in deals]
    assert [deal["step"] for deal in deals] == list(range(1, count + 1))
    assert lengths == sorted(lengths) and lengths[0] <= 3 and len(set(lengths)) > count / 2
    assert list(map(int, re.findall(r"It can be done in (\d+) moves", page))) == lengths
    assert "Challenge" in page and ("Whole column afterwards" in page) == (name == COLUMNS)
    passed = {move["after"] for deal in deals for move in deal["key"]}
    assert not passed & {deal["layout"] for deal in deals}
    assert all(f"Deal {deal['deal']}" in text_of("k/host/key.pdf") for deal in deals)


def questions_by_pupil(folder="c/round-01"):
    found = {}
    for question in kit_json(folder)["questions"]:
        found.setdefault("".join(question.pop("players")), []).append(question)
    return found


def test_a_class_keeps_its_questions_and_ladders_through_a_week(run):
    Path("7b.csv").write_text(PUPILS)
    issue = "class", FROGS, "--out", "c"
    run(
        *issue,
        "--roster",
        "7b.csv",
        "--group-size",
        3,
        "--ladder",
        3,
        "--questions",
        4,
        "--one-pdf",
    )
    before, deals = questions_by_pupil(), kit_json("c/round-01")["deals"]
    assert {name: own[0]["level"] for name, own in before.items()} == {
        "Ada": "easy",
        "Bo": "easy",
        "Cy": "easy",
        "Di": "hard",
        "Ed": "hard",
    }
    assert len({json.dumps(own) for own in before.values()}) == 5
    steps = {
        (start, move["after"])
        for deal in deals
        for start, move in zip(
            [deal["layout"], *(m["after"] for m in deal["key"])], deal["key"], strict=False
        )
    }
    asked = [q for own in before.values() for q in own]
    assert not steps & {(q["layout"], choice["after"]) for q in asked for choice in q["choices"]}
    assert "Cy" in text_of("c/round-01/players/questions-es.pdf")
    assert "Bo" in text_of("c/round-01/players/questions-large.pdf")
    job = page_texts("c/round-01/players/print-all.pdf")
    assert all(page in job for page in page_texts("c/round-01/players/questions.pdf"))
    assert page_count("c/round-01/host/key.pdf") == 2

    run("reprint", "c", "--player", "Di", "--out", "di")
    assert questions_by_pupil("di") == {"Di": before["Di"]}
    assert page_texts("di/players/questions.pdf")[0] in job
    rung = next(deal for deal in deals if "Di" in deal["players"] and deal["step"] == 2)
    moves = "; ".join(move["text"] for move in rung["key"])
    marked = run("mark", "c", "--player", "Di", "--moves", moves, "--json")
    assert json.loads(marked.stdout)["deal"] == rung["deal"]

    Path("7b.csv").write_text(PUPILS.replace("Ada,easy", "Ada,hard") + "Flo,easy,,\n")
    assert "takes away the questions of Ada." in run(*issue, "--roster", "7b.csv").stderr
    after = questions_by_pupil()
    assert all(after[name] == before[name] for name in ("Bo", "Cy", "Di", "Ed"))
    assert after["Ada"][0]["level"] == "hard" and after["Flo"] not in (after["Bo"], after["Cy"])
    assert {deal["deal"] for deal in kit_json("c/round-01")["deals"]} == {d["deal"] for d in deals}
    run(*issue, "--questions", 0, "--ladder", 0)
    assert not list(Path("c/round-01").glob("*/questions*"))
    run("undo", "c")
    assert questions_by_pupil() == after


def test_thirty_pupils_letters_fit_one_page_and_a_changed_answer_is_refused(run):
    run("class", TOWER, "--players", 30, "--questions", 6, "--paper", "letter", "--out", "c")
    first, *reasons = page_texts("c/round-01/host/answers.pdf")
    for name, own in questions_by_pupil().items():
        assert f"{name} {' '.join(q['answer'] for q in own)} Set" in first
    assert len(reasons) <= 2
    stored = json.loads(Path("c/class.json").read_text())
    question = stored["rounds"][0]["question_sets"][0][0]
    question["answer"] = (question["answer"] + 1) % 3
    Path("c/class.json").write_text(json.dumps(stored))
    assert "its questions" in run("class", TOWER, "--out", "c", status=2).stderr


def test_a_tiny_games_ladders_and_questions_never_answer_each_other(run):
    Path("7b.csv").write_text(PUPILS)
    issue = "class", TOWER, "--roster", "7b.csv", "--out", "c"
    run(*issue, "--ladder", 5, "--questions", 6, "--weeks", 2)
    Path("7b.csv").write_text(PUPILS + "Flo,medium,,\n")
    run(*issue)
    for folder in "c/round-01", "c/round-02":
        described = kit_json(folder)
        starts = {deal["layout"] for deal in described["deals"]}
        asked = [q for q in described["questions"] if q["kind"] in ("fewest", "best")]
        assert asked and not starts & {question["layout"] for question in asked}


@pytest.mark.parametrize("seed", range(2))
def test_any_run_of_changes_leaves_each_pupil_a_sheet_that_can_be_made_again(run, seed):
    chance, levels = Random(seed), dict.fromkeys(["Ada", "Bo", "Cy", "Di"], "easy")
    game = ["water-jugs", TOWER, FROGS, "bead-towers"][seed % 4]
    for step, flags in enumerate([["--ladder", 3, "--questions", 3], *[None] * 5]):
        if chance.random() < 0.6:
            levels[chance.choice([*levels, f"Joiner {'ABCDEF'[step]}"])] = chance.choice(LEVELS)
        flags = flags or chance.choice(
            [
                [],
                ["--next"],
                ["--regroup"],
                ["--spares", 1],
                ["--same-deal"],
                ["--group-size", 2],
                ["--ladder", chance.choice([0, 2, 4])],
                ["--questions", chance.choice([2, 4])],
            ]
        )
        Path("7b.csv").write_text("\n".join(["name,level", *map(",".join, levels.items())]))
        run("class", game, "--roster", "7b.csv", "--out", "c", *flags)
        asked = questions_by_pupil(max(Path("c").glob("round-*")))
        assert {name: asked[name][0]["level"] for name in levels} == levels
        name = chance.choice(list(levels))
        run("reprint", "c", "--player", name, "--out", "again")
        assert questions_by_pupil("again") == {name: asked[name]}
