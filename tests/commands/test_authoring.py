import json
from pathlib import Path

import pytest
from pages import COLUMNS, TOWER, kit_json, text_of

from kitgen.library.load import LIBRARY, library, load

VARIANT = f'format = 1\nextends = "{COLUMNS}"\ntitle = "Mine"\n'


def checked(run, text, status):
    Path("game.toml").write_text(text, encoding="utf-8")
    return run("check", "game.toml", "--deals", 20, status=status)


@pytest.mark.parametrize("parent", [None, TOWER, "golf"])
def test_a_new_file_builds_as_it_stands(run, parent):
    run("new", "my-game", *(["--from", parent] if parent else []))
    run("build", "my-game.toml")
    assert kit_json("output/my-game")["deals"][0]["verdict"] == "solved"
    assert "My game" in text_of("output/my-game/players/rules.pdf")


@pytest.mark.parametrize("parent", library())
def test_a_new_variant_starts_as_its_parent_under_another_title(run, parent):
    run("new", "my-game", "--from", parent)
    mine, theirs = (json.loads(load(name).source) for name in ("my-game.toml", parent))
    assert mine["title"] == "My game"
    for key in load(parent).family.file.rule_keys:
        assert mine.get(key) == theirs.get(key)


def test_new_never_overwrites_or_leaves_the_folder(run):
    Path("mine.toml").write_text("my work")
    assert "already there" in run("new", "mine", status=2).stderr
    assert "cannot name a file" in run("new", "../mine", status=2).stderr
    assert Path("mine.toml").read_text() == "my work"


def test_six_ranks_change_the_cards_and_the_rules(run):
    said = checked(
        run, VARIANT + '[deck]\nranks = 6\n[[piles]]\nname = "column"\ncount = 5\n', 0
    ).stdout
    assert (
        "12 cards, 5 piles" in said
        and "Of deals 1 to 20:" in said
        and "Shortest solutions run" in said
    )
    run("build", "game.toml", "--level", "easy")
    assert "Only a 6" in text_of("output/game/players/rules.pdf")
    assert "B6" in text_of("output/game/players/cards.pdf")


def test_an_authors_bad_key_is_reported_with_the_other_faults_and_never_printed(run):
    text = (
        (LIBRARY / f"{COLUMNS}.toml")
        .read_text()
        .replace("B1 from column 4 to column 3", "B1 from column 4 to column 2")
    )
    lines = checked(
        run, text.replace("skill =", "skil =").replace("Untangle", "🦄"), 2
    ).stderr.splitlines()
    key_line = text.splitlines().index("key = [") + 1
    assert len(lines) == 3 and "U+1F984" in lines[0] and '"skill"' in lines[1]
    assert lines[2].startswith(f"game.toml, line {key_line + 1}:") and "move 1" in lines[2]
    Path("game.toml").write_text(text)
    assert "is illegal" in run("build", "game.toml", status=2).stderr


def test_an_impossible_game_is_called_so(run):
    columns = VARIANT + '[[piles]]\nname = "column"\nbuild = { rank = "none" }\ntake = "top"\n'
    result = checked(run, columns, 1)
    assert "0 solved" in result.stdout and "impossible" in result.stderr
    result = checked(run, columns + '[goal]\nempty = ["column"]\n', 2)
    assert "no deal can be won" in result.stderr


def test_a_trivial_game_is_called_so(run):
    assert (
        "trivial" in checked(run, VARIANT.replace(COLUMNS, TOWER) + "[deck]\nranks = 2\n", 0).stdout
    )


@pytest.mark.parametrize(
    ("old", "new", "fix"),
    [
        ('deal = "scatter"', "deal = [5, 3, 0]", "lists 3 for 4 piles"),
        ("[[piles]]", "[piles]", "[[piles]]"),
        ("[[piles]]", "[piles]\n[piles]", "[[piles]]"),
        ('runs = "column"', 'runs = "column"\ntips = ["Look."]', "above the first [table]"),
    ],
)
def test_a_new_authors_slip_gets_one_message_with_its_fix(run, old, new, fix):
    text = (LIBRARY / f"{COLUMNS}.toml").read_text().replace(old, new)
    (line,) = checked(run, text, 2).stderr.splitlines()
    assert fix in line


def test_a_foundation_that_any_card_may_start_is_queried(run):
    text = VARIANT + '[deck]\nranks = 3\n[[piles]]\nname = "home"\ncount = 2\nfrom = ["column"]\n'
    text += 'build = { rank = "up" }\n[goal]\nempty = ["column"]\n'
    assert 'Did you mean empty = "lowest"' in checked(run, text, 0).stdout
