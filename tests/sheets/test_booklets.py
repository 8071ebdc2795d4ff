"""A booklet's order of pages, and how it is folded."""

import re

import pytest
from pages import COLUMNS, MM, TOWER, kit_json, open_lettering, page_texts, text_of
from tags import structure

BOOK = "b/players/booklet.pdf"


def test_each_games_rules_stand_before_its_puzzles_and_hints_come_after_them_all(run):
    run("booklet", TOWER, COLUMNS, "--easy", 2, "--hard", 2, "--out", "b")
    marks = "belongs to", "My progress", "How to move", r"Puzzle \d", "Try a puzzle first"
    found = [mark for page in page_texts(BOOK) for mark in marks if re.search(mark, page)]
    assert found == [*marks[:4], *marks[2:]]
    for first in range(0, 8, 2):
        one, next_one = kit_json("b")["deals"][first : first + 2]
        assert len(one["key"]) <= len(next_one["key"])


def test_cards_are_written_with_their_signs(run):
    run("booklet", "black-hole", "--easy", 1, "--out", "b")
    answers = text_of("b/host/answers.pdf")
    assert len(re.findall("[♣♦♥♠]", answers)) == 51 and not re.search(r"\b[JQK][CDHS]\b", answers)


def test_an_a5_booklet_has_a5_pages(run):
    run("booklet", COLUMNS, "--easy", 2, "--paper", "a5", "--out", "b")
    with open_lettering(BOOK) as book:
        assert {(round(p.width / MM), round(p.height / MM)) for p in book.pages} == {(148, 210)}


def read_halves(page):
    """Give the page number that is printed on each half of a side, if any is."""
    for left in 0, page.width / 2:
        foot = page.crop((left, page.height - 40, left + page.width / 2, page.height), strict=False)
        numbers = [w["text"] for w in foot.extract_words() if w["text"].isdecimal()]
        yield set(map(int, numbers))


@pytest.mark.parametrize(("paper", "language"), [("a4", "en"), ("letter", "en"), ("a4", "ar")])
def test_a_stapled_booklet_reads_in_order_once_it_is_folded(run, paper, language):
    flags = "--stapled", "--paper", paper, "--language", language
    run("booklet", COLUMNS, "--easy", 6, *flags, "--out", "b")
    with open_lettering(BOOK) as book:
        assert {round(page.width / MM) for page in book.pages} == {297 if paper == "a4" else 279}
        sides = [list(read_halves(page)) for page in book.pages]
    if language == "ar":
        sides = [halves[::-1] for halves in sides]
    inward = [halves[1 - place % 2] for place, halves in enumerate(sides)]
    outward = [halves[place % 2] for place, halves in enumerate(sides)][::-1]
    numbered = [(n, found) for n, found in enumerate([*inward, *outward], start=1) if found]
    assert len(sides) % 2 == 0 and len(numbered) >= 6
    assert all(number in found for number, found in numbered)
    (item,) = [item for item in kit_json("b")["print"] if "booklet" in item["file"]]
    assert (item["pages"], item["sides"]) == (len(sides), "two-sided")
    tree = structure(BOOK, with_text=language != "ar")
    headings = [h.text for h in tree.find("H2") if "Puzzle" in h.text]
    assert language == "ar" or [h.split()[1] for h in headings] == [*"123456"]


@pytest.mark.parametrize(
    "words",
    [
        "freecell --stapled",
        "little-freecell --paper a5 --large-print",
        "make-ten --stapled --type-size 18",
        "bead-towers --stapled --type-size 24",
    ],
)
def test_a_tall_puzzle_fits_a_small_page(run, words):
    run("booklet", *words.split(), "--easy", 1, "--out", "b")
    assert "Puzzle 1" in text_of(BOOK)


def test_a_puzzle_with_too_few_lines_says_so_and_a_pictured_goal_is_shown(run):
    run("booklet", "little-freecell", "bead-towers", "--easy", 1, "--out", "b")
    long, short = (page for page in page_texts(BOOK) if "Goal:" in page)
    assert "spare paper" in long and "spare paper" not in short
    assert short.count("peg 3") == 2


def test_what_is_saved_for_booklets_does_not_stop_a_kit(run):
    run("settings", "--stapled", "--paper", "a5")
    assert "A4" in run("build", TOWER, "--out", "kit").stdout
    run("class", TOWER, "--players", 1, "--out", "c")
