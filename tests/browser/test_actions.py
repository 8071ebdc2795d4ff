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
from pages import COLUMNS, SILENT, TOWER

import kitgen
from kitgen.activity.load import library, load
from kitgen.browser.actions import answer
from kitgen.commands.serve import ServeRequest, open_server
from kitgen.messages import catalogue
from kitgen.storage.package_data import TEMPLATES
from kitgen.storage.toml_file import toml_text

PACKAGE = Path(kitgen.__file__).parent
WORDS = tomllib.loads((PACKAGE / "browser/words.toml").read_text(encoding="utf-8"))
MESSAGES = {
    f"{section}.{key}": text
    for section, table in catalogue().items()
    for key, text in table.items()
}
# What no action of the page can meet.
ONLY_TYPED = re.compile(
    r"(folder|maker|serve|site|verdict|new|settings)\.|deal\.replaced|request\.(no_deal|empty_site)"
    r"|class\.(roster_and_players|none_yet|no_file|changing_and_adding)"
)


def ask(action, files=None, **values):
    return answer(action, values, files or {}, SILENT)


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def test_no_message_that_the_page_can_show_names_a_flag_or_a_command():
    assert WORDS["override"].keys() <= MESSAGES.keys()
    page = "".join(path.read_text("utf-8") for path in (TEMPLATES / "site").glob("maker*.html"))
    for code, text in (MESSAGES | WORDS["override"]).items():
        if not ONLY_TYPED.match(code):
            assert not re.search(r"kitgen (check|build|class|roster|key)|pip |\{command", text), (
                code
            )
            for field in re.findall(r"<(\w+)>", text):
                assert f'"{WORDS["label"][field]}"' in page, code
            assert set(re.findall(r"\{(\w+)", text)) <= set(re.findall(r"\{(\w+)", MESSAGES[code]))


@pytest.mark.parametrize(
    ("values", "control", "words"),
    [
        ({"deals": "two"}, "deals", "“How many deals” must be a whole number."),
        ({"deals": "0"}, "deals", "“How many deals” is 0."),
        ({"own_cards": True}, "own_cards", "Untick “We have our own playing cards”."),
        ({"card_size": "300x400mm"}, "card_size", "that fits is “Card size”"),
        ({"layout": "A1 / A2"}, "layout", "has 2 cards"),
        ({"deal": "1", "level": "hard", "bleed": "wide"}, "bleed", "is not a length"),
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

    Path("copy.toml").write_text(toml_text(json.loads(load(name).source)), encoding="utf-8")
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
        assert zipfile.ZipFile(io.BytesIO(files["class.zip"])).namelist() == ["7B/class.json"]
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
    with open_server(ServeRequest(Path("site"), 0)) as server:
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


def test_a_joiner_in_an_early_round_leaves_a_later_rounds_tables_and_paper_alone():
    def made(saved, names, **values):
        pupils = [{"name": name} for name in names]
        files = {"class.zip": saved.files["class.zip"]} if saved else {}
        return ask("round", files, activity=COLUMNS, pupils=pupils, file_name="c", **values)

    names, first = ["Ada", "Ben", "Cy", "Di", "Ed"], {"group_size": "1", "paper": "a4"}
    two = made(made(None, names, **first), names, group_size="3", paper="letter")
    changed = made(two, [*names, "Flo"], round="1", **first)
    before, after = (json.loads(r.files["class.json"])["rounds"][1] for r in (two, changed))
    assert (after["options"]["paper"], after["choices"]["group_size"]) == ("letter", 3)
    assert [i["deal"] for i in after["issues"]] == [i["deal"] for i in before["issues"]]
