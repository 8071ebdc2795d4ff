"""Each command that can meet a verdict, with each verdict, in every game where it can occur."""

import json
import re
from itertools import count
from pathlib import Path

import pytest
from pages import CARD_GAMES, COLUMNS, TOWER, kit_json

from kitgen.commands import check
from kitgen.families.cards.notation import layout_text, parse_cards
from kitgen.families.cards.rules.deal_numbers import numbered
from kitgen.library.load import load
from kitgen.messages import message
from kitgen.puzzle.deal import Verdict
from kitgen.solve.solvers import solve

LOST_DEALS = {
    "black-hole": 2,
    "canfield": 10,
    COLUMNS: 1,
    "four-suit-columns": 2,
    "golf": 63,
    "klondike-three": 6,
    "little-golf": 6,
    "little-klondike": 2,
    "little-pyramid": 7,
    "make-ten": 2,
}
# Where no early deal is soon proved lost: the pile that holds most cards, and each pile's top.
LOST_TABLES = {
    "freecell": (0, "3C/3D/3H/3S/5C/5D/5H/5S/KC/KD/KH/KS"),
    "klondike": (0, "3C/3D/3H/3S/5C/5D/5H"),
    "little-freecell": (0, "2C/2D/2H/2S/4C/4D/4H/4S"),
    "pyramid": (29, "6C/6D/6H//6S///7C"),
    "spider": (0, "3S/3S/3S/3S/3S/3S/3S/3S/5S/5S"),
    "tripeaks": (29, "/" * 18 + "7C" + "/" * 11 + "2C"),
}
# Every start on pegs can be won, and the solver of the other three only plays games out.
NEVER_PROVED_LOST = {"bead-towers", TOWER, "colorado", "little-colorado", "sir-tommy"}


def lost_layout(name, rules):
    if name in LOST_DEALS:
        return layout_text(rules, numbered(rules, LOST_DEALS[name]))
    holder, tops = LOST_TABLES[name]
    piles = [parse_cards(rules.deck, text) for text in tops.split("/")]
    piles += [()] * (len(rules.piles) - len(piles))
    rest = list(rules.deck.cards)
    for card in (card for pile in piles for card in pile):
        rest.remove(card)
    piles[holder] = (*rest, *piles[holder])
    return layout_text(rules, piles)


@pytest.fixture
def checked(run, monkeypatch):
    """Run `check` without its trial kit, which meets only solved deals."""
    monkeypatch.setattr(check, "_make_trial_kit", lambda *_: message("check.stopped_early"))
    return lambda *words, status=0: run("check", *words, status=status).output


def key_verdict(run, *words, status):
    listed = json.loads(run("key", *words, "--json", status=status).stdout)
    assert f": {listed['verdict']}" in run("key", *words, status=status).stdout
    return listed["verdict"], listed["key"]


def outlook(run, *words):
    return json.loads(run("mark", *words, "--json", status=1).stdout)["can_still_win"]


@pytest.mark.parametrize("name", CARD_GAMES)
def test_a_solved_deal(run, built, name):
    (printed,) = kit_json(built(name))["deals"]
    start = name, "--deal", printed["deal"]
    assert key_verdict(run, *start, status=0) == ("solved", printed["key"])
    first = printed["key"][0]
    lifted = (f"{' '.join(e['cards'])} from {e['from']}" for e in (first, *first.get("also", ())))
    assert outlook(run, *start, "--moves", f"{' and '.join(lifted)} to {first['to']}") is True


@pytest.mark.parametrize("name", sorted(set(CARD_GAMES) - NEVER_PROVED_LOST))
def test_an_unsolvable_deal(run, checked, name):
    rules = load(name).rules
    layout = lost_layout(name, rules)
    start = name, "--layout", layout
    assert key_verdict(run, *start, status=1) == ("unsolvable", [])
    assert "unsolvable" in run("build", *start, status=1).stderr and not Path("output").exists()
    assert outlook(run, *start, "--moves", "") is False
    stated = f'format = 1\nextends = "{name}"\n[[deals]]\nname = "lost"\nlayout = "{layout}"\n'
    Path("game.toml").write_text(stated, encoding="utf-8")
    assert re.search("line 5: .*unsolvable", checked("game.toml", status=1))


@pytest.mark.parametrize("name", CARD_GAMES)
def test_an_undecided_deal(run, checked, monkeypatch, name):
    monkeypatch.setattr("kitgen.solve.solvers.QUICK_BOUND", 1)
    rules = load(name).rules
    verdicts = ((n, solve(rules, numbered(rules, n), 1).verdict) for n in count(1))
    number = next(n for n, verdict in verdicts if verdict is Verdict.UNKNOWN)
    start = name, "--deal", number, "--bound", 1
    assert key_verdict(run, *start, status=1) == ("unknown", [])
    assert "--bound" in run("build", *start, status=1).stderr and not Path("output").exists()
    assert outlook(run, *start, "--moves", "") is None
    said = checked(name, "--deals", number, "--bound", 1)
    assert "Named deals proved: 1" in said and " 1 unknown" in said
