"""Type of any size, the reminder, and the table for looking up one's own cards."""

import re

import pytest
from pages import (
    COLUMNS,
    TOWER,
    draw_sheet,
    kit_json,
    open_lettering,
    page_count,
    page_texts,
    text_of,
)
from tags import structure

from kitgen.library.load import load

LITTLE = ["little-golf", "little-pyramid", "little-freecell", "little-klondike"]


def least_type(pdf):
    with open_lettering(pdf) as document:
        signs = [sign for page in document.pages for sign in page.chars if sign["upright"]]
    return min(sign["size"] for sign in signs if sign["text"].strip())


@pytest.mark.parametrize(
    ("name", "size", "language"),
    [(COLUMNS, 28, "fr"), (TOWER, 12, "ar"), ("make-ten", 20, "uk"), ("little-klondike", 24, "de")],
)
def test_no_word_of_a_players_sheet_is_under_the_size(built, name, size, language):
    folder = built(name, type_size=size, language=language, reminder=True)
    for pdf in (folder / "players").glob("*.pdf"):
        assert least_type(pdf) >= size - 0.01, pdf.name


@pytest.mark.parametrize(
    ("name", "sheet", "size", "language"),
    [
        ("canfield", "rules", 12, "uk"),
        ("freecell", "rules", 15, "es"),
        ("little-freecell", "rules", 24, "en"),
        ("klondike", "records", 24, "de"),
        ("klondike", "records", 28, "de"),
        ("little-golf", "records", 28, "en"),
    ],
)
def test_long_names_of_piles_are_reflowed(name, sheet, size, language):
    assert least_type(draw_sheet(name, sheet, type_size=size, language=language)) >= size - 0.01


def test_a_record_with_no_room_for_its_headings_has_a_box_for_each_move(built):
    folder = built(COLUMNS, type_size=28, language="fr", reminder=True)
    (table,) = structure(folder / "players/records.pdf").find("Table")
    assert table.text.split()[:8] == [*"12345678"]


@pytest.mark.parametrize("size", [11, 29, "big"])
def test_a_size_out_of_range_is_refused(run, size):
    assert "from 12 to 28" in run("build", TOWER, "--type-size", size, status=2).stderr


def test_a_pupil_has_their_own_size(run, tmp_path):
    (tmp_path / "list.csv").write_text("Name,Print\nAda,22\nBen,\nCy,large\n")
    run("class", TOWER, "--roster", "list.csv", "--group-size", 1, "--out", "c")
    records = (tmp_path / "c/round-01/players").glob("records*.pdf")
    sizes = {re.search("Ada|Ben|Cy", text_of(pdf))[0]: round(least_type(pdf)) for pdf in records}
    assert (sizes["Ada"], sizes["Cy"]) == (22, 16) and sizes["Ben"] < 12
    run("reprint", "c", "--player", "Cy", "--type-size", 26, "--out", "again")
    assert round(least_type("again/players/records.pdf")) == 26
    said = run("reprint", "c", "--player", "Ada", "--large-print", "--out", "again").output
    assert "type of 22 points" in said


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("name", ["golf", *LITTLE])
def test_the_reminder_is_one_pictured_page_at_24_points(name, paper):
    pdf = draw_sheet(name, "reminder", reminder=True, type_size=24, paper=paper)
    assert page_count(pdf) == 1 and least_type(pdf) >= 23.99
    assert len(structure(pdf, with_text=False).find("Figure")) >= 5


@pytest.mark.parametrize("name", LITTLE)
def test_a_little_game_takes_at_most_28_cards_of_one_pack_and_has_every_level(built, name):
    deck = load(name).rules.deck
    assert deck.ordinary and deck.copies == 1 and len(deck.cards) <= 28
    for level in "easy", "hard":
        deals = kit_json(built(name, level=level, deals=3, own_cards=True))["deals"]
        assert [deal["level"] for deal in deals] == [level] * 3


def test_each_own_card_is_looked_up_by_its_suit_and_rank(built):
    folder = built("little-klondike", own_cards=True)
    (deal,) = kit_json(folder)["deals"]
    (table,) = structure(folder / "host/key.pdf").find("Table")
    _, *rows = table.kids
    printed = {
        rank + suit: cell.text.strip()
        for suit, row in zip("CDHS", rows, strict=True)
        for rank, cell in zip("A234567", row.kids[1:], strict=True)
    }
    for pile, cards in deal["start"].items():
        code = pile[0].upper() + pile.partition(" ")[2]
        for depth, card in enumerate(cards, start=1):
            assert printed.pop(card) == (f"{code}·{depth}" if len(cards) > 1 else code)
    assert not printed


def test_rules_say_when_they_go_on_and_a_forced_move_has_its_own_word(built):
    *earlier, last = page_texts(built("klondike") / "players/rules.pdf")
    assert earlier and all("go on overleaf" in page for page in earlier)
    assert "overleaf" not in last and "You must" in " ".join([*earlier, last])


@pytest.mark.parametrize("name", [COLUMNS, TOWER, "make-ten", "colorado", "spider"])
def test_no_word_of_a_key_is_under_10_points(built, name):
    with open_lettering(built(name) / "host/key.pdf") as document:
        for page in document.pages:
            body = page.crop((0, 90, page.width, page.height - 45), strict=False)
            assert min(sign["size"] for sign in body.chars if sign["text"].strip()) >= 9.99
