"""Of any key, the players' pages show the winning move at most, and nothing of a one-move key."""

import json
from pathlib import Path

import pytest
from pages import CARD_GAMES, COLUMNS, TOWER, kit_json, text_of

import kitgen
from kitgen.families.cards.notation import parse_layout, parse_move
from kitgen.families.cards.rules.effects import after
from kitgen.families.cards.rules.symmetry import canonical_form
from kitgen.kit.single_kit import DealRequest, kit_contents
from kitgen.library.load import load
from kitgen.printing.options import PrintOptions
from kitgen.puzzle.deal import replay

GAMES = {name: load(name) for name in CARD_GAMES}


def steps(rules, deal):
    """Give each step of a deal in kit.json as the two positions that it joins, up to symmetry."""
    position = parse_layout(
        rules, " / ".join(map(" ".join, deal["start"].values())), is_whole=False
    )
    for move in deal["key"]:
        lifted = (f"{' '.join(m['cards'])} from {m['from']}" for m in (move, *move.get("also", ())))
        reached = after(
            rules, position, parse_move(rules, f"{' and '.join(lifted)} to {move['to']}")
        )
        yield canonical_form(rules, position), canonical_form(rules, reached)
        position = reached


def leaked(name, kits):
    rules = GAMES[name].rules
    shown = {s for kit in kits for s in [*steps(rules, kit["example"])][: kit["example"]["shown"]]}
    keys = [[*steps(rules, deal)] for kit in kits for deal in kit["deals"]]
    return [key for key in keys if shown & set(key[:-1] or key)]


def list_requests():
    """In small games, whose keys meet most, ask for the example's own deal and for many more."""
    for name, activity in GAMES.items():
        yield name, DealRequest([activity.deals[0].name])
        if activity.rules.piece_count <= 30:
            if activity.example and activity.example.number:
                yield name, DealRequest([str(activity.example.number)])
            yield name, DealRequest(deals=12 if activity.rules.piece_count <= 12 else 2, seed=1)


@pytest.mark.parametrize(("name", "wanted"), list(list_requests()))
def test_no_kit_teaches_a_step_of_its_keys(name, wanted):
    activity = GAMES[name]
    contents = kit_contents(activity, name, wanted, PrintOptions())

    def path(deal):
        played = replay(activity.rules, deal.start, deal.key)
        return [canonical_form(activity.rules, step.before) for step in played]

    shown = set(path(contents.example.deal)[: len(contents.lesson.steps)])
    assert shown and not [
        d for d in contents.deals.values() if shown & set(path(d)[:-1] or path(d))
    ]


@pytest.mark.parametrize(
    "asked",
    [
        {"deal": 44665},
        {"layout": "B1 / A4 B3 A2 / A3 B2 A1 / B4"},
        {"layout": "B1 / A4 B3 A2 / B4 A3 B2 A1"},
    ],
)
def test_a_named_deal_changes_the_example_and_the_host_is_told(asked):
    kit = kitgen.build(COLUMNS, **asked)
    assert not leaked(COLUMNS, [kit_json(kit.folder)])
    if "deal" in asked:
        assert "usual worked example" in kit.notices[0]
        assert "no earlier copy" in text_of(kit.folder / "host/guide.pdf")


def test_a_rebuild_says_when_the_usual_example_comes_back():
    kitgen.build(COLUMNS, deal=44665)
    assert "another example" in kitgen.build(COLUMNS).notices[0]


def test_the_tower_is_taught_on_two_disks_and_no_level_is_one_move(built):
    kit = kit_json(built(TOWER, level="easy", deals=3))
    assert sorted(len(deal["key"]) for deal in kit["deals"]) == [2, 3, 3]
    assert kit["example"]["start"]["peg 1"] == ["2", "1"] and kit["example"]["shown"] == 3
    assert "just two disks" in text_of(built(TOWER, level="easy", deals=3) / "players/rules.pdf")


@pytest.mark.parametrize("name", [COLUMNS, TOWER])
def test_no_round_teaches_a_step_of_any_rounds_keys(run, name):
    for _ in range(2):
        run("class", name, "--players", 40, "--next", "--out", "c")
    assert not leaked(name, [kit_json(f"c/round-0{number}") for number in (1, 2)])


def test_last_weeks_example_counts_after_the_file_has_changed(run):
    Path("mine.toml").write_text(f'format = 1\nextends = "{COLUMNS}"\n')
    run("class", "mine.toml", "--players", 2, "--out", "c")
    suits = '{id="A", colour="blue", shape="star"}, {id="B", colour="red", shape="square"}'
    edits = f"[deck]\nsuits = [{suits}]\n[example]\nnumber = 55569\n"
    Path("mine.toml").write_text(Path("mine.toml").read_text() + edits)
    run("class", "mine.toml", "--players", 60, "--next", "--out", "c")
    assert not leaked(COLUMNS, [kit_json(f"c/round-0{number}") for number in (1, 2)])


def test_a_tower_class_that_was_taught_on_three_disks_is_warned_of_its_old_rules(run):
    moves = ["1 from peg 3 to peg 2", "2 from peg 1 to peg 3", "1 from peg 2 to peg 3"]
    run("class", TOWER, "--players", 2, "--out", "c")
    stored = json.loads(Path("c/class.json").read_bytes())
    stored["rounds"][0]["example"] |= {"start": "2 / / 3 1", "key": moves}
    Path("c/class.json").write_text(json.dumps(stored))
    said = run("class", TOWER, "--out", "c").stderr
    assert "Hand out the new rules" in said and not leaked(TOWER, [kit_json("c/round-01")])
    assert "Collect those rules" in run("class", TOWER, "--next", "--out", "c").stderr
