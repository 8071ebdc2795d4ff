import json
import re
from pathlib import Path

import pytest
from pages import CARD_GAMES, COLUMNS, ENGLISH, TOWER, load_shared

from kitgen.families.cards.model import Position
from kitgen.families.cards.rules.building import Objection
from kitgen.families.cards.rules.referee import objection
from kitgen.families.cards.teaching.rule_list import Topic, list_rules
from kitgen.families.cards.teaching.scenes import make_scenes
from kitgen.families.cards.wording.goal_and_setup import goal_words, setup_words
from kitgen.families.cards.wording.hints import write_hints
from kitgen.families.cards.wording.rule_sentences import rule_words
from kitgen.library.load import load, restore
from kitgen.puzzle.deal import replay
from kitgen.solve.prove import prove_name_or_number


def said(activity):
    rules = activity.rules
    each = [rule_words(ENGLISH, rules, rule) for rule in list_rules(rules)]
    return " ".join([goal_words(ENGLISH, rules), setup_words(ENGLISH, rules), *each])


@pytest.mark.parametrize(
    ("change", "before", "after"),
    [
        ({"empty": "any"}, "Only a 4 can start", "Any card can go on an empty"),
        ({"take": "top"}, "can move together", "one card at a time"),
        ({"build": {"rank": "down", "suit": "same"}}, "must be different", "must be the same"),
        ({"build": {"rank": "up", "suit": "alternate"}}, "is one higher", "is one lower"),
    ],
)
def test_the_printed_rules_follow_the_data(change, before, after):
    source = json.loads(load(COLUMNS).source)
    source["piles"][0] |= change
    old, new = said(load(COLUMNS)), said(restore("variant", source))
    assert before in old and after not in old
    assert after in new and before not in new


@pytest.mark.parametrize("name", CARD_GAMES)
def test_each_rule_is_two_sentences_at_most_with_pictures_that_the_referee_bears_out(name):
    rules = load_shared(name).rules
    for rule in list_rules(rules):
        assert 1 <= len(re.findall(r"\.(?: |$)", rule_words(ENGLISH, rules, rule))) <= 2
        assert make_scenes(rules, rule) or rule.topic is Topic.ORDER
        for shown in (*make_scenes(rules, rule), *make_scenes(rules, rule, True)):
            seen = shown.before
            if not (shown.stays or rule.is_forced):
                position = Position(seen.piles, seen.face_down, 0, seen.lowest)
                assert objection(rules, position, shown.move) is shown.objection


def test_four_suits_show_the_other_suit_of_the_same_colour_and_name_the_shapes():
    activity = load("four-suit-columns")
    (rule,) = [rule for rule in list_rules(activity.rules) if rule.topic is Topic.BUILD]
    (slip,) = [s for s in make_scenes(activity.rules, rule) if s.objection is Objection.WRONG_SUIT]
    (card,), (under,) = slip.move.cards, slip.before.piles[slip.move.target]
    assert (card.colour, card.rank + 1) == (under.colour, under.rank) and card.suit != under.suit
    assert "Circles and squares go on triangles and stars" in said(activity)


def test_kinds_of_pile_that_share_a_rule_share_its_sentence():
    source = json.loads(load(COLUMNS).source) | {"deck": {"ranks": 4}, "deals": [], "example": None}
    column = source["piles"][0] | {"from": ["long", "short"], "count": 2}
    source["piles"] = [column | {"name": "long", "deal": 5}, column | {"name": "short", "deal": 3}]
    words = said(restore("variant", source | {"goal": {"empty": ["short"]}}))
    assert words.count("Red and black must take turns") == words.count("Only a 4") == 1


def test_colorados_rules_are_the_strict_reading():
    words = said(load("colorado"))
    for rule in (
        "you must move it there",
        "When no card can go",
        "fill it at once",
        "Once the stock is used up",
        "Never move a card from one tableau pile",
        "You lose if",
        "only once",
        "Nothing comes back",
    ):
        assert rule in words


def test_wrapping_is_stated_either_way():
    assert "Ace and king are neighbours" in said(load("black-hole"))
    assert "Ace and king are not neighbours" in said(load("golf"))


def golf_with(**piles):
    source = json.loads(load("golf").source)
    for pile in source["piles"]:
        pile |= piles.get(pile["name"], {})
    return said(restore("variant", source))


def test_rules_stay_true_of_unusual_games():
    assert "Never move" in golf_with()
    assert "Never move" not in golf_with(column={"deals_onto": ["column"]})
    capped = golf_with(
        column={"deals_onto": ["foundation"]}, foundation={"from": [], "capacity": 52}
    )
    assert "holds at most 52 cards" in capped
    blocked = golf_with(stock={"deals_onto": []}, foundation={"from": ["column", "stock"]})
    assert "If it fits nowhere" in blocked and "used up" not in blocked


def test_a_forced_first_move_is_not_offered_as_a_hint():
    game = load(TOWER)
    deal = prove_name_or_number(game, "classic")
    gentle, firmer, telling = write_hints(
        ENGLISH, game.rules, replay(game.rules, deal.start, deal.key)
    )
    assert "move disk 3 from peg 1 to peg 3" in gentle and "disk 1 to peg 3" in firmer
    assert telling.count("Move") == 3


ODD = """format = 1
title = "Odd"
deck = { ranks = 4, suits = ["H", "S"] }
goal = { empty = ["column"] }
[[piles]]
name = "column"
count = 4
deal = 2
spread = "fanned"
from = ["column"]
take = "run"
build = { rank = "up", suit = "same", wrap = true }
[[piles]]
name = "home"
count = 2
from = ["column"]
build = { rank = "down", suit = "alternate" }
empty = "highest"
compulsory = true
"""


def test_a_run_that_fits_one_pile_is_not_promised_to_another(run):
    Path("odd.toml").write_text(ODD)
    rules, english = load("odd.toml").rules, ENGLISH
    listed = {(r.topic, r.piles[0].kind): r for r in list_rules(rules) if r.piles}
    assert (
        rule_words(english, rules, listed["empty", "home"]) == "Only a 4 can start an empty home."
    )
    assert [shown.objection for shown in make_scenes(rules, listed["ends", "column"])] == [None]
    layout, move = "4H AH / 2H 3H / 4S AS / 3S 2S", "4H AH from column 1 to home 1"
    said = run("mark", "odd.toml", "--layout", layout, "--moves", move, status=1).stdout
    assert "The ace of hearts is not one lower than the 4 of hearts." in said
