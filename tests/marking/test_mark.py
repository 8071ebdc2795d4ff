import json
from pathlib import Path

import pytest
from pages import COLUMNS, ENGLISH, TOWER, kit_json, snapshot, text_of

from kitgen.families.cards.wording.moves import short_move
from kitgen.library.load import load
from kitgen.solve.prove import prove_name_or_number
from kitgen.solve.solvers import first_moves


@pytest.fixture
def mark(run):
    def marked(moves, game=COLUMNS, deal="classic", status=1):
        said = run("mark", game, "--deal", deal, "--moves", moves, "--json", status=status)
        return said.stderr if status == 2 else json.loads(said.stdout)

    return marked


@pytest.mark.parametrize(
    "moves",
    [
        "B1 from 4 to 3; A2 B1 from 3 to 1; B2 A1 from 4 to 2.",
        "4-3\r\n3 - 1\n\n4–2;",
        "1. b1 FROM column 4 TO col 3\n2) a2 from 3 to 1\n3: A1, B2 to 2",
        "4-3, 3>1, 4 → 2",
        "4-3 3-1 4-2",
        "1. 4-3 2. 3-1 3. 4-2",
        "B1, 4, 3; a2b1 3 1; b2 to 2",
        "B1 4 3; A2 B1 3 1; 4 2",
        "Move B1 from column 4 to column 3. Move the run A2 B1 from 3 to 1. Move B2 to 2.",
        "4-3; undo; 4 to 3; 3-1; 4-2",
    ],
)
def test_a_right_record_however_it_is_written(mark, moves):
    found = mark(moves, status=0)
    assert (found["verdict"], found["legal"], found["can_still_win"]) == ("won", 3, True)
    assert "fewest possible" in found["why"]


def test_a_longer_win_is_compared_with_the_shortest(mark):
    assert "The shortest solution takes 3" in mark("4-3;3-1;2-3;4-3", status=0)["why"]


@pytest.mark.parametrize(
    ("moves", "legal", "reason"),
    [
        ("4-3; 2-1", 1, "A3 is not one lower than B3"),
        ("4-3; 3-1; 4-3", 2, "Only a 4"),
        ("A4 from 2 to 3", 0, "A4 is not in column 2"),
        ("B2 A1 B1 from 4 to 2", 0, "not a run"),
    ],
)
def test_an_illegal_move_is_explained_in_the_words_of_the_rules(mark, built, moves, legal, reason):
    found = mark(moves)
    assert (found["verdict"], found["legal"], found["can_still_win"]) == ("illegal", legal, True)
    assert reason in found["why"]
    rule = found["why"].partition("The rules say: ")[2]
    assert rule and rule in text_of(built(COLUMNS) / "players/rules.pdf")


@pytest.mark.parametrize(
    ("moves", "why"),
    [("4-3; 3-1; 3-2", "Column 3 is empty."), ("A4", "has no legal move."), ("4-4", "already.")],
)
def test_no_rule_is_quoted_where_none_was_broken(mark, moves, why):
    assert mark(moves)["why"].endswith(why)


def test_rows_of_the_towers_record_are_read(mark):
    assert mark("1 1 3; 2 1 2; disk 1 to 2", TOWER)["legal"] == 3


def test_an_unfinished_record_says_if_it_can_still_be_won(mark):
    activity = load("four-suit-columns")
    deals = (prove_name_or_number(activity, str(number)) for number in range(200))
    deal, firsts = next(
        (d, f) for d in deals if d.key and (f := first_moves(activity.rules, d)).losing
    )
    for move, open_ in (firsts.winning[-1], True), (firsts.losing[0], False):
        found = mark(short_move(ENGLISH, activity.rules, move), activity.name, deal.name)
        assert (found["verdict"], found["legal"], found["can_still_win"]) == (
            "unfinished",
            1,
            open_,
        )


@pytest.mark.parametrize(
    ("game", "moves", "question"),
    [
        (COLUMNS, "4-3; 4-9", 'What does move 2, "4-9", mean?'),
        (COLUMNS, "2-1; then the blue one", "What does move 2"),
        (TOWER, "1-3; 1 to 2", '"1 from peg 3 to peg 2" or "2 from peg 1 to peg 2"'),
    ],
)
def test_unclear_text_is_a_question(mark, game, moves, question):
    assert question in mark(moves, game, status=2)


def test_a_class_is_marked_by_name_and_nothing_is_stored(run):
    run("class", TOWER, "--players", 2, "--weeks", 2, "--out", "c")
    key = kit_json("c/round-01")["deals"][1]["key"]
    moves = "; ".join(f"{move['from']} to {move['to']}" for move in key)
    before = snapshot(Path())
    said = run("mark", "c", "--player", "player 2", "--round", 1, "--moves", moves).stdout
    assert "won" in said and snapshot(Path()) == before
