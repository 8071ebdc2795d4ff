"""Picture-led rules, slides, own cards and booklets, opened and measured."""

import re
from pathlib import Path

import pytest
from pages import (
    CARD_GAMES,
    COLUMNS,
    ENGLISH,
    TOWER,
    kit_json,
    load_shared,
    open_lettering,
    page_count,
    page_texts,
    snapshot,
    text_of,
)
from pypdf import PdfReader
from tags import structure

import kitgen
from kitgen.art.picture import Inset, Shape
from kitgen.art.style import Style
from kitgen.families.cards.art.moves import draw_move
from kitgen.families.cards.art.suit_signs import draw_sign
from kitgen.families.cards.teaching.rule_list import list_rules
from kitgen.families.cards.teaching.scenes import make_scenes
from kitgen.families.cards.wording.rule_sentences import rule_words
from kitgen.library.load import load
from kitgen.printing.paper import Box


def smallest_type(pdf, *sentences):
    """Give the smallest size of type in which the first words of these sentences are set."""
    sizes = []
    with open_lettering(pdf) as document:
        for sentence in sentences:
            hits = [h for page in document.pages for h in page.search(sentence[:12], regex=False)]
            assert hits, sentence
            sizes += [sign["size"] for hit in hits for sign in hit["chars"]]
    return min(sizes)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_columns_rules_are_one_short_page_in_one_order(built, paper):
    pdf = built(COLUMNS, paper=paper) / "players/rules.pdf"
    (page,) = page_texts(pdf)
    assert len(re.findall("[A-Za-z]{2,}", page)) <= 180
    with open_lettering(pdf) as document:
        heads = [document.pages[0].search(h)[0] for h in ("Set-up", "How to", "An example")]
    assert len({round(h["x0"]) for h in heads}) == 1 and heads == sorted(
        heads, key=lambda h: h["top"]
    )
    rules = load(COLUMNS).rules
    sentences = [rule_words(ENGLISH, rules, rule) for rule in list_rules(rules)]
    assert smallest_type(pdf, *sentences) >= 11.99


@pytest.mark.parametrize("name", CARD_GAMES)
def test_every_rule_has_its_picture_on_its_own_page(built, name):
    options = {"large_print": True, "paper": "letter", "duplex": "long"}  # with most page breaks
    pdf, rules = built(name, **options) / "players/rules.pdf", load_shared(name).rules
    items = structure(pdf, with_text=False).find("L")[0].kids
    assert len(items) == len(list_rules(rules)) and all(item.find("Figure") for item in items)
    assert all(len(item.pages) == 1 for item in items) and "family" not in text_of(pdf)


@pytest.mark.parametrize("name", [COLUMNS, "golf"])
def test_an_arrow_runs_from_the_card_that_moves_to_the_card_that_it_lands_on(name):
    rules = load_shared(name).rules
    for shown in (s for rule in list_rules(rules) for s in make_scenes(rules, rule)):
        if rules.piles[shown.move.source].rule.hidden:
            continue
        picture = draw_move(Style(ENGLISH), rules, shown, 10, "ink", ("", ""))
        left, right = [mark for mark in picture.marks if isinstance(mark, Inset)][2:]
        shaft, head = [mark for mark in picture.marks if isinstance(mark, Shape)][2:4]
        start, tip = ([*map(float, shape.path.operators.split()[:2])] for shape in (shaft, head))
        rank = shown.move.cards[0].name if name == COLUMNS else str(shown.move.cards[0].rank)
        named = [Box(*box) for box, label in left.picture.words if label.text in (rank, "K", "A")]
        assert any(0 <= start[1] - box.top < 7 for box in named)
        assert start[0] == pytest.approx(left.x + left.picture.width, abs=0.01)
        assert right.box.left < tip[0] and 0 < tip[1] < right.picture.height


def test_a_record_starts_with_what_to_write_and_each_page_says_whose_it_is(run):
    run("class", COLUMNS, "--players", 1, "--large-print", "--out", "c")
    first, second = page_texts("c/round-01/players/records.pdf")
    assert "Write its name, like A1 column number" in first and "Player 1" in second
    assert "spare paper" not in first and second.index("spare paper") > second.index(" 8 ")
    assert smallest_type("c/round-01/host/hints.pdf", "Start by moving") >= 15.99
    run("class", COLUMNS, "--no-large-print", "--out", "c")
    assert smallest_type("c/round-01/host/hints.pdf", "Start by moving") >= 11.99


@pytest.mark.parametrize("name", [COLUMNS, TOWER, "colorado"])
def test_slides_teach_a_screen_at_a_time_and_are_the_same_for_every_deal(built, name):
    folder = built(name, slides=True)
    pdf, listed = folder / "host/slides.pdf", kit_json(folder)
    assert [item["copies"] for item in listed["print"] if "slides" in item["file"]] == [0]
    assert {round(p.mediabox.width / p.mediabox.height * 9, 3) for p in PdfReader(pdf).pages} == {
        16
    }
    pages = page_texts(pdf)
    assert len(pages) == len(PdfReader(pdf).outline)
    assert sum(" Rule " in page for page in pages) == len(list_rules(load(name).rules))
    assert sum("Example: move" in page for page in pages) == listed["example"]["shown"]
    asked = [number for number, page in enumerate(pages) if "Say why" in page]
    answers = {"Not allowed" in pages[number + 1] for number in asked}
    assert answers == {True, False} and not any("Not allowed" in pages[number] for number in asked)
    assert (
        built(name, slides=True, level="medium") / "host/slides.pdf"
    ).read_bytes() == pdf.read_bytes()


def test_the_bytes_do_not_depend_on_what_was_drawn_before(built):
    first = snapshot(built("golf"))
    draw_sign.cache_clear()
    assert snapshot(kitgen.build("golf").folder) == first


def test_three_tables_of_large_print_golf_with_their_own_cards(run):
    words = ["--players", 6, "--group-size", 2, "--own-cards", "--large-print", "--paper", "letter"]
    run("class", "golf", *words, "--card-size", "jumbo", "--out", "c")
    listed = kit_json("c/round-01")["print"]
    assert sum(item["pages"] * item["copies"] for item in listed) <= 30
    assert sorted(p.stem for p in Path("c/round-01/players").iterdir()) == [
        "labels",
        "records",
        "rules",
    ]
    guide = text_of("c/round-01/host/guide.pdf")
    assert "89 × 127 mm" in guide and "90 × 29 cm" in guide and "45% of shuffled deals" in guide
    assert not re.search("adult|child|pupil|do not shuffle| mat", guide, re.IGNORECASE)
    assert "Tick one box" in text_of("c/round-01/players/records.pdf")
    run("class", "golf", "--next", "--out", "c")
    assert "Reuse from last time: rules and labels" in text_of("c/round-02/host/guide.pdf")


def test_own_cards_need_an_ordinary_deck_and_unstated_odds_are_measured(run):
    assert "ordinary deck" in run("build", COLUMNS, "--own-cards", status=2).stderr
    ladders = Path(__file__).parent.parent / "released/0.1.0/activities/ladders.toml"
    solved = re.search(r"(\d+) solved", run("check", ladders).stdout)[1]
    run("build", ladders, "--own-cards", "--out", "kit")
    assert f"{solved} of the 100" in text_of("kit/host/guide.pdf")
    assert "keep only ace to 6 of hearts and spades" in text_of("kit/players/labels.pdf")


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_twenty_puzzles_make_a_thin_booklet(run, paper):
    counts = ["--easy", 7, "--medium", 7, "--hard", 6]
    run("booklet", COLUMNS, *counts, "--title", "Mia's <b>book</b>", "--paper", paper, "--out", "b")
    assert list(snapshot("b")) == ["host/answers.pdf", "host/kit.json", "players/booklet.pdf"]
    assert page_count("b/players/booklet.pdf") + page_count("b/host/answers.pdf") <= 16
    book, answers, deals = (
        text_of("b/players/booklet.pdf"),
        text_of("b/host/answers.pdf"),
        kit_json("b")["deals"],
    )
    assert book.startswith("Mia's <b>book</b>") and len(re.findall(r" from \d to \d", book)) == 1
    pages = re.findall(r"page (\d+)", book)
    assert pages == [str(n) for n in range(2, page_count("b/players/booklet.pdf") + 1)]
    assert [deal["level"] for deal in deals] == ["easy"] * 7 + ["medium"] * 7 + ["hard"] * 6
    for number, deal in enumerate(deals, start=1):
        assert f"Puzzle {number} {deal['level'].title()} · Deal {deal['deal']}" in book
        moves = [
            f"{' '.join(m['cards'])} from {m['from'][-1]} to {m['to'][-1]}" for m in deal["key"]
        ]
        steps = " ".join(f"{n} {move}" for n, move in enumerate(moves, start=1))
        assert steps in answers and deal["activity"] == COLUMNS


def test_a_booklet_takes_several_games_in_large_mono_and_none_with_a_stock(run):
    modes = ["--mono", "--large-print", "--duplex", "long"]
    run("booklet", TOWER, "black-hole", "--easy", 1, *modes, "--out", "b")
    assert [deal["activity"] for deal in kit_json("b")["deals"]] == [TOWER, "black-hole"]
    assert len(structure("b/players/booklet.pdf", with_text=False).find("H1")) > 4
    assert "cards are hidden" in run("booklet", TOWER, "golf", "--out", "b", status=2).stderr
    assert "only 3 easy" in run("booklet", TOWER, "--easy", 4, "--out", "b", status=2).stderr
    run("booklet", TOWER, "--out", "b")
    assert len(kit_json("b")["deals"]) == 3 + 3 + 4
