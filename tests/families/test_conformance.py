"""What every family must do. To hold a new one to it, add an activity of its to SAMPLES."""

import json
from pathlib import Path
from random import Random

import pytest
import swaps
from pages import kit_json, page_texts, snapshot, text_of

from kitgen.errors import BadInput
from kitgen.families import FAMILIES
from kitgen.library.load import load
from kitgen.messages import format_message, message
from kitgen.puzzle.deal import BadKey, Verdict, play, replay
from kitgen.solve.solvers import search_breadth_first, solve

SAMPLES = {
    "cards": "descending-colour-columns",
    "swaps": "swaps.toml",
    "boards": "triangle-pegs",
    "jugs": "water-jugs",
    "crossings": "river-crossing",
    "flips": "pancakes",
    "tubes": "colour-sort",
}


@pytest.fixture(params=sorted({*FAMILIES, "swaps"}))
def name(request, monkeypatch):
    """Name a small activity of each family in turn."""
    monkeypatch.setitem(FAMILIES, "swaps", "swaps")
    Path("swaps.toml").write_text(swaps.ACTIVITY, encoding="utf-8")
    return SAMPLES[request.param]


@pytest.fixture
def rules(name):
    return load(name).rules


def positions_in_play(rules):
    referee, chance = rules.family.referee, Random(1)
    for number in range(1, 11):
        position = referee.numbered(rules, number)
        for _ in range(12):
            yield position
            if not (moves := referee.legal_moves(rules, position)):
                break
            position = referee.after(rules, position, chance.choice(moves))


def read_deal(rules, deal):
    notation = rules.family.notation
    key = [notation.read_move_json(rules, move) for move in deal["key"]]
    return notation.read_position_json(rules, deal["start"]), key


def test_a_number_always_deals_the_same_proper_start(name, rules):
    referee, again = rules.family.referee, load(name).rules
    starts = [referee.numbered(rules, number) for number in range(1, 31)]
    assert starts == [referee.numbered(again, number) for number in range(1, 31)]
    assert len(set(starts)) == 30
    for start in starts:
        referee.check_start(rules, start)


def test_the_referee_objects_to_just_the_moves_that_it_does_not_list(rules):
    referee, positions = rules.family.referee, list(positions_in_play(rules))
    moves = {move for position in positions for move in referee.legal_moves(rules, position)}
    objections = set()
    for position in positions[::5]:
        found = {move: referee.objection(rules, position, move) for move in moves}
        allowed = {referee.after(rules, position, move) for move in moves if not found[move]}
        listed = [referee.after(rules, position, m) for m in referee.legal_moves(rules, position)]
        assert {referee.canonical_form(rules, each) for each in allowed} == {
            referee.canonical_form(rules, each) for each in listed
        }
        objections.update(filter(None, found.values()))
    assert objections
    assert all(format_message(message(f"objection.{code}")) for code in objections)


def test_positions_and_moves_come_back_from_text_and_from_json(rules):
    referee, notation = rules.family.referee, rules.family.notation
    for position in positions_in_play(rules):
        assert notation.parse_layout(rules, notation.layout_text(rules, position)) == position
        stored = json.loads(json.dumps(notation.position_json(rules, position)))
        assert notation.read_position_json(rules, stored) == position
        for move in referee.legal_moves(rules, position):
            assert notation.parse_move(rules, notation.move_text(rules, move)) == move
            stored = json.loads(json.dumps(notation.move_json(rules, move)))
            assert notation.read_move_json(rules, stored) == move
    for parse in notation.parse_layout, notation.parse_move:
        with pytest.raises(BadInput):
            parse(rules, "no such thing")


def test_its_solver_agrees_with_plain_search_and_a_cut_key_is_refused(rules):
    starts = [rules.family.referee.numbered(rules, number) for number in range(1, 13)]
    outcomes = {start: solve(rules, start) for start in starts}
    for start, found in outcomes.items():
        plain = search_breadth_first(rules, start, 100_000)
        assert (found.verdict, len(found.key)) == (plain.verdict, len(plain.key))
    start = max(starts, key=lambda start: len(outcomes[start].key))
    with pytest.raises(BadKey):
        replay(rules, start, outcomes[start].key[:-1])
    assert search_breadth_first(rules, start, 1).verdict is Verdict.UNKNOWN


def test_a_kit_keeps_its_hints_from_the_players_and_is_made_again_exactly(name, run):
    assert "trial kit came out whole" in run("check", name, "--deals", 5).output
    run("build", name, "--slides", "--out", "kit")
    run("build", name, "--slides", "--deal", kit_json("kit")["deals"][0]["deal"], "--out", "again")
    files, again = snapshot("kit"), snapshot("again")
    assert {"players/rules.pdf", "players/records.pdf", "host/guide.pdf"} <= set(files)
    assert all(data == again[f] for f, data in files.items() if f.endswith(".pdf"))
    assert "Hints" in text_of("kit/host/key.pdf")
    for pdf in [*Path("kit/players").iterdir(), "kit/host/slides.pdf"]:
        assert "Hints" not in text_of(pdf)


def test_the_worked_example_shows_no_move_of_a_key_but_the_last(name, rules, run):
    family = rules.family

    def forms_before_moves(deal):
        steps = replay(rules, *read_deal(rules, deal))
        views = [family.referee.view(rules, step.before) for step in steps]
        return [family.referee.canonical_form(rules, view) for view in views]

    run("build", name, "--out", "usual")
    # The hardest case: the host asks for the usual example as the deal.
    usual = family.notation.read_position_json(rules, kit_json("usual")["example"]["start"])
    run("build", name, "--layout", family.notation.layout_text(rules, usual), "--out", "kit")
    example, (deal,) = kit_json("kit")["example"], kit_json("kit")["deals"]
    shown, secret = forms_before_moves(example)[: example["shown"]], forms_before_moves(deal)[:-1]
    assert shown and secret and set(shown).isdisjoint(secret)


def test_a_class_gets_fresh_deals_that_can_be_marked_and_reprinted(name, rules, run):
    Path("class.txt").write_text("Ann\nBob\nCy\n", encoding="utf-8")
    run("class", name, "--roster", "class.txt", "--weeks", 2, "--out", "class")
    first, second = (kit_json(f"class/round-0{number}")["deals"] for number in (1, 2))
    assert len({deal["deal"] for deal in first + second}) == 6
    assert "Reuse" in text_of("class/round-02/host/guide.pdf")

    def mark(moves, status=0):
        words = "mark", "class", "--player", "Bob", "--round", 1, "--json"
        return json.loads(run(*words, "--moves", "; ".join(moves), status=status).stdout)

    bobs = next(deal for deal in first if deal["players"] == ["Bob"])
    key = [move["text"] for move in bobs["key"]]
    assert mark(key)["verdict"] == "won"
    assert mark([key[0], "undo", *key])["legal"] == len(key)
    assert mark(key[:-1], status=1)["verdict"] == "unfinished"
    first_step = replay(rules, *read_deal(rules, bobs))[0]
    is_refused = rules.family.referee.objection(rules, first_step.after, first_step.move)
    assert mark([key[0]] * 2, status=1)["verdict"] == ("illegal" if is_refused else "unfinished")
    run("reprint", "class", "--player", "Bob", "--round", 1, "--out", "lost")
    (sheet,) = page_texts("lost/players/records.pdf")
    assert sheet in page_texts("class/round-01/players/records.pdf")


def test_a_booklet_has_an_answer_for_each_puzzle(name, run):
    run("booklet", name, "--out", "book")
    deals = kit_json("book")["deals"]
    assert {deal["level"] for deal in deals} == {"easy", "medium", "hard"}
    for file in "players/booklet.pdf", "host/answers.pdf":
        text = text_of(f"book/{file}")
        assert all(deal["deal"] in text for deal in deals), file


def test_a_class_gets_a_ladder_and_questions_whose_moves_lead_where_they_say(name, rules, run):
    run("class", name, "--players", 2, "--ladder", 3, "--questions", 4, "--out", "class")
    described, notation = kit_json("class/round-01"), rules.family.notation
    assert [deal["step"] for deal in described["deals"]] == [1, 2, 3] * 2
    assert len(described["questions"]) == 8
    for question in described["questions"]:
        right = question["choices"]["ABCD".index(question["answer"])]
        if question["kind"] in ("allowed", "best", "result"):
            start = notation.parse_layout(rules, question["layout"], is_whole=False)
            moves = [notation.parse_move(rules, m) for m in question["moves"] or [right["text"]]]
            assert (
                notation.layout_text(rules, play(rules, start, moves)[-1].after) == right["after"]
            )
