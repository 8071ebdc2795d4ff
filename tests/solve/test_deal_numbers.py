from hashlib import sha256

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pages import COLUMNS, TOWER

from kitgen.families.cards.notation import layout_text
from kitgen.families.cards.rules.deal_numbers import numbered
from kitgen.library.load import load
from kitgen.puzzle.shuffling import scramble, shuffled


# Hosts keep deal numbers. If one of these fails, fix the code, never the value.
@pytest.mark.parametrize(
    ("name", "first", "digest"),
    [
        (COLUMNS, "A2 A1 / B3 / B2 B1 / A3 A4 B4", "9924a09b9d62f3ad"),
        (TOWER, "2 1 / 3", "00894ca77d5324e3"),
        ("colorado", "AD / 7C / 9D / 2S / 5D / AH", "de0129825689398f"),
        ("golf", "10C 6H 2D 8C 5C / AC 4D JD 9C 6C", "8cf42b6493de034a"),
        ("black-hole", "9H 4C 4S / 10C 3C 8D", "26d6cb6eeb23000c"),
        ("four-suit-columns", "C3 D2 B3 D3 A2 / A1 A3 C2 / C1 / B1 D1 / B2", "e84a5905d2b45f1e"),
        ("little-colorado", "6H / 3H / 3H / 2H / 7S / 6H 5S AH", "91d77b7e7aa972a4"),
    ],
)
def test_a_number_means_the_same_arrangement_for_ever(name, first, digest):
    rules = load(name).rules
    layouts = [layout_text(rules, numbered(rules, n)) for n in (*range(100), 999_999_999_999)]
    assert layouts[1].startswith(first)
    assert sha256("\n".join(layouts).encode()).hexdigest()[:16] == digest


@settings(max_examples=15)
@given(st.integers(1, 70), st.text(max_size=5))
def test_both_shuffles_reach_every_number_once(size, label):
    assert sorted(scramble(index, size, label) for index in range(size)) == list(range(size))
    assert sorted(shuffled(size, label)) == list(range(size))
