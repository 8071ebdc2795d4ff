"""Every activity in every mode, opened and measured."""

import math
import re
from contextlib import closing
from itertools import islice
from pathlib import Path

import pdfplumber
import pypdfium2
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pages import (
    CARD_GAMES,
    COLUMNS,
    ENGLISH,
    MM,
    TOWER,
    cut_cells,
    images,
    ink_box,
    kit_json,
    text_of,
)
from PIL import Image, ImageChops, ImageFilter, ImageStat
from pypdf import PdfReader

import kitgen
from kitgen.families.cards.art.suit_signs import SUIT_COLOURS
from kitgen.families.cards.sheets.cards import CARDS
from kitgen.families.cards.sheets.mats import MATS
from kitgen.kit.contents import check_fit
from kitgen.library.load import load
from kitgen.printing.options import PrintOptions
from kitgen.printing.paper import PAPERS
from kitgen.printing.plan import Table
from kitgen.puzzle.sheet import ForPlayers, Part
from kitgen.render.writer import write_pdf

MODES = {
    "mono": {"paper": "letter", "mono": True, "duplex": "short", "back_offset": (-4, 5)},
    "large": {"large_print": True, "paper": "letter", "duplex": "long"},
    "fold": {"fold": True, "bleed": 3, "card_size": "poker", "paper": "a3", "dealing_order": True},
    "tiny": {"large_print": True, "card_size": "30x40mm", "mono": True},
}
GAMES = {name: load(name).game for name in CARD_GAMES}


def assert_margins(pdf, most=None, is_grey=False):
    for image in images(pdf, per_mm=2, most=most):
        left, top, right, bottom = ink_box(image)
        assert min(left, top, image.width - right, image.height - bottom) >= 11, pdf
        if is_grey:
            red, green, blue = image.split()
            assert red.tobytes() == green.tobytes() == blue.tobytes(), pdf


@pytest.mark.parametrize(
    ("name", "mode"),
    [(name, mode) for name in GAMES for mode in ("large", "mono")]
    + [(name, mode) for name in (TOWER, "little-colorado") for mode in ("fold", "tiny")]
    + [("pyramid", "fold"), ("klondike", "tiny")],
)
def test_every_activity_in_every_mode(built, name, mode):
    options = MODES[mode]
    folder = built(name, **options)
    listed = {item["file"]: item["pages"] for item in kit_json(folder)["print"]}
    assert set(listed) == {p.relative_to(folder).as_posix() for p in folder.rglob("*.pdf")}
    assert listed["host/key.pdf"] <= 3
    assert (
        options.get("large_print")
        or listed["players/rules.pdf"] <= 1 + GAMES[name].rules.deck.ordinary
    )
    for file in listed:
        reader = PdfReader(folder / file)
        assert len(reader.pages) == listed[file]
        assert GAMES[name].title in reader.metadata.title and reader.root_object["/Lang"] == "en"
        assert reader.viewer_preferences.print_scaling == "/None" and reader.outline
        assert b"Helvetica" not in (folder / file).read_bytes()
        for page in reader.pages:
            size = sorted([page.mediabox.width / MM, page.mediabox.height / MM])
            assert size == pytest.approx(PAPERS[options.get("paper", "a4")], abs=0.01)
        assert_margins(folder / file, most=2, is_grey=options.get("mono"))


def type_sizes(page):
    """Measure each letter on a page as it prints, in points."""
    text, matrix = page.get_textpage(), pypdfium2.raw.FS_MATRIX()
    for index, letter in enumerate(text.get_text_range()):
        if not letter.isspace() and pypdfium2.raw.FPDFText_GetMatrix(text, index, matrix):
            yield pypdfium2.raw.FPDFText_GetFontSize(text, index) * math.hypot(matrix.c, matrix.d)


@pytest.mark.parametrize("name", CARD_GAMES)
def test_large_print_has_nothing_under_16_points(built, name):
    for pdf in built(name, **MODES["large"]).glob("players/*.pdf"):
        with closing(pypdfium2.PdfDocument(pdf)) as document:
            pages = islice(document, 3 if pdf.stem == "rules" else 1)
            sizes = [size for page in pages for size in type_sizes(page)]
        assert 15.999 <= min(sizes) < 30, pdf


@settings(max_examples=25)
@given(
    st.sampled_from([COLUMNS, "three-disk-tower", "little-colorado", "golf"]),
    st.sampled_from(list(PAPERS)),
    st.tuples(st.integers(30, 220), st.integers(40, 300)),
    st.sampled_from([0, 0.5, 3, 10]),
    st.sampled_from([{}, {"fold": True}, {"duplex": "long", "back_offset": (10, -10)}]),
    st.booleans(),
    st.sampled_from([0, 7, 5000]),
)
@example("golf", "a4", (30, 40), 0, {}, True, 5000)
def test_any_size_is_drawn_whole_or_refused_with_one_that_fits(
    name, paper, size, bleed, backs, large, number
):
    options = {"paper": paper, "bleed": bleed, "large_print": large, **backs}
    wanted = PrintOptions(card_size="{}x{}mm".format(*size), **options)
    try:
        check_fit(GAMES[name], wanted, ENGLISH)
    except kitgen.BadInput as error:
        wanted = PrintOptions(card_size=re.search(r"--card-size (\S+mm)", str(error))[1], **options)
        check_fit(GAMES[name], wanted, ENGLISH)
    for kind in CARDS, MATS:
        part = Part(kind, (Table("1", group=number),), wanted, "en")
        sheet = kind.write(
            ForPlayers(part, GAMES[name], {"en": ENGLISH}, None, None, {}, 0, {}, {})
        )
        assert_margins(write_pdf("sheet.pdf", sheet, None).data, most=2)


def darkness(pdf):
    return sum(255 - ImageStat.Stat(image.convert("L")).mean[0] for image in images(pdf, 8, 1))


@pytest.mark.parametrize("name", [COLUMNS, "colorado"])
def test_mono_saves_toner_and_has_no_dark_fills(built, name):
    colour, mono = (built(name, **mode) / "players/cards.pdf" for mode in ({}, {"mono": True}))
    assert darkness(mono) < 0.75 * darkness(colour)
    # Only a solid patch over 4 mm across survives this filter.
    patches = [
        images(pdf, 2, 1)[0].convert("L").filter(ImageFilter.MaxFilter(9)) for pdf in (colour, mono)
    ]
    assert patches[0].getextrema()[0] < 100 < patches[1].getextrema()[0]


# Grey, then the red-blind and green-blind eye's sense of lightness.
@pytest.mark.parametrize("weights", [(0.30, 0.59, 0.11), (0.11, 0.79, 0.10), (0.35, 0.62, 0.03)])
@pytest.mark.parametrize("pair", [("blue", "orange"), ("black", "red")])
def test_opposed_suits_differ_in_lightness(weights, pair):
    dark, light = (
        sum(w * c for w, c in zip(weights, SUIT_COLOURS[n][0], strict=True)) for n in pair
    )
    assert light - dark > 0.18


@pytest.mark.parametrize("name", CARD_GAMES)
def test_no_rule_rests_on_a_colour(built, name):
    words = text_of(built(name, **MODES["mono"]) / "players/rules.pdf").replace(
        GAMES[name].title, ""
    )
    assert "How to move" in words
    words = words.replace("Red and black must take turns: hearts and diamonds are red.", "")
    assert not re.search(r"\b(red|black|blue|orange|colour)\b", words, re.IGNORECASE)


@pytest.mark.parametrize(
    ("paper", "flip", "offset"),
    [
        ("a4", "long", (0, 0)),
        ("a4", "short", (3, -2)),
        ("letter", "long", (3, -2)),
        ("letter", "short", (0, 0)),
    ],
)
def test_each_back_lies_behind_a_front_when_the_page_is_flipped(built, paper, flip, offset):
    # Eight poker cards part-fill the sheet, so a wrong flip cannot pass by symmetry.
    pdf = (
        built(COLUMNS, paper=paper, duplex=flip, back_offset=offset, card_size="poker")
        / "players/cards.pdf"
    )
    with pdfplumber.open(pdf) as document:
        front, reverse = document.pages
        cells = cut_cells(front)[:8]
        # The outline round each emblem is the largest shape that is about as wide as it is tall.
        rounds = [c for c in reverse.curves if abs(c["width"] - c["height"]) < 1]
        widest = max(curve["width"] for curve in rounds)
        emblems = set()
        for curve in (curve for curve in rounds if curve["width"] > widest - 0.1):
            x = (curve["x0"] + curve["x1"]) / 2 / MM - offset[0]
            y = (curve["top"] + curve["bottom"]) / 2 / MM - offset[1]
            emblems.add((front.width / MM - x, y) if flip == "long" else (x, front.height / MM - y))
    back = ImageChops.offset(images(pdf, per_mm=5)[1], -5 * offset[0], -5 * offset[1])
    through = back.transpose(Image.FLIP_LEFT_RIGHT if flip == "long" else Image.FLIP_TOP_BOTTOM)
    assert len(emblems) == 8
    for left, top, right, bottom in cells:
        middle = (left + right) / 2, (top + bottom) / 2
        assert min(math.dist(emblem, middle) for emblem in emblems) < 0.5
    left, top, right, _ = (edge / 5 for edge in ink_box(through))
    assert offset != (0, 0) or (left <= cells[0][0] - 1.8 and top <= cells[0][1] - 1.3)


@pytest.mark.parametrize("flip", ["long", "short"])
def test_the_calibration_sheet_reads_true(run, flip):
    run("calibrate", "--out", "sheet.pdf")
    with pdfplumber.open("sheet.pdf") as document:
        front, back = document.pages
        triangle = next(curve for curve in front.curves if curve["fill"] and curve["top"] > 200)
        x, y = (triangle["x0"] + triangle["x1"]) / 2, (triangle["top"] + triangle["bottom"]) / 2
        x, y = (back.width - x, y) if flip == "long" else (x, back.height - y)
        assert f"--duplex {flip}" in back.crop((x - 70, y, x + 70, y + 100)).extract_text()
        zeros = [word for word in back.extract_words() if word["text"] == "0"]
        assert any(abs(w["x0"] + w["x1"] - back.width) < 0.5 for w in zeros)
        assert (
            sum(abs(max(line["width"], line["height"]) / MM - 100) < 0.01 for line in front.lines)
            == 2
        )
    assert_margins("sheet.pdf")


def test_previews_keep_the_hosts_pages_apart_and_go_when_not_asked_for(run):
    run("build", COLUMNS, "--preview", "--out", "kit")
    pictures = {
        folder: {p.stem for p in Path("kit", folder).rglob("*.png")}
        for folder in ("players", "host")
    }
    assert pictures["players"] == {"rules-01", "cards-01", "mats-01", "records-01"}
    assert pictures["host"] == {"guide-01", "key-01", "contact-sheet"}
    run("build", COLUMNS, "--out", "kit")
    assert not list(Path("kit").rglob("*.png"))
