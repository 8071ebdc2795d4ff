"""Games at the edges of the vocabulary, where a pruning rule or a missing check could mislead."""

import pytest

from kitgen.errors import BadInput
from kitgen.families.cards.notation import parse_layout
from kitgen.families.cards.rules.deal_numbers import numbered
from kitgen.families.cards.rules.effects import after
from kitgen.families.cards.rules.referee import legal_moves
from kitgen.library.load import restore
from kitgen.solve.solvers import quick_solve, solve

SPADES = {"ranks": 3, "suits": ["S"]}
HOMES = {"name": "home", "count": 2, "suits": ["H", "S"], "from": ["column", "cell"]}
HOMES |= {"build": {"rank": "up", "suit": "same"}, "empty": "lowest"}
CELL = {"name": "cell", "capacity": 1, "from": ["column"]}
STOCK = {"name": "stock", "deal": "rest", "hidden": True, "turns_onto": "waste"}
BEATEN = {"from": ["column"], "beaten": True}
PEGS = {"name": "peg", "count": 3, "from": ["peg"]}


def rules_of(deck, *piles, **more):
    file = {"format": 1, "title": "Odd", "deck": deck, "piles": list(piles), **more}
    return restore("odd", file).rules


def column(**facts):
    return {"name": "column", "spread": "fanned", **facts}


def test_a_dealt_run_leaves_by_moving_to_an_empty_pile():
    building = {"take": "run", "from": ["column"], "build": {"rank": "down"}, "runs_leave": True}
    rules = rules_of(SPADES, column(count=2, deal=[3, 0], **building), goal={"left": 0})
    assert len(solve(rules, parse_layout(rules, "3S 2S AS /")).key) == 1


def test_a_card_is_not_safe_where_an_empty_feeder_can_fill_again():
    deck, columns = {"ranks": 4, "suits": ["H", "S"]}, column(count=2, deal=[1, 7], refill="cell")
    rules = rules_of(deck, columns, CELL, HOMES, goal={"empty": ["column", "cell"]})
    start = parse_layout(rules, "AS / 3H 4S 2S 3S 4H AH 2H")
    assert solve(rules, start, bound=200).verdict != "unsolvable"
    assert solve(rules, start).key


def test_a_card_that_can_only_be_dealt_onto_a_compulsory_pile_is_not_owed():
    home = {"name": "home", "from": ["column", "cell"], "build": {"rank": "up"}, "empty": "lowest"}
    piles = column(deal=3, deals_onto=["home"]), CELL, home | {"compulsory": True}
    rules = rules_of(SPADES, *piles, goal={"runs": "home"})
    assert len(solve(rules, parse_layout(rules, "2S AS 3S")).key) == 4


def test_a_pair_brings_the_same_refills_whichever_card_is_named_first():
    piles = column(count=2, deal=1, refill="reserve"), {"name": "reserve", "deal": 2}
    remove = {"from": ["column"], "total": 5}
    rules = rules_of(SPADES | {"ranks": 4}, *piles, remove=remove, goal={"left": 0})
    start = parse_layout(rules, "AS / 4S / 3S 2S")
    (move,) = legal_moves(rules, start)
    first, second = move.lifted
    turned = move._replace(cards=second.cards, source=second.source, also=(first,))
    assert after(rules, start, turned) == after(rules, start, move)


def test_a_chosen_deal_has_the_key_that_naming_it_gives():
    columns = column(count=3, deal=[6, 5, 5], build={"rank": "down", "suit": "alternate"})
    piles = columns | {"from": ["column", "cell"]}, CELL | {"count": 3}, HOMES
    rules = rules_of({"ranks": 8, "suits": ["H", "S"]}, *piles, goal={"empty": ["column", "cell"]})
    for start in (numbered(rules, number) for number in range(1, 5)):
        assert quick_solve(rules, start).key == solve(rules, start).key


@pytest.mark.parametrize(
    ("deck", "piles", "more", "said"),
    [
        (SPADES, [column(deal=1), STOCK, {"name": "waste", "deal": 2}], {}, "only its top card"),
        (SPADES, [column(deal=1), STOCK, {"name": "waste", "suits": ["S"]}], {}, "cannot feed"),
        (SPADES, [column(deal=3), CELL], {"remove": {"from": ["column"], "total": 7}}, "6 or less"),
        (SPADES, [column(deal=3), CELL], {"remove": {"from": [], "total": 4}}, "remove.from"),
        (
            SPADES,
            [column(deal=3), CELL],
            {"goal": {"left": 3}, "remove": BEATEN},
            "won before it starts",
        ),
        (
            {"pieces": "disks", "ranks": 3, "lowest": 2},
            [PEGS | {"deal": "legal", "build": {"rank": "lower"}}],
            {},
            "start from 1",
        ),
        (
            {"pieces": "beads", "ranks": 3},
            [PEGS | {"deal": "any", "capacity": [3, 2, 1]}],
            {"goal": {"position": "/ / 1 2 3"}},
            "more in peg 3",
        ),
    ],
)
def test_a_file_that_cannot_be_played_as_written_is_refused(deck, piles, more, said):
    with pytest.raises(BadInput, match=said):
        rules_of(deck, *piles, **{"goal": {"empty": [piles[0]["name"]]}} | more)
