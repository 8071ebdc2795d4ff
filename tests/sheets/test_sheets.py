"""What each sheet says, and what it must not."""

import re
from collections import Counter

import pdfplumber
import pytest
from pages import (
    COLUMNS,
    MM,
    TOWER,
    cut_cells,
    draw_sheet,
    kit_json,
    page_texts,
    printed_cards,
    snapshot,
    text_of,
)

from kitgen.families.cards.art.card_faces import fan_step
from kitgen.families.cards.notation import layout_text
from kitgen.families.cards.rules.deal_numbers import numbered
from kitgen.library.load import load
from kitgen.printing.paper import card_size


def test_the_default_kit_is_small(built):
    assert sum(map(len, snapshot(built(COLUMNS)).values())) < 300_000


@pytest.mark.parametrize("size", ["small", "poker", "60x90mm"])
def test_cards_are_true_size_with_a_true_ruler_and_an_index_that_shows_in_a_fan(size):
    card = card_size(size)
    with pdfplumber.open(draw_sheet(COLUMNS, "cards", card_size=size)) as document:
        page = document.pages[0]
        cells = cut_cells(page)[:8]
        assert any(abs(line["width"] / MM - 50) < 0.01 for line in page.lines)
        for (left, top, right, bottom), name in zip(
            cells, ["A1", "A2", "A3", "A4", "B1", "B2", "B3", "B4"], strict=True
        ):
            assert (right - left, bottom - top) == pytest.approx(tuple(card), abs=0.02)
            strip = page.within_bbox([n * MM for n in (left, top, right, top + fan_step(card) + 1)])
            assert strip.extract_text() == name
            assert any(curve["fill"] and curve["width"] < 12 * MM for curve in strip.curves)


def test_colorado_has_two_whole_decks(built):
    cards = Counter(
        name for sheet in printed_cards(built("colorado") / "players/cards.pdf") for name in sheet
    )
    assert cards == Counter(card.name for card in load("colorado").rules.deck.cards)


@pytest.mark.parametrize("options", [{}, {"card_size": "poker", "paper": "letter"}])
def test_cutting_and_stacking_the_dealing_order_gives_the_deal(built, options):
    folder = built("colorado", dealing_order=True, **options)
    assert [item["file"] for item in kit_json(folder)["print"] if not item["copies"]] == [
        "players/cards.pdf"
    ]
    sheets = printed_cards(folder / "host/dealing-order.pdf")
    heaps = [
        [sheet[cell] for sheet in sheets if cell < len(sheet)] for cell in range(len(sheets[0]))
    ]
    face_up = [card for heap in heaps for card in heap if card]
    turned_over = face_up[::-1]
    start = kit_json(folder)["deals"][0]["start"]
    assert [[card] for card in turned_over[:20]] == [start[f"tableau {n}"] for n in range(1, 21)]
    assert turned_over[20:] == start["stock"][::-1]


def test_a_lane_holds_the_longest_column_and_marks_its_free_end(built):
    with pdfplumber.open(built(COLUMNS) / "players/mats.pdf") as document:
        (page,) = document.pages
        lanes = [curve for curve in page.curves if curve["width"] >= 49 * MM]
        assert len(lanes) == 4
        assert min(lane["height"] for lane in lanes) / MM >= 66 + 7 * fan_step(card_size("small"))
        assert page.extract_text().count("free end") == 4


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_tiled_mat_has_each_pile_once_and_each_joining_letter_twice(paper):
    pages = page_texts(draw_sheet("colorado", "mats", paper=paper, card_size="50x70mm"))
    names = re.findall(r"(?:pile|up|down) \d+|stock", " ".join(pages))
    assert sorted(names) == sorted(
        pile.name.replace("tableau", "pile") for pile in load("colorado").rules.piles
    )
    assert Counter(re.findall(r"\b[A-Z]\b", " ".join(pages))) == dict.fromkeys("ABCD", 2)
    assert pages[0].count("ace up to king") == pages[1].count("king down to ace") == 4


def test_little_colorado_takes_two_sheets_of_cards_and_one_mat(built):
    for paper in "a4", "letter":
        pages = {
            i["file"]: i["pages"] for i in kit_json(built("little-colorado", paper=paper))["print"]
        }
        assert (pages["players/cards.pdf"], pages["players/mats.pdf"]) == (2, 1)


def test_the_key_says_each_move_and_three_hints_under_the_hosts_heading(built):
    (page,) = page_texts(built(COLUMNS) / "host/key.pdf")
    assert page.startswith("Host only")
    assert re.search("1 Look at.*2 Start by moving B1.*3 Begin like this", page)
    assert "3 Move the run B2 A1 from column 4 to column 2." in page


@pytest.mark.parametrize(
    ("deal", "says"), [({}, "uses no hindsight"), ({"deal": 5}, "uses hindsight")]
)
def test_colorados_printed_key_is_the_proved_one(built, deal, says):
    folder = built("colorado", **deal)
    pages, proved = page_texts(folder / "host/key.pdf"), kit_json(folder)["deals"][0]
    assert all(page.startswith("Host only") for page in pages) and says in pages[0]
    words = "".join(" ".join(pages).split())
    stock = "".join(f"{n}{card}" for n, card in enumerate(proved["start"]["stock"][::-1], start=1))
    assert stock in words
    for number, move in enumerate(proved["key"], start=1):
        route = f"{move['from']}→{move['to']}".replace("tableau", "").replace(" ", "")
        assert f"{number}{move['cards'][0]}{route}" in words
    assert words.count("+") > 20 and words.count("Thetableaftermove") == (number - 1) // 64


def test_the_players_files_do_not_depend_on_the_stock(built):
    rules = load("colorado").rules
    start = list(numbered(rules, 22))
    first = built("colorado", layout=layout_text(rules, start))
    start[20] = start[20][::-1]
    second = built("colorado", layout=layout_text(rules, start))
    assert kit_json(first)["deals"][0]["key"] != kit_json(second)["deals"][0]["key"]
    assert snapshot(first / "players") == snapshot(second / "players")


@pytest.mark.parametrize(("level", "rows"), [("easy", 8), ("hard", 10)])
def test_the_record_table_follows_the_level_and_says_nothing_of_the_keys_length(built, level, rows):
    folder = built(COLUMNS, level=level, deals=9)
    assert len({len(deal["key"]) for deal in kit_json(folder)["deals"]}) > 1
    pages = page_texts(folder / "players/records.pdf")
    (table,) = {page[page.index("Your moves") :] for page in pages}
    assert "Move Cards moved From To Whole column afterwards Undo Write" in table
    assert f"{' '.join(map(str, range(1, rows + 1)))} After the last row" in table


def test_the_reusable_parts_are_the_same_for_every_deal(built):
    one, other = (snapshot(built(COLUMNS, **wish)) for wish in ({}, {"level": "hard", "deals": 4}))
    assert all(
        one[f"players/{part}.pdf"] == other[f"players/{part}.pdf"]
        for part in ("rules", "cards", "mats")
    )


def test_the_example_gives_way_to_a_deal_that_is_the_same_puzzle(built):
    usual = kit_json(built(COLUMNS))["example"]["start"]
    mirrored = built(COLUMNS, layout="A4 / B3 A2 B1 / B4 A3 B2 / A1")
    assert kit_json(mirrored)["example"]["start"] != usual


def test_the_guide_covers_its_ground_and_its_command_makes_the_kit_again(built, run):
    folder = built(COLUMNS, level="medium", mono=True)
    words = text_of(folder / "host/guide.pdf")
    for topic in (
        "predicts",
        "draw pile",
        "explain one move",
        "lasting ability",
        "Not every arrangement",
        "scrap paper",
        "inventor",
        "three-disk-tower",
        "Sheets of paper in all 6",
    ):
        assert topic in words
    run(*re.search(r"again: kitgen (.*--mono)", words)[1].split(), "--out", "again")
    assert snapshot("again") == snapshot(folder)


def test_an_authors_text_stays_text(tmp_path):
    odd = "<b>a<b & {{ 7*7 }} <img src='x.png'/>"
    (tmp_path / "odd.toml").write_text(
        f'format = 1\nextends = "{TOWER}"\ntitle = "{odd}"\nsummary = "{odd}!"\ntips = '
        '["برج هانوي"]\n',
        encoding="utf-8",
    )
    words = text_of(draw_sheet("odd.toml", "rules"))
    assert words.count(odd) == 2 and "هانوي" in words


def test_rules_too_long_for_a_page_run_on_and_lose_nothing(tmp_path):
    tips = [f"{'W' * 290}{number}" for number in range(6)]
    (tmp_path / "long.toml").write_text(
        f'format = 1\nextends = "golf"\ntitle = "Long"\ntips = {tips}\n'
    )
    pages = page_texts(draw_sheet("long.toml", "rules"))
    assert len(pages) > 1 and "".join(pages).count("W") >= 6 * 290
