"""Every command that kitgen prints works as printed, and no replaced key is lost."""

import json
import re
import shlex
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from pages import COLUMNS, TOWER, kit_json, snapshot, text_of

from kitgen.art.fonts import font_bytes, is_plain
from kitgen.wording.command_line import command_line, escape_signs, unescape_signs

AWKWARD = ' $5  "100%" \\ ! 雨 {U+\t'
LAYOUT = "A4 B3 / B4 A3 / A2 / B2 A1 B1"


def own_game(path, more=""):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(f'format = 1\nextends = "{COLUMNS}"\ntitle = "Mine"\n{more}')
    return path


def printed_command(pdf):
    """Copy the command off the page."""
    command = re.search("kitgen (?:build|booklet).*--no-settings", text_of(pdf))[0]
    return shlex.split(command)[1:]


def keys_offered(run, notices):
    commands = re.findall("keys: kitgen (.*)", notices)
    lines = [line for c in commands for line in run(*shlex.split(c), "--json").stdout.splitlines()]
    return sorted(json.dumps([found["start"], found["key"]]) for found in map(json.loads, lines))


def keys_in(folder):
    return sorted(json.dumps([deal["start"], deal["key"]]) for deal in kit_json(folder)["deals"])


@given(st.lists(st.text(st.characters(min_codepoint=1) | st.sampled_from(AWKWARD + "'`-"))))
@example([AWKWARD, "", "{U+0024}", "\U0010ffff"])
def test_any_words_come_back_from_a_command_with_nothing_for_a_shell_to_act_on(words):
    command = escape_signs(command_line(words), is_plain)
    assert [unescape_signs(word) for word in shlex.split(command)] == words
    assert is_plain(command) and not re.search(r"[$`%!\\“”„]|  ", command)
    assert re.fullmatch(r"[\w./:=+ -]*", re.sub('"[^"]*"', "", command))


@pytest.mark.parametrize(
    ("flags", "seed", "named"),
    [
        (["--level", "hard", "--deals", 3, "--seed", "it's"], "it's", 3),
        (["--deals", 21, f"--seed={AWKWARD}"], AWKWARD, 0),
        (["--layout", LAYOUT, "--language", "ar", "--bound", 5000], None, 0),
        (["--deal", "Deal 55569", "--deal", "44,665", "--font", "type/Jo's $1.ttf"], None, 2),
    ],
)
def test_the_guides_command_makes_the_same_kit_whatever_is_saved(run, flags, seed, named):
    game = own_game("my games/100%  雨.toml")
    Path("type").mkdir()
    Path("type/Jo's $1.ttf").write_bytes(font_bytes(False))
    run("settings", "--mono", "--paper", "letter")
    run("build", game, "--no-mono", *flags, "--out", "kit")
    assert kit_json("kit")["seed"] == seed
    run("settings", "--large-print")
    words = printed_command("kit/host/guide.pdf")
    assert words.count("--deal") == named and "None" not in text_of("kit/players/records.pdf")
    run(*words, "--out", "again")
    assert snapshot("again") == snapshot("kit")


def test_a_booklets_answers_make_it_again_and_its_puzzles_are_all_counted(run):
    flags = "--easy", 2, "--title", '-"Go" 100%!', f"--seed={AWKWARD}", "--out", "book"
    said = run("booklet", COLUMNS, own_game("games/mine.toml"), *flags).stdout
    assert len({deal["deal"] for deal in kit_json("book")["deals"]}) == 2 and "4 deals" in said
    assert kit_json("book")["seed"] == AWKWARD
    run(*printed_command("book/host/answers.pdf"))
    assert snapshot("booklet-again") == snapshot("book")


def test_whatever_is_replaced_the_commands_give_its_keys(run):
    mine = own_game("my games/100%.toml")
    steps = [
        ["build", mine, "--layout", LAYOUT],
        ["booklet", TOWER, mine, "make-ten", "--easy", 1],
        ["booklet", "bead-towers", "--easy", 2],
        ["build", "pyramid"],
        ["build", TOWER],
    ]
    run("class", COLUMNS, "--players", 1, "--out", "class")
    run("reprint", "class", "--player", "Player 1", "--out", "kit")
    for words in steps:
        before = keys_in("kit")
        assert keys_offered(run, run(*words, "--out", "kit").stderr) == before
    assert not list(Path("kit").rglob("*kept*"))

    before = snapshot("class")
    assert "replaces" not in run("build", TOWER, "--out", "class").stderr
    assert snapshot("class").items() > before.items()


@pytest.mark.parametrize("change", ["moved", "rules", "manifest"])
def test_keys_that_no_command_gives_are_kept(run, change):
    run("booklet", own_game("mine.toml"), "--easy", 1, "--out", "kit")
    answers = Path("kit/host/answers.pdf").read_bytes()
    if change == "moved":
        Path("mine.toml").unlink()
    elif change == "rules":
        own_game("mine.toml", '[[piles]]\nname = "column"\nbuild = { rank = "up" }\n')
        run("key", "mine.toml", "--deal", 1, status=1)  # it still loads
    else:
        Path("kit/host/kit.json").write_text(json.dumps(kit_json("kit") | {"deals": 3}))
    said = run("build", TOWER, "--out", "kit").stderr
    assert "kitgen key" not in said and "answers-kept-1.pdf" in said
    assert Path("kit/host/answers-kept-1.pdf").read_bytes() == answers


def test_renaming_a_pile_replaces_no_deal(run):
    run("new", "mine")
    run("build", "mine.toml", "--out", "kit")
    text = Path("mine.toml").read_text(encoding="utf-8")
    assert '"column"' in text
    Path("mine.toml").write_text(text.replace('"column"', '"lane"'), encoding="utf-8")
    said = run("build", "mine.toml", "--out", "kit").output
    assert "kitgen key" not in said and "example" not in said
    assert not list(Path("kit/host").glob("key-kept*"))
