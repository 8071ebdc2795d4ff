import json

import pytest
from pages import COLUMNS, ENGLISH, SILENT, TOWER

from kitgen.activity.load import load, restore
from kitgen.play.replay import replay
from kitgen.solve.prove import prove_name_or_number
from kitgen.wording.hints import hints
from kitgen.wording.rulebook import rulebook


def said(activity):
    book = rulebook(activity.game, ENGLISH)
    return " ".join([book.goal, book.ending, book.setup, *book.moves, *(m for _, m in book.terms)])


@pytest.mark.parametrize(
    ("change", "before", "after"),
    [
        ({"empty": "any"}, "takes only a 4", "takes any card or run"),
        ({"take": "top"}, "A run moves in one piece", "one card at a time"),
        ({"build": {"rank": "down", "suit": "same"}}, "different suits", "of the same suit"),
        ({"build": {"rank": "up", "suit": "alternate"}}, "one rank higher", "one rank lower"),
    ],
)
def test_the_printed_rules_follow_the_data(change, before, after):
    source = json.loads(load(COLUMNS).source)
    source["piles"][0] |= change
    old, new = said(load(COLUMNS)), said(restore("variant", source))
    assert before in old and after not in old
    assert after in new and before not in new


def test_colorados_rules_are_the_strict_reading():
    words = said(load("colorado"))
    for rule in (
        "you must play it",
        "When none can",
        "refill it at once",
        "Once the stock is gone",
        "never move between",
        "You lose if",
        "no redeal",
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
    assert "never move between" in golf_with()
    assert "never move between" not in golf_with(column={"deals_onto": ["column"]})
    assert "holds at most 30 cards" in golf_with(foundation={"from": [], "capacity": 30})
    blocked = golf_with(stock={"deals_onto": []}, foundation={"from": ["column", "stock"]})
    assert "If it fits nowhere" in blocked and "stock is gone" not in blocked


def test_a_forced_first_move_is_not_offered_as_a_hint():
    game = load(TOWER)
    deal = prove_name_or_number(game, "classic", SILENT)
    gentle, firmer, telling = hints(ENGLISH, game.rules, replay(game.rules, deal.start, deal.key))
    assert "disk 3 must go from peg 1 to peg 3" in gentle and "disk 1 to peg 3" in firmer
    assert telling.count("Move") == 3
