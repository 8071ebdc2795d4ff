from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pages import CARD_GAMES, COLUMNS, TOWER

from kitgen.families.cards.model import as_dealt
from kitgen.families.cards.notation import parse_cards, parse_layout, parse_move
from kitgen.families.cards.rules.building import Objection
from kitgen.families.cards.rules.deal_numbers import numbered
from kitgen.families.cards.rules.effects import after
from kitgen.families.cards.rules.pile_roles import max_dealt_height, max_height
from kitgen.families.cards.rules.referee import legal_moves, objection, won
from kitgen.library.load import load
from kitgen.puzzle.deal import BadKey, replay
from kitgen.solve.solvers import solve

RULES = {name: load(name).rules for name in CARD_GAMES}


def table(rules, **piles):
    cards = (parse_cards(rules.deck, piles.get(p.name.replace(" ", ""), "")) for p in rules.piles)
    return as_dealt(rules, tuple(cards))


@pytest.mark.parametrize(
    ("source", "target", "cards", "reason"),
    [
        ("A4 B3 A2 B1", "A3", "A2 B1", Objection.WRONG_SUIT),
        ("A4 A2 B1", "B3", "A2 B1", None),
        ("A3 B2 A1", "A3", "B2 A1", None),
        ("A2 A1", "B3", "A2 A1", Objection.NOT_A_RUN),
        ("A2 B2", "B3", "A2 B2", Objection.NOT_A_RUN),
        ("A2", "B4", "A2", Objection.WRONG_RANK),
        ("A3", "", "A3", Objection.CANNOT_START),
        ("B1 A4 B3", "", "A4 B3", None),
        ("A2 B1", "B3", "A2", Objection.NOT_ON_TOP),
    ],
)
def test_columns(source, target, cards, reason):
    rules = RULES[COLUMNS]
    move = parse_move(rules, f"{cards} from column 1 to column 2")
    assert objection(rules, table(rules, column1=source, column2=target), move) == reason


def test_any_two_columns_may_hold_the_runs():
    rules = RULES[COLUMNS]
    assert won(rules, parse_layout(rules, "/ A4 B3 A2 B1 / / B4 A3 B2 A1"))
    assert not won(rules, parse_layout(rules, "A4 A3 A2 A1 / B4 B3 B2 B1"))


def test_a_disk_never_goes_on_a_smaller_one():
    rules = RULES[TOWER]
    moves = legal_moves(rules, parse_layout(rules, "3 / 2 / 1"))
    assert {(move.source, move.target) for move in moves} == {(1, 0), (2, 0), (2, 1)}


@pytest.mark.parametrize(
    ("piles", "move", "reason"),
    [
        (
            {"tableau1": "5H", "tableau2": "6H"},
            "5H from tableau 1 to tableau 2",
            "nothing may move",
        ),
        ({"tableau1": "AH", "stock": "5C"}, "5C from stock to tableau 1", "compulsory"),
        ({"tableau1": "AH", "stock": "AC"}, "AC from stock to up 1", "compulsory"),
        ({"tableau1": "5H", "stock": "AC"}, "AC from stock to tableau 1", "compulsory"),
        ({"tableau1": "AH"}, "AH from tableau 1 to up 1", "suit is wrong"),
        ({"tableau1": "2H", "up1": "AC"}, "2H from tableau 1 to up 1", "suit is wrong"),
        ({"tableau1": "2H", "up1": "AC"}, "AC from up 1 to tableau 1", "nothing may move"),
    ],
)
def test_an_illegal_colorado_key_is_refused(piles, move, reason):
    rules = RULES["colorado"]
    with pytest.raises(BadKey, match=f"move 1, {move}, is illegal: .*{reason}"):
        replay(rules, table(rules, **piles), [parse_move(rules, move)])


def test_an_emptied_pile_is_refilled_while_there_is_a_stock():
    rules = RULES["colorado"]
    move = parse_move(rules, "AC from tableau 1 to up 1")
    refilled = after(rules, table(rules, tableau1="AC", stock="4D 9S"), move)
    assert refilled == table(rules, tableau1="9S", stock="4D", up1="AC")
    assert after(rules, table(rules, tableau1="AC"), move) == table(rules, up1="AC")


def test_a_key_that_stops_short_is_refused():
    rules = RULES["colorado"]
    start = numbered(rules, 1)
    with pytest.raises(BadKey, match="not won"):
        replay(rules, start, solve(rules, start).key[:-1])


@pytest.mark.parametrize(
    ("name", "home", "card", "top", "legal"),
    [
        ("black-hole", "hole", "KD", "AS", True),
        ("black-hole", "hole", "3D", "AS", False),
        ("golf", "foundation", "KD", "AS", False),
        ("golf", "foundation", "QD", "KS", True),
    ],
)
def test_neighbouring_ranks(name, home, card, top, legal):
    rules = RULES[name]
    assert bool(legal_moves(rules, table(rules, column1=card, **{home: top}))) == legal


@given(st.sampled_from(CARD_GAMES), st.integers(0, 10**6), st.randoms(use_true_random=False))
def test_random_play_keeps_the_deck_and_fits_the_mat(name, number, chance):
    rules = RULES[name]
    position = numbered(rules, number)
    assert all(len(position[pile.index]) <= max_dealt_height(rules, pile) for pile in rules.piles)
    for _ in range(12):
        moves = legal_moves(rules, position)
        held = Counter(card for pile in position for card in pile)
        assert held <= Counter(rules.deck.cards) and (
            rules.removal or held.total() == len(rules.deck.cards)
        )
        assert all(len(position[pile.index]) <= max_height(rules, pile) for pile in rules.piles)
        if moves:
            position = after(rules, position, chance.choice(moves))
