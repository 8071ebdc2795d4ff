"""The pictures of card games that an author might write, measured."""

import tomllib
from pathlib import Path

import pytest
from pages import (
    ENGLISH,
    MM,
    draw_sheet,
    load_once,
    load_shared,
    open_lettering,
    page_texts,
    text_of,
)

from kitgen.art.picture import Inset, Shape
from kitgen.art.style import Style
from kitgen.document.elements import Divider, draw_at_width
from kitgen.families.cards.art.moves import draw_move
from kitgen.families.cards.model import MoveKind, View, view
from kitgen.families.cards.notation import parse_layout, parse_move
from kitgen.families.cards.rules.building import Objection
from kitgen.families.cards.rules.effects import make_move
from kitgen.families.cards.sheets.rule_figures import step_figure, table_figure
from kitgen.families.cards.teaching.lesson import ShownMove, lesson_for
from kitgen.families.cards.teaching.rule_list import Topic, list_rules
from kitgen.families.cards.teaching.scenes import make_scenes
from kitgen.library.load import restore
from kitgen.sheets.rules import rules_blocks
from kitgen.solve.example import example_for

GAMES = Path(__file__).parent.parent / "play" / "games"
STYLE = Style(ENGLISH)
HEAPS = """
format = 1
title = "Heaps"
deck = { ranks = 5, suits = ["H", "S"] }
remove = { from = ["heap"], sets = [[1, 2, 3], [4, 4], [5, 5]] }
goal = { left = 0 }

[[piles]]
name = "heap"
count = 5
deal = 2
spread = "fanned"
take = "pile"
from = ["heap"]
build = { rank = "same", suit = "same", either = true }
closes_gaps = true
"""


def game_called(name):
    return load_once(str(GAMES / f"{name}.toml")).game


def scenes_of(rules, topic):
    return [
        s for rule in list_rules(rules) if rule.topic is topic for s in make_scenes(rules, rule)
    ]


def words_in(picture):
    return [label.text for _, label in picture.words]


def test_no_refused_picture_differs_from_an_allowed_one_only_by_its_outline():
    scenes = scenes_of(game_called("accordion").rules, Topic.LIFT)
    assert [shown.objection for shown in scenes] == [None]


def test_a_beaten_card_is_marked_as_the_one_that_goes():
    file = tomllib.loads(HEAPS) | {"remove": {"from": ["heap"], "beaten": True}}
    rules = restore("heaps", file | {"goal": {"left": 2}}).rules
    shown = scenes_of(rules, Topic.REMOVE)[0]
    picture = draw_move(STYLE, rules, shown, 10, "yes", ("", ""))
    (marked,) = (words for card in picture.marks if "away" in (words := words_in(card.picture)))
    assert rules.deck.rank_name(shown.move.cards[0].rank) in marked


def test_a_pile_of_every_card_says_how_many_it_has():
    game = game_called("accordion")
    finish = View((game.rules.deck.cards, *[()] * 51), (0,) * 52)
    figure = table_figure(STYLE, game, finish, 12, 100, "centre")
    assert {"pile 1", "52"} <= set(words_in(draw_at_width(figure.drawing, 180)))


def test_a_line_parts_a_goal_from_the_set_up_beneath_it():
    activity = load_shared("little-freecell")
    lesson = lesson_for(activity.rules, example_for(activity, ()))
    _, between, *_ = rules_blocks(STYLE, activity.game, lesson, 180, 13, 14)
    assert isinstance(between, Divider)


def test_a_goal_points_to_its_picture_only_if_that_is_printed():
    assert "as pictured" in text_of(draw_sheet("little-freecell", "rules"))
    assert "as pictured" not in text_of(draw_sheet("little-freecell", "rules", large_print=True))


def test_a_deep_set_up_is_one_slide_with_its_words_and_its_picture():
    slides = page_texts(draw_sheet("little-freecell", "slides", slides=True))
    (setup,) = (slide for slide in slides if "Set-up" in slide)
    assert "only an example" in setup and "column 1" in setup


def test_an_example_draws_the_cards_that_stay_and_those_that_fill_the_gaps():
    game = game_called("elevens")
    rules = game.rules
    start = parse_layout(
        rules, "4C / 7D / 2S / 2H / 2D / 2C / 3S / 3H / 3D / 9H 8H", is_whole=False
    )
    move = parse_move(rules, "4C from place 1 and 7D from place 2 to discard")
    step = ShownMove(move, view(rules, start), make_move(rules, start, move)[1])
    words = words_in(draw_at_width(step_figure(STYLE, game, step, 12, 200, "start").drawing, 180))
    assert {"2", "3", "4", "7", "8", "9"} <= set(words) and words.count("away") == 2


def test_removals_fit_the_page_in_very_large_type():
    Path("heaps.toml").write_text(HEAPS)
    assert "away" in text_of(draw_sheet("heaps.toml", "rules", type_size=24))


def test_an_example_both_moves_and_removes_though_no_shortest_key_does():
    example = example_for(restore("heaps", tomllib.loads(HEAPS)), ())
    kinds = {move.kind for move in example.deal.key[: example.shown]}
    assert kinds == {MoveKind.TRANSFER, MoveKind.REMOVAL}


def test_an_arrow_from_a_covered_card_passes_beneath_a_sideways_fan():
    rules = game_called("beleaguered-castle").rules
    shown = next(s for s in scenes_of(rules, Topic.LIFT) if s.objection is Objection.NOT_ON_TOP)
    picture = draw_move(STYLE, rules, shown, 10, "no", ("", ""))
    foot = max(mark.box.bottom for mark in picture.marks if isinstance(mark, Inset))
    shaft = next(mark for mark in picture.marks if isinstance(mark, Shape))
    assert shaft.path.box.top == pytest.approx(foot, abs=0.5)


def test_a_long_record_leaves_its_start_legible(run):
    file = (GAMES / "simple-simon.toml").read_text()
    levels = '[levels]\nby = "moves"\neasy = [1, 55]\nmedium = [56, 60]\nhard = [61, 65]\n'
    Path("simon.toml").write_text(f"{file}\n{levels}")
    run("build", "simon.toml", "--deal", 25405, "--out", "kit")
    with open_lettering("kit/players/records.pdf") as pdf:
        (page,) = pdf.pages
        kings = [sign for sign in page.chars if sign["text"] == "K" and sign["top"] > 50 * MM]
    assert min(sign["size"] for sign in kings) >= 10
