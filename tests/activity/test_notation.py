import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pages import CARD_GAMES, COLUMNS

from kitgen.errors import BadInput
from kitgen.families.cards.notation import layout_text, parse_layout
from kitgen.families.cards.rules.deal_numbers import numbered
from kitgen.library.load import load

RULES = {name: load(name).rules for name in CARD_GAMES}
COLORADO = RULES["colorado"]
DEALT = layout_text(COLORADO, numbered(COLORADO, 1))


@given(st.sampled_from(CARD_GAMES), st.integers(0, 10**12))
def test_a_layout_reads_back(name, number):
    start = numbered(RULES[name], number)
    assert parse_layout(RULES[name], layout_text(RULES[name], start)) == start


def test_other_spellings_mean_the_same():
    signs = DEALT.translate(str.maketrans("CDHS", "♣♦♥♠"))
    for text in DEALT.replace("10", "T").lower(), signs, DEALT.replace(" ", ", ") + " / /":
        assert parse_layout(COLORADO, text) == numbered(COLORADO, 1)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        (COLUMNS, "A4 B3 / B4 A3 / A2 / B2 A1", "missing: B1"),
        (COLUMNS, "A4 B3 / B4 A3 / A2 A2 / B2 A1 B1", r"A2 \(2 times\)"),
        (COLUMNS, "A4 B3 / B4 A3 / A2 / B2 A1 Z9", 'unknown card "Z9"'),
        (COLUMNS, "A4 / B3 / B4 A3 / A2 / B2 A1 B1", "5 piles"),
        ("colorado", DEALT.replace("AD", "7C", 1), r"7C \(3 times\); missing: AD"),
        ("colorado", DEALT.replace("AD", "", 1), "103 cards; missing: AD"),
    ],
    ids=range(6),
)
def test_a_bad_layout_names_the_card(name, text, cause):
    with pytest.raises(BadInput, match=cause):
        parse_layout(RULES[name], text)


WORDS = [card.name for card in RULES[COLUMNS].deck.cards]


@settings(max_examples=300)
@given(st.permutations([*WORDS, "/", "/", "/"]), st.lists(st.text(max_size=3), max_size=2))
def test_any_text_gives_the_whole_deck_or_a_refusal(words, junk):
    try:
        start = parse_layout(RULES[COLUMNS], " ".join(words + junk))
    except BadInput:
        assert "".join(junk).strip()
    else:
        assert sorted(card.name for pile in start for card in pile) == WORDS
