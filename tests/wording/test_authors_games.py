"""What is printed and marked of games that an author wrote from the manual."""

import tomllib
from contextlib import closing
from functools import cache
from pathlib import Path

import pypdfium2
import pytest
from pages import ENGLISH, text_of

from kitgen.art.style import players_style
from kitgen.families.cards.marking.follow import follow_record
from kitgen.families.cards.rules.deal_numbers import numbered
from kitgen.families.cards.sheets.rule_figures import quiz_scenes
from kitgen.families.cards.teaching.rule_list import list_rules
from kitgen.families.cards.wording.goal_and_setup import goal_words
from kitgen.families.cards.wording.hints import write_hints
from kitgen.families.cards.wording.moves import move_words
from kitgen.families.cards.wording.rule_sentences import rule_words
from kitgen.library.load import load, restore
from kitgen.printing.options import PrintOptions
from kitgen.puzzle.deal import replay
from kitgen.puzzle.translated import language_for
from kitgen.solve.solvers import quick_solve
from kitgen.storage.package_data import language_codes

FILES = {path.stem: str(path) for path in Path(__file__).parent.parent.glob("*/games/*.toml")}


@cache
def game(name):
    return load(FILES.get(name, name)).game


def rules_of(name):
    rules = game(name).rules
    return [rule_words(ENGLISH, rules, rule) for rule in list_rules(rules)]


def scenes_of(name):
    return quiz_scenes(players_style(PrintOptions(), ENGLISH, game(name).look), game(name))


def solve(name, number):
    rules = game(name).rules
    start = numbered(rules, number)
    return start, replay(rules, start, quick_solve(rules, start).key)


@pytest.mark.parametrize("code", language_codes())
def test_a_piles_number_in_a_pasted_key_is_not_the_next_moves(code):
    own = game("caterpillar")
    language = language_for(code, own)
    for number in 25405, *range(12):
        if not quick_solve(own.rules, numbered(own.rules, number)).key:
            continue
        start, steps = solve("caterpillar", number)
        lines = [f"{s.number} {move_words(language, own.rules, s.move)}" for s in steps]
        for text in "\n".join([language.say("key.moves"), *lines]), " ".join(lines):
            assert follow_record(own, start, text).moves == [step.move for step in steps], text


@pytest.mark.parametrize("code", ["en", "uk", "ar"])
def test_a_key_with_sets_is_read_as_it_is_copied_from_its_pdf(run, code):
    run("build", FILES["caterpillar"], "--deal", 25405, "--language", code, "--out", "kit")
    with closing(pypdfium2.PdfDocument("kit/host/key.pdf")) as document:
        text = "\n".join(page.get_textpage().get_text_range() for page in document)
    assert "won" in run("mark", FILES["caterpillar"], "--deal", 25405, "--moves", text).stdout


@pytest.mark.parametrize("name", ["caterpillar", "aces-up", "elevens", "klondike"])
def test_no_card_is_called_free_where_no_rule_says_what_that_is(name):
    said = [*rules_of(name), *(scene.explain() for scene in scenes_of(name))]
    assert "free" not in " ".join(said)


def test_caterpillars_rules_keep_picking_up_beside_putting_down():
    assert rules_of("caterpillar")[:3] == [
        "Take away an ace, a 2 and a 3 together. Take away two 4s or two 5s. Use only top cards.",
        "Pick up a whole heap. Only its top card has to fit.",
        "Put it on a card of the same rank or the same suit.",
    ]


def test_aces_up_has_one_rule_for_moving_and_says_that_the_ace_is_highest():
    order, _, moving, _ = rules_of("aces-up")
    assert order.endswith("The ace is highest.")
    assert moving == "You can move the top card of a pile to an empty pile."


def test_elevens_speaks_of_no_order_no_covering_and_no_moving():
    values, pairs, *_ = rules_of("elevens")
    assert "order" not in values and pairs == "Take away two cards that add up to 11."
    rules = game("elevens").rules
    assert goal_words(ENGLISH, rules).endswith("You lose if no card can be taken away.")
    assert "free" not in " ".join(write_hints(ENGLISH, rules, solve("elevens", 385047)[1]))


def test_a_foundations_rank_and_suit_are_one_sentence():
    sentence = "A card from a row can go on a foundation if it is one higher and of the same suit."
    file = tomllib.loads(Path(FILES["beleaguered-castle"]).read_text())
    for key in "empty", "suits":
        file["piles"][1].pop(key, None)
    rules = restore("castle", file).rules
    assert sentence in [rule_words(ENGLISH, rules, rule) for rule in list_rules(rules)]


def test_a_question_with_no_arrow_names_its_cards():
    assert "Can you take away the 9 of spades? Say why." in [s.ask() for s in scenes_of("aces-up")]
    asked = [scene.ask() for scene in scenes_of("klondike")]
    assert "Can you pick up the face-down card? Say why." in asked


@pytest.mark.parametrize(
    ("moves", "why"),
    [
        ("5S + 5H; 4S + 4H", "4 of hearts has another card on top of it. The rules say: Take away"),
        ("5S + 5H; 5S + 5H", "The 5 of spades is not face up on the table.\n"),
        ("3H from 1 to 5", "The 3 of hearts cannot move 4 places to the right."),
    ],
)
def test_a_refusal_names_the_fault_and_its_own_rule(run, moves, why):
    said = run("mark", FILES["caterpillar"], "--deal", 25405, "--moves", moves, status=1)
    assert why in said.stdout


def test_marking_grades_no_deal_and_reads_before_it_solves(run, monkeypatch):
    mark = "mark", FILES["caterpillar"], "--deal", 25405, "--moves"
    monkeypatch.setattr("kitgen.solve.prove.grade", None)
    run(*mark, "5S + 5H; A + 2 + 3; 3H 2H AS away; 4H + 4S")
    monkeypatch.setattr("kitgen.solve.prove.solve", None)
    assert "What does move 1" in run(*mark, "pardon", status=2).stderr


def test_a_records_boxes_start_above_what_the_goal_lets_stay(run):
    text = Path(FILES["aces-up"]).read_text().replace("lowest = 2", "lowest = 2, ranks = 4")
    Path("small.toml").write_text(text)
    run("build", "small.toml", "--out", "kit")
    assert "5 to 6 cards left" in text_of("kit/players/records.pdf")


def test_keys_of_one_length_are_not_given_as_a_range(run):
    text = Path(FILES["elevens"]).read_text().replace("ranks = 13", 'suits = ["H"]')
    Path("small.toml").write_text(text)
    assert "takes 6 moves." in run("check", "small.toml", "--deals", 3).stdout
