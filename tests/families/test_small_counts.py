"""The small puzzles' rules and solvers, held against published counts and against plain search."""

import json
import re
from collections import Counter
from contextlib import suppress
from functools import cache, partial
from itertools import permutations
from pathlib import Path
from random import Random

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st
from pages import SMALL_PUZZLES, load_shared

from kitgen.errors import BadInput
from kitgen.families.boards.solvers.invariants import find_invariant
from kitgen.families.boards.solvers.space import space_of
from kitgen.library.load import load
from kitgen.puzzle.deal import Verdict
from kitgen.small_puzzles.pool import measure_distances
from kitgen.small_puzzles.solving import list_neighbours
from kitgen.solve.solvers import search_breadth_first, solve

HARDEST_PARK = "I B B # . . / I . . L D D / J A A L . . / J . K E E M / F F K . . M / G G H H H M"
CROSS = "##...##/##...##/......./{}/......./##...##/##...##"


def read(name, layout):
    rules = load_shared(name).rules
    return rules, rules.family.notation.parse_layout(rules, layout)


def distances_from(name, *layouts):
    rules = load_shared(name).rules
    starts = [read(name, layout)[1] for layout in layouts]
    return measure_distances(
        starts, partial(list_neighbours, rules), partial(rules.family.referee.won, rules)
    )


@pytest.mark.parametrize(
    ("name", "layout", "moves"),
    [
        *(
            ("frogs-and-toads", "F" * m + "." + "T" * n, m * n + m + n)
            for m, n in [(1, 1), (2, 2), (3, 3), (4, 4), (5, 5), (2, 5), (4, 1)]
        ),
        ("sliding-tiles", "4 5 . / 1 2 3", 21),
        ("sliding-tiles", "8 6 7 / 2 5 4 / 3 . 1", 31),
        ("sliding-tiles", "6 4 7 / 8 5 . / 3 2 1", 31),
        ("car-park", HARDEST_PARK, 60),
        ("water-jugs", "0/5 0/3 = 4", 6),
        ("water-jugs", "0/9 0/4 = 6", 8),
        ("river-crossing", "A W G C boat3 / -", 7),
        *(("river-crossing", "A " * n + "K K boat2", 4 * n + 1) for n in (1, 2, 3, 8)),
        ("cross-pegs", "##ooo##/##ooo##/ooooooo/ooo.ooo/ooooooo/##ooo##/##ooo##", 31),
    ],
)
def test_a_published_puzzle_takes_its_published_moves(name, layout, moves):
    outcome = solve(*read(name, layout))
    assert (len(outcome.key), outcome.shortest) == (moves, True)


@pytest.mark.parametrize(
    ("layout", "wins"), [("./oo/ooo/oooo/ooooo", 29_760), ("o/oo/o.o/oooo/ooooo", 1550)]
)
def test_the_triangle_has_its_published_number_of_wins(layout, wins):
    rules, start = read("triangle-pegs", layout)

    @cache
    def count_wins(board):
        return rules.family.referee.won(rules, board) + sum(
            map(count_wins, list_neighbours(rules, board))
        )

    assert count_wins(start) == wins


def test_two_rows_of_tiles_have_360_positions_and_five_pancakes_their_published_spread():
    tiles = distances_from("sliding-tiles", "123/45.")
    assert (len(tiles), max(tiles.values())) == (360, 21)
    flips = Counter(distances_from("pancakes", "5 4 3 2 1").values())
    assert [flips[n] for n in range(6)] == [1, 4, 12, 35, 48, 20]


def test_three_rows_of_tiles_have_181440_positions_and_two_hardest():
    rules, goal = read("sliding-tiles", "123/456/78.")
    space = space_of(rules, goal)
    layer = seen = {space.encode(goal)}
    for _ in range(31):
        layer = {reached for state in layer for reached in space.list_next(state)} - seen
        seen = seen | layer
    hardest = {
        space.encode(read("sliding-tiles", each)[1]) for each in ("867/254/3.1", "647/85./321")
    }
    assert (len(seen), layer) == (181_440, hardest)


def test_the_count_of_pairs_condemns_just_the_tiles_that_cannot_be_solved():
    solvable = distances_from("sliding-tiles", "123/45.")
    for marks in map("".join, permutations("12345.")):
        rules, board = read("sliding-tiles", f"{marks[:3]}/{marks[3:]}")
        assert bool(find_invariant(rules, board)) == (board not in solvable)


def shuffle_board(name, chance):
    if name == "triangle-pegs":
        pegs = chance.sample(range(15), chance.randint(1, 8))
        return "{}/{}{}/{}{}{}/{}{}{}{}/{}{}{}{}{}".format(
            *("o" if n in pegs else "." for n in range(15))
        )
    if name == "cross-pegs":
        middle = ["".join(chance.choice("..o") for _ in range(5)) for _ in range(3)]
        return "##...##/##.o.##/.{}./.{}./.{}./##...##/##...##".format(*middle)
    if name == "frogs-and-toads":
        return "".join(chance.sample("FFF.TT", 6))
    marks = "".join(chance.sample("AAABBBCCC", 9))
    return f"{marks[:3]}/{marks[3:6]}/{marks[6:]}/-"


@pytest.mark.parametrize("name", ["triangle-pegs", "cross-pegs", "frogs-and-toads", "colour-sort"])
def test_the_fast_search_and_the_invariants_agree_with_plain_search(name):
    chance, verdicts = Random(3), set()
    for _ in range(120 if name != "colour-sort" else 25):
        rules, start = read(name, shuffle_board(name, chance))
        fast, plain = solve(rules, start), search_breadth_first(rules, start, 100_000)
        assert (fast.verdict, len(fast.key)) == (plain.verdict, len(plain.key)), start
        verdicts.add(fast.verdict)
    assert verdicts == {Verdict.SOLVED, Verdict.UNSOLVABLE}


def test_any_vocabulary_is_searched_as_its_referee_plays_it():
    chance, solved = Random(5), 0
    ways = ["up", "down", "left", "right", "up-left", "down-right", "diagonal"]
    for _ in range(40):
        kinds = []
        for marks in "X", "1-2":
            jump = {
                "kind": "jump",
                "over": chance.choice(["any", "same", "other"]),
                "takes": marks == "X" and chance.random() < 0.3,
            }
            other = {"kind": chance.choice(["step", "slide"]), "directions": chance.sample(ways, 3)}
            kinds.append(
                {
                    "marks": marks,
                    "moves": [other, chance.choice([jump, {"kind": "step"}])][
                        : chance.randint(1, 2)
                    ],
                }
            )
        start, goal = ("{}{}{}/{}{}{}".format(*chance.sample("XX12..", 6)) for _ in range(2))
        goal = goal.replace(chance.choice("X-"), "?")
        file = {
            "format": 1,
            "family": "boards",
            "title": "T",
            "board": {"layout": start},
            "pieces": kinds,
            "goal": {"layout": goal},
        }
        Path("game.toml").write_text(tomli_w.dumps(file))
        rules = load("game.toml").rules
        fast, plain = solve(rules, rules.usual), search_breadth_first(rules, rules.usual, 100_000)
        assert (fast.verdict, len(fast.key)) == (plain.verdict, len(plain.key)), file
        solved += len(fast.key) > 1
    assert solved > 10


@pytest.mark.parametrize(
    ("name", "layout", "reason"),
    [
        ("water-jugs", "0/6 0/4 = 3", "multiples of 2, and 3 is not one"),
        ("water-jugs", "0/5 0/3 = 7", "the largest holds 5"),
        ("sliding-tiles", "1 2 3 / 4 5 6 / 8 7 .", "There is 1, which is odd"),
        ("cross-pegs", CROSS.format("..oo..."), "three colours"),
        ("triangle-pegs", "o/oo/ooo/..../.....", "number 2, 2, 2"),
        ("frogs-and-toads", ". F F T T", "No move can be made"),
        (
            "car-park",
            "....../....../AA.BB./....../....../......",
            "Only 6 positions can be reached",
        ),
        ("car-park", "AA..../....../....../....../....../......", "only along its length"),
        ("river-crossing", "A A boat2", "Only 2 positions"),
        ("river-crossing", "A G boat2", "G needs 3 seats"),
        ("colour-sort", "A B / B A / C C", "No move can be made"),
    ],
)
def test_an_unsolvable_layout_says_why(run, name, layout, reason):
    found = json.loads(run("key", name, "--layout", layout, "--json", status=1).stdout)
    assert found["verdict"] == "unsolvable" and reason in found["why"]
    assert found["why"] in run("key", name, "--layout", layout, status=1).stdout
    assert found["why"] in run("build", name, "--layout", layout, status=1).stderr


def test_a_peg_layout_that_is_too_large_to_settle_is_unknown():
    rules, start = read("cross-pegs", "##ooo##/##ooo##/ooooooo/ooo.ooo/ooooooo/##ooo##/##ooo##")
    assert solve(rules, start, 2000).verdict is Verdict.UNKNOWN


@pytest.mark.parametrize(
    ("name", "layout", "fault"),
    [
        ("sliding-tiles", "1 2 3 / 4 . 6 / 7 . 8", "5 is missing, and row 3, place 2"),
        ("sliding-tiles", "1 2 3 / 4 . 6 / 7 8 8", "8 is at row 3, place 3 for a second time"),
        ("sliding-tiles", "1 2 3 / 4 . 6 / 7 5", "row 3 has 2 places"),
        ("sliding-tiles", "1 2 3 / 4 . 8", "5 is missing, and row 2, place 3"),
        ("sliding-tiles", "1 2 3 4 / 5 6 7 .", "a row has 4 places"),
        ("car-park", "....../...B../AA.BB./....../....../......", "B is bent, at row 3, place 5"),
        ("car-park", "...B../....../AA.B../....../....../......", "B is in two parts"),
        ("car-park", "BBBB../....../AA..../....../....../......", "has a length of 4"),
        ("car-park", "BB..../....../....../....../....../......", "has no A"),
        ("car-park", "/".join(["." * 40] * 20), "too large"),
        ("frogs-and-toads", "F F F F F F . T", "has 6 of F"),
        ("frogs-and-toads", "F . . T", "2 empty places"),
        ("frogs-and-toads", "F . X", 'row 1, place 3 is "X"'),
        ("triangle-pegs", ". / o o / o o o", "3 rows"),
        (
            "cross-pegs",
            CROSS.format("...o...").replace("#", "o", 1),
            "row 1, place 1 is off the board",
        ),
        ("water-jugs", "0/5 4/3 = 4", "jug B is overfull"),
        ("water-jugs", "0/500 0/3 = 4", "a size from 1 to 24"),
        ("water-jugs", "0/5 0/3", "amount that is wanted"),
        ("river-crossing", "A boat3 / W G", "second bank has two who cannot"),
        ("river-crossing", "A W G", "one boat"),
        ("pancakes", "3 1 3 2", "place 3 from the bottom"),
        ("pancakes", "1 2 3 4 5 6 7 8", "3 to 7 sizes"),
        ("colour-sort", "A B A / B / -", "tube 1 is overfull"),
    ],
)
def test_a_faulty_layout_is_refused_at_its_fault(name, layout, fault):
    with pytest.raises(BadInput, match=re.escape(fault)):
        read(name, layout)


@settings(max_examples=300)
@given(st.sampled_from(SMALL_PUZZLES), st.text("AFTKWo12345 ./#=-+?\n→boat²٣", max_size=24))
def test_any_text_is_read_or_refused(name, text):
    rules = load_shared(name).rules
    notation, start = rules.family.notation, load_shared(name).deals[0].start
    with suppress(BadInput):
        position = notation.parse_layout(rules, text)
        assert notation.parse_layout(rules, notation.layout_text(rules, position)) == position
    with suppress(BadInput):
        move = notation.parse_move(rules, text)
        if not rules.family.referee.objection(rules, start, move):
            assert rules.family.referee.after(rules, start, move) in list_neighbours(rules, start)
