import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from noto_cjk_sans_jp_regular import FONT_PATH
from pages import COLUMNS, TOWER, images, kit_json, page_count, page_texts, snapshot, text_of
from pypdf import PdfReader

from kitgen.art import shaping
from kitgen.families.cards.notation import parse_layout
from kitgen.families.cards.rules.symmetry import canonical_form
from kitgen.library.load import load

PUPILS = [f"Pupil {a}{b}" for a in "ABCDEFG" for b in "aeiou"][:31]


def roster(names, header="Name"):
    Path("list.csv").write_text("\n".join([header, *names]), encoding="utf-8")
    return "--roster", "list.csv"


def deals(number):
    return kit_json(f"7b/round-{number:02}")["deals"]


def copies(number):
    return {
        Path(item["file"]).stem: item["copies"]
        for item in kit_json(f"7b/round-{number:02}")["print"]
    }


def likeness(name, deal):
    rules = load(name).rules
    return canonical_form(
        rules, parse_layout(rules, " / ".join(map(" ".join, deal["start"].values())))
    )


@pytest.fixture
def issue(run):
    return lambda *words, game=COLUMNS, status=0: run(
        "class", game, "--out", "7b", *words, status=status
    )


def test_three_weeks_with_a_joiner_a_leaver_and_a_lost_sheet(issue, run):
    issue(*roster(PUPILS), "--group-size", 3, "--paper", "letter")
    first = snapshot("7b/round-01")
    assert sorted(len(deal["players"]) for deal in deals(1)) == [2, 2] + [3] * 9
    for deal, page in zip(deals(1), page_texts("7b/round-01/players/records.pdf"), strict=True):
        assert (
            f"Deal {deal['deal']}" in page and [p for p in PUPILS if p in page] == deal["players"]
        )
    cards = text_of("7b/round-01/players/cards.pdf") + " "
    assert all(cards.count(f"#{number} ") == 8 for number in range(1, 12))
    assert page_count("7b/round-01/host/groups.pdf") == 1

    assert "Letter" in issue("--next").stdout
    paper = [
        sum(i["pages"] * i["copies"] for i in kit_json(f"7b/round-0{n}")["print"]) for n in (1, 2)
    ]
    assert paper[0] <= 50 and paper[1] <= 20
    assert "Reuse from last time: rules, cards and mat" in text_of("7b/round-02/host/guide.pdf")
    before = {pupil: deal["deal"] for deal in deals(2) for pupil in deal["players"]}
    said = issue(*roster([*PUPILS[1:], "Newt Comer"])).stderr
    assert "Joined: Newt Comer" in said and f"Left: {PUPILS[0]}" in said
    now = {pupil: deal["deal"] for deal in deals(2) for pupil in deal["players"]}
    assert now.pop("Newt Comer") and before.pop(PUPILS[0]) and now == before

    issue("--next", "--level", "medium")
    assert {deal["level"] for deal in deals(3)} == {"medium"}
    assert snapshot("7b/round-01") == first
    everything = [*deals(1), *deals(2), *deals(3), kit_json("7b/round-03")["example"]]
    assert len({likeness(COLUMNS, deal) for deal in everything}) == 34

    run("reprint", "7b", "--player", PUPILS[0], "--round", 1, "--out", "lost")
    place = next(n for n, deal in enumerate(deals(1)) if PUPILS[0] in deal["players"])
    (page,), original = (
        PdfReader("lost/players/records.pdf").pages,
        PdfReader("7b/round-01/players/records.pdf"),
    )
    assert page.get_contents().get_data() == original.pages[place].get_contents().get_data()
    assert list(snapshot("lost")) == ["host/key.pdf", "host/kit.json", "players/records.pdf"]
    assert (
        "in round 1" in run("reprint", "7b", "--player", PUPILS[0], "--out", "x", status=2).stderr
    )


def test_building_a_round_again_changes_nothing_and_regrouping_does(issue):
    issue(*roster(PUPILS[:9]), "--group-size", 3, "--spares", 2)
    before, groups = snapshot("7b"), [deal["players"] for deal in deals(1)]
    assert groups[3:] == [[], []]
    issue()
    assert snapshot("7b") == before
    issue("--regroup")
    assert [deal["players"] for deal in deals(1)] != groups


def test_a_larger_class_prints_only_the_extra_sets(issue):
    issue("--players", 2)
    issue("--players", 3, "--next")
    assert [copies(2)[part] for part in ("rules", "cards", "mats")] == [1, 1, 1]
    cards = text_of("7b/round-02/players/cards.pdf")
    assert "#3" in cards and "#1" not in cards
    issue("--next", "--card-size", "poker")
    assert copies(3)["mats"] == 3


def test_a_group_plays_its_lowest_level_and_only_names_are_kept(issue):
    rows = ["Ada,hard,91.5,ada@school.example", "Bo,medium,88.25,bo@school.example", "Cy,,1,"]
    issue(*roster(rows, "Name,Level,Mark,Email"))
    assert [deal["level"] for deal in deals(1)] == ["hard", "medium", "easy"]
    issue(
        *roster(rows[:2], "Name,Level,Mark,Email"),
        "--next",
        "--group-size",
        2,
        "--group-by",
        "mixed",
    )
    assert [deal["level"] for deal in deals(2)] == ["medium"]
    written = "".join(
        text_of(p) if p.suffix == ".pdf" else p.read_text() for p in Path("7b").rglob("*.*")
    )
    assert "Ada" in written and "school.example" not in written and "88.25" not in written


def test_a_pool_that_runs_out_repeats_evenly_and_never_early_for_a_pupil(issue):
    for _ in range(3):
        assert "run out" in issue("--players", 6, "--next", game=TOWER).stderr
    rounds = [[likeness(TOWER, deal) for deal in deals(number)] for number in (1, 2, 3)]
    assert all(len(set(mine)) == 3 for mine in zip(*rounds, strict=True))
    assert len(set(rounds[0][:3])) == 3 and rounds[0][:3] == rounds[0][3:]


@pytest.mark.parametrize("game", ["little-colorado", "black-hole", "golf", "four-suit-columns"])
def test_in_duplex_no_record_lands_on_the_back_of_another(issue, game):
    issue("--players", 2, "--duplex", "long", "--level", "medium", game=game)
    pages = page_texts("7b/round-01/players/records.pdf")
    assert [number for number, page in enumerate(pages) if "Player" in page] == [0, 2]


NAMES = [
    "Łucja Nguyễn",
    "Νεφέλη",
    "Олеся",
    "ليان",
    "נועה",
    "अनन्या",
    "สมศักดิ์",
    "雨桐",
    "김민준",
    "Al <Bo> & a<b",
]


@pytest.mark.parametrize("options", [[], ["--large-print"], ["--group-size", 12]])
def test_names_print_as_typed(issue, options):
    long = "Wolfeschlegel" * 5 + " " + "Featherstowe-Adeyinka " * 5 + "End"
    issue(*roster([*NAMES, long]), "--accept-doubts", *options)
    for file in "players/records.pdf", "host/key.pdf", "host/groups.pdf":
        words = text_of(f"7b/round-01/{file}").replace("\ufffe", "-").replace(" ", "")
        assert all(name.replace(" ", "") in words for name in [*NAMES, long]), file


def test_a_name_with_no_glyph_is_refused_with_the_fix(issue, monkeypatch):
    monkeypatch.setattr(shaping, "_cjk", lambda: None)
    said = issue(*roster(["Ada", "柯南"]), status=2).stderr
    assert '"柯南"' in said and "cjk" in said and "--font" in said and not Path("7b").exists()
    issue(*roster(["Ada", "柯南"]), "--font", FONT_PATH)
    assert "柯南" in text_of("7b/round-01/players/records.pdf")


def test_namesakes_near_misses_and_a_lost_pdf(issue, run):
    run("new", "mine", "--from", COLUMNS)
    issue(*roster(["Sam Quill", "Sam Quill", "Zoë Marsh"]), game="mine.toml")
    issued = images("7b/round-01/players/records.pdf")[1].tobytes()
    assert (
        '"Zoë Marsh"' in run("reprint", "7b", "--player", "Zoe Mash", "--out", "x", status=2).stderr
    )
    assert (
        "round of a class"
        in run("reprint", "7b", "--player", "zoe marsh", "--out", "7b/round-01", status=2).stderr
    )
    assert "handed out" in run("build", COLUMNS, "--out", "7b/round-01/players", status=2).stderr
    Path("mine.toml").write_text(Path("mine.toml").read_text() + "[deck]\nranks = 5\n")
    assert "has changed" in issue(game="mine.toml").stderr
    shutil.rmtree("7b/round-01")
    assert "drawn again" in run("reprint", "7b", "--player", "Sam Quill (2)", "--out", "x").stderr
    assert [image.tobytes() for image in images("x/players/records.pdf")] == [issued]
    assert "Sam Quill (2)" in text_of("x/players/records.pdf")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:-40], "damaged"),
        (lambda text: "[]", "damaged"),
        (lambda text: '{"format": 1}', "damaged"),
        (lambda text: text.replace('"format": 3,\n', '"format": 4,\n'), "newer"),
        (lambda text: text.replace('"group_size": 1', '"group_size": 0'), "group_size"),
        (lambda text: text.replace("to column", "to row"), "damaged"),
        (lambda text: text.replace('"ids": [2]', '"ids": [9]'), "do not match its pupils"),
    ],
    ids=range(7),
)
def test_a_damaged_or_newer_class_file_is_refused_and_left(issue, run, spoil, cause):
    issue("--players", 2)
    path = Path("7b/class.json")
    path.write_text(spoil(path.read_text()))
    before = snapshot(".")
    assert cause in issue("--next", status=2).stderr
    assert cause in run("reprint", "7b", "--player", "Player 1", "--out", "x", status=2).stderr
    assert snapshot(".") == before


def test_another_game_needs_a_new_round(issue):
    issue("--players", 2)
    assert "--next" in issue(game=TOWER, status=2).stderr
    assert "--next" in issue("--seed", 5, game=TOWER, status=2).stderr
    issue("--next", game=TOWER)
    assert copies(2)["rules"] == 2


def test_a_round_that_the_class_file_does_not_list_is_not_overwritten(issue):
    issue("--players", 2)
    backup = Path("7b/class.json").read_bytes()
    issue("--next", "--level", "hard")
    Path("7b/class.json").write_bytes(backup)
    before = snapshot("7b")
    assert "does not list" in issue("--next", status=2).stderr
    assert snapshot("7b") == before


def test_a_round_whose_class_file_cannot_land_is_undone(issue, monkeypatch):
    def refuse(source, target, replace=os.replace):
        if Path(target).name == "class.json":
            raise PermissionError(13, "Permission denied")
        replace(source, target)

    issue("--players", 2)
    before = snapshot("7b")
    monkeypatch.setattr("os.replace", refuse)
    for words in "--regroup", "--next":
        assert "permission denied" in issue(words, status=2).stderr
        assert snapshot("7b") == before and not Path("7b/round-02").exists()


def test_a_new_round_drops_withdrawn_settings_and_a_lost_font(issue, run):
    shutil.copy(FONT_PATH, "font.otf")
    run("settings", "--paper", "letter")
    issue("--players", 2, "--font", "font.otf")
    run("settings", "--reset")
    Path("font.otf").unlink()
    assert "A4" in issue("--next", "--font", "none").stdout


NEXT = ["class", COLUMNS, "--out", "7b", "--next"]


def test_two_runs_at_once_take_turns(issue):
    issue("--players", 3)
    runs = [subprocess.Popen([sys.executable, "-m", "kitgen", *NEXT]) for _ in range(2)]
    assert [process.wait() for process in runs] == [0, 0]
    assert len({deal["deal"] for number in (1, 2, 3) for deal in deals(number)}) == 9


KILLED = """
import os, sys
from itertools import count
from pathlib import Path
from kitgen.cli import kitgen

def files():
    return {(path, path.read_bytes()) for path in Path("7b").rglob("*") if path.is_file()}

def die(event, arguments):
    writes = event == "os.rename" or (event == "open" and arguments[1] == "w")
    if writes and "7b" in str(arguments[0]) and next(steps) == last:
        os._exit(9)

kitgen([*sys.argv[1:], "--players", "2"], standalone_mode=False)
before, steps = files(), count()
for last in count():
    if not os.fork():  # so that each run need not start Python afresh
        sys.addaudithook(die)
        kitgen([*sys.argv[1:], "--next"], standalone_mode=False)
        os._exit(0)
    if not os.wait()[1]:
        break
    assert before <= files()
print(last)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it forks")
def test_a_kill_at_any_step_spares_the_class_and_its_earlier_round():
    words = sys.executable, "-c", KILLED, "class", COLUMNS, "--out", "7b"
    step = int(subprocess.run(words, capture_output=True, check=True).stdout.split()[-1])
    assert step > 10 and sorted(p.name for p in Path("7b").iterdir()) == [
        "class.json",
        "round-01",
        "round-02",
        "undo",
    ]
    assert len(json.loads(Path("7b/class.json").read_text())["rounds"]) == 2


def test_a_full_disk_changes_nothing(issue):
    resource = pytest.importorskip("resource")
    issue("--players", 2)
    before = snapshot("7b")
    limited = subprocess.run(
        [sys.executable, "-B", "-m", "kitgen", *NEXT],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (15_000, 15_000)),
        capture_output=True,
        text=True,
    )
    assert limited.returncode == 2 and "disk is full" in limited.stderr
    assert snapshot("7b") == before


def test_a_class_file_of_format_1_still_opens(run):
    Path("7b").mkdir()
    shutil.copy(Path(__file__).with_name("class-format-1.json"), "7b/class.json")
    run("reprint", "7b", "--player", "Player 3", "--round", 1, "--out", "x")
    stored = json.loads(Path("7b/class.json").read_text())["rounds"][0]["issues"]
    deal = next(issue["deal"] for issue in stored if "Player 3" in issue["players"])
    assert f"Deal {deal['name']}" in text_of("x/players/records.pdf")
    run(*NEXT)
    assert [len(deal["players"]) for deal in deals(2)] == [2, 2, 0]
