"""What the maker page asks of Python, run here with no browser."""

import io
import json
import re
import tomllib
import urllib.error
import urllib.request
import zipfile
from pathlib import Path
from threading import Thread

import pytest
import tomli_w
from noto_cjk_sans_jp_regular import FONT_PATH
from pages import COLUMNS, TOWER, text_of

import kitgen
from kitgen.browser.actions import answer
from kitgen.commands.serve import open_server
from kitgen.library.load import library, load
from kitgen.messages import catalogue
from kitgen.wording.maker_labels import CONTROLS

PACKAGE = Path(kitgen.__file__).parent
WORDS = tomllib.loads((PACKAGE / "browser/words.toml").read_text(encoding="utf-8"))
MESSAGES = {
    f"{section}.{key}": str(text)
    for section, table in catalogue().items()
    for key, text in table.items()
}
# What no action of the page can meet.
ONLY_TYPED = re.compile(
    r"(folder|maker|serve|site|verdict|new|settings)\.|deal\.replaced|request\.(no_deal|empty_site)"
    r"|class\.(roster_and_players|none_yet|no_file|changing_and_adding)"
    r"|class\.(nobody|doubts)"
)


def ask(action, files=None, **values):
    return answer(action, values, files or {})


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def test_no_message_that_the_page_can_show_names_a_flag_or_a_command():
    assert WORDS["override"].keys() <= MESSAGES.keys()
    for code, text in (MESSAGES | WORDS["override"]).items():
        if not ONLY_TYPED.match(code):
            assert not re.search(r"kitgen (check|build|class|roster|key)|pip |\{command", text), (
                code
            )
            for field in re.findall(r"\{flag:(\w+)", text):
                assert field in CONTROLS, code
            facts = {"flag", *re.findall(r"\{(\w+)", MESSAGES[code])}
            assert set(re.findall(r"\{(\w+)", text)) <= facts


@pytest.mark.parametrize(
    ("values", "control", "words"),
    [
        ({"deals": "two"}, "deals", "“How many deals” must be a whole number."),
        ({"deals": "0"}, "deals", "“How many deals” is 0."),
        ({"own_cards": True}, "own_cards", "Untick “We have our own playing cards”."),
        ({"card_size": "300x400mm"}, "card_size", "that fits is “Card size”"),
        ({"layout": "A1 / A2"}, "layout", "has 2 cards"),
        ({"deal": "1", "level": "hard"}, "level", "Give only one"),
        ({"bleed": "wide"}, "bleed", "is not a length"),
    ],
)
def test_a_problem_stands_beside_its_control(values, control, words):
    (problem,) = ask("kit", activity=COLUMNS, **values).facts["problems"]
    assert problem["control"] == control and words in problem["text"]


def test_an_own_games_faults_are_given_by_line():
    text = f'format = 1\r\nextends = "{TOWER}"\r\nplayers = "many"\r\n'
    (fault,) = ask("check", {"my.toml": text.encode()}, activity="my.toml").facts["problems"]
    assert fault["text"].startswith("my.toml, line 3") and fault["source"] == 'players = "many"'


@pytest.mark.parametrize("name", library())
def test_a_game_goes_to_the_page_as_the_same_game(name):

    Path("copy.toml").write_text(tomli_w.dumps(json.loads(load(name).source)), encoding="utf-8")
    assert load("copy.toml").source == load(name).source


def test_a_saved_class_opens_however_it_was_zipped_and_nothing_else_does(run):
    run("class", TOWER, "--players", 2, "--out", "c")
    stored = Path("c/class.json").read_bytes()
    for data in (
        stored,
        zipped({"class.json": stored, "../../outside": b""}),
        zipped({"7B\\class.json": stored}),
        zipped({"a/b/class.json": stored, "__MACOSX/a/b/._class.json": b"x"}),
    ):
        facts, files = ask("open", {"class.zip": data}, file_name="7B")
        assert [pupil["name"] for pupil in facts["class"]["pupils"]] == ["Player 1", "Player 2"]
        assert zipfile.ZipFile(io.BytesIO(files["kept"])).namelist() == ["7B/class.json"]
    for data, words in (
        (stored[:200], "not a whole class"),
        (zipped({"class.json": stored})[:300], "damaged"),
        (zipped({"notes.txt": b""}), "holds no class"),
        (zipped({"a/class.json": stored, "b/class.json": stored}), "several classes"),
    ):
        assert words in ask("open", {"class.zip": data}).facts["problems"][0]["text"]


def test_the_maker_is_refused_without_keys_and_says_what_it_lacks(run, monkeypatch):
    assert "--no-keys" in run("site", "--maker", "--no-keys", "--out", "s", status=2).stderr
    monkeypatch.setenv("KITGEN_CACHE", "cache")
    monkeypatch.setenv("PATH", "")
    assert "Install Node.js" in run("site", "--maker", "--out", "s", status=2).stderr
    assert not Path("s").exists()


def test_serve_shows_only_a_site_and_only_to_this_computer(run):
    assert "no index.html" in run("serve", ".", status=2).stderr
    Path("site/inner").mkdir(parents=True)
    for name in "site/index.html", "site/a.mjs", "secret":
        Path(name).write_text("")
    with open_server(Path("site"), 0) as server:
        host, port = server.server_address
        Thread(target=server.serve_forever, daemon=True).start()
        fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
        with fetch(f"http://{host}:{port}/a.mjs") as reply:
            assert (host, reply.headers["Content-Type"]) == ("127.0.0.1", "text/javascript")
        for path in "../secret", "inner/":
            with pytest.raises(urllib.error.HTTPError) as refusal:
                fetch(f"http://{host}:{port}/{path}")
            refusal.value.close()
        assert "--port" in run("serve", "site", "--port", port, status=2).stderr
        server.shutdown()


@pytest.mark.parametrize(
    ("action", "values", "summary"),
    [
        ("kit", {"deal": "Deal 55569"}, "Deal 55569, proved"),
        ("kit", {"deal": "55,569, 8002"}, "2 deals"),
        ("kit", {"layout": "3 2 1 / - / -", "activity": TOWER}, "Your layout, proved"),
        ("booklet", {"activities": [TOWER, "same.toml"], "easy": "2"}, "4 deals"),
    ],
)
def test_the_summary_says_what_was_made(action, values, summary):
    same = {"same.toml": f'format = 1\nextends = "{TOWER}"\n'.encode()}
    (kit,) = ask(action, same, **{"activity": COLUMNS} | values).facts["kits"]
    assert kit["summary"].startswith(summary)


def test_of_a_variant_and_its_parent_the_variant_is_the_game():
    files = {"a.toml": b'extends = "b.toml"', "b.toml": b'extends = "golf"'}
    for names in list(files), list(files)[::-1]:
        assert ask("games", files, activities=names).facts["games"] == ["a.toml"]


def table(*names):
    return [{"id": number, "name": name} for number, name in enumerate(names, start=1)]


def made(before, pupils, files=None, **values):
    files = (files or {}) | ({"class.zip": before.files["kept"]} if before else {})
    return ask("round", files, activity=COLUMNS, pupils=pupils, file_name="c", **values)


def unpacked(data, name="c/class.json"):
    return json.loads(zipfile.ZipFile(io.BytesIO(data)).read(name))


def test_an_early_round_changes_its_pupils_only_when_asked_and_keeps_later_ones_as_they_are():
    pupils, first = table("Ada", "Flo"), {"group_size": "1", "paper": "a4"}
    two = made(made(None, pupils[:1], **first), pupils[:1], group_size="3", paper="letter")
    untouched = made(two, pupils, round="1", **first)
    assert untouched.facts["changed"] is False
    assert len(unpacked(untouched.files["c.zip"])["pupils"]) == 2  # the download has the edit
    changed = made(two, pupils, round="1", use_table=True, **first)
    before, after = (unpacked(reply.files["kept"])["rounds"][1] for reply in (two, changed))
    assert (after["options"]["paper"], after["choices"]["group_size"]) == ("letter", 3)
    assert [i["deal"] for i in after["issues"]] == [i["deal"] for i in before["issues"]]
    assert "Flo" in after["issues"][0]["players"]


def test_a_class_keeps_its_font_and_the_command_line_can_use_it(run, monkeypatch):
    monkeypatch.setattr("kitgen.art.shaping._load_cjk_font", lambda: None)
    font = {"han.otf": Path(FONT_PATH).read_bytes()}
    assert made(None, table("柯南")).facts["problems"][0]["control"] == "font"
    two = made(made(None, table("柯南"), font, font="han.otf"), table("柯南"))
    assert two.facts["class"]["font"] == "han.otf"
    zipfile.ZipFile(io.BytesIO(two.files["c.zip"])).extractall()
    run("class", COLUMNS, "--next", "--out", "c")
    assert "柯南" in text_of("c/round-03/players/records.pdf")


def test_a_class_is_saved_with_its_name_and_even_with_a_fault_in_its_table():
    pupils = table("Ada", "Ben", "")
    for unknown, apart in ("Ben", [2]), ("Bne", []):
        pupils[0]["unknown"] = unknown
        saved = ask("save", pupils=pupils, class_name="7B / <i>", doubts=["Check."]).files["kept"]
        opened = ask("open", {"class.zip": saved}).facts
        ada = opened["class"]["pupils"][0]
        assert (opened["title"], list(opened["doubts"])) == ("7B / <i>", ["Check."])
        assert (ada["apart"], ada["unknown"]) == (apart, "" if apart else unknown)
    (problem,) = made(None, pupils).facts["problems"]
    assert (problem["control"], problem["row"]) == ("pupils", 1)
