import json

import pytest
from pages import COLUMNS

from kitgen.activity.load import load, restore
from kitgen.wording.rulebook import rulebook


def said(rules):
    book = rulebook(rules)
    return " ".join([book.goal, book.ending, *book.setup, *book.moves, *(m for _, m in book.terms)])


@pytest.mark.parametrize(
    ("change", "before", "after"),
    [
        ({"empty": "any"}, "takes only a 4", "takes any card or run"),
        ({"take": "top"}, "A run moves whole", "one card at a time"),
        ({"build": {"rank": "down", "suit": "same"}}, "of the other suit", "of the same suit"),
        ({"build": {"rank": "up", "suit": "alternate"}}, "one rank higher", "one rank lower"),
    ],
)
def test_the_printed_rules_follow_the_data(change, before, after):
    source = json.loads(load(COLUMNS).source)
    source["piles"][0] |= change
    old, new = said(load(COLUMNS).rules), said(restore("variant", source).rules)
    assert before in old and after not in old
    assert after in new and before not in new


def test_colorados_rules_are_the_strict_reading():
    words = said(load("colorado").rules)
    for rule in ("you must play it", "When none can", "refill it at once", "Once the stock is gone",
                 "never move between", "You lose if", "no redeal", "Nothing comes back"):  # fmt: skip
        assert rule in words


def test_wrapping_is_stated_either_way():
    assert "Ace and king are neighbours" in said(load("black-hole").rules)
    assert "Ace and king are not neighbours" in said(load("golf").rules)
