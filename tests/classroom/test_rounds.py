import json
import shutil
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
    issue(*roster(PUPILS[:4]), "--group-size", 2, "--spares", 2)
    before, groups = snapshot("7b"), [deal["players"] for deal in deals(1)]
    assert groups[2:] == [[], []]
    issue()
    assert snapshot("7b") == before
    issue("--regroup")
    assert [deal["players"] for deal in deals(1)] != groups


def test_a_new_round_prints_only_what_the_class_lacks(issue):
    issue("--players", 1)
    issue("--players", 2, "--next")
    assert [copies(2)[part] for part in ("rules", "cards", "mats")] == [1, 1, 1]
    cards = text_of("7b/round-02/players/cards.pdf")
    assert "#2" in cards and "#1" not in cards
    issue("--next", "--card-size", "poker")
    assert copies(3)["mats"] == 2
    assert "--next" in issue(game=TOWER, status=2).stderr
    assert "--next" in issue("--seed", 5, game=TOWER, status=2).stderr
    issue("--next", game=TOWER)
    assert copies(4)["rules"] == 2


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


@pytest.mark.parametrize("game", ["little-colorado", "black-hole"])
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


@pytest.mark.parametrize("options", [["--large-print"], ["--group-size", 12]])
def test_names_print_as_typed(issue, options):
    long = "Wolfeschlegel" * 5 + " " + "Featherstowe-Adeyinka " * 5 + "End"
    issue(*roster([*NAMES, long]), "--accept-doubts", *options)
    for file in "players/records.pdf", "host/key.pdf", "host/groups.pdf":
        words = text_of(f"7b/round-01/{file}").replace("\ufffe", "-").replace(" ", "")
        assert all(name.replace(" ", "") in words for name in [*NAMES, long]), file


def test_a_name_with_no_glyph_is_refused_with_the_fix(issue, monkeypatch):
    monkeypatch.setattr(shaping, "_load_cjk_font", lambda: None)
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


def test_a_new_round_drops_withdrawn_settings_and_a_lost_font(issue, run):
    shutil.copy(FONT_PATH, "font.otf")
    run("settings", "--paper", "letter")
    issue("--players", 1, "--font", "font.otf")
    run("settings", "--reset")
    Path("font.otf").unlink()
    assert "A4" in issue("--next", "--font", "none").stdout


def test_a_class_file_of_format_1_still_opens(run):
    Path("7b").mkdir()
    shutil.copy(Path(__file__).with_name("class-format-1.json"), "7b/class.json")
    run("reprint", "7b", "--player", "Player 3", "--round", 1, "--out", "x")
    stored = json.loads(Path("7b/class.json").read_text())["rounds"][0]["issues"]
    deal = next(issue["deal"] for issue in stored if "Player 3" in issue["players"])
    assert f"Deal {deal['name']}" in text_of("x/players/records.pdf")
    run("class", COLUMNS, "--out", "7b", "--next")
    assert [len(deal["players"]) for deal in deals(2)] == [2, 2, 0]
