"""The small puzzles' pages, opened and measured."""

import json
import re
from collections import Counter
from pathlib import Path

import pdfplumber
import pytest
import tomli_w
from pages import (
    ENGLISH,
    MM,
    SMALL_PUZZLES,
    draw_sheet,
    kit_json,
    load_shared,
    open_lettering,
    page_count,
    text_of,
)
from tags import structure

from kitgen.art.style import Style
from kitgen.puzzle.deal import replay
from kitgen.puzzle.translated import language_for
from kitgen.solve.prove import prove_name_or_number
from kitgen.storage.package_data import language_codes


def count_pieces(folder):
    rows = structure(Path(folder, "players/cards.pdf"), with_text=False).find("Figure")
    return Counter(name for row in rows for name in row.alt.split(", "))


@pytest.mark.parametrize("name", SMALL_PUZZLES)
def test_a_kit_is_one_page_of_each_and_its_key_is_pictured_and_read_back(run, built, name):
    folder = built(name)
    assert [page_count(pdf) for pdf in (folder / "players").iterdir()] == [1] * 4
    (deal,) = kit_json(folder)["deals"]
    pictures = [
        figure.alt for figure in structure(folder / "host/key.pdf", with_text=False).find("Figure")
    ]
    assert deal["shortest"] and len(pictures) == len(deal["key"]) + 1
    start, moves = (name, "--layout", deal["layout"]), [move["text"] for move in deal["key"]]
    assert "won" in run("mark", *start, "--moves", ", ".join(moves)).stdout
    rest = json.loads(run("key", name, "--layout", deal["key"][0]["after"], "--json").stdout)
    assert len(rest["key"]) == len(moves) - 1


@pytest.mark.parametrize("name", SMALL_PUZZLES)
def test_a_key_is_marked_as_any_sheet_prints_it(run, name):
    activity = load_shared(name)
    rules, sentences, deal = activity.rules, activity.family.sentences, activity.deals[0].name
    proved = prove_name_or_number(activity, deal)
    lines = []
    for step, code in zip(
        replay(rules, proved.start, proved.key), language_codes() * 9, strict=False
    ):
        language = language_for(code, activity.game)
        short, long = (
            sentences.short_move(language, rules, step.move),
            sentences.line_words(language, rules, step),
        )
        lines.append(f"{step.number}. {long}" if step.number % 4 < 2 else short)
    assert "won" in run("mark", name, "--deal", deal, "--moves", "\n".join(lines)).stdout


@pytest.mark.parametrize(
    ("name", "moves", "said"),
    [
        ("sliding-tiles", "7 4 1 2 5 8", "won"),
        ("sliding-tiles", "7; 4; 1 2 5 8", "won"),
        ("sliding-tiles", "1 7↓\n2 4↓", "unfinished"),
        ("sliding-tiles", "7, 4, 1, 2, 5 up, 8", "won"),
        ("river-crossing", "A+G A A+W A+G A+C A A+G", "won"),
        ("sliding-tiles", "3", "something is in the way"),
        ("car-park", "B", "say which way and how far"),
        ("car-park", "c up 1", "cannot move like that"),
        ("frogs-and-toads", "3-4; 4-3", "cannot move like that"),
        ("frogs-and-toads", "2 to 4", "nothing that it may jump over"),
        ("river-crossing", "A + W", "must be watched"),
        ("water-jugs", "a→b", "would change nothing"),
        ("pancakes", "1", "two or more"),
        ("colour-sort", "1-3; 2-3", "its own colour"),
    ],
)
def test_a_record_is_judged_with_its_reason(run, name, moves, said):
    deal = load_shared(name).deals[0].name
    assert (
        said
        in run("mark", name, "--deal", deal, "--moves", moves, status=int(said != "won")).stdout
    )


@pytest.mark.parametrize("name", SMALL_PUZZLES)
def test_the_rules_picture_moves_that_are_allowed_and_moves_that_are_not(name):
    game = load_shared(name).game
    scenes = game.family.teaching.quiz_scenes(Style(ENGLISH), game)
    assert {scene.is_allowed for scene in scenes} == {True, False}
    assert all(scene.explain() for scene in scenes)


@pytest.mark.parametrize(
    ("name", "layout", "pieces", "places"),
    [
        ("frogs-and-toads", "F F . T T T T T", {"frog": 2, "toad": 5}, "12345678"),
        ("sliding-tiles", "4 5 . / 1 2 3", dict.fromkeys("12345", 1), ""),
        (
            "car-park",
            "ZZZ#../....Q./AA..Q./....../....../......",
            dict.fromkeys(["Z", "Q", "A", "blocked"], 1),
            "",
        ),
        ("water-jugs", "0/4 0/3 0/2 = 1", {"counter": 9}, "1234A123B12C"),
    ],
)
def test_the_mat_and_the_pieces_follow_a_typed_layout(run, name, layout, pieces, places):
    run("build", name, "--layout", layout, "--out", "kit")
    assert count_pieces("kit") == pieces
    assert text_of("kit/players/mats.pdf").partition("· Mat")[2].replace(" ", "") == places


def test_a_class_gets_pieces_for_every_deal_and_reuses_them(run):
    run("class", "frogs-and-toads", "--players", 4, "--group-size", 2, "--weeks", 2, "--out", "c")
    assert count_pieces("c/round-01") == {"frog": 10, "toad": 10}
    copies = {item["file"]: item["copies"] for item in kit_json("c/round-02")["print"]}
    assert (copies["players/cards.pdf"], copies["players/mats.pdf"]) == (0, 0)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_tile_fits_its_place_and_the_guide_gives_that_size(built, paper):
    folder = built("sliding-tiles", paper=paper)
    with (
        pdfplumber.open(folder / "players/mats.pdf") as mat,
        pdfplumber.open(folder / "players/cards.pdf") as cut,
    ):
        lefts = sorted(
            {round(c["x0"], 1) for c in mat.pages[0].curves if 20 < c["width"] / MM < 40}
        )
        (side,) = {round(box["width"] / MM, 1) for box in cut.pages[0].rects}
    pitch = (lefts[1] - lefts[0]) / MM
    assert len(lefts) == 3 and 0.9 * pitch < side < pitch
    assert f"up to {int(0.9 * pitch)} mm across" in text_of(folder / "host/guide.pdf")


@pytest.mark.parametrize(("place", "name"), list(enumerate(SMALL_PUZZLES)))
def test_every_sheet_is_reflowed_in_large_type(place, name):
    size, code = (28, 20, 24)[place % 3], language_codes()[place % 6]
    for sheet in "rules", "reminder", "records", "mats", "cards":
        pdf = draw_sheet(name, sheet, type_size=size, language=code, reminder=True, mono=True)
        with open_lettering(pdf) as document:
            signs = [s for page in document.pages for s in page.chars if s["text"].strip()]
        assert Counter(round(s["size"]) for s in signs if s["size"] < size - 0.01).keys() <= set(
            range(16, size)
        )


def test_options_for_cards_are_said_to_be_unused(run):
    assert "without --fold" in run("build", "pancakes", "--fold", "--out", "kit").output


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ("[goal]\nleft = 1", "line 4: goal.left: no move takes a piece"),
        ('[board]\nlayout = "F F . X"', 'line 4: board.layout: row 1, place 4 is "X"'),
        ('[goal]\nlayout = "T . F"', "line 4: goal.layout: it must have the same rows"),
        ('[[pieces]]\nmarks = "F"\nmoves = [{ kind = "hop" }]', "line 5: .*step, jump, slide"),
        (
            '[[pieces]]\nmarks = "F"\nmoves = [{ kind = "step", takes = true }]',
            'line 5: .*only kind = "jump"',
        ),
    ],
)
def test_a_fault_in_a_board_file_is_given_its_line(run, change, fault):
    Path("mine.toml").write_text(f'format = 1\nextends = "frogs-and-toads"\n{change}\n')
    assert re.search(fault, run("check", "mine.toml", status=2).stderr)


def write_board(layout, goal, *pieces):
    file = {"format": 1, "family": "boards", "title": "Mine", "board": {"layout": layout}}
    Path("mine.toml").write_text(tomli_w.dumps(file | {"pieces": list(pieces), "goal": goal}))
    return "mine.toml"


def test_an_authors_rules_say_all_that_the_file_means(run):
    blocks = {"marks": "A-C", "size": [1, 3], "moves": [{"kind": "slide"}]}
    run("build", write_board("AA./AB./..C", {"layout": ".??/?AA/?A?"}, blocks), "--out", "kit")
    rules = text_of("kit/players/rules.pdf")
    assert "shown empty must be empty" in rules and "Never turn one round" in rules
    with pdfplumber.open("kit/players/cards.pdf") as cut:  # the bent piece has no square to cut
        assert len([box for box in cut.pages[0].rects if box["stroke"]]) == 2


def test_a_board_is_never_dealt_with_more_of_a_kind_than_it_has(run):
    fox = {
        "marks": "F",
        "picture": "fox",
        "moves": [{"kind": "jump", "over": "other", "takes": True}],
    }
    hens = {"marks": "h", "picture": "peg", "moves": [{"kind": "step"}]}
    run("build", write_board("Fh./h../..h", {"left": 1}, fox, hens), "--deals", 9, "--out", "kit")
    assert {deal["layout"].count("F") for deal in kit_json("kit")["deals"]} == {1}


def test_check_says_that_the_usual_start_is_impossible(run):
    tiles = {"marks": "1-7", "moves": [{"kind": "step"}]}
    said = run("check", write_board("1234/576.", {"order": "1234567."}, tiles), "--deals", 3).stdout
    assert "board.layout cannot be solved" in said and "That makes 1, which is odd" in said


def test_a_class_plays_a_game_of_another_family_each_week(run):
    games = (
        "three-disk-tower",
        "water-jugs",
        "pancakes",
        "sliding-tiles",
        "colour-sort",
        "water-jugs",
    )
    for game in games:
        run("class", game, "--players", 2, "--next", "--out", "c")
    first, again = ({d["deal"] for d in kit_json(f"c/round-0{n}")["deals"]} for n in (2, 6))
    assert len(first | again) == 4 and "Reuse" in text_of("c/round-06/host/guide.pdf")
